"""Turns the live set into the rows that the shaders read, with small times and near places.

Building them is all that a host needs for the right picture. `Tables.extend` is a short cut for the usual
batch of a few commands, where numpy's cost for each call would outweigh the work.
"""

import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from emberwire.protocol.checks import Point
from emberwire.protocol.layout import Layout, Rows
from emberwire.protocol.live import LiveSet, find, spawn_ids
from emberwire.protocol.looks import LOOK, POOLS
from emberwire.protocol.records import BODY, CHANNELS, EVERY_SPAWN, HOLD, KEY, NO_ANCHOR, PLAY, RAMP, SPAWN, STOP
from emberwire.shaders.layouts import ACTOR, NEVER, NONE, PERIOD, SPAWN_ROW, Pools

from .timekeys import TimeKeys

# Base times are multiples of this, so that every viewer rounds a given time to the same f32.
BASE_GRID = 8.0
# An old spawn's age is kept at least this large when whole periods are taken off it.
_AGE_MARGIN = 64.0
_SPARE_SPAWNS = 512
_RECOUNT_SECONDS = 1.5  # After a stop, `busy_until` may be too late for this long.
_APPENDED = KEY, HOLD, RAMP, SPAWN, STOP
_NO_SPAN = 0, 0
_PROGRESS = list(CHANNELS).index("progress")  # Ramps of earlier channels never change how particles move.
_FIELDS = POOLS.index("fields")


class Tables:
    """Good from room time `since` to `expires`, for as long as the live set and `reference` stay the same."""

    def __init__(
        self, live: LiveSet, time: float, reference: Point, pools: Pools, last: "Tables | None" = None
    ) -> None:
        self.reference = reference
        self.base = time // BASE_GRID * BASE_GRID
        self.expires = self.base + BASE_GRID
        self.simulated_until = time
        self.dropped = 0
        self._lengths = {table: len(live[table]) for table in _APPENDED}
        self._note(live, time)

        stop_times = live.stop_times()
        vanish_times = live.vanish_times(stop_times)
        shown = self._admit(live, vanish_times.max(axis=1), pools.spawns)
        spawns, bodies = SPAWN.select(live[SPAWN], shown), self._cast(live, pools.actors)
        self.busy_until: list[float] = vanish_times[shown].max(axis=0, initial=-np.inf).tolist()

        in_use = np.concatenate([bodies["anchor"], spawns["source_anchor"], spawns["target_anchor"]])
        self.keys = TimeKeys(live, in_use, self.base, time, pools.keys)
        self.expires, self.dropped = min(self.expires, self.keys.expires), self.dropped + self.keys.dropped

        self.actors, self.actor_names = ACTOR.zeros(len(bodies)), bodies["name"]
        self.actors["keys"], origins = self.keys.of_anchors(bodies["anchor"])
        self.actors["origin"], self.actors["kind"] = origins - reference, bodies["actor"]
        for field in ("anchor", "radius", "height"):
            self.actors[field] = bodies[field]

        self._count, capacity = len(spawns), min(len(spawns) + _SPARE_SPAWNS, pools.spawns)
        self._rows, self._origins = SPAWN_ROW.zeros(capacity), np.zeros((capacity, 3))
        self._bytes, self._ids = self._rows.view("u1").data, np.zeros(capacity, np.int64)
        self._ids[: self._count], self._origins[: self._count] = spawn_ids(spawns), self._place(live, spawns)
        self._time(spawns, stop_times[shown])
        self._dress(live, spawns)
        self.spawns["previous"] = last._rows_to_resume(self, live, spawns) if last else NONE

    @property
    def spawns(self) -> Rows:
        return self._rows[: self._count]

    def cover(self, live: LiveSet, time: float, reference: Point) -> bool:
        """Whether they hold for this frame, but for any commands that have come since."""
        return self._precede(live) and reference == self.reference and self.since <= time < self.expires

    def extend(self, live: LiveSet, time: float) -> bool:
        """Take in the commands that have come since. After False, they are good only as `last` for new ones."""
        news = {table: live.received[table] - self._received[table] for table in _APPENDED}
        rows = {table: live[table] for table in _APPENDED}
        pruned = any(len(rows[table]) != self._lengths[table] + news[table] for table in _APPENDED)
        if pruned or live.received[BODY] != self._received[BODY]:
            return False
        count = self._count
        self._rows["previous"][:count] = np.arange(count)
        add_spawn = functools.partial(self._add_spawn, live, time)
        adders: tuple[Callable[..., bool], ...] = (
            self._add_key,
            self._add_hold,
            self._add_ramp,
            add_spawn,
            self._add_stop,
        )
        for table, add in zip(_APPENDED, adders, strict=True):
            if news[table] and not all(itertools.starmap(add, rows[table][-news[table] :].tolist())):
                self._count = count
                return False
            self._lengths[table] += news[table]
        self._note(live, time)
        return True

    def _note(self, live: LiveSet, time: float) -> None:
        self.since, self.revision, self._identity = time, live.revision, live.identity
        self._received = live.received.copy()

    def _precede(self, live: LiveSet) -> bool:
        return live.identity is self._identity and live.revision >= self.revision

    # Building.

    def _admit(self, live: LiveSet, vanish_times: Rows, limit: int) -> Rows:
        spawns = live[SPAWN]
        placed = find(live[PLAY]["play"], spawns["play"])[1]  # A recording may say anything.
        shown = ((vanish_times >= self.since) & (spawns["time"] < self.expires) & placed).nonzero()[0]
        if len(shown) > limit:
            # The choice now depends on the very instant, so it is made again for each frame.
            self.expires = self.since
            shown = shown[spawns["time"][shown] <= self.since]
            self.dropped += max(len(shown) - limit, 0)
            importance = live.looks["importance"][spawns["look"][shown]]
            shown = np.sort(shown[importance.argsort(kind="stable")[:limit]])
        return shown

    def _cast(self, live: LiveSet, limit: int) -> Rows:
        """The bodies that are on stage."""
        bodies = live[BODY]
        coming = bodies["time"] > self.since
        self.expires = min(self.expires, bodies["time"][coming].min(initial=np.inf))
        bodies = BODY.select(bodies, ~coming)
        bodies = BODY.select(bodies, bodies["anchor"].argsort(kind="stable"))
        newest = np.append(bodies["anchor"][1:] != bodies["anchor"][:-1], True)[: len(bodies)]
        bodies = BODY.select(bodies, newest & (bodies["present"] > 0) & (bodies["actor"] > 0))
        self.dropped += max(len(bodies) - limit, 0)
        return bodies[:limit]

    def _place(self, live: LiveSet, spawns: Rows) -> Rows:
        rows = self.spawns
        plays = PLAY.select(live[PLAY], find(live[PLAY]["play"], spawns["play"])[0])
        ends = {}
        for name, field in (("source", "source"), ("aim", "target")):
            spans, anchor_origins = self.keys.of_anchors(spawns[f"{field}_anchor"])
            rows[f"{name}_keys"] = spans
            ends[name] = spawns[field] + np.where(spans[:, 1:], anchor_origins - plays["origin"], 0)
        # The origin follows a wandering anchor by whole periods, which the picture does not show.
        shift = np.rint(ends["source"] / PERIOD) * PERIOD
        origins: Rows = plays["origin"] + shift
        rows["origin"], rows["ground"] = origins - self.reference, plays["ground"] - shift[:, 1]
        rows["own_ground"], rows["caster"] = plays["own_ground"], plays["caster"]
        rows["source"], rows["aim"] = ends["source"] - shift, ends["aim"] - shift
        return origins

    def _time(self, spawns: Rows, stop_times: Rows) -> None:
        rows, start, stopped = self.spawns, spawns["time"] - self.base, stop_times - self.base
        skipped = np.maximum((-start - _AGE_MARGIN) // PERIOD, 0) * PERIOD
        rows["skipped"], rows["start"] = skipped, start + skipped
        rows["duration"] = np.minimum(spawns["duration"], NEVER)
        rows["stopped"] = stopped = np.minimum(stopped, NEVER)
        rows["released"] = np.minimum(start + spawns["duration"], stopped)

    def _dress(self, live: LiveSet, spawns: Rows) -> None:
        rows, looks = self.spawns, LOOK.select(live.looks, spawns["look"])
        rows["holds"], rows["ramps"] = self.keys.of_plays(spawns["play"])
        rows["layers"][:, 0], rows["layers"][:, 1] = looks["first_layer"], looks["layer_count"]
        for name in ("scale", "bend", "roll", "seed"):
            rows[name] = spawns[name]

    def _rows_to_resume(self, new: "Tables", live: LiveSet, spawns: Rows) -> Rows | int:
        """For each of the new tables' spawns, its row here if its particles can carry on from their state."""
        if not self._count or not self._precede(live):
            return NONE
        place, found = find(self._ids[: self._count], new._ids[: new._count])
        unmoved = (self._origins[place] == new._origins[: new._count]).all(axis=1)
        intact = found & unmoved & ~self._rewritten(live, spawns)
        # A field whose past has changed may have moved any particle.
        is_field = live.looks["tail"][spawns["look"], _FIELDS] >= 0
        if (is_field & ~intact & (spawns["time"] <= self.simulated_until)).any():
            return NONE
        return np.where(intact, place, NONE)

    def _rewritten(self, live: LiveSet, spawns: Rows) -> Rows:
        """Which spawns have had their past changed by commands that came after it was simulated."""

        def newest(table: Layout) -> int:
            return max(len(live[table]) - (live.received[table] - self._received[table]), 0)

        rewritten = np.zeros(len(spawns), bool)
        for table in (STOP, HOLD, RAMP):
            if live.received[table] > self._received[table]:
                rows = live[table][newest(table) :]
                rows = rows[rows["channel"] >= _PROGRESS] if table is RAMP else rows
                rewritten |= find(rows["play"][rows["time"] <= self.simulated_until], spawns["play"])[1]
        if live.received[KEY] > self._received[KEY]:
            # A key bends the path from the key before it, and an anchor's first key has none before it.
            keys = live[KEY]
            order = keys["anchor"].argsort(kind="stable")
            places = (order >= newest(KEY)).nonzero()[0]
            new, before = KEY.select(keys, order[places]), KEY.select(keys, order[places - 1])
            bends = (before["time"] < self.simulated_until) & (before["position"] != new["position"]).any(axis=1)
            moved = new["anchor"][bends | (before["anchor"] != new["anchor"]) | (places == 0)]
            if len(moved):
                rewritten |= find(moved, spawns["source_anchor"])[1] | find(moved, spawns["target_anchor"])[1]
        return rewritten

    # Extending. Each returns False for a command that changes the past or does not fit.

    def _add_key(self, time: float, anchor: int, position: Rows, facing: float) -> bool:
        track, point = self.keys.tracks.get(anchor), position.tolist()
        if track is None:
            return anchor not in self.keys.anchors_in_use
        late = track.time < self.simulated_until and point != track.position
        return not late and self.keys.add_key(track, time, point, facing)

    def _add_hold(self, time: float, play: int, duration: float) -> bool:
        if time <= self.simulated_until or not self.keys.add_control(self.keys.holds, play, time, 0, (duration, 0, 0)):
            return False
        self.spawns["holds"][self._of_play(play)] = self.keys.holds[play]
        self.busy_until = [until + duration for until in self.busy_until]
        return True

    def _add_ramp(
        self, time: float, play: int, channel: int, duration: float, start: float, goal: float, _: float
    ) -> bool:
        if channel >= _PROGRESS and time <= self.simulated_until:
            return False
        if not self.keys.add_control(self.keys.ramps, play, time, channel, (start, goal, duration)):
            return False
        self.spawns["ramps"][self._of_play(play)] = self.keys.ramps[play]
        return True

    def _add_stop(self, time: float, play: int, index: int) -> bool:
        if time <= self.simulated_until - self.keys.held_seconds(play, self.simulated_until):
            return False
        stopped = self._of_play(play) if index == EVERY_SPAWN else self._ids[: self._count] == play << 16 | index
        for times in (self.spawns["stopped"], self.spawns["released"]):
            np.minimum(times, time - self.base, out=times, where=stopped)
        self.expires = min(self.expires, self.simulated_until + _RECOUNT_SECONDS)
        return True

    def _add_spawn(self, live: LiveSet, now: float, *spawn: Any) -> bool:
        time, play, index, look, source, aim, source_anchor, aim_anchor, duration, *style = spawn
        first_layer, layer_count, _, spans, tails = live.looks[look].item()
        start, held, row = time - self.base, self.keys.held_seconds(play), self._count
        vanish_times = [
            time + held + max(span if span >= 0 else -math.inf, duration + tail if tail >= 0 else -math.inf)
            for span, tail in zip(spans.tolist(), tails.tolist(), strict=True)
        ]
        if time >= self.expires or max(vanish_times) < now:
            return True
        is_late_field = tails[_FIELDS] >= 0 and time <= self.simulated_until
        if row == len(self._rows) or start < -_AGE_MARGIN or is_late_field:
            return False

        plays = live[PLAY]
        if not len(places := (plays["play"] == play).nonzero()[0]):
            return False
        _, _, origin, ground, own_ground, caster, _, _ = plays[places[0]].item()
        origin, ends = origin.tolist(), []
        key_spans: list[int] = []
        for offset, anchor in ((source.tolist(), source_anchor), (aim.tolist(), aim_anchor)):
            track = self.keys.tracks.get(anchor)
            if track is None and anchor != NO_ANCHOR:
                return False
            ends.append(
                [a + (b - c) for a, b, c in zip(offset, track.origin, origin, strict=True)] if track else offset
            )
            key_spans += track.span if track else _NO_SPAN
        if max(map(abs, ends[0])) >= PERIOD / 2:
            return False

        self._bytes[row * SPAWN_ROW.size : (row + 1) * SPAWN_ROW.size] = SPAWN_ROW.pack(
            *(*(a - b for a, b in zip(origin, self.reference, strict=True)), ground),
            *(*ends[0], start, *ends[1], min(duration, NEVER), *key_spans),
            *(*self.keys.holds.get(play, _NO_SPAN), *self.keys.ramps.get(play, _NO_SPAN), first_layer, layer_count),
            *(0, min(start + duration, NEVER), NEVER, *style, own_ground, caster, NONE),
        )
        self._ids[row], self._origins[row], self._count = play << 16 | index, origin, row + 1
        self.busy_until = list(map(max, self.busy_until, vanish_times))
        return True

    def _of_play(self, play: int) -> Rows:
        chosen: Rows = self._ids[: self._count] >> 16 == play
        return chosen

"""Turns the live set into the rows that the shaders read, with small times and near places."""

from typing import NamedTuple

import numpy as np

from emberwire.protocol.checks import Point
from emberwire.protocol.layout import Layout, Rows
from emberwire.protocol.live import LiveSet, find, ranges, spawn_ids
from emberwire.protocol.looks import LOOK
from emberwire.protocol.records import BODY, HOLD, KEY, PLAY, RAMP, SPAWN, STOP
from emberwire.shaders.layouts import ACTOR, NEVER, NONE, PERIOD, SPAWN_ROW, TIME_KEY, Pools

VALID_SECONDS = 8.0
# An old spawn's age is kept at least this large when whole periods are taken off it.
_AGE_MARGIN = 64.0


class Tracks(NamedTuple):
    """Anchor keys in order of anchor, each measured from its anchor's newest position."""

    anchors: Rows
    newest: Rows
    keys: Rows

    def of(self, anchors: Rows) -> tuple[Rows, Rows, Rows]:
        """Each anchor's first key, number of keys and newest position; zeros for one with none."""
        first, count = ranges(self.anchors, anchors)
        return first, count, self.newest[np.where(count, first, -1)]


class Tables:
    """Good from room time `base` to `expires`, for as long as the live set and `reference` stay the same."""

    def __init__(
        self, live: LiveSet, base: float, reference: Point, pools: Pools, last: "Tables | None" = None
    ) -> None:
        self.identity, self.revision, self.received = live.identity, live.revision, dict(live.received)
        self.base, self.reference = base, reference
        self.expires = base + VALID_SECONDS
        self.simulated_until = base
        self.dropped = 0

        stop_times = live.stop_times()
        vanish_times = live.vanish_times(stop_times)
        shown = self._admit(live, vanish_times.max(axis=1), pools.spawns)
        spawns = SPAWN.select(live[SPAWN], shown)
        self.busy_until: list[float] = vanish_times[shown].max(axis=0, initial=-np.inf).tolist()
        bodies = self._cast(live, pools.actors)

        holds = _sorted(HOLD, live[HOLD], live[HOLD]["play"])
        ramps = _sorted(RAMP, live[RAMP], live[RAMP]["play"].astype(np.int64) << 16 | live[RAMP]["channel"])
        holds, ramps = self._fit(holds, pools.keys // 4), self._fit(ramps, pools.keys // 4)
        in_use = np.concatenate([bodies["anchor"], spawns["source_anchor"], spawns["target_anchor"]])
        tracks = self._tracks(live, in_use, pools.keys - len(holds) - len(ramps))
        self.keys = self._time_keys(tracks, holds, ramps)

        self.actors = ACTOR.zeros(len(bodies))
        first, count, newest = tracks.of(bodies["anchor"])
        _set_span(self.actors["keys"], first, count)
        self.actors["origin"], self.actors["kind"] = newest - reference, bodies["actor"]
        self.actors["radius"], self.actors["height"] = bodies["radius"], bodies["height"]

        self.ids = spawn_ids(spawns)
        self.spawns = SPAWN_ROW.zeros(len(spawns))
        self.origins = self._place(live, spawns, tracks)
        self._time(spawns, stop_times[shown])
        for name, rows, offset in (("holds", holds, 0), ("ramps", ramps, len(holds))):
            first, count = ranges(rows["play"], spawns["play"])
            _set_span(self.spawns[name], first + len(tracks.keys) + offset, count)
        looks = LOOK.select(live.looks, spawns["look"])
        _set_span(self.spawns["layers"], looks["first_layer"], looks["layer_count"])
        for name in ("scale", "bend", "roll", "seed"):
            self.spawns[name] = spawns[name]
        self.spawns["previous"] = NONE
        if last and last.identity is live.identity and len(last.ids):
            place, found = find(last.ids, self.ids)
            intact = found & (last.origins[place] == self.origins).all(axis=1) & ~last._rewritten(live, spawns)
            self.spawns["previous"] = np.where(intact, place, NONE)

    def serve(self, live: LiveSet, time: float, reference: Point) -> bool:
        same_stream = live.identity is self.identity and live.revision == self.revision
        return same_stream and reference == self.reference and self.base <= time < self.expires

    def _admit(self, live: LiveSet, vanish_times: Rows, limit: int) -> Rows:
        spawns = live[SPAWN]
        shown = ((vanish_times >= self.base) & (spawns["time"] < self.expires)).nonzero()[0]
        if len(shown) > limit:
            # The choice now depends on the very instant, so it is made again for each frame.
            self.expires = self.base
            shown = shown[spawns["time"][shown] <= self.base]
            self.dropped += max(len(shown) - limit, 0)
            importance = live.looks["importance"][spawns["look"][shown]]
            shown = np.sort(shown[importance.argsort(kind="stable")[:limit]])
        return shown

    def _cast(self, live: LiveSet, limit: int) -> Rows:
        """The bodies that are on stage."""
        bodies = live[BODY]
        coming = bodies["time"] > self.base
        self.expires = min(self.expires, bodies["time"][coming].min(initial=np.inf))
        bodies = BODY.select(bodies, ~coming)
        bodies = _sorted(BODY, bodies, bodies["anchor"])
        newest = np.append(bodies["anchor"][1:] != bodies["anchor"][:-1], True)[: len(bodies)]
        return self._fit(BODY.select(bodies, newest & (bodies["present"] > 0) & (bodies["actor"] > 0)), limit)

    def _fit(self, rows: Rows, limit: int) -> Rows:
        self.dropped += max(len(rows) - limit, 0)
        return rows[:limit]

    def _tracks(self, live: LiveSet, in_use: Rows, limit: int) -> Tracks:
        keys = live[KEY]
        wanted = find(in_use, keys["anchor"])[1].nonzero()[0]
        wanted = self._fit(wanted[::-1], limit)[::-1]  # The oldest are the ones to lose.
        keys = KEY.select(keys, wanted[keys["anchor"][wanted].argsort(kind="stable")])
        anchors = np.ascontiguousarray(keys["anchor"])
        newest = np.zeros((len(keys) + 1, 3))
        newest[:-1] = keys["position"][anchors.searchsorted(anchors, "right") - 1]
        return Tracks(anchors, newest, keys)

    def _time_keys(self, tracks: Tracks, holds: Rows, ramps: Rows) -> Rows:
        rows = TIME_KEY.zeros(len(tracks.keys) + len(holds) + len(ramps))
        times = np.concatenate([tracks.keys["time"], holds["time"], ramps["time"]])
        rows["time"] = times - self.base
        values, first_hold, first_ramp = rows["value"], len(tracks.keys), len(rows) - len(ramps)
        values[:first_hold, :3] = tracks.keys["position"] - tracks.newest[:-1]
        values[:first_hold, 3] = tracks.keys["facing"]
        values[first_hold:first_ramp, 0] = holds["duration"]
        for column, field in enumerate(("start", "goal", "duration")):
            values[first_ramp:, column] = ramps[field]
        rows["channel"][first_ramp:] = ramps["channel"]
        return rows

    def _place(self, live: LiveSet, spawns: Rows, tracks: Tracks) -> Rows:
        rows = self.spawns
        plays = PLAY.select(live[PLAY], find(live[PLAY]["play"], spawns["play"])[0])
        ends = {}
        for name, field in (("source", "source"), ("aim", "target")):
            first, count, newest = tracks.of(spawns[f"{field}_anchor"])
            _set_span(rows[f"{name}_keys"], first, count)
            ends[name] = spawns[field] + np.where(count[:, None], newest - plays["origin"], 0)
        # The origin follows a wandering anchor by whole periods, which the picture does not show.
        shift = np.rint(ends["source"] / PERIOD) * PERIOD
        origins: Rows = plays["origin"] + shift
        rows["origin"], rows["ground"] = origins - self.reference, plays["ground"] - shift[:, 1]
        rows["source"], rows["aim"] = ends["source"] - shift, ends["aim"] - shift
        return origins

    def _time(self, spawns: Rows, stop_times: Rows) -> None:
        rows, start, stopped = self.spawns, spawns["time"] - self.base, stop_times - self.base
        skipped = np.maximum((-start - _AGE_MARGIN) // PERIOD, 0) * PERIOD
        rows["skipped"], rows["start"] = skipped, start + skipped
        rows["duration"] = np.minimum(spawns["duration"], NEVER)
        rows["stopped"] = stopped = np.minimum(stopped, NEVER)
        rows["released"] = np.minimum(start + spawns["duration"], stopped)

    def _rewritten(self, live: LiveSet, spawns: Rows) -> Rows:
        """Which spawns have had their past changed by commands that came after it was simulated."""

        def newest(table: Layout) -> int:
            return max(len(live[table]) - (live.received[table] - self.received[table]), 0)

        rewritten = np.zeros(len(spawns), bool)
        for table in (STOP, HOLD, RAMP):
            if live.received[table] > self.received[table]:
                rows = live[table][newest(table) :]
                rewritten |= find(rows["play"][rows["time"] <= self.simulated_until], spawns["play"])[1]
        if live.received[KEY] > self.received[KEY]:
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


def _sorted(table: Layout, rows: Rows, by: Rows) -> Rows:
    return table.select(rows, by.argsort(kind="stable"))


def _set_span(spans: Rows, first: Rows, count: Rows) -> None:
    spans[:, 0], spans[:, 1] = first, count

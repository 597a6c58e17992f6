"""The GPU's table of anchor keys, hit-stops and ramps, with room left for those that come next."""

import math
from dataclasses import dataclass

import numpy as np

from emberwire.protocol.checks import Point
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import LiveSet, find, ranges
from emberwire.protocol.records import HOLD, KEY, MAX_LAG, RAMP
from emberwire.shaders.layouts import NEVER, PERIOD, TIME_KEY

Span = tuple[int, int]  # First row and count.

_SPARE_KEYS = 48  # For each moving anchor: enough to last from one pruning of the live set to the next.
_SPARE_CONTROLS = 1024


@dataclass(slots=True)
class Track:
    """One anchor's rows, which are measured from `origin`, and its newest key."""

    span: Span
    origin: Point
    next_row: int
    time: float
    position: Point


class TimeKeys:
    """Times are from `base`. Each anchor's origin is where it was at `time`, so the rows blur at `expires`."""

    def __init__(self, live: LiveSet, anchors: Rows, base: float, time: float, limit: int) -> None:
        self.base = base
        self.expires = math.inf
        self.dropped = 0
        self.anchors_in_use = set(anchors.tolist())
        holds, ramps = live[HOLD], live[RAMP]
        holds = HOLD.select(holds, self._fit(holds["play"].argsort(kind="stable"), limit // 4))
        channels = ramps["play"].astype(np.int64) << 16 | ramps["channel"]
        ramps = RAMP.select(ramps, self._fit(channels.argsort(kind="stable"), limit // 4))
        first_key = len(holds) + len(ramps)
        keys = self._choose_keys(live[KEY], anchors, time, limit - first_key)

        self._anchors, first, count, present = _series(keys, time)
        newest = KEY.select(keys, first + count - 1)
        spare = np.where(newest["time"] > time - MAX_LAG, _SPARE_KEYS, 0)
        spare *= first_key + len(keys) + spare.sum() <= limit
        gaps = first_key + spare.cumsum() - spare
        # A last row of zeros stands for no anchor.
        self._spans, self._origins = np.zeros((len(first) + 1, 2), np.intp), np.zeros((len(first) + 1, 3))
        self._spans[:-1, 0], self._spans[:-1, 1] = first + gaps, count + spare
        self._origins[:-1] = keys["position"][present]

        self._used = first_key + len(keys) + int(spare.sum())
        self._rows = TIME_KEY.zeros(min(self._used + _SPARE_CONTROLS, limit))
        self._bytes = self._rows.view("u1").data
        self._write_controls(holds, ramps)
        self._write_keys(keys, np.arange(len(keys)) + gaps.repeat(count), self._origins[:-1].repeat(count, 0), time)

        self._hold_plays, self._ramp_plays = holds["play"], ramps["play"]
        self.holds, self.ramps = _runs(self._hold_plays, 0), _runs(self._ramp_plays, len(holds))
        columns = self._spans[:-1], self._origins[:-1], first + gaps + count, newest["time"], newest["position"]
        self.tracks = dict(zip(self._anchors.tolist(), map(Track, *(each.tolist() for each in columns)), strict=True))

    @property
    def rows(self) -> Rows:
        return self._rows[: self._used]

    def of_anchors(self, anchors: Rows) -> tuple[Rows, Rows]:
        """Each anchor's span and origin; zeros for one with no keys."""
        place, found = find(self._anchors, anchors)
        place = np.where(found, place, -1)
        return self._spans[place], self._origins[place]

    def of_plays(self, plays: Rows) -> tuple[Rows, Rows]:
        """Each play's spans of holds and of ramps, as they were before any `add_control`."""
        holds, ramps = (np.stack(ranges(owners, plays), 1) for owners in (self._hold_plays, self._ramp_plays))
        ramps[:, 0] += len(self._hold_plays)
        return holds, ramps

    def held_seconds(self, play: int, until: float = math.inf) -> float:
        """How much hit-stop the play has served by room time `until`."""
        if play not in self.holds:
            return 0.0
        first, count = self.holds[play]
        holds = self._rows[first : first + count].tolist()
        return sum(min(max(until - self.base - time, 0.0), float(value[0])) for value, time, _ in holds)

    def add_key(self, track: Track, time: float, position: Point, facing: float) -> bool:
        """False if the track has no room for it, or it is too far from the origin."""
        (x, y, z), (origin_x, origin_y, origin_z) = position, track.origin
        if track.next_row == sum(track.span) or math.dist(position, track.origin) > PERIOD:
            return False
        self._write(
            track.next_row, TIME_KEY.pack(x - origin_x, y - origin_y, z - origin_z, facing, time - self.base, 0)
        )
        track.next_row, track.time, track.position = track.next_row + 1, time, position
        return True

    def add_control(self, spans: dict[int, Span], play: int, time: float, channel: int, values: Point) -> bool:
        """Add to a play's `holds` or `ramps`, which moves them to the end of the table. False if it is full."""
        (first, count), size = spans.get(play, (0, 0)), TIME_KEY.size
        if self._used + count >= len(self._rows):
            return False
        place = first + sum(earlier <= channel for earlier in self._rows["channel"][first : first + count].tolist())
        before, after = self._bytes[first * size : place * size], self._bytes[place * size : (first + count) * size]
        self._write(self._used, b"".join([before, TIME_KEY.pack(*values, 0, time - self.base, channel), after]))
        spans[play] = self._used, count + 1
        self._used += count + 1
        return True

    def _write(self, row: int, data: bytes) -> None:
        self._bytes[row * TIME_KEY.size : row * TIME_KEY.size + len(data)] = data

    def _fit(self, rows: Rows, limit: int) -> Rows:
        self.dropped += max(len(rows) - limit, 0)
        return rows[:limit]

    def _choose_keys(self, keys: Rows, anchors: Rows, time: float, limit: int) -> Rows:
        """The keys of `anchors`, in order of anchor. Past the limit, each keeps those nearest the present."""
        wanted = find(anchors, keys["anchor"])[1].nonzero()[0]
        keys = KEY.select(keys, wanted[keys["anchor"][wanted].argsort(kind="stable")])
        if len(keys) <= limit:
            return keys
        self.expires = time
        _, _, count, present = _series(keys, time)
        remoteness = np.abs(np.arange(len(keys)) - present.repeat(count) - 0.25)
        return KEY.select(keys, np.sort(self._fit(remoteness.argsort(kind="stable"), limit)))

    def _write_controls(self, holds: Rows, ramps: Rows) -> None:
        rows = self._rows[: len(holds)]
        rows["time"], rows["value"][:, 0] = holds["time"] - self.base, holds["duration"]
        rows = self._rows[len(holds) : len(holds) + len(ramps)]
        rows["time"], rows["channel"] = ramps["time"] - self.base, ramps["channel"]
        for column, field in enumerate(("start", "goal", "duration")):
            rows["value"][:, column] = ramps[field]
        self._rows["time"][len(holds) + len(ramps) :] = NEVER  # A spare key is one that is never reached.

    def _write_keys(self, keys: Rows, places: Rows, origins: Rows, time: float) -> None:
        rows, offsets = self._rows, keys["position"] - origins
        rows["time"][places], rows["value"][places, :3] = keys["time"] - self.base, offsets
        rows["value"][places, 3] = keys["facing"]
        coming = keys["time"] > time
        far = np.abs(offsets[coming]).max(axis=1) > PERIOD
        self.expires = min(self.expires, keys["time"][coming][far].min(initial=math.inf))


def _series(keys: Rows, time: float) -> tuple[Rows, Rows, Rows, Rows]:
    """For sorted keys: the anchors, and each one's first key, number of keys, and last key up to `time`."""
    anchors, first, count = np.unique(keys["anchor"], return_index=True, return_counts=True)
    reached = np.add.reduceat(keys["time"] <= time, first, dtype=np.intp)
    return anchors, first, count, first + np.maximum(reached - 1, 0)


def _runs(plays: Rows, offset: int) -> dict[int, Span]:
    first, count = ranges(plays, plays)
    return dict(zip(plays.tolist(), zip((first + offset).tolist(), count.tolist(), strict=True), strict=True))

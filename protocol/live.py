"""The live set: every record that can still affect a picture.

The server and each viewer keep one, by the same rules. A snapshot is simply its records, so joining,
reconnecting and catching up are all "load a snapshot, then apply batches".
"""

import copy
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from .layout import Layout, Rows
from .looks import LOOK
from .messages import Definitions, LookData
from .records import (
    ARENA,
    BODY,
    CLOCK,
    END,
    EVERY_SPAWN,
    GROUND,
    HEIGHTS,
    HISTORY,
    HOLD,
    KEY,
    LETTERS,
    PHASE,
    PLAY,
    RAMP,
    REEL,
    SHOT,
    SOURCES,
    SPAWN,
    STATE_TABLES,
    STOP,
    SYSTEM,
    Commands,
)

# The fields that refer to definitions, and of what kind.
NUMBERED_FIELDS: dict[Layout, tuple[type, tuple[str, ...]]] = {
    SPAWN: (LookData, ("look",)),
    PLAY: (str, ("recipe", "element")),
    PHASE: (str, ("name",)),
    ARENA: (bytes, ("model",)),
}
_KEPT_REELS = 64  # A viewer draws under a second behind, and gets at most one a tick.
_KEPT_SHOT_SECONDS = 30.0  # Of wall time, while the room is paused.


class Moment(NamedTuple):
    """All that a picture depends on, but for the camera."""

    live: "LiveSet"
    time: float
    wall: float  # The room's own, even in a replay.


class LiveSet:
    def __init__(self) -> None:
        self.identity = object()  # Shared with copies, so that a renderer can tell them from a new stream.
        self.revision = 0
        self.definitions: Definitions = {}
        self.looks = LOOK.zeros(0)  # Indexed by definition number.
        self.received = dict.fromkeys(STATE_TABLES, 0)  # Records ever applied; the newest are last.
        self._chunks: dict[Layout, list[bytes]] = {table: [] for table in STATE_TABLES}

    def __getitem__(self, table: Layout) -> Rows:
        """The table's records, in the order in which the server issued them."""
        return table.read(self._bytes(table))

    @property
    def size(self) -> int:
        """Of its records, in bytes."""
        return sum(len(self._bytes(table)) for table in STATE_TABLES)

    @property
    def is_paused(self) -> bool:
        """By its newest word on the room's clock."""
        return bool(self.received[CLOCK] and not self[CLOCK]["rate"][-1])

    @property
    def is_replay(self) -> bool:
        return bool(self.received[REEL] and self[REEL]["source"][-1] >= SOURCES.index("rewound"))

    def define(self, definitions: Definitions) -> None:
        if not definitions:
            return
        self.definitions = self.definitions | definitions
        looks = LOOK.zeros(max(self.definitions) + 1)
        looks[: len(self.looks)] = self.looks
        for number, definition in definitions.items():
            if isinstance(definition, LookData):
                looks[number] = LOOK.read(definition.header)[0]
        self.looks = looks

    def apply(self, commands: Commands) -> None:
        for table, data in commands.items():
            if table in self._chunks:
                self._chunks[table].append(data)
                self.received[table] += len(data) // table.size
                self.revision += 1

    def snapshot(self) -> Commands:
        return {table: data for table in STATE_TABLES if (data := self._bytes(table))}

    def copy(self) -> "LiveSet":
        """A cheap copy that later changes leave alone, for a renderer on another thread."""
        twin = copy.copy(self)
        twin.received = dict(self.received)
        twin._chunks = {table: [self._bytes(table)] for table in STATE_TABLES}
        return twin

    def room_time(self, wall: float) -> float:
        """The room time to draw when the server's wall clock read `wall`."""
        return self.clock_time(self.recorded_wall(wall))

    def recorded_wall(self, wall: float) -> float:
        """`wall` itself, unless this is a replay or has been rewound."""
        if not self.is_replay:
            return wall
        reels = self[REEL]
        reel = reels[max(int(reels["wall"].searchsorted(wall, "right")) - 1, 0)].tolist()
        since, position, _, last, speed, paused, _, source = reel
        position += max(wall - since, 0) * speed * (not paused)
        return float(min(position, last if source == SOURCES.index("file") else wall))

    def clock_time(self, wall: float) -> float:
        """The room's time when its own wall clock read `wall`."""
        clocks = self[CLOCK]
        if not len(clocks):
            return wall
        since, time, rate = clocks[max(int(clocks["wall"].searchsorted(wall, "right")) - 1, 0)].tolist()
        return float(time + (wall - since) * rate)

    def wall_of(self, time: float) -> float:
        """When the room's clock first read `time`."""
        clocks = self[CLOCK]
        if not len(clocks):
            return time
        wall, since, rate = clocks[max(int(clocks["time"].searchsorted(time)) - 1, 0)].tolist()
        return float(wall + (time - since) / (rate or 1))

    def rate_at(self, time: float) -> float:
        """Room seconds a real second, at room time `time` and any replay's speed."""
        clocks, speed = self[CLOCK], float(self[REEL]["speed"][-1]) if self.received[REEL] else 1.0
        place = max(int(clocks["time"].searchsorted(time, "right")) - 1, 0)
        return speed * (float(clocks["rate"][place]) if len(clocks) else 1)

    def arena_record(self, time: float) -> Any:
        """The one in force at room time `time`, or None. Its model is empty if the arena has been taken away."""
        return self._in_force(ARENA, time)

    def ground_record(self, time: float) -> Any:
        """The one in force at room time `time`, or None."""
        return self._in_force(GROUND, time)

    def stop_times(self) -> Rows:
        """For each spawn, the play time at which it was stopped, or infinity."""
        spawns, stops = self[SPAWN], self[STOP]
        times = np.full(len(spawns), np.inf)
        if len(stops):
            stopped, spawned = spawn_ids(stops), spawn_ids(spawns)
            for wanted in (spawned, spawned | EVERY_SPAWN):
                place, found = find(stopped, wanted)
                times = np.minimum(times, np.where(found, stops["time"][place], np.inf))
        return times

    def vanish_times(self, stop_times: Rows) -> Rows:
        """For each spawn and pool, a room time after which the spawn shows nothing there."""
        spawns, holds = self[SPAWN], self[HOLD]
        looks = LOOK.select(self.looks, spawns["look"])
        start = spawns["time"]
        released = np.minimum(start + spawns["duration"], stop_times)
        timed = np.where(looks["span"] < 0, -np.inf, start[:, None] + looks["span"])
        held = np.where(looks["tail"] < 0, -np.inf, released[:, None] + looks["tail"])
        order = holds["play"].argsort()
        first, count = ranges(holds["play"][order], spawns["play"])
        served = np.concatenate([[0.0], holds["duration"][order].cumsum(dtype=float)])
        times: Rows = np.maximum(timed, held) + (served[first + count] - served[first])[:, None]
        return times

    def prune(self, time: float) -> None:
        """Forget what cannot affect any picture at or after room time `time`."""
        horizon = time - HISTORY
        self._keep(SPAWN, self.vanish_times(self.stop_times()).max(axis=1) >= time)
        spawns, ends = self[SPAWN], self[END]
        over = np.setdiff1d(ends["play"][ends["time"] < time], spawns["play"])
        self._keep(PLAY, ~np.isin(self[PLAY]["play"], over))
        for table in (END, HOLD, RAMP, SYSTEM, LETTERS):
            self._keep(table, np.isin(self[table]["play"], self[PLAY]["play"]))
        stopped, spawned = spawn_ids(self[STOP]), spawn_ids(spawns)
        self._keep(STOP, np.isin(stopped, spawned) | np.isin(stopped, spawned | EVERY_SPAWN))

        ramps, bodies, keys, clocks = self[RAMP], self[BODY], self[KEY], self[CLOCK]
        self._keep(RAMP, _current(ramps["play"].astype(np.int64) << 16 | ramps["channel"], ramps, horizon))
        self._keep(CLOCK, _current(np.zeros(len(clocks)), clocks, horizon))
        removed = (bodies["present"] == 0) & (bodies["time"] < horizon)
        self._keep(BODY, _current(bodies["anchor"], bodies, horizon) & ~removed)
        in_use = np.concatenate([self[BODY]["anchor"], spawns["source_anchor"], spawns["target_anchor"]])
        wanted = np.isin(keys["anchor"], in_use) | (keys["time"] >= horizon)
        self._keep(KEY, _current(keys["anchor"], keys, horizon) & wanted)
        if len(letters := self[LETTERS]):
            # A text's records stand or fall with its first.
            firsts = letters["part"] == 0
            wanted = _current(letters["play"][firsts], LETTERS.select(letters, firsts), time)
            self._keep(LETTERS, np.append(wanted, False)[firsts.cumsum() - 1])
        if len(grounds := self[GROUND]) > 1:
            self._keep(GROUND, _current(np.zeros(len(grounds)), grounds, time))
            self._keep(HEIGHTS, np.isin(self[HEIGHTS]["ground"], self[GROUND]["ground"]))
        if len(arenas := self[ARENA]) > 1:
            self._keep(ARENA, _current(np.zeros(len(arenas)), arenas, time))
        if len(shots := self[SHOT]) > 1:
            long_paused = (shots["wall"] < shots["wall"][-1] - _KEPT_SHOT_SECONDS) & (shots["time"] <= time)
            self._keep(SHOT, np.append(~((shots["time"] < time) | long_paused)[1:], True))
        if (count := len(self[REEL])) > _KEPT_REELS:
            self._keep(REEL, np.arange(count) >= count - _KEPT_REELS)

    def _in_force(self, table: Layout, time: float) -> Any:
        if not self.received[table]:
            return None
        count = int(self[table]["time"].searchsorted(time, "right"))
        return self[table][count - 1] if count else None

    def _bytes(self, table: Layout) -> bytes:
        chunks = self._chunks[table]
        if len(chunks) != 1:
            chunks[:] = [b"".join(chunks)]
        return chunks[0]

    def _keep(self, table: Layout, mask: Rows) -> None:
        if not mask.all():
            self._chunks[table] = [table.select(self[table], mask).tobytes()]
            self.revision += 1


def needed_definitions(commands: Commands) -> set[int]:
    """The looks and names that `commands` refer to."""
    numbers: set[int] = set()
    for table, (_, fields) in NUMBERED_FIELDS.items():
        if table in commands:
            rows = table.read(commands[table])
            for field in fields:
                numbers.update(rows[field].tolist())
    return numbers


def merge(batches: Iterable[Commands]) -> Commands:
    chunks: dict[Layout, list[bytes]] = {}
    for commands in batches:
        for table, data in commands.items():
            chunks.setdefault(table, []).append(data)
    return {table: b"".join(parts) for table, parts in chunks.items()}


def spawn_ids(rows: Rows) -> Rows:
    """One integer for each spawn or stop, which tells spawns apart."""
    ids: Rows = rows["play"].astype(np.int64) << 16 | rows["index"]
    return ids


def find(keys: Rows, wanted: Rows) -> tuple[Rows, Rows]:
    """Where each wanted value is in `keys`, and whether it is there at all."""
    if not len(keys):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    order = keys.argsort(kind="stable")
    place = order[np.minimum(keys.searchsorted(wanted, sorter=order), len(keys) - 1)]
    return place, keys[place] == wanted


def ranges(sorted_keys: Rows, wanted: Rows) -> tuple[Rows, Rows]:
    """Where the run of each wanted value starts in `sorted_keys`, and how long it is."""
    first = sorted_keys.searchsorted(wanted)
    return first, sorted_keys.searchsorted(wanted, "right") - first


def _current(series: Rows, rows: Rows, horizon: float) -> Rows:
    """Which rows to keep, where each replaces the one before it in its series."""
    order = series.argsort(kind="stable")
    series, times = series[order], rows["time"][order]
    continues = series[1:] == series[:-1]
    stale = np.zeros(len(order), bool)
    stale[:-1] = continues & (times[1:] < horizon)
    # A paused room never reaches the horizon, so of many changes at one instant keep the first and last.
    tied = continues & (times[1:] == times[:-1])
    stale[1:-1] |= tied[:-1] & tied[1:]
    keep = np.empty(len(order), bool)
    keep[order] = ~stale
    return keep

"""Works out the dials of the room's world systems for a frame, and writes them for the shaders."""

import math
from typing import Any

import numpy as np

from emberwire.protocol.checks import Point
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import LiveSet
from emberwire.protocol.ramps import area_after, value_after
from emberwire.protocol.records import CHANNELS, END, RAMP, SYSTEM
from emberwire.protocol.systems import OCEAN, SYSTEMS, System
from emberwire.shaders.layouts import WORLD


class Shown:
    """A system as it is from one change to the next, which comes at `until`."""

    def __init__(self, system: System, record: Any, ramps: Rows, time: float) -> None:
        self.system = system
        self.play = int(record["play"])
        self.place: Point = tuple(record["place"].tolist())
        self.scale = float(record["scale"])
        self.until = float(ramps["time"][ramps["time"] > time].min(initial=np.inf))
        ramps = RAMP.select(ramps, (ramps["time"] <= time) & (ramps["channel"] < system.channel_count))
        self._ramps = np.zeros((5, system.channel_count))
        self._ramps[0], self._ramps[2:4, : len(CHANNELS)] = time, list(CHANNELS.values())
        # Of several ramps of a channel, numpy keeps the last.
        self._ramps[:, ramps["channel"]] = [ramps[field] for field in ("time", "duration", "start", "goal", "area")]
        self._settled = float((self._ramps[0] + self._ramps[1]).max())
        self._cycles = [system.channels[dial] for dial in system.cycles]
        self._values = self._ramps[3]

        self.row = WORLD[system].zeros(1)
        self.row["present"], self.row["seed"], self.row["scale"] = 1, record["seed"], self.scale
        self._floats = self.row.view(np.float32)
        widths = dict.fromkeys(CHANNELS, 1) | system.dials
        self._slots = [self._slot(name) + part for name, width in widths.items() for part in range(width)]

    def value(self, dial: str) -> float:
        return float(self._values[self.system.channels[dial]])

    def move_to(self, time: float, reference: Point) -> None:
        since, *ramp, area = self._ramps
        self._values = ramp[2] if time >= self._settled else value_after(time - since, *ramp)
        self._floats[self._slots] = self._values
        self.row["place"] = np.subtract(self.place, reference)
        if self._cycles:
            # Summed in double precision, so that it is still smooth after months.
            sums = (area + area_after(time - since, *ramp))[self._cycles].tolist()
            for (dial, repeat), total in zip(self.system.cycles.items(), sums, strict=True):
                self._floats[self._slot(f"{dial}_sum")] = total % repeat
        if self.system is OCEAN:
            frequency = self.value("frequency")
            self.row["shift"] = frequency * reference[0] % math.tau, 0.7 * frequency * reference[2] % math.tau

    def _slot(self, field: str) -> int:
        assert self.row.dtype.fields is not None
        return int(self.row.dtype.fields[field][1]) // 4


class World:
    def __init__(self, queue: Any, buffer: Any) -> None:
        self.shown: dict[System, Shown] = {}
        self.names: frozenset[str] = frozenset()
        self._queue = queue
        self._buffer = buffer
        self._known: object = None
        self._since = self._until = 0.0

    def upload(self, live: LiveSet, time: float, reference: Point) -> None:
        if not self.shown and not live.received[SYSTEM]:
            return
        known = live.identity, *(live.received[table] for table in (SYSTEM, RAMP, END))
        if known != self._known or not self._since <= time < self._until:
            self._known, self._since = known, time
            self._find(live, time)
        for shown in self.shown.values():
            shown.move_to(time, reference)
        rows = (self.shown[each].row.tobytes() if each in self.shown else bytes(WORLD[each].size) for each in SYSTEMS)
        self._queue.write_buffer(self._buffer, 0, b"".join(rows))

    def _find(self, live: LiveSet, time: float) -> None:
        ends, ramps = live[END], live[RAMP]
        self.shown, self._until = {}, math.inf
        for record in live[SYSTEM]:
            end = float(ends["time"][ends["play"] == record["play"]].min(initial=np.inf))
            if time < record["time"]:
                self._until = min(self._until, float(record["time"]))
            elif time < end and record["system"] < len(SYSTEMS):
                system = SYSTEMS[record["system"]]
                self.shown[system] = Shown(system, record, RAMP.select(ramps, ramps["play"] == record["play"]), time)
                self._until = min(self._until, end, self.shown[system].until)
        self.names = frozenset(system.name for system in self.shown)

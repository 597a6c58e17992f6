"""Turns the stream's records into events that a viewer can play sounds for."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from .checks import Point
from .live import LiveSet, find
from .records import END, HIT, PHASE, PLAY, ROLES, Commands

MAX_CUES = 4096  # Past this the oldest are dropped; a viewer that never asks holds about a second's worth.


class Cue(NamedTuple):
    time: float
    name: str  # cast, hit, end, or a phase such as release.
    handle: int
    recipe: str
    element: str
    point: Point  # Where a hit landed; otherwise where the play began.
    power: float = 0.0
    role: str = ""


def cues_in(commands: Commands, live: LiveSet) -> Iterator[Cue]:
    """`live` must have applied `commands`."""
    plays, names = live[PLAY], live.definitions
    for table in (PLAY, PHASE, HIT, END):
        if table not in commands:
            continue
        rows = table.read(commands[table])
        place, found = find(plays["play"], rows["play"])
        for row, play in zip(rows[found], plays[place[found]], strict=True):
            name = str(names[row["name"]]) if table is PHASE else "cast" if table is PLAY else table.name.lower()
            x, y, z = np.add(play["origin"], row["point"] if table is HIT else 0).tolist()
            about = int(row["play"]), str(names[play["recipe"]]), str(names[play["element"]]), (x, y, z)
            blow = (float(row["power"]), ROLES[row["role"]]) if table is HIT else (0.0, "")
            yield Cue(float(row["time"]), name, *about, *blow)


class CueQueue:
    def __init__(self) -> None:
        self._cues: list[Cue] = []

    def add(self, commands: Commands, live: LiveSet) -> None:
        """Call this after `live` has applied `commands`."""
        self._cues += cues_in({table: data[-MAX_CUES * table.size :] for table, data in commands.items()}, live)
        if END in commands:  # A play that is stopped before its start is never cast.
            ends = END.read(commands[END])
            ended = dict(zip(ends["play"].tolist(), ends["time"].tolist(), strict=True))
            self._cues = [cue for cue in self._cues if cue.name != "cast" or cue.time <= ended.get(cue.handle, inf)]
        del self._cues[:-MAX_CUES]

    def restart(self, live: LiveSet, time: float) -> None:
        """After a snapshot taken at room time `time`, whose word on the plays still to start is the last."""
        self._cues = [cue for cue in self._cues if cue.name != "cast" or cue.time <= time]
        plays = live[PLAY]
        coming = (plays["time"] > time) & ~np.isin(plays["play"], live[END]["play"])
        self.add({PLAY: PLAY.select(plays, coming).tobytes()}, live)

    def take(self, until: float) -> list[Cue]:
        due = sorted((cue for cue in self._cues if cue.time <= until), key=lambda cue: cue.time)
        self._cues = [cue for cue in self._cues if cue.time > until]
        return due

"""The casts, phases, hits and ends of a whole recording, each once."""

import heapq
import itertools
from collections.abc import Collection, Iterator

from ..cues import Cue, cues_in
from ..layout import Layout
from ..live import LiveSet
from ..messages import Snapshot
from ..records import CLOCK, END, PLAY, Commands
from .cursor import Cursor
from .vetting import check_crowding, check_size

_ROUNDING = 0.002  # A message's time is rounded down to a millisecond.


def cues_of(cursor: Cursor, tables: Collection[Layout]) -> Iterator[Cue]:
    """Those that come from `tables`, in the room's wall time. A scheduled play counts once its time has come."""
    clocks, since, order = LiveSet(), 0.0, itertools.count()
    sequence, resumed = -1, 0.0  # The room time at the start, or at the end of the last gap.
    plays: dict[int, bytes] = {}
    ended: dict[int, float] = {}
    waiting: list[tuple[float, int, Cue]] = []
    while message := cursor.next():
        commands, wall, known = message.commands, message.wall_ms / 1000, plays
        if isinstance(message, Snapshot):
            clocks, plays, ended = LiveSet(), {}, {}
        if CLOCK in commands:
            clocks.apply({CLOCK: commands[CLOCK]})
            check_crowding(cursor.recording.path, clocks)
        added, ends = _by_number(commands.get(PLAY, b"")), END.read(commands.get(END, b""))
        plays |= added
        ended |= zip(ends["play"].tolist(), ends["time"].tolist(), strict=True)
        check_size(cursor.recording.path, (len(plays) + len(ended) + len(waiting)) * PLAY.size)
        if isinstance(message, Snapshot):
            resumed = resumed if message.sequence == sequence else clocks.clock_time(wall)
            commands = {PLAY: b"".join(record for number, record in added.items() if number not in known)}

        for cue in _cues({table: commands[table] for table in tables if commands.get(table)}, plays, cursor):
            if ended.get(cue.handle, resumed) >= resumed:
                heapq.heappush(waiting, (cue.time, next(order), cue))
        now, paused_at = clocks.clock_time(wall + _ROUNDING), clocks.clock_time(since)
        while waiting and waiting[0][0] <= now:
            time, _, cue = heapq.heappop(waiting)
            # A play that is stopped before its start is never cast.
            if cue.name != "cast" or (cue.handle in plays and time <= ended.get(cue.handle, time)):
                # Within a pause, only the stretch that brought a cue says when it was.
                yield cue._replace(time=since if since and time == paused_at else clocks.wall_of(time))
        since, sequence = wall, message.sequence


def _by_number(records: bytes) -> dict[int, bytes]:
    numbers = PLAY.read(records)["play"].tolist()
    return {number: records[row * PLAY.size : (row + 1) * PLAY.size] for row, number in enumerate(numbers)}


def _cues(commands: Commands, plays: dict[int, bytes], cursor: Cursor) -> Iterator[Cue]:
    """From a live set of only the plays concerned, so that a small batch is little work however many are alive."""
    numbers = {number for table, data in commands.items() for number in table.read(data)["play"].tolist()}
    live = LiveSet()
    live.definitions = cursor.recording.index.definitions
    live.apply({PLAY: b"".join(plays.get(number, b"") for number in numbers)})
    return cues_in(commands, live)

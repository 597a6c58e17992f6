"""Copies part of a recording into a new one."""

import contextlib
import os

import numpy as np

from .. import checks
from ..checks import BadInput
from ..layout import Layout, Rows
from ..live import LiveSet
from ..messages import Batch, Snapshot
from ..records import CLOCK, END, GROUND, HEIGHTS, HOLD, KEY, MARK, NEWS_TABLES, PLAY, REST, SHOT, SPAWN, STOP, Commands
from .cursor import Cursor
from .reader import Recording
from .tape import Tape
from .writer import Writer

_ROUNDING = 0.001  # A cut's ends are whole milliseconds.
_PRECISION = 1e-5  # Of a sum of hit-stops.


def cut(recording: Recording, path: str | os.PathLike[str], start: float = 0, end: float | None = None) -> None:
    """What is alive at `start` is kept, at its true age. A failure leaves no file."""
    start = checks.number("the start", start, 0, recording.duration)
    end = recording.duration if end is None else checks.number("the end", end, start, recording.duration)
    first_ms, last_ms = (round((recording.first + seconds) * 1000) for seconds in (start, end))
    with contextlib.closing(Writer(path, recording.room)) as writer:
        try:
            _copy(recording, writer, first_ms, last_ms)
            writer.finish()
        except BaseException as error:
            writer.close()
            writer.path.unlink()
            if isinstance(error, OSError):
                raise BadInput(f"cannot write {writer.path}: {error.strerror}") from error
            raise


def _copy(recording: Recording, writer: Writer, first_ms: int, last_ms: int) -> None:
    first, last = first_ms / 1000, last_ms / 1000
    opening, ending = Tape(recording, first), Tape(recording, last)
    span = _Span(first, opening.live.clock_time(first), last, ending.live)

    cursor, live, sequence, marks = Cursor(recording, first - 2 * _ROUNDING), LiveSet(), 0, b""
    while (message := cursor.next()) and message.wall_ms <= first_ms:
        live = LiveSet() if isinstance(message, Snapshot) else live
        live.apply(message.commands)
        marks += span.part({MARK: message.commands.get(MARK, b"")}).get(MARK, b"")
        sequence = message.sequence
    recording.index.share_definitions(live)
    live.prune(span.since)
    if isinstance(message, Batch):  # A play that ended in the first stretch, but before the start, is not under way.
        ends = END.read(message.commands.get(END, b""))
        early = (ends["time"] < span.since) & np.isin(ends["play"], live[PLAY]["play"])
        live.apply({END: ends[early].tobytes()})
        message.commands[END] = ends[~early].tobytes()
    commands = span.part(live.snapshot() | {MARK: marks})
    writer.add(Snapshot(0, sequence, first_ms, 0, commands, {}), recording.index.definitions)

    # The last frame depends on all that a tape has read for it.
    while message and message.wall_ms / 1000 <= ending.read_until:
        if message.wall_ms <= last_ms or isinstance(message, Batch):
            kept = message._replace(wall_ms=min(message.wall_ms, last_ms), commands=span.part(message.commands))
            writer.add(kept, recording.index.definitions)
        elif message.sequence != sequence:
            break
        sequence, message = message.sequence, cursor.next()
    if writer.index.last_ms < last_ms:
        writer.add(Batch(sequence + 1, last_ms, {}), {})


class _Span:
    """Picks the records that bear on wall times `first` to `last`. `ending` is the live set for `last`."""

    def __init__(self, first: float, since: float, last: float, ending: LiveSet) -> None:
        self.since, self._until = since, ending.clock_time(last)
        self._first, self._last = first, last
        holds, keys, grounds = ending[HOLD], ending[KEY], ending[GROUND]
        served = np.clip(self._until - holds["time"], 0, holds["duration"])
        self._held, plays = np.unique(holds["play"], return_inverse=True)
        self._served = np.append(np.bincount(plays, served), 0)
        # A path leans on the key that follows.
        past = keys["time"] <= self._until
        coming = keys[~past & np.isin(keys["anchor"], keys["anchor"][past])]
        self._moving, nearest = np.unique(coming["anchor"], return_index=True)
        self._next_keys = np.append(coming["time"][nearest], self._until)
        self._later_grounds = np.unique(grounds["ground"][grounds["time"] > self._until])

    def part(self, commands: Commands) -> Commands:
        rows = {table: table.read(data) for table, data in commands.items()}
        kept = {table: table.select(each, self._wanted(table, each)).tobytes() for table, each in rows.items()}
        return {table: data for table, data in kept.items() if data}

    def _wanted(self, table: Layout, rows: Rows) -> Rows:
        wanted: Rows
        if table is MARK:
            wanted = (rows["wall"] >= self._first - _ROUNDING) & (rows["wall"] <= self._last + _ROUNDING)
        elif table in NEWS_TABLES:
            wanted = (rows["time"] >= self.since) & (rows["time"] <= self._until)
        elif table in (CLOCK, SHOT):
            wanted = rows["wall"] <= self._last + REST * (table is SHOT)
        elif table in (SPAWN, STOP):  # These are in play time.
            wanted = rows["time"] <= self._until + _PRECISION - self._served[_places(self._held, rows["play"])]
        elif table is KEY:
            wanted = rows["time"] <= self._next_keys[_places(self._moving, rows["anchor"])]
        elif table is HEIGHTS:
            wanted = _places(self._later_grounds, rows["ground"]) < 0
        else:
            wanted = rows["time"] <= self._until
        return wanted


def _places(ordered: Rows, wanted: Rows) -> Rows:
    """Where each is in `ordered`, or -1."""
    places = ordered.searchsorted(wanted)
    return np.where(ordered.searchsorted(wanted, "right") > places, places, -1)

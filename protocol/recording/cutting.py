"""Copies part of a recording into a new one."""

import contextlib
import math
import os

import numpy as np

from .. import checks
from ..checks import BadInput
from ..layout import Layout
from ..live import LiveSet
from ..messages import Batch, Snapshot
from ..records import CLOCK, MARK, NEWS_TABLES, REST, Commands
from .reader import Cursor, Recording, take
from .tape import LOOK_AHEAD
from .writer import Writer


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
    cursor, live, sequence, definitions = Cursor(recording, first), LiveSet(), 0, recording.index.definitions
    while (message := cursor.next()) and message.wall_ms <= first_ms:
        live = LiveSet() if isinstance(message, Snapshot) else live
        take(live, message.commands, recording)
        sequence = message.sequence
    live.prune(live.clock_time(first))
    writer.add(Snapshot(0, sequence, first_ms, 0, live.snapshot(), {}), definitions)

    while message and (message.wall_ms <= last_ms or isinstance(message, Batch) or message.sequence == sequence):
        live.apply({CLOCK: message.commands.get(CLOCK, b"")} if isinstance(message, Batch) else {})
        sequence, is_past = message.sequence, message.wall_ms > last_ms
        if not is_past or isinstance(message, Batch):
            until = last if is_past else math.inf
            commands = _between(message.commands, live, first, until)
            writer.add(message._replace(wall_ms=min(message.wall_ms, last_ms), commands=commands), definitions)
        message = cursor.next() if message.wall_ms < last_ms + 1000 * LOOK_AHEAD else None
    if writer.index.last_ms < last_ms:
        writer.add(Batch(sequence + 1, last_ms, {}), definitions)


def _between(commands: Commands, clocks: LiveSet, first: float, last: float) -> Commands:
    """Without the news from before `first`, and without whatever has no bearing on the pictures up to `last`."""
    since, until = clocks.clock_time(first), clocks.clock_time(last) if last < math.inf else last

    def kept(table: Layout, data: bytes) -> bytes:
        rows = table.read(data)
        if "time" not in table.fields:
            return data
        if table is MARK:
            wanted = (rows["wall"] >= first) & (rows["wall"] <= last)
        elif table in NEWS_TABLES:
            wanted = (rows["time"] >= since) & (rows["time"] <= until)
        else:  # Paths lean on the key that follows.
            wanted = rows["time"] <= until + REST * ("position" in table.fields)
        return table.select(rows, np.flatnonzero(wanted)).tobytes()

    return {table: rest for table, data in commands.items() if (rest := kept(table, data))}

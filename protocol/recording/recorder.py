"""Gathers a live stream into stretches and snapshots, and has a thread of its own write them."""

import logging
import math
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from ..checks import EmberwireError
from ..live import LiveSet, merge
from ..messages import Batch, Definitions, Snapshot
from ..records import CLOCK, REEL, Commands
from .writer import Writer

logger = logging.getLogger("emberwire.recording")

STRETCH = 0.8  # Seconds. What a crash can lose, with the time that it takes to write one.
SNAPSHOT_EVERY = 10.0
MAX_BACKLOG = 64 << 20
_STRETCH_COST = 2048  # Reading a stretch at all is about as much work as reading this many bytes.


class Recorder:
    """No method but `wait` waits for the disk. `problem` says why it has stopped early, if it has.

    While more than `MAX_BACKLOG` bytes wait for the disk, the stream is left out, and the recording has a gap.
    """

    def __init__(self, open_writer: Callable[[], Writer], live: LiveSet, wall: float) -> None:
        self.problem: str | None = None
        self.gaps = 0
        self.first = int(wall * 1000) / 1000
        self.cut_at = wall
        self.writer: Writer | None = None
        self._queue: queue.SimpleQueue[tuple[Snapshot | Batch, Definitions] | None] = queue.SimpleQueue()
        self._queued = self._written = 0  # Each has one thread that changes it.
        self._pending: list[Commands] = []
        self._sequence = 0
        self._broken = False  # Something has been left out since the last snapshot.
        self._snapshot_at, self._snapshot_paid = -math.inf, 0
        self._thread = threading.Thread(target=self._write, args=(open_writer,), name="recorder", daemon=True)
        self._thread.start()
        self._snapshot(live, wall)

    @property
    def path(self) -> Path | None:
        """None until the file has been made."""
        return self.writer.path if self.writer else None

    @property
    def next_due(self) -> float:
        return self.cut_at + STRETCH

    def add(self, commands: Commands, live: LiveSet, wall: float) -> None:
        """`live` must have applied them."""
        self._pending.append(commands)
        # Records that are issued in a pause all bear one room time, so only their batch can say when they came.
        if CLOCK in commands or (commands and live.is_paused):
            self.cut(live, wall)

    def cut(self, live: LiveSet, wall: float) -> None:
        """End a stretch."""
        self._cut(live, wall, MAX_BACKLOG)

    def miss(self) -> None:
        """Some of the stream has been lost, so the next `cut` starts again from a snapshot."""
        if not self._broken:
            self._broken, self._sequence, self.gaps = True, self._sequence + 1, self.gaps + 1
            logger.warning("%s has a gap after %.1f s", self.path, self.cut_at - self.first)

    def finish(self, live: LiveSet, wall: float) -> None:
        self._cut(live, wall, math.inf)  # Or the file would not show that its end is missing.
        self._queue.put(None)

    def wait(self) -> None:
        """After `finish`, until the file is whole."""
        self._thread.join()

    def _cut(self, live: LiveSet, wall: float, backlog: float) -> None:
        commands, self._pending = merge(self._pending), []
        self.cut_at = wall = max(wall, self.cut_at)
        if self.problem:
            return
        if self._queued - self._written > backlog:
            self.miss()
            return
        if not self._broken:
            self._sequence += 1
            self._put(Batch(self._sequence, int(wall * 1000), commands), live)
        # A large state that hardly changes, such as a heightfield, is repeated less often.
        if self._broken or (wall >= self._snapshot_at + SNAPSHOT_EVERY and self._queued >= self._snapshot_paid):
            self._snapshot(live, wall)

    def _snapshot(self, live: LiveSet, wall: float) -> None:
        cost = self._put(Snapshot(0, self._sequence, int(wall * 1000), 0, live.snapshot(), {}), live)
        self._broken, self._snapshot_at, self._snapshot_paid = False, wall, self._queued + cost

    def _put(self, message: Snapshot | Batch, live: LiveSet) -> int:
        message.commands.pop(REEL, None)  # It belongs to one viewing.
        self._queued += (cost := _cost(message))
        self._queue.put((message, live.definitions))
        return cost

    def _write(self, open_writer: Callable[[], Writer]) -> None:
        try:
            self.writer = open_writer()
            while job := self._queue.get():
                self.writer.add(*job)
                self._written += _cost(job[0])
            self.writer.finish()
        except (OSError, EmberwireError) as error:
            cause = getattr(error, "strerror", None) or error
            self.problem = f"recording stopped: {f'cannot write {self.path}: ' if self.path else ''}{cause}"
            logger.error("%s", self.problem)
        finally:
            if self.writer:
                self.writer.close()


def _cost(message: Snapshot | Batch) -> int:
    return _STRETCH_COST + sum(map(len, message.commands.values()))

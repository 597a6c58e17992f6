"""Drives one room from asyncio, and hands its commands to its viewers."""

import asyncio
import contextlib
import math
import secrets
import threading
from collections.abc import Callable, Iterator

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.recording import Recorder, Writer
from emberwire.protocol.records import PLAY, REEL, SOURCES

from .lane import HEARTBEAT, Lane
from .recipe import Catalogue
from .room import Room
from .viewer import Viewer

TICK_RATE = 30
TICK = 1 / TICK_RATE
SLOWEST_RATE = 2
_SPARE_TICKS = 4  # How many unused ticks a room may save up, to send new plays early.
_TIMER_SLACK = 0.002  # asyncio's timers fire up to a millisecond off.
_RUN_UP = 0.05  # A recording starts this long before what set it off.
_WRONG_THREAD = "a Server's rooms belong to its event loop; from other threads use SyncServer"


class Feed:
    """A quiet room sends at once. A busy one sends once a tick. An idle one sleeps between heartbeats.

    A room that has left ticks unused still counts as quiet for a new play, whatever it has only just sent.
    """

    def __init__(self, name: str, catalogue: Catalogue, queue_limit: int) -> None:
        try:
            self._loop = asyncio.get_running_loop()
        except RuntimeError:
            raise EmberwireError(_WRONG_THREAD) from None
        self._thread = threading.get_ident()
        self._began = self._loop.time()
        self._epoch = secrets.randbits(32)
        self._queue_limit = queue_limit
        self._lanes: dict[int, Lane] = {}
        self._drained_at = -math.inf
        self._spare_ticks = 0.0
        self._timer: asyncio.Handle | None = None
        self._awake = False
        self._away: dict[Viewer, None] = {}
        self.closed = False
        self.recorder: Recorder | None = None
        self.first_writer: Callable[[], Writer] | None = None  # For a room that is recorded from its first command.
        self.room = Room(name, catalogue, self)

    @property
    def viewers(self) -> list[Viewer]:
        return [viewer for lane in self._lanes.values() for viewer in lane.viewers] + list(self._away)

    def wall(self) -> float:
        if threading.get_ident() != self._thread:
            raise EmberwireError(_WRONG_THREAD)
        return self._loop.time() - self._began

    def wake(self) -> None:
        if not self._awake:
            self._awake = True
            self._sleep(self._loop.call_soon(self._run))

    def join(self, viewer: Viewer, rate: int) -> None:
        if rate not in self._lanes:
            self._lanes[rate] = self.new_lane(rate)
        self._lanes[rate].join(viewer, self.wall())
        self.wake()

    def leave(self, viewer: Viewer, rate: int) -> None:
        del self._lanes[rate].viewers[viewer]
        if not self._lanes[rate].viewers:
            del self._lanes[rate]

    def new_lane(self, rate: int) -> Lane:
        return Lane(self.room.live, self._epoch, rate, self._queue_limit)

    @contextlib.contextmanager
    def away(self, viewer: Viewer, rate: int) -> Iterator[None]:
        """The viewer gets nothing of the live stream during the block, and then a snapshot."""
        self.leave(viewer, rate)
        self._away[viewer] = None
        try:
            yield
        finally:
            del self._away[viewer]
            self.join(viewer, rate)

    def record(self, open_writer: Callable[[], Writer]) -> Recorder:
        self.first_writer = None
        self.recorder = Recorder(open_writer, self.room.live, max(self.wall() - _RUN_UP, 0))
        self._announce("live", self.recorder.first)
        return self.recorder

    def stop_recording(self) -> Recorder | None:
        """Its file is whole once its `wait` returns."""
        self.first_writer = None
        self._send(self.wall(), everything=True)
        return self._end_recording()

    def close(self) -> None:
        """End every play, tell the viewers so, and never wake again."""
        self.closed = self._awake = True
        self._sleep(None)
        self.room.close()
        self._send(self.wall(), everything=True)

    def _end_recording(self) -> Recorder | None:
        recorder, self.recorder = self.recorder, None
        if recorder:
            recorder.finish(self.room.live, self.wall())
            self._announce("unrecorded", 0)
        return recorder

    def _announce(self, source: str, first: float) -> None:
        wall = self.wall()
        self.room.send(REEL, REEL.pack(wall, wall, first, wall, 1, False, False, SOURCES.index(source)))

    def _run(self) -> None:
        self._awake = True
        room = self.room
        try:
            room.settle()
            self._send(self.wall())
        finally:
            self._awake = False
            dues = [room.next_due(), *(lane.next_due() for lane in self._lanes.values())]
            if room.has_news:
                dues.append(self._drained_at + TICK)
            elif len(room.live[PLAY]):
                dues.append(self.wall() + HEARTBEAT)  # To forget the plays that have faded.
            if self.recorder:
                dues.append(self.recorder.next_due)
            due = min(dues)
            self._sleep(self._loop.call_at(self._began + due, self._run) if due < math.inf else None)

    def _send(self, wall: float, *, everything: bool = False) -> None:
        soon = math.inf if everything else wall + _TIMER_SLACK
        spare = min(self._spare_ticks + (wall - self._drained_at) / TICK, _SPARE_TICKS)
        early = spare >= 1 and PLAY in self.room.log.pending
        if self.room.has_news and (early or soon >= self._drained_at + TICK):
            # A tick is charged with a little over, or late timers would add up to spare ticks in a busy room.
            self._drained_at, self._spare_ticks = wall, max(spare - 1.25, 0)
            if self.first_writer:
                self.record(self.first_writer)
            if commands := self.room.drain():
                for lane in self._lanes.values():
                    lane.pending.append(commands)
                if self.recorder:
                    self.recorder.add(commands, self.room.live, wall)
        if self.recorder and wall + _TIMER_SLACK >= self.recorder.next_due:
            self.recorder.cut(self.room.live, wall)
            if self.recorder.problem and self.room.live[REEL]["source"][-1:].any():
                self._announce("unrecorded", 0)
        for rate, lane in self._lanes.items():
            if soon >= lane.next_due() or (rate == TICK_RATE and lane.pending):
                lane.send(wall)
        self.room.tidy()

    def _sleep(self, timer: asyncio.Handle | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = timer

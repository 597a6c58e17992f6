"""Drives one room from asyncio, and hands its commands to its viewers."""

import asyncio
import math
import secrets
import threading

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.records import PLAY

from .lane import HEARTBEAT, Lane
from .recipe import Catalogue
from .room import Room
from .viewer import Viewer

TICK_RATE = 30
TICK = 1 / TICK_RATE
SLOWEST_RATE = 2
_SPARE_TICKS = 4  # How many unused ticks a room may save up, to send new plays early.
_TIMER_SLACK = 0.002  # asyncio's timers fire up to a millisecond off.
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
        self.closed = False
        self.room = Room(name, catalogue, self)

    @property
    def viewers(self) -> list[Viewer]:
        return [viewer for lane in self._lanes.values() for viewer in lane.viewers]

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
            self._lanes[rate] = Lane(self.room.live, self._epoch, rate, self._queue_limit)
        self._lanes[rate].join(viewer, self.wall())
        self.wake()

    def leave(self, viewer: Viewer, rate: int) -> None:
        del self._lanes[rate].viewers[viewer]
        if not self._lanes[rate].viewers:
            del self._lanes[rate]

    def close(self) -> None:
        """End every play, tell the viewers so, and never wake again."""
        self.closed = self._awake = True
        self._sleep(None)
        self.room.close()
        self._send(self.wall(), everything=True)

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
            due = min(dues)
            self._sleep(self._loop.call_at(self._began + due, self._run) if due < math.inf else None)

    def _send(self, wall: float, *, everything: bool = False) -> None:
        soon = math.inf if everything else wall + _TIMER_SLACK
        spare = min(self._spare_ticks + (wall - self._drained_at) / TICK, _SPARE_TICKS)
        early = spare >= 1 and PLAY in self.room.log.pending
        if self.room.has_news and (early or soon >= self._drained_at + TICK):
            # A tick is charged with a little over, or late timers would add up to spare ticks in a busy room.
            self._drained_at, self._spare_ticks = wall, max(spare - 1.25, 0)
            if commands := self.room.drain():
                for lane in self._lanes.values():
                    lane.pending.append(commands)
        for rate, lane in self._lanes.items():
            if soon >= lane.next_due() or (rate == TICK_RATE and lane.pending):
                lane.send(wall)
        self.room.tidy()

    def _sleep(self, timer: asyncio.Handle | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = timer

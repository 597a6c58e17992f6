"""What a film is shot from, besides a recipe's `Preview`: a recording, or a live room."""

import contextlib
import threading
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Protocol

import numpy as np

from emberwire.client import Session, watch
from emberwire.client.render import Camera, Following
from emberwire.client.render.offscreen import Shot
from emberwire.client.render.rigs import Rig, followable
from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.live import LiveSet, Moment
from emberwire.protocol.messages import Batch, Snapshot
from emberwire.protocol.recording import Recording
from emberwire.protocol.recording.tape import LOOK_AHEAD, Tape

from .framing import framing_action

_SURVEYED_MOMENTS = 48
_LIVE_SURVEY = 1.0  # Seconds. Nothing is drawn until they have passed.
_POLL = 0.1


class Footage(Protocol):
    def moments(self, times: Iterable[float], *, last_pass: bool = False) -> Iterator[Moment]:
        """`times` are seconds from its start, in order. On the last pass it may forget what has gone by."""

    def camera(self, aspect: float, times: Sequence[float]) -> Camera:
        """A fixed one that shows what happens at `times`."""


class RecordedFootage:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording

    def moments(self, times: Iterable[float], *, last_pass: bool = False) -> Iterator[Moment]:
        tape = None
        for time in times:
            position = self.recording.first + time
            tape = tape.moved_to(position) if tape else Tape(self.recording, position)
            yield Moment(tape.live, tape.live.clock_time(position), position)

    def camera(self, aspect: float, times: Sequence[float]) -> Camera:
        return framing_action(self.moments(np.linspace(times[0], times[-1], _SURVEYED_MOMENTS).tolist()), aspect)


class LiveFootage:
    """Times count from joining. A slow adapter simply falls behind the stream.

    A moment waits for every command that could be backdated to it, so it is the one that a recording would have.
    """

    def __init__(self, session: Session) -> None:
        """Make it on the session's loop."""
        live, self._joined = session.follow(self._hear)
        self._session, self._heard = session, (live.copy(), self._joined)
        self._news = threading.Event()
        self._interruption: str | None = None
        session.keep_from = live.room_time(self._joined)

    def moments(self, times: Iterable[float], *, last_pass: bool = False) -> Iterator[Moment]:
        for time in times:
            live = self._heard_past(self._joined + time)
            wall = live.recorded_wall(self._joined + time)
            if last_pass:
                self._session.keep_from = live.clock_time(wall)
            yield Moment(live, live.clock_time(wall), wall)

    def camera(self, aspect: float, times: Sequence[float]) -> Camera:
        return framing_action(self.moments([times[0], min(times[0] + _LIVE_SURVEY, times[-1])]), aspect)

    def _hear(self, message: Snapshot | Batch, live: LiveSet) -> None:
        if isinstance(message, Snapshot):  # What happened since the last batch is not in it.
            self._interruption = self._interruption or "it began again from a snapshot"
        if not self._interruption:
            self._heard = live.copy(), message.wall_ms / 1000
        self._news.set()

    def _heard_past(self, wall: float) -> LiveSet:
        while self._heard[1] < wall + LOOK_AHEAD and not self._interruption:
            if problem := self._session.problem:
                self._interruption = problem
            else:
                self._news.wait(_POLL)
                self._news.clear()
        live, heard = self._heard
        if heard < wall:
            raise EmberwireError(f"the stream was interrupted after {heard - self._joined:.1f} s: {self._interruption}")
        return live


@contextlib.asynccontextmanager
async def joined(url: str) -> AsyncIterator[LiveFootage]:
    async with watch(url) as session:
        yield LiveFootage(session)


def first_camera(footage: Footage, times: Sequence[float], rig: Rig) -> Camera:
    """The first that `rig` gives, or an error that says what else there is to point a camera at."""
    anchors: dict[str, None] = {}
    for moment in footage.moments(times):
        if camera := rig(moment):
            return camera
        anchors |= dict.fromkeys(followable(moment.live))
    missing = f"no anchor {rig.anchor!r} to follow" if isinstance(rig, Following) else "no director's camera"
    known = f"can follow {', '.join(map(repr, anchors)):.400}" if anchors else "has no anchors to follow"
    raise BadInput(f"there is {missing} from {times[0]:g} s to {times[-1]:g} s; --camera {known}")


def shots(footage: Footage, times: Iterable[float], rig: Rig | None, fallback: Camera) -> Iterator[Shot]:
    for moment in footage.moments(times, last_pass=True):
        camera = (rig(moment) if rig else None) or fallback
        if isinstance(rig, Following):  # When its anchor goes, it stays where it was.
            fallback = camera
        yield Shot(moment.live, moment.time, camera)

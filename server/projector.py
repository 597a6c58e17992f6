"""Plays a recording to one viewer, who has a playhead of its own. It gets the same messages as from a live room."""

import asyncio
import math
from collections.abc import Callable

from emberwire.protocol.live import merge
from emberwire.protocol.messages import Scrub
from emberwire.protocol.recording import Recording, Tape
from emberwire.protocol.records import MARK, REEL, SOURCES, Commands

from .lane import Lane
from .viewer import Viewer

_LONGEST_WIND = 0.5  # A jump forward that is no longer than this needs no snapshot.
_JUST_PASSED = 0.75  # While playing, "the marker before" passes over one that was this many real seconds ago.
_AT_MARKER = 0.002


class Projector:
    """`wall` is the clock that the viewer follows. Positions are in the recorded room's wall time."""

    source = "file"

    def __init__(self, recording: Recording, viewer: Viewer, lane: Lane, wall: Callable[[], float]) -> None:
        self.speed, self.paused, self.looping = 1.0, False, False
        self._recording = recording
        self._viewer = viewer
        self._lane = lane
        self._wall = wall
        self._since = self._position = wall()
        self._changed = True
        self._tape: Tape | None = None

    @property
    def last(self) -> float:
        return self._recording.last

    @property
    def position(self) -> float:
        return min(self._position + (self._wall() - self._since) * self.speed * (not self.paused), self.last)

    def hear(self, scrub: Scrub) -> None:
        """It only notes what is wanted, so a flood of these is no more work than one a tick."""
        (what, value), first = scrub, self._recording.first
        position = self.position
        if what == "seek":
            position = first + value
        elif what in ("skip", "step"):
            position += value
            self.paused |= what == "step"
        elif what == "marker":
            position = self._marker_beside(position, value > 0)
        elif what == "speed":
            self.speed = value
        elif what == "loop":
            self.looping = bool(value)
        elif what == "pause":
            position = first if self.paused and not value and position >= self.last else position
            self.paused = bool(value)
        elif what == "live":
            position, self.paused, self.looping = math.inf, False, False
        self._move_to(position)

    async def run(self) -> None:
        while await self._tick():
            await asyncio.sleep(self._lane.interval)

    async def _tick(self) -> bool:
        if self.position >= self.last and not self.paused:
            self.paused = not self.looping
            self._move_to(self._recording.first if self.looping else self.last)
        await self._send()
        return True

    async def _send(self) -> None:
        tape, position, changed, self._changed = self._tape, self.position, self._changed, False
        reel = self._reel() if changed else {}
        jumped = changed and tape and position > tape.position + _LONGEST_WIND
        # Files are read on another thread, so that a slow disk holds up nobody else.
        if tape is None or jumped or not tape.reaches(position):
            reel = reel or self._reel()
            marks = {} if tape else {MARK: bytes(self._recording.index.marks)}
            self._tape = tape = await asyncio.to_thread(Tape, self._recording, position)
            tape.live.apply(reel)
            self._lane.restart(tape.live, tape.news | marks, self._viewer, self._wall())
            return
        added = await asyncio.to_thread(tape.wind, position) if tape.wants_more(position) else tape.wind(position)
        tape.live.apply(reel)
        if commands := merge([added, reel]):
            self._lane.pending.append(commands)
        if commands or self._wall() >= self._lane.next_due():
            self._lane.send(self._wall())

    def _move_to(self, position: float) -> None:
        self._since, self._position = self._wall(), min(max(position, self._recording.first), self.last)
        self._changed = True

    def _marker_beside(self, position: float, after: bool) -> float:
        walls = MARK.read(bytes(self._recording.index.marks))["wall"]
        if after:
            return float(min(walls[walls > position + _AT_MARKER], default=position))
        margin = _AT_MARKER if self.paused else _JUST_PASSED * self.speed
        return float(max(walls[walls < position - margin], default=self._recording.first))

    def _reel(self) -> Commands:
        state = self.speed, self.paused, self.looping, SOURCES.index(self.source)
        return {REEL: REEL.pack(self._since, self._position, self._recording.first, self.last, *state)}

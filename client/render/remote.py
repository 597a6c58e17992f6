"""Works a session's transport as a player's buttons do, and shows their effect before the server has answered."""

import math
import time
from collections.abc import Callable
from typing import Any

from emberwire.protocol.recording.reader import Marker

from ..session import Session
from ..transport import Playback

SPEEDS = 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0
SKIP = 5.0

_TRUSTED_FOR = 1.0  # Seconds for which what was asked for outranks the server's word.
_ARRIVED = 0.25  # Real seconds of play, between a place that was asked for and the playhead.
_SEEK_EVERY = 0.08  # Each costs the server a snapshot, and the viewer a simulation from birth.
_MARKERS_EVERY = 1.0
_OFF_LIVE = 0.3  # The server keeps a viewer that is any nearer to the room live, at the room's speed.


class Remote:
    """Call `update` each frame. While `playback` is None, nothing here does anything."""

    def __init__(self, session: Session, clock: Callable[[], float] = time.monotonic) -> None:
        self.playback: Playback | None = None
        self.markers: tuple[Marker, ...] = ()
        self._session, self._transport, self._clock = session, session.transport, clock
        self._asked: dict[str, tuple[Any, float]] = {}
        self._markers_of: object = None
        self._dragged_to: float | None = None  # A share of the duration, as is the next.
        self._sought: float | None = None
        self._sought_at = -math.inf
        self._held = False  # Paused for a drag or for prewarm, and not by the viewer.

    @property
    def is_live(self) -> bool:
        """True of a room that is not recorded, too."""
        return not self.playback or self.playback.source == "live"

    @property
    def dragging(self) -> bool:
        return self._dragged_to is not None

    def update(self) -> None:
        now, heard = self._clock(), self._session.playback()
        if heard is None:
            self.playback, self._asked, self._dragged_to, self._held = None, {}, None, False
            return
        if self.playback and self.dragging:  # A room's recording would grow under the handle.
            heard = heard._replace(duration=self.playback.duration)
        self._asked = {field: asked for field, asked in self._asked.items() if now < asked[1] + _TRUSTED_FOR}
        if "position" in self._asked and abs(self._asked["position"][0] - heard.position) < _ARRIVED * heard.speed:
            del self._asked["position"]
        self.playback = heard._replace(**{field: value for field, (value, _) in self._asked.items()})
        if self._dragged_to is not None:
            self.drag(self._dragged_to)
        # A file's all come with its first snapshot, and there may be very many.
        markers_of = self._session.epoch, heard.source == "file" or now // _MARKERS_EVERY
        if markers_of != self._markers_of:
            self._markers_of, self.markers = markers_of, tuple(self._session.markers())

    def wait_at_start(self) -> None:
        """Keep a file at its start until `release`."""
        if self.playback and self.playback.source == "file" and not self._held:
            self._transport.pause()
            self._held = True
            self.seek(0)

    def drag(self, share: float) -> None:
        """The picture stands still under the handle until `release`."""
        if not self.playback:
            return
        if not (self.playback.paused or self._held):
            self._transport.pause()
            self._held = True
        self._dragged_to = share = min(max(share, 0), 1)
        if self._clock() >= self._sought_at + _SEEK_EVERY:
            self._seek_to_handle(self.playback.duration)
        self.playback = self.playback._replace(position=share * self.playback.duration, paused=not self._held)

    def release(self) -> None:
        if not (playback := self.playback):
            return
        self._seek_to_handle(playback.duration)
        if self._dragged_to == 1 and playback.source != "file":
            self.to_end()
        elif self._held and (self._dragged_to != 1 or playback.looping):  # From the end, it would start over.
            self._transport.resume()
            self._expect(paused=False)
        self._dragged_to, self._sought, self._held = None, None, False

    def seek(self, seconds: float) -> None:
        if self.playback:
            self._transport.seek(seconds)
            self._leave_live(position=seconds)

    def skip(self, direction: int) -> None:
        if self.playback and not (self.is_live and direction > 0):
            self._transport.skip(direction * SKIP)
            self._moved()

    def step(self, direction: int) -> None:
        if self.playback:
            self._transport.step(direction)
            self._moved(paused=True)

    def to_marker(self, direction: int) -> None:
        if self.playback and not (self.is_live and direction > 0):
            (self._transport.next_marker if direction > 0 else self._transport.previous_marker)()
            self._moved()

    def to_end(self) -> None:
        if self.playback:
            self._transport.go_live()
            self._asked.clear()

    def toggle_pause(self) -> None:
        if self.playback and not self.dragging:
            (self._transport.resume if self.playback.paused else self._transport.pause)()
            self._leave_live(paused=not self.playback.paused)

    def toggle_loop(self) -> None:
        if self.playback and self.playback.source == "file":
            self._transport.set_loop(not self.playback.looping)
            self._expect(looping=not self.playback.looping)

    def change_speed(self, direction: int, wrap: bool = False) -> None:
        """To the next of SPEEDS. Nothing is faster than live."""
        if not self.playback:
            return
        speed, speeds = self.playback.speed, [each for each in SPEEDS if each <= 1 or not self.is_live][::direction]
        beyond = [each for each in speeds if (each - speed) * direction > 1e-6] or speeds[:wrap]
        if beyond:
            if self.is_live:
                self._transport.skip(-_OFF_LIVE)
            self._transport.set_speed(beyond[0])
            self._leave_live(speed=beyond[0])

    def _seek_to_handle(self, duration: float) -> None:
        if self._dragged_to is not None and self._dragged_to != self._sought:
            self._sought, self._sought_at = self._dragged_to, self._clock()
            self.seek(self._dragged_to * duration)

    def _moved(self, **fields: Any) -> None:
        """The server adds these moves up, so only it knows where they lead."""
        self._asked.pop("position", None)
        self._leave_live(**fields)

    def _leave_live(self, **fields: Any) -> None:
        self._expect(**fields, **({"source": "rewound"} if self.is_live else {}))

    def _expect(self, **fields: Any) -> None:
        self._asked |= {field: (value, self._clock()) for field, value in fields.items()}
        self.playback = self.playback and self.playback._replace(**fields)

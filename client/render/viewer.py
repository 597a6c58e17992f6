"""Draws a session's present, frame after frame, and closes the quality loop."""

import time
from collections.abc import Callable
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.live import Moment

from ..meter import FrameMeter
from ..session import Session
from .camera import Camera
from .renderer import Counters, Renderer


class Viewer:
    """`fps` is the rate that the server's governor will try to hold."""

    def __init__(self, session: Session, renderer: Renderer, fps: float = 60) -> None:
        self.session = session
        self.renderer = renderer
        self.meter = FrameMeter(checks.number("fps", fps, 1, 1000))
        self.counters = Counters(0, 0, 0, 0)
        self.time = 0.0
        self._due = 0.0
        self._snapshots = 0
        self._sought = self._paused = False  # At any frame since the last report.

    def pace(self) -> float:
        """Seconds until the next frame is due. Call it once a frame. Late frames and extra ones do not add up."""
        now, period = time.perf_counter(), self.meter.budget_ms / 1000
        self._due = min(max(self._due + period, now), now + period)
        return self._due - now

    def draw(self, camera: Camera | Callable[[Moment], Camera], target: Any) -> None:
        """A camera that moves is given the very moment that is drawn."""
        began = time.perf_counter()
        snapshots, moment, playback = self.session.snapshots, self.session.moment(), self.session.playback()
        live, self.time = moment.live, moment.time
        camera = camera(moment) if callable(camera) else camera
        self.renderer.speed = playback.speed if playback else 1.0
        self.renderer.tier = self.session.tier
        self.renderer.step(live, self.time, camera.position)
        self.renderer.draw(camera, target)
        self.counters = self.renderer.counters()
        self._sought |= playback is not None and snapshots != self._snapshots
        self._paused |= playback is not None and playback.paused
        self._snapshots = snapshots
        if report := self.meter.frame(began, time.perf_counter()):
            # A seek simulates everything afresh, so it proves no overload. A pause simulates nothing, so no headroom.
            misleading = self._sought or (self._paused and report.load < 1)
            self.session.report(report._replace(hidden=report.hidden or misleading))
            self._sought = self._paused = False

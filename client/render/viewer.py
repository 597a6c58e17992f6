"""Draws a session's present, frame after frame, and closes the quality loop."""

import time
from typing import Any

from emberwire.protocol import checks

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

    def pace(self) -> float:
        """Seconds until the next frame is due. Call it once a frame. Late frames and extra ones do not add up."""
        now, period = time.perf_counter(), self.meter.budget_ms / 1000
        self._due = min(max(self._due + period, now), now + period)
        return self._due - now

    def draw(self, camera: Camera, target: Any) -> None:
        began = time.perf_counter()
        live, self.time = self.session.now()
        self.renderer.tier = self.session.tier
        self.renderer.step(live, self.time, camera.position)
        self.renderer.draw(camera, target)
        self.counters = self.renderer.counters()
        if report := self.meter.frame(began, time.perf_counter()):
            self.session.report(report)

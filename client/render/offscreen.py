"""Draws into memory instead of a window."""

import statistics
import time as clock
from typing import Any

import numpy as np

from emberwire.protocol import checks
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import LiveSet
from emberwire.shaders.pipelines import OUTPUT

from .camera import Camera
from .device import MAX_TEXTURE_SIZE, adapter_name
from .renderer import Counters, Renderer


class Offscreen:
    """A target for a prewarmed renderer, which keeps figures on the frames drawn into it."""

    def __init__(self, renderer: Renderer, size: tuple[int, int]) -> None:
        self.renderer = renderer
        self.size = (
            checks.whole("width", size[0], 1, MAX_TEXTURE_SIZE),
            checks.whole("height", size[1], 1, MAX_TEXTURE_SIZE),
        )
        self.target = renderer.gpu.texture("offscreen", OUTPUT, *self.size)
        self._frames: list[tuple[float, float, int, int, int]] = []

    def draw(self, live: LiveSet, time: float, camera: Camera) -> Counters:
        """Draw one frame and wait for the GPU to finish it."""
        renderer, began = self.renderer, clock.perf_counter()
        renderer.step(live, time, camera.position)
        renderer.draw(camera, self.target)
        counters = renderer.counters()
        dropped = counters.dropped_particles + counters.dropped_instances
        self._frames.append(
            (clock.perf_counter() - began, renderer.host_seconds, renderer.draw_calls, counters.particles, dropped)
        )
        return counters

    def read(self) -> Rows:
        """The last frame, as rows of sRGB pixels with premultiplied alpha."""
        width, height = self.size
        texture = self.target.texture
        data = self.renderer.device.queue.read_texture({"texture": texture}, {"bytes_per_row": 4 * width}, texture.size)
        return np.frombuffer(data, np.uint8).reshape(height, width, 4)

    def frame(self, live: LiveSet, time: float, camera: Camera) -> Rows:
        self.draw(live, time, camera)
        return self.read()

    def stats(self) -> dict[str, Any]:
        seconds, host_seconds, draw_calls, particles, dropped = zip(*self._frames, strict=True)
        return {
            "adapter": adapter_name(self.renderer.device),
            "frames": len(self._frames),
            "pipelines": self.renderer.pipelines,
            "pipelines_after_prewarm": self.renderer.pipelines_after_prewarm,
            "draw_calls_max": max(draw_calls),
            "particles_max": max(particles),
            "dropped_max": max(dropped),
            "frame_ms": 1000 * statistics.median(seconds),
            "host_ms": 1000 * statistics.median(host_seconds),
        }

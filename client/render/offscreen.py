"""Draws into memory instead of a window."""

import statistics
import time as clock
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import wgpu

from emberwire.protocol import checks
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import LiveSet
from emberwire.shaders.pipelines import OUTPUT

from .camera import Camera
from .device import MAX_TEXTURE_SIZE, adapter_name
from .renderer import Counters, Renderer

_ROW_ALIGNMENT = 256  # Bytes, for a copy from a texture.


class Shot(NamedTuple):
    live: LiveSet
    time: float
    camera: Camera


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
        return _ReadBack(self.renderer.device, self.target.texture).start().finish()

    def frame(self, live: LiveSet, time: float, camera: Camera) -> Rows:
        self.draw(live, time, camera)
        return self.read()

    def film(self, shots: Iterable[Shot]) -> Iterator[Rows]:
        """The frame of each. One is read back while the GPU draws the next, so no figures are kept on them."""
        renderer, waiting = self.renderer, None
        read_backs = [_ReadBack(renderer.device, self.target.texture) for _ in range(2)]
        for number, (live, time, camera) in enumerate(shots):
            renderer.step(live, time, camera.position)
            renderer.draw(camera, self.target)
            earlier, waiting = waiting, read_backs[number % 2].start()
            if earlier:
                yield earlier.finish()
        if waiting:
            yield waiting.finish()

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


class _ReadBack:
    """Brings a texture's pixels to the host, in two halves with other work between them."""

    def __init__(self, device: Any, texture: Any) -> None:
        self._device, self._texture = device, texture
        self._stride = -(-4 * texture.width // _ROW_ALIGNMENT) * _ROW_ALIGNMENT
        usage = wgpu.BufferUsage.COPY_DST | wgpu.BufferUsage.MAP_READ
        self._buffer = device.create_buffer(size=self._stride * texture.height, usage=usage)
        self._mapping: Any = None

    def start(self) -> "_ReadBack":
        encoder, destination = self._device.create_command_encoder(), {"buffer": self._buffer}
        encoder.copy_texture_to_buffer(
            {"texture": self._texture}, destination | {"bytes_per_row": self._stride}, self._texture.size
        )
        self._device.queue.submit([encoder.finish()])
        self._mapping = self._buffer.map_async(wgpu.MapMode.READ)
        return self

    def finish(self) -> Rows:
        self._mapping.sync_wait()
        padded = np.frombuffer(self._buffer.read_mapped(copy=False), np.uint8).reshape(self._texture.height, -1, 4)
        pixels = padded[:, : self._texture.width].copy()
        del padded  # It must not outlive the mapping.
        self._buffer.unmap()
        return pixels

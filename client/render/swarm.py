"""Holds a swarm's grains on the GPU, and tells its shader how far to move them."""

from typing import Any

from emberwire.protocol.live import LiveSet
from emberwire.protocol.quality import Tier
from emberwire.shaders.swarm_layouts import GRAIN_BYTES, STIR, SWARM_THREADS, sums_bytes

from .gpu import Gpu
from .world import Shown


class Swarm:
    """Methods that return True have replaced a buffer in `resources`."""

    def __init__(self, gpu: Gpu, resources: dict[str, Any]) -> None:
        self.grains = 0  # Drawn.
        self.dropped = 0  # Asked for, and past what the adapter can hold.
        self._gpu = gpu
        self._resources = resources
        for name in ("grains", "grain_sums", "swarm_points"):
            resources[name] = gpu.buffer(name, 64)

    def step(self, shown: Shown | None, live: LiveSet, time: float, tier: Tier) -> bool:
        """Called once for each of the renderer's steps."""
        self.grains = int(shown.value("count")) if shown else 0
        return self._fit("grains", self.grains * GRAIN_BYTES)

    def prepare_view(self, width: int, height: int) -> bool:
        """Called before each view is drawn. The first view after a step also moves the grains."""
        if self.grains:
            stir = STIR.pack(-(-self.grains // SWARM_THREADS), 1, 1, 0, self.grains)
            self._gpu.device.queue.write_buffer(self._resources["stir"], 0, stir)
        return self._fit("grain_sums", sums_bytes(width, height) if self.grains else 0)

    def _fit(self, name: str, size: int) -> bool:
        if max(size, 64) == self._resources[name].size:
            return False
        self._resources[name] = self._gpu.buffer(name, max(size, 64))
        return True

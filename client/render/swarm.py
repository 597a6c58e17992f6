"""Holds a swarm's grains on the GPU, and tells its shader how far to move them."""

import logging
import math
from typing import Any

import numpy as np

from emberwire.protocol import lettering
from emberwire.protocol.live import LiveSet
from emberwire.protocol.quality import Tier
from emberwire.protocol.records import LETTERS
from emberwire.shaders.pipelines import MAX_BINDING_BYTES
from emberwire.shaders.swarm_layouts import (
    BUFFERS,
    EASED_DIALS,
    EASING_SECONDS,
    GRAIN_BYTES,
    LARGEST_BROOD,
    LONGEST_FRAME,
    STIR,
    SWARM_THREADS,
    brood_size,
    sums_grid,
)

from .gpu import Gpu
from .world import Shown

MAX_GRAINS = MAX_BINDING_BYTES // (GRAIN_BYTES * SWARM_THREADS * LARGEST_BROOD) * SWARM_THREADS * LARGEST_BROOD
_EMPTY_BYTES = 64

log = logging.getLogger(__name__)


class Swarm:
    """Methods that return True have replaced a buffer in `resources`."""

    def __init__(self, gpu: Gpu, resources: dict[str, Any]) -> None:
        self.grains = 0  # Drawn.
        self.dropped = 0  # Asked for, and past what the adapter can hold.
        self._gpu = gpu
        self._resources = resources
        self._stir = STIR.zeros(1)
        self._group = SWARM_THREADS  # How many grains a workgroup moves.
        self._subject: object = None
        self._letters: object = None
        self._time = self._burst = 0.0
        # What the GPU holds: how many grains, and the time and the burst dial when they last moved.
        self._kept, self._moved_at, self._moved_burst = 0, 0.0, 0.0
        self._sums_size = 0, 0
        for name in BUFFERS:
            resources[name] = gpu.buffer(name, _EMPTY_BYTES)

    def step(self, shown: Shown | None, live: LiveSet, time: float, tier: Tier) -> bool:
        """Called once for each of the renderer's steps."""
        if shown is None:
            return self._release()
        held = self._admit(max(int(shown.value("count")), 0))
        share = min(max(tier.density * float(shown.row["density"][0]), 0), 1)
        self.grains = math.ceil(held * share)
        subject = live.identity, shown.play
        jumped = subject != self._subject or not 0 <= time - self._time <= LONGEST_FRAME
        self._ease(shown, 0 if jumped else math.exp((self._time - time) / EASING_SECONDS))
        self._subject, self._time, self._burst = subject, time, shown.value("burst")
        tilt = math.radians(shown.value("tilt"))
        self._stir["lean"] = math.cos(tilt), math.sin(tilt)
        self._stir["brood"] = brood_size(held)
        self._group = brood_size(held) * SWARM_THREADS
        resized = self._fit("grains", -(-held // self._group) * self._group * GRAIN_BYTES)
        if jumped or resized or time - self._moved_at > LONGEST_FRAME:
            self._kept, self._moved_at, self._moved_burst = 0, time, self._burst
        return self._read_text(live, shown.play, time) or resized

    def prepare_view(self, width: int, height: int) -> bool:
        """Called before each view is drawn. The first view after a step also moves the grains."""
        if self._subject is None:
            return False
        stir = self._stir
        cell, columns, rows, all_rows = sums_grid(width, height, MAX_BINDING_BYTES)
        stir["cell"], stir["grid"] = cell, (columns, rows)
        stir["dispatch"] = -(-self.grains // self._group), 1, 1, 0
        stir["count"], stir["kept"], stir["seconds"] = self.grains, self._kept, self._time - self._moved_at
        stir["burst"] = max(self._burst - self._moved_burst, 0)
        self._gpu.device.queue.write_buffer(self._resources["stir"], 0, stir.tobytes())
        if self._time > self._moved_at:  # A burst during a pause waits for its end.
            self._moved_at, self._moved_burst = self._time, self._burst
        self._kept = self.grains
        return self._fit_sums(columns, all_rows)

    def _release(self) -> bool:
        if self._subject is None:
            return False
        self.grains = self.dropped = 0
        self._subject = self._letters = None
        for name in BUFFERS:
            self._fit(name, 0)
        self._resources.pop("grain_light", None)
        self._sums_size = 0, 0
        return True

    def _fit_sums(self, columns: int, rows: int) -> bool:
        if (columns, rows) == self._sums_size:
            return False
        self._sums_size = columns, rows
        self._fit("grain_sums", 16 * columns * rows)
        self._resources["grain_light"] = self._gpu.texture("grain_light", "rgba32uint", columns, rows)
        return True

    def _admit(self, asked: int) -> int:
        held = min(asked, MAX_GRAINS)
        if asked - held not in (0, self.dropped):
            log.warning("a swarm of %s grains is drawn with %s, the most that fit", f"{asked:,}", f"{held:,}")
        self.dropped = asked - held
        return held

    def _ease(self, shown: Shown, remaining: float) -> None:
        for dial in EASED_DIALS if remaining < 1 else ():
            goal = shown.row[dial]
            self._stir[dial] = goal + (self._stir[dial] - goal) * remaining

    def _read_text(self, live: LiveSet, play: int, time: float) -> bool:
        letters = live[LETTERS]
        known = self._subject, live.received[LETTERS], np.count_nonzero(letters["time"] > time)
        if known == self._letters:
            return False
        self._letters = known
        mask = lettering.from_records(lettering.newest(letters, play, time))
        # By columns, so that each grain keeps its place along the line when the words change.
        columns, rows = np.nonzero(mask.T)
        points = (rows * mask.shape[1] + columns).astype(np.uint32)
        self._stir["ink"], self._stir["text_size"] = len(points), mask.shape[::-1]
        replaced = self._fit("swarm_points", points.nbytes)
        if len(points):
            self._gpu.device.queue.write_buffer(self._resources["swarm_points"], 0, points)
        return replaced

    def _fit(self, name: str, size: int) -> bool:
        if max(size, _EMPTY_BYTES) == self._resources[name].size:
            return False
        self._resources[name] = self._gpu.buffer(name, max(size, _EMPTY_BYTES))
        return True

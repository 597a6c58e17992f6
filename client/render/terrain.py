"""Keeps the GPU's copy of the room's heightfield current."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from emberwire.protocol.checks import Point
from emberwire.protocol.heightfield import Heightfield, from_records
from emberwire.protocol.live import LiveSet
from emberwire.protocol.records import HEIGHTS
from emberwire.shaders.layouts import TERRAIN

_LEVEL = Heightfield(np.zeros((2, 2), np.float32), (0, 0, 0), 1)


class Terrain:
    def __init__(self, queue: Any, resources: Mapping[str, Any]) -> None:
        self.field: Heightfield | None = None
        self._queue = queue
        self._resources = resources
        self._identity: object = ()
        self._reference: Point | None = None

    def upload(self, live: LiveSet, time: float, reference: Point) -> bool:
        """True if the ground has changed, so that nothing that has bounced on it can be kept."""
        record = live.ground_record(time)
        identity = None if record is None else (live.identity, record["ground"])
        changed = identity != self._identity
        if changed:
            self._identity, self.field = identity, None if record is None else from_records(record, live[HEIGHTS])
            self._write_heights((self.field or _LEVEL).heights)
        if changed or reference != self._reference:
            self._reference, field = reference, self.field or _LEVEL
            rows, columns = field.heights.shape
            origin = np.subtract(field.origin, reference).tolist()
            lowest, highest = origin[1] + field.heights.min(), origin[1] + field.heights.max()
            described = *origin, field.spacing, columns - 1, rows - 1, lowest, highest, field.steepest, bool(self.field)
            mesh = 2 * (columns + 2), rows + 1, 0, 0
            self._queue.write_buffer(self._resources["terrain"], 0, TERRAIN.pack(*mesh, *described))
        return changed

    def _write_heights(self, heights: Any) -> None:
        corners = np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]], axis=2)
        rows, columns, _ = corners.shape
        texture = {"texture": self._resources["heights"].texture}
        self._queue.write_texture(texture, corners, {"bytes_per_row": 16 * columns}, (columns, rows, 1))

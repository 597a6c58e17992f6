"""A room's ground: level, or a heightfield that the game has given it."""

from collections import deque
from collections.abc import Callable
from typing import Any

from emberwire.protocol.checks import BadInput
from emberwire.protocol.heightfield import Heightfield, checked_heightfield, level_ground
from emberwire.protocol.layout import Layout

MAX_CHANGES = 10  # In a second. Each sends the whole grid, and viewers simulate every particle afresh.


class Ground:
    def __init__(self, send: Callable[[Layout, bytes], None]) -> None:
        self.field: Heightfield | None = None
        self._send = send
        self._changes = 0
        self._changed_at: deque[float] = deque(maxlen=MAX_CHANGES)

    def height(self, x: float, z: float) -> float:
        return self.field.height(x, z) if self.field else 0.0

    def change(self, heights: Any, origin: object, spacing: object, time: float, wall: float) -> None:
        field = None if heights is None else checked_heightfield(heights, origin, spacing)
        if len(self._changed_at) == MAX_CHANGES and wall - self._changed_at[0] < 1:
            raise BadInput(f"the ground may change {MAX_CHANGES} times in a second")
        self.field, self._changes = field, self._changes + 1
        self._changed_at.append(wall)
        for table, records in (field.records if field else level_ground)(time, self._changes).items():
            self._send(table, records)

"""What a window lays over its picture: rounded boxes and stencils, each in one colour.

A stencil goes to the GPU once, so moving, tinting or fading it costs only a row in a table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from emberwire.protocol.layout import Rows
from emberwire.shaders.layouts import MAX_PATCHES, PATCH

SHEET_SIZE = 2048, 1024

Color = tuple[float, float, float, float]  # sRGB from 0 to 255, then opacity from 0 to 1.


@dataclass(frozen=True, eq=False)
class Stencil:
    coverage: Rows  # Rows of bytes, no larger than SHEET_SIZE.

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.coverage.shape
        return width, height


class Patch(NamedTuple):
    """In the target's pixels, from its top left."""

    x: float
    y: float
    width: float
    height: float
    color: Color
    radius: float = 0.0
    stencil: Stencil | None = None

    def faded(self, opacity: float) -> "Patch":
        red, green, blue, alpha = self.color
        return self._replace(color=(red, green, blue, alpha * opacity))


def stamped(stencil: Stencil, x: float, middle: float, color: Color, align: float = 0.0) -> Patch:
    """On whole pixels, so that it stays sharp. `align` is the share of its width that lies left of `x`."""
    width, height = stencil.size
    return Patch(round(x - width * align), round(middle - height / 2), width, height, color, stencil=stencil)


class PatchTable:
    """Keeps the GPU's table of patches, and the sheet of stencils that it points into."""

    def __init__(self, queue: Any, table: Any, sheet: Any) -> None:
        self._queue, self._table, self._sheet = queue, table, sheet
        self._shown: tuple[Sequence[Patch], tuple[int, int]] = (), (0, 0)
        self._places: dict[Stencil, tuple[int, int]] = {}
        self._left = self._top = self._bottom = 0

    def show(self, patches: Sequence[Patch], size: tuple[int, int]) -> None:
        patches = tuple(patches[:MAX_PATCHES])
        if (patches, size) == self._shown:
            return
        stencils = [patch.stencil for patch in patches if patch.stencil]
        if not all(map(self._place, stencils)):  # The sheet is full of old text.
            self._places, self._left, self._top, self._bottom = {}, 0, 0, 0
            for stencil in stencils:
                self._place(stencil)
        rows = b"".join(
            PATCH.pack(*box, *color, *size, *(self._places[stencil] if stencil else (-1, -1)), radius)
            for *box, color, radius, stencil in patches
            if not stencil or stencil in self._places
        )
        self._queue.write_buffer(
            self._table, 0, rows.ljust(PATCH.size * max(len(patches), len(self._shown[0]), 1), b"\0")
        )
        self._shown = patches, size

    def _place(self, stencil: Stencil) -> bool:
        if stencil in self._places:
            return True
        width, height = stencil.size
        if self._left + width > SHEET_SIZE[0]:
            self._left, self._top = 0, self._bottom
        if self._top + height > SHEET_SIZE[1]:
            return False
        place = self._places[stencil] = self._left, self._top
        self._left, self._bottom = self._left + width, max(self._bottom, self._top + height)
        destination = {"texture": self._sheet, "origin": (*place, 0)}
        self._queue.write_texture(destination, stencil.coverage, {"bytes_per_row": width}, (width, height, 1))
        return True

"""Uneven ground: a grid of heights, and the records that carry it."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import checks
from .checks import BadInput, Point
from .layout import Rows
from .records import GROUND, HEIGHTS, Commands

MAX_SIDE = 513
MAX_HEIGHT = 1e4  # Above or below the origin.
_PER_RECORD = HEIGHTS.dtype["values"].shape[0]


@dataclass(frozen=True, eq=False)
class Heightfield:
    """`heights[row][column]` is the height above `origin` at `column` steps along +X and `row` steps along +Z."""

    heights: Rows
    origin: Point
    spacing: float

    def height(self, x: float, z: float) -> float:
        """Each cell is two flat triangles, and the edge carries on outward. shaders/lib/ground.wgsl does the same."""
        rows, columns = self.heights.shape
        across = min(max((x - self.origin[0]) / self.spacing, 0.0), columns - 1)
        down = min(max((z - self.origin[2]) / self.spacing, 0.0), rows - 1)
        column, row = min(int(across), columns - 2), min(int(down), rows - 2)
        (near, beside), (below, far) = self.heights[row : row + 2, column : column + 2].tolist()
        u, v = across - column, down - row
        if u + v > 1:
            near, beside, below, u, v = far, below, beside, 1 - u, 1 - v
        return float(self.origin[1] + near + (beside - near) * u + (below - near) * v)

    @functools.cached_property
    def steepest(self) -> float:
        """No slope is greater than this."""
        steps = (np.abs(np.diff(self.heights, axis=axis)).max() for axis in (0, 1))
        return float(np.hypot(*steps)) / self.spacing

    def records(self, time: float, number: int) -> Commands:
        body = HEIGHTS.zeros(-(-self.heights.size // _PER_RECORD))
        body["ground"], body["values"] = number, np.resize(self.heights, (len(body), _PER_RECORD))
        rows, columns = self.heights.shape
        return {GROUND: GROUND.pack(time, number, *self.origin, self.spacing, columns, rows), HEIGHTS: body.tobytes()}


def checked_heightfield(heights: Any, origin: object, spacing: object) -> Heightfield:
    """Without an origin, the grid is centred on the world's."""
    wanted = f"heights must be rows of numbers, 2 to {MAX_SIDE} each way and all of one length"
    try:
        grid = np.array(heights)
    except (ValueError, TypeError):
        raise BadInput(wanted) from None
    if grid.dtype.kind not in "iuf" or grid.ndim != 2 or not all(2 <= side <= MAX_SIDE for side in grid.shape):
        raise BadInput(f"{wanted}, not {' by '.join(map(str, grid.shape)) or 'one'} of {grid.dtype.name}")
    for row, column in np.argwhere(~(np.abs(grid.astype(float)) <= MAX_HEIGHT))[:1].tolist():
        checks.number(f"heights[{row}][{column}]", grid[row, column].item(), -MAX_HEIGHT, MAX_HEIGHT)
    step = checks.number("spacing", spacing, 0.01, 100)
    rows, columns = grid.shape
    corner = (
        (step * (1 - columns) / 2, 0.0, step * (1 - rows) / 2) if origin is None else checks.point("origin", origin)
    )
    return Heightfield(grid.astype(np.float32), corner, step)


def level_ground(time: float, number: int) -> Commands:
    """The record that takes a heightfield away."""
    return {GROUND: GROUND.pack(time, number, 0, 0, 0, 0, 0, 0)}


def from_records(ground: Any, heights: Rows) -> Heightfield | None:
    """`ground` is one record. One whose heights are not all there counts as level."""
    shape = int(ground["rows"]), int(ground["columns"])
    values = heights["values"][heights["ground"] == ground["ground"]].ravel()[: shape[0] * shape[1]]
    if not all(2 <= side <= MAX_SIDE for side in shape) or len(values) < shape[0] * shape[1]:
        return None
    return Heightfield(values.reshape(shape), tuple(ground["origin"].tolist()), float(ground["spacing"]))

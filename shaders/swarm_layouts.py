"""What a host and the swarm's shaders must agree on."""

import numpy as np

from emberwire.protocol.layout import Layout, Rows
from emberwire.protocol.systems.swarm import COLOR_DIALS, SHAPE_DIALS

SWARM_THREADS = 256
LARGEST_BROOD = 8
# A word for each axis: the place in its high bits, and the velocity in the rest.
GRAIN_BYTES = 12
GRAIN_VELOCITY_BITS = 12
GRAIN_RANGE = 8  # Radii from the swarm's centre, either way.

# Dials that a viewer follows at its own pace, so that they cross-fade even when they are set at once.
EASED_DIALS = {**dict.fromkeys(SHAPE_DIALS.values(), "f32"), **dict.fromkeys(COLOR_DIALS, "f32x3")}
EASING_SECONDS = 0.25
LONGEST_FRAME = 2.0  # Seconds. After a longer one, the grains settle afresh.
_HAZE_MARGINS = 6  # Cells, for two rows.
_LONGEST_SIDE = 8192

STIR = Layout(
    "Stir",
    gpu=True,
    dispatch="u32x4",
    count="u32",
    brood="u32",  # How many grains a thread moves. Their homes are scattered round one point.
    kept="u32",  # The grains before this one go on from where they were, and the rest settle.
    seconds="f32",  # Since they last moved.
    burst="f32",  # How much that dial has grown since then.
    cell="u32",  # The side of a cell of the sharp grid, in pixels.
    grid="u32x2",  # Its columns and rows. The haze grid's rows follow them.
    ink="u32",  # How many `swarm_points` there are. Each is the number of a pixel of the text.
    text_size="f32x2",
    lean="f32x2",  # The cosine and sine of the tilt.
    **EASED_DIALS,
)
# The WGSL types of the swarm's buffers: as they are read, and as they are written.
BUFFERS = {
    "grains": ("array<u32>", ""),
    "grain_sums": ("array<u32>", "array<atomic<u32>>"),
    "swarm_points": ("array<u32>", ""),
}
CONSTANTS = {"SWARM_THREADS": SWARM_THREADS, "GRAIN_VELOCITY_BITS": GRAIN_VELOCITY_BITS, "GRAIN_RANGE": GRAIN_RANGE}


def places_of(words: Rows) -> Rows:
    """Decodes `grains` into a row for each axis, in radii from the swarm's centre."""
    shares = (words.reshape(-1, 3).T >> GRAIN_VELOCITY_BITS) / (1 << 31 - GRAIN_VELOCITY_BITS)
    return np.ascontiguousarray((shares - 1) * GRAIN_RANGE, np.float32)


def brood_size(count: int) -> int:
    """Small swarms have a home for each grain. Large ones have more than a picture can tell apart."""
    return min(max(count >> 18, 1), LARGEST_BROOD)


def sums_grid(width: int, height: int, limit: int) -> tuple[int, int, int, int]:
    """The smallest `Stir.cell` at which both grids fit `limit` bytes; `Stir.grid`; and the rows of the two together."""
    cell = 1
    while True:
        # Rows are copied in multiples of 256 bytes. The haze grid's lie side by side, in pairs.
        columns, rows = (-(-width // cell) + _HAZE_MARGINS + 15) // 16 * 16, -(-height // cell)
        all_rows = rows + rows // 4 + 2
        if 16 * columns * all_rows <= limit and max(columns, all_rows) <= _LONGEST_SIDE:
            return cell, columns, rows, all_rows
        cell += 1

"""A line of text as a picture of one bit a pixel, so that viewers need no fonts and all see the same."""

import numpy as np

from .layout import Rows
from .records import LETTERS

MAX_PIXELS = 1 << 18
_BYTES = LETTERS.dtype["bits"].shape[0]


def to_records(mask: Rows, time: float, play: int) -> bytes:
    packed = np.packbits(mask)
    rows = LETTERS.zeros(-(-len(packed) // _BYTES))
    rows["time"], rows["play"], (rows["height"], rows["width"]) = time, play, mask.shape
    rows["part"], rows["bits"] = np.arange(len(rows)), np.resize(packed, (len(rows), _BYTES))
    return rows.tobytes()


def newest(letters: Rows, play: int, time: float) -> Rows:
    """The records of the play's text at `time`; none if it has no text."""
    rows = LETTERS.select(letters, (letters["play"] == play) & (letters["time"] <= time))
    return rows[np.flatnonzero(rows["part"] == 0).max(initial=0) :]


def from_records(rows: Rows) -> Rows:
    """Rows of pixels from the top, true where there is ink."""
    height, width = (int(rows[side][0]) if len(rows) else 0 for side in ("height", "width"))
    if not 0 < height * width <= min(MAX_PIXELS, 8 * _BYTES * len(rows)):
        return np.zeros((0, 0), bool)
    return np.unpackbits(rows["bits"].ravel(), count=height * width).reshape(height, width).astype(bool)

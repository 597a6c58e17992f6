"""Keeps frames on disk until they are needed again."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator

import numpy as np
import zstandard

from emberwire.protocol.layout import Rows


@contextlib.contextmanager
def spooled(frames: Iterable[Rows]) -> Iterator[Iterator[Rows]]:
    """Takes all of `frames` now, and gives them back one at a time."""
    with tempfile.TemporaryFile() as file:
        stored = [(file.write(zstandard.compress(frame.tobytes(), 1)), frame.shape) for frame in frames]
        file.seek(0)
        yield (np.frombuffer(zstandard.decompress(file.read(size)), np.uint8).reshape(shape) for size, shape in stored)

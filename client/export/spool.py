"""Keeps frames on disk until they are needed again."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator

import numpy as np
import zstandard

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.layout import Rows


@contextlib.contextmanager
def spooled(frames: Iterable[Rows]) -> Iterator[Iterator[Rows]]:
    """Takes all of `frames` now, and gives them back one at a time."""
    with contextlib.ExitStack() as stack:
        try:
            file = stack.enter_context(tempfile.TemporaryFile())
            stored = [(file.write(zstandard.compress(frame.tobytes(), 1)), frame.shape) for frame in frames]
            file.seek(0)
        except OSError as error:
            raise EmberwireError(f"cannot keep frames in the temporary folder: {error.strerror or error}") from error
        yield (np.frombuffer(zstandard.decompress(file.read(size)), np.uint8).reshape(shape) for size, shape in stored)

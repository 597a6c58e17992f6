"""A failed export leaves no half-written file."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from emberwire.protocol.checks import BadInput
from emberwire.protocol.recording.container import is_mcap


def check_writable(path: Path) -> None:
    """Raise now what would otherwise come only after the frames have been drawn."""
    nearest = next(each for each in (path.absolute(), *path.absolute().parents) if os.path.exists(each))
    if nearest == path.absolute():
        if not nearest.is_file():  # Moving a file there would fail, or replace a device.
            raise BadInput(f"cannot write {path}: it is not an ordinary file")
        if is_mcap(nearest):
            raise BadInput(f"cannot write {path}: it is a recording")
        nearest = nearest.resolve().parent
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(f"cannot write {path}: {nearest} is not a folder that you may write in")


@contextlib.contextmanager
def finished_file(path: Path) -> Iterator[Path]:
    """A scratch path, which becomes `path` if the block succeeds."""
    check_writable(path)
    real = Path(os.path.realpath(path))  # Through links; and FFmpeg reads a relative `a:b` as a protocol.
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=real.parent, prefix=".emberwire-") as folder:
            scratch = Path(folder, real.name)
            yield scratch
            scratch.replace(real)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from error

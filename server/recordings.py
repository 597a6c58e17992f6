"""The folder in which a server records its rooms."""

import contextlib
import os
import re
import time
from pathlib import Path

from emberwire.protocol.checks import BadInput
from emberwire.protocol.recording.container import SUFFIX
from emberwire.protocol.recording.writer import AlreadyThere, Writer


def checked_folder(folder: str | os.PathLike[str]) -> Path:
    path = Path(folder).absolute()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot record in {folder}: {error.strerror}") from None
    if not os.access(path, os.W_OK):
        raise BadInput(f"cannot record in {folder}: it is not a folder that you may write in")
    return path


def writer_in(folder: Path, room: str) -> Writer:
    """A room's name is anybody's text, so only its letters and figures go into the file's."""
    stem = re.sub(r"[^\w-]", "_", room) + time.strftime("-%Y%m%d-%H%M%S", time.gmtime())
    number = 1
    while True:
        with contextlib.suppress(AlreadyThere):
            return Writer(folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}", room)
        number += 1

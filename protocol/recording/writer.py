"""Appends a stream to a new file. Each message is with the system before the call returns."""

import os
from pathlib import Path

import zstandard

from .. import messages
from ..checks import BadInput
from ..live import needed_definitions
from ..messages import Batch, Define, Definitions, Snapshot
from . import container
from .index import Index


class Writer:
    """It never replaces a file. After an `OSError`, what was written before still plays."""

    def __init__(self, path: str | os.PathLike[str], room: str) -> None:
        self.path = Path(path)
        self.index = Index()
        self._compressor = zstandard.ZstdCompressor(level=-1)  # 5% larger than the default, in half the time.
        self._size = 0
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self.path.open("xb", buffering=0)
        except (OSError, ValueError) as error:
            if os.path.lexists(self.path):
                raise AlreadyThere(f"{self.path} exists already, and a recording never replaces a file") from None
            raise BadInput(f"cannot write {self.path}: {getattr(error, 'strerror', error)}") from None
        self._unwritten = container.heading(room)

    def add(self, message: Snapshot | Batch, definitions: Definitions) -> None:
        """`definitions` has at least those that the message needs."""
        index = self.index
        if numbers := sorted(n for n in needed_definitions(message.commands) if n not in index.definitions):
            new = {number: definitions[number] for number in numbers}
            index.definitions.update(new)
            index.add_define(self._stream(Define(new), message.wall_ms), self._size)
        index.add(message, self._stream(message, message.wall_ms), self._size)

    def finish(self) -> None:
        offset = self._write(
            container.chunk(container.INDEX, self.index.last_ms, self.index.packed(), self._compressor)
        )
        self._write(container.ending(offset))
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()

    def _stream(self, message: Snapshot | Batch | Define, wall_ms: int) -> int:
        return self._write(container.chunk(container.STREAM, wall_ms, messages.encode(message), self._compressor))

    def _write(self, data: bytes) -> int:
        """Returns the offset at which it went."""
        rest, self._unwritten = self._unwritten + data, b""
        self._size += len(rest)
        while rest:
            rest = rest[self._file.write(rest) :]
        return self._size - len(data)


class AlreadyThere(BadInput):
    """The path is taken."""

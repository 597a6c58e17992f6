"""The MCAP envelope: a heading, then one checksummed chunk for each message, then an ending.

The library's own writer and readers keep an entry for every chunk and trust the sizes that a file states, so only its
records are used, and those for the heading and the ending: a chunk is quicker as one struct.
"""

import contextlib
import io
import os
import struct
import threading
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import zstandard
from mcap import records
from mcap.data_stream import ReadDataStream, RecordBuilder
from mcap.exceptions import McapError
from mcap.opcode import Opcode

from ..checks import BadInput

FORMAT = 1
SUFFIX = ".ember"
STREAM, INDEX = 1, 2  # Channels.
MAX_CHUNK_BYTES = 128 << 20
MAX_INFLATION = 64  # So that reading a file is never much more work than its size suggests.

_MAGIC = b"\x89MCAP0\r\n"
_PROFILE = "emberwire"
_INDEX_POINTER = 0x80  # Opcodes from here up belong to the application.
_PREFIX = struct.Struct("<BQ")
_PADDING = struct.Struct("<II")  # A zstd frame that decoders skip.
_SKIPPABLE = 0x184D2A50
# MCAP's Chunk record up to its data: opcode, length, two times, inflated size, CRC, compression and packed size.
_CHUNK_HEAD = struct.Struct("<BQQQQI8sQ")
_MESSAGE_HEAD = struct.Struct("<BQHIQQ")  # Opcode, length, channel, sequence and two times.
_SIGNATURE, _SIGNATURE_AT = b"\x04\x00\x00\x00zstd", 37  # Where every chunk names its compression.
_MAX_WINDOW = 8 << 20
_MAX_HEADING = 4096
_SEARCH_BYTES = 4096
_UNREADABLE = McapError, struct.error, ValueError, OverflowError, zstandard.ZstdError


class Damage(Exception):
    """What should be at some place in the file is not."""


class _Head(NamedTuple):
    inflated: int
    crc: int
    packed: int


class Chunk(NamedTuple):
    channel: int
    data: bytes
    end: int


def _bytes_of(*each: Any) -> bytes:
    builder = RecordBuilder()
    for record in each:
        record.write(builder)
    return bytes(builder.end())


def _crc_of(room: str) -> str:
    """MCAP has no checksum for what is outside chunks until the file is whole."""
    return f"{zlib.crc32(room.encode()):08x}"


def heading(room: str) -> bytes:
    return _MAGIC + _bytes_of(
        records.Header(_PROFILE, _PROFILE),
        records.Metadata("recording", {"format": str(FORMAT), "room": room, "room_crc": _crc_of(room)}),
        records.Channel(STREAM, "stream", "msgpack", {}, 0),
        records.Channel(INDEX, "index", "msgpack", {}, 0),
    )


def chunk(channel: int, wall_ms: int, data: bytes, compressor: zstandard.ZstdCompressor) -> bytes:
    nanoseconds = wall_ms * 1_000_000
    length = _MESSAGE_HEAD.size - _PREFIX.size + len(data)
    inner = _MESSAGE_HEAD.pack(Opcode.MESSAGE, length, channel, 0, nanoseconds, nanoseconds) + data
    if len(inner) > MAX_CHUNK_BYTES:
        raise BadInput(f"a recording holds messages of up to {MAX_CHUNK_BYTES >> 20} MiB")
    packed = compressor.compress(inner)
    if (short := len(inner) // MAX_INFLATION + 1 - len(packed)) > 0:
        packed += _PADDING.pack(_SKIPPABLE, short) + bytes(short)
    length = _CHUNK_HEAD.size - _PREFIX.size + len(packed)
    about = nanoseconds, nanoseconds, len(inner), zlib.crc32(inner), _SIGNATURE, len(packed)
    return _CHUNK_HEAD.pack(Opcode.CHUNK, length, *about) + packed


def ending(index_offset: int) -> bytes:
    pointer = _PREFIX.pack(_INDEX_POINTER, 8) + index_offset.to_bytes(8, "little")
    return pointer + _bytes_of(records.DataEnd(0), records.Footer(0, 0, 0)) + _MAGIC


_ENDING_BYTES = len(ending(0))


def is_mcap(path: Path) -> bool:
    """Whether a file that can be read starts as a recording does."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC
    return False


class Container:
    """An open file, which any number of threads may read. Raises `BadInput` for one that is not a recording."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        try:
            if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
                kind = "a folder, not a recording" if path.is_dir() else "not an ordinary file"
                raise BadInput(f"{path} is {kind}")
            self._file = path.open("rb", buffering=0)
            self.size = self._file.seek(0, io.SEEK_END)
        except BadInput:
            raise
        except (OSError, ValueError) as error:
            hint = f"; did you mean {path}{SUFFIX}?" * os.path.isfile(f"{path}{SUFFIX}")
            raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', error)}{hint}") from None
        try:
            self.room, self.start = self._heading()  # The room is None if its name is damaged.
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def chunk_at(self, offset: int, limit: int) -> Chunk:
        """It must end by `limit`."""
        head = self._head(offset, limit)
        if not head or head.packed > 2 * MAX_CHUNK_BYTES:
            raise Damage
        if head.inflated > min(MAX_CHUNK_BYTES, MAX_INFLATION * head.packed):
            raise Damage
        packed = self._read(offset + _CHUNK_HEAD.size, head.packed)
        try:
            inner = zstandard.ZstdDecompressor(max_window_size=_MAX_WINDOW).stream_reader(packed).read(head.inflated)
            opcode, length, channel, *_ = _MESSAGE_HEAD.unpack_from(inner)
        except _UNREADABLE as error:
            raise Damage from error
        if zlib.crc32(inner) != head.crc or (opcode, length) != (Opcode.MESSAGE, len(inner) - _PREFIX.size):
            raise Damage
        return Chunk(channel, inner[_MESSAGE_HEAD.size :], offset + _CHUNK_HEAD.size + head.packed)

    def chunk_after(self, offset: int, limit: int) -> int:
        """The next place that looks like the start of a chunk, or `limit`."""
        if head := self._head(offset, limit):  # Passed over whole, so that nested chunks cannot multiply the work.
            return offset + _CHUNK_HEAD.size + head.packed
        searched = offset + 1 + _SIGNATURE_AT
        for start in range(searched, limit, _SEARCH_BYTES):
            if (found := self._read(start, _SEARCH_BYTES + len(_SIGNATURE)).find(_SIGNATURE)) >= 0:
                return min(start + found - _SIGNATURE_AT, limit)
        return limit

    def index_offset(self) -> int | None:
        """None if the file has no ending."""
        last = self._read(max(self.size - _ENDING_BYTES, 0), _ENDING_BYTES)
        offset = int.from_bytes(last[_PREFIX.size : _PREFIX.size + 8], "little")
        return offset if last == ending(offset) and offset < self.size else None

    def _head(self, offset: int, limit: int) -> _Head | None:
        """None unless a chunk seems to start here: its two lengths agree, and it ends by `limit`."""
        if len(data := self._read(offset, _CHUNK_HEAD.size)) < _CHUNK_HEAD.size:
            return None
        opcode, length, _, _, inflated, crc, signature, packed = _CHUNK_HEAD.unpack(data)
        agree = _PREFIX.size + length == _CHUNK_HEAD.size + packed <= limit - offset
        return _Head(inflated, crc, packed) if agree and (opcode, signature) == (Opcode.CHUNK, _SIGNATURE) else None

    def _read(self, offset: int, count: int) -> bytes:
        try:
            with self._lock:
                self._file.seek(offset)
                return self._file.read(count)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot read {self.path}: {getattr(error, 'strerror', 'it has been closed')}") from None

    def _heading(self) -> tuple[str | None, int]:
        data = self._read(0, _MAX_HEADING)
        if not data:
            raise BadInput(f"{self.path} is empty")
        if not data.startswith(_MAGIC[: len(data)]):
            raise BadInput(f"{self.path} is not an Emberwire recording")
        stream = ReadDataStream(io.BytesIO(data))

        def following(kind: Any) -> Any:
            stream.read(_PREFIX.size)
            return kind.read(stream)

        try:
            stream.read(len(_MAGIC))
            header = following(records.Header)
            if _PROFILE not in (profile := header.profile, header.library):
                raise BadInput(f"{self.path} is another program's MCAP file (its profile is {profile!r:.40})")
            about = following(records.Metadata).metadata
            if (version := int(about["format"])) > FORMAT:
                raise BadInput(
                    f"{self.path} has format version {version!s:.12}, "
                    f"and this Emberwire reads up to {FORMAT}; upgrade it"
                )
            for _ in (STREAM, INDEX):
                following(records.Channel)
            return about["room"] if about["room_crc"] == _crc_of(about["room"]) else None, stream.count
        except BadInput:
            raise
        except (*_UNREADABLE, KeyError):
            raise BadInput(f"{self.path} cannot be played: its heading is cut short or damaged") from None

"""The MCAP envelope: a heading, then one checksummed chunk for each message, then an ending.

The library's own writer and readers keep an entry for every chunk and trust the sizes that a file states, so only its
records are used.
"""

import io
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
STREAM, INDEX = 1, 2  # Channels.
MAX_CHUNK_BYTES = 128 << 20
MAX_INFLATION = 256  # So that reading a file is never much more work than its size suggests.

_MAGIC = b"\x89MCAP0\r\n"
_PROFILE = "emberwire"
_INDEX_POINTER = 0x80  # Opcodes from here up belong to the application.
_PREFIX = struct.Struct("<BQ")
_PADDING = struct.Struct("<II")  # A zstd frame that decoders skip.
_SKIPPABLE = 0x184D2A50
_SIGNATURE, _SIGNATURE_AT = b"\x04\x00\x00\x00zstd", 37  # Where every chunk names its compression.
_MAX_HEADING = 4096
_SEARCH_BYTES = 1 << 16
_UNREADABLE = McapError, struct.error, ValueError, OverflowError, zstandard.ZstdError


class Damage(Exception):
    """What should be at some place in the file is not."""


class Chunk(NamedTuple):
    channel: int
    data: bytes
    end: int


def _bytes_of(*each: Any) -> bytes:
    builder = RecordBuilder()
    for record in each:
        record.write(builder)
    return bytes(builder.end())


def heading(room: str) -> bytes:
    return _MAGIC + _bytes_of(
        records.Header(_PROFILE, _PROFILE),
        records.Metadata("recording", {"format": str(FORMAT), "room": room}),
        records.Channel(STREAM, "stream", "msgpack", {}, 0),
        records.Channel(INDEX, "index", "msgpack", {}, 0),
    )


def chunk(channel: int, wall_ms: int, data: bytes, compressor: zstandard.ZstdCompressor) -> bytes:
    nanoseconds = wall_ms * 1_000_000
    inner = _bytes_of(records.Message(channel, nanoseconds, data, nanoseconds, 0))
    if len(inner) > MAX_CHUNK_BYTES:
        raise BadInput(f"a recording holds messages of up to {MAX_CHUNK_BYTES >> 20} MiB")
    packed = compressor.compress(inner)
    if (short := len(inner) // MAX_INFLATION + 1 - len(packed)) > 0:
        packed += _PADDING.pack(_SKIPPABLE, short) + bytes(short)
    return _bytes_of(records.Chunk("zstd", packed, nanoseconds, nanoseconds, zlib.crc32(inner), len(inner)))


def ending(index_offset: int) -> bytes:
    pointer = _PREFIX.pack(_INDEX_POINTER, 8) + index_offset.to_bytes(8, "little")
    return pointer + _bytes_of(records.DataEnd(0), records.Footer(0, 0, 0)) + _MAGIC


_ENDING_BYTES = len(ending(0))


class Container:
    """An open file, which any number of threads may read. Raises `BadInput` for one that is not a recording."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        try:
            if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
                raise BadInput(f"{path} is not an ordinary file")
            self._file = path.open("rb", buffering=0)
            self.size = self._file.seek(0, io.SEEK_END)
        except (OSError, UnicodeError) as error:
            raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
        try:
            self.room, self.start = self._heading()
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def chunk_at(self, offset: int, limit: int) -> Chunk:
        """It must end by `limit`."""
        try:
            opcode, length = _PREFIX.unpack(self._read(offset, _PREFIX.size))
            end = offset + _PREFIX.size + length
            if opcode != Opcode.CHUNK or end > limit or length > 2 * MAX_CHUNK_BYTES:
                raise Damage
            outer = records.Chunk.read(ReadDataStream(io.BytesIO(self._read(offset + _PREFIX.size, length))))
            if outer.uncompressed_size > min(MAX_CHUNK_BYTES, MAX_INFLATION * len(outer.data)):
                raise Damage
            inner = zstandard.ZstdDecompressor().stream_reader(outer.data).read(outer.uncompressed_size)
            opcode, length = _PREFIX.unpack_from(inner)
            if zlib.crc32(inner) != outer.uncompressed_crc or opcode != Opcode.MESSAGE:
                raise Damage
            message = records.Message.read(ReadDataStream(io.BytesIO(inner[_PREFIX.size :])), length)
        except _UNREADABLE as error:
            raise Damage from error
        return Chunk(message.channel_id, message.data, end)

    def chunk_after(self, offset: int, limit: int) -> int:
        """The next place that looks like the start of a chunk, or `limit`."""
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

    def _read(self, offset: int, count: int) -> bytes:
        try:
            with self._lock:
                self._file.seek(offset)
                return self._file.read(count)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot read {self.path}: {getattr(error, 'strerror', 'it has been closed')}") from None

    def _heading(self) -> tuple[str, int]:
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
            if (profile := following(records.Header).profile) != _PROFILE:
                raise BadInput(f"{self.path} is another program's MCAP file (its profile is {profile!r:.40})")
            about = following(records.Metadata).metadata
            if (version := int(about["format"])) > FORMAT:
                raise BadInput(
                    f"{self.path} has format version {version}, and this Emberwire reads up to {FORMAT}; upgrade it"
                )
            for _ in (STREAM, INDEX):
                following(records.Channel)
            return about["room"], stream.count
        except BadInput:
            raise
        except (*_UNREADABLE, KeyError):
            raise BadInput(f"{self.path} cannot be played: its heading is cut short or damaged") from None

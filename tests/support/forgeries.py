"""Recordings with sound checksums and whatever contents a test likes, and ways to take real ones apart."""

import contextlib

import msgpack
import zstandard

from emberwire.protocol import messages
from emberwire.protocol.messages import Batch, Define, Snapshot
from emberwire.protocol.recording import Recording, Writer, container
from emberwire.protocol.recording.cursor import Cursor

_COMPRESSOR = zstandard.ZstdCompressor()


def chunk(message, channel=container.STREAM):
    data = message if isinstance(message, bytes) else messages.encode(message)
    return container.chunk(channel, 0, data, _COMPRESSOR)


def snapshot(wall_ms=0, commands=None, sequence=0):
    return Snapshot(0, sequence, wall_ms, 0, commands or {}, {})


def forged(path, *parts, room="arena"):
    """A file with no index. Parts are messages, or bytes that go in as they are."""
    path.write_bytes(container.heading(room) + b"".join(p if isinstance(p, bytes) else chunk(p) for p in parts))
    return path


def chunks_of(path):
    """The offset, end and message of each chunk of a whole file's stream."""
    file = container.Container(path)
    offset, found = file.start, []
    while offset < file.index_offset():
        each = file.chunk_at(offset, file.size)
        found.append((offset, each.end, messages.decode(each.data)))
        offset = each.end
    file.close()
    return found


def with_index(path, change):
    """Replace a whole file's index with `change(last_ms, snapshots, defines, marks)`."""
    file = container.Container(path)
    offset = file.index_offset()
    index = msgpack.packb(change(*msgpack.unpackb(file.chunk_at(offset, file.size).data)))
    file.close()
    path.write_bytes(path.read_bytes()[:offset] + chunk(index, container.INDEX) + container.ending(offset))
    return path


def stream_of(recording):
    return list(iter(Cursor(recording, recording.first).next, None))


def flattened(path):
    """A recording's definitions, and its first snapshot and every batch."""
    with Recording(path) as recording:
        first, *rest = stream_of(recording)
    return Define(recording.index.definitions), [first, *(each for each in rest if isinstance(each, Batch))]


def with_gap(path, copy, seconds):
    """A copy that lacks everything from `seconds` to the next snapshot."""
    chunks = chunks_of(path)
    start = next(start for start, _, message in chunks if getattr(message, "wall_ms", 0) > 1000 * seconds)
    end = next(offset for offset, _, message in chunks if offset > start and isinstance(message, Snapshot))
    with contextlib.closing(Writer(copy, "arena")) as writer, Recording(path) as recording:
        for offset, _, message in chunks:
            if not isinstance(message, Define) and not start <= offset < end:
                writer.add(message, recording.index.definitions)
        writer.finish()
    return copy

"""What it takes to start anywhere in a recording. It is the file's last message, and a scan can rebuild it."""

import bisect
from array import array

import msgpack
import numpy as np

from ..checks import BadInput
from ..looks import LAYER, MAX_ROOM_LAYERS
from ..messages import MAX_ROOM_MODEL_BYTES, Batch, Define, Definitions, LookData, Snapshot
from ..records import MARK
from .container import Damage
from .vetting import MAX_WALL_MS, check_commands

MAX_MARKS = 100_000
_MAX_DEFINED_BYTES = MAX_ROOM_LAYERS * LAYER.size + MAX_ROOM_MODEL_BYTES + (8 << 20)


class Index:
    """One thread may add to it while others read it."""

    def __init__(self) -> None:
        self.last_ms = 0
        self.end = 0  # The offset at which the stream stops, so far.
        self.marks = bytearray()
        self.definitions: Definitions = {}
        self.define_offsets: list[int] = []
        self._snapshot_walls, self._snapshot_offsets = array("q"), array("q")
        self._defined_bytes = 0

    def __bool__(self) -> bool:
        return bool(self._snapshot_walls)

    @property
    def first_ms(self) -> int:
        return self._snapshot_walls[0]

    def snapshot_before(self, wall_ms: float) -> tuple[int, int]:
        """Its wall time and offset."""
        place = max(bisect.bisect_right(self._snapshot_walls, wall_ms) - 1, 0)
        return self._snapshot_walls[place], self._snapshot_offsets[place]

    def add(self, message: Snapshot | Batch | Define, offset: int, end: int) -> None:
        self.end = end
        if isinstance(message, Define):
            self.define_offsets.append(offset)
            self.define(message.definitions)
            return
        if isinstance(message, Snapshot):
            self._snapshot_offsets.append(offset)
            self._snapshot_walls.append(message.wall_ms)
        self.marks += message.commands.get(MARK, b"")[: MAX_MARKS * MARK.size - len(self.marks)]
        self.last_ms = message.wall_ms

    def define(self, definitions: Definitions) -> None:
        self._defined_bytes += sum(
            len(each.layers if isinstance(each, LookData) else each) for each in definitions.values()
        )
        if self._defined_bytes > _MAX_DEFINED_BYTES:
            raise BadInput("this recording defines more looks and models than a room can hold")
        self.definitions = definitions | self.definitions

    def packed(self) -> bytes:
        snapshots = np.array([self._snapshot_walls, self._snapshot_offsets], "<i8").T.tobytes()
        data: bytes = msgpack.packb([self.last_ms, snapshots, self.define_offsets, self.marks])
        return data

    @classmethod
    def unpacked(cls, data: bytes, end: int) -> "Index":
        """Without its definitions, which are where `define_offsets` says."""
        index = cls()
        try:
            last_ms, snapshots, define_offsets, marks = msgpack.unpackb(data)
            walls, offsets = np.frombuffer(snapshots, "<i8").reshape(-1, 2).T
            places = np.array([0, *define_offsets, end], np.int64), np.array([0, *offsets, end], np.int64)
            in_order = all((np.diff(each) > 0).all() for each in places) and (np.diff(walls, prepend=0) >= 0).all()
            if not (in_order and walls[-1] <= last_ms <= MAX_WALL_MS and len(marks) <= MAX_MARKS * MARK.size):
                raise Damage
            check_commands({MARK: marks})
        except (ValueError, TypeError, IndexError, OverflowError) as error:
            raise Damage from error
        index.last_ms, index.end, index.marks = int(last_ms), end, bytearray(marks)
        index.define_offsets = places[0][1:-1].tolist()
        index._snapshot_walls, index._snapshot_offsets = array("q", walls.tolist()), array("q", offsets.tolist())
        return index

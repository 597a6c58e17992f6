"""What it takes to start anywhere in a recording. It is the file's last message, and a scan can rebuild it."""

import bisect
from array import array

import msgpack
import numpy as np

from ..live import LiveSet
from ..messages import Batch, Definitions, Snapshot
from ..records import MARK
from .container import Damage
from .vetting import MAX_WALL_MS, check_commands

MAX_MARKS = 100_000


class Index:
    """One thread may add to it while others read it."""

    def __init__(self) -> None:
        self.last_ms = 0
        self.end = 0  # The offset at which the stream stops, so far.
        self.marks = bytearray()
        self.definitions: Definitions = {}
        self.define_offsets: list[int] = []
        self._snapshot_walls, self._snapshot_offsets = array("q"), array("q")
        self.defined_bytes = 0  # Inflated by a reader, whether or not it kept them.
        self._defined = LiveSet()

    def __bool__(self) -> bool:
        return bool(self._snapshot_walls)

    @property
    def first_ms(self) -> int:
        return self._snapshot_walls[0]

    def snapshot_before(self, wall: float) -> tuple[int, int]:
        """Its `wall_ms` and offset."""
        place = max(bisect.bisect_right(self._snapshot_walls, round(wall * 1000, 3)) - 1, 0)
        return self._snapshot_walls[place], self._snapshot_offsets[place]

    def add(self, message: Snapshot | Batch, offset: int, end: int) -> None:
        self.end = end
        if isinstance(message, Snapshot):
            self._snapshot_offsets.append(offset)
            self._snapshot_walls.append(message.wall_ms)
        self.marks += message.commands.get(MARK, b"")[: MAX_MARKS * MARK.size - len(self.marks)]
        self.last_ms = message.wall_ms

    def add_define(self, offset: int, end: int) -> None:
        """Its contents must be in `definitions` already."""
        self.define_offsets.append(offset)
        self.end = end

    def share_definitions(self, live: LiveSet) -> None:
        """Give `live` every definition so far. Looks are tabled once, and not again for each seek."""
        defined = self._defined
        if len(defined.definitions) < len(self.definitions):
            defined, definitions = defined.copy(), self.definitions.copy()
            defined.define({number: definitions[number] for number in definitions.keys() - defined.definitions.keys()})
            self._defined = defined
        live.definitions, live.looks = defined.definitions, defined.looks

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
            in_order = all((each[1:] > each[:-1]).all() for each in places) and (walls[1:] >= walls[:-1]).all()
            if not (in_order and 0 <= walls.min() <= walls.max() <= last_ms <= MAX_WALL_MS):
                raise Damage
            if len(marks) > MAX_MARKS * MARK.size:
                raise Damage
            check_commands({MARK: marks})
        except (ValueError, TypeError, IndexError, OverflowError) as error:
            raise Damage from error
        index.last_ms, index.end, index.marks = int(last_ms), end, bytearray(marks)
        index.define_offsets = places[0][1:-1].tolist()
        index._snapshot_walls, index._snapshot_offsets = array("q", walls.tolist()), array("q", offsets.tolist())
        return index

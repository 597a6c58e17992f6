"""Opens a recording, whole or not."""

import itertools
import logging
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from .. import messages
from ..checks import BadInput
from ..cues import Cue
from ..layout import Layout
from ..live import LiveSet
from ..messages import Batch, Define, LookData, ProtocolError, Snapshot
from ..records import END, HIT, MARK, PHASE, PLAY
from .container import FORMAT, INDEX, STREAM, Container, Damage
from .cursor import Cursor
from .history import cues_of
from .index import Index
from .vetting import LOST_NAME, MAX_DEFINED_BYTES, MAX_WALL_MS, check_commands, printable, sound_part

logger = logging.getLogger("emberwire.recording")

MAX_LOSSES = 100  # Listed; any more are not.
_DEFINE = messages.encode(Define({}))[:2]


class Marker(NamedTuple):
    time: float
    name: str


def markers_in(records: bytes, first: float) -> list[Marker]:
    """Timed from wall time `first`. Their names are printable, whatever the records hold."""
    return [
        Marker(max(wall - first, 0), printable(name.decode(errors="replace")))
        for wall, _, name in MARK.read(records).tolist()
    ]


class Recording:
    """Use it as `with Recording(path)`. Its times are seconds from its start, as they passed for a viewer.

    `index` is that of a writer that is still at work on the file. Losses are also logged, unless it is `quiet`.
    """

    format = FORMAT

    def __init__(self, path: str | os.PathLike[str], index: Index | None = None, *, quiet: bool = False) -> None:
        self.path = Path(path)
        self.losses: list[str] = []  # What has been found missing so far.
        self._container = Container(self.path)
        self.room, self.size = printable(self._container.room or LOST_NAME), self._container.size
        self._quiet = quiet
        self._index_is_checked = index is not None
        try:
            self.index = index or self._stored_index() or self._rebuilt_index()
        except BadInput:
            self.close()
            raise
        self.first = self.index.first_ms / 1000  # In the room's wall time.
        # Or the first seek would pay for tabling the looks, and for what numpy imports on first use.
        self.index.share_definitions(blank := LiveSet())
        blank.prune(0)
        if self._container.room is None:
            self.lose("the room's name is damaged")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._container.close()

    @property
    def last(self) -> float:
        return self.index.last_ms / 1000

    @property
    def duration(self) -> float:
        return round(self.last - self.first, 3)

    @property
    def markers(self) -> list[Marker]:
        markers, duration = markers_in(bytes(self.index.marks), self.first), self.duration
        return [Marker(min(time, duration), name) for time, name in markers]

    def plays(self) -> Iterator[Cue]:
        """The cast of each. Those under way at the start have negative times."""
        return self._cues(PLAY)

    def hits(self) -> Iterator[Cue]:
        return self._cues(HIT)

    def cues(self) -> Iterator[Cue]:
        """Every cast, phase, hit and end. They are in order, but for those of backdated plays."""
        return self._cues(PLAY, PHASE, HIT, END)

    def lose(self, what: str) -> None:
        if what not in self.losses and len(self.losses) < MAX_LOSSES:
            self.losses.append(what)
            logger.log(logging.DEBUG if self._quiet else logging.WARNING, "%s: %s", self.path, what)

    def message_at(self, offset: int, limit: int) -> tuple[Snapshot | Batch | None, int]:
        """With the offset of the next. It is None for a Define, whose contents the index has."""
        data, end = self._data_at(offset, limit)
        if data.startswith(_DEFINE):
            return None, end
        message = self._decoded(data)
        if not isinstance(message, (Snapshot, Batch)) or getattr(message, "definitions", None):
            raise self._forgery("a message that has no place in a recording")
        if message.wall_ms > MAX_WALL_MS:
            raise Damage
        return message, end

    def offset_after(self, damage: int, limit: int) -> int:
        return self._container.chunk_after(damage, limit)

    def snapshot_before(self, wall: float) -> int:
        """The offset of a snapshot that is sound."""
        if not self._index_is_checked and not self._leads_to_snapshot(self.index, wall):
            self.index = self._rebuilt_index()
        return self.index.snapshot_before(wall)[1]

    def _cues(self, *tables: Layout) -> Iterator[Cue]:
        return (cue._replace(time=cue.time - self.first) for cue in cues_of(Cursor(self, self.first), tables))

    def _data_at(self, offset: int, limit: int) -> tuple[bytes, int]:
        chunk = self._container.chunk_at(offset, limit)
        if chunk.channel != STREAM:
            raise Damage
        return chunk.data, chunk.end

    def _decoded(self, data: bytes) -> messages.Message:
        try:
            return messages.decode(data)
        except ProtocolError as error:
            raise self._forgery(f"what no room sends ({printable(str(error)):.160})") from None

    def _forgery(self, what: str) -> BadInput:
        """Damage does not pass a checksum. Going on would let each small chunk inflate a roomful of looks."""
        return BadInput(f"{self.path} cannot be played: it holds {what}")

    def _define(self, index: Index, offset: int, limit: int) -> None:
        if not isinstance(message := self._decoded(self._data_at(offset, limit)[0]), Define):
            raise Damage
        for each in message.definitions.values():
            index.defined_bytes += len(each.layers if isinstance(each, LookData) else each)
        if index.defined_bytes > MAX_DEFINED_BYTES:
            raise self._forgery("more looks and models than a room can")
        for number, each in sound_part(message.definitions).items():
            index.definitions.setdefault(number, each)

    def _leads_to_snapshot(self, index: Index, wall: float) -> bool:
        wall_ms, offset = index.snapshot_before(wall)
        try:
            message, _ = self.message_at(offset, index.end)
            check_commands(message.commands if message else {})
        except Damage:
            return False
        return isinstance(message, Snapshot) and message.wall_ms == wall_ms

    def _stored_index(self) -> Index | None:
        if (offset := self._container.index_offset()) is None:
            return None
        try:
            chunk = self._container.chunk_at(offset, self.size)
            index = Index.unpacked(chunk.data if chunk.channel == INDEX else b"", offset)
            for place, limit in itertools.pairwise([*index.define_offsets, offset]):
                self._define(index, place, limit)
        except Damage:
            return None
        return index if self._leads_to_snapshot(index, -math.inf) else None

    def _rebuilt_index(self) -> Index:
        index, offset, index_offset = Index(), self._container.start, self._container.index_offset()
        limit, self._index_is_checked, start_is_lost = index_offset or self.size, True, False
        while offset < limit:
            try:
                message, end = self.message_at(offset, limit)
                if message is None:
                    self._define(index, offset, limit)
                    index.add_define(offset, end)
                else:
                    is_snapshot = isinstance(message, Snapshot)
                    if message.wall_ms < index.last_ms or not (index or is_snapshot):
                        raise Damage
                    check_commands(message.commands if is_snapshot else {MARK: message.commands.get(MARK, b"")})
                    index.add(message, offset, end)
                offset = end
            except Damage:
                start_is_lost |= not index
                offset = self.offset_after(offset, limit)
        if not index:
            raise BadInput(f"{self.path} cannot be played: it is cut short or damaged, and has no whole snapshot")
        if start_is_lost:
            self.lose("its start is damaged, so it begins at its first whole snapshot")
        if index_offset is None:
            self.lose(f"it was cut off, so anything after {(index.last_ms - index.first_ms) / 1000:.1f} s is lost")
        elif index.end < limit:
            self.lose(f"its end is damaged, from {(index.last_ms - index.first_ms) / 1000:.1f} s on")
        return index

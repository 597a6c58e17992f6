"""Opens a recording, whole or not."""

import logging
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from .. import messages
from ..checks import BadInput
from ..cues import Cue, cues_in
from ..live import LiveSet
from ..messages import Batch, Define, ProtocolError, Snapshot
from ..records import END, MARK, PLAY, Commands
from .container import FORMAT, INDEX, STREAM, Container, Damage
from .index import Index
from .vetting import MAX_WALL_MS, check_commands, defined_part

logger = logging.getLogger("emberwire.recording")

MAX_LOSSES = 100  # Listed; any more are not.
MAX_LIVE_BYTES = 128 << 20


class Marker(NamedTuple):
    time: float
    name: str


def markers_in(records: bytes, first: float) -> list[Marker]:
    """Timed from wall time `first`. Their names are printable, whatever the records hold."""
    return [
        Marker(max(wall - first, 0), "".join(filter(str.isprintable, name.decode(errors="replace"))))
        for wall, _, name in MARK.read(records).tolist()
    ]


class Recording:
    """Use it as `with Recording(path)`. Its times are seconds from its start, as they passed for a viewer.

    `index` is that of a writer that is still at work on the file.
    """

    format = FORMAT

    def __init__(self, path: str | os.PathLike[str], index: Index | None = None) -> None:
        self.path = Path(path)
        self.losses: list[str] = []  # What has been found missing so far.
        self._container = Container(self.path)
        self.room, self.size = self._container.room, self._container.size
        self._index_is_checked = index is not None
        try:
            self.index = index or self._stored_index() or self._rebuilt_index()
        except BadInput:
            self.close()
            raise
        self.first = self.index.first_ms / 1000  # In the room's wall time.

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
        return markers_in(bytes(self.index.marks), self.first)

    def plays(self) -> Iterator[Cue]:
        """The cast of each. Those under way at the start have negative times."""
        return (cue for cue in self.cues() if cue.name == "cast")

    def hits(self) -> Iterator[Cue]:
        return (cue for cue in self.cues() if cue.name == "hit")

    def cues(self) -> Iterator[Cue]:
        """Every cast, phase, hit and end. They are in order, but for plays that were backdated or scheduled."""
        cursor, live, newest = Cursor(self, self.first), LiveSet(), 0
        while message := cursor.next():
            commands = message.commands
            if isinstance(message, Snapshot):
                live = LiveSet()
            take(live, commands, self)
            if isinstance(message, Snapshot):
                plays, ends = live[PLAY], live[END]
                over = set(ends["play"][ends["time"] < live.room_time(message.wall_ms / 1000)].tolist())
                unheard = [number > newest and number not in over for number in plays["play"].tolist()]
                commands = {PLAY: plays[unheard].tobytes()} if any(unheard) else {}
            newest = max(newest, int(live[PLAY]["play"].max(initial=0)))
            for cue in sorted(cues_in(commands, live), key=lambda cue: cue.time):
                yield cue._replace(time=live.wall_of(cue.time) - self.first)

    def lose(self, what: str) -> None:
        if what not in self.losses and len(self.losses) < MAX_LOSSES:
            self.losses.append(what)
            logger.warning("%s: %s", self.path, what)

    def message_at(self, offset: int, limit: int) -> tuple[Snapshot | Batch | Define, int]:
        """With the offset of the next."""
        chunk = self._container.chunk_at(offset, limit)
        try:
            message = messages.decode(chunk.data) if chunk.channel == STREAM else None
        except ProtocolError as error:
            raise Damage from error
        if not isinstance(message, (Snapshot, Batch, Define)) or getattr(message, "wall_ms", 0) > MAX_WALL_MS:
            raise Damage
        return message, chunk.end

    def offset_after(self, damage: int, limit: int) -> int:
        return self._container.chunk_after(damage, limit)

    def snapshot_before(self, wall: float) -> int:
        """The offset of a snapshot that is sound."""
        if not self._leads_to_snapshot(self.index, wall) and not self._index_is_checked:
            self.index = self._rebuilt_index()
        return self.index.snapshot_before(wall * 1000)[1]

    def _leads_to_snapshot(self, index: Index, wall: float) -> bool:
        wall_ms, offset = index.snapshot_before(wall * 1000)
        try:
            message, _ = self.message_at(offset, index.end)
            check_commands(message.commands if isinstance(message, Snapshot) else {})
        except Damage:
            return False
        return isinstance(message, Snapshot) and message.wall_ms == wall_ms

    def _stored_index(self) -> Index | None:
        if (offset := self._container.index_offset()) is None:
            return None
        try:
            chunk = self._container.chunk_at(offset, self.size)
            index = Index.unpacked(chunk.data if chunk.channel == INDEX else b"", offset)
            for place in index.define_offsets:
                message, _ = self.message_at(place, offset)
                if not isinstance(message, Define):
                    return None
                index.define(message.definitions)
        except Damage:
            return None
        return index if self._leads_to_snapshot(index, -math.inf) else None

    def _rebuilt_index(self) -> Index:
        index, offset, index_offset = Index(), self._container.start, self._container.index_offset()
        limit, self._index_is_checked, start_is_lost = index_offset or self.size, True, False
        while offset < limit:
            try:
                message, end = self.message_at(offset, limit)
                if not isinstance(message, Define):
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


class Cursor:
    """Reads snapshots and batches in order, from the last snapshot by `wall`.

    After a loss it goes on from the next snapshot, whose `sequence` then differs from that of the message before it.
    """

    def __init__(self, recording: Recording, wall: float) -> None:
        self._recording = recording
        self._offset = recording.snapshot_before(wall)
        self._sequence: int | None = None
        self._wall_ms = 0

    def next(self) -> Snapshot | Batch | None:
        """None at the end, which for a file that is still being written is only for now."""
        recording, index, skipped = self._recording, self._recording.index, False
        while self._offset < (limit := index.end):
            try:
                message, end = recording.message_at(self._offset, limit)
                if not isinstance(message, Define):
                    check_commands(message.commands)
            except Damage:
                self._offset, skipped = recording.offset_after(self._offset, limit), True
                continue
            self._offset = end
            if isinstance(message, Define):
                continue
            follows = message.sequence - isinstance(message, Batch) == self._sequence
            if message.wall_ms < self._wall_ms or not (follows or isinstance(message, Snapshot)):
                skipped = True
                continue
            if not follows and self._sequence is not None:
                self._lose(message.wall_ms)
            self._sequence, self._wall_ms = message.sequence, message.wall_ms
            commands = defined_part(message.commands, index.definitions)
            if commands is not message.commands:
                recording.lose("some of its looks or names are damaged, and what uses them is left out")
            return message._replace(commands=commands)
        if skipped:
            self._lose(index.last_ms)
        return None

    def _lose(self, until_ms: int) -> None:
        since, until = (wall_ms / 1000 - self._recording.first for wall_ms in (self._wall_ms, until_ms))
        self._recording.lose(f"{since:.1f} s to {until:.1f} s is damaged or missing")


def take(live: LiveSet, commands: Commands, recording: Recording) -> None:
    """Apply a recording's commands to a live set."""
    if live.definitions.keys() != recording.index.definitions.keys():
        live.define(recording.index.definitions)
    live.apply(commands)
    if live.size > MAX_LIVE_BYTES:
        raise BadInput(f"{recording.path} has over {MAX_LIVE_BYTES >> 20} MiB of commands alive at once")

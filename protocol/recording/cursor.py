"""Reads a recording's stream in order, and steps over what is lost."""

from typing import TYPE_CHECKING

from ..messages import Batch, Snapshot
from .container import Damage
from .vetting import check_commands, defined_part

if TYPE_CHECKING:
    from .reader import Recording


class Cursor:
    """Gives snapshots and batches that are safe to apply, from the last snapshot by `wall`.

    After a loss it goes on from the next snapshot, whose `sequence` then differs from that of the message before it.
    """

    def __init__(self, recording: "Recording", wall: float) -> None:
        self.recording = recording
        self._offset = recording.snapshot_before(wall)
        self._sequence: int | None = None
        self._wall_ms = 0

    def next(self) -> Snapshot | Batch | None:
        """None at the end, which for a file that is still being written is only for now."""
        recording, index, skipped = self.recording, self.recording.index, False
        last_ms = index.last_ms  # Before `end` is read, since a writer moves that on first.
        while self._offset < (limit := index.end):
            try:
                message, end = recording.message_at(self._offset, limit)
                check_commands(message.commands if message else {})
            except Damage:
                self._offset, skipped = recording.offset_after(self._offset, limit), True
                continue
            self._offset = end
            if message is None:
                continue
            follows = message.sequence - isinstance(message, Batch) == self._sequence
            if message.wall_ms < self._wall_ms or not (follows or isinstance(message, Snapshot)):
                skipped = True
                continue
            if not follows and self._sequence is not None:
                self._lose(message.wall_ms)
            self._sequence, self._wall_ms = message.sequence, message.wall_ms
            commands, whole = defined_part(message.commands, index.definitions)
            if not whole:
                recording.lose("some of its looks, models or names are damaged, and are left out")
            return message._replace(commands=commands)
        if skipped or self._wall_ms < last_ms:
            self._lose(last_ms)
        return None

    def _lose(self, until_ms: int) -> None:
        since, until = (max(wall_ms / 1000 - self.recording.first, 0) for wall_ms in (self._wall_ms, until_ms))
        self.recording.lose(f"{since:.1f} s to {until:.1f} s is damaged or missing")

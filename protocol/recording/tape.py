"""One playhead's live set: the recording as far as it has been wound."""

import math

from ..live import LiveSet, merge
from ..messages import Batch, Snapshot
from ..records import CLOCK, MAX_BACKDATE, MAX_LAG, NEWS_TABLES, REST, SHOT, Commands
from .cursor import Cursor
from .reader import Recording
from .vetting import check_crowding, check_size

LOOK_AHEAD = MAX_BACKDATE + REST  # Nothing that is issued later than this can change a picture.


class Tape:
    """Positions are in the recorded room's wall time. The live set is good from `position` to a little after it."""

    def __init__(self, recording: Recording, position: float) -> None:
        self.recording = recording
        self.live = LiveSet()
        self.position = position
        self.read_until = -math.inf
        self._cursor = Cursor(recording, position)
        self._sequence: int | None = None
        self._resumes_at = math.inf  # Where a gap that it has come to ends.
        self._pruned_at = -math.inf
        self._paused = False  # The room, at `read_until`.
        self._held: Batch | None = None
        self.news = {table: data for table, data in self.wind(position).items() if table in NEWS_TABLES}

    def reaches(self, position: float) -> bool:
        """Whether winding gets there. Otherwise it takes a new tape."""
        return self.position <= position < min(self._resumes_at, self.position + LOOK_AHEAD)

    def wants_more(self, position: float) -> bool:
        """Whether winding there would read from the file."""
        return self._lacks(position) and self.read_until < self.recording.last

    def wind(self, position: float) -> Commands:
        """Returns the commands that this has added to the live set."""
        added = self._read(position)
        if added:
            self.recording.index.share_definitions(self.live)
            self.live.apply(added)
            check_crowding(self.recording.path, self.live)
        self.position = position
        if position >= self._pruned_at + 1:
            self._pruned_at = position
            self.live.prune(self.live.clock_time(position - MAX_LAG))
        return added

    def moved_to(self, position: float) -> "Tape":
        """This tape wound on, or another if that is the way to get there."""
        if self.reaches(position):
            self.wind(position)
            if self._resumes_at > math.nextafter(position, math.inf):  # Unless it has only now met a gap's end.
                return self
        return Tape(self.recording, position)

    def _lacks(self, position: float) -> bool:
        if self._held:
            return self._held.wall_ms / 1000 <= position
        return self.read_until < position + LOOK_AHEAD and self._resumes_at == math.inf

    def _read(self, position: float) -> Commands:
        added, size = [], 0
        while self._lacks(position) and (message := self._held or self._cursor.next()):
            self._held = None
            if self._paused and isinstance(message, Batch) and message.wall_ms / 1000 > position:
                # What was issued in a pause would show as soon as it was applied. Only the camera has a time to go by.
                self._held = message
                added.append({SHOT: message.commands.pop(SHOT)} if SHOT in message.commands else {})
                break
            if self._sequence is None or not isinstance(message, Snapshot):
                added.append(commands := message.commands)
                size += sum(map(len, commands.values()))
                check_size(self.recording.path, size)
                if CLOCK in commands:
                    self._paused = not CLOCK.read(commands[CLOCK])["rate"][-1]
            elif message.sequence != self._sequence:
                self._resumes_at = max(message.wall_ms / 1000, math.nextafter(position, math.inf))
            self._sequence, self.read_until = message.sequence, message.wall_ms / 1000
        return merge(added)

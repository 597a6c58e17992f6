"""One playhead's live set: the recording as far as it has been wound."""

import math

from ..live import LiveSet, merge
from ..messages import Snapshot
from ..records import MAX_BACKDATE, MAX_LAG, NEWS_TABLES, REST, Commands
from .reader import Cursor, Recording, take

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
        self.news = {table: data for table, data in self.wind(position).items() if table in NEWS_TABLES}

    def reaches(self, position: float) -> bool:
        """Whether winding gets there. Otherwise it takes a new tape."""
        return self.position <= position < min(self._resumes_at, self.position + LOOK_AHEAD)

    def wants_more(self, position: float) -> bool:
        """Whether winding there would read from the file."""
        return self.read_until < min(position + LOOK_AHEAD, self.recording.last) and self._resumes_at == math.inf

    def wind(self, position: float) -> Commands:
        """Returns the commands that this has added to the live set."""
        added = []
        while self.read_until < position + LOOK_AHEAD and self._resumes_at == math.inf:
            if not (message := self._cursor.next()):
                break
            if self._sequence is None or not isinstance(message, Snapshot):
                take(self.live, message.commands, self.recording)
                added.append(message.commands)
            elif message.sequence != self._sequence:
                self._resumes_at = max(message.wall_ms / 1000, math.nextafter(position, math.inf))
            self._sequence, self.read_until = message.sequence, message.wall_ms / 1000
        self.position = position
        if position >= self._pruned_at + 1:
            self._pruned_at = position
            self.live.prune(self.live.clock_time(position - MAX_LAG))
        return merge(added)

    def moved_to(self, position: float) -> "Tape":
        """This tape wound on, or another if that is the way to get there."""
        if not self.reaches(position):
            return Tape(self.recording, position)
        self.wind(position)
        return self

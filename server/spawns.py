"""One play's spawns: their numbers, which of them wait for a stop, and when the last will be gone."""

import math

from emberwire.protocol.records import EVERY_SPAWN, HISTORY

from .timeline import RecipeError

MAX_LONG_SPAWNS = 16_384  # At once, in one play.
_SWEEP_EVERY = 256


class Spawns:
    """All times are play times. A spawn shows until `span` after its start, or `tail` after its release."""

    def __init__(self, start: float) -> None:
        self.lasting: dict[int, tuple[int, int]] = {}  # Those that wait for a stop, with the anchors that they ride.
        self._next = 0
        # Numbers wrap, and must pass over spawns that viewers still have. Brief ones are gone long before.
        self._reserved: dict[int, float] = {}
        self._bursts_end = self._holds_end = start
        self._tail = 0.0

    def add(self, time: float, seconds: float, span: float, tail: float, anchors: tuple[int, int]) -> tuple[int, float]:
        """Number a new spawn, and say when it will be gone if nothing stops it."""
        index = self._free_index(time)
        gone = time + span
        if gone > self._bursts_end:
            self._bursts_end = gone
        if tail >= 0:
            gone = max(gone, time + seconds + tail)
            self._tail = max(self._tail, tail)
            if seconds == math.inf:
                self.lasting[index] = anchors
            else:
                self._holds_end = max(self._holds_end, gone)
        if gone > time + HISTORY:
            self._reserved[index] = gone + HISTORY
        return index, gone

    def release(self, index: int, time: float) -> None:
        self.lasting.pop(index, None)
        if index in self._reserved:
            self._reserved[index] = self.gone_by(time, cut_short=True) + HISTORY

    def gone_by(self, end: float, *, cut_short: bool) -> float:
        """When nothing will show any more, if the play ends at `end`."""
        return max(self._bursts_end, end + self._tail, end if cut_short else self._holds_end)

    def _free_index(self, time: float) -> int:
        index = self._next
        if self._reserved:
            if index % _SWEEP_EVERY == 0:
                self._reserved = {each: until for each, until in self._reserved.items() if until > time}
            if len(self._reserved) >= MAX_LONG_SPAWNS:
                raise RecipeError(f"a play may keep {MAX_LONG_SPAWNS} spawns going; stop those that it has done with")
            while index in self._reserved:
                index = (index + 1) % EVERY_SPAWN
        self._next = (index + 1) % EVERY_SPAWN
        return index

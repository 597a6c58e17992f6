"""Runs one play's coroutines on the room's clock, and keeps the play's own time through hit-stops."""

from collections.abc import Callable, Coroutine, Generator
from typing import Any, Generic, TypeVar

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.records import MAX_HITSTOP, MAX_HOLDS

T = TypeVar("T")

MAX_STRANDS = 1024
_LEAST_HOLD = 1e-3
_ROUNDING = 1e-6  # Waits that add up to a hold's start must fall before it, whenever the play began.


class RecipeError(EmberwireError):
    """A recipe broke a rule of the runtime."""


class Wait:
    """Awaited to let play time pass."""

    __slots__ = ("seconds",)

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def __await__(self) -> Generator["Wait", None, None]:
        yield self


class Signal(Generic[T]):
    """Awaited for a value that comes later, from the game or from another strand."""

    def __init__(self) -> None:
        self.done = False
        self.value: T
        self.waiting: list[Strand[Any]] = []

    def __await__(self) -> Generator["Signal[T]", None, T]:
        if not self.done:
            yield self
        return self.value


class Strand(Signal[T]):
    """One coroutine of a play. Awaiting it gives what the coroutine returns."""

    def __init__(self, coroutine: Coroutine[Any, Any, T]) -> None:
        super().__init__()
        self.coroutine = coroutine

    def close(self) -> None:
        # A recipe that is ending itself is still running, and its caller closes it afterwards.
        if not getattr(self.coroutine, "cr_running", False):
            self.coroutine.close()


class Alarm:
    """Calls `ring` at a room time, which hit-stops do not move."""

    def __init__(self, time: float, ring: Callable[[], None]) -> None:
        self.time = time
        self.ring = ring
        self.cancelled = False


class PlayClock:
    """Play time is room time less the hit-stop served so far."""

    def __init__(self) -> None:
        self.held = 0.0
        self._holds: list[tuple[float, float]] = []  # (play time, seconds), in order.

    def hold(self, play_time: float, seconds: float) -> float:
        """Add a hold and return its length, which is less than asked once the play has had its share."""
        seconds = min(seconds, MAX_HITSTOP - self.held)
        if seconds < _LEAST_HOLD or len(self._holds) == MAX_HOLDS:
            return 0.0
        self._holds.append((play_time, seconds))
        self.held += seconds
        return seconds

    def room_time(self, play_time: float) -> float:
        time = play_time
        for start, seconds in self._holds:
            if start + _ROUNDING < play_time:
                time += seconds
        return time

    def play_time(self, room_time: float) -> float:
        time = room_time
        for start, seconds in self._holds:
            if start < time:
                time = max(start, time - seconds)
        return time

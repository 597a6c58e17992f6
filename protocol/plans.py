"""What a play would tell the game, as `timeline` works it out beforehand."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .events import Hit, Phase, Swing, from_message, to_message

NO_HANDLE = 0


@dataclass(frozen=True)
class Plan:
    """Iterating gives the hits. Times count from the play's start, hit-stop included, and handles are 0."""

    hits: tuple[Hit, ...]
    phases: tuple[Phase, ...]
    swings: tuple[Swing, ...]
    duration: float | None  # None if the play would still be going at `horizon`.
    horizon: float  # Every event up to this time is listed.

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    def to_answer(self) -> dict[str, Any]:
        """The plan as the control socket sends it."""
        events = {field: [to_message(event) for event in getattr(self, field)] for field in _EVENT_FIELDS}
        return {**events, "duration": self.duration, "horizon": self.horizon}

    @classmethod
    def from_answer(cls, answer: dict[str, Any]) -> "Plan":
        events: dict[str, Any] = {field: tuple(map(from_message, answer[field])) for field in _EVENT_FIELDS}
        return cls(**events, duration=answer["duration"], horizon=answer["horizon"])


_EVENT_FIELDS = ("hits", "phases", "swings")

"""What a play tells the game, and the log that hands it out."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from typing import Any, NamedTuple

from .checks import EmberwireError, Point

MAX_UNREAD_EVENTS = 4096


class Hit(NamedTuple):
    handle: int
    time: float
    point: Point
    direction: Point  # Which way the blow pushes.
    power: float
    index: int  # type: ignore[assignment]  # Counts the play's hits from 0; hides tuple.index.
    role: str  # first, link, tick or final.
    hitstop: float  # How long the play holds still for it.


class Phase(NamedTuple):
    """A moment that is not a hit: `cast`, `release`, `fizzle` or a recipe's own."""

    handle: int
    time: float
    name: str


class Swing(NamedTuple):
    """A blade or a limb starts to move. Its `path` is evenly spaced over `seconds` of play time."""

    handle: int
    time: float
    limb: str
    seconds: float
    pivot: Point  # What a blade turns about, or where a jab starts.
    path: tuple[Point, ...]


class End(NamedTuple):
    handle: int
    time: float
    reason: str  # finished, stopped, error or lost.
    error: str | None = None  # What went wrong, if the reason is `error`.


Event = Hit | Phase | Swing | End


def to_message(event: Event) -> dict[str, Any]:
    """The event as the control socket sends it."""
    if isinstance(event, Phase):
        return {"event": event.name, "handle": event.handle, "time": event.time}
    message = {"event": type(event).__name__.lower(), **event._asdict()}
    if isinstance(event, End) and event.error is None:
        del message["error"]
    return message


def from_message(message: dict[str, Any]) -> Event:
    if message["event"] == "hit":
        hit = Hit(*(message[field] for field in Hit._fields))
        return hit._replace(point=tuple(message["point"]), direction=tuple(message["direction"]))
    if message["event"] == "swing":
        swing = Swing(*(message[field] for field in Swing._fields))
        return swing._replace(pivot=tuple(message["pivot"]), path=tuple(map(tuple, message["path"])))
    if message["event"] == "end":
        return End(message["handle"], message["time"], message["reason"], message.get("error"))
    return Phase(message["handle"], message["time"], message["event"])


class EventLog:
    """A play's events. Any number of readers each see all that are kept, however late they start.

    The newest `MAX_UNREAD_EVENTS` are kept, and a reader that falls further behind gets an error.
    """

    def __init__(self) -> None:
        self.end: End | None = None
        self._log: deque[Event] = deque(maxlen=MAX_UNREAD_EVENTS)
        self._logged = 0
        self._arrival: asyncio.Event | None = None

    @property
    def history(self) -> list[Event]:
        """The events so far."""
        return list(self._log)

    def record(self, event: Event) -> None:
        self._log.append(event)
        self._logged += 1
        if isinstance(event, End):
            self.end = event
        if self._arrival:
            self._arrival.set()
            self._arrival = None

    async def events(self) -> AsyncIterator[Event]:
        """Every event, up to and including the end."""
        position = self._logged - len(self._log)
        while True:
            for event in self._replay(position):
                position += 1
                yield event
            if self.end:
                return
            await self._next_arrival()

    async def hits(self) -> AsyncIterator[Hit]:
        async for event in self.events():
            if isinstance(event, Hit):
                yield event

    async def wait(self) -> End:
        """Wait until the play is over."""
        while not self.end:
            await self._next_arrival()
        return self.end

    def _replay(self, position: int | None = None) -> Iterator[Event]:
        """The events from `position` or the oldest kept, with any that are recorded along the way."""
        position = self._logged - len(self._log) if position is None else position
        while unread := self._logged - position:
            if unread > len(self._log):
                raise EmberwireError(f"events were lost: the reader fell over {MAX_UNREAD_EVENTS} behind")
            position += 1
            yield self._log[-unread]

    async def _next_arrival(self) -> None:
        self._arrival = self._arrival or asyncio.Event()
        await self._arrival.wait()

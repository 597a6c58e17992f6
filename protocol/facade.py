"""Control from a synchronous game loop: commands that never block, and `poll` for what has happened."""

import asyncio
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager
from typing import Any, Generic, NamedTuple, TypeVar

from .checks import BadInput, EmberwireError
from .events import End, Event, from_message
from .plans import Plan
from .requests import AnchorHandle, PlayVerbs, Request, RoomVerbs, plain

T = TypeVar("T")
R = TypeVar("R")

logger = logging.getLogger("emberwire")

MAX_UNPOLLED = 100_000
MAX_UNANSWERED = 100_000
CLOCK_REFRESH = 1.0
ANSWER_TIMEOUT = 10.0  # For the calls that return something.


class Refused(NamedTuple):
    """A call was turned down. If it was a `play`, that play's `End` follows, with the reason `error`."""

    handle: int | None
    op: str
    error: str


class SyncPlay(PlayVerbs[None]):
    """`handle` is the number that this play's events carry. It is given out here, not by the server."""

    def __init__(self, room: "SyncRoom", handle: int) -> None:
        self.handle = handle
        self.end: End | None = None
        self.server_handle: int | None = None
        self._room = room

    def progress(self) -> float | None:
        """Waits for the server to say. None once the play has ended."""
        if self.end:
            return None
        progress: float | None = self._room.ask({"op": "progress", "play": self.handle})["progress"]
        return progress

    def height(self, x: float, z: float) -> float | None:
        """An ocean's surface. It too waits for the server, and is None once the play has ended."""
        if self.end:
            return None
        height: float | None = self._room.ask(plain({"op": "height", "play": self.handle, "x": x, "z": z}))["height"]
        return height

    def _call(self, request: Request) -> None:
        self._room.call_on(self, request)


class SyncRoom(RoomVerbs[None, SyncPlay, AnchorHandle[None], Plan]):
    """Safe to call from any thread; calls take effect in the order in which they were made.

    Past `MAX_UNPOLLED` events the oldest are lost, and counted. Past `MAX_UNANSWERED` calls, a call raises.
    """

    def __init__(self, post: Callable[[Request], None]) -> None:
        self.events_lost = 0
        self._post = post
        self._lock = threading.Condition()
        self._sent = self._answered = 0  # The newest ids. Answers come in order.
        self._unanswered: dict[int, tuple[str, SyncPlay | None]] = {}
        self._awaited: dict[int, dict[str, Any]] = {}  # Answers that a caller waits for; empty until they come.
        self._plays: dict[int, SyncPlay] = {}
        self._events: deque[Event | Refused] = deque(maxlen=MAX_UNPOLLED)
        self._clock = 0.0, time.monotonic(), 0.0  # A room time, when it was that, and the rate since.
        self._asking_clock = False
        self._lost: str | None = None

    @property
    def time(self) -> float:
        """The room's time, reckoned from the last answer about its clock; for `at=`."""
        known, known_at, rate = self._clock
        return known + (time.monotonic() - known_at) * rate

    def poll(self) -> list[Event | Refused]:
        """What has happened since the last call."""
        with self._lock:
            # Clocks drift, and another game may pause the room.
            stale = time.monotonic() - self._clock[1] > CLOCK_REFRESH
            if stale and not self._asking_clock:
                with contextlib.suppress(EmberwireError):  # The last events must be readable after the server has gone.
                    self.set_clock()
                    self._asking_clock = True
            events = list(self._events)
            self._events.clear()
        return events

    def flush(self, timeout: float = 5.0) -> bool:
        """Block until every call so far has been answered, and say whether that happened in time."""
        with self._lock:
            newest = self._sent
            self._lock.wait_for(lambda: self._answered >= newest or self._lost, timeout)
            return self._answered >= newest

    def ask(self, request: Request) -> dict[str, Any]:
        """Send a question and wait for its answer. A refusal raises here, and does not come back from `poll`."""
        with self._lock:
            self._send(request, None)
            answer = self._awaited[self._sent] = {}
            self._lock.wait_for(lambda: answer or self._lost, ANSWER_TIMEOUT)
        if not answer:
            raise EmberwireError(self._lost or f"the server did not answer within {ANSWER_TIMEOUT:g} s")
        if not answer["ok"]:
            raise BadInput(answer["error"])
        return answer

    def call_on(self, play: SyncPlay, request: Request) -> None:
        with self._lock:
            if not play.end:  # Named by the request that started it, since its handle may not be known yet.
                self._send(request | {"play": play.handle}, play)

    def receive(self, message: dict[str, Any]) -> None:
        with self._lock:
            if self._lost:
                return
            if "event" in message:
                event, play = from_message(message), self._plays[message["handle"]]
                if isinstance(event, End):
                    del self._plays[event.handle]
                self._queue(event._replace(handle=play.handle), play)
            elif message["id"] in self._unanswered:
                self._answered = message["id"]
                self._take_answer(message, *self._unanswered.pop(message["id"]))
                self._lock.notify_all()

    def lose(self, reason: str) -> None:
        """The server is gone: every play ends as lost, and later calls raise."""
        with self._lock:
            self._lost = self._lost or reason
            unnamed = [play for op, play in self._unanswered.values() if play and op == "play"]
            for play in (*self._plays.values(), *unnamed):
                self._queue(End(play.handle, self.time, "lost"), play)
            self._plays.clear()
            self._unanswered.clear()
            self._awaited.clear()
            self._lock.notify_all()

    def _call(self, request: Request) -> None:
        with self._lock:
            self._send(request, None)

    def _start(self, request: Request) -> SyncPlay:
        with self._lock:
            play = SyncPlay(self, self._sent + 1)
            self._send(request, play)
        return play

    def _place(self, request: Request) -> AnchorHandle[None]:
        self._call(request)
        return AnchorHandle(request["name"], self._call)

    def _plan(self, request: Request) -> Plan:
        return Plan.from_answer(self.ask(request))

    def _send(self, request: Request, play: SyncPlay | None) -> None:
        if self._lost:
            raise EmberwireError(self._lost)
        if len(self._unanswered) >= MAX_UNANSWERED:
            raise EmberwireError(f"the server has yet to answer {MAX_UNANSWERED} calls; flush() waits for it")
        self._post(request | {"id": self._sent + 1})
        self._sent += 1
        self._unanswered[self._sent] = request["op"], play

    def _take_answer(self, answer: dict[str, Any], op: str, play: SyncPlay | None) -> None:
        if answer["id"] in self._awaited:
            self._awaited.pop(answer["id"]).update(answer)
        elif not answer["ok"]:
            logger.warning("%s was refused: %s", op, answer["error"])
            self._queue(Refused(play.handle if play else None, op, answer["error"]), None)
            if play and op == "play":
                self._queue(End(play.handle, self.time, "error", answer["error"]), play)
        elif op == "clock":
            self._clock = answer["time"], time.monotonic(), 0.0 if answer["paused"] else answer["speed"]
            self._asking_clock = False
        elif play and op == "play":
            play.server_handle = answer["handle"]
            self._plays[answer["handle"]] = play

    def _queue(self, event: Event | Refused, play: SyncPlay | None) -> None:
        if play and isinstance(event, End):
            play.end = event
        self.events_lost += len(self._events) == MAX_UNPOLLED
        self._events.append(event)


class LoopThread(Generic[T]):
    """Keeps an async context manager open on an event loop in a thread of its own."""

    def __init__(self, resource: AbstractAsyncContextManager[T]) -> None:
        self._resource = resource
        self._opened: Future[T] = Future()
        self._closing = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None  # Only while it is sure to run what is posted.
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._hold()), name="emberwire", daemon=True)

    def __enter__(self) -> T:
        self._thread.start()
        return self._opened.result()

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            loop, self._loop = self._loop, None
        if loop:
            loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def post(self, function: Callable[..., object], *args: object) -> None:
        """Have the loop call `function` soon, and before it closes the resource."""
        with self._lock:
            if self._loop is None:
                raise EmberwireError("this is only usable inside its `with` block")
            self._loop.call_soon_threadsafe(function, *args)

    def ask(self, function: Callable[[], R]) -> R:
        """Have the loop call `function`, and wait for what it returns."""
        result: Future[R] = Future()

        def call() -> None:
            try:
                result.set_result(function())
            except Exception as error:
                result.set_exception(error)

        self.post(call)
        return result.result()

    async def _hold(self) -> None:
        try:
            async with self._resource as opened:
                self._loop = asyncio.get_running_loop()
                self._opened.set_result(opened)
                await self._closing.wait()
        except Exception as error:
            if self._opened.done():
                raise
            self._opened.set_exception(error)
        finally:
            with self._lock:
                self._loop = None

"""Controls a room from another process, with the verbs that a `Room` has."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from typing import Any, TypeVar

import msgpack
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import End, EventLog, from_message
from emberwire.protocol.facade import LoopThread, SyncRoom
from emberwire.protocol.plans import Plan
from emberwire.protocol.requests import MAX_REQUEST_BYTES, AnchorHandle, PlayVerbs, Request, RoomVerbs, plain

from .dial import DEFAULT_URL, ConnectionFailed, dialled, hang_up, room_url

T = TypeVar("T")
Answer = dict[str, Any]
Later = Coroutine[Any, Any, T]
Pending = Later[Answer]

_LOST = "the connection to the server was lost"


class RemotePlay(EventLog, PlayVerbs[Pending]):
    """It ends exactly once, and after that its verbs do nothing."""

    def __init__(self, room: "RemoteRoom", handle: int) -> None:
        super().__init__()
        self.handle = handle
        self._room = room

    async def progress(self) -> float | None:
        """The `progress` control as it stands, or None once the play has ended."""
        return (await self._call({"op": "progress"})).get("progress")

    async def height(self, x: float, z: float) -> float | None:
        """An ocean's surface, or None once the play has ended."""
        return (await self._call(plain({"op": "height", "x": x, "z": z}))).get("height")

    async def _call(self, request: Request) -> Answer:
        if self.end:
            return {"ok": True, "live": False}
        return await self._room.request(request | {"handle": self.handle})


class RemoteRoom(RoomVerbs[Pending, Later[RemotePlay], Later[AnchorHandle[Pending]], Later[Plan]]):
    """A refusal raises `BadInput`. If the connection drops, every play ends as `lost`."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._ids = itertools.count(1)
        self._unanswered: dict[int, asyncio.Future[Answer]] = {}
        self._plays: dict[int, RemotePlay] = {}
        self._latest_time = 0.0
        self._lost: str | None = None

    async def time(self) -> float:
        """The room's time, for `at=`."""
        return float((await self.set_clock())["time"])

    async def catalogue(self) -> Answer:
        """The server's recipes and elements, as `emberwire list --json` gives them."""
        answer = await self.request({"op": "list"})
        return {key: value for key, value in answer.items() if key not in ("id", "ok")}

    async def request(self, request: Request) -> Answer:
        """Send any request of the control protocol, and return its answer."""
        if self._lost:
            raise ConnectionFailed(self._lost)
        identity = next(self._ids)
        data = _packed(request | {"id": identity})
        answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._unanswered[identity] = answered
        try:
            await self._connection.send(data)
            answer = await answered
        except ConnectionClosed as error:
            raise ConnectionFailed(_LOST) from error
        finally:
            del self._unanswered[identity]
        if not answer:
            raise ConnectionFailed(_LOST)
        if not answer["ok"]:
            raise BadInput(answer["error"])
        return answer

    def receive(self, message: Answer) -> None:
        if "event" in message:
            event = from_message(message)
            self._latest_time = max(self._latest_time, event.time)
            (self._plays.pop if isinstance(event, End) else self._plays.__getitem__)(event.handle).record(event)
            return
        if "handle" in message:  # Made here, since its first events may come before the caller resumes.
            message["play"] = self._plays[message["handle"]] = RemotePlay(self, message["handle"])
        answered = self._unanswered.get(message["id"])
        if answered and not answered.done():
            answered.set_result(message)

    def lose(self, reason: str) -> None:
        self._lost = reason
        for answered in self._unanswered.values():
            if not answered.done():
                answered.set_result({})
        for play in self._plays.values():
            play.record(End(play.handle, self._latest_time, "lost"))
        self._plays.clear()

    def _call(self, request: Request) -> Pending:
        return self.request(request)

    async def _start(self, request: Request) -> RemotePlay:
        play: RemotePlay = (await self.request(request))["play"]
        return play

    async def _place(self, request: Request) -> AnchorHandle[Pending]:
        await self.request(request)
        return AnchorHandle(request["name"], self.request)

    async def _plan(self, request: Request) -> Plan:
        return Plan.from_answer(await self.request(request))


@contextlib.asynccontextmanager
async def connect(url: str = DEFAULT_URL) -> AsyncIterator[RemoteRoom]:
    """Control the room at `url`. Plays outlive the connection, but their events do not."""
    async with dialled(room_url(url, control=True)) as connection:
        room = RemoteRoom(connection)
        async with _reading(connection, room.receive, room.lose):
            yield room


@contextlib.contextmanager
def connect_sync(url: str = DEFAULT_URL) -> Iterator[SyncRoom]:
    """`connect` for a synchronous loop. The block's end waits up to 5 s for the answers to its calls."""
    outbox: asyncio.Queue[bytes] = asyncio.Queue()
    room = SyncRoom(lambda request: thread.post(outbox.put_nowait, _packed(request)))

    async def write(connection: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                await connection.send(await outbox.get())

    @contextlib.asynccontextmanager
    async def link() -> AsyncIterator[None]:
        async with dialled(room_url(url, control=True)) as connection, _reading(connection, room.receive, room.lose):
            writer = asyncio.create_task(write(connection))
            yield
            writer.cancel()

    thread = LoopThread(link())
    with thread:
        room.set_clock()
        room.flush()
        try:
            yield room
        finally:
            room.flush()


@contextlib.asynccontextmanager
async def _reading(
    connection: ClientConnection, receive: Callable[[Answer], None], lose: Callable[[str], None]
) -> AsyncIterator[None]:
    async def read() -> None:
        try:
            with contextlib.suppress(ConnectionClosed):
                async for data in connection:
                    receive(msgpack.unpackb(data))
        finally:
            lose(_LOST)

    reader = asyncio.create_task(read())
    try:
        yield
    finally:
        await hang_up(connection)
        await reader


def _packed(request: Request) -> bytes:
    try:
        data: bytes = msgpack.packb(request)
    except (TypeError, OverflowError, ValueError) as error:
        raise BadInput(f"this {request['op']} request cannot be sent: {error}") from None
    if len(data) > MAX_REQUEST_BYTES:  # The server would hang up.
        raise BadInput(f"this {request['op']} request is over the limit of {MAX_REQUEST_BYTES >> 20} MiB")
    return data

"""A server on a free loopback port, and plain peers that speak to it as any program could."""

import asyncio
import contextlib
import json
import socket
import time

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from emberwire.protocol import messages
from emberwire.protocol.live import LiveSet, needed_definitions
from emberwire.protocol.messages import Batch, Define, Snapshot
from emberwire.protocol.records import MAX_LAG
from emberwire.server import Look, Particles, Server, builtin_catalogue, recipe

DEADLINE = 30.0

FLAME = Look(Particles("glow", rate=10, life=0.2, size=0.1))
PUFF = Look(Particles("spark", count=10, life=0.1, size=0.1))


@recipe("status")
async def burn(fx):
    fx.spawn(FLAME, fx.target)
    await fx.until_stopped()


@recipe()
async def blip(fx):
    fx.spawn(PUFF, fx.target)
    await fx.wait(0.02)
    fx.emit("release")
    fx.hit(fx.target)


def catalogue():
    """The built-in recipes, with `burn`, which lasts, and `blip`, which hits once and soon."""
    return builtin_catalogue().add(burn, blip)


def serving(port=0, **options):
    return Server(port=port, catalogue=catalogue(), **options)


async def until(condition):
    async with asyncio.timeout(DEADLINE):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


def until_sync(condition):
    deadline = time.monotonic() + DEADLINE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return result


async def soon(awaitable):
    return await asyncio.wait_for(awaitable, DEADLINE)


def in_step(live, room):
    """Whether a viewer holds what the room does, once both have forgotten what is over."""
    ours, theirs = live.copy(), room.live.copy()
    for each in (ours, theirs):
        each.prune(theirs.room_time(room.wall - MAX_LAG))
    records = theirs.snapshot()
    defined = all(ours.definitions.get(number) == theirs.definitions[number] for number in needed_definitions(records))
    return not room.has_news and ours.snapshot() == records and defined


class Tap:
    """A viewer that sends nothing, and keeps every message."""

    def __init__(self, connection):
        self.connection = connection
        self.messages = []
        self.live = LiveSet()

    def of(self, kind):
        return [message for message in self.messages if isinstance(message, kind)]

    def streamed(self, table):
        """The records of `table` that came in batches."""
        return table.read(b"".join(batch.commands.get(table, b"") for batch in self.of(Batch)))

    async def read(self):
        with contextlib.suppress(ConnectionClosed):
            async for data in self.connection:
                self._apply(messages.decode(data))

    def _apply(self, message):
        self.messages.append(message)
        if isinstance(message, Snapshot):
            known, self.live = self.live.definitions, LiveSet()
            self.live.define(known)
        if isinstance(message, (Snapshot, Define)):
            self.live.define(message.definitions)
        if isinstance(message, (Snapshot, Batch)):
            assert needed_definitions(message.commands) <= self.live.definitions.keys()
            self.live.apply(message.commands)


def dial(url, **options):
    return connect(url, proxy=None, max_size=None, open_timeout=DEADLINE, close_timeout=0.2, **options)


@contextlib.asynccontextmanager
async def tap(url, **options):
    async with dial(url, **options) as connection:
        viewer = Tap(connection)
        reader = asyncio.create_task(viewer.read())
        await until(lambda: viewer.messages or reader.done())
        try:
            yield viewer
        finally:
            connection.transport.abort()
            await reader


def narrow_socket(server):
    """A socket whose kernel buffer is small, so that a reader who stops is soon felt by the server."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", server.port))
    return raw


class Game:
    """A bare control socket. `heard` has every message so far, and `frames` the same undecoded."""

    def __init__(self, connection):
        self.connection = connection
        self.heard = []
        self.frames = []

    async def ask(self, request):
        """Send text or bytes as they are and anything else as JSON, and return the next answer."""
        await self.connection.send(request if isinstance(request, (str, bytes)) else json.dumps(request))
        return await self.next(lambda message: "ok" in message)

    async def next(self, wanted):
        while True:
            frame = await soon(self.connection.recv())
            self.frames.append(frame)
            self.heard.append(json.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame))
            if wanted(self.heard[-1]):
                return self.heard[-1]

    async def end(self):
        return await self.next(lambda message: message.get("event") == "end")


@contextlib.asynccontextmanager
async def controlling(server, room="main"):
    connection = await dial(f"{server.url(room)}/control")
    try:
        yield Game(connection)
    finally:
        if connection.close_code is None:
            await connection.close()


class Link:
    """A TCP relay to a loopback port, which a test can cut, mend or silence."""

    def __init__(self, port):
        self.up = True
        self.silent = False
        self._port = port
        self._writers = []
        self._tasks = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/rooms/main"
        return self

    async def __aexit__(self, *exception):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        self.up = False
        for writer in self._writers:
            writer.transport.abort()

    async def _relay(self, reader, writer):
        self._tasks.append(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += writer, far_writer
        if not self.up:
            self.cut()
        await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if not self.silent:
                    writer.write(data)
        writer.close()

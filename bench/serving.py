"""What serving costs: bytes on the wire, moves a second, and the time from `play` to a viewer."""

import asyncio
import contextlib
import itertools
import json
import math
import random
import selectors
import statistics
import time
from collections.abc import Coroutine, Iterator
from typing import Any, TypeVar, cast

from websockets.asyncio.client import ClientConnection, connect

from emberwire import client
from emberwire.protocol import messages
from emberwire.protocol.messages import Batch, Define
from emberwire.protocol.records import PLAY
from emberwire.server import Play, Room, Server, builtin_catalogue
from emberwire.server.feed import TICK, TICK_RATE, Feed
from emberwire.server.viewer import Viewer

T = TypeVar("T")

CATALOGUE = builtin_catalogue()
MOVES = [name for name, recipe in CATALOGUE.recipes.items() if recipe.kind == "move"]
KINDS = len(MOVES) * len(CATALOGUE.elements)
ALIVE = 40
OFFERED = 3000  # Moves a second of room time, while throughput is measured.
IDLE_SECONDS = 6
PROBES = 60
_DEFINE = messages.encode(Define({}))[1]


class SkippingSelector(selectors.SelectSelector):
    """Moves a clock on instead of sleeping, in whole milliseconds as epoll does."""

    now = 0.0

    def select(self, timeout: float | None = None) -> list[Any]:
        self.now += math.ceil((timeout or 0) * 1000) / 1000 + 1e-6
        return []


class SkippingLoop(asyncio.SelectorEventLoop):
    """Runs the server's own pacing and batching through minutes of room time in seconds."""

    def __init__(self) -> None:
        self._skipper = SkippingSelector()
        super().__init__(self._skipper)

    def time(self) -> float:
        return self._skipper.now


class Scale:
    """Stands in for a viewer, and weighs the WebSocket frames that it is given. Looks are weighed apart."""

    def __init__(self) -> None:
        self.bytes = self.look_bytes = self.heartbeat_bytes = self.queued_bytes = self.allowance = 0
        self.stalled_since = None
        self.known: set[int] = set()

    def write(self, frame: bytes) -> None:
        payload = frame[2 if frame[1] < 126 else 4 if frame[1] == 126 else 10 :]
        if payload[1] == _DEFINE:
            self.look_bytes += len(frame)
        else:
            self.bytes += len(frame)
            self.heartbeat_bytes += len(frame) if len(payload) < 16 else 0

    def tell_tier(self) -> None:
        pass


class CountingConnection(ClientConnection):
    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


def skipping(work: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        return runner.run(work)


def moves(room: Room) -> Iterator[Play]:
    """Every move in every element, round and round, each time with a new seed. Melee is at 2 m, and the rest at 6."""
    hero, near, far = (room.anchor(name, (x, 1, 0)) for name, x in (("hero", 0), ("near", 2), ("far", 6)))
    for seed, (element, name) in enumerate(itertools.cycle(itertools.product(CATALOGUE.elements, MOVES))):
        target = near if CATALOGUE.recipes[name].reach <= 3 else far
        yield room.play(name, element, source=hero, target=target, seed=seed)


async def weighed_room() -> tuple[Room, Iterator[Play], Scale]:
    """A room whose one viewer knows every look."""
    feed, scale = Feed("bench", CATALOGUE, 1 << 30), Scale()
    feed.join(cast(Viewer, scale), TICK_RATE)
    plays = moves(feed.room)
    for play in list(itertools.islice(plays, 4 * KINDS)):
        await play.wait()
    await asyncio.sleep(2 * TICK)
    scale.bytes = 0
    return feed.room, plays, scale


async def keep_alive(plays: Iterator[Play]) -> None:
    async def one_after_another() -> None:
        for play in plays:
            await play.wait()

    await asyncio.gather(*(one_after_another() for _ in range(ALIVE)))


async def bytes_alone() -> list[int]:
    _, plays, scale = await weighed_room()
    costs = []
    for play in itertools.islice(plays, 4 * KINDS):
        await play.wait()
        await asyncio.sleep(2 * TICK)
        costs.append(scale.bytes)
        scale.bytes = 0
    return costs


async def bytes_the_first_time() -> list[int]:
    """Each move in each element, for a viewer who knows no look at all."""
    costs = []
    for element, name in itertools.product(CATALOGUE.elements, MOVES):
        feed, scale = Feed("bench", CATALOGUE, 1 << 30), Scale()
        feed.join(cast(Viewer, scale), TICK_RATE)
        await feed.room.play(name, element, source=(0, 1, 0), target=(CATALOGUE.recipes[name].reach, 1, 0)).wait()
        await asyncio.sleep(2 * TICK)
        feed.close()
        costs.append(scale.bytes + scale.look_bytes)
    return costs


async def bytes_in_a_crowd(count: int = 8 * KINDS) -> float:
    _, plays, scale = await weighed_room()
    await keep_alive(itertools.islice(plays, count))
    await asyncio.sleep(2 * TICK)
    return scale.bytes / count


async def bytes_while_lasting(seconds: int = 60) -> float:
    """What every lasting recipe together adds to the heartbeat's bytes a second, once they have settled."""
    room, _, scale = await weighed_room()
    for name in CATALOGUE.recipes.keys() - MOVES:
        room.play(name, target="far")
    await asyncio.sleep(10)
    scale.bytes = scale.heartbeat_bytes = 0
    await asyncio.sleep(seconds)
    return (scale.bytes - scale.heartbeat_bytes) / seconds


async def moves_a_second(seconds: int = 6) -> float:
    room, plays, _ = await weighed_room()
    before, began = room.plays_started, time.process_time()
    for _ in range(seconds * TICK_RATE):
        for _ in range(OFFERED // TICK_RATE):
            next(plays)
        await asyncio.sleep(TICK)
    while room.plays or room.has_news:
        await asyncio.sleep(TICK)
    return (room.plays_started - before) / (time.process_time() - began)


async def idle_bytes_a_second() -> float:
    async with Server(port=0) as server, connect(server.url(), proxy=None, create_connection=CountingConnection) as ws:
        assert isinstance(ws, CountingConnection)
        await asyncio.sleep(0.1)  # Past the snapshot.
        before = ws.received
        await asyncio.sleep(IDLE_SECONDS)
        return (ws.received - before) / IDLE_SECONDS


async def latencies_ms(*, busy: bool, remote: bool) -> list[float]:
    """From just before the call until the viewer, on the same event loop, has the batch with the play."""
    arrivals: dict[int, float] = {}

    async def view(connection: ClientConnection) -> None:
        async for data in connection:
            now, message = time.perf_counter(), messages.decode(data)
            if isinstance(message, Batch) and PLAY in message.commands:
                arrivals.update(dict.fromkeys(PLAY.read(message.commands[PLAY])["play"].tolist(), now))

    async def walk(room: Room) -> None:
        while True:
            room.anchor("walker", (math.sin(room.time), 1, 0), actor="mage")
            await asyncio.sleep(1 / 60)

    async with contextlib.AsyncExitStack() as stack:
        server = await stack.enter_async_context(Server(port=0))
        room, game = server.room(), await stack.enter_async_context(client.connect(server.url()))
        viewer = await stack.enter_async_context(connect(server.url(), proxy=None))
        for job in (view(viewer), *((keep_alive(moves(room)), walk(room)) if busy else ())):
            stack.callback(asyncio.create_task(job).cancel)
        chance, latencies = random.Random(0), []
        for name in MOVES:  # The first of each move also packs its looks.
            room.timeline(name, source=(0, 1, 0), target=(6, 1, 0))
        for seed in range(PROBES):
            await asyncio.sleep(TICK * chance.uniform(2.2, 3.2))  # A whole tick wide, so that every phase is met.
            name, began = MOVES[seed % len(MOVES)], time.perf_counter()
            if remote:
                handle = (await game.play(name, source=(0, 1, 0), target=(6, 1, 0), seed=seed)).handle
            else:
                handle = room.play(name, source=(0, 1, 0), target=(6, 1, 0), seed=seed).handle
            while handle not in arrivals:
                await asyncio.sleep(0.002)
            latencies.append((arrivals[handle] - began) * 1000)
            if play := room.plays.get(handle):
                play.stop()
    return latencies


def measure() -> dict[str, float]:
    alone, first = skipping(bytes_alone()), skipping(bytes_the_first_time())
    figures = {
        "bytes_per_move_40_alive": skipping(bytes_in_a_crowd()),
        "bytes_per_move_alone": statistics.mean(alone),
        "bytes_largest_move": max(alone),
        "bytes_per_move_with_its_looks": statistics.mean(first),
        "bytes_largest_move_with_its_looks": max(first),
        "idle_bytes_per_second": asyncio.run(idle_bytes_a_second()),
        "lasting_bytes_per_second": skipping(bytes_while_lasting()),
        "moves_per_second": skipping(moves_a_second()),
    }
    for load, route in itertools.product(("quiet", "busy"), ("room", "socket")):
        latencies = asyncio.run(latencies_ms(busy=load == "busy", remote=route == "socket"))
        figures[f"latency_ms_{load}_{route}_median"] = statistics.median(latencies)
        figures[f"latency_ms_{load}_{route}_p95"] = statistics.quantiles(latencies, n=20)[-1]
    return figures


if __name__ == "__main__":
    print(json.dumps({name: round(value, 2) for name, value in measure().items()}, indent=2))

"""Follows a room's stream: keeps its live set and its time, and reconnects by itself."""

import asyncio
import contextlib
import logging
import random
import threading
import time
from collections.abc import AsyncIterator
from typing import Self

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from emberwire.protocol import checks, messages
from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.live import LiveSet, needed_definitions
from emberwire.protocol.messages import (
    NUDGES,
    Batch,
    Define,
    Message,
    Nudge,
    Pin,
    Pointing,
    ProtocolError,
    Snapshot,
    VersionError,
)
from emberwire.protocol.quality import BEST, TIERS, Report, Tier
from emberwire.protocol.records import KEY, MAX_LAG

from .cues import Cue, CueQueue
from .dial import DEFAULT_URL, ConnectionFailed, dialled, room_url
from .playhead import Playhead

logger = logging.getLogger("emberwire.client")

FIRST_RETRY, LONGEST_RETRY = 0.1, 3.0
SILENCE_LIMIT = 5.0  # The server speaks every second, so after this long the connection is dead.


class Session:
    """Use it as `async with Session(url)`. Apart from that, it may be called from any thread."""

    def __init__(self, url: str = DEFAULT_URL, *, quality: str | None = None) -> None:
        self.url = room_url(url)
        self.tier = BEST
        self.problem: str | None = "connecting"  # Why there is no stream just now.
        self.failure: EmberwireError | None = None  # Why it has given up.
        self.snapshots = 0
        self.bytes_received = 0
        self.keep_from: float | None = None  # Set this room time to draw further behind than live.
        self._pinned: str | None = None
        self._lock = threading.Lock()
        self._live = LiveSet()
        self._cues = CueQueue()
        self._playhead = Playhead(0)
        self._epoch: int | None = None
        self._sequence: int | None = None
        self._pruned_at = 0.0
        self._connection: ClientConnection | None = None
        self._synced = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop
        self._task: asyncio.Task[None]
        self.pin(quality)

    async def __aenter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self._task = asyncio.create_task(self._follow())
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self.problem = self.problem or "the session is closed"

    async def ready(self, timeout: float = 10.0) -> None:
        """Wait for a snapshot, or raise with the reason why none came."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._synced.wait(), timeout)
        if self.failure or self.problem:
            raise self.failure or ConnectionFailed(self.problem)

    @property
    def pinned(self) -> str | None:
        return self._pinned

    @property
    def delay(self) -> float:
        """How far behind the newest news it draws, in seconds."""
        return self._playhead.delay

    def now(self) -> tuple[LiveSet, float]:
        """The live set, and the room time to draw it at."""
        with self._lock:
            wall = self._playhead.wall_at(time.monotonic()) if self.snapshots else 0.0
            return self._live.copy(), self._live.room_time(wall)

    def cues(self, until: float) -> list[Cue]:
        """The hits and phases that have come due by room time `until`, each once. For sound."""
        with self._lock:
            return self._cues.take(until)

    def pin(self, quality: str | None) -> None:
        """Stay at one tier, or with None let the server choose again."""
        self._pinned = None if quality is None else checks.one_of("quality tier", quality, TIERS)
        self.tier = TIERS[self._pinned] if self._pinned else self.tier
        self._send(Pin(self._pinned))

    def report(self, report: Report) -> None:
        """Tell the server's governor how the frames are going. Without a connection it is dropped."""
        self._send(report)

    def point(self, position: checks.Point | None, held: bool = False) -> None:
        """Sweep the room's swarm at `position`, or with `held` attract it. None lifts the pointer."""
        self._send(
            Pointing(None if position is None else checks.point("position", position), checks.flag("held", held))
        )

    def nudge(self, what: str) -> None:
        """Ask for a `burst`, the next `shape` or `palette`, or `more` or `fewer` grains."""
        self._send(Nudge(checks.one_of("nudge", what, NUDGES)))

    def _send(self, message: Message) -> None:
        async def send(connection: ClientConnection) -> None:
            with contextlib.suppress(ConnectionClosed):
                await connection.send(messages.encode(message))

        if connection := self._connection:
            asyncio.run_coroutine_threadsafe(send(connection), self._loop)

    async def _follow(self) -> None:
        retry = FIRST_RETRY
        while True:
            snapshots = self.snapshots
            try:
                async with dialled(self.url) as connection:
                    await self._read(connection)
            except (BadInput, VersionError) as error:
                self.failure, self.problem = error, str(error)
                self._synced.set()
                return
            except (ConnectionFailed, ProtocolError) as error:
                self.problem = str(error)
            except (ConnectionClosed, TimeoutError):
                self.problem = "the connection to the server was lost"
            logger.info("%s; trying again", self.problem)
            self._synced.clear()
            retry = FIRST_RETRY if self.snapshots > snapshots else min(retry * 2, LONGEST_RETRY)
            await asyncio.sleep(retry * random.uniform(0.5, 1))  # Scattered, so a crowd does not return at once.

    async def _read(self, connection: ClientConnection) -> None:
        self._connection, self._sequence = connection, None
        try:
            if self._pinned:
                await connection.send(messages.encode(Pin(self._pinned)))
            while True:
                async with asyncio.timeout(SILENCE_LIMIT):
                    data = await connection.recv()
                self.bytes_received += len(data)
                message = messages.decode(data)
                with self._lock:
                    self._apply(message)
        finally:
            self._connection = None

    def _apply(self, message: Message) -> None:
        if isinstance(message, Snapshot):
            self._restart(message)
        elif self._sequence is None:
            raise ProtocolError("the stream did not start with a snapshot")
        elif isinstance(message, Batch):
            if message.sequence != self._sequence + 1:
                raise ProtocolError(f"batch {message.sequence} came after batch {self._sequence}")
            self._advance(message)
            self._cues.add(message.commands, self._live)
        elif isinstance(message, Define):
            self._live.define(message.definitions)
        elif isinstance(message, Tier):
            self.tier = TIERS[self._pinned] if self._pinned else message
        else:
            raise ProtocolError(f"the server sent a {type(message).__name__}")

    def _restart(self, snapshot: Snapshot) -> None:
        known = self._live.definitions
        if snapshot.epoch != self._epoch:
            self._epoch, self._pruned_at, known = snapshot.epoch, 0.0, {}
            self._playhead, self._cues = Playhead(snapshot.interval_ms / 1000), CueQueue()
        self._live = LiveSet()
        self._live.define(known | snapshot.definitions)
        self._advance(snapshot)
        self._cues.restart(self._live, self._live.room_time(snapshot.wall_ms / 1000))
        self.snapshots += 1
        self.problem = None
        self._synced.set()

    def _advance(self, message: Snapshot | Batch) -> None:
        live, wall = self._live, message.wall_ms / 1000
        if missing := needed_definitions(message.commands) - live.definitions.keys():
            raise ProtocolError(f"the server used look or name {min(missing)} without defining it")
        self._sequence = message.sequence
        live.apply(message.commands)
        self._playhead.observe(wall, time.monotonic(), isinstance(message, Batch) and KEY in message.commands)
        # Pruned here rather than when drawing, so that a viewer that is out of sight does not grow.
        if wall >= self._pruned_at + 1:
            self._pruned_at = wall
            oldest = live.room_time(wall - MAX_LAG)
            oldest = oldest if self.keep_from is None else min(oldest, self.keep_from)
            live.prune(oldest)
            self._cues.take(oldest)


@contextlib.asynccontextmanager
async def watch(url: str = DEFAULT_URL, *, quality: str | None = None, timeout: float = 10.0) -> AsyncIterator[Session]:
    """A session that has its first snapshot."""
    async with Session(url, quality=quality) as session:
        await session.ready(timeout)
        yield session

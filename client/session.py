"""Follows a room's stream: keeps its live set and its time, and reconnects by itself."""

import asyncio
import contextlib
import functools
import logging
import random
import threading
import time
from collections.abc import AsyncIterator, Callable
from typing import Self

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from emberwire.protocol import checks, messages
from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.cues import Cue, CueQueue
from emberwire.protocol.live import LiveSet, Moment, needed_definitions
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
from emberwire.protocol.recording.index import MAX_MARKS
from emberwire.protocol.recording.reader import Marker, markers_in
from emberwire.protocol.records import KEY, MARK, MAX_LAG, REEL, SHOT, Commands

from .dial import DEFAULT_URL, Connection, ConnectionFailed, dialled, room_url
from .playhead import Playhead
from .transport import Playback, Transport, playback_of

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
        self.epoch: int | None = None  # It changes when the room is a new one.
        self.transport = Transport(self._send)
        self._pinned: str | None = None
        self._marks: dict[bytes, None] = {}
        self._follower: Callable[[Snapshot | Batch, LiveSet], None] | None = None
        self._heard_wall = 0.0
        self._lock = threading.Lock()
        self._live = LiveSet()
        self._cues = CueQueue()
        self._playhead = Playhead(0)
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
        return self.moment()[:2]

    def moment(self) -> Moment:
        """`now`, with the wall time that the director's camera goes by."""
        with self._lock:
            wall = self._live.recorded_wall(self._wall_now())
            return Moment(self._live.copy(), self._live.clock_time(wall), wall)

    def playback(self) -> Playback | None:
        """None unless this is a replay, or a room that is being recorded."""
        with self._lock:
            return playback_of(self._live, self._wall_now())

    def markers(self) -> list[Marker]:
        """Those of a recorded room that were set before the viewer came are known once it has rewound."""
        with self._lock:
            reels = self._live[REEL]
            return sorted(markers_in(b"".join(self._marks), float(reels["first"][-1]))) if len(reels) else []

    def follow(self, follower: Callable[[Snapshot | Batch, LiveSet], None] | None) -> tuple[LiveSet, float]:
        """Have each message passed on, with the live set that has taken it. Returns that set and its wall time now."""
        self._follower = follower
        return self._live, self._heard_wall

    def _wall_now(self) -> float:
        return self._playhead.wall_at(time.monotonic()) if self.snapshots else 0.0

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

    async def _read(self, connection: Connection) -> None:
        self._connection, self._sequence = connection, None
        try:
            if self._pinned:
                await connection.send(messages.encode(Pin(self._pinned)))
            async with asyncio.timeout(SILENCE_LIMIT) as silence:
                connection.on_data = functools.partial(_put_off, silence)
                while True:
                    data = await connection.recv()
                    self.bytes_received += len(data)
                    message = messages.decode(data)
                    with self._lock:
                        self._apply(message)
                    if self._follower and isinstance(message, (Snapshot, Batch)):
                        self._follower(message, self._live)
        finally:
            self._connection = connection.on_data = None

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
        known, wall = self._live.definitions, snapshot.wall_ms / 1000
        was_replay = self._live.is_replay
        if snapshot.epoch != self.epoch:
            self.epoch, self._pruned_at, self._marks, known = snapshot.epoch, 0.0, {}, {}
            self._playhead, self._cues = Playhead(snapshot.interval_ms / 1000), CueQueue()
        self._live = LiveSet()
        self._live.define(known | snapshot.definitions)
        self._advance(snapshot)
        if was_replay or self._live.is_replay:  # The playhead has jumped, so what was to come no longer is.
            self._cues = CueQueue()
            self._cues.add(snapshot.commands, self._live)
            self._cues.take(self._live.room_time(wall - self.delay))
        else:
            self._cues.restart(self._live, self._live.room_time(wall))
        self.snapshots += 1
        self.problem = None
        self._synced.set()

    def _advance(self, message: Snapshot | Batch) -> None:
        live, wall = self._live, message.wall_ms / 1000
        if missing := needed_definitions(message.commands) - live.definitions.keys():
            raise ProtocolError(f"the server used look or name {min(missing)} without defining it")
        self._sequence, self._heard_wall = message.sequence, wall
        live.apply(message.commands)
        self._note_marks(message.commands)
        # A replay's keys come well ahead of their time.
        has_keys = (
            isinstance(message, Batch) and not live.is_replay and not message.commands.keys().isdisjoint((KEY, SHOT))
        )
        self._playhead.observe(wall, time.monotonic(), has_keys)
        # Pruned here rather than when drawing, so that a viewer that is out of sight does not grow.
        if wall >= self._pruned_at + 1:
            self._pruned_at = wall
            oldest = live.room_time(wall - MAX_LAG)
            oldest = oldest if self.keep_from is None else min(oldest, self.keep_from)
            live.prune(oldest)
            self._cues.take(oldest)

    def _note_marks(self, commands: Commands) -> None:
        marks = commands.get(MARK, b"")
        for start in range(0, len(marks), MARK.size):
            if len(self._marks) < MAX_MARKS:
                self._marks[marks[start : start + MARK.size]] = None


def _put_off(silence: asyncio.Timeout) -> None:
    if not silence.expired():
        silence.reschedule(asyncio.get_running_loop().time() + SILENCE_LIMIT)


@contextlib.asynccontextmanager
async def watch(url: str = DEFAULT_URL, *, quality: str | None = None, timeout: float = 10.0) -> AsyncIterator[Session]:
    """A session that has its first snapshot."""
    async with Session(url, quality=quality) as session:
        await session.ready(timeout)
        yield session

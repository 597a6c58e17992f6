"""Records a room from outside its server, as a viewer."""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import AsyncIterator
from urllib.parse import unquote, urlsplit

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.live import LiveSet
from emberwire.protocol.messages import Batch, Snapshot
from emberwire.protocol.recording import Recorder, Writer

from .session import Session

logger = logging.getLogger("emberwire.recording")

_SILENT = 2.0  # After this long without a heartbeat, the recording's time stops until the server is back.


class RemoteRecorder:
    """It rides out lost connections, which leave gaps. It ends early if the room restarts or the disk fails."""

    def __init__(self, session: Session, writer: Writer) -> None:
        self.path = writer.path
        self._session = session
        self._epoch = session.epoch
        self._live, self._wall = session.follow(self._hear)
        self._heard_at = time.monotonic()
        self._recorder = Recorder(lambda: writer, self._live, self._wall)
        self._restarted = False
        self._cut_off: str | None = None

    @property
    def duration(self) -> float:
        return self._now() - self._recorder.first

    @property
    def problem(self) -> str | None:
        """Why it has ended early."""
        if self._restarted:
            return "recording stopped: the server has restarted, so the room is a new one"
        if self._session.failure:
            return f"recording stopped: {self._session.failure}"
        return self._recorder.problem or self._cut_off

    async def keep_cutting(self) -> None:
        was_lost = False
        while not self.problem:
            if self._session.problem and not was_lost:
                logger.warning("the connection was lost after %.1f s; trying again", self.duration)
            was_lost = bool(self._session.problem)
            await asyncio.sleep(max(self._recorder.next_due - self._now(), 0.05))
            if not self._restarted and self._now() >= self._recorder.next_due:
                self._recorder.cut(self._live, self._now())

    async def finish(self) -> None:
        self._session.follow(None)
        if self._session.problem:
            self._cut_off = (
                f"the connection was lost after {self._wall - self._recorder.first:.1f} s, and did not return"
            )
        self._recorder.finish(self._live, self._now())
        await asyncio.to_thread(self._recorder.wait)

    def _now(self) -> float:
        return self._wall + min(time.monotonic() - self._heard_at, _SILENT)

    def _hear(self, message: Snapshot | Batch, live: LiveSet) -> None:
        self._restarted |= self._session.epoch != self._epoch
        if self._restarted:
            return
        if isinstance(message, Batch):
            self._recorder.add(message.commands, live, message.wall_ms / 1000)
        else:
            self._recorder.cut(self._live, self._wall)
            self._recorder.miss()
            self._recorder.cut(live, message.wall_ms / 1000)
        self._live, self._wall, self._heard_at = live, message.wall_ms / 1000, time.monotonic()


@contextlib.asynccontextmanager
async def record(url: str, path: str | os.PathLike[str], *, timeout: float = 10.0) -> AsyncIterator[RemoteRecorder]:
    """Record the room at `url` for as long as the block lasts. The file must be new."""
    async with Session(url) as session:
        await session.ready(timeout)
        if (playback := session.playback()) and playback.source == "file":
            raise BadInput(f"{session.url} is a replay; `emberwire cut` copies from its file")
        room = checks.name("room", unquote(urlsplit(session.url).path.rpartition("/")[2]))
        recorder = RemoteRecorder(session, Writer(path, room))
        cutting = asyncio.create_task(recorder.keep_cutting())
        try:
            yield recorder
        finally:
            cutting.cancel()
            await recorder.finish()

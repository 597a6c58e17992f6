"""Serves a recording to any number of viewers, each from its start."""

import asyncio
import os
import secrets
from typing import Self

from websockets.asyncio.server import ServerConnection

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.live import LiveSet
from emberwire.protocol.messages import DEFAULT_PORT, DEFAULT_ROOM, SPEEDS
from emberwire.protocol.recording import Recording

from .endpoints import hang_up, listen_to
from .gate import Gate, Route
from .lane import QUEUE_LIMIT, Lane
from .projector import Projector
from .viewer import Viewer


class ReplayServer(Gate):
    """Use it as `async with ReplayServer(path)`. `room` is the name to serve it by, in place of the usual two."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        host: str = "127.0.0.1",
        port: int = DEFAULT_PORT,
        *,
        loop: bool = False,
        speed: float = 1.0,
        room: str | None = None,
    ) -> None:
        super().__init__(host, port)
        self._path = path
        self._loop, self._speed = checks.flag("loop", loop), checks.number("speed", speed, *SPEEDS)
        self._room = None if room is None else checks.name("room", room)
        self.recording: Recording

    async def __aenter__(self) -> Self:
        self.recording = await asyncio.to_thread(Recording, self._path)
        try:
            return await super().__aenter__()
        except BaseException:
            self.recording.close()
            raise

    async def __aexit__(self, *exception: object) -> None:
        await super().__aexit__()
        self.recording.close()

    def _check(self, route: Route) -> None:
        if route.control:
            raise BadInput("this server replays a recording, and takes no requests")
        if checks.name("room", route.room) not in (
            (self._room,) if self._room else (DEFAULT_ROOM, self.recording.room)
        ):
            raise BadInput(f"this server replays a recording, and has no room {route.room!r}")

    async def _handle(self, connection: ServerConnection, route: Route) -> None:
        # The viewer's clock starts where the room's did, so one that knows nothing of replays sees it as it happened.
        clock = asyncio.get_running_loop().time
        began = clock() - self.recording.first
        viewer, lane = Viewer(connection), Lane(LiveSet(), secrets.randbits(32), route.rate, QUEUE_LIMIT)
        viewer.governor.pinned = route.pinned
        projector = Projector(self.recording, viewer, lane, lambda: clock() - began)
        projector.looping, projector.speed = self._loop, self._speed

        async def project() -> None:
            try:
                await projector.run()
            except BadInput as error:
                await hang_up(connection, error)

        projecting = asyncio.create_task(project())
        try:
            await listen_to(viewer, projector.hear)
        finally:
            projecting.cancel()

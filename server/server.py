"""The WebSocket server, and its rooms."""

import asyncio
import functools
import os
import weakref
from collections.abc import Iterable, Iterator
from typing import Self

from websockets.asyncio.server import ServerConnection

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.messages import DEFAULT_PORT, DEFAULT_ROOM
from emberwire.protocol.recording import Recorder, Writer

from .endpoints import serve_control, serve_viewer
from .feed import Feed
from .gate import Gate, Route
from .lane import QUEUE_LIMIT
from .loading import StrPath
from .play import Play
from .plugins import installed_catalogue
from .recipe import Catalogue
from .recordings import checked_folder, writer_in
from .reloading import Reloader
from .room import Room
from .viewer import Viewer

MAX_ROOMS = 10_000


class Server(Gate):
    """Use it as `async with Server() as server`. Port 0 picks a free one, which `port` then gives.

    `recipes` names files or folders to lay over the catalogue, and `reload` follows edits to them: docs/extending.md.
    `record` names a folder in which to record every room: docs/recordings.md.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = DEFAULT_PORT,
        *,
        catalogue: Catalogue | None = None,
        recipes: StrPath | Iterable[StrPath] = (),
        reload: bool = False,
        record: StrPath | None = None,
        viewer_queue_limit: int = QUEUE_LIMIT,
    ) -> None:
        super().__init__(host, port)
        paths = [recipes] if isinstance(recipes, (str, os.PathLike)) else list(recipes)
        if checks.flag("reload", reload) and not paths:
            raise BadInput("reload=True needs recipes=PATH, the file or folder to watch")
        base = catalogue or installed_catalogue()
        files = Reloader(paths, base, self._plays) if paths else None
        self.catalogue = files.catalogue if files else base
        self._reloader = files if reload else None
        self._watching: asyncio.Task[None] | None = None
        self._queue_limit = checks.whole("viewer_queue_limit", viewer_queue_limit, 1, 1 << 30)
        self._feeds: dict[str, Feed] = {}
        self._folder = None if record is None else checked_folder(record)
        self._finishing: weakref.WeakSet[Recorder] = weakref.WeakSet()  # Each is held by its thread until it is done.
        self._closed = False

    async def __aenter__(self) -> Self:
        if self._closed:  # Entered again, it starts afresh, as after a restart.
            self._feeds, self._closed = {}, False
        if self._reloader:
            await self._reloader.prepare()
        await super().__aenter__()
        if self._reloader:
            self._watching = asyncio.create_task(self._reloader.watch())
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._closed = True
        if self._watching:
            self._watching.cancel()
        for feed in list(self._feeds.values()):
            feed.close()
            self.stop_recording(feed.room.name)
        await super().__aexit__()
        for recorder in list(self._finishing):
            await asyncio.to_thread(recorder.wait)

    def room(self, name: str = DEFAULT_ROOM) -> Room:
        """The room of that name, made if it is new."""
        return self._feed(name).room

    def viewers(self, room: str = DEFAULT_ROOM) -> list[Viewer]:
        return self._feed(room).viewers

    def record(self, room: str, path: StrPath) -> Recorder:
        """Record the room from now on, in a new file."""
        feed = self._feed(room)
        if feed.closed or (feed.recorder and not feed.recorder.problem):
            raise BadInput(f"room {feed.room.name!r} is {'closed' if feed.closed else 'being recorded already'}")
        writer = Writer(os.path.abspath(path), feed.room.name)
        return feed.record(lambda: writer)

    def recorder(self, room: str = DEFAULT_ROOM) -> Recorder | None:
        return self._feed(room).recorder

    def stop_recording(self, room: str = DEFAULT_ROOM) -> Recorder | None:
        """The file is whole a moment later, when the recorder's `wait` returns."""
        recorder = self._feed(room).stop_recording()
        if recorder:
            self._finishing.add(recorder)
        return recorder

    def _plays(self) -> Iterator[Play]:
        return (play for feed in self._feeds.values() for play in feed.room.plays.values())

    def _feed(self, name: str) -> Feed:
        name = checks.name("room", name)
        if name not in self._feeds:
            if len(self._feeds) >= MAX_ROOMS:
                raise BadInput(f"this server already has its limit of {MAX_ROOMS} rooms")
            self._feeds[name] = Feed(name, self.catalogue, self._queue_limit)
            if self._folder and not self._closed:
                self._feeds[name].first_writer = functools.partial(writer_in, self._folder, name)
            if self._closed:
                self._feeds[name].close()
        return self._feeds[name]

    def _check(self, route: Route) -> None:
        self._feed(route.room)

    async def _handle(self, connection: ServerConnection, route: Route) -> None:
        feed = self._feed(route.room)
        if route.control:
            await serve_control(connection, feed)
        else:
            await serve_viewer(connection, feed, route.rate, route.pinned)

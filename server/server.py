"""The WebSocket server: its rooms, its paths, and who may come in."""

import asyncio
import contextlib
import ipaddress
import os
import re
import weakref
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.protocol import State

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.messages import DEFAULT_PORT, DEFAULT_ROOM
from emberwire.protocol.quality import TIERS, Tier
from emberwire.protocol.requests import MAX_REQUEST_BYTES

from .endpoints import serve_control, serve_viewer
from .feed import SLOWEST_RATE, TICK_RATE, Feed
from .loading import StrPath
from .play import Play
from .plugins import installed_catalogue
from .recipe import Catalogue
from .reloading import Reloader
from .room import Room
from .viewer import Viewer

MAX_ROOMS = 10_000
CLOSE_TIMEOUT = 1.0

_PATH = re.compile(r"/rooms/([^/]+)(/control)?/?", re.IGNORECASE)


class _Route(NamedTuple):
    room: str
    control: bool
    rate: int
    pinned: Tier | None


class Server:
    """Use it as `async with Server() as server`. Port 0 picks a free one, which `port` then gives.

    `recipes` names files or folders to lay over the catalogue, and `reload` follows edits to them: docs/extending.md.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = DEFAULT_PORT,
        *,
        catalogue: Catalogue | None = None,
        recipes: StrPath | Iterable[StrPath] = (),
        reload: bool = False,
        viewer_queue_limit: int = 256 * 1024,
    ) -> None:
        self.host = host
        self.port = checks.whole("port", port, 0, 65535)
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
        self._connections: weakref.WeakSet[ServerConnection] = weakref.WeakSet()
        self._closed = False
        self._listener: Listener

    async def __aenter__(self) -> Self:
        connections = self._connections

        class Tracked(ServerConnection):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                connections.add(self)

        if self._closed:  # Entered again, it starts afresh, as after a restart.
            self._feeds, self._closed = {}, False
        if self._reloader:
            await self._reloader.prepare()
        try:
            self._listener = await serve(
                self._serve,
                self.host,
                self.port,
                process_request=self._admit,
                create_connection=Tracked,
                compression=None,
                max_size=MAX_REQUEST_BYTES,
                close_timeout=CLOSE_TIMEOUT,
                backlog=1024,
            )
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise EmberwireError(f"cannot listen on {self.host} port {self.port}: {reason}") from error
        self.port = next(iter(self._listener.sockets)).getsockname()[1]
        if self._reloader:
            self._watching = asyncio.create_task(self._reloader.watch())
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._closed = True
        if self._watching:
            self._watching.cancel()
        for feed in list(self._feeds.values()):
            feed.close()
        self._listener.close()
        try:
            await asyncio.wait_for(self._listener.wait_closed(), CLOSE_TIMEOUT)
        except TimeoutError:  # A peer that has stopped reading, or never spoke, would hold the server open.
            for connection in list(self._connections):
                if connection.state is not State.CLOSED:
                    connection.transport.abort()
            await self._listener.wait_closed()

    def room(self, name: str = DEFAULT_ROOM) -> Room:
        """The room of that name, made if it is new."""
        return self._feed(name).room

    def url(self, room: str = DEFAULT_ROOM) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"ws://{host}:{self.port}/rooms/{quote(checks.name('room', room), safe='')}"

    def viewers(self, room: str = DEFAULT_ROOM) -> list[Viewer]:
        return self._feed(room).viewers

    def _plays(self) -> Iterator[Play]:
        return (play for feed in self._feeds.values() for play in feed.room.plays.values())

    def _feed(self, name: str) -> Feed:
        name = checks.name("room", name)
        if name not in self._feeds:
            if len(self._feeds) >= MAX_ROOMS:
                raise BadInput(f"this server already has its limit of {MAX_ROOMS} rooms")
            self._feeds[name] = Feed(name, self.catalogue, self._queue_limit)
            if self._closed:
                self._feeds[name].close()
        return self._feeds[name]

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        if not self._is_own_origin(request):
            return connection.respond(HTTPStatus.FORBIDDEN, "pages from other origins may not connect\n")
        if request.path.partition("?")[0] == "/healthz":
            return connection.respond(HTTPStatus.OK, "ok\n")
        try:
            route = _route(request.path)
            if route is None:
                return connection.respond(HTTPStatus.NOT_FOUND, "connect to /rooms/NAME or /rooms/NAME/control\n")
            self._feed(route.room)
        except BadInput as error:
            return connection.respond(HTTPStatus.BAD_REQUEST, f"{error}\n")
        return None

    def _is_own_origin(self, request: Request) -> bool:
        origins, hosts = request.headers.get_all("Origin"), request.headers.get_all("Host")
        if not origins:
            return True  # Browsers always send one.
        if len(origins) != 1 or len(hosts) != 1:
            return False
        try:
            origin = urlsplit(origins[0].lower())
        except ValueError:
            return False
        # Any site can point its own name at this address, so a matching Host alone proves nothing.
        trusted = origin.hostname in ("localhost", self.host.lower()) or _is_address(origin.hostname or "")
        return trusted and origin.scheme in ("http", "https") and origin.netloc == hosts[0].lower()

    async def _serve(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        route = _route(connection.request.path)
        assert route is not None
        feed = self._feed(route.room)
        with contextlib.suppress(ConnectionClosed):
            if route.control:
                await serve_control(connection, feed)
            else:
                await serve_viewer(connection, feed, route.rate, route.pinned)


def _route(path_and_query: str) -> _Route | None:
    path, _, query = path_and_query.partition("?")
    match = _PATH.fullmatch(path)
    if not match:
        return None
    options = checks.fields("option", dict(parse_qsl(query)), ("rate", "quality"))
    rate = options.get("rate", str(TICK_RATE))
    return _Route(
        unquote(match[1]),
        bool(match[2]),
        checks.whole("rate", int(rate) if rate.isdecimal() and len(rate) < 9 else rate, SLOWEST_RATE, TICK_RATE),
        checks.lookup("quality tier", options["quality"], TIERS) if "quality" in options else None,
    )


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True

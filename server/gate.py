"""Listens for WebSockets, and decides who may come in and where their path leads."""

import asyncio
import contextlib
import ipaddress
import re
import weakref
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
from emberwire.protocol.messages import DEFAULT_ROOM
from emberwire.protocol.quality import TIERS, Tier
from emberwire.protocol.requests import MAX_REQUEST_BYTES

from .feed import SLOWEST_RATE, TICK_RATE

CLOSE_TIMEOUT = 1.0

_PATH = re.compile(r"/rooms/([^/]+)(/control)?/?", re.IGNORECASE)


class Route(NamedTuple):
    room: str
    control: bool
    rate: int
    pinned: Tier | None


class Gate:
    """Port 0 picks a free one, which `port` then gives."""

    def __init__(self, host: str, port: int) -> None:
        self.host = host
        self.port = checks.whole("port", port, 0, 65535)
        self._connections: weakref.WeakSet[ServerConnection] = weakref.WeakSet()
        self._listener: Listener

    async def __aenter__(self) -> Self:
        connections = self._connections

        class Tracked(ServerConnection):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                connections.add(self)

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
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._listener.close()
        try:
            await asyncio.wait_for(self._listener.wait_closed(), CLOSE_TIMEOUT)
        except TimeoutError:  # A peer that has stopped reading, or never spoke, would hold the server open.
            for connection in list(self._connections):
                if connection.state is not State.CLOSED:
                    connection.transport.abort()
            await self._listener.wait_closed()

    def url(self, room: str = DEFAULT_ROOM) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"ws://{host}:{self.port}/rooms/{quote(checks.name('room', room), safe='')}"

    def _check(self, route: Route) -> None:
        """Raise `BadInput` to turn it away."""
        raise NotImplementedError

    async def _handle(self, connection: ServerConnection, route: Route) -> None:
        raise NotImplementedError

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        if not self._is_own_origin(request):
            return connection.respond(HTTPStatus.FORBIDDEN, "pages from other origins may not connect\n")
        if request.path.partition("?")[0] == "/healthz":
            return connection.respond(HTTPStatus.OK, "ok\n")
        try:
            route = _route(request.path)
            if route is None:
                return connection.respond(HTTPStatus.NOT_FOUND, "connect to /rooms/NAME or /rooms/NAME/control\n")
            self._check(route)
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
        with contextlib.suppress(ConnectionClosed):
            await self._handle(connection, route)


def _route(path_and_query: str) -> Route | None:
    path, _, query = path_and_query.partition("?")
    match = _PATH.fullmatch(path)
    if not match:
        return None
    options = checks.fields("option", dict(parse_qsl(query)), ("rate", "quality"))
    rate = options.get("rate", str(TICK_RATE))
    return Route(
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

"""Opens a room's sockets from an address as people type it."""

import asyncio
import contextlib
import ipaddress
from collections.abc import AsyncIterator, Callable
from typing import Any, cast
from urllib.parse import parse_qsl, quote, urlencode, urlsplit, urlunsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidHandshake, InvalidStatus, InvalidURI
from websockets.protocol import State

from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.messages import DEFAULT_PORT, DEFAULT_ROOM

DEFAULT_URL = f"ws://127.0.0.1:{DEFAULT_PORT}/rooms/{DEFAULT_ROOM}"
MAX_MESSAGE_BYTES = 256 << 20
CLOSE_TIMEOUT = 1.0

_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


class ConnectionFailed(EmberwireError, ConnectionError):
    """The server could not be reached, or went away."""


class Connection(ClientConnection):
    """It tells of bytes as they come, since a large message on a slow link is not silence."""

    on_data: Callable[[], object] | None = None

    def data_received(self, data: bytes) -> None:
        if self.on_data:
            self.on_data()
        super().data_received(data)


def room_url(url: str, *, control: bool = False) -> str:
    """The scheme and the room may be left out, and then so may the port."""
    text = url.strip()
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        host = parts.netloc if parts.port or "://" in text else f"{parts.netloc}:{DEFAULT_PORT}"
    except ValueError as error:
        raise BadInput(f"{url!r} is not an address like {DEFAULT_URL}: {error}") from None
    if parts.scheme not in _SCHEMES or not parts.hostname:
        raise BadInput(f"{url!r} is not an address like {DEFAULT_URL}")
    path, options = quote(parts.path.rstrip("/"), safe="/%"), dict(parse_qsl(parts.query))
    path = path or f"/rooms/{quote(options.pop('room', DEFAULT_ROOM), safe='')}"
    if not path.lower().endswith("/rooms/control"):
        path = path.removesuffix("/control")
    return urlunsplit((_SCHEMES[parts.scheme], host, f"{path}/control" if control else path, urlencode(options), ""))


@contextlib.asynccontextmanager
async def dialled(url: str) -> AsyncIterator[Connection]:
    connection = await dial(url)
    try:
        yield connection
    finally:
        await hang_up(connection)


async def hang_up(connection: ClientConnection) -> None:
    if connection.state is State.CLOSED:
        return
    try:
        # `close` first waits, with no limit, for a peer that has stopped reading.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_TIMEOUT):
                await connection.close()
    finally:
        if connection.protocol.state is not State.CLOSED:
            connection.transport.abort()


async def dial(url: str) -> Connection:
    """Raises `BadInput` if the server turns the address down, since trying again will not help."""
    try:
        # A proxy from the environment cannot reach this machine's own server.
        local = _is_loopback(urlsplit(url).hostname or "")
        options: dict[str, Any] = {"compression": None, "max_size": MAX_MESSAGE_BYTES, "create_connection": Connection}
        return cast(Connection, await connect(url, proxy=None if local else True, **options))
    except (InvalidURI, UnicodeError) as error:
        raise BadInput(str(error)) from None
    except InvalidStatus as error:
        status, reason = error.response.status_code, error.response.body[:300].decode(errors="replace").strip()
        raise (BadInput if 400 <= status < 500 else ConnectionFailed)(f"{url} answered {status}: {reason}") from None
    except (OSError, InvalidHandshake, EOFError) as error:
        raise ConnectionFailed(f"cannot reach {url}; is `emberwire serve` running? ({error})") from error


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified

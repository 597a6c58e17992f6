"""Opens a room's sockets from an address as people type it."""

from urllib.parse import urlsplit, urlunsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidHandshake, InvalidStatus, InvalidURI

from emberwire.protocol.checks import BadInput, EmberwireError
from emberwire.protocol.messages import DEFAULT_PORT, DEFAULT_ROOM

DEFAULT_URL = f"ws://127.0.0.1:{DEFAULT_PORT}/rooms/{DEFAULT_ROOM}"
MAX_MESSAGE_BYTES = 256 << 20

_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


class ConnectionFailed(EmberwireError, ConnectionError):
    """The server could not be reached, or went away."""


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
    path = parts.path.rstrip("/") or f"/rooms/{DEFAULT_ROOM}"
    if not path.lower().endswith("/rooms/control"):
        path = path.removesuffix("/control")
    return urlunsplit((_SCHEMES[parts.scheme], host, f"{path}/control" if control else path, parts.query, ""))


async def dial(url: str) -> ClientConnection:
    """Raises `BadInput` if the server turns the address down, since trying again will not help."""
    try:
        return await connect(url, compression=None, max_size=MAX_MESSAGE_BYTES, close_timeout=1)
    except InvalidURI as error:
        raise BadInput(str(error)) from None
    except InvalidStatus as error:
        status, reason = error.response.status_code, error.response.body[:300].decode(errors="replace").strip()
        raise (BadInput if 400 <= status < 500 else ConnectionFailed)(f"{url} answered {status}: {reason}") from None
    except (OSError, InvalidHandshake, EOFError) as error:
        raise ConnectionFailed(f"cannot reach {url}; is `emberwire serve` running? ({error})") from error

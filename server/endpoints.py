"""What happens on each kind of socket once it is open."""

import json
import logging

import msgpack
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from emberwire.protocol import messages
from emberwire.protocol.messages import ProtocolError
from emberwire.protocol.quality import Tier

from .control import Answer, Control
from .feed import Feed
from .room import Room
from .viewer import Viewer

logger = logging.getLogger("emberwire.server")

MAX_CONTROL_QUEUE = 16 << 20


async def serve_viewer(connection: ServerConnection, feed: Feed, rate: int, pinned: Tier | None) -> None:
    viewer = Viewer(connection)
    viewer.governor.pinned = pinned
    feed.join(viewer, rate)
    try:
        async for data in connection:
            viewer.hear(messages.decode(data))
    except ProtocolError as error:
        await connection.close(CloseCode.POLICY_VIOLATION, str(error).encode("ascii", "replace")[:120].decode())
    finally:
        feed.leave(viewer, rate)


async def serve_control(connection: ServerConnection, room: Room) -> None:
    """Answers and events go out as JSON or msgpack, whichever the last request was."""
    as_text = True

    def send(answer: Answer) -> None:
        transport = connection.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_CONTROL_QUEUE:
            logger.warning("dropped a game that left %d MiB of answers unread", MAX_CONTROL_QUEUE >> 20)
            transport.abort()
        else:
            broadcast([connection], json.dumps(answer, separators=(",", ":")) if as_text else msgpack.packb(answer))

    control = Control(room, send)
    async for data in connection:
        as_text = isinstance(data, str)
        try:
            request = json.loads(data.removeprefix("\ufeff")) if isinstance(data, str) else msgpack.unpackb(data)
        except (ValueError, RecursionError) as error:
            control.refuse(f"this request is not valid {'JSON' if as_text else 'msgpack'}: {error}")
        else:
            control.request(request)

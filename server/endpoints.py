"""What happens on each kind of socket once it is open."""

import asyncio
import ipaddress
import json
import logging
from collections.abc import Callable

import msgpack
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from emberwire.protocol import messages
from emberwire.protocol.checks import BadInput
from emberwire.protocol.messages import ProtocolError, Scrub
from emberwire.protocol.quality import Tier

from .control import Answer, Control
from .feed import Feed
from .pointer import Pointer
from .rewind import Seat
from .viewer import Viewer

logger = logging.getLogger("emberwire.server")

MAX_CONTROL_QUEUE = 16 << 20
_REQUESTS_PER_TURN = 32  # Buffered requests arrive without a pause, and a flood of them would hold up the ticks.

# Python refuses very long integers, which would lose the id. As floats they are merely out of range.
_JSON = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 32 else float(digits))


async def serve_viewer(connection: ServerConnection, feed: Feed, rate: int, pinned: Tier | None) -> None:
    # Nothing says who a viewer is, so only those on this machine may stir the swarm.
    peer = connection.remote_address
    viewer = Viewer(connection, Pointer(feed.room) if peer and ipaddress.ip_address(peer[0]).is_loopback else None)
    viewer.governor.pinned = pinned
    seat = Seat(viewer, feed, rate)
    try:
        await listen_to(viewer, seat.hear)
    finally:
        if viewer.pointer:
            viewer.pointer.lift()
        await seat.leave()


async def listen_to(viewer: Viewer, scrub: Callable[[Scrub], None]) -> None:
    try:
        async for data in viewer.connection:
            if isinstance(data, str):
                raise ProtocolError("this is the viewer socket; send JSON requests to /rooms/NAME/control")
            if isinstance(message := messages.decode(data), Scrub):
                scrub(message)
            else:
                viewer.hear(message)
    except ProtocolError as error:
        await hang_up(viewer.connection, error)


async def hang_up(connection: ServerConnection, error: Exception) -> None:
    await connection.close(CloseCode.POLICY_VIOLATION, str(error).encode("ascii", "replace")[:120].decode())


async def serve_control(connection: ServerConnection, feed: Feed) -> None:
    """A request is answered as it came, in JSON or msgpack, and so are the events of the play that it starts."""

    def write(data: str | bytes) -> None:
        transport = connection.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_CONTROL_QUEUE:
            logger.warning("dropped a game that left %d MiB of answers unread", MAX_CONTROL_QUEUE >> 20)
            transport.abort()
        else:
            broadcast([connection], data)  # Unlike `send`, it does not wait.

    def send_json(answer: Answer) -> None:
        write(json.dumps(answer, separators=(",", ":")))

    def send_msgpack(answer: Answer) -> None:
        write(msgpack.packb(answer))

    control, count = Control(feed.room, send_json), 0
    async for data in connection:
        if feed.closed:
            continue  # Left unanswered, so that the game sees a lost server and not a bad request.
        control.send = send_json if isinstance(data, str) else send_msgpack
        try:
            request = _parse(data)
        except BadInput as error:
            control.refuse(str(error))
        else:
            control.request(request)
        count += 1
        if count % _REQUESTS_PER_TURN == 0:
            await asyncio.sleep(0)


def _parse(data: str | bytes) -> object:
    try:
        if isinstance(data, str):
            return _JSON.decode(data.removeprefix("\ufeff"))
        # Bad keys and bad text are let through, to be refused by name and with the request's id.
        return msgpack.unpackb(data, strict_map_key=False, unicode_errors="surrogateescape")
    except (ValueError, TypeError, RecursionError) as error:
        kind = "JSON" if isinstance(data, str) else "msgpack (send JSON in text frames)"
        raise BadInput(f"this request is not valid {kind}: {str(error) or type(error).__name__}") from None

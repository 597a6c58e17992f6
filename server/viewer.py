"""One viewer's connection: what it has been told, and how much is queued for it."""

import contextlib
import socket

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from emberwire.protocol import messages
from emberwire.protocol.messages import Message, Nudge, Pin, Pointing, ProtocolError
from emberwire.protocol.quality import TIERS, Report, Tier

from .governor import Governor
from .pointer import Pointer

# The kernel would otherwise hold minutes of stale stream for a viewer that has stopped reading.
_KERNEL_BUFFER = 128 * 1024


def framed(message: Message) -> bytes:
    """A whole WebSocket frame, the same for every viewer, so that it is built once."""
    return Frame(Opcode.BINARY, messages.encode(message)).serialize(mask=False)


class Viewer:
    """Without a `pointer`, it may only watch."""

    def __init__(self, connection: ServerConnection, pointer: Pointer | None = None) -> None:
        self.connection = connection
        self.pointer = pointer
        self.governor = Governor()
        self.known: set[int] = set()  # The definitions that it has.
        self.stalled_since: float | None = None
        self.resyncs = 0
        self.allowance = 0  # Bytes that it may queue beyond the limit, while a snapshot is on its way.
        self._told: Tier | None = None
        with contextlib.suppress(OSError):  # It may have hung up already.
            raw = connection.transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)

    @property
    def tier(self) -> Tier:
        return self.governor.tier

    @property
    def queued_bytes(self) -> int:
        return self.connection.transport.get_write_buffer_size()

    def write(self, frame: bytes) -> None:
        connection = self.connection
        if connection.protocol.state is State.OPEN and not connection.transport.is_closing():
            connection.transport.write(frame)

    def hear(self, message: Message) -> None:
        if isinstance(message, Report):
            self.governor.observe(message)
        elif isinstance(message, Pin):
            self.governor.pinned = TIERS[message.tier] if message.tier else None
        elif isinstance(message, (Pointing, Nudge)):
            if self.pointer:
                self.pointer.hear(message)
        else:
            raise ProtocolError("a viewer may only report its frames, pin a tier, stir a swarm or scrub")
        if self._told:  # A replay's first snapshot may still be on its way, and nothing may come before it.
            self.tell_tier()

    def tell_tier(self) -> None:
        if self.tier != self._told and self.stalled_since is None:
            self._told = self.tier
            self.write(framed(self.tier))

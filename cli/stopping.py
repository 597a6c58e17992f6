"""How the commands that run until they are told to stop are told."""

import asyncio
import contextlib
import signal
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emberwire.server.gate import Gate


def stop_signal(*, interrupt: bool = False) -> asyncio.Event:
    """Set by SIGTERM, and with `interrupt` by Ctrl-C too."""
    stopping = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # Windows has no such handlers.
        for number in (signal.SIGTERM, signal.SIGINT) if interrupt else (signal.SIGTERM,):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    return stopping


async def serve_until_stopped(server: "Gate") -> None:
    stopping = stop_signal()
    async with server:
        print(f"serving {server.url()}", flush=True)
        await stopping.wait()

"""`emberwire serve`."""

import asyncio
import contextlib
import signal
from argparse import Namespace

from emberwire.protocol.messages import DEFAULT_PORT
from emberwire.server import Server
from emberwire.server.loading import load_catalogue


def run(arguments: Namespace) -> None:
    port = DEFAULT_PORT if arguments.port is None else arguments.port
    asyncio.run(_serve(Server(arguments.host, port, catalogue=load_catalogue(*arguments.recipes))))


async def _serve(server: Server) -> None:
    stopping = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with server:
        print(f"serving {server.url()}", flush=True)
        await stopping.wait()

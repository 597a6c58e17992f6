"""`emberwire serve`."""

import asyncio
import contextlib
import logging
import signal
from argparse import Namespace

from emberwire.protocol.messages import DEFAULT_PORT
from emberwire.server import BadInput, Server


def run(arguments: Namespace) -> None:
    if arguments.reload and not arguments.recipes:
        raise BadInput("--reload needs --recipes PATH, the file or folder to watch")
    logging.getLogger("emberwire.server.loading").setLevel(logging.INFO)  # Says when an edit has been taken up.
    port = DEFAULT_PORT if arguments.port is None else arguments.port
    asyncio.run(_serve(Server(arguments.host, port, recipes=arguments.recipes, reload=arguments.reload)))


async def _serve(server: Server) -> None:
    stopping = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # Windows has no such handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with server:
        print(f"serving {server.url()}", flush=True)
        await stopping.wait()

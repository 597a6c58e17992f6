"""`emberwire replay`."""

import asyncio
from argparse import Namespace

from emberwire.protocol.messages import DEFAULT_PORT
from emberwire.server import ReplayServer

from .stopping import serve_until_stopped


def run(arguments: Namespace) -> None:
    port = DEFAULT_PORT if arguments.port is None else arguments.port
    server = ReplayServer(arguments.file, arguments.host, port, loop=arguments.loop, speed=arguments.speed)
    asyncio.run(serve_until_stopped(server))

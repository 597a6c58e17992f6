"""`emberwire serve`."""

import asyncio
import logging
from argparse import Namespace

from emberwire.protocol.messages import DEFAULT_PORT
from emberwire.server import BadInput, Server

from .stopping import serve_until_stopped


def run(arguments: Namespace) -> None:
    if arguments.reload and not arguments.recipes:
        raise BadInput("--reload needs --recipes PATH, the file or folder to watch")
    logging.getLogger("emberwire.server.loading").setLevel(logging.INFO)  # Says when an edit has been taken up.
    port = DEFAULT_PORT if arguments.port is None else arguments.port
    options = {name: getattr(arguments, name) for name in ("recipes", "reload", "record")}
    asyncio.run(serve_until_stopped(Server(arguments.host, port, **options)))

"""`emberwire play`."""

import asyncio
import json
from argparse import Namespace

from emberwire.client import EmberwireError, RemotePlay, connect
from emberwire.client.dial import DEFAULT_URL
from emberwire.protocol.events import to_message

from .stopping import stop_signal


def run(arguments: Namespace) -> None:
    asyncio.run(_play(arguments))


async def _play(arguments: Namespace) -> None:
    options = {name: getattr(arguments, name) for name in ("source", "target", "seed", "power", "scale", "color")}
    async with connect(arguments.url or DEFAULT_URL) as room:
        play = await room.play(arguments.name, arguments.element, params=dict(arguments.param), **options)
        stopping = asyncio.create_task(_stop_on_sigterm(play))
        try:
            async for event in play.events():
                print(json.dumps(to_message(event)), flush=True)
        except (asyncio.CancelledError, BrokenPipeError):  # Ctrl-C should not leave a lasting effect behind.
            await play.stop()
            raise
        finally:
            stopping.cancel()
    if play.end and play.end.reason in ("error", "lost"):
        raise EmberwireError(f"the play ended with the reason {play.end.reason!r}")


async def _stop_on_sigterm(play: RemotePlay) -> None:
    await stop_signal().wait()
    await play.stop()

"""`emberwire demo`: a server, a game and a viewer, joined by a real socket."""

import asyncio
import contextlib
from argparse import Namespace
from collections.abc import AsyncIterator
from pathlib import Path

from emberwire.client import BadInput, export
from emberwire.client.render.window import has_display
from emberwire.protocol import checks
from emberwire.protocol.facade import LoopThread
from emberwire.server import Server

from . import picture, view
from .footage import joined, shots
from .scenes import SCENES
from .scenes.scene import ROUND
from .schedule import evenly

_VIDEO = "out/demo.mp4"


def run(arguments: Namespace) -> None:
    name = checks.one_of("scene", arguments.scene, SCENES)
    if not arguments.output and has_display():
        with LoopThread(_hosted(name, arguments.port)) as url:
            print(f"serving {url}", flush=True)
            view.show(arguments, url, SCENES[name].camera)
        return
    path = Path(arguments.output or _VIDEO)
    if path.suffix.lower() != ".mp4":
        raise BadInput(f"the demo writes an MP4, so {str(path)!r} should end in .mp4")
    export.check_writable(path)
    size, fps = picture.size_from(arguments), picture.fps_from(arguments, 30)
    times = evenly(0, picture.duration_from(arguments) or ROUND, 1 / fps)
    camera = picture.camera_from(arguments, SCENES[name].camera)
    offscreen = picture.offscreen_from(arguments, size, picture.models_from(arguments))
    with LoopThread(_hosted(name, arguments.port)) as url, LoopThread(joined(url)) as footage:
        print(f"serving {url}, and recording a viewer of it", flush=True)
        drawn = offscreen.film(shots(footage, times, picture.rig_from(arguments), camera))
        with export.drawn_ahead(drawn) as ready, picture.with_progress(ready, len(times)) as frames:
            export.write_video(path, frames, size, fps, transparent=False, loops=False)
    print(f"wrote {path.resolve()}")


@contextlib.asynccontextmanager
async def _hosted(scene: str, port: int) -> AsyncIterator[str]:
    async with Server(port=port) as server, asyncio.TaskGroup() as tasks:
        game = tasks.create_task(SCENES[scene].game(server.room(scene)))
        yield server.url(scene)
        game.cancel()

"""`emberwire demo`: a server, a game and a viewer, joined by a real socket."""

import asyncio
import contextlib
import math
import time
from argparse import Namespace
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from emberwire.client import BadInput, Session, export, watch
from emberwire.client.render import Camera, Offscreen
from emberwire.client.render.window import has_display
from emberwire.protocol import checks
from emberwire.protocol.facade import LoopThread
from emberwire.protocol.layout import Rows
from emberwire.server import Server

from . import picture, view
from .scenes import SCENES
from .scenes.scene import ROUND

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
    count = math.ceil((picture.duration_from(arguments) or ROUND) * fps - 1e-6)
    camera = picture.camera_from(arguments, SCENES[name].camera)
    offscreen = picture.offscreen_from(arguments, size, picture.models_from(arguments))
    with LoopThread(_hosted(name, arguments.port)) as url, LoopThread(watch(url)) as session:
        print(f"serving {url}, and recording a viewer of it", flush=True)
        with picture.with_progress(_recorded(session, offscreen, camera, count, fps), count) as frames:
            export.write_video(path, frames, size, fps)
    print(f"wrote {path.resolve()}")


@contextlib.asynccontextmanager
async def _hosted(scene: str, port: int) -> AsyncIterator[str]:
    async with Server(port=port) as server, asyncio.TaskGroup() as tasks:
        game = tasks.create_task(SCENES[scene].game(server.room(scene)))
        yield server.url(scene)
        game.cancel()


def _recorded(session: Session, offscreen: Offscreen, camera: Camera, count: int, fps: float) -> Iterator[Rows]:
    """Evenly spaced frames of the live stream. A slow adapter simply falls behind it."""
    start = max(session.now()[1], 0.05)
    for number in range(count):
        session.keep_from = moment = start + number / fps
        while (early := moment - session.now()[1]) > 0:
            time.sleep(early)
        yield offscreen.frame(session.now()[0], moment, camera)

"""`emberwire view`."""

import secrets
from argparse import Namespace
from pathlib import Path

from emberwire.client import Session
from emberwire.client.dial import DEFAULT_URL
from emberwire.client.render import Camera
from emberwire.client.render.cameras import Cameras
from emberwire.client.render.window import Window
from emberwire.protocol.facade import LoopThread
from emberwire.server import ReplayServer

from . import picture


def run(arguments: Namespace) -> None:
    if not picture.is_recording(arguments.url or DEFAULT_URL):
        show(arguments, arguments.url or DEFAULT_URL, Camera())
        return
    room = secrets.token_hex(16)  # Other users of this machine can reach the port, but cannot name the room.
    with LoopThread(ReplayServer(arguments.url, port=0, room=room)) as server:
        # A name that is not valid Unicode could not be passed to the window system.
        name = "".join(filter(str.isprintable, Path(arguments.url).name))
        show(arguments, server.url(room), Camera(), f"{name} - Emberwire")


def show(arguments: Namespace, url: str, camera: Camera, title: str = "Emberwire") -> None:
    size, fps, duration = (
        picture.size_from(arguments),
        picture.fps_from(arguments, 60),
        picture.duration_from(arguments),
    )
    cameras = Cameras(picture.camera_from(arguments, camera), picture.rig_from(arguments))
    effects, models = picture.effects_from(arguments), picture.models_from(arguments)
    # The network has a thread of its own, so that a slow frame does not look like jitter.
    with LoopThread(Session(url, quality=arguments.quality)) as session:
        window = Window(session, cameras, size, fps, effects, title)
        for name, model in models.items():
            window.viewer.renderer.load_model(model, name)
        window.run(duration)

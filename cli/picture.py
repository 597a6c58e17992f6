"""What the commands that draw have in common: their options, and a prewarmed offscreen target."""

import contextlib
import dataclasses
import functools
import os
import signal
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from tqdm import tqdm

from emberwire.client.render import Camera, Model, Offscreen, Renderer, ScreenEffects, open_device, read_model
from emberwire.client.render.device import MAX_TEXTURE_SIZE
from emberwire.client.render.rigs import Following, Rig, directed
from emberwire.client.render.wardrobe import EVERY_ACTOR
from emberwire.protocol import checks
from emberwire.protocol.quality import BEST, TIERS
from emberwire.protocol.recording.container import SUFFIX

T = TypeVar("T")


def size_from(arguments: Namespace, default: tuple[int, int] = (1280, 720)) -> tuple[int, int]:
    width, height = arguments.size or default
    return checks.whole("width", width, 1, MAX_TEXTURE_SIZE), checks.whole("height", height, 1, MAX_TEXTURE_SIZE)


def fps_from(arguments: Namespace, default: float) -> float:
    return default if arguments.fps is None else checks.number("--fps", arguments.fps, 1, 1000)


def duration_from(arguments: Namespace) -> float | None:
    return None if arguments.duration is None else checks.number("--duration", arguments.duration, 0.001, 3600)


def camera_from(arguments: Namespace, default: Camera) -> Camera:
    """The one to use while the rig gives none."""
    choice = arguments.camera
    if choice is None or choice.kind != "fixed" or not (numbers := choice.numbers):
        return default
    return Camera(tuple(numbers[:3]), tuple(numbers[3:6]) or default.target, *numbers[6:])


def rig_from(arguments: Namespace) -> Rig | None:
    """Unless told otherwise, the camera is the director's whenever the room has one."""
    choice = arguments.camera
    if choice is None or choice.kind == "director":
        return directed
    return Following(choice.anchor, tuple(choice.numbers[:3]), *choice.numbers[3:]) if choice.kind == "follow" else None


def is_recording(what: str) -> bool:
    """Rather than an address or a recipe's name."""
    if "://" in what:
        return False
    is_path = what.startswith((".", "/")) or what.strip().casefold().endswith(SUFFIX)
    return is_path or os.path.isfile(what) or os.path.isfile(what + SUFFIX)


def effects_from(arguments: Namespace) -> ScreenEffects:
    names = [field.name for field in dataclasses.fields(ScreenEffects)]
    effects = ScreenEffects(**checks.fields("screen effect", dict(arguments.screen), names))
    return effects.reduced_motion() if arguments.reduced_motion else effects


def models_from(arguments: Namespace, unnamed: str = EVERY_ACTOR) -> dict[str, Model]:
    """A bare file goes to `unnamed`."""
    read = functools.cache(read_model)
    return {
        checks.name("--model's NAME", unnamed if name is None else name): read(path) for name, path in arguments.model
    }


def offscreen_from(arguments: Namespace, size: tuple[int, int], models: Mapping[str, Model]) -> Offscreen:
    tier, effects = checks.lookup("quality tier", arguments.quality or BEST.name, TIERS), effects_from(arguments)
    offscreen = prewarmed(size)
    offscreen.renderer.tier, offscreen.renderer.effects = tier, effects
    for name, model in models.items():
        offscreen.renderer.load_model(model, name)
    return offscreen


def prewarmed(size: tuple[int, int]) -> Offscreen:
    renderer = Renderer(open_device())
    with tqdm(desc="prewarm", unit="step", leave=False, disable=None) as bar:
        for done, bar.total in renderer.prewarm():
            bar.update(done - bar.n)
    return Offscreen(renderer, size)


@contextlib.contextmanager
def with_progress(frames: Iterable[T], total: int) -> Iterator[Iterator[T]]:
    """`frames` behind a progress bar. Ctrl-C and SIGTERM stop it between two frames.

    Raised at once, the interrupt could land in one of wgpu's finalisers, and Python would drop it.
    """
    signals: list[int] = []

    def counted() -> Iterator[T]:
        for frame in frames:
            if signals:
                raise KeyboardInterrupt
            yield frame
            bar.update()
        for number in (signal.SIGINT, signal.SIGTERM):  # The drawing is over, and a GIF has yet to be encoded.
            signal.signal(number, signal.default_int_handler)
        if signals:
            raise KeyboardInterrupt

    with contextlib.ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, lambda got, _: signals.append(got)))
        bar = stack.enter_context(tqdm(total=total, desc="render", unit="frame", mininterval=0.5))
        yield counted()

"""`emberwire render`."""

import contextlib
import json
import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from emberwire.client import export
from emberwire.client.dial import room_url
from emberwire.client.render import Camera, Model
from emberwire.client.render.repeating import repeating
from emberwire.client.render.wardrobe import EVERY_ACTOR
from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.facade import LoopThread
from emberwire.protocol.recording import Recording
from emberwire.protocol.recording.container import SUFFIX
from emberwire.protocol.records import ACTORS, BODY
from emberwire.server.loading import load_catalogue

from . import picture
from .footage import Footage, RecordedFootage, first_camera, joined, shots
from .output import Output
from .preview import Preview
from .schedule import schedule_from

_SPEEDS = 0.1, 8
_PLAY_OPTIONS: dict[str, object] = {"element": None, "seed": None, "param": [], "scale": 1, "color": None}
_ADDRESS = re.compile(r"://|:\d+(/|\s*$)|/rooms/|^\s*(localhost|\d+(\.\d+){3})\s*$")


def run(arguments: Namespace) -> None:
    speed = checks.number("--speed", arguments.speed, *_SPEEDS)
    if arguments.end is not None and arguments.duration is not None:
        raise BadInput("--to and --duration both say where to end, so give only one")
    with _opened(arguments) as (footage, output):
        times, lead, period, starts_anywhere = schedule_from(arguments, footage, output, speed)
        size = picture.size_from(arguments, output.default_size)
        output.check(len(times), size, arguments.stats)
        models, camera = _models(arguments, footage), _fallback_camera(arguments, footage, times, size)
        offscreen = picture.offscreen_from(arguments, size, models)
        renderer = offscreen.renderer
        renderer.transparent, renderer.speed = arguments.transparent, speed
        renderer.repeat = period if isinstance(footage, Preview) and footage.settled is not None else 0.0

        film = shots(footage, lead + times, picture.rig_from(arguments), camera)
        film = repeating(film, period) if renderer.repeat else film
        # Figures are about one frame at a time, with no encoder to share the machine.
        drawn = (offscreen.frame(*shot) for shot in film) if arguments.stats else offscreen.film(film)
        drawn = export.looped(drawn, len(times), len(lead)) if lead else drawn
        drawn = export.cut_calmly(drawn, len(lead)) if starts_anywhere else drawn
        with (
            (contextlib.nullcontext if arguments.stats else export.drawn_ahead)(drawn) as ready,
            picture.with_progress(ready, len(times)) as frames,
        ):
            output.write(frames, times, size, loops=period > 0)
    if arguments.stats:
        with export.finished_file(Path(arguments.stats)) as scratch:
            scratch.write_text(json.dumps(offscreen.stats(), indent=2) + "\n", encoding="utf-8")
    print(f"wrote {output.name}")


@contextlib.contextmanager
def _opened(arguments: Namespace) -> Iterator[tuple[Footage, Output]]:
    what, catalogue = arguments.what, load_catalogue(*arguments.recipes)
    name = what.strip().casefold()
    is_recipe = name in catalogue.recipes and not name.endswith(SUFFIX)
    is_room = not picture.is_recording(what) and _ADDRESS.search(name)
    if is_recipe or not (is_room or picture.is_recording(what) or "/" in what):
        options = {option: getattr(arguments, option) for option in ("seed", "scale", "color")}
        preview = Preview(catalogue, what, arguments.element, params=dict(arguments.param), **options)
        yield preview, _output(arguments, name, ".png")
        return
    for option, usual in _PLAY_OPTIONS.items():
        if getattr(arguments, option) != usual:
            raise BadInput(f"--{option} is for a recipe, and not for a {'room' if is_room else 'recording'}")
    if not is_room:
        with Recording(what) as recording:
            yield RecordedFootage(recording), _output(arguments, recording.path.stem, ".webm")
        return
    url = room_url(what)
    output = _output(arguments, Path(unquote(urlsplit(url).path)).name, ".webm")
    if arguments.duration is None and arguments.end is None and arguments.at is None:
        raise BadInput("a live room has no end, so give --duration, --to or --at")
    with LoopThread(joined(url)) as footage:
        yield footage, output


def _output(arguments: Namespace, stem: str, transparent_suffix: str) -> Output:
    one_moment, sheet, transparent = arguments.at is not None, arguments.sheet, arguments.transparent
    name = arguments.output or stem + (".png" if one_moment or sheet else transparent_suffix if transparent else ".mp4")
    return Output(name, picture.fps_from(arguments, 30), transparent=transparent, one_moment=one_moment, sheet=sheet)


def _fallback_camera(arguments: Namespace, footage: Footage, times: list[float], size: tuple[int, int]) -> Camera:
    rig = picture.rig_from(arguments)
    if rig and arguments.camera:
        first = first_camera(footage, times, rig)
        if arguments.camera.kind == "follow":
            return first
    return picture.camera_from(arguments, footage.camera(size[0] / size[1], times))


def _models(arguments: Namespace, footage: Footage) -> dict[str, Model]:
    """For a recipe, a bare file replaces the target, or the caster if it is staged alone."""
    if not arguments.model or not isinstance(footage, Preview):
        return picture.models_from(arguments)
    bodies = footage.live_at(0)[BODY]
    anchors = [name.decode() for name in bodies["name"][bodies["actor"] > 0]]
    models = picture.models_from(arguments, next((name for name in ("foe", "caster") if name in anchors), EVERY_ACTOR))
    for name in models:
        checks.one_of("actor", name, {*anchors, *ACTORS[1:], EVERY_ACTOR})
    return models

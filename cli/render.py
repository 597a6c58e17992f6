"""`emberwire render`."""

import json
import math
from argparse import Namespace
from pathlib import Path

from emberwire.client import export
from emberwire.client.render import Model
from emberwire.client.render.wardrobe import EVERY_ACTOR
from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.records import ACTORS, BODY
from emberwire.server.loading import load_catalogue

from . import picture
from .preview import Preview

_SHEET_TILE = 640, 360


def run(arguments: Namespace) -> None:
    options = {
        "seed": arguments.seed,
        "scale": arguments.scale,
        "color": arguments.color,
        "params": dict(arguments.param),
    }
    preview = Preview(load_catalogue(*arguments.recipes), arguments.what, arguments.element, **options)
    fps, duration = picture.fps_from(arguments, 30), picture.duration_from(arguments) or preview.duration
    still = arguments.sheet or arguments.at is not None
    output = (
        arguments.output
        or f"{checks.name('recipe', arguments.what)}.{'png' if still or arguments.transparent else 'mp4'}"
    )
    path = Path(output)
    is_video, numbered = path.suffix.lower() == ".mp4", export.FRAME_NUMBER.search(output)
    if not is_video and path.suffix.lower() != ".png":
        raise BadInput(f"cannot tell what to write to {output!r}: use FILE.mp4, FILE.png or 'DIR/%04d.png'")
    if is_video and (still or arguments.transparent):
        raise BadInput("--at, --sheet and --transparent write PNG files, not MP4")
    if numbered and (is_video or arguments.sheet):
        raise BadInput(f"a video or a sheet is one file, so {output!r} should have no frame number")
    export.check_writable(export.frame_path(output, 0))
    if arguments.stats:
        export.check_writable(Path(arguments.stats))

    last_hit = preview.hit_times[-1] if preview.hit_times else duration / 2
    if arguments.sheet:
        times = _sheet_times(last_hit if last_hit + 0.5 < duration else duration / 2, duration)
    elif arguments.at is not None:
        times = [checks.number("--at", arguments.at, 0, 86400)]
    elif is_video or numbered:
        times = [number / fps for number in range(math.ceil(duration * fps - 1e-6))] or [0.0]
    else:
        times = [preview.moment]

    size = picture.size_from(arguments, _SHEET_TILE) if arguments.sheet else picture.size_from(arguments)
    camera = picture.camera_from(arguments, preview.camera(size[0] / size[1]))
    offscreen = picture.offscreen_from(arguments, size, _models(arguments, preview))
    offscreen.renderer.transparent = arguments.transparent
    drawn = (offscreen.frame(preview.live_at(time), time, camera) for time in times)
    with picture.with_progress(drawn, len(times)) as frames:
        if is_video:
            export.write_video(path, frames, size, fps)
        elif arguments.sheet:
            export.write_sheet(path, frames, times, arguments.transparent)
        else:
            export.write_frames(output, frames, arguments.transparent)
    if arguments.stats:
        with export.finished_file(Path(arguments.stats)) as scratch:
            scratch.write_text(json.dumps(offscreen.stats(), indent=2) + "\n", encoding="utf-8")
    print(f"wrote {output}")


def _models(arguments: Namespace, preview: Preview) -> dict[str, Model]:
    """A bare file replaces the target, or the caster of a recipe that is staged alone."""
    if not arguments.model:
        return {}
    bodies = preview.live_at(0)[BODY]
    anchors = [name.decode() for name in bodies["name"][bodies["actor"] > 0]]
    models = picture.models_from(arguments, next((name for name in ("foe", "caster") if name in anchors), EVERY_ACTOR))
    for name in models:
        checks.one_of("actor", name, {*anchors, *ACTORS[1:], EVERY_ACTOR})
    return models


def _sheet_times(hit: float, duration: float) -> list[float]:
    """Even steps up to the last hit, then close ones that widen as it dies down."""
    before = [hit * share for share in (0.2, 0.4, 0.58, 0.74, 0.86, 0.96)]
    return before + [hit + (duration - hit) * share for share in (0.02, 0.09, 0.17, 0.28, 0.46, 0.75)]

"""Which moments `emberwire render` draws."""

import math
from argparse import Namespace
from typing import NamedTuple

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput

from . import picture
from .footage import Footage, RecordedFootage
from .moments import seconds_of, span_of
from .output import Output
from .preview import Preview

_LATEST = 86400  # Seconds into a recipe or a live room.
_MAX_FRAMES = 4_000_000
_SHEET_TILES = 12
_LOOP_FADE = 0.6  # Seconds.


class Schedule(NamedTuple):
    times: list[float]
    lead: list[float]  # For a loop, the moments just before the first, which its end fades into.
    period: float = 0.0  # Of a loop.
    starts_anywhere: bool = False


def evenly(start: float, end: float, step: float) -> list[float]:
    """From `start`, and short of `end`."""
    count = max(math.ceil((end - start) / step - 1e-6), 1)
    if count > _MAX_FRAMES:
        raise BadInput(
            f"that is {count:,} frames, and the most is {_MAX_FRAMES:,}; use a lower --fps or an earlier --to"
        )
    return [start + number * step for number in range(count)]


def schedule_from(arguments: Namespace, footage: Footage, output: Output, speed: float) -> Schedule:
    is_moving = output.is_film or (output.is_numbered and arguments.at is None)
    if arguments.loop and not is_moving:
        raise BadInput("--loop needs a video, a GIF, an atlas or numbered frames, and not one picture")
    if arguments.at is not None:
        return Schedule([_moment(arguments, footage)], [])
    preview = footage if isinstance(footage, Preview) else None
    has_span = arguments.start is not None or arguments.end is not None
    settled = preview.settled if preview and not has_span else None
    loops = bool(preview and preview.loops and output.is_film and not has_span)
    loops = loops if arguments.loop is None else arguments.loop
    start, end = _span(arguments, footage, settled + _LOOP_FADE if loops and settled is not None else 0)
    if output.is_sheet:
        if preview and not has_span:
            return Schedule(_sheet_times(preview, end), [])
        return Schedule([start + (end - start) * (tile + 0.5) / _SHEET_TILES for tile in range(_SHEET_TILES)], [])
    if not is_moving:
        return Schedule([preview.moment if preview and not has_span else (start + end) / 2], [])
    step = speed / output.fps
    times = evenly(start, end, step)
    if not loops:
        return Schedule(times, [])
    lead = min(math.ceil(_LOOP_FADE / step), len(times) // 2)
    before = [max(start - back * step, 0) for back in range(lead, 0, -1)]
    return Schedule(times, before, len(times) * step, settled is not None)


def _moment(arguments: Namespace, footage: Footage) -> float:
    if arguments.start is not None or arguments.end is not None:
        raise BadInput("--at is one moment, so it does not go with --from or --to")
    if not isinstance(footage, RecordedFootage):
        return checks.number("--at", seconds_of("--at", arguments.at), 0, _LATEST)
    moment, duration = seconds_of("--at", arguments.at, footage.recording.markers), footage.recording.duration
    if moment > duration:
        raise BadInput(f"--at is at {moment:g} s, and the recording lasts {duration:g} s")
    return moment


def _span(arguments: Namespace, footage: Footage, usual_start: float) -> tuple[float, float]:
    duration = picture.duration_from(arguments)
    if isinstance(footage, RecordedFootage):
        start, end = span_of(arguments.start, arguments.end, footage.recording.markers, footage.recording.duration)
        return start, min(end, start + (duration or math.inf))
    start, end = span_of(arguments.start, arguments.end, (), math.inf)
    start = checks.number("--from", start, 0, _LATEST) or usual_start
    if arguments.end is not None:
        return start, checks.number("--to", end, 0, _LATEST)
    if duration:
        return start, start + duration
    assert isinstance(footage, Preview)
    if footage.settled is not None:
        return start, start + footage.duration
    if start >= footage.duration:
        raise BadInput(f"--from is at {start:g} s, and the recipe is over after {footage.duration:.3g} s")
    return start, footage.duration


def _sheet_times(preview: Preview, duration: float) -> list[float]:
    """Even steps up to the last hit, then close ones that widen as it dies down."""
    hit = preview.hit_times[-1] if preview.hit_times and preview.hit_times[-1] + 0.5 < duration else duration / 2
    before = [hit * share for share in (0.2, 0.4, 0.58, 0.74, 0.86, 0.96)]
    return before + [hit + (duration - hit) * share for share in (0.02, 0.09, 0.17, 0.28, 0.46, 0.75)]

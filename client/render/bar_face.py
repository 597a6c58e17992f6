"""Where the scrub bar's parts are, and how they look."""

import bisect
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from emberwire.protocol.recording.reader import Marker

from ..transport import Playback
from .overlay import DIM, EMBER, INK, TEXT
from .patches import Color, Patch, stamped
from .stencils import icon, legible, lettering

RED: Color = 229, 40, 48, 1
MARK: Color = 255, 226, 140, 1
_RAIL: Color = 255, 255, 255, 0.22
_GLOW: Color = 255, 255, 255, 0.13

# In points.
_MARGIN, _PADDING, _HEIGHT = 10, 14, 56
_TRACK_ROW, _BUTTON_ROW, _ROWS_MEET = 14, 38, 25  # From the bar's top.
_NARROWEST, _LOWEST, _ROOMY = 280, 140, 380  # Of windows: the bar shrinks below the first two.
_SNAP = 5
_MAX_TICKS = 160
_TIME = attrgetter("time")


@dataclass(frozen=True)
class BarLayout:
    """In pixels, `scale` of them to a point."""

    size: tuple[int, int]
    scale: float
    top: float
    left: float  # Of the track, as is `right`.
    right: float
    buttons: dict[str, tuple[float, float]]  # Left and right edges.

    @staticmethod
    @functools.lru_cache(4)
    def of(size: tuple[int, int], ratio: float, is_file: bool) -> "BarLayout":
        scale = min(ratio, size[0] / _NARROWEST, size[1] / _LOWEST)
        left, right = (_MARGIN + _PADDING) * scale, size[0] - (_MARGIN + _PADDING) * scale
        names = ("play", "previous", "next") if size[0] >= _ROOMY * scale else ("play",)
        buttons = {name: (left + (28 * n - 6) * scale, left + (28 * n + 22) * scale) for n, name in enumerate(names)}
        last, edge = ("loop", right - 22 * scale) if is_file else ("live", right - 50 * scale)
        buttons |= {"speed": (edge - 46 * scale, edge - 2 * scale), last: (edge, right + 6 * scale)}
        return BarLayout(size, scale, round(size[1] - (_MARGIN + _HEIGHT) * scale), left, right, buttons)

    def part_at(self, x: float, y: float) -> str | None:
        """A button's name, `track`, or `bar` for the rest of it."""
        if y < self.top:
            return None
        if y < self.y_of(_ROWS_MEET):
            return "track"
        return next((name for name, (left, right) in self.buttons.items() if left <= x < right), "bar")

    def y_of(self, points: float) -> float:
        return self.top + round(points * self.scale)

    def x_of(self, share: float) -> float:
        return self.left + (self.right - self.left) * share

    def share_at(self, x: float) -> float:
        return min(max((x - self.left) / (self.right - self.left), 0), 1)

    def marker_at(self, x: float, markers: Sequence[Marker], duration: float) -> Marker | None:
        marker = _nearest(markers, self.share_at(x) * duration)
        return (
            marker if marker and duration and abs(self.x_of(marker.time / duration) - x) <= _SNAP * self.scale else None
        )


def clock_text(seconds: float, hundredths: bool = False) -> str:
    whole, part = divmod(round(seconds * 100), 100)
    hours, minutes, rest = whole // 3600, whole // 60 % 60, whole % 60
    return (f"{hours}:{minutes:02}" if hours else f"{minutes}") + f":{rest:02}" + (f".{part:02}" if hundredths else "")


def caption(marker: Marker) -> str:
    """A name that no font here can show still tells the viewer that there is a marker."""
    return marker.name if legible(marker.name)[1].strip("? ") else "marker"


def resting_face(layout: BarLayout, playback: Playback, share: float) -> list[Patch]:
    (width, height), thickness = layout.size, round(3 * layout.scale)
    line = [] if playback.source == "live" else [Patch(0, height - thickness, width * share, thickness, EMBER)]
    return line if playback.source == "file" else [*line, *_badge(layout, playback)]


def face(
    layout: BarLayout,
    playback: Playback,
    share: float,
    markers: Sequence[Marker],
    hovered: str | None,
    pointer_x: float | None,
) -> list[Patch]:
    """`share` places the handle. With `pointer_x`, a tip names the time there."""
    scale, margin = layout.scale, round(_MARGIN * layout.scale)
    patches = [Patch(margin, layout.top, layout.size[0] - 2 * margin, round(_HEIGHT * scale), INK, 10 * scale)]
    patches += _track(layout, playback, share, markers, hovered == "track")
    patches += _buttons(layout, playback, bool(markers), hovered)
    patches += _readout(layout, playback, markers)
    return patches if pointer_x is None else patches + _tip(layout, playback.duration, markers, pointer_x)


def _track(layout: BarLayout, playback: Playback, share: float, markers: Sequence[Marker], hot: bool) -> list[Patch]:
    scale, middle, handle = layout.scale, layout.y_of(_TRACK_ROW), layout.x_of(share)
    half, radius = max(round((3 if hot else 2) * scale), 1), (7.5 if hot else 6) * scale
    color = RED if playback.source == "live" else EMBER
    wide, tall = max(round(2 * scale), 1), round(6 * scale)
    return [
        Patch(layout.left, middle - half, layout.right - layout.left, 2 * half, _RAIL, half),
        Patch(layout.left, middle - half, handle - layout.left, 2 * half, color, half),
        *(
            Patch(round(layout.x_of(tick) - wide / 2), middle - tall, wide, 2 * tall, MARK, wide / 2)
            for tick in _ticks(markers, playback.duration)
        ),
        Patch(handle - radius, middle - radius, 2 * radius, 2 * radius, TEXT, radius),
    ]


def _ticks(markers: Sequence[Marker], duration: float) -> list[float]:
    """Shares of the duration. Of markers that crowd together, the first stands for them all."""
    ticks, index = [], 0
    while duration > 0 and index < len(markers) and (time := markers[index].time) <= duration:
        ticks.append(time / duration)
        index = bisect.bisect_right(markers, time + duration / _MAX_TICKS, index, key=_TIME)
    return ticks


def _buttons(layout: BarLayout, playback: Playback, has_markers: bool, hovered: str | None) -> list[Patch]:
    scale, middle, patches = layout.scale, layout.y_of(_BUTTON_ROW), []
    jumping = TEXT if has_markers else _RAIL
    looks = {
        "play": (icon("play" if playback.paused else "pause", 16 * scale), TEXT),
        "previous": (icon("previous", 16 * scale), jumping),
        "next": (icon("next", 16 * scale), jumping),
        "speed": (lettering(f"{playback.speed:.3g}x", 14 * scale), TEXT if playback.speed == 1 else EMBER),
        "loop": (icon("loop", 16 * scale), EMBER if playback.looping else DIM),
    }
    for name, (left, right) in layout.buttons.items():
        if name == "live":
            patches += _badge(layout, playback)
        else:
            patches.append(stamped(looks[name][0], (left + right) / 2, middle, looks[name][1], 0.5))
        if name == hovered:
            patches.append(_button_shape(layout, name, _GLOW))
    return patches


def _button_shape(layout: BarLayout, name: str, color: Color) -> Patch:
    (left, right), half = layout.buttons[name], round(11 * layout.scale)
    return Patch(round(left), layout.y_of(_BUTTON_ROW) - half, round(right - left), 2 * half, color, 5 * layout.scale)


def _badge(layout: BarLayout, playback: Playback) -> list[Patch]:
    scale, middle, left = layout.scale, layout.y_of(_BUTTON_ROW), layout.buttons["live"][0]
    back, front = (RED, (255, 255, 255, 1)) if playback.source == "live" else ((58, 63, 78, 0.9), TEXT)
    return [
        _button_shape(layout, "live", back),
        Patch(left + 8 * scale, middle - 3 * scale, 6 * scale, 6 * scale, front, 3 * scale),
        stamped(lettering("LIVE", 13 * scale), left + 20 * scale, middle, front),
    ]


def _readout(layout: BarLayout, playback: Playback, markers: Sequence[Marker]) -> list[Patch]:
    """The time, the duration and the nearest marker, as far as there is room."""
    scale, middle = layout.scale, layout.y_of(_BUTTON_ROW)
    x = layout.buttons.get("next", layout.buttons["play"])[1] + 8 * scale
    end = layout.buttons["speed"][0] - 4 * scale
    patches = [stamped(lettering(clock_text(playback.position, playback.paused), 14 * scale), x, middle, TEXT)]
    x += patches[0].width + 4 * scale
    duration = lettering(f"/ {clock_text(playback.duration)}", 14 * scale)
    if playback.source != "live" and x + duration.size[0] <= end:
        patches.append(stamped(duration, x, middle, DIM))
        x += duration.size[0]
    x += 16 * scale
    if (marker := _nearest(markers, playback.position)) and (room := end - x - 8 * scale) >= 40 * scale:
        patches.append(Patch(round(x), middle - 5 * scale, round(2 * scale), 10 * scale, MARK, scale))
        text = f"{caption(marker)}  {clock_text(marker.time)}"
        color = MARK if abs(marker.time - playback.position) < 1 else DIM
        patches.append(stamped(lettering(text, 14 * scale, room), x + 8 * scale, middle, color))
    return patches


def _tip(layout: BarLayout, duration: float, markers: Sequence[Marker], x: float) -> list[Patch]:
    scale, share, marker = layout.scale, layout.share_at(x), layout.marker_at(x, markers, duration)
    text = f"{caption(marker)}  {clock_text(marker.time)}" if marker else clock_text(share * duration)
    words = lettering(text, 14 * scale, layout.right - layout.left)
    width, height, margin = words.size[0] + round(18 * scale), round(26 * scale), _MARGIN * scale
    left = round(max(min(layout.x_of(share) - width / 2, layout.size[0] - margin - width), margin))
    top = layout.top - height - round(5 * scale)
    return [
        Patch(left, top, width, height, (*INK[:3], 0.92), 6 * scale),
        stamped(words, left + width / 2, top + height / 2, MARK if marker else TEXT, 0.5),
    ]


def _nearest(markers: Sequence[Marker], time: float) -> Marker | None:
    index = bisect.bisect_left(markers, time, key=_TIME)
    return min(markers[max(index - 1, 0) : index + 1], key=lambda marker: abs(marker.time - time), default=None)

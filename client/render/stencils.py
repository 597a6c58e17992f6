"""Text and icons, as stencils."""

import contextlib
import functools
import math
import unicodedata

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .patches import SHEET_SIZE, Stencil

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
Polygon = list[tuple[float, float]]

# Pillow's own font has little but ASCII. These come with Linux, Windows or macOS, and Pillow finds them by name.
SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Arial Unicode.ttf"),
)
_LARGEST = 96  # Pixels. Any more, and one frame's stencils might not fit the sheet.
_NO_CHARACTER = "\uffff"
_OVERSAMPLING = 4


def _box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


# Polygons in a square of 16.
_NEXT: list[Polygon] = [[(2, 3), (11, 8), (2, 13)], _box(11.5, 3, 13.5, 13)]
_ARROW: list[Polygon] = [_box(1.5, 3.2, 12, 4.8), _box(1.5, 3.2, 3.1, 8), [(11, 0.8), (15, 4), (11, 7.2)]]
_ICONS: dict[str, list[Polygon]] = {
    "play": [[(3, 1), (15, 8), (3, 15)]],
    "pause": [_box(3, 1.5, 6.5, 14.5), _box(9.5, 1.5, 13, 14.5)],
    "next": _NEXT,
    "previous": [[(16 - x, y) for x, y in polygon] for polygon in _NEXT],
    "loop": [*_ARROW, *([(16 - x, 16 - y) for x, y in polygon] for polygon in _ARROW)],
}


@functools.lru_cache(32)
def icon(name: str, pixels: float) -> Stencil:
    side = _bounded(pixels) * _OVERSAMPLING
    image = Image.new("L", (side, side))
    for polygon in _ICONS[name]:
        ImageDraw.Draw(image).polygon([(x * side / 16, y * side / 16) for x, y in polygon], 255)
    return Stencil(np.asarray(image.reduce(_OVERSAMPLING)))


@functools.lru_cache(256)
def lettering(text: str, pixels: float, widest: float = math.inf) -> Stencil:
    """One line, cut short if it would be wider than `widest`."""
    size, widest = _bounded(pixels), min(widest, SHEET_SIZE[0] - 2)
    name, text = legible(text)
    font = _font(name, size) or ImageFont.load_default(size)
    while (width := font.getlength(text)) > widest and len(text) > 3:
        text = text[: min(int(len(text) * widest / width), len(text) - 4)].rstrip() + "..."
    image = Image.new("L", (math.ceil(width) + 1, 2 * math.ceil(size * 0.7)))
    ImageDraw.Draw(image).text((0, image.height / 2 + round(size * 0.35)), text, 255, font, anchor="ls")
    return Stencil(np.asarray(image))


def legible(text: str) -> tuple[str, str]:
    """The first font that has all of `text`, and the text. Failing that, accents go and the rest is `?`."""
    text = unicodedata.normalize("NFC", "".join(filter(str.isprintable, text)))
    for name in ("", *SYSTEM_FONTS):
        if all(_has(name, character) for character in text):
            return name, text
    bare = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return "", "".join(each if _has("", each) else "?" for each in bare)


def _bounded(pixels: float) -> int:
    return min(max(round(pixels), 4), _LARGEST)


@functools.lru_cache(4096)
def _has(name: str, character: str) -> bool:
    font = _font(name, 12)
    return font is not None and bytes(font.getmask(character)) != bytes(font.getmask(_NO_CHARACTER))


@functools.lru_cache(32)
def _font(name: str, size: int) -> Font | None:
    with contextlib.suppress(OSError):
        return ImageFont.truetype(name, size) if name else ImageFont.load_default(size)
    return None

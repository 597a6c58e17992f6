"""A sprite sheet, with an atlas in TexturePacker's JSON-hash layout, which Phaser and PixiJS both read."""

import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows

from .files import finished_file
from .pictures import PNG_EFFORT, picture

MAX_SIDE = 8192  # The largest texture that WebGPU promises.
PADDING = 2  # Round each sprite, so that filtering never reads a neighbour.

Pair = tuple[int, int]


def sheet_path(path: Path) -> Path:
    return path.with_suffix(".png")


def check_fits(sizes: Sequence[Pair]) -> None:
    """Raise unless sprites of these sizes go on one sheet."""
    _packed(sizes)


def write_atlas(path: Path, frames: Iterable[Rows], size: Pair, fps: float, transparent: bool, loops: bool) -> None:
    sprites, corners, area = [], [], 0
    for frame in frames:
        image = picture(frame, transparent)
        box = (image.getbbox() or (0, 0, 1, 1)) if transparent else (0, 0, *size)
        corners.append(box[:2])
        sprites.append(image.crop(box))
        area += sprites[-1].width * sprites[-1].height
        if area > MAX_SIDE**2:  # There is no need to draw the rest.
            raise _too_large()
    places, sheet_size = _packed([sprite.size for sprite in sprites])
    sheet, entries = Image.new("RGBA", sheet_size), {}
    for number, (sprite, (x, y), corner) in enumerate(zip(sprites, places, corners, strict=True)):
        _pad(sheet, sprite, x, y, transparent)
        entries[f"{path.stem}_{number:04d}"] = {
            "frame": dict(zip("xywh", (x, y, *sprite.size), strict=True)),
            "rotated": False,
            "trimmed": sprite.size != size,
            "spriteSourceSize": dict(zip("xywh", (*corner, *sprite.size), strict=True)),
            "sourceSize": dict(zip("wh", size, strict=True)),
        }
    meta = {
        "app": "emberwire",
        "image": sheet_path(path).name,
        "format": "RGBA8888",
        "size": dict(zip("wh", sheet_size, strict=True)),
        "scale": "1",
        "frameRate": fps,
        "loop": loops,
    }
    atlas = {"frames": entries, "animations": {path.stem: list(entries)}, "meta": meta}
    with finished_file(path) as atlas_scratch, finished_file(sheet_path(path)) as sheet_scratch:
        sheet.save(sheet_scratch, "PNG", compress_level=PNG_EFFORT)
        atlas_scratch.write_text(json.dumps(atlas, indent=1) + "\n", encoding="utf-8")


def _pad(sheet: Image.Image, sprite: Image.Image, x: int, y: int, transparent: bool) -> None:
    """Paste it, with its edge's colours one pixel further out, where filtering would otherwise find black."""
    rim = sprite.copy()
    rim.putalpha(0 if transparent else 255)
    for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)):
        sheet.paste(rim, (x + across, y + down))
    sheet.paste(sprite, (x, y))


def _packed(sizes: Sequence[Pair]) -> tuple[list[Pair], Pair]:
    """Each sprite's corner and the sheet's size. The sheet is about square, with the tallest on its top shelf."""
    area = sum((width + PADDING) * (height + PADDING) for width, height in sizes)
    widest = max(width for width, _ in sizes)
    limit = min(math.isqrt(area) + widest + 2 * PADDING, MAX_SIDE)
    places = [(0, 0)] * len(sizes)
    x = y = right = bottom = PADDING
    for number in sorted(range(len(sizes)), key=lambda number: -sizes[number][1]):
        width, height = sizes[number]
        if x + width + PADDING > limit:
            x, y = PADDING, bottom
        places[number] = x, y
        x += width + PADDING
        right, bottom = max(right, x), max(bottom, y + height + PADDING)
    if max(right, bottom) > MAX_SIDE:
        raise _too_large()
    return places, (right, bottom)


def _too_large() -> BadInput:
    return BadInput(
        f"the frames do not fit on a sprite sheet of {MAX_SIDE}x{MAX_SIDE}, and many GPUs take none larger; "
        "use a smaller --size, a lower --fps or a shorter --duration"
    )

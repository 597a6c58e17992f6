"""PNG frames and contact sheets."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from emberwire.protocol.layout import Rows

from .files import finished_file

FRAME_NUMBER = re.compile(r"%(0\d\d?|\d)?d")  # As FFmpeg writes it, except that `a%20dir` is a name.
SHEET_COLUMNS = 4
PNG_EFFORT = 3
_BLEED_CELL = 4  # Pixels.
_ANY_ALPHA = [0] + [255] * 255
_NO_ALPHA = [255] + [0] * 255


def picture(frame: Rows, transparent: bool) -> Image.Image:
    """RGB, or RGBA with straight alpha."""
    height, width, _ = frame.shape
    if transparent:
        return _bled(Image.frombytes("RGBa", (width, height), frame.tobytes()).convert("RGBA"))
    return Image.fromarray(frame).convert("RGB")


def _bled(image: Image.Image) -> Image.Image:
    """Clear pixels take the colours near them. Left black, they would darken edges when filtered or compressed."""
    alpha = image.getchannel("A")
    image.putalpha(alpha.point(_ANY_ALPHA))
    nearby = image.convert("RGBa").reduce(_BLEED_CELL).filter(ImageFilter.BoxBlur(1)).convert("RGBA")
    image.paste(nearby.convert("RGB").resize(image.size, Image.Resampling.NEAREST), mask=alpha.point(_NO_ALPHA))
    image.putalpha(alpha)
    return image


def write_png(path: Path, image: Image.Image) -> None:
    with finished_file(path) as scratch:
        image.save(scratch, "PNG", compress_level=PNG_EFFORT)


def frame_path(pattern: str, number: int) -> Path:
    return Path(FRAME_NUMBER.sub(lambda slot: str(number).zfill(int(slot[1] or 0)), pattern))


def write_frames(pattern: str, frames: Iterable[Rows], transparent: bool) -> None:
    for number, frame in enumerate(frames):
        write_png(frame_path(pattern, number), picture(frame, transparent))


def write_sheet(path: Path, frames: Iterable[Rows], times: Sequence[float], transparent: bool) -> None:
    tiles = [picture(frame, transparent) for frame in frames]
    (width, height), columns = tiles[0].size, min(SHEET_COLUMNS, len(tiles))
    sheet = Image.new(tiles[0].mode, (width * columns, height * math.ceil(len(tiles) / columns)))
    font = ImageFont.load_default(max(height // 20, 10))
    for index, (tile, time) in enumerate(zip(tiles, times, strict=True)):
        ImageDraw.Draw(tile).text((8, 6), f"{time:.2f} s", font=font, fill="#aab2c5")
        sheet.paste(tile, (index % columns * width, index // columns * height))
    write_png(path, sheet)

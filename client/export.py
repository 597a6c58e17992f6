"""Writes frames as PNG files, a contact sheet or a video. A failed export leaves no half-written file."""

import contextlib
import math
import re
import tempfile
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows

FRAME_NUMBER = re.compile(r"%0?\d{0,2}d")
SHEET_COLUMNS = 4


@contextlib.contextmanager
def finished_file(path: Path) -> Iterator[Path]:
    """A scratch path, which becomes `path` if the block succeeds."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".emberwire-") as folder:
            scratch = Path(folder, path.name)
            yield scratch
            scratch.replace(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from error


def picture(frame: Rows, transparent: bool) -> Image.Image:
    height, width, _ = frame.shape
    if transparent:
        return Image.frombytes("RGBa", (width, height), frame.tobytes()).convert("RGBA")
    return Image.fromarray(frame).convert("RGB")


def write_png(path: Path, image: Image.Image) -> None:
    with finished_file(path) as scratch:
        image.save(scratch, "PNG", compress_level=3)


def write_frames(pattern: str, frames: Iterable[Rows], transparent: bool) -> None:
    for number, frame in enumerate(frames):
        path = FRAME_NUMBER.sub(lambda slot, number=number: slot[0] % number, pattern)  # type: ignore[misc]
        write_png(Path(path), picture(frame, transparent))


def write_sheet(path: Path, frames: Iterable[Rows], times: list[float], transparent: bool) -> None:
    tiles = [picture(frame, transparent) for frame in frames]
    (width, height), columns = tiles[0].size, min(SHEET_COLUMNS, len(tiles))
    sheet = Image.new(tiles[0].mode, (width * columns, height * math.ceil(len(tiles) / columns)))
    font = ImageFont.load_default(max(height // 20, 10))
    for index, (tile, time) in enumerate(zip(tiles, times, strict=True)):
        ImageDraw.Draw(tile).text((8, 6), f"{time:.2f} s", font=font, fill="#aab2c5")
        sheet.paste(tile, (index % columns * width, index // columns * height))
    write_png(path, sheet)


def write_video(path: Path, frames: Iterable[Rows], size: tuple[int, int], fps: float) -> None:
    """H.264 in MP4. An odd width or height needs full-resolution colour, which fewer players accept."""
    import av  # Slow to import, and only videos need it.

    rate = Fraction(fps).limit_denominator(1001)
    with finished_file(path) as scratch, av.open(scratch, "w", format="mp4", options={"movflags": "faststart"}) as file:
        stream = file.add_stream("libx264", rate=rate, options={"crf": "16", "preset": "fast"})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = size
        stream.pix_fmt = "yuv444p" if size[0] % 2 or size[1] % 2 else "yuv420p"
        # BT.709 primaries and matrix with the sRGB curve, so that players show the colours that were drawn.
        codec = stream.codec_context
        codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range = 1, 1, 13, 1
        for number, frame in enumerate(frames):
            image = av.VideoFrame.from_ndarray(np.ascontiguousarray(frame), format="rgba")
            image = image.reformat(format=stream.pix_fmt, dst_colorspace="ITU709", dst_color_range="MPEG")
            image.pts, image.time_base = number, 1 / rate
            file.mux(stream.encode(image))
        file.mux(stream.encode())

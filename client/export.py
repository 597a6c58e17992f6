"""Writes frames as PNG files, a contact sheet or a video. A failed export leaves no half-written file."""

import contextlib
import math
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows

FRAME_NUMBER = re.compile(r"%(0\d\d?|\d)?d")  # As FFmpeg writes it, except that `a%20dir` is a name.
SHEET_COLUMNS = 4


def check_writable(path: Path) -> None:
    """Raise now what would otherwise come only after the frames have been drawn."""
    nearest = next(each for each in (path.absolute(), *path.absolute().parents) if os.path.exists(each))
    if nearest == path.absolute():
        if not nearest.is_file():  # Moving a file there would fail, or replace a device.
            raise BadInput(f"cannot write {path}: it is not an ordinary file")
        nearest = nearest.resolve().parent
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(f"cannot write {path}: {nearest} is not a folder that you may write in")


@contextlib.contextmanager
def finished_file(path: Path) -> Iterator[Path]:
    """A scratch path, which becomes `path` if the block succeeds."""
    check_writable(path)
    real = Path(os.path.realpath(path))  # Through links; and FFmpeg reads a relative `a:b` as a protocol.
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=real.parent, prefix=".emberwire-") as folder:
            scratch = Path(folder, real.name)
            yield scratch
            scratch.replace(real)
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


def frame_path(pattern: str, number: int) -> Path:
    return Path(FRAME_NUMBER.sub(lambda slot: str(number).zfill(int(slot[1] or 0)), pattern))


def write_frames(pattern: str, frames: Iterable[Rows], transparent: bool) -> None:
    for number, frame in enumerate(frames):
        write_png(frame_path(pattern, number), picture(frame, transparent))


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

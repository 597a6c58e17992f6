"""Runs `emberwire render` in this process, and reads back what it wrote."""

import functools
import json
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import pytest
from PIL import Image

from emberwire.cli import main, picture
from emberwire.client.render import Renderer, open_device


class Film(NamedTuple):
    frames: np.ndarray  # RGBA, with straight alpha.
    times: list[float] | None = None
    duration: float | None = None


@functools.cache
def _renderer():
    return Renderer(open_device())


def status_of_render(*options):
    """With one renderer for every call, since prewarm is most of a small render."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(picture, "open_device", lambda: None)
        patch.setattr(picture, "Renderer", lambda device: _renderer())
        return main(["render", *map(str, options)])


def film_in(path):
    path = Path(path)
    if path.suffix == ".png":
        paths = sorted(path.parent.glob("*.png")) if "%" in path.name else [path]
        return Film(np.array([_rgba(each) for each in paths]))
    return _sprites(path) if path.suffix == ".json" else _video(path)


def _rgba(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA")).astype(int)


def _video(path):
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        # FFmpeg's own VP9 decoder ignores alpha.
        decoder = av.CodecContext.create("libvpx-vp9", "r") if path.suffix == ".webm" else stream.codec_context
        frames = [frame for packet in file.demux(stream) for frame in decoder.decode(packet)]
        pixels = np.array([frame.to_ndarray(format="rgba") for frame in frames]).astype(int)
        return Film(pixels, [float(frame.pts * stream.time_base) for frame in frames], file.duration / av.time_base)


def _sprites(path):
    atlas = json.loads(path.read_text(encoding="utf-8"))
    sheet, frames, rate = _rgba(path.with_name(atlas["meta"]["image"])), [], atlas["meta"]["frameRate"]
    for name in atlas["animations"][path.stem]:
        cut, place, whole = (atlas["frames"][name][key] for key in ("frame", "spriteSourceSize", "sourceSize"))
        frames.append(np.zeros((whole["h"], whole["w"], 4), int))
        region(frames[-1], place)[:] = region(sheet, cut)
    return Film(np.array(frames), [number / rate for number in range(len(frames))], len(frames) / rate)


def region(pixels, box, margin=0):
    return pixels[box["y"] - margin : box["y"] + box["h"] + margin, box["x"] - margin : box["x"] + box["w"] + margin]


def over(frames, background):
    alpha = frames[..., 3:] / 255
    return frames[..., :3] * alpha + background * (1 - alpha)

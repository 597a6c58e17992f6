"""MP4, WebM and ProRes."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np

from emberwire.protocol.layout import Rows

from .files import finished_file
from .pictures import picture


class Codec(NamedTuple):
    encoder: str
    options: dict[str, str]
    pixels: str
    odd_pixels: str  # For an odd width or height.
    alpha_pixels: str = ""


# Keyed by suffix, which is also FFmpeg's name for the container.
CODECS = {
    ".mp4": Codec("libx264", {"crf": "16", "preset": "fast"}, "yuv420p", "yuv444p"),
    ".webm": Codec(
        "libvpx-vp9",
        {"crf": "18", "b": "0", "cpu-used": "5", "row-mt": "1", "lag-in-frames": "0"},
        *("yuv420p", "yuv420p", "yuva420p"),
    ),
    ".mov": Codec("prores_ks", {"profile": "4444", "vendor": "apl0"}, "yuv444p10le", "yuv444p10le", "yuva444p10le"),
}
# At the usual quality, H.264's errors would all change at once where a loop starts again.
_LOOPING_MP4 = {"qp": "5", "preset": "fast", "bf": "0", "x264-params": "ipratio=1"}


def write_video(
    path: Path, frames: Iterable[Rows], size: tuple[int, int], fps: float, transparent: bool, loops: bool
) -> None:
    import av  # Slow to import, and only videos need it.
    from av.video.reformatter import VideoReformatter

    suffix, rate = path.suffix.lower(), Fraction(fps).limit_denominator(1001)
    codec, options = CODECS[suffix], {} if suffix == ".webm" else {"movflags": "faststart"}
    pixels = codec.alpha_pixels if transparent else codec.odd_pixels if size[0] % 2 or size[1] % 2 else codec.pixels
    with finished_file(path) as scratch, av.open(scratch, "w", format=suffix[1:], options=options) as file:
        settings = _LOOPING_MP4 if loops and suffix == ".mp4" else codec.options
        stream = file.add_stream(codec.encoder, rate=rate, options=dict(settings))
        assert isinstance(stream, av.VideoStream)
        context, converter = stream.codec_context, VideoReformatter()
        (context.width, context.height), context.pix_fmt = size, pixels
        # BT.709 primaries and matrix with the sRGB curve, so that players show the colours that were drawn.
        context.colorspace, context.color_primaries, context.color_trc, context.color_range = 1, 1, 13, 1
        for number, frame in enumerate(frames):
            rows = np.asarray(picture(frame, True)) if transparent else np.ascontiguousarray(frame)
            image = av.VideoFrame.from_ndarray(rows, format="rgba")
            image = converter.reformat(image, format=pixels, dst_colorspace="ITU709", dst_color_range="MPEG")
            image.pts, image.time_base = number, 1 / rate
            image.color_primaries, image.color_trc = context.color_primaries, context.color_trc
            file.mux(stream.encode(image))
        file.mux(stream.encode())

"""GIF. One palette for the whole film and an ordered dither mean that what stands still does not flicker."""

import itertools
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from emberwire.protocol.layout import Rows

from .files import finished_file
from .pictures import picture
from .spool import spooled

MAX_FPS = 50  # Browsers stretch a delay under 2/100 s to 1/10 s.
_TICK = Fraction(1, 100)
_SOLID_ALPHA = 96  # A GIF's pixel is there or not.
_DITHER = "dither=bayer:bayer_scale=4"
_PALETTE_SIZE = 16, 16


def write_gif(path: Path, frames: Iterable[Rows], size: tuple[int, int], fps: float, transparent: bool) -> None:
    import av  # Slow to import, and only videos need it.

    survey, mapping = _Filter("palettegen", "", size), _Filter("paletteuse", _DITHER, size, _PALETTE_SIZE)
    numbers = itertools.count()

    def surveyed() -> Iterator[Rows]:
        for frame in frames:
            rows = _cut_out(frame) if transparent else frame
            survey.push(av.VideoFrame.from_ndarray(rows, format="rgba"), next(numbers))
            survey.pull()
            yield rows

    with finished_file(path) as scratch, spooled(surveyed()) as stored:
        survey.push(None)
        mapping.push(survey.pull()[0], inlet=1)
        mapping.push(None, inlet=1)
        # Each start is rounded, and not each delay, so that the errors never add up.
        starts = [round(number / fps / _TICK) for number in range(next(numbers) + 1)]
        options = {"loop": "0", "final_delay": str(starts[-1] - starts[-2])}
        with av.open(scratch, "w", format="gif", options=options) as file:
            stream = file.add_stream("gif", rate=1 / _TICK)
            assert isinstance(stream, av.VideoStream)
            context = stream.codec_context
            (context.width, context.height), context.pix_fmt = size, "pal8"
            for start, rows in zip(starts, itertools.chain(stored, [None]), strict=True):
                mapping.push(None if rows is None else av.VideoFrame.from_ndarray(rows, format="rgba"), start)
                for image in mapping.pull():
                    file.mux(stream.encode(image))
            file.mux(stream.encode())


def _cut_out(frame: Rows) -> Rows:
    rows = np.array(picture(frame, True))
    rows[..., 3] = 255
    rows[frame[..., 3] < _SOLID_ALPHA] = 0
    return rows


class _Filter:
    """One of FFmpeg's, with an inlet for each size."""

    def __init__(self, name: str, options: str, *sizes: tuple[int, int]) -> None:
        from av.filter import Graph

        self._graph = graph = Graph()
        node, self._outlet = graph.add(name, options), graph.add("buffersink")
        self._inlets = [graph.add_buffer(width=w, height=h, format="bgra", time_base=_TICK) for w, h in sizes]
        for number, inlet in enumerate(self._inlets):
            inlet.link_to(node, 0, number)
        node.link_to(self._outlet)
        graph.configure()

    def push(self, image: Any, ticks: int = 0, inlet: int = 0) -> None:
        """None ends the inlet."""
        if image is not None:
            image = image.reformat(format="bgra")
            image.pts, image.time_base = ticks, _TICK
        self._inlets[inlet].push(image)

    def pull(self) -> list[Any]:
        """The frames that are ready."""
        ready = []
        try:
            while True:
                ready.append(self._outlet.pull())
        except (BlockingIOError, EOFError):
            return ready

"""Export's stages one at a time, and overlapped. The goal is 80% of the slowest, where there are cores to spare."""

import json
import os
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

# A software adapter would take every core. With one thread it leaves the rest, as a real GPU does.
os.environ.setdefault("LP_NUM_THREADS", "1")

from emberwire.cli import picture
from emberwire.cli.footage import shots
from emberwire.cli.output import Output
from emberwire.cli.preview import Preview
from emberwire.client import export
from emberwire.client.render.offscreen import Shot
from emberwire.protocol.layout import Rows
from emberwire.server import builtin_catalogue

SIZE = 480, 270
FPS = 30
TIMES = [0.5 + number / FPS for number in range(48)]
FORMATS = {"png": "%04d.png", "mp4": "a.mp4", "gif": "a.gif", "webm": "a.webm", "prores": "a.mov", "atlas": "a.json"}


def rate(work: Callable[..., object], *arguments: Any) -> float:
    began = time.perf_counter()
    work(*arguments)
    return len(TIMES) / (time.perf_counter() - began)


def measure() -> dict[str, Any]:
    offscreen, preview = picture.prewarmed(SIZE), Preview(builtin_catalogue(), "meteor", None)

    def film() -> Iterator[Shot]:
        return shots(preview, TIMES, None, preview.camera(SIZE[0] / SIZE[1]))

    def encode(output: Output, frames: Iterable[Rows]) -> None:
        output.write(frames, TIMES, SIZE, loops=False)

    def overlapped(output: Output) -> None:
        with export.drawn_ahead(offscreen.film(film())) as frames:
            encode(output, frames)

    drawn = list(offscreen.film(film()))
    render_fps = rate(deque, (offscreen.draw(*shot) for shot in film()), 0)
    read_back_fps = rate(deque, (offscreen.read() for _ in TIMES), 0)
    figures: dict[str, Any] = {"render_fps": render_fps, "read_back_fps": read_back_fps}
    with tempfile.TemporaryDirectory() as folder:
        for kind, name in FORMATS.items():
            output = Output(str(Path(folder, name)), FPS, transparent=False, one_moment=False, sheet=False)
            encode(output, drawn[:1])  # Loads the encoder.
            stages = render_fps, read_back_fps, rate(encode, output, drawn)
            pipeline_fps = rate(overlapped, output)
            figures[kind] = {
                "encode_fps": stages[-1],
                "in_turn_fps": 1 / sum(1 / stage for stage in stages),
                "pipeline_fps": pipeline_fps,
                "percent_of_slowest": 100 * pipeline_fps / min(stages),
            }
    return figures


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))

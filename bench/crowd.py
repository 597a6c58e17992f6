"""A crowd of each size, seen from above its stands so that most of it is in view, at the best tier."""

import json
import math
import time
from typing import Any

from emberwire.client.render import Camera, Offscreen, Renderer, open_device
from emberwire.client.render.device import adapter_name
from emberwire.server import Room

SIZE = 1280, 720
SECONDS = {600: 3.0, 20_000: 3.0, 100_000: 4.0, 1_000_000: 14.0}  # For each count.
FPS = 60
FRAMES = 120  # For each count, unless its seconds run out first.
FIGURES = "frames", "draw_calls_max", "host_ms", "frame_ms"


def run(renderer: Renderer, count: int) -> dict[str, Any]:
    room = Room()
    room.play("crowd", target=(0, 0, 0), seed=1, params={"count": count})
    room.advance(1.0)
    room.drain()
    radius = 2 + 0.41 * math.sqrt(count)  # Close to the bowl's.
    camera = Camera((0, 0.9 * radius, 0.9 * radius), (0, 0, 0), 60)
    # The first frame sizes the textures and reads the stream, which no later frame does.
    Offscreen(renderer, SIZE).draw(room.live, 1.0, camera)
    offscreen, deadline = Offscreen(renderer, SIZE), time.monotonic() + SECONDS[count]
    for frame in range(1, FRAMES + 1):
        offscreen.draw(room.live, 1.0 + frame / FPS, camera)
        if time.monotonic() > deadline:
            break
    return offscreen.stats()


def measure() -> dict[str, Any]:
    renderer = Renderer(open_device())
    for _ in renderer.prewarm():
        pass
    runs = {count: run(renderer, count) for count in SECONDS}
    figures = {f"{name}_{count}": stats[name] for count, stats in runs.items() for name in FIGURES}
    return {"adapter": adapter_name(renderer.device), **figures}


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))

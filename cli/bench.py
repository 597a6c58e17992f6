"""`emberwire bench`: how large a swarm this adapter can hold at a frame rate."""

import json
import math
import statistics
import time
from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from tqdm import tqdm

from emberwire.client.render import Camera, Offscreen
from emberwire.client.render.device import adapter_name
from emberwire.server import Room

from . import picture

COUNTS = tuple(16_384 << doubling for doubling in range(9))
_CAMERA = Camera((0, 8, 11), (0, 3, 0), 45)
_WARM_UP, _MEASURED = 0.3, 1.2  # Seconds, but at least three frames each.
_LEAST_FRAMES = 3


class Step(NamedTuple):
    grains: int
    frame_ms: float
    slowest_ms: float  # The 95th percentile.
    fps: float
    grade: str


def run(arguments: Namespace) -> None:
    size, target = picture.size_from(arguments), picture.fps_from(arguments, 60)
    offscreen, steps = picture.prewarmed(size), []
    for count in tqdm(COUNTS, desc="bench", unit="step", leave=False, disable=None):
        steps.append(_measure(offscreen, count, target))
        if steps[-1].fps < target / 2:
            break
    adapter = adapter_name(offscreen.renderer.device)
    held = max((step.grains for step in steps if step.grade == "holds"), default=0)
    if arguments.json:
        report = {"adapter": adapter, "size": size, "target_fps": target, "most_held": held}
        print(json.dumps(report | {"steps": [step._asdict() for step in steps]}, indent=2))
        return
    print(f"{adapter}, at {size[0]}x{size[1]}, against {target:g} fps\n")
    print("| Grains | Frame | 95th percentile | Frames a second | Grade |\n|---:|---:|---:|---:|---|")
    for step in steps:
        print(
            f"| {step.grains:,} | {step.frame_ms:.2f} ms | {step.slowest_ms:.2f} ms | {step.fps:.1f} | {step.grade} |"
        )
    print(f"\nIt holds {f'{held:,} grains' if held else 'no swarm'} at {target:g} fps.")


def grade(frame_ms: float, slowest_ms: float, target: float) -> str:
    budget = 1000 / target
    if frame_ms <= budget:
        return "holds" if slowest_ms <= budget else "stutters"
    return "slow" if frame_ms <= 2 * budget else "fails"


def _measure(offscreen: Offscreen, count: int, target: float) -> Step:
    """Whole frames, post-processing and the wait for the GPU included."""
    frames = _frame_times(offscreen, count, target)
    for seconds in (_WARM_UP, _MEASURED):
        times: list[float] = []
        while sum(times) < seconds * 1000 or len(times) < _LEAST_FRAMES:
            times.append(next(frames))
    frame_ms, slowest_ms = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    return Step(count, frame_ms, slowest_ms, 1000 / frame_ms, grade(frame_ms, slowest_ms, target))


def _frame_times(offscreen: Offscreen, count: int, fps: float) -> Iterator[float]:
    room = Room(scatter=0)
    room.play("swarm", target=_CAMERA.target, count=count)
    for name, push in (("left", 60), ("right", -60)):
        room.play("field", target=room.anchor(name, _CAMERA.target), push=push, swirl=25, drag=4)
    while True:
        now = room.time + 1 / fps
        room.advance(now)
        x, z = 3 * math.cos(now * 1.3), 3 * math.sin(now * 1.3)
        room.move({"left": (x, 3, z), "right": (-x, 3, -z)})
        room.drain()
        room.tidy()
        began = time.perf_counter()
        offscreen.draw(room.live, now, _CAMERA)
        yield 1000 * (time.perf_counter() - began)

"""The quality loop, for real: a viewer that a fight overloads beside one that it does not, each in a process.

The room is calm, then full of moves, then calm again. `adaptive.py URL WIDTH HEIGHT FPS` is one such viewer.
"""

import asyncio
import contextlib
import itertools
import json
import statistics
import sys
import time
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from emberwire.client import watch
from emberwire.client.render import Camera, Offscreen, Renderer, Viewer, open_device
from emberwire.protocol.facade import LoopThread
from emberwire.protocol.live import LiveSet
from emberwire.protocol.quality import BEST, TIERS
from emberwire.server import Room, Server

CAMERA = Camera((0, 4, 11), (0, 1.5, 0))
STRAINED_SIZE = 1280, 720
HEALTHY_SIZE, HEALTHY_FPS = (96, 54), 2  # Modest: a software adapter shares its cores with the other viewer.
CALM_LOAD = 0.5  # The strained viewer takes the rate at which an empty room uses this share of each frame.
MOVES, ELEMENTS = ("projectile", "beam", "slash", "meteor"), ("fire", "ice", "thunder")
ALIVE = 4
CALM, HEAVY, LONGEST_RECOVERY = 6.0, 20.0, 25.0


class Frame(NamedTuple):
    time: float  # The room's.
    tier: str
    work_ms: float
    fps: float  # The rate that the viewer is trying to hold.


def view(url: str, size: tuple[int, int], fps: float) -> None:
    """Draw until killed, printing each frame. With an `fps` of 0 it finds its own."""
    renderer = Renderer(open_device())
    for _ in renderer.prewarm():
        pass
    offscreen = Offscreen(renderer, size)
    if not fps:
        for _ in range(21):
            offscreen.draw(LiveSet(), 0, CAMERA)
        fps = min(max(round(CALM_LOAD * 1000 / offscreen.stats()["frame_ms"]), 1), 1000)
    with LoopThread(watch(url)) as session:
        viewer = Viewer(session, renderer, fps)
        while True:
            time.sleep(viewer.pace())
            began = time.perf_counter()
            viewer.draw(CAMERA, offscreen.target)
            work_ms = 1000 * (time.perf_counter() - began)
            print(json.dumps(Frame(viewer.time, renderer.tier.name, work_ms, fps)), flush=True)


@contextlib.asynccontextmanager
async def viewer_process(url: str, size: tuple[int, int], fps: float) -> AsyncIterator[list[Frame]]:
    """Its frames, in a list that grows."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, __file__, url, *map(str, (*size, fps)), stdout=asyncio.subprocess.PIPE
    )
    frames: list[Frame] = []

    async def read(lines: Any) -> None:
        async for line in lines:
            frames.append(Frame(*json.loads(line)))

    reader = asyncio.create_task(read(process.stdout))
    try:
        while not frames and not reader.done():
            await asyncio.sleep(0.05)
        if frames:
            yield frames
        if reader.done():
            raise RuntimeError("a viewer died")
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await asyncio.gather(reader, process.wait())


async def fight(room: Room, seconds: float) -> None:
    """Keep `ALIVE` moves going, and then stop them all."""
    until, seeds = room.time + seconds, itertools.count()
    while room.time < until:
        while len(room.plays) < ALIVE:
            seed = next(seeds)
            side, depth = (-1) ** (seed // len(MOVES)), seed % 5 - 2
            move, element = MOVES[seed % len(MOVES)], ELEMENTS[seed % len(ELEMENTS)]
            room.play(move, element, source=(3 * side, 1, depth), target=(-2 * side, 1, -depth), seed=seed)
        await asyncio.sleep(0.05)
    for play in list(room.plays.values()):
        play.stop()


async def record() -> tuple[dict[str, list[Frame]], float, float]:
    """Each viewer's frames, and when the fight began and ended."""
    async with (
        Server(port=0) as server,
        viewer_process(server.url(), HEALTHY_SIZE, HEALTHY_FPS) as healthy,
        viewer_process(server.url(), STRAINED_SIZE, 0) as strained,
    ):
        room = server.room()
        await asyncio.sleep(CALM)
        began = room.time
        await fight(room, HEAVY)
        ended = room.time
        while strained[-1].tier != BEST.name and room.time < ended + LONGEST_RECOVERY:
            await asyncio.sleep(0.1)
        await asyncio.sleep(3)  # To see that it stays there.
    return {"overloaded": strained, "healthy": healthy}, began, ended


def figures(frames: list[Frame], began: float, ended: float) -> dict[str, Any]:
    def median_ms(start: float, end: float) -> float | None:
        times = [frame.work_ms for frame in frames if start <= frame.time < end]
        return statistics.median(times) if times else None

    changes = [after for before, after in itertools.pairwise(frames) if after.tier != before.tier]
    drop = next((frame.time for frame in changes if frame.time > began), None)
    recovered = changes and changes[-1].tier == BEST.name
    return {
        "budget_ms": 1000 / frames[0].fps,
        "calm_frame_ms": median_ms(0, began),
        "heavy_first_frame_ms": median_ms(began + 1, began + 3),
        "heavy_last_frame_ms": median_ms(ended - 5, ended),
        "tier_before_load": [frame.tier for frame in frames if frame.time < began][-1],
        "lowest_tier": min((frame.tier for frame in frames), key=list(TIERS).index),
        "final_tier": frames[-1].tier,
        "first_step_down_s": drop and drop - began,
        "recovery_s": max(changes[-1].time - ended, 0) if recovered else None,
        "tier_changes": len(changes),
    }


def summary(viewers: dict[str, list[Frame]], began: float, ended: float) -> dict[str, Any]:
    return {
        f"{name}_{figure}": value
        for name, frames in viewers.items()
        for figure, value in figures(frames, began, ended).items()
    }


def print_timeline(viewers: dict[str, list[Frame]], began: float, ended: float) -> None:
    print("second  room ", *(f"{name:>26}" for name in viewers))
    for second in range(-int(CALM), int(viewers["overloaded"][-1].time - began)):
        cells = []
        for frames in viewers.values():
            shown = [frame for frame in frames if second <= frame.time - began < second + 1]
            work_ms = statistics.median(frame.work_ms for frame in shown) if shown else 0
            cells.append(f"{shown[-1].tier if shown else '':>10} {len(shown):3} fps {work_ms:4.0f} ms")
        print(f"{second:6}  {'heavy' if 0 <= second < round(ended - began) else 'calm '}", *cells)


def measure() -> dict[str, Any]:
    return summary(*asyncio.run(record()))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        view(sys.argv[1], (int(sys.argv[2]), int(sys.argv[3])), float(sys.argv[4]))
    else:
        recorded = asyncio.run(record())
        print_timeline(*recorded)
        print(json.dumps(summary(*recorded), indent=2))

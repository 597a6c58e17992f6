"""The `battle` scene: 40 moves from the whole catalogue, alive at once among moving actors, at the best tier."""

import itertools
import json
import math
import random
import statistics
import time
from collections.abc import Iterator
from typing import Any

from emberwire.client.render import Camera, Offscreen, Renderer, open_device
from emberwire.protocol.layers import Particles
from emberwire.protocol.live import LiveSet
from emberwire.server import Cast, Look, Room, builtin_catalogue, recipe

SIZE = 1280, 720
CAMERA = Camera((0, 17, 27), (0, 1, 1), 45)
ALIVE = 40
DUELS = 8  # The odd ones are fought at 2 m, and the rest at 6.
MELEE = 3.0
FPS = 60
FRAMES_PER_TICK = 2
LAG = 0.055  # How far behind the server a viewer draws, at this tick rate.
OPENING = 4.0  # Seconds of fighting before anything is measured, so that the moves are out of step.
FRAMES = 240  # For each scene, unless its seconds run out first.

DUST = Look(Particles("mote", rate=100_000, life=2, radius=(0, 12), size=0.01, speed=0.3, glow=0.3))


@recipe("loop")
async def dust(fx: Cast) -> None:
    fx.spawn(DUST, fx.source)
    await fx.until_stopped()


def battle(*, dusty: bool = False) -> Iterator[tuple[LiveSet, float]]:
    """The live set and the time of each frame. A move that ends is replaced at once."""
    room = Room(catalogue=builtin_catalogue().add(dust), scatter=0)
    moves = [recipe for recipe in room.catalogue.recipes.values() if recipe.kind == "move"]
    elements = list(room.catalogue.elements)
    random.Random(0).shuffle(moves)
    if dusty:
        room.play("dust", source=(0, 8, 0))
    seeds = itertools.count()
    for frame in itertools.count():
        now = frame / FPS
        if frame % FRAMES_PER_TICK == 0:
            room.advance(now)
            _move_actors(room, now)
            while len(room.plays) < ALIVE + dusty:
                seed = next(seeds)
                move, element = moves[seed % len(moves)], elements[seed % len(elements)]
                duel = seed * 5 % 13 % (DUELS // 2) * 2 + (move.reach <= MELEE)
                room.play(move.name, element, source=f"hero{duel}", target=f"foe{duel}", seed=seed)
            room.drain()
            room.tidy()
        if now >= OPENING:
            yield room.live.copy(), now - LAG


def _move_actors(room: Room, now: float) -> None:
    for duel in range(DUELS):
        x, z, turn = duel % 4 * 7 - 10.5, duel // 4 * 9 - 4.5, now * 0.4 + duel
        half, hero = (1, "knight") if duel % 2 else (3, "mage")
        reach_x, reach_z = half * math.cos(turn), half * math.sin(turn)
        room.anchor(f"hero{duel}", (x - reach_x, 1, z - reach_z), facing=-turn, actor=hero)
        room.anchor(f"foe{duel}", (x + reach_x, 1, z + reach_z), facing=math.pi - turn, actor="brute")


def run(renderer: Renderer, frames: Iterator[tuple[LiveSet, float]], seconds: float) -> dict[str, Any]:
    # The first frames size the textures and simulate from birth, which no later frame does.
    offscreen = Offscreen(renderer, SIZE)
    for live, now in itertools.islice(frames, FRAMES_PER_TICK):
        offscreen.draw(live, now, CAMERA)
    offscreen, host_ms, deadline = Offscreen(renderer, SIZE), [], time.monotonic() + seconds
    while len(host_ms) < FRAMES and time.monotonic() < deadline:
        for live, now in itertools.islice(frames, FRAMES_PER_TICK):
            offscreen.draw(live, now, CAMERA)
            host_ms.append(1000 * renderer.host_seconds)
    return offscreen.stats() | {
        "host_ms_p95": statistics.quantiles(host_ms, n=20, method="inclusive")[-1],
        "host_ms_max": max(host_ms),
        "host_ms_with_batch": statistics.median(host_ms[::FRAMES_PER_TICK]),
        "host_ms_without_batch": statistics.median(host_ms[1::FRAMES_PER_TICK]),
    }


def measure() -> dict[str, Any]:
    began = time.perf_counter()
    renderer = Renderer(open_device())
    for _ in renderer.prewarm():
        pass
    prewarm_s = time.perf_counter() - began
    nothing = LiveSet()
    empty = run(renderer, ((nothing, frame / FPS) for frame in itertools.count()), seconds=2)
    dusty = run(renderer, battle(dusty=True), seconds=15)
    return run(renderer, battle(), seconds=55) | {
        "dusty_particles_max": dusty["particles_max"],
        "dusty_frame_ms": dusty["frame_ms"],
        "dusty_host_ms": dusty["host_ms"],
        "empty_frame_ms": empty["frame_ms"],
        "empty_host_ms": empty["host_ms"],
        "prewarm_s": prewarm_s,
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))

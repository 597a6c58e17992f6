"""A duel in a ring of arches, filmed by a director's camera and recorded with its arena in one file.

Run `python examples/director.py`, and then `emberwire view duel.ember` or
`emberwire render duel.ember --camera director -o duel.mp4`.
"""

import argparse
import asyncio
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import trimesh
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from emberwire.protocol.checks import EmberwireError
from emberwire.server import Room, Server

# Colours are linear, as glTF's are.
SAND, CLAY, SLATE, IRON, CLOTH = np.array(
    [(0.74, 0.6, 0.44), (0.48, 0.19, 0.1), (0.2, 0.21, 0.25), (0.07, 0.06, 0.06), (0.55, 0.03, 0.03)]
)
BAYS, FLOOR, WALL, TERRACE, SPRING = 18, 7.2, 10.6, 0.9, 4.1  # SPRING is the height at which the arches begin.
BAY = math.tau / BAYS
FALLEN = {2, 3, 4, 5, 6}  # These arches are down, which lets the camera in.
BRAZIERS = [(6.4 * math.cos(turn), 6.4 * math.sin(turn)) for turn in np.radians([28, 152, 212, 328])]

Span = tuple[float, float]
Piece = tuple[trimesh.Trimesh, Any]


def block(*spans: Span, bend: Callable[..., Any]) -> trimesh.Trimesh:
    """A box over three spans, whose corners `bend` puts in place."""
    mesh = trimesh.creation.box(bounds=np.transpose(spans))
    mesh.vertices = np.transpose(bend(*mesh.vertices.T))
    return mesh


def around(turn: Any, height: Any, radius: Any) -> Any:
    return radius * np.cos(turn), height, radius * np.sin(turn)


def course(count: int, heights: Span, radii: Span, shift: float = 0) -> Iterator[trimesh.Trimesh]:
    """A ring of stones, with joints between them."""
    joint = 0.015 / radii[1]
    for turn in (np.arange(count) + shift) * math.tau / count:
        yield block((turn + joint, turn + math.tau / count - joint), heights, radii, bend=around)


def turned(profile: list[Span], x: float, y: float, z: float, sides: int = 12) -> trimesh.Trimesh:
    """A lathed shape, from its radius at each height."""
    mesh = trimesh.creation.revolve([(0, profile[0][1]), *profile, (0, profile[-1][1])], sections=sides)
    mesh.vertices = mesh.vertices[:, [1, 2, 0]] + (x, y, z)
    return mesh


def paving() -> Iterator[Piece]:
    """The stones' tops are at y = 0, where the actors stand."""
    yield turned([(WALL, -0.3), (WALL, -0.02)], 0, 0, 0, 72), IRON
    yield turned([(0.87, -0.1), (0.87, 0)], 0, 0, 0, 24), CLAY
    for ring, inner in enumerate(np.arange(0.9, FLOOR - 0.1, 0.7)):
        stones = course(24 if ring < 3 else 48, (-0.1, 0), (inner, inner + 0.67), ring % 2 / 2)
        for number, stone in enumerate(stones):
            yield stone, CLAY if ring == 4 else SLATE if ring == 8 or (ring == 0 and number % 2) else SAND * 0.55
    for step in range(3):
        inner = FLOOR + 0.7 * step
        for stone in course(54, (-0.1, TERRACE * (step + 1) / 3), (inner, inner + 0.7), step / 2):
            yield stone, SAND
    for stone in course(54, (-0.3, TERRACE), (FLOOR + 2.13, WALL + 1), 0.5):
        yield stone, SAND * 0.8


def pillar(bay: int) -> Iterator[Piece]:
    turn, stands = bay * BAY, not {bay - 1, bay} <= FALLEN
    x, _, z = around(turn, 0, WALL)
    yield block((turn - 0.05, turn + 0.05), (TERRACE, TERRACE + 0.3), (WALL - 0.55, WALL + 0.55), bend=around), SAND
    for drum in range(4 if stands else 1 + bay % 2):
        radius = 0.4 - 0.015 * drum
        profile = [(radius - 0.03, 0), (radius, 0.03), (radius - 0.015, 0.6), (radius - 0.04, 0.63)]
        yield turned(profile, x, TERRACE + 0.3 + 0.63 * drum, z), SAND
    if stands:
        yield turned([(0.33, 0), (0.4, 0.05), (0.5, 0.2)], x, SPRING - 0.38, z), SAND
        yield block((turn - 0.05, turn + 0.05), (SPRING - 0.18, SPRING), (WALL - 0.55, WALL + 0.55), bend=around), SAND


def arch(bay: int) -> Iterator[Piece]:
    middle, half, top, depth = (bay + 0.5) * BAY, BAY * WALL / 2, SPRING + 2.1, (WALL - 0.42, WALL + 0.42)

    def curved(angle: Any, reach: Any, radius: Any) -> Any:
        return around(middle + reach * np.cos(angle) / WALL, SPRING + reach * np.sin(angle), radius)

    def spandrel(angle: Any, share: Any, radius: Any) -> Any:
        above = SPRING + half * np.sin(angle) - 0.05
        return around(middle + half * np.cos(angle) / WALL, above + (top - above) * share, radius)

    for stone in range(11):
        angles = stone * math.pi / 11, (stone + 1) * math.pi / 11
        yield (
            block(angles, (half - 0.42, half), depth, bend=curved),
            CLAY if stone % 2 else SAND,
        )
        yield block(angles, (0, 1), (WALL - 0.34, WALL + 0.34), bend=spandrel), SAND * 0.8
    for turn in (bay + np.arange(3) / 3) * BAY:
        yield block((turn, turn + BAY / 3 - 0.002), (top, top + 0.28), (WALL - 0.6, WALL + 0.6), bend=around), SAND
        yield block((turn + 0.025, turn + BAY / 3 - 0.025), (top + 0.28, top + 0.75), depth, bend=around), SAND
    if bay % 2:
        edges = bay * BAY - 0.032, bay * BAY + 0.032
        yield block(edges, (2.9, top), (WALL - 0.6, WALL - 0.58), bend=around), CLOTH


def arena() -> bytes:
    """A GLB file. A game would export its own, and give `set_arena` the path."""
    pieces = list(paving())
    for bay in range(BAYS):
        pieces += [*pillar(bay), *(() if bay in FALLEN else arch(bay))]
    scene, chance = trimesh.Scene(), np.random.default_rng(1)
    for x, z in BRAZIERS:
        stand = [(0.36, 0), (0.3, 0.12), (0.11, 0.25), (0.08, 0.7), (0.16, 0.78), (0.42, 0.98), (0.48, 1.15)]
        pieces.append((turned(stand, x, 0, z, 8), IRON))
        coals = turned([(0.4, 0), (0.25, 0.08)], x, 1.15, z, 8)
        coals.visual = TextureVisuals(
            material=PBRMaterial(baseColorFactor=(0, 0, 0, 255), emissiveFactor=(1, 0.2, 0.02))
        )
        scene.add_geometry(coals)
    for mesh, color in pieces:
        # No two stones are alike, and each darkens toward its foot, in place of shadows.
        heights = mesh.vertices[:, 1:2]
        shade = chance.uniform(0.78, 1.1) * (0.6 + 0.4 * (heights - heights.min()) / np.ptp(heights))
        mesh.visual.vertex_colors = np.rint(255 * shade * color).astype(np.uint8)
    scene.add_geometry(trimesh.util.concatenate([mesh for mesh, _ in pieces]))
    return bytes(scene.export(file_type="glb", include_normals=False))


# Seconds; where the camera is and what it looks at, first and last; and its field of view.
SHOTS = [
    (3.4, ((-5, 7.5, 19), (0, 2, 0)), ((-1.5, 2.6, 10), (0, 1.9, 0)), 42),
    (2.4, ((-8, 2.3, 0.9), (1, 1.2, 0)), ((-6.7, 1.6, 2), (0, 1.3, 0)), 38),
    (2.4, ((0.5, 1, 5.6), (-1.8, 1.4, 0)), ((-2.6, 1.2, 5.8), (-1.8, 1.4, 0)), 42),
    (5.3, ((5, 1.3, 8), (-0.5, 2.4, 0)), ((-2, 3, 9.4), (0.3, 2.1, 0)), 48),
]
# When, what, and options; a marker is set at each.
SCRIPT: list[tuple[float, str, dict[str, Any]]] = [
    (1.8, "missiles", {"element": "arcane", "source": "mage", "target": "knight"}),
    (3.7, "beam", {"element": "ice", "source": "mage", "target": "knight"}),
    (6.3, "combo", {"element": "thunder", "source": "knight", "target": "mage"}),
    (8.9, "meteor", {"element": "fire", "source": "mage", "target": "knight"}),
    (11.0, "dissolve", {"target": "knight"}),
]


async def duel(room: Room) -> None:
    began, script = room.time, SCRIPT.copy()
    shot_began = 0.0
    for seconds, first, last, fov in SHOTS:
        cut = True
        while (now := room.time - began) < shot_began + seconds:
            eased = math.sin(max(now - shot_began, 0) / seconds * math.pi / 2)
            position, target = np.add(first, np.subtract(last, first) * eased)
            room.direct(position, target, fov=fov, cut=cut)
            cut = False
            stride = np.interp(now, (5.5, 6.2, 8.0, 8.8), (3, -0.9, -0.9, 2))
            room.move({"knight": (stride, 0.9, 0)})
            while script and script[0][0] <= now:
                _, name, options = script.pop(0)
                room.mark("kill" if name == "dissolve" else name)
                room.play(name, seed=7, **options)
            await asyncio.sleep(1 / 30 / room.speed)
        shot_began += seconds


async def main(port: int, speed: float, output: str) -> None:
    async with Server(port=port) as server:
        print(f"serving {server.url('arena')}")
        room = server.room("arena")
        room.set_arena(arena())
        room.set_clock(speed=speed)
        room.play("sky", preset="night")
        room.anchor("mage", (-3, 0.9, 0), actor="mage")
        room.anchor("knight", (3, 0.9, 0), actor="knight", facing=math.pi)
        for x, z in BRAZIERS:
            room.play("torch", target=(x, 1.15, z), scale=1.5, prop="off")
        server.record("arena", output)
        await duel(room)
    print(f"recorded {output}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--speed", type=float, default=1, help="times real time, up to 8")
    parser.add_argument("-o", "--output", default="duel.ember", help="the recording, which must be a new file")
    try:
        asyncio.run(main(**vars(parser.parse_args())))
    except EmberwireError as error:
        parser.exit(1, f"{error}\n")

"""A duel on the sea, from sunset into the night. The fighters and their lanterns ride the waves."""

import math
from typing import Any

from emberwire.client.render import Camera
from emberwire.server import Room

from .scene import Scene, frames

# Each one's x and z, its height above the water, and its actor.
_FLOATING = {
    "mage": (-4.5, 1.5, 0.9, "mage"),
    "brute": (3.5, -1.5, 0.9, "brute"),
    "near lantern": (5.5, 4, 0.35, "none"),
    "far lantern": (-1.5, -7, 0.35, "none"),
}
_SCRIPT: tuple[tuple[float, tuple[str, dict[str, Any]]], ...] = (
    (0.6, ("meteor", {"element": "fire"})),
    (4.0, ("torrent", {"element": "water"})),
    (6.5, ("tornado", {"element": "water"})),
    (8.0, ("sky", {"preset": "night"})),
    (9.0, ("ocean", {"amplitude": 0.6, "speed": 1.7})),
    (11.0, ("beam", {"element": "thunder"})),
    (14.0, ("missiles", {"element": "arcane"})),
    (16.0, ("ocean", {"amplitude": 0.35, "speed": 1.2})),
    (16.5, ("sky", {"preset": "sunset"})),
)


async def sail(room: Room) -> None:
    world = {"sky": room.play("sky", preset="sunset"), "ocean": room.play("ocean")}
    for name, (x, z, above, actor) in _FLOATING.items():
        anchor = room.anchor(name, (x, above, z), facing=0.35 + math.pi * (x > 0), actor=actor)
        if actor == "none":
            room.play("torch", target=anchor)
    async for elapsed, cues in frames(room, _SCRIPT):
        room.move({name: (x, world["ocean"].height(x, z) + above, z) for name, (x, z, above, _) in _FLOATING.items()})
        for name, options in cues:
            if name in world:
                world[name].set(options, seconds=3)
            else:
                room.play(name, source="mage", target="brute", seed=round(elapsed), **options)


SCENE = Scene(Camera((0.5, 3, 12), (0, 2.3, 0), 42), sail)

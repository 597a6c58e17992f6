"""A stadium at night, conducted through a song, with fireworks for the chorus."""

from typing import Any

from emberwire.client.render import Camera
from emberwire.server import Room

from .scene import Scene, frames

# What the crowd is told, and the element of any fireworks.
_SCRIPT: tuple[tuple[float, tuple[dict[str, Any], str | None]], ...] = (
    (0.0, ({"tempo": 84, "energy": 0.45, "palette": "neon", "pattern": "sweep", "beams": 1}, None)),
    (1.0, ({}, "arcane")),
    (4.0, ({"wave": 1, "wave_rate": 0.2, "palette": "ice"}, None)),
    (8.5, ({"wave": 0, "tempo": 128, "energy": 1, "palette": "gold", "pattern": "ripples", "beams": 0.5}, "fire")),
    (11.0, ({}, "light")),
    (13.0, ({"palette": "carnival", "pattern": "sections"}, "poison")),
    (15.5, ({"palette": "neon", "pattern": "mixed"}, "thunder")),
)


async def conduct(room: Room) -> None:
    room.play("sky", preset="night", clouds=0.15)
    crowd = room.play("crowd", count=30_000)
    async for elapsed, cues in frames(room, _SCRIPT):
        for dials, element in cues:
            crowd.set(dials, seconds=1.2)
            if element:
                room.play("fireworks", element, target=(0, 1, -6), seed=round(elapsed), scale=3.2, height=9.5)


SCENE = Scene(Camera((6, 10, 39), (0, 17.5, 0), 60), conduct)

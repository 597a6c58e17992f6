"""The demo's game: a scripted fight, written as any game would drive a room."""

import asyncio
import itertools
import math
from typing import Any

from emberwire.client.render import Camera
from emberwire.server import Room

CAMERA = Camera((-2.4, 4.9, 12.6), (0.3, 2.3, 0.0), 40)
ROUND = 13.5

_ELEMENTS = ("fire", "ice", "thunder")
# When, what, which of the round's elements, from whom, at whom, and parameters.
_SCRIPT: tuple[tuple[float, str, int, str, str, dict[str, Any]], ...] = (
    (0.2, "projectile", 0, "pyra", "ogre", {"count": 3}),
    (1.7, "telegraph", 2, "troll", "knight", {"shape": "cone", "seconds": 1.1}),
    (3.0, "beam", 1, "rime", "troll", {}),
    (3.9, "heal", 0, "pyra", "knight", {}),
    (5.7, "slash", 2, "knight", "ogre", {}),
    (6.4, "slash", 0, "knight", "ogre", {"slant": -40}),
    (6.6, "projectile", 2, "rime", "troll", {"count": 2}),
    (7.9, "telegraph", 1, "troll", "knight", {"radius": 1.7, "seconds": 1.0}),
    (8.8, "meteor", 0, "pyra", "ogre", {"count": 6}),
    (9.0, "beam", 2, "rime", "troll", {"duration": 0.7}),
)


def _positions(time: float) -> dict[str, tuple[float, float, float]]:
    sway, moment = math.tau * time / ROUND, time % ROUND
    charge = min(max(min(moment - 4.9, 9.4 - moment) / 0.7, 0), 1)
    closed = charge * charge * (3 - 2 * charge)
    return {
        "pyra": (-3.7, 0.9, 2.0 + 0.5 * math.sin(sway)),
        "rime": (-5.8, 0.9, -2.2 + 0.6 * math.cos(sway)),
        "knight": (0.6 + 0.9 * closed, 0.9, 3.5 - 2.1 * closed),
        "ogre": (3.4, 1.1, 1.2 + 0.3 * math.sin(2 * sway)),
        "troll": (0.9 + 0.6 * math.sin(sway), 1.0, -3.2),
    }


async def fight(room: Room) -> None:
    """Play rounds until cancelled; each shifts the elements along by one."""
    cast = {
        "pyra": ("mage", 1.8, "ogre"),
        "rime": ("mage", 1.8, "troll"),
        "knight": ("knight", 1.8, "ogre"),
        "ogre": ("brute", 2.2, "knight"),
        "troll": ("brute", 2.0, "rime"),
    }
    began = room.time
    cues = ((number * ROUND + cue[0], number, cue) for number in itertools.count() for cue in _SCRIPT)
    due, number, cue = next(cues)
    while True:
        elapsed = room.time - began
        places = _positions(elapsed)
        for name, (actor, height, foe) in cast.items():
            (x, _, z), (foe_x, _, foe_z) = places[name], places[foe]
            room.anchor(name, places[name], facing=math.atan2(z - foe_z, foe_x - x), actor=actor, height=height)
        while due <= elapsed:
            _, move, element, source, target, params = cue
            made_of = _ELEMENTS[(element + number) % len(_ELEMENTS)]
            room.play(move, made_of, source=source, target=target, seed=round(due * 10), params=params)
            due, number, cue = next(cues)
        await asyncio.sleep(1 / 60)

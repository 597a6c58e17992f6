"""A fight of three against two."""

import itertools
import math
from typing import Any

from emberwire.client.render import Camera
from emberwire.server import Room

from .scene import ROUND, Scene, frames

# Each one's actor, height and usual foe.
_CAST = {
    "pyra": ("mage", 1.8, "ogre"),
    "rime": ("mage", 1.8, "troll"),
    "knight": ("knight", 1.8, "ogre"),
    "ogre": ("brute", 2.2, "knight"),
    "troll": ("brute", 2.0, "rime"),
}
_SCENERY = (("torch", (-8.2, 1.5, -4.5)), ("torch", (8.0, 1.5, -4.0)), ("campfire", (-2.8, 0, -7.5)))
# When, what, from whom, at whom, and options.
_SCRIPT: tuple[tuple[float, tuple[str, str, str, dict[str, Any]]], ...] = (
    (0.1, ("missiles", "pyra", "ogre", {})),
    (1.3, ("torrent", "rime", "troll", {"element": "ice"})),
    (2.3, ("freeze", "troll", "troll", {"duration": 2.4})),
    (2.4, ("telegraph", "ogre", "pyra", {"shape": "line", "seconds": 1.2})),
    (2.9, ("shield", "pyra", "pyra", {"duration": 1.6})),
    (4.1, ("chain", "rime", "troll", {"targets": ["ogre"]})),
    (5.2, ("combo", "knight", "ogre", {})),
    (5.4, ("tornado", "rime", "troll", {})),
    (6.8, ("cross", "knight", "ogre", {})),
    (7.7, ("burn", "ogre", "ogre", {"duration": 2.2})),
    (8.3, ("prison", "rime", "troll", {})),
    (8.5, ("uppercut", "ogre", "knight", {})),
    (9.1, ("stun", "knight", "knight", {"duration": 1.5})),
    (9.7, ("heal", "pyra", "knight", {})),
    (11.6, ("iaido", "knight", "ogre", {})),
    (12.2, ("pillar", "rime", "troll", {})),
    (13.9, ("meteor", "pyra", "ogre", {})),
    (14.3, ("orbit", "rime", "troll", {})),
    (16.2, ("dissolve", "ogre", "ogre", {"duration": 2.5})),
    (16.4, ("fireworks", "troll", "troll", {"scale": 0.7})),
    (18.6, ("appear", "ogre", "ogre", {})),
)


def _positions(time: float) -> dict[str, tuple[float, float, float]]:
    sway, moment = math.tau * time / ROUND, time % ROUND
    charge = min(max(min(moment - 4.4, 14.4 - moment) / 0.7, 0), 1)
    closed = charge * charge * (3 - 2 * charge)
    return {
        "pyra": (-3.7, 0.9, 2.0 + 0.5 * math.sin(sway)),
        "rime": (-5.8, 0.9, -2.2 + 0.6 * math.cos(sway)),
        "knight": (-0.8 + 2.3 * closed, 0.9, 4.2 - 2.2 * closed),
        "ogre": (3.5, 1.1, 1.6),
        "troll": (-0.2, 1.0, -3.2),
    }


async def fight(room: Room) -> None:
    """The first round is in each move's own element, and the rest go through the others."""
    for name, place in _SCENERY:
        room.play(name, target=place)
    elements = itertools.cycle(room.catalogue.elements)
    async for elapsed, cues in frames(room, _SCRIPT):
        places = _positions(elapsed)
        for name, (actor, height, foe) in _CAST.items():
            (x, _, z), (foe_x, _, foe_z) = places[name], places[foe]
            room.anchor(name, places[name], facing=math.atan2(z - foe_z, foe_x - x), actor=actor, height=height)
        for name, source, target, options in cues:
            if elapsed > ROUND and room.catalogue.recipes[name].kind == "move":
                options = options | {"element": next(elements)}
            room.play(name, source=source, target=target, seed=room.plays_started, **options)


SCENE = Scene(Camera((-1.6, 4.3, 13.2), (0.0, 2.2, 0.0), 38), fight)

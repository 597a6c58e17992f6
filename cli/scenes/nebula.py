"""A swarm in deep space, which is swept, blasted and morphed."""

import math
from typing import Any

from emberwire.client.render import Camera
from emberwire.server import Room, Vec, builtin_catalogue

from .scene import ROUND, Scene, frames

_STAGING = builtin_catalogue().recipes["swarm"].staging
assert _STAGING.camera
assert _STAGING.at
_MIDDLE = Vec(*_STAGING.at)
_COMET = 1.5, 4.5  # When in a round a field crosses the galaxy.
_SCRIPT: tuple[tuple[float, str | dict[str, Any]], ...] = (
    (5.0, "explosion"),
    (8.0, {"shape": "sphere", "palette": "ice", "spring": 4.5}),
    (11.3, {"shape": "ring", "palette": "wired"}),
    (14.6, {"shape": "text", "palette": "fire"}),
    (18.2, {"shape": "galaxy", "palette": "nebula", "spring": 2.8, "burst": 1}),
)


async def stir(room: Room) -> None:
    for name, options in _STAGING.setting:
        room.play(name, **options)
    swarm, comet, field = room.play("swarm", target=_MIDDLE), room.anchor("comet", _MIDDLE), None
    async for elapsed, cues in frames(room, _SCRIPT):
        crossed = (elapsed % ROUND - _COMET[0]) / (_COMET[1] - _COMET[0])
        if 0 <= crossed < 1:
            comet.move(_MIDDLE + Vec(10 * crossed - 5, 0, 1.6 * math.sin(math.tau * crossed)), teleport=not field)
            field = field or room.play("field", target=comet, radius=1.5, push=20, swirl=14, drag=10)
        elif field:
            field.stop()
            field = None
        for cue in cues:
            if isinstance(cue, str):
                room.play(cue, "arcane", target=_MIDDLE + Vec(1.6, 0, 0.8), scale=0.45)
            else:
                swarm.set(cue, seconds=0.4)


SCENE = Scene(Camera(*_STAGING.camera), stir)

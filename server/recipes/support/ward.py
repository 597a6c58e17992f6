import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import Card, Decal, Layer, Light, Limb, Particles, Shell, Solids, Strip
from emberwire.server import Cast, Element, Param, Staging, Vec, adjust, look, recipe

from ..areas.groundwork import footing

_CORNER, _HEIGHT = 2.3, 2.9
_RAISING = 0.55


@look
def pyramid(element: Element) -> list[Layer]:
    """Four cornerstones light, edges climb from them and meet, and the faces close."""
    # fmt: off
    fourfold: dict[str, Any] = {"count": 4, "strands": 4, "about": "forward"}
    corners: dict[str, Any] = {"orbit": _CORNER, **fourfold}
    faces = Shell("glass", sides=4, held=True, delay=_RAISING, life=0.25, fade=1, size=_CORNER, length=_HEIGHT,
                  profile=(1, 0.5, 0), detail=2, flow=0.15, rough=0.25, glow=1.3, opacity=0.8)
    apex, edge = (0, _HEIGHT, 0), math.hypot(_CORNER, _HEIGHT)
    jewel = replace(faces, offset=(0, _HEIGHT + 0.4, 0), size=0.3, length=0.42, grow=(0.2, 1), rise=0.15, spin=2,
                    rough=4, colors=element.palette, glow=5, heat=1.2)
    return [
        Limb("palm", site="target", offset=(0.15, 0.35, 0), rise=0.2, life=1.4, fade=0.3),
        Decal("circle", held=True, rise=0.35, life=0.7, size=_CORNER * 0.68, glow=1, opacity=0.5),
        Solids("crystal", material=element.matter, held=True, attached=True, planted=True, focus=1, rise=0.15, size=0.6,
               width=1.8, glow=2, **corners),
        Card("plate", offset=(0, 0.95, 0), held=True, rise=0.15, life=0.5, size=0.27, grow=(0.2, 1), glow=2, opacity=2,
             **corners),
        Decal("sunburst", held=True, rise=0.15, life=0.5, size=0.6, detail=8, glow=1.6, **corners),
        # Each edge is an inscription that runs in along an orbit of the apex.
        Strip("beam", offset=apex, axis="in", held=True, delay=0.2, rise=_RAISING - 0.2, life=0.6, size=0.1,
              length=edge, texture="runes", colors=element.palette, glow=2.2, opacity=2,
              orbit=edge, tilt=-math.atan2(_HEIGHT, _CORNER), **fourfold),
        Card("star", life=_RAISING - 0.2, size=0.3, detail=4, width=0.2, fade=0.1, glow=3, site="head",
             delay=0.2, travel=_RAISING - 0.2, run=(0, _HEIGHT / 1.8), orbit=(_CORNER, 0.01), **fourfold),
        faces,
        replace(faces, offset=(0, _HEIGHT * 0.76, 0), size=_CORNER * 0.24, length=_HEIGHT * 0.24, rough=3, glow=2.6),
        replace(faces, offset=(0, 0.02, 0), length=_HEIGHT * 0.12, profile=(1, 0.94, 0.88), rough=0),
        replace(faces, held=False, life=0.4, grow=(1, 1.35), fade=0.9, glow=2),
        Card("flash", offset=apex, delay=_RAISING, life=0.25, size=0.5, stretch=3, fade=0.8, glow=3),
        jewel,
        replace(jewel, axis="down", spin=-2),
        Card("glow", offset=jewel.offset, held=True, delay=_RAISING, life=0.3, size=0.7, glow=1.5),
        Decal("ring", delay=_RAISING, life=0.5, size=3, grow=(0.5, 1), width=0.15, rough=0, glow=1.2),
        *adjust(element.aura, importance="garnish"),
        Particles("glyph", rate=9, delay=_RAISING, life=(1, 1.4), size=(0.08, 0.14), volume="ring", radius=(0.8, 1.3),
                  speed=1, focus=1, rise=0.2, glow=2),
        Particles("mote", cue="release", count=400, window=0.3, life=(0.6, 1.2), size=(0.005, 0.013), volume="ring",
                  radius=(0.5, 1.4), length=1.5, speed=(0.5, 2.5), focus=1, glow=5, flicker=0.6),
        Light(offset=apex, held=True, rise=_RAISING, life=0.5, size=6, glow=6),
    ]
    # fmt: on


@recipe(
    reach=0,
    element="arcane",
    staging=Staging(behind=2, beyond=2.9, height=3.9, moment=0.95),
    seconds=Param(1.5, 0.1, 600, vary=(1.3, 1.8), doc="how long it stands"),
    size=Param(1, 0.8, 5, vary=(1, 1.1), doc="times the pyramid that clears the caster"),
)
async def ward(fx: Cast, seconds: float, size: float) -> None:
    """Four cornerstones raise a pyramid of light over the caster."""
    scale = size * fx.body(fx.source).height / 1.8
    feet = footing(fx, fx.source)
    # The slightest lean turns orbits about this line by an eighth, onto the pyramid's corners.
    crown = feet + Vec(0.004, 1.8, 0.004) * (scale * fx.scale)
    fx.spawn(pyramid, feet, crown, seconds=_RAISING + seconds, scale=scale)
    await fx.wait(_RAISING)
    fx.emit("release")
    await fx.wait(seconds)

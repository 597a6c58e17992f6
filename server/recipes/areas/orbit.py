import functools
import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import tinted

from .casting import calling_down
from .groundwork import QUAKE, THROWN, shed

_RADIUS = 2.3
# The orbs make exactly one turn on their way over, so the second spawn takes them up where the first leaves them.
_FLIGHT = 0.85
_REVOLVE = math.tau / _FLIGHT
_TILT = 0.42

# fmt: off
_ORB = [
    Card("orb", held=True, life=0.02, size=0.4, detail=2, flow=1.5, glow=1.7, opacity=12, heat=0.8),
    Card("glow", held=True, life=0.02, size=0.8, glow=0.7, heat=0.6, importance="garnish"),
    Strip("ribbon", held=True, life=0.03, size=0.27, length=0.2, flow=2, rough=0.04, glow=2, opacity=2, heat=0.5),
]
_SHAFT = Strip("beam", axis="out", count=5, strands=5, orbit=(0.7, 1.3), travel=0.25, pace="out", life=0.24,
               size=0.4, grow=(1, 0.2), length=1.9, profile=(0.9, 0.9, 0), throb=0, rough=0.55, fade=0.2, glow=2,
               opacity=2, heat=1)
_SHAFTS = [
    replace(_SHAFT, tilt=0.05, phase=0.63),
    replace(_SHAFT, tilt=0.6, phase=0.3, length=1.4, size=0.3, count=4, strands=4),
    replace(_SHAFT, tilt=1.1, phase=1.2, length=1.7, count=3, strands=3),
    # Dark billows for the shafts to stand out against, high enough to leave the target clear.
    Card("fireball", count=6, strands=6, orbit=(1.9, 2.4), tilt=0.75, travel=0.26, pace="out", life=0.26, size=0.85,
         grow=(0.7, 1.1), ease=5, fade=0.4, glow=0.7, opacity=1.5, heat=0.45),
    Card("glow", life=0.09, size=0.6, fade=0.6, glow=4, heat=1.4),
]
_DETONATION = [
    # What they had wound up is let go as a whirl, open in the middle where the target is.
    Particles("flame", count=44, life=(0.25, 0.5), size=(0.3, 0.6), grow=(0.8, 1.1), volume="ring", radius=(1.3, 1.9),
              offset=(0, -0.9, 0), speed=(4, 11), focus=0.3, swirl=40, drag=6, stretch=0.05, fade=0.2, glow=1.4,
              opacity=2, heat=0.8),
    Shell("bands", floor=True, life=0.45, size=2.8, grow=(0.7, 1.1), ease=5, length=1.2, profile=(0.4, 0.8, 1.1),
          detail=3, spin=12, rough=0.45, fade=0.2, glow=1.3, opacity=2, heat=0.55),
    Particles("spark", count=900, life=(0.4, 1.2), size=(0.004, 0.011), radius=(1.3, 2.2), speed=(2, 12), swirl=22,
              drag=3.5, stretch=0.01, glow=7),
    Light(offset=(0, 1, -0.8), life=0.6, size=9, glow=28, importance="essential"),
    replace(THROWN, glow=2),
    *QUAKE,
]
# fmt: on


def _circling(element: Element, count: int, **journey: Any) -> list[Layer]:
    # The orbs keep their own shading in every element; what they shed tells which it is.
    orbs = tinted(adjust(_ORB, count=count), element)
    orbs += [replace(layer, rate=layer.rate * count * 0.3, scale=layer.scale * 0.55) for layer in shed(element)]
    return adjust(orbs, strands=count, revolve=_REVOLVE, tilt=_TILT, **journey)


@functools.cache
def _looks(count: int) -> tuple[Look, Look]:
    @look
    def sent(element: Element) -> list[Layer]:
        return [
            *_circling(element, count, site="head", orbit=(1.1, _RADIUS), pace="in", rise=0.2),
            Light(site="head", held=True, life=0.1, size=7, rise=0.2, glow=9),
        ]

    @look
    def closing(element: Element) -> list[Layer]:
        burst = adjust(element.burst, scale=0.9, offset=(0, 0, -1))
        return [
            *_circling(element, count, site="source", orbit=(_RADIUS, 0.02), pace="in"),
            Decal("swirl", held=True, life=0.3, size=2.2, rise=0.3, spin=_REVOLVE, glow=0.7, opacity=0.5),
            Light(held=True, life=0.1, size=7, offset=(0, 1, 0), glow=9),
            *adjust([*tinted(_SHAFTS, element), *_DETONATION, *burst, *element.mark], cue="finish"),
        ]

    return sent, closing


@recipe(
    element="arcane",
    staging=Staging(behind=1.7, beyond=3, height=3.9, aside=1.5, moment=1.25),
    count=Count(4, 1, 8, vary=(3, 5), doc="orbs"),
    radius=Param(_RADIUS, 0.5, 20, vary=(2.1, 2.5), doc="of their orbit, in metres at scale 1"),
    seconds=Param(1.1, 0.1, 20, vary=(0.95, 1.3), doc="how long they take to close in"),
)
async def orbit(fx: Cast, count: int, radius: float, seconds: float) -> None:
    """Orbs wheel round the caster, cross to circle the target, close in and detonate."""
    (sent, closing), size = _looks(count), radius / _RADIUS
    centre = fx.beside(fx.target, UP * (0.4 * fx.scale))
    fx.emit("release")
    fx.spawn(calling_down, fx.hand, fx.target, seconds=_FLIGHT + seconds)
    fx.spawn(sent, fx.beside(fx.source, UP * (0.4 * fx.scale)), centre, seconds=_FLIGHT, scale=size)
    await fx.wait(_FLIGHT)
    fx.spawn(closing, centre, seconds=seconds, scale=size)
    await fx.wait(seconds)
    fx.hit(fx.target, power=1.8, direction=UP, hitstop=0.07)

import functools
import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import calling_down
from .groundwork import QUAKE, shed

_RADIUS = 2.3
# The orbs make exactly one turn on their way over, so the second spawn takes them up where the first leaves them.
_FLIGHT = 0.85
_REVOLVE = math.tau / _FLIGHT
_TILT = 0.42

# fmt: off
_ORB = [
    Card("orb", held=True, life=0.02, size=0.36, flow=1.5, glow=2, opacity=2),
    Strip("ribbon", held=True, life=0.22, size=0.24, length=0.4, flow=2, rough=0.4, glow=1.7, opacity=0.8),
]
_DETONATION = [
    Card("flash", life=0.1, size=2.4, angle=0.78, fade=0.8, glow=3.5),
    Card("orb", life=0.22, size=1.5, grow=(0.55, 1), ease=5, flow=2, fade=0.6, glow=1.8, opacity=2),
    Shell("bands", form="ball", life=0.5, size=2.1, grow=(0.4, 1), ease=5, detail=5, spin=12, rough=0.45, fade=0.2,
          glow=1.3, opacity=2, heat=0.7),
    # What they had wound up is let go as a pinwheel.
    Strip("ribbon", count=7, strands=7, orbit=(0.8, 3.6), revolve=7, tilt=0.15, travel=0.35, life=0.4,
          size=0.36, length=0.2, flow=2, fade=0.3, glow=1.8, opacity=1),
    Particles("spark", count=500, life=(0.5, 1.2), size=(0.006, 0.017), volume="ring", radius=0.6, speed=(4, 12),
              spread=0.25, swirl=22, drag=3, stretch=0.03, glow=7),
    Light(life=0.7, size=9, glow=26, importance="essential"),
    replace(FLINCH, axis="up", life=0.7, glow=1.3),
    *QUAKE,
]
# fmt: on


def _circling(element: Element, count: int, **journey: Any) -> list[Layer]:
    orbs: list[Layer] = [replace(layer, count=count) for layer in _ORB]
    orbs += [replace(layer, rate=layer.rate * count * 0.7, scale=layer.scale * 0.8) for layer in shed(element)]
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
        return [
            *_circling(element, count, site="source", orbit=(_RADIUS, 0.15), pace="in"),
            Decal("swirl", held=True, life=0.3, size=2.2, rise=0.3, spin=_REVOLVE, glow=0.7, opacity=0.5),
            Light(held=True, life=0.1, size=7, offset=(0, 1, 0), glow=9),
            *adjust([*_DETONATION, *adjust(element.burst, scale=0.8), *element.mark], cue="finish"),
        ]

    return sent, closing


@recipe(
    element="dark",
    staging=Staging(behind=1.7, beyond=2.8, height=3.4, moment=1.25),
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

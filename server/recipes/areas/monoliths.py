import functools
import math
from dataclasses import replace

from emberwire.server import (
    UP,
    Card,
    Cast,
    Count,
    Decal,
    Element,
    Layer,
    Light,
    Look,
    Param,
    Particles,
    Screen,
    Shell,
    Solids,
    Staging,
    Strip,
    adjust,
    look,
    recipe,
)
from emberwire.server.stock import FLINCH

from .casting import calling_down
from .ground import DUST, QUAKE, footing, rubble, shifted

_RING = 2.4
_TALL = 2.7
_SWING = 2 * _RING  # The spawn's height, which is the radius of the arc that a slab falls along.
_OMEN, _FALL, _INTERVAL = 0.25, 0.24, 0.13
_LINKING = 0.25  # From the last slab's landing until the links close.
_LINK_HEIGHT = 1.9


def _toward(layer: Layer, bearing: float, x: float, z: float) -> Layer:
    """Stands `layer` at (x, z), with forward turned to `bearing`: it rides a blade that has swung down to the level."""
    pointed = replace(layer, site="blade", bend=math.pi, roll=math.remainder(math.pi - bearing, math.tau))
    return shifted([pointed], ahead=x - _SWING * math.cos(bearing), right=z - _SWING * math.sin(bearing))[0]


def _slab(element: Element, number: int, count: int) -> list[Layer]:
    # The ring leaves a gap on the side that a camera square on to the fight looks from.
    bearing, step = math.pi / 2 + math.tau * (number * 2 % count + 0.5 + _skew(number, count)) / count, math.tau / count
    x, z = _RING * math.cos(bearing), _RING * math.sin(bearing)
    drops, linked = _OMEN + number * _INTERVAL, _linked(count)
    skip = 2 if count > 4 else 1
    # fmt: off
    slab = Solids("slab", material=element.matter, delay=drops, count=1, held=True, attached=True, planted=True,
                  size=_TALL, width=0.85, focus=1, travel=_FALL, run=(0.3, 0), pace="in", rise=0.07, glow=2.6)
    link = Strip("beam", axis="forward", offset=(0, _LINK_HEIGHT, 0), run=(0, 0), delay=linked - 0.15, held=True,
                 life=0.15, size=0.11, length=2 * _RING * math.sin(step * skip / 2), rise=0.15, flow=3, throb=0.3,
                 glow=2.4, opacity=0.8)
    landing = [
        replace(DUST, count=7, radius=0.4, speed=(2.5, 4), size=(0.25, 0.45)),
        Decal("cracks", held=True, life=1.5, size=1.2, rise=0.06, detail=3, glow=2, opacity=1),
        Particles("spark", count=70, life=(0.2, 0.6), size=(0.006, 0.016), volume="ring", radius=0.5, speed=(3, 9),
                  focus=0.35, gravity=9, drag=3, bounce=0.4, stretch=0.02, glow=7),
    ]
    # fmt: on
    pieces = replace(rubble(element, count=9, size=0.36, speed=3, radius=0.3), cue="finish", length=2.2, focus=0.2)
    return [
        _toward(slab, bearing, x, z),
        _toward(link, bearing + math.pi / 2 + step * skip / 2, x, z),
        *shifted([*adjust(landing, delay=drops + _FALL), pieces], ahead=x, right=z),
    ]


def _skew(number: int, count: int) -> int:
    """They fall in every other place, so an even ring takes two laps."""
    return int(count % 2 == 0 and number >= count / 2)


def _linked(count: int) -> float:
    return _OMEN + (count - 1) * _INTERVAL + _FALL + _LINKING


# fmt: off
_SITE = [
    Card("circle", site="target", axis="up", offset=(0, -0.3, 0), life=1.3, size=1.6, grow=(0.5, 1), rise=0.25, spin=1.5,
         fade=0.25, glow=1.8),
    Decal("circle", held=True, life=0.8, size=_RING + 0.7, grow=(0.9, 1.05), rise=0.6, spin=0.2, glow=0.9, opacity=0.5),
    Light(offset=(0, 2.4, 0), held=True, life=0.2, size=8, rise=0.6, glow=10),
    Screen("shake", delay=_OMEN + _FALL, life=0.8, glow=0.4),
]
_SEAL = [
    Strip("helix", offset=(0, 0.9, 0), held=True, life=0.2, size=0.16, length=0.02, twist=50, radius=_RING + 0.3,
          texture="runes", rise=0.25, spin=0.8, glow=2.2),
    Card("star", offset=(0, 3.3, 0), held=True, life=0.05, size=0.9, grow=(0.1, 1), rise=0.4, detail=8, width=0.14,
         spin=1.5, glow=2.4, opacity=1),
    Strip("bolt", offset=(0, 3.3, 0), axis="in", orbit=_RING, tilt=-0.3, held=True, life=0.05, size=0.07, length=_RING,
          focus=1, rise=0.1, flow=14, rough=0.4, glow=3),
    replace(FLINCH, axis="down", held=True, rise=0.15, life=0.2, glow=0.6),
]
_VERDICT = [
    Strip("beam", axis="down", offset=(0, 3.6, 0), life=0.3, size=0.6, length=3.7, rise=0.03, profile=(0.3, 0.8, 1.4),
          flow=4, throb=0, glow=2, opacity=1),
    Shell("glass", sides=6, life=0.4, size=_RING + 0.9, grow=(0.5, 1), ease=5, length=2.8, detail=3, rough=1.5,
          glow=1.8),
    Decal("sunburst", life=0.9, size=4.2, grow=(0.5, 1), ease=6, detail=10, glow=2),
    Light(offset=(0, 1.5, 0), life=0.8, size=10, glow=28, importance="essential"),
    replace(FLINCH, axis="down", life=0.7, glow=1.6),
    *QUAKE,
]
# fmt: on


@functools.cache
def _henge(count: int) -> Look:
    """From the middle of the ring straight up. Its timing is built in, so there is one look for each count."""

    @look
    def henge(element: Element) -> list[Layer]:
        seal = [replace(each, count=count, strands=count) if each.orbit else each for each in _SEAL]
        verdict = [*_VERDICT, *shifted(element.burst, up=0.7), *element.mark]
        return [
            *_SITE,
            *(layer for number in range(count) for layer in _slab(element, number, count)),
            *adjust(seal, delay=_linked(count)),
            *adjust(verdict, cue="finish"),
        ]

    return henge


@recipe(
    element="earth",
    staging=Staging(beyond=2.4, height=4.6, moment=1.65),
    count=Count(5, 3, 8, vary=(5, 6), doc="slabs"),
    radius=Param(_RING, 0.8, 20, vary=(2.2, 2.6), doc="of the ring, in metres at scale 1"),
    hold=Param(0.65, 0.1, 30, vary=(0.55, 0.8), doc="seconds from the linking to the last blow"),
)
async def monoliths(fx: Cast, count: int, radius: float, hold: float) -> None:
    """Rune slabs fall in a ring, link up, and spend themselves on whatever stands inside."""
    size, foot, linked = radius / _RING, footing(fx, fx.target), _linked(count)
    fx.spawn(calling_down, fx.hand, fx.target, seconds=linked + hold)
    fx.spawn(_henge(count), foot, foot + UP * (_SWING * size * fx.scale), seconds=linked + hold, scale=size)
    await fx.wait(_OMEN)
    fx.emit("release")
    await fx.wait(linked - _OMEN)
    fx.hit(foot + UP, role="first", power=0.6, direction=-UP, hitstop=0.03)
    await fx.wait(hold)
    fx.hit(foot + UP, power=2.0, direction=-UP, hitstop=0.08)

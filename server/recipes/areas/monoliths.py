import functools
import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import calling_down
from .groundwork import DUST, QUAKE, aimed, footing, rubble, shifted

_RING = 2.7
_TALL = 2.9
_SWING = 3.7  # The spawn's height, which is the radius of the arc that a slab falls along.
_OMEN, _FALL, _INTERVAL = 0.25, 0.24, 0.13
_LINKING = 0.25  # From the last slab's landing until the links close.
_LINK_HEIGHT = 2.45
_GAP = 1.45  # The bearing of a gap in the ring, through which a camera beside the fight sees the target.
_PLUNGE = 0.06
_OUTLAST = 0.14  # The slabs stand until the shock reaches them.


def _slab(element: Element, number: int, count: int) -> list[Layer]:
    step = math.tau / count
    bearing = _GAP + step * (number + 0.5)
    x, z = _RING * math.cos(bearing), _RING * math.sin(bearing)
    drops, linked = _OMEN + number * _INTERVAL, _linked(count)
    skip = 2 if count > 4 else 1
    # fmt: off
    slab = Solids("slab", material=element.matter, delay=drops, count=1, held=True, attached=True, planted=True,
                  size=_TALL, width=0.85, focus=1, travel=_FALL, run=(0.36, 0), pace="in", rise=0.07, glow=3, heat=0.8)
    link = Strip("beam", axis="forward", delay=linked - 0.15, held=True, life=0.15, size=0.1,
                 length=2 * _RING * math.sin(step * skip / 2), rise=0.15, flow=3, throb=0.3, glow=2.4, opacity=0.8)
    landing = [
        replace(DUST, count=7, radius=0.4, speed=(2.5, 4), size=(0.25, 0.45)),
        Decal("cracks", held=True, life=1.5, size=1.1, rise=0.06, detail=3, glow=1, opacity=1),
        Particles("spark", count=70, life=(0.2, 0.6), size=(0.006, 0.016), volume="ring", radius=0.5, speed=(3, 9),
                  focus=0.35, gravity=9, drag=3, bounce=0.4, stretch=0.02, glow=7),
    ]
    # fmt: on
    pieces = replace(rubble(element, count=9, size=0.36, speed=3, radius=0.3), cue="finish", length=2.2, focus=0.2)
    return [
        aimed(slab, Vec(x, 0, z), bearing=bearing, height=_SWING),
        aimed(link, Vec(x, _LINK_HEIGHT, z), bearing=bearing + (math.pi + step * skip) / 2, height=_SWING),
        *shifted([*adjust(landing, delay=drops + _FALL), pieces], ahead=x, right=z),
    ]


def _linked(count: int) -> float:
    return _OMEN + (count - 1) * _INTERVAL + _FALL + _LINKING


# fmt: off
_SITE = [
    Decal("circle", held=True, life=0.8, size=_RING - 0.3, grow=(0.9, 1.05), rise=0.9, spin=0.2, glow=0.8, opacity=0.5),
    Light(offset=(0, 2.4, 0), held=True, life=0.2, size=8, rise=0.6, glow=10),
    Screen("shake", delay=_OMEN + _FALL, life=0.8, glow=0.4),
]
_SEAL = [
    Card("circle", axis="up", offset=(0, 4.4, 0), held=True, life=0.15, size=1.4, grow=(0.3, 1.6), rise=0.25, spin=2,
         glow=1.8),
    Card("flash", offset=(0, _LINK_HEIGHT, 0), life=0.2, size=0.9, stretch=3, fade=0.8, glow=3),
    replace(FLINCH, axis="down", held=True, rise=0.15, life=0.2, glow=0.6),
]
_KEYSTONE = Solids("crystal", axis="down", offset=(0, 5.2, 0), count=1, held=True, attached=True, planted=True,
                   size=2.1, width=2.2, focus=1, spin=3, rise=0.1, glow=2.5)
_VERDICT = [
    Shell("streaks", life=0.3, size=0.9, length=6, detail=3, flow=-2, glow=2.5),
    Shell("flames", life=0.45, size=2.6, grow=(0.35, 1), ease=5, length=1.7, profile=(0.6, 0.85, 1.25), rise=0.06,
          detail=5, flow=1.5, rough=0.9, fade=0.2, glow=1.5, opacity=0.8),
    Card("flash", offset=(0, 0.4, 0), life=0.12, size=1.2, stretch=2.5, fade=0.8, glow=3.5),
    Decal("cracks", life=3, size=3.6, rise=0.1, detail=3, glow=2.5, opacity=1),
    Decal("ring", life=0.45, size=4.4, grow=(0.3, 1), ease=4, width=0.15, detail=9, glow=1.8),
    DUST,
    Light(offset=(0, 1.5, 0), life=0.8, size=10, glow=28, importance="essential"),
    replace(FLINCH, axis="down", life=0.7, glow=1.6),
    *QUAKE,
]
# fmt: on


@functools.cache
def _henge(count: int) -> Look:
    """From the middle of the ring straight up. Its timing is built in, so there is one look for each count."""
    return look(lambda element: [*_SITE, *(each for number in range(count) for each in _slab(element, number, count))])


@look
def keystone(element: Element) -> list[Layer]:
    hanging = replace(_KEYSTONE, material=element.matter)
    driven = replace(hanging, held=False, site="head", offset=(0, 2.4, 0), run=(0.75, 0), travel=_PLUNGE)
    verdict = [*_VERDICT, *shifted(adjust(element.spray, scale=1.8, axis="up"), up=0.6)]
    ending = [
        replace(driven, life=0.5, size=3.1, width=2, spin=0, rise=0, fade=0.08),
        replace(rubble(element, count=10, size=0.3, speed=4), delay=0.46, length=1.8),
        *adjust(verdict, delay=_PLUNGE),
    ]
    return [*_SEAL, hanging, *adjust(ending, cue="finish")]


@recipe(
    element="poison",
    staging=Staging(beyond=3.9, height=5.7, moment=1.65),
    count=Count(5, 3, 8, vary=(5, 6), doc="slabs"),
    radius=Param(_RING, 0.8, 20, vary=(2.5, 2.9), doc="of the ring, in metres at scale 1"),
    hold=Param(0.65, 0.1, 30, vary=(0.55, 0.8), doc="seconds from the linking to the last blow"),
)
async def monoliths(fx: Cast, count: int, radius: float, hold: float) -> None:
    """Rune slabs fall in a ring, link up, and drive a keystone into its middle."""
    size, foot, linked = radius / _RING, footing(fx, fx.target), _linked(count)
    top, seconds = foot + UP * (_SWING * size * fx.scale), linked + hold + _PLUNGE
    fx.spawn(calling_down, fx.hand, fx.target, seconds=seconds)
    fx.spawn(_henge(count), foot, top, seconds=seconds + _OUTLAST, scale=size)
    await fx.wait(_OMEN)
    fx.emit("release")
    await fx.wait(linked - _OMEN)
    fx.spawn(keystone, foot, top, seconds=hold, scale=size)
    fx.hit(foot + UP, role="first", power=0.6, direction=-UP, hitstop=0.03)
    await fx.wait(hold + _PLUNGE)
    fx.hit(foot + UP, power=2.0, direction=-UP, hitstop=0.08)

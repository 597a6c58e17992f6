import functools
import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Palette, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH, tinted

from .casting import calling_down
from .groundwork import DUST, QUAKE, aimed, footing, shifted

_RING = 2.7
_TALL = 2.9
_SWING = 3.7  # The spawn's height, which is the radius of the arcs that a slab falls and topples along.
_OMEN, _FALL, _INTERVAL = 0.25, 0.24, 0.13
_LINKING = 0.25  # From the last slab's landing until the links close.
_LINK_HEIGHT, _KEY_HEIGHT = 2.6, 4.1
_OPENING = 2.5  # Radians left open on the side where a camera beside the fight stands.
_PLUNGE = 0.06
_TOPPLED, _TOPPLING = 0.85, 0.36  # The pitch at which a blown slab breaks up, and the seconds until then.
_DAYLIGHT = Palette("#fff4e0", "#fff0dc", "#d8d0c8")  # Stone lit only by its own runes would be all one colour.

# fmt: off
_SLAB = Solids("slab", material="stone", count=1, attached=True, planted=True, size=_TALL, width=0.9, focus=1, glow=4,
               heat=0.5, cool=0)
_LANDING = [
    replace(DUST, count=7, radius=0.4, speed=(2.5, 4), size=(0.25, 0.45)),
    Decal("cracks", held=True, life=1.5, size=1.1, rise=0.06, detail=3, glow=0.2, opacity=1),
    Particles("spark", count=70, life=(0.2, 0.6), size=(0.006, 0.016), volume="ring", radius=0.5, speed=(3, 9),
              focus=0.35, gravity=9, drag=3, bounce=0.4, stretch=0.02, glow=7),
]
_LINK = Strip("beam", axis="forward", held=True, life=0.05, size=0.13, rise=0.15, flow=3, throb=0.6, rough=0.3,
              length=math.hypot(_RING, _KEY_HEIGHT - _LINK_HEIGHT), glow=1.8, opacity=1)
_PIECES = Solids("rock", material="stone", count=8, life=(0.9, 1.5), size=(0.14, 0.5), radius=0.9, speed=(2, 5),
                 focus=0.3, gravity=14, bounce=0.3, spin=5, fade=0.15, glow=2, heat=0.5, cool=1.5)
# fmt: on


def _slab(number: int, count: int) -> list[Layer]:
    bearing = (math.pi + _OPENING) / 2 + (math.tau - _OPENING) * number / (count - 1)
    out, drops = Vec(math.cos(bearing), 0, math.sin(bearing)), _OMEN + number * _INTERVAL
    foot = out * _RING
    fallen = foot + (out * math.cos(_TOPPLED) + UP * (math.sin(_TOPPLED) - 0.9)) * _SWING
    # fmt: off
    standing = replace(_SLAB, delay=drops, held=True, travel=_FALL, run=(0.36, 0), pace="in", rise=0.02)
    blown = replace(_SLAB, cue="finish", axis="forward", life=_TOPPLING, travel=_TOPPLING, pace="out", fade=0.08,
                    run=(0.47 - _TOPPLED / math.pi, 0), heat=0.75)
    # fmt: on
    link, climb = replace(_LINK, delay=_linked(count) - 0.15), math.atan2(_KEY_HEIGHT - _LINK_HEIGHT, _RING)
    broken = fallen + out + UP * 1.4
    return [
        aimed(standing, foot, bearing=bearing, height=_SWING),
        aimed(blown, fallen, bearing=bearing, height=_SWING, pitch=_TOPPLED),
        aimed(link, foot + UP * _LINK_HEIGHT, bearing=bearing + math.pi, height=_SWING, pitch=climb),
        *shifted(adjust(_LANDING, delay=drops + _FALL), ahead=foot.x, right=foot.z),
        replace(_PIECES, cue="finish", delay=_TOPPLING - 0.04, offset=broken),
    ]


def _linked(count: int) -> float:
    return _OMEN + (count - 1) * _INTERVAL + _FALL + _LINKING


# fmt: off
_SITE = [
    Decal("circle", held=True, life=0.3, size=_RING - 0.6, grow=(0.9, 1.05), rise=0.9, spin=0.2, glow=0.8, opacity=0.6),
    Light(offset=(-0.6, 3, 2), held=True, life=0.8, size=9, rise=0.3, colors=_DAYLIGHT, glow=12),
    Screen("shake", delay=_OMEN + _FALL, life=0.8, glow=0.4),
]
_KEYSTONE = Solids("crystal", axis="down", offset=(0, _KEY_HEIGHT + 0.5, 0), count=1, held=True, attached=True,
                   planted=True, size=1.9, width=2.2, focus=1, spin=3, rise=0.03, glow=2.5)
_SEAL = [
    _KEYSTONE,
    Card("glow", offset=(0, _KEY_HEIGHT - 0.2, 0), held=True, life=0.06, size=1.5, rise=WHOLE, glow=0.9),
    Particles("spark", offset=(0, _KEY_HEIGHT, 0), rate=400, life=0.3, size=(0.005, 0.013), radius=(1, 1.8), attract=28,
              swirl=12, stretch=0.03, rise=0.1, glow=6),
    replace(FLINCH, axis="down", held=True, rise=0.15, life=0.2, glow=0.6),
]
_DRIVEN = replace(_KEYSTONE, cue="finish", held=False, site="head", offset=(0, 2.4, 0), run=(0.6, 0), travel=_PLUNGE,
                  life=_PLUNGE + 0.02, rise=0, fade=0.1)
_STROKE = Strip("beam", offset=(0, 1.5, 0), life=0.22, size=0.85, grow=(1, 0.1), ease=1.5, length=3.8,
                profile=(0.15, 1, 0), throb=0, flow=-4, rough=0.3, fade=0.3, glow=2.6, opacity=2, heat=1.3)
_VERDICT = [
    Shell("flames", offset=(0, 0, -1), life=0.5, size=2.6, grow=(0.7, 1.15), ease=6, length=4.2,
          profile=(0.4, 0.55, 1.3), detail=5, flow=1.5, rough=0.9, fade=0.2, glow=1.6, opacity=0.8, heat=1),
    Solids("crystal", offset=(0, 0.5, 0), count=20, life=(0.6, 1.1), size=(0.25, 0.8), volume="ring", radius=1,
           speed=(7, 14), focus=0.45, spread=0.2, gravity=14, drag=1.5, bounce=0.3, spin=9, fade=0.15, glow=2.5),
    Particles("spark", offset=(0, 0.3, 0), count=800, life=(0.4, 1.2), size=(0.004, 0.012), volume="ring",
              radius=(1.8, 2.6), length=0.5, speed=(5, 24), focus=0.45, spread=0.25, gravity=7, drag=3.5, bounce=0.4,
              stretch=0.012, glow=7),
    Decal("cracks", life=3, size=3.6, rise=0.03, detail=3, glow=2.5, opacity=1),
    Decal("sunburst", life=0.25, size=4.2, grow=(0.7, 1), ease=5, detail=11, glow=2),
    DUST,
    Light(offset=(0, 1.5, 0), life=0.7, size=10, glow=32, importance="essential"),
    replace(FLINCH, axis="down", life=0.7, glow=2),
    *QUAKE,
]
# fmt: on


@functools.cache
def _henge(count: int) -> Look:
    """From the middle of the ring straight up. Its timing is built in, so there is one look for each count."""
    return Look(*_SITE, *(each for number in range(count) for each in _slab(number, count)))


@look
def keystone(element: Element) -> list[Layer]:
    verdict = [*tinted([_STROKE], element), *_VERDICT, *adjust(element.eruption, offset=(0, 0, -1.2), scale=0.9)]
    return [*_SEAL, _DRIVEN, *adjust(verdict, cue="finish", delay=_PLUNGE - 0.02)]


@recipe(
    element="fire",
    staging=Staging(behind=1, beyond=4.2, height=4.7, pitch=20, moment=2.04),
    count=Count(5, 3, 8, vary=(5, 6), doc="slabs"),
    radius=Param(_RING, 0.8, 20, vary=(2.5, 2.9), doc="of the ring, in metres at scale 1"),
    hold=Param(0.65, 0.1, 30, vary=(0.55, 0.8), doc="seconds from the linking to the last blow"),
)
async def monoliths(fx: Cast, count: int, radius: float, hold: float) -> None:
    """Rune slabs fall in a ring, link up, and drive a keystone into its middle."""
    size, foot, linked = radius / _RING, footing(fx, fx.target), _linked(count)
    top, seconds = foot + UP * (_SWING * size * fx.scale), linked + hold + _PLUNGE
    fx.spawn(calling_down, fx.hand, fx.target, seconds=seconds)
    fx.spawn(_henge(count), foot, top, seconds=seconds - 0.02, scale=size)
    await fx.wait(_OMEN)
    fx.emit("release")
    await fx.wait(linked - _OMEN)
    fx.spawn(keystone, foot, top, seconds=hold, scale=size)
    fx.hit(foot + UP, role="first", power=0.6, direction=-UP, hitstop=0.03)
    await fx.wait(hold + _PLUNGE)
    fx.hit(foot + UP, power=2.0, direction=-UP, hitstop=0.08)

import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Coat, Decal, Layer, Light, Limb, Particles, Screen, Strip
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..areas.groundwork import HOOP, shed

_DEAL = 0.4  # The plates fan out round the hand,
_HOVER = 0.3  # and later hang round the target before they slam in.
_SLAM = 0.1
# Three come from above and three from below. A tilt past a quarter turn puts one set between the other.
_TILTS = (math.pi - 0.62, -0.3)
_WIDE, _CLOSE = 2.3, 1.25

_PLATE = Card("plate", count=6, strands=6, held=True, life=0.03, size=0.36, glow=1.7, opacity=3, cool=0)

# fmt: off
_FANNED = replace(_PLATE, about="forward", orbit=(0.1, 0.95), revolve=3, pace="out", grow=(0.2, 1), rise=0.2)
_FLYING = replace(_PLATE, site="head", about="forward", orbit=(0.95, 1.3), revolve=9)
_SPREAD = replace(_PLATE, site="middle", axis="out", count=3, strands=3, size=0.54, glow=1.3, opacity=5)
_STAKE = Strip("beam", site="middle", axis="in", count=3, strands=3, orbit=_CLOSE + 1, delay=_HOVER + _SLAM, held=True,
               life=0.08, size=0.07, length=1.9, profile=(0.1, 1, 0.2), rise=0.04, rough=0.1, throb=0, glow=2.2,
               opacity=1)
_HOOP = replace(HOOP, site="middle", delay=_HOVER, radius=_WIDE, tighten=0.28, travel=_SLAM, rise=0)
_PINNED = [
    Coat("rim", held=True, life=0.3, rise=0.1, glow=0.3),
    Card("plate", floor=True, axis="up", offset=(0, 0.02, 0), held=True, life=0.4, size=1.7, grow=(1.4, 1.1), rise=0.1,
         glow=0.7, opacity=1, heat=0.7),
    Decal("ring", life=0.3, size=2.4, grow=(0.3, 1), width=0.2, glow=1.6),
    Particles("spark", site="middle", count=200, life=(0.2, 0.5), size=(0.006, 0.015), radius=0.7, speed=(3, 9),
              gravity=6, drag=3, stretch=0.02, glow=7),
    Screen("shake", life=0.15, glow=0.4),
    replace(FLINCH, site="middle", axis="up", held=True, life=0.1, rise=0.05, glow=0.5),
]
_BREAK = [
    Particles("shard", site="middle", count=44, life=(0.5, 1.1), size=(0.08, 0.26), radius=_CLOSE, speed=(4, 10),
              gravity=8, drag=2.5, bounce=0.3, spin=9, fade=0.25, glow=1.2, opacity=1.5),
    Card("cut", site="middle", count=2, life=0.16, size=0.14, stretch=15, angle=0.5, rise=0.02, fade=0.3, glow=3.5),
    Light(site="middle", life=0.5, size=8, glow=14, importance="essential"),
    Screen("shake", life=0.25, glow=0.7),
    replace(FLINCH, site="middle", axis="down", life=0.6),
]
# fmt: on


@look
def dealt(element: Element) -> list[Layer]:
    light = Light(held=True, life=0.1, size=4, rise=0.2, glow=6)
    return [_FANNED, *element.gather, light, Limb("palm", lead=-0.15, held=True, life=1.9, fade=0.2, rise=0.15)]


@look
def sent(element: Element) -> list[Layer]:
    streak = Strip("ribbon", site="head", count=6, strands=6, held=True, life=0.1, size=0.09, length=0.16, glow=1.6)
    trailing = replace(streak, about="forward", orbit=_FLYING.orbit, revolve=_FLYING.revolve)
    return [_FLYING, trailing, Light(site="head", held=True, life=0.1, size=6, glow=8)]


@look
def pinned(element: Element) -> list[Layer]:
    layers: list[Layer] = [_HOOP, Light(site="middle", offset=(-1, 0.6, 0.8), held=True, life=0.1, size=6, glow=7)]
    for tilt in _TILTS:
        plates = replace(_SPREAD, tilt=tilt, orbit=(_WIDE, _CLOSE), travel=_HOVER + _SLAM, pace="stall")
        cracked = replace(plates, cue="finish", held=False, life=0.35, orbit=(_CLOSE, _WIDE), travel=0.35, pace="out")
        seeping = adjust(shed(element), scale=0.5, delay=_HOVER, site="middle", strands=3, orbit=_CLOSE, tilt=tilt)
        layers += [plates, replace(_STAKE, tilt=tilt), cracked, *seeping]
    crack = adjust(element.spray, scale=1.3, site="middle", axis="up")
    return [*layers, *adjust(_PINNED, delay=_HOVER + _SLAM), *adjust([*_BREAK, *crack], cue="finish")]


@recipe(
    element="arcane",
    staging=Staging(behind=1.2, beyond=2.3, height=3, moment=1.6),
    speed=Param(18, 1, 200, vary=(16, 21), doc="of the plates, in metres a second"),
    hold=Param(0.9, 0.1, 60, vary=(0.8, 1.1), doc="seconds for which the target is pinned"),
)
async def bind(fx: Cast, speed: float, hold: float) -> None:
    """Rune plates surround the target, slam in to pin it, and break."""
    flight = max(fx.distance / speed, 0.05)
    fx.spawn(dealt, fx.hand, fx.target, seconds=_DEAL)
    await fx.wait(_DEAL)
    fx.emit("release")
    fx.spawn(sent, fx.hand, fx.target, seconds=flight)
    await fx.wait(flight)
    fx.wear(pinned, seconds=_HOVER + _SLAM + hold)
    await fx.wait(_HOVER + _SLAM)
    fx.hit(fx.target, role="first", power=0.4, hitstop=0.05)
    await fx.wait(hold)
    fx.hit(fx.target, power=1.2, hitstop=0.06)

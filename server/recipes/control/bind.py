from dataclasses import replace

from emberwire.server import (
    Card,
    Cast,
    Coat,
    Decal,
    Element,
    Layer,
    Light,
    Limb,
    Param,
    Particles,
    Screen,
    Staging,
    Strip,
    adjust,
    look,
    recipe,
)
from emberwire.server.stock import FLINCH

from ..areas.ground import shifted

_DEAL = 0.4  # The plates fan out round the hand,
_HOVER = 0.3  # and later hang round the target before they slam in.
_SLAM = 0.1
_WIDE, _CLOSE = 2.0, 0.72

_PLATE = Card("plate", count=6, strands=6, held=True, life=0.03, size=0.36, glow=1.7, opacity=3, cool=0)

# fmt: off
_FANNED = replace(_PLATE, about="forward", orbit=(0.1, 0.95), revolve=3, pace="out", grow=(0.2, 1), rise=0.2)
_FLYING = replace(_PLATE, site="head", about="forward", orbit=(0.95, 1.3), revolve=9)
_SPREAD = replace(_PLATE, site="middle", axis="out", count=3, strands=3, size=0.55)
_HOOP = Strip("helix", site="middle", held=True, life=0.12, size=0.13, length=0.02, twist=50, radius=_WIDE,
              tighten=0.5, travel=_SLAM, texture="runes", spin=1.5, glow=2, opacity=1.5)
_PINNED = [
    Coat("rim", held=True, life=0.3, rise=0.1, glow=1.2),
    Decal("circle", held=True, life=0.5, size=1.7, grow=(1.3, 1.3), rise=0.1, glow=1.3, opacity=0.5),
    Decal("ring", life=0.3, size=2.4, grow=(0.3, 1), width=0.2, glow=1.6),
    Particles("spark", site="middle", count=200, life=(0.2, 0.5), size=(0.006, 0.015), radius=0.7, speed=(3, 9),
              gravity=6, drag=3, stretch=0.02, glow=7),
    Screen("shake", life=0.15, glow=0.4),
    replace(FLINCH, site="middle", axis="up", held=True, life=0.1, rise=0.05, glow=0.8),
]
_BREAK = [
    Card("plate", site="middle", axis="out", count=6, strands=6, orbit=(_CLOSE, 2.3), tilt=0.2, travel=0.45,
         pace="out", life=0.45, size=0.55, grow=(1, 1.3), fade=0.2, glow=2.2, opacity=2),
    Particles("shard", site="middle", count=90, life=(0.5, 1.1), size=(0.07, 0.24), radius=0.7, speed=(3, 10),
              gravity=8, drag=2.5, bounce=0.3, spin=9, fade=0.25, glow=1.4, opacity=1),
    Card("cut", site="middle", count=3, life=0.2, size=0.16, stretch=14, rise=0.02, fade=0.3, glow=3.5, opacity=1),
    Light(site="middle", life=0.5, size=8, glow=22, importance="essential"),
    Screen("shake", life=0.25, glow=0.7),
    replace(FLINCH, site="middle", axis="down", life=0.6),
]
# fmt: on


@look
def dealt(element: Element) -> list[Layer]:
    light = Light(held=True, life=0.1, size=4, rise=0.2, glow=6)
    return [_FANNED, *element.gather, light, Limb("palm", lead=-0.15, held=True, life=1.2, fade=0.4, rise=0.15)]


@look
def sent(element: Element) -> list[Layer]:
    streak = Strip("ribbon", site="head", count=6, strands=6, held=True, life=0.1, size=0.09, length=0.16, glow=1.6)
    trailing = replace(streak, about="forward", orbit=_FLYING.orbit, revolve=_FLYING.revolve)
    return [_FLYING, trailing, Light(site="head", held=True, life=0.1, size=6, glow=8)]


def _tier(height: float, tilt: float) -> list[Layer]:
    """Three plates that hang wide and then slam in, each with a stake behind it."""
    slam = {"orbit": (_WIDE, _CLOSE), "tilt": tilt, "travel": _HOVER + _SLAM, "pace": "stall"}
    plates = replace(_SPREAD, **slam)
    return shifted([plates], up=height)


@look
def pinned(element: Element) -> list[Layer]:
    caught = _HOVER + _SLAM
    # A tilt past a quarter turn puts the second three between the first.
    layers = [*_tier(0.05, 0.55), *_tier(-0.05, 3.14 + 0.45)]
    for tilt in (0.55, 3.14 + 0.45):
        # fmt: off
        layers.append(Strip("beam", site="middle", axis="out", count=3, strands=3, orbit=_CLOSE, tilt=tilt,
                            delay=caught, held=True, life=0.1, size=0.13, length=2.2, profile=(1, 0.5, 0), rise=0.05,
                            rough=0.2, throb=0, glow=2, opacity=1))
        # fmt: on
    hoops = [*shifted([_HOOP], up=0.0)]
    crack = adjust(element.spray, scale=1.6, site="middle", axis="up")
    return [
        *layers,
        *adjust(hoops, delay=_HOVER),
        Light(site="middle", offset=(-1, 0.6, 0.8), held=True, life=0.1, size=6, glow=8),
        *adjust([*_PINNED, *element.aura], delay=caught),
        *adjust([*_BREAK, *crack], cue="finish"),
    ]


@recipe(
    element="light",
    staging=Staging(behind=1.0, beyond=2.0, height=3, moment=1.4),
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

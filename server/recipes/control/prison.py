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
    Shell,
    Solids,
    Staging,
    Strip,
    adjust,
    look,
    recipe,
)
from emberwire.server.stock import FLINCH

from ..areas.casting import calling_up
from ..areas.ground import DUST, QUAKE, footing, shifted

_RADIUS, _HEIGHT, _BARS = 1.45, 2.5, 9
_SHUT = 0.75  # When the roof closes.
_AIM, _THRUST = 0.3, 0.09  # A round of blades hangs for this long, and then stabs.
_ROUND = 0.3
_TILTS = (0.25, math.pi - 0.6, 0.95)  # Of each round. One past a quarter turn comes in between the others.


def _cage(matter: str) -> list[Layer]:
    # fmt: off
    standing = Solids("rod", material=matter, count=_BARS, strands=_BARS, orbit=_RADIUS, held=True, attached=True,
                      planted=True, focus=1, rise=0.09, glow=1.6)
    hoop = Strip("helix", held=True, life=0.1, size=0.13, length=0.02, twist=50, radius=_RADIUS + 0.12, texture="runes",
                 rise=0.25, spin=1, glow=2, opacity=1.5)
    return [
        replace(standing, delay=0.15, window=0.35, size=_HEIGHT, width=0.42),
        replace(standing, kind="spike", axis="in", offset=(0, _HEIGHT + 0.9, 0), orbit=1.72, tilt=-0.58, delay=0.55,
                window=0.15, size=1.8, width=0.4),
        replace(standing, kind="spike", axis="out", orbit=_RADIUS, tilt=0.7, offset=(0, -0.95, 0), delay=0.1,
                window=0.35, size=1.0, width=0.9),
        replace(hoop, offset=(0, 0.35, 0), delay=0.3),
        replace(hoop, offset=(0, _HEIGHT - 0.1, 0), delay=0.5, spin=-1),
        Shell("glass", sides=_BARS, delay=_SHUT, held=True, life=0.1, size=_RADIUS, length=_HEIGHT, rise=0.08, detail=3,
              rough=0.8, glow=0.9),
        Card("flash", offset=(0, _HEIGHT + 0.9, 0), delay=_SHUT, life=0.2, size=1.1, fade=0.8, glow=3.5),
        Decal("circle", held=True, life=0.7, size=_RADIUS + 0.6, grow=(0.8, 1.2), rise=0.25, glow=1.4, opacity=0.6),
        replace(DUST, delay=0.15, window=0.35, count=14, radius=_RADIUS, speed=(1, 2.5)),
        Light(offset=(0, 2.1, 0), held=True, life=0.1, size=7, rise=0.5, glow=10),
    ]
    # fmt: on


# fmt: off
_BLADES = Solids("blade", axis="in", offset=(0, 1.1, 0), count=3, strands=3, orbit=(3.3, 1.75), travel=_AIM + _THRUST,
                 pace="stall", held=True, attached=True, planted=True, size=2.3, focus=1, rise=0.08, glow=2.5)
_STAB = [
    Card("cut", offset=(0, 1.1, 0), count=2, life=0.16, size=0.1, stretch=13, rise=0.02, fade=0.3, glow=3.5),
    replace(FLINCH, offset=(0, 1, 0), axis="down", life=0.3, glow=0.8),
]
_BURST = [
    Shell("glass", sides=_BARS, life=0.4, size=2.9, grow=(0.5, 1), ease=5, length=3.2, profile=(0.8, 1, 1.1), detail=3,
          rough=1.5, glow=2),
    Card("rays", offset=(0, 1.2, 0), life=0.25, size=4, grow=(0.6, 1), detail=9, width=0.03, fade=0.3, glow=2.2),
    Light(offset=(0, 1.4, 0), life=0.7, size=9, glow=26, importance="essential"),
    replace(FLINCH, offset=(0, 1, 0), axis="up", life=0.7, glow=1.3),
    DUST,
    *QUAKE,
]
# fmt: on


@look
def cage(element: Element) -> list[Layer]:
    # fmt: off
    bars = Solids("rod", material=element.matter, count=20, life=(1.2, 1.8), size=(0.6, 1.3), width=0.9, volume="ring",
                  radius=_RADIUS, length=_HEIGHT, speed=(3, 8), focus=0.25, gravity=13, bounce=0.3, spin=9, fade=0.15,
                  glow=1.6, cool=1.2)
    # fmt: on
    ending = [*_BURST, bars, *shifted(element.burst, up=1.1), *element.mark]
    return [*_cage(element.matter), *adjust(ending, cue="finish")]


def _round(tilt: float) -> Look:
    @look
    def blades(element: Element) -> list[Layer]:
        wound = [*_STAB, *shifted(adjust(element.spray, scale=0.9), up=1.1)]
        return [replace(_BLADES, tilt=tilt), *adjust(wound, delay=_AIM + _THRUST)]

    return blades


_ROUNDS = [_round(tilt) for tilt in _TILTS]


@recipe(
    element="ice",
    staging=Staging(beyond=2.4, height=4.2, moment=1.75),
    stabs=Count(3, 1, 3, vary=(2, 3), doc="rounds of blades"),
    hold=Param(0.45, 0.1, 60, vary=(0.4, 0.6), doc="seconds from the last stab until it bursts"),
    radius=Param(_RADIUS, 0.4, 15, vary=(1.35, 1.6), doc="of the cage, in metres at scale 1"),
)
async def prison(fx: Cast, stabs: int, hold: float, radius: float) -> None:
    """A cage assembles round the target, blades stab through its bars, and it bursts."""
    foot, size = footing(fx, fx.target), radius / _RADIUS
    left = _AIM + _THRUST + (stabs - 1) * _ROUND + hold
    fx.spawn(calling_up, fx.hand, fx.target, seconds=_SHUT)
    fx.spawn(cage, foot, seconds=_SHUT + left, scale=size)
    await fx.wait(_SHUT)
    fx.emit("release")

    async def stab(number: int) -> None:
        await fx.wait(number * _ROUND)
        fx.spawn(_ROUNDS[number], foot, seconds=left - number * _ROUND, scale=size)
        await fx.wait(_AIM + _THRUST)
        fx.hit(foot + UP, role="link" if number else "first", power=0.5, direction=-UP, hitstop=0 if number else 0.03)

    for number in range(stabs):
        fx.fork(stab(number))
    await fx.wait(left)
    fx.hit(foot + UP, power=1.6, direction=UP, hitstop=0.08)

import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Layer, Light, Particles, Screen, Strip
from emberwire.server import Cast, Choice, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..debris import shed
from .swordplay import EDGE, Cut, poised

_SECONDS = 0.1

# fmt: off
# A gleam runs up the blade.
gleam = Look(*poised(
    0.05,
    replace(EDGE, size=0.04, rise=0.06, delay=0.04),
    *(Card("flash", lead=-0.8 + 0.4 * step, delay=0.04 + 0.025 * step, life=0.07, size=0.16 + 0.07 * step, angle=0.7,
           glow=4) for step in range(3)),
))
# fmt: on


@look
def flick(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Strip("arc", held=True, life=0.2, size=0.38, length=1.14, twist=-1, bend=0.7, rough=0.15, fade=0.3, glow=2.6,
              opacity=0.6, heat=1.15),
        Strip("arc", delay=0.02, travel=_SECONDS, life=0.26, size=0.1, length=0.92, twist=-1, rough=0.2, glow=1.8),
        Strip("arc", delay=0.04, travel=_SECONDS, life=0.3, size=0.09, length=1.28, twist=-1, run=(0.25, 1.1),
              rough=0.2, glow=1.8),
        Particles("spark", site="blade", count=70, window=_SECONDS, life=(0.15, 0.45), size=(0.005, 0.012),
                  radius=0.1, speed=(0, 1), inherit=0.14, drag=5, stretch=0.03, glow=7),
        Particles("flare", site="sweep", cue="finish", count=9, window=0.2, life=(0.15, 0.3), size=(0.1, 0.24),
                  lead=0.25, glow=3, importance="garnish"),
        *shed(element, 0.25, 0.4, site="blade", window=_SECONDS, inherit=0.04),
    ]
    # fmt: on


@look
def nick(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("cut", axis="along", angle=0.1, life=0.3, size=0.1, stretch=15, rise=0.03, grow=(0.8, 1.2), fade=0.3,
             glow=4, opacity=2),
        Card("star", life=0.16, size=0.55, grow=(0.6, 1), detail=4, width=0.1, angle=0.3, fade=0.2, glow=3, opacity=1),
        *adjust(element.spray, scale=0.65),
        Light(life=0.25, size=5, offset=(-0.5, 0, 0), glow=11, importance="essential"),
        Screen("shake", life=0.12, glow=0.25),
        replace(FLINCH, life=0.35, glow=0.55),
    ]
    # fmt: on


_CUT = Cut(flick, nick, seconds=_SECONDS, sweep=3.2)


@recipe(
    reach=2.0,
    element="plain",
    staging=Staging(behind=1.3, beyond=1.4, height=2.5, moment=0.25),
    windup=Param(0.12, 0, 2, vary=(0.09, 0.15), doc="seconds before the cut"),
    tilt=Param(7, -40, 40, vary=(3, 12), doc="degrees by which it slopes downward"),
    hand=Choice("backhand", "forehand", doc="from the left, or from the right"),
)
async def swipe(fx: Cast, windup: float, tilt: float, hand: str) -> None:
    """A light, level flick of the wrist."""
    roll = math.radians(90 - tilt) * (-1 if hand == "backhand" else 1)
    await _CUT.wind_up(fx, gleam, windup, roll)
    await _CUT.swing(fx, roll)
    fx.hit(fx.target, role="final", power=0.6, hitstop=0.03)
    await fx.wait(_SECONDS / 2)

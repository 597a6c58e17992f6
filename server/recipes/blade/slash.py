import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Layer, Light, Particles, Screen, Strip
from emberwire.server import Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..debris import shed
from .swordplay import EDGE, TIP_LIGHT, Cut, poised

# fmt: off
glint = Look(*poised(
    0,
    replace(EDGE, rise=0.14, delay=0.05),
    Card("flash", held=True, delay=0.05, life=0.04, size=0.6, grow=(0.1, 0.3), rise=0.16, ease=1, angle=0.3, glow=4),
    Particles("spark", rate=260, life=0.16, size=(0.005, 0.011), radius=(0.45, 0.7), speed=-3.2, attached=True,
              stretch=0.025, rise=0.08, fade=0.2, glow=6, cool=0),
    replace(TIP_LIGHT, rise=0.2, glow=5),
))
# fmt: on


@look
def crescent(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Strip("arc", held=True, life=0.24, size=1.15, length=1.2, twist=0.3, rough=0.55, flow=0.6, detail=14, fade=0.2,
              glow=2, opacity=0.6, heat=1.05, cool=0.3),
        # Dished the other way, so that the two are never edge on together.
        Strip("arc", held=True, life=0.3, size=1.3, length=1.12, twist=-0.25, rough=0.9, flow=0.4, fade=0.3, glow=1.2,
              opacity=1.2, heat=0.42),
        Strip("arc", held=True, life=0.2, size=0.16, length=1.31, rough=0.3, fade=0.3, glow=2.5),
        *shed(element, 0.25, 0.75, cue="finish", site="sweep", axis="forward", window=0.12, radius=(0, 0.5),
              speed=(0.5, 4), focus=0.6),
        Particles("spark", cue="finish", site="sweep", axis="forward", count=260, window=0.1, life=(0.3, 1),
                  size=(0.005, 0.012), radius=0.3, speed=(0.5, 6), focus=0.7, gravity=2, drag=3.5, curl=3,
                  stretch=0.02, glow=7, flicker=0.4),
        TIP_LIGHT,
    ]
    # fmt: on


@look
def wound(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("cut", life=0.5, size=0.22, stretch=8.5, angle=0.35, rise=0.035, grow=(0.9, 1.1), fade=0.3, glow=4,
             opacity=3, cool=0.3),
        Card("flash", life=0.11, size=1.1, angle=0.5, fade=0.8, glow=4),
        Card("rays", life=0.24, size=2, grow=(0.55, 1), detail=11, width=0.012, fade=0.3, glow=2.6),
        *adjust(element.spray, scale=1.3),
        *adjust(element.mark, scale=0.6, importance="garnish"),
        Light(life=0.45, size=7, offset=(-0.5, 0.3, 0), glow=16, importance="essential"),
        Screen("shake", life=0.22, glow=0.6),
        Screen("fringe", life=0.14, glow=0.5, importance="garnish"),
        FLINCH,
    ]
    # fmt: on


_CUT = Cut(crescent, seconds=0.12, sweep=3.1)


@recipe(
    reach=2.0,
    staging=Staging(behind=1.4, beyond=2.2, height=3.5, moment=0.44),
    windup=Param(0.24, 0, 2, vary=(0.18, 0.3), doc="seconds before the swing"),
    seconds=Param(0.12, 0.04, 2, vary=(0.1, 0.15), doc="how long the swing takes; the hit is half way"),
    slant=Param(47, -85, 85, vary=(38, 58), doc="degrees from a vertical chop; it always cuts downward"),
)
async def slash(fx: Cast, windup: float, seconds: float, slant: float) -> None:
    """A slanting downward cut."""
    roll = -math.radians(slant)
    await _CUT.wind_up(fx, glint, windup, roll)
    await _CUT.swing(fx, roll, seconds)
    point = fx.where(fx.target)
    fx.spawn(wound, point, point + fx.direction, seconds=0, roll=roll)
    fx.hit(point, role="final", hitstop=0.08)
    await fx.wait(seconds / 2)

import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Layer, Light, Palette, Particles, Screen, Strip
from emberwire.protocol.looks import adjust

from ...cast import Cast
from ...params import Param
from ...recipe import Element, Look, look, recipe
from ...stock import FLASH
from ...vec import UP

_INK = Palette("#14101a", "#0a080e", "#050408")
_SWEEP = 3.1
_REACH = 2.0  # The arc's radius at scale 1. From further off, the cut appears at the target.

# fmt: off
_BLADE = Strip("beam", site="blade", axis="back", held=True, life=0.03, size=0.075, length=1.35, rough=0.15, flow=2,
               glow=2.6, opacity=1)
glint = Look(
    replace(_BLADE, rise=0.14, life=0.02),
    Card("flash", site="blade", held=True, life=0.06, size=0.6, grow=(0.1, 0.3), rise=0.2, ease=1, angle=0.3, glow=4),
    Particles("spark", site="blade", rate=260, life=0.16, size=(0.005, 0.011), radius=(0.45, 0.7), speed=-3.2,
              attached=True, stretch=0.025, rise=0.08, fade=0.2, glow=6, cool=0),
    Light(site="blade", held=True, life=0.1, size=4, rise=0.2, glow=5),
)
# fmt: on


@look
def swing(element: Element) -> list[Layer]:
    shed = [
        replace(layer, site="blade", rate=layer.rate * 5) for layer in element.trail if isinstance(layer, Particles)
    ]
    # fmt: off
    return [
        Strip("arc", held=True, life=0.24, size=1.25, length=1.16, twist=0.3, rough=0.55, flow=0.6, detail=14,
              fade=0.2, glow=2,
              opacity=0.6, heat=1.05, cool=0.3),
        Strip("arc", held=True, life=0.2, size=1.3, length=1.1, twist=0.3, rough=0.8, flow=0.4, fade=0.3, colors=_INK,
              glow=0, opacity=0.3, importance="garnish"),
        Strip("arc", held=True, life=0.16, size=0.1, length=1.27, rough=0.3, fade=0.3, glow=2.5),
        _BLADE,
        *adjust(shed, scale=0.7, delay=0.02, rise=0.07, inherit=0.07, stretch=0.04),
        Light(site="blade", held=True, life=0.2, size=6, glow=12),
    ]
    # fmt: on


@look
def wound(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("cut", life=0.55, size=0.2, stretch=9.5, rise=0.035, grow=(0.9, 1.1), fade=0.3, glow=4, opacity=3,
             cool=0.3),
        *adjust([FLASH[0], *FLASH[2:]], scale=0.45),
        *adjust(element.spray, scale=1.3),
        *adjust(element.spray, scale=1.0, delay=0.16, offset=(0.2, -0.1, 0)),
        Strip("beam", floor=True, axis="forward", offset=(-1.2, 0.03, 0), life=2.6, size=0.08, length=2.8, rise=0.1,
              rough=1.9, flow=0, detail=40, glow=1.8, opacity=1.5, heat=0.75, cool=0.7),
        *adjust(element.eruption[-2:], scale=0.3, delay=0.05, site="line", floor=True, importance="garnish"),
        Light(life=0.45, size=7, offset=(-0.5, 0.3, 0), glow=18, importance="essential"),
        Screen("shake", life=0.22, glow=0.6),
        Screen("fringe", life=0.14, glow=0.6, importance="garnish"),
    ]
    # fmt: on


@recipe(
    reach=2.0,
    windup=Param(0.24, 0, 2, vary=(0.18, 0.3), doc="seconds before the swing"),
    seconds=Param(0.12, 0.04, 2, vary=(0.1, 0.15), doc="how long the swing takes; the hit is half way"),
    slant=Param(47, -85, 85, vary=(38, 58), doc="degrees from a vertical chop; it always cuts downward"),
)
async def slash(fx: Cast, windup: float, seconds: float, slant: float) -> None:
    """A slanting downward cut."""
    roll, reach = -math.radians(slant), fx.direction * (_REACH * fx.scale)
    # The swing is centred above the target, so that its follow-through clears the floor.
    lift = UP * (0.55 * fx.scale)
    pivot, through = fx.beside(fx.target, lift - reach), fx.beside(fx.target, lift)
    # An endless duration keeps the blade at the top of its swing.
    raised = fx.spawn(glint, pivot, fx.beside(pivot, reach * 0.9), bend=_SWEEP, roll=roll)
    await fx.wait(windup)
    raised.stop()
    fx.emit("release")
    fx.spawn(swing, pivot, through, seconds=seconds, bend=_SWEEP, roll=roll)
    await fx.wait(seconds / 2)
    point = fx.where(fx.target)
    fx.spawn(wound, point, point + reach, seconds=0, roll=roll)
    fx.hit(point, role="final", hitstop=0.08)
    await fx.wait(seconds / 2)

import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Strip
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from .swordplay import CHEST, Cut, carried, gash

_SECONDS = 0.04
_ROLL = -1.7
_LEVEL = math.pi / 2 - 0.24  # The hairline's angle from upright.
# Each late mark's offset and its angle from upright.
_MARKS = ((0, 0.55, 0), 1.05), ((0.1, -0.3, 0), 2.05), ((0.45, 0, 0), 0.4), ((-0.35, 0.1, 0), 2.7), ((0, -0.1, 0), 1.3)
_MARKING = 0.05

# fmt: off
# Mist settles, ripples cross the floor, and a few petals fall.
stillness = Look(
    carried(0, -0.15, held=True, rise=0.25, life=0.05),
    Limb("blade", site="blade", run=(-0.2, -0.2), offset=(0, -0.9, 0), held=True, life=0.04, rise=0.2),
    Particles("mist", site="middle", floor=True, offset=(0, 0.12, 0), rate=26, life=(0.9, 1.4), size=(0.4, 0.7),
              volume="ring", radius=(0.8, 2.8), speed=0.3, rise=0.35, glow=0.5, opacity=0.25, heat=0.5,
              importance="garnish"),
    Decal("ring", held=True, count=2, window=0.9, life=0.9, size=2.6, grow=(0.15, 1), ease=2, width=0.06, rough=0,
          fade=0.7, glow=1.5),
    Particles("leaf", site="middle", offset=(0, 0.4, 0), rate=40, life=(1, 1.6), size=(0.05, 0.1), radius=(0.6, 2.4),
              gravity=0.5, drag=1.5, curl=0.6, spin=2, rise=0.25, glow=1.3, opacity=0.8, cool=0.1),
    Card("flash", offset=(0.25, -0.5, 0), held=True, life=0.03, size=0.42, stretch=2.5, grow=(0.05, 1), rise=WHOLE,
         ease=0.3, glow=4),
    Light(held=True, life=0.1, size=4, offset=(0.6, -0.3, 0.4), rise=WHOLE, glow=4),
)
draw = Look(
    Strip("arc", held=True, life=0.07, size=0.3, length=1.1, twist=-1, rough=0, glow=2.6, heat=1.2),
    carried(0, -0.12, life=1.5, fade=0.25),
    Limb("blade", site="blade", run=(0.8, 0.8), offset=(0, 0.7, 0), delay=_SECONDS, life=1.45, fade=0.25),
)
# fmt: on


@look
def verdict(element: Element) -> list[Layer]:
    """One line across everything, which waits; then the other cuts show, and the air breaks along them."""
    # fmt: off
    marks = [
        Card("cut", offset=offset, angle=angle, delay=_MARKING * step, life=0.42 - _MARKING * step, size=0.11,
             stretch=24, rise=0.03, fade=0.1, glow=3, cool=0.1) for step, (offset, angle) in enumerate(_MARKS)
    ]
    shatter = [
        *gash(0.48, 13, angle=_LEVEL, life=0.4, grow=(0.5, 1), ease=6, fade=0.1),
        Particles("shard", count=90, life=(0.5, 1.1), size=(0.08, 0.38), radius=(0.7, 2), speed=(1, 5), gravity=4,
                  drag=2.5, spin=4, fade=0.3, glow=1.2, opacity=0.8, cool=0.4),
        Particles("mote", count=600, life=(0.6, 1.6), size=(0.005, 0.013), radius=(0.2, 1.6), speed=(1, 7), gravity=1,
                  drag=3.5, glow=6, flicker=0.7),
        *adjust(element.spray, scale=1.2),
        *element.mark,
        Light(life=0.6, size=9, offset=(-0.5, 0.3, 0), glow=28, importance="essential"),
        *JOLT,
        replace(FLINCH, life=0.7, glow=1.5),
    ]
    return [
        Card("cut", angle=_LEVEL, life=0.14, size=0.2, stretch=70, glow=4),
        Card("cut", angle=_LEVEL, held=True, life=len(_MARKS) * _MARKING + 0.1, size=0.065, stretch=100, rise=0.02,
             glow=3),
        Screen("fringe", life=0.16, glow=0.8, importance="garnish"),
        Light(life=0.2, size=7, offset=(-0.6, 0, 0), glow=16),
        *adjust(marks, cue="finish"),
        *adjust(shatter, cue="finish", delay=len(_MARKS) * _MARKING),
    ]
    # fmt: on


_CUT = Cut(draw, seconds=_SECONDS, sweep=3.4)


@recipe(
    reach=2.4,
    element="ice",
    staging=Staging(behind=1.8, beyond=2.4, height=3.2, moment=1.74),
    windup=Param(0.85, 0, 5, vary=(0.7, 1), doc="seconds of stillness"),
    hang=Param(0.45, 0, 5, vary=(0.38, 0.55), doc="seconds from the cut until its marks begin to show"),
)
async def iaido(fx: Cast, windup: float, hang: float) -> None:
    """Stillness, one instant cut, and marks that show only afterward."""
    await _CUT.wind_up(fx, stillness, windup, _ROLL)
    await _CUT.swing(fx, _ROLL)
    middle = fx.where(fx.target) + UP * (CHEST * fx.scale)
    fx.spawn(verdict, middle, middle + fx.direction, seconds=hang)
    fx.hit(fx.target, role="first", power=0.4)
    await fx.wait(hang + len(_MARKS) * _MARKING)
    fx.hit(fx.target, role="final", power=2.5, hitstop=0.1)

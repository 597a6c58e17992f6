import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Limb, Shell, Strip
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble, shifted
from ..blade.swordplay import dust
from .brawling import (
    BRUISE,
    CRATER,
    HIT_LIGHT,
    TIPPED,
    Blow,
    backed,
    clenched,
    grit,
    guard,
    knuckle,
    pressure,
    skin,
    thud,
    wind_up,
)

_SECONDS, _SWEEP = 0.16, 3.0


@look
def leap(element: Element) -> list[Layer]:
    # fmt: off
    rising: dict[str, Any] = {"orbit": (0.01, 1.3), "tilt": math.pi / 2, "pace": "out"}  # Straight up.
    return [
        Limb("body", held=True, life=0.1, **rising),
        *adjust(clenched(element, "foot", (0.35, 2.3, 0.1)), delay=0.09),
        Strip("ribbon", offset=(0.35, 1, 0.1), held=True, life=0.2, size=0.14, length=0.3, glow=1.6, opacity=1,
              **rising),
        pressure(1.1, axis="up", floor=True, offset=(0, 0.1, 0), width=0.2, rough=0.8),
        dust(10, volume="ring", radius=0.3, speed=(2, 4)),
        Decal("ring", offset=(1.9, 0, 0), held=True, life=0.05, size=0.8, grow=(2.2, 1), rise=WHOLE, width=0.3,
              glow=1.4),
    ]
    # fmt: on


# fmt: off
axe = Look(
    # The heel lands and bears down, while its wake runs a little past.
    Limb("body", site="blade", run=(0.1, 0.5), travel=_SECONDS / 2, offset=(-1.15, 0.05, 0), life=0.65, fade=0.65),
    Limb("foot", site="blade", run=(0.5, 0.7), travel=0.3, delay=_SECONDS / 2, life=0.45, fade=0.6),
    Strip("ribbon", site="blade", run=(-0.2, 0.65), travel=_SECONDS * 0.6, lead=0.2, held=True, life=0.25, size=0.42,
          length=0.3, flow=2, glow=1.8, opacity=1.5, heat=1.1),
)
# fmt: on


@look
def pile_driver(element: Element) -> list[Layer]:
    """A weight of air comes straight down, and the floor splashes up round it."""
    # fmt: off
    crown = Shell("flames", floor=True, life=0.55, size=2.3, grow=(0.68, 1), ease=7, length=1.15, rise=0.06,
                  profile=(0.6, 0.72, 1.1), detail=6, rough=0.9, fade=0.2, glow=1.6, opacity=1.2)
    return [
        *thud(0.9, angle=0.8),
        knuckle(1, 1.1, floor=True, offset=(0.2, 2, 0), angle=-math.pi / 2, life=0.3, width=0.4, rough=0.8,
                opacity=1.2),
        *shifted([
            Card("lines", floor=True, offset=(0, 2.4, 0), angle=-math.pi / 2, life=0.35, size=1.3, stretch=0.8,
                 detail=11, width=0.025, flow=3, glow=2),
            *(pressure(size, floor=True, offset=(0, up, 0), width=0.25, **TIPPED)
              for size, up in ((1.45, 1.55), (0.9, 2.8))),
            *backed(element, crown),
            replace(CRATER, size=2.4),
            Decal("ring", life=0.5, size=2.8, grow=(0.2, 1), ease=4, width=0.2, rough=0.9, glow=1.4),
            replace(rubble(element, count=16, size=0.17, speed=7.5, radius=0.9), floor=True),
            grit(260, 15, axis="up", floor=True, offset=(0, 0.1, 0), volume="ring", radius=0.6, focus=0.4, spread=0.2),
            *adjust(element.mark, scale=0.8),
            dust(20, volume="ring", radius=1, speed=(5, 8)),
        ], ahead=0.2),
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, axis="down", life=0.8, glow=2),
    ]
    # fmt: on


_HEEL = Blow("foot", axe, pile_driver, seconds=_SECONDS, sweep=_SWEEP)


@recipe(
    reach=2.0,
    element="water",
    staging=Staging(behind=0.8, beyond=2.3, height=3.9, moment=0.62),
    windup=Param(0.42, 0.1, 2, vary=(0.36, 0.5), doc="seconds in the air before the drop"),
    weight=Param(1, 0.6, 1.5, vary=(0.9, 1.1), doc="multiplies the crater, the power and the hit-stop"),
)
async def heel(fx: Cast, windup: float, weight: float) -> None:
    """A leap, and a heel that comes down from overhead and stamps a crater."""
    await wind_up(fx, leap, windup)
    fx.emit("release")
    crown = skin(fx, 0.75)
    await _HEEL.throw(fx, fx.beside(guard(fx, 0.75), fx.direction * min(0.4, fx.distance / 4)), crown, scale=weight)
    fx.wear(BRUISE, seconds=0)
    fx.hit(crown, power=1.8 * weight, direction=-UP, hitstop=0.07 * weight)
    await fx.wait(_SECONDS / 2)

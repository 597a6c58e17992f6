import math
from dataclasses import replace
from typing import Any

from emberwire.server import (
    UP,
    WHOLE,
    Card,
    Cast,
    Decal,
    Element,
    Layer,
    Limb,
    Look,
    Param,
    Shell,
    Staging,
    Strip,
    adjust,
    look,
    recipe,
)
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble, shifted
from ..blade.swordplay import dust
from .brawling import BRUISE, CRATER, HIT_LIGHT, Blow, clenched, grit, guard, pressure, skin, thud, wind_up

_SECONDS, _SWEEP = 0.16, 3.0


@look
def leap(element: Element) -> list[Layer]:
    # fmt: off
    rising: dict[str, Any] = {"orbit": (0.01, 1.45), "tilt": 1.1, "pace": "out"}
    return [
        Limb("body", held=True, life=0.1, **rising),
        *adjust(clenched(element, "foot", (0.35, 1, 0.1)), **rising),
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
    Limb("body", site="blade", run=(0.1, 1), offset=(-0.6, 0, 0), held=True, life=0.5, fade=0.6),
    Strip("ribbon", site="blade", held=True, life=0.25, size=0.34, length=0.25, flow=2, glow=1.8, opacity=1.5,
          heat=1.1),
    Card("fireball", site="blade", held=True, life=0.05, size=0.3, flow=2, glow=2.2, opacity=3, heat=1.3),
)
# fmt: on


@look
def pile_driver(element: Element) -> list[Layer]:
    """A weight of air comes straight down, and the floor splashes up round it."""
    # fmt: off
    crown = Shell("flames", floor=True, delay=0.02, life=0.5, size=1.9, grow=(0.4, 1), ease=6, length=1.3, rise=0.08,
                  profile=(0.6, 0.72, 1.1), detail=6, rough=0.9, fade=0.2, glow=1.6, opacity=1.2)
    return [
        *thud(1.1, 8),
        *shifted([
            Shell("flames", floor=True, life=0.32, size=0.75, grow=(1, 0.5), ease=1, length=5.5, profile=(0.5, 0.9, 1),
                  detail=4, flow=-3, rough=0.9, fade=0.3, glow=1.6, opacity=0.8),
            Card("lines", floor=True, offset=(0, 2.4, 0), angle=-math.pi / 2, life=0.35, size=1.3, stretch=0.8,
                 detail=11, width=0.025, flow=3, glow=2),
            *(pressure(1.5 - 0.4 * step, 0.3, axis="up", floor=True, offset=(0, 0.9 + 1.1 * step, 0))
              for step in range(3)),
            crown,
            replace(crown, size=2.15, life=0.6, glow=1.1, opacity=2, heat=0.35),
            replace(CRATER, size=2.4),
            Decal("ring", life=0.5, size=3.2, grow=(0.2, 1), ease=4, width=0.2, rough=0.9, glow=1.4),
            replace(rubble(element, count=16, size=0.17, speed=7.5, radius=0.9), floor=True),
            grit(420, 15, axis="up", floor=True, offset=(0, 0.1, 0), volume="ring", radius=0.6, focus=0.4, spread=0.2),
            *adjust(element.spray, scale=1.3, axis="up", floor=True),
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
    element="arcane",
    staging=Staging(behind=0.8, beyond=2, height=4.1, moment=0.66),
    windup=Param(0.42, 0.1, 2, vary=(0.36, 0.5), doc="seconds in the air before the drop"),
    weight=Param(1, 0.6, 1.5, vary=(0.9, 1.1), doc="multiplies the power and the hit-stop"),
)
async def heel(fx: Cast, windup: float, weight: float) -> None:
    """A leap, and a heel that comes down from overhead and stamps a crater."""
    await wind_up(fx, leap, windup)
    fx.emit("release")
    crown = skin(fx, 0.75)
    await _HEEL.throw(fx, fx.beside(guard(fx, 0.75), fx.direction * min(0.4, fx.distance / 4)), crown)
    fx.wear(BRUISE, seconds=0)
    fx.hit(crown, power=1.8 * weight, direction=-UP, hitstop=0.07 * weight)
    await fx.wait(_SECONDS / 2)

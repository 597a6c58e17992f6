import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import (
    Decal,
    Layer,
    Limb,
    Shell,
    Strip,
)
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble, shifted
from ..debris import dust, plates
from .brawling import (
    BRUISE,
    CRATER,
    HIT_LIGHT,
    Blow,
    backed,
    clenched,
    grit,
    guard,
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
        dust(10, volume="ring", radius=0.3, speed=(2, 4)),
    ]
    # fmt: on


# fmt: off
axe = Look(
    # The heel lands and bears down.
    Limb("body", site="blade", run=(0.1, 0.5), travel=_SECONDS / 2, offset=(-1.15, 0.05, 0), life=0.65, fade=0.65),
    Limb("foot", site="blade", run=(0.5, 0.7), travel=0.3, delay=_SECONDS / 2, life=0.45, fade=0.6),
)
# fmt: on


@look
def pile_driver(element: Element) -> list[Layer]:
    """One wedge comes straight down through the heel, and the floor breaks into a bowl round its point."""
    # fmt: off
    splash = Shell("flames", floor=True, life=0.4, size=2.5, grow=(0.8, 1), ease=6, length=0.4, rise=0.03,
                   profile=(0.85, 0.9, 1.05), detail=7, rough=1, fade=0.2, glow=1.3, opacity=0.4)
    wedge = Shell("flames", floor=True, life=0.36, size=1.05, grow=(1, 0.6), length=3.9, sides=4, profile=(0, 0.42, 1),
                  detail=2, flow=-3, rough=0.45, fade=0.2, glow=1.7, opacity=1.2, heat=1.05)
    return [
        *backed(element, wedge),
        Strip("beam", floor=True, life=0.22, size=0.36, length=4.2, profile=(0.1, 0.9, 0), rough=0.7, flow=-5,
              throb=0, colors=element.palette, glow=2.6, opacity=2, heat=1.2),
        *thud(0.9, floor=True, offset=(0, 0.1, 0), angle=0.8),
        *shifted([
            splash,
            replace(CRATER, size=2.6),
            Decal("scar", life=1.6, size=1.7, detail=2, colors=element.palette, glow=1.5, opacity=1),
            plates(element, count=10, axis="down", size=(0.3, 0.42), radius=(1.2, 1.4), focus=0.52),
            replace(rubble(element, count=12, size=0.14, speed=7, radius=1.3), floor=True, focus=0.45),
            grit(700, 18, axis="up", floor=True, offset=(0, 0.1, 0), volume="ring", radius=0.6, focus=0.2, spread=0.15),
            dust(12, volume="ring", radius=1.5, speed=(5, 8)),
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
    staging=Staging(behind=0.8, beyond=2.3, height=4.4, moment=0.56),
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

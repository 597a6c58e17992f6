from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Screen, Shell, Strip
from emberwire.server import Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .brawling import BRUISE, HIT_LIGHT, Blow, grit, guard, pressure, side_on, skin, wind_up


@look
def centred(element: Element) -> list[Layer]:
    """Two lights chase each other round the fighter and meet in the palm."""
    # fmt: off
    circling: dict[str, Any] = {"count": 2, "strands": 2, "orbit": (1.15, 0.15), "tilt": 0.7, "revolve": 13,
                                "offset": (0.45, 0.25, 0), "held": True, "pace": "in"}
    return [
        Limb("body", offset=(0, -0.2, 0), held=True, rise=0.2, life=0.3),
        Limb("palm", offset=(0.35, 0.1, 0), held=True, rise=0.15, life=0.2),
        Strip("ribbon", life=0.1, size=0.15, length=0.2, rough=0.3, glow=1.7, opacity=1.2, **circling),
        Card("orb", life=0.04, size=0.14, rise=0.1, glow=2.4, opacity=1, **circling),
        *adjust(element.gather, scale=0.8, offset=(0.55, 0.3, 0)),
        Decal("ring", held=True, count=2, window=0.4, life=0.35, size=1.7, grow=(1, 0.3), ease=1, rise=0.2, width=0.12,
              rough=0, glow=1.2),
        Light(offset=(0.6, 0.3, 0.3), held=True, life=0.1, size=4, rise=WHOLE, glow=6),
    ]
    # fmt: on


# fmt: off
press = Look(
    Limb("palm", site="target", delay=0.1, life=0.9, fade=0.3),
    Card("orb", site="head", held=True, life=0.1, size=0.16, glow=2.4, opacity=1),
    Strip("ribbon", site="head", held=True, life=0.15, size=0.14, length=0.15, rough=0.3, glow=1.6, opacity=1),
)
# fmt: on


@look
def passing_through(element: Element) -> list[Layer]:
    """Nothing breaks on the skin. Clean rings leave by the back and travel on."""
    # fmt: off
    rings = [
        pressure(0.6 + 0.27 * step, 0.55, site="head", run=(1.35 + 0.36 * step, 1.5 + 0.5 * step), travel=0.5,
                 pace="out", delay=0.007 * step, width=0.5 - 0.06 * step, rough=0) for step in range(4)
    ]
    return [
        Card("circle", axis="forward", lead=-0.1, life=0.55, size=0.8, grow=(0.6, 1), ease=8, spin=2, glow=2.2,
             opacity=1),
        Card("star", life=0.16, size=0.7, detail=4, width=0.16, glow=3, opacity=2),
        *rings,
        *(side_on(element, ring) for ring in rings),
        Shell("glass", form="dome", axis="forward", site="head", run=(2.2, 3.1), travel=0.45, pace="out", life=0.5,
              size=1.5, grow=(0.6, 1), ease=6, length=0.6, detail=2, rough=0.3, glow=1.6, opacity=0.5),
        Shell("streaks", axis="forward", life=0.5, size=1.4, length=4, profile=(0.2, 0.6, 1), rise=0.12, detail=3,
              glow=1.6),
        grit(110, 16, lead=1, volume="ring", radius=0.7, focus=0.78, gravity=0, curl=3, life=(0.5, 1.2)),
        *adjust(element.spray, scale=0.8, lead=1.2),
        Decal("ring", count=3, window=0.25, life=0.7, size=2.6, grow=(0.15, 1), width=0.08, rough=0, glow=1),
        Screen("ripple", life=0.5, size=3, grow=(0.1, 1), glow=1.3),
        HIT_LIGHT,
        Screen("shake", life=0.25, glow=0.6),
        replace(FLINCH, life=0.8, glow=1.5),
    ]
    # fmt: on


_PALM = Blow("palm", press, passing_through, seconds=0.1)


@recipe(
    reach=2.0,
    element="light",
    staging=Staging(behind=0.9, beyond=3, height=3, moment=0.82),
    windup=Param(0.5, 0, 3, vary=(0.42, 0.6), doc="seconds of gathering"),
    height=Param(0.3, -0.2, 0.7, vary=(0.2, 0.4), doc="metres above the target's middle"),
)
async def palm(fx: Cast, windup: float, height: float) -> None:
    """An open hand, whose force passes through the target in rings."""
    await wind_up(fx, centred, windup)
    fx.emit("release")
    await _PALM.throw(fx, guard(fx, height), skin(fx, height))
    fx.wear(BRUISE, seconds=0)
    fx.hit(skin(fx, height), power=1.4, direction=fx.direction, hitstop=0.1)

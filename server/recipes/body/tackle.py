import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Shell
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble
from ..debris import dust
from .brawling import CRATER, GHOST, HIT_LIGHT, backed, bow_wave, grit, guard, pressure, skin, thud, wind_up

_SHOULDER = 0.45  # Metres from the middle of a charging body to the front of it.
# An orbit that leans straight back and widens, so that the skid is as long however long the run was.
# fmt: off
_REBOUND: dict[str, Any] = {"cue": "finish", "site": "target", "about": "forward", "tilt": -math.pi / 2,
                            "orbit": (0.01, 1.3), "travel": 0.4, "pace": "out"}
# fmt: on


@look
def pawing(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Limb("body", offset=(-0.5, -0.25, 0), held=True, rise=0.2, life=0.02),
        Limb("shoulder", offset=(-0.2, 0.1, 0), held=True, rise=0.15, life=0.2),
        Card("crescent", axis="along", offset=(-0.2, -0.1, 0), held=True, count=2, window=0.2, life=0.18, size=1.1,
             grow=(1.4, 0.8), rise=0.1, width=0.15, glow=1.5, opacity=0.6),
        dust(0, rate=40, axis="back", offset=(-0.8, 0.15, 0), speed=(2, 6), focus=0.75),
        grit(0, 9, rate=400, floor=True, axis="back", offset=(-0.8, 0.05, 0), life=(0.2, 0.4)),
        *adjust(element.gather, offset=(0, 0.2, 0)),
        Light(held=True, life=0.1, size=4, rise=WHOLE, offset=(0.3, 0, 0.5), glow=5),
    ]
    # fmt: on


@look
def stampede(element: Element) -> list[Layer]:
    """The shoulder's run, and then the crash and the rebound."""
    # fmt: off
    splat = Shell("flames", axis="back", lead=0.1, life=0.32, size=1.9, grow=(0.65, 1), ease=6, length=0.6,
                  profile=(0.3, 0.7, 1), detail=6, rough=1, fade=0.2, glow=1.7, opacity=1.2, heat=1.1)
    crash = [
        *thud(1, stretch=0.8, angle=1.6),
        *backed(element, splat),
        pressure(1.2, 0.3, lead=0.9, width=0.25),
        grit(280, 16, volume="ring", radius=0.3, focus=0.1, spread=0.2),
        *adjust(element.spray, scale=1.3, lead=0.5),
        replace(rubble(element, count=10, size=0.13, speed=6), floor=True),
        dust(18, volume="ring", radius=0.5, speed=(4, 8)),
        CRATER,
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, life=0.8, glow=2.2),
        Limb("shoulder", life=0.25),
    ]
    return [
        Limb("body", site="head", offset=(-_SHOULDER, -0.3, 0), held=True, life=0.02),
        *backed(element, bow_wave(0.95, 1.25, offset=(0, -0.2, 0), lead=0.45, life=0.06, detail=5, rough=0.9,
                                  opacity=0.6)),
        *(replace(GHOST, site="head", offset=(-back, -0.3, 0), held=True, rise=0.15, life=0.15, angle=-0.25,
                  heat=1.2 - 0.25 * back) for back in (1.8, 2.6)),
        Card("lines", site="head", axis="along", offset=(-1.6, -0.2, 0), held=True, life=0.25, size=1, stretch=1,
             detail=11, width=0.022, flow=4, glow=1.8),
        dust(0, site="head", rate=110, offset=(-0.7, 0.2, 0), radius=0.3, speed=(0.5, 2), size=(0.3, 0.55),
             opacity=0.8),
        *adjust(element.trail, scale=0.7, floor=True, offset=(-0.8, 0.2, 0)),
        Decal("fissure", life=2.5, size=0.3, glow=1.6, opacity=1),
        Light(site="head", held=True, life=0.1, size=5, glow=8),
        *adjust(crash, site="target", cue="finish"),
        Limb("body", offset=(-_SHOULDER, -0.3, 0), life=0.9, fade=0.45, **_REBOUND),
        grit(120, 5, floor=True, axis="up", offset=(-_SHOULDER, 0.05, 0), window=0.3, **_REBOUND),
    ]
    # fmt: on


@recipe(
    reach=3.0,
    element="dark",
    staging=Staging(behind=1.6, beyond=1.6, height=3.1, moment=0.66),
    windup=Param(0.34, 0, 2, vary=(0.28, 0.4), doc="seconds pawing the ground"),
    speed=Param(12, 2, 100, vary=(11, 14), doc="metres a second; the run takes from 0.12 to 2 s"),
)
async def tackle(fx: Cast, windup: float, speed: float) -> None:
    """A shoulder charge behind a bow wave, a crash and a rebound."""
    await wind_up(fx, pawing, windup)
    fx.emit("release")
    seconds = min(max(fx.distance / speed, 0.12), 2)
    fx.jab(stampede, fx.where(guard(fx, 0.2)), skin(fx, 0.2), seconds=seconds, limb="shoulder")
    await fx.wait(seconds)
    fx.hit(skin(fx, 0.2), power=1.7, direction=fx.direction, hitstop=0.1)

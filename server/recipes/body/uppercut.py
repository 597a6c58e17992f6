import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import Decal, Layer, Limb, Shell, Strip
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble
from ..blade.swordplay import dust
from .brawling import (
    BRUISE,
    CRATER,
    HIT_LIGHT,
    TIPPED,
    Blow,
    backed,
    bow_wave,
    clenched,
    grit,
    guard,
    knuckle,
    pressure,
    skin,
    thud,
    wind_up,
)


@look
def coiled(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Limb("body", offset=(0.25, -0.4, 0), held=True, rise=0.14, life=0.15),
        *clenched(element, "fist", (0.55, -0.5, 0.3)),
        Decal("swirl", offset=(0.45, 0, 0), held=True, life=0.3, size=1.5, grow=(1.3, 0.8), rise=0.2, spin=-7,
              glow=1.6),
        Shell("bands", floor=True, offset=(0.45, 0, 0), held=True, life=0.15, size=1, grow=(1.5, 0.7), length=0.6,
              rise=0.2, profile=(1.1, 0.85, 0.75), spin=14, detail=2, rough=0.65, glow=1.4, opacity=0.6),
    ]
    # fmt: on


_SECONDS = 0.09
# An orbit that leans straight up and widens is a climb, whichever way the spawn points.
_RISING: dict[str, Any] = {"site": "target", "orbit": (0.01, 1.7), "tilt": math.pi / 2, "travel": 0.4, "pace": "out"}

# fmt: off
climb = Look(
    Limb("fist", offset=(-0.4, 0.3, 0), delay=_SECONDS, life=0.7, fade=0.35, **_RISING),
    Limb("body", offset=(-0.85, -0.75, 0), delay=_SECONDS, life=0.75, rise=0.05, fade=0.5, **_RISING),
    knuckle(0.5, 1.5, offset=(-0.2, -0.1, 0), angle=math.pi / 2, delay=_SECONDS, life=0.5, **_RISING),
    bow_wave(0.3, 1.1),
    Strip("ribbon", site="head", held=True, life=0.25, size=0.28, length=0.25, glow=1.8, opacity=1.5),
)
# fmt: on


@look
def launch(element: Element) -> list[Layer]:
    """A funnel opens above the target, inside a corkscrew."""
    # fmt: off
    funnel = Shell("flames", offset=(0.2, -0.5, 0), life=0.4, size=1.35, grow=(0.7, 1.1), length=3.1, rise=0.06,
                   profile=(0.15, 0.5, 1), twist=0.1, spin=6, detail=4, flow=1.5, rough=0.9, fade=0.2, glow=1.6,
                   opacity=0.9, heat=1.1)
    return [
        *thud(0.8, stretch=1.2, angle=1.4),
        *backed(element, funnel),
        Strip("helix", floor=True, count=2, delay=0.045, life=0.6, size=0.18, length=3.9, radius=(1, 1.65),
              twist=0.36, spin=-13, rise=0.12, rough=1.05, flow=2, fade=0.2, glow=1.9, opacity=2, heat=1.1),
        *(pressure(0.9 + 0.6 * step, 0.4, offset=(0.2, 0.4 + 1.4 * step, 0), delay=0.03 * step, width=0.28, **TIPPED)
          for step in range(2)),
        grit(320, 20, axis="up", focus=0.72, gravity=9, life=(0.4, 1.2)),
        *adjust(element.spray, scale=0.9, axis="up"),
        replace(rubble(element, count=9, size=0.12, speed=9), floor=True, focus=0.85),
        Decal("ring", life=0.4, size=2.2, grow=(0.3, 1), ease=5, width=0.25, rough=0.7, glow=1.3),
        dust(14, volume="ring", radius=0.5, speed=(3, 6)),
        replace(CRATER, offset=(-0.5, 0, 0), size=1.2),
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, axis="up", life=0.8, glow=2),
    ]
    # fmt: on


_UPPERCUT = Blow("fist", climb, launch, seconds=_SECONDS)


@recipe(
    reach=2.0,
    staging=Staging(behind=0.8, beyond=1.4, height=4.3, moment=0.69),
    windup=Param(0.32, 0, 2, vary=(0.26, 0.4), doc="seconds in the crouch"),
    lift=Param(75, 30, 90, vary=(68, 82), doc="degrees above the level at which the target is thrown"),
)
async def uppercut(fx: Cast, windup: float, lift: float) -> None:
    """A deep crouch, and a leaping punch that corkscrews the target upward."""
    await wind_up(fx, coiled, windup)
    fx.emit("release")
    chin = skin(fx, 0.55)
    await _UPPERCUT.throw(fx, fx.beside(guard(fx, -0.5), fx.direction * 0.5), chin, bend=0.35, roll=math.pi)
    fx.wear(BRUISE, seconds=0)
    thrown = fx.direction.at_height(0) * math.cos(math.radians(lift)) + UP * math.sin(math.radians(lift))
    fx.hit(chin, power=1.7, direction=thrown, hitstop=0.09)

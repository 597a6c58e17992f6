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

from ..areas.groundwork import rubble
from ..debris import dust
from .brawling import (
    BRUISE,
    CRATER,
    HIT_LIGHT,
    Blow,
    bow_wave,
    clenched,
    grit,
    guard,
    knuckle,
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
    bow_wave(0.3, 1.1),
    Strip("ribbon", site="head", held=True, life=0.25, size=0.28, length=0.25, glow=1.8, opacity=1.5),
)
# fmt: on


@look
def launch(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *thud(0.6, stretch=1.2, angle=1.4),
        replace(rubble(element, count=9, size=0.12, speed=9), floor=True, focus=0.85),
        dust(14, volume="ring", radius=0.5, speed=(3, 6)),
        replace(CRATER, offset=(-0.5, 0, 0), size=1.2),
        HIT_LIGHT,
        *JOLT[:3],
    ]
    # fmt: on


@look
def corkscrew(element: Element) -> list[Layer]:
    """From the chin, along the way that the target is thrown: a blunt comet, with a tail that winds round it."""
    # fmt: off
    coil = Strip("helix", axis="forward", lead=0.1, life=0.5, size=0.24, length=2.3, radius=(0.75, 1.25),
                 twist=0.8, spin=-13, rise=0.03, rough=0.9, flow=2, fade=0.2, glow=1.9, opacity=2, heat=1.15)
    comet = knuckle(0.62, 1.1, site="head", axis="along", run=(1.3, 1.8), travel=0.4, pace="out", life=0.45, rough=0.8,
                    heat=1.25, cool=0.6)
    return [
        coil,
        replace(coil, size=0.4, rough=1.1, colors=element.palette, glow=1.1, opacity=1.2, heat=0.38),
        comet,
        grit(360, 6, volume="ring", radius=0.9, length=2, focus=0.5, swirl=25, stretch=0.012, life=(0.3, 0.9)),
        *adjust(element.spray, scale=0.6, lead=1.4),
        replace(FLINCH, life=0.8, glow=4),
    ]
    # fmt: on


_UPPERCUT = Blow("fist", climb, launch, seconds=_SECONDS)


@recipe(
    reach=2.0,
    staging=Staging(behind=0.8, beyond=1.4, height=4.7, moment=0.6),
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
    fx.spawn(corkscrew, chin, fx.beside(chin, thrown * fx.scale), seconds=0)
    fx.hit(chin, power=1.7, direction=thrown, hitstop=0.09)

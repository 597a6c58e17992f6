from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import (
    WHOLE,
    Card,
    Decal,
    Layer,
    Limb,
    Screen,
    Shell,
    Solids,
)
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import footing, rubble
from ..debris import dust
from .brawling import BRUISE, CRATER, HIT_LIGHT, backed, bow_wave, clenched, grit, guard, thud, wind_up

_DROP = 0.08
_RADIUS = 3.0  # Of the ring at scale 1.
_SPREAD, _EASE = 0.6, 1.6  # Seconds in which it gets there, and how it slows.
_RUN = 0.3  # Seconds in which a crack goes on to a target beyond it.


def _heave(element: Element, count: int, **fields: Any) -> Solids:
    """A ring of the element's matter, forced up out of the floor."""
    # fmt: off
    teeth = Solids("crystal" if element.matter == "crystal" else "spike", material=element.matter, planted=True,
                   count=count, life=0.7, rise=0.07, width=1.5, volume="ring", focus=0.6, spread=0.15, fade=0.4,
                   glow=1.5)
    # fmt: on
    return replace(teeth, **fields)


@look
def raised(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Limb("body", site="head", run=(0, 0.05), offset=(0, 0.7, 0), held=True, rise=0.25, life=0.08),
        *clenched(element, "fist", (0.1, 1.75, 0.25)),
        replace(rubble(element, count=12, size=0.13, speed=2.5, radius=1.4), floor=True, offset=(0.5, 0, 0),
                window=0.15, gravity=-4, focus=1, life=0.45),
        Decal("ring", offset=(0.7, 0, 0), held=True, life=0.05, size=0.6, grow=(4, 1), ease=1.5, rise=WHOLE, width=0.3,
              glow=1.4),
        dust(10, volume="ring", radius=1.6, speed=-3),
    ]
    # fmt: on


@look
def quake(element: Element) -> list[Layer]:
    """From the raised fist to the floor, where a wave sets out and heaves the ground up as it goes."""
    # fmt: off
    wave = Shell("flames", life=_SPREAD, size=_RADIUS, grow=(0.12, 1), ease=_EASE, length=1.1, rise=0.1,
                 profile=(1, 0.95, 1.04), detail=8, rough=0.8, fade=0.25, glow=1.7, opacity=1.2, heat=1.1, cool=0.2)
    heaves = [
        _heave(element, 7 + 4 * step, delay=0.05 + 0.11 * step, size=(0.4, 0.5 + 0.25 * step), radius=1.2 + 0.65 * step)
        for step in range(3)
    ]
    landing = [
        *thud(1.5, angle=0.8),
        Shell("glass", form="dome", life=0.22, size=1.9, grow=(0.4, 1), ease=4, length=0.75, detail=2, glow=1.8),
        *backed(element, wave, 1.04),
        Decal("ring", life=_SPREAD, size=_RADIUS + 0.4, grow=(0.2, 1), ease=_EASE, width=0.3, rough=0.2, fade=0.2,
              colors=element.palette, glow=1.8, heat=1.2),
        *heaves,
        replace(CRATER, size=2.8, grow=(0.3, 1), colors=element.palette, glow=2),
        *adjust(element.mark, scale=0.7),
        *adjust(element.spray, scale=0.9, axis="up"),
        grit(240, 13, axis="up", volume="ring", radius=0.3, focus=0.45, spread=0.25),
        rubble(element, count=16, size=0.2, speed=13),
        Card("flash", life=0.6, size=0.9, grow=(1, 0.4), ease=1, glow=3, opacity=1),
        dust(24, volume="ring", radius=0.6, speed=(7, 9), drag=2.8),
        Screen("ripple", life=0.5, size=_RADIUS, grow=(0.1, 1), importance="garnish"),
        replace(HIT_LIGHT, offset=(0, 0.8, 0.4)),
        *JOLT[:2],
        Limb("fist", life=0.8, fade=0.3),
    ]
    return [bow_wave(0.4, 1.8, life=0.2), *adjust(landing, site="target", cue="finish")]
    # fmt: on


@look
def crack(element: Element) -> list[Layer]:
    return [Decal("fissure", life=2.5, size=0.5, glow=2.2, opacity=1), *adjust(element.trail, scale=0.8)]


@look
def heaved(element: Element) -> list[Layer]:
    """Worn by the target as the wave goes under it, and a stump of the floor punches it up."""
    # fmt: off
    return [
        *BRUISE.layers(element),
        Solids("rod", material=element.matter, planted=True, count=1, life=0.75, size=1, width=9, focus=1, rise=0.04,
               fade=0.4, glow=1.5),
        _heave(element, 7, size=(0.7, 1.2), radius=0.55, focus=0.55, rise=0.04),
        grit(300, 12, volume="ring", offset=(0, 0.9, 0), focus=0.25, spread=0.2, radius=0.5),
        *adjust(element.spray, scale=1.2),
        replace(FLINCH, life=0.7, glow=4),
    ]
    # fmt: on


@recipe(
    reach=3.0,
    element="ice",
    staging=Staging(behind=1.9, beyond=2.7, height=3, moment=0.82),
    windup=Param(0.4, 0, 2, vary=(0.32, 0.48), doc="seconds with the fist raised"),
    radius=Param(3, 1.5, 12, vary=(2.8, 3.4), doc="metres that the ring travels; a crack runs on from there"),
)
async def pound(fx: Cast, windup: float, radius: float) -> None:
    """A punch to the floor, whose ring travels out and throws the target."""
    await wind_up(fx, raised, windup)
    fx.emit("release")
    ahead = fx.direction.at_height(0).unit()
    fist, spot = fx.where(guard(fx, 1.3)), footing(fx, fx.source) + ahead * 0.7 + UP * 0.05
    fx.jab(quake, fist, spot, seconds=_DROP, bend=0.3, scale=radius / _RADIUS)
    share = max(fx.distance - 1, 0) / radius
    await fx.wait(_DROP + _SPREAD * (1 - (1 - min(share, 0.9)) ** (1 / _EASE)))
    if share > 1:
        fx.spawn(crack, spot + ahead * (0.8 * radius), footing(fx, fx.target), seconds=_RUN)
        await fx.wait(_RUN)
    fx.wear(heaved, seconds=0)
    fx.hit(fx.target, power=1.4, direction=ahead + UP * 1.5, hitstop=0.06)

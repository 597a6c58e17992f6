import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Layer, Light, Limb, Particles, Screen, Shell, Strip
from emberwire.server import UP, Cast, Count, Element, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .barrel import CASING, POWDER, barrel_flash
from .flight import flight_time


@look
def sights(element: Element) -> list[Layer]:
    """A hair of light finds the target, and a reticle closes on it."""
    # fmt: off
    reticle = Card("ring", site="target", held=True, life=0.05, size=0.42, grow=(2.6, 1), rise=WHOLE, width=0.1,
                   rough=0, glow=2.6, opacity=1, cool=0)
    return [
        Strip("beam", held=True, life=0.02, size=0.012, rise=0.1, throb=0, rough=0, glow=2.5, heat=0.7),
        reticle,
        *(Card("cut", site="target", held=True, life=0.05, size=0.035, stretch=19, angle=angle, grow=(2, 1),
               rise=WHOLE, glow=2.6) for angle in (0, math.pi / 2)),
        *adjust(element.gather, scale=0.35),
        Limb("fist", held=True, life=0.2, rise=0.1),
    ]
    # fmt: on


@look
def tracer(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *barrel_flash(element),
        CASING,
        Strip("ribbon", site="head", held=True, life=0.08, size=0.07, length=0.06, rough=0.1, colors=POWDER, glow=4,
              opacity=2, heat=1.2),
        Strip("beam", site="path", held=True, life=0.3, size=0.035, profile=(0.1, 0.6, 1), throb=0, rough=0.5,
              glow=2.4, attached=False),
        Strip("helix", life=0.6, size=0.025, rise=0.06, radius=(0.16, 0.04), twist=1, spin=5, rough=1.2, glow=0.8,
              heat=0.6, attached=False, importance="garnish"),
        Limb("fist", life=0.7, fade=0.4),
        Limb("fist", delay=0.02, offset=(-0.08, 0.25, 0), life=0.3),
        Screen("shake", life=0.12, glow=0.4),
        replace(FLINCH, site="target", cue="finish", glow=0.8),
    ]
    # fmt: on


@look
def ricochet(element: Element) -> list[Layer]:
    """From the point that was struck, toward where the round glances off."""
    # fmt: off
    return [
        Card("star", life=0.13, size=0.7, grow=(0.7, 1), angle=0.3, detail=8, width=0.11, fade=0.2, glow=3,
             opacity=2),
        Card("flash", life=0.12, size=0.9, angle=0.3, colors=POWDER, glow=4),
        Card("ring", life=0.18, size=0.7, grow=(0.3, 1), rough=0.3, detail=2, glow=2),
        Strip("ribbon", site="head", travel=0.16, pace="out", life=0.36, size=0.07, length=0.18, rough=0.1, fade=0.2,
              colors=POWDER, glow=3.5, opacity=2, heat=1.15),
        Card("flash", site="head", travel=0.16, pace="out", life=0.2, size=0.3, colors=POWDER, glow=4),
        Shell("flames", axis="forward", life=0.2, size=0.5, length=1.2, profile=(0.05, 0.5, 1), rise=0.04, detail=3,
              rough=1, fade=0.2, glow=1.9, opacity=1),
        Particles("spark", axis="forward", count=200, life=(0.3, 1), size=(0.006, 0.016), speed=(2, 13), focus=0.6,
                  gravity=11, drag=1.6, bounce=0.5, stretch=0.02, glow=8, cool=0.7),
        *adjust(element.spray, scale=0.7),
        Light(lead=0.4, life=0.3, size=6, glow=16, importance="essential"),
    ]
    # fmt: on


@recipe(
    element="plain",
    staging=Staging(behind=1.2, beyond=1.3, height=3.2, moment=0.425),
    rounds=Count(1, 1, 30, vary=(1, 3), doc="shots fired"),
    aim=Param(0.35, 0, 3, vary=(0.28, 0.45), doc="seconds before the first"),
    interval=Param(0.16, 0.04, 2, vary=(0.13, 0.2), doc="seconds between shots"),
    speed=Param(120, 20, 1000, vary=(110, 140), doc="metres a second"),
)
async def gunshot(fx: Cast, rounds: int, aim: float, interval: float, speed: float) -> None:
    """A muzzle flash, a tracer and a ricochet."""

    async def shoot(role: str) -> None:
        seconds, ahead = flight_time(fx, speed), fx.direction
        skin = fx.beside(fx.target, UP * (0.25 * fx.scale) - ahead * (0.3 * fx.scale))
        fx.spawn(tracer, fx.hand, skin, seconds=seconds)
        await fx.wait(seconds)
        aside = Vec(ahead.z, 0, -ahead.x) * fx.random.uniform(-1.2, 1.2)
        glance = UP * fx.random.uniform(1.5, 1.9) - ahead * fx.random.uniform(0.8, 1.6) + aside
        fx.spawn(ricochet, fx.where(skin), fx.where(skin) + glance * fx.scale, seconds=0)
        fx.hit(fx.target, role=role, power=0.8, hitstop=0.04 if role == "final" else 0)

    fx.spawn(sights, fx.hand, fx.beside(fx.target, UP * (0.25 * fx.scale)), seconds=aim)
    await fx.wait(aim)
    fx.emit("release")
    for number in range(rounds - 1):
        fx.fork(shoot("link" if number else "first"))
        await fx.wait(interval)
    await shoot("final")

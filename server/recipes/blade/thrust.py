import math
from dataclasses import replace

from emberwire.protocol.layers import (
    WHOLE,
    Card,
    Layer,
    Light,
    Limb,
    Particles,
    Screen,
    Shell,
    Strip,
)
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..debris import dust, fang, leaning, shed
from .swordplay import CHEST, is_far

_SECONDS = 0.08
_DRAWN, _EXTENDED = 0.85, 2.5  # How far ahead of the caster the point is.
_BARBS = 2


@look
def aim(element: Element) -> list[Layer]:
    """The point is drawn back, and rings line up ahead of it like a sight."""
    # fmt: off
    return [
        Limb("blade", site="head", run=(0.15, 0), pace="out", held=True, life=0.06, rise=0.1),
        *(Card("ring", site="head", axis="forward", run=(0.25 * step + 0.3, 0.17 * step), pace="out", held=True,
               delay=0.04 + 0.05 * step, life=0.06, size=0.42 - 0.1 * step, grow=(2.2, 1), rise=0.14, width=0.2,
               rough=0.2, glow=2.2) for step in range(3)),
        Card("flash", held=True, life=0.04, size=0.45, grow=(0.1, 1), rise=WHOLE, ease=1, glow=4),
        Strip("helix", axis="back", held=True, life=0.05, count=2, size=0.04, length=1.4, radius=(0.03, 0.3), twist=1.1,
              spin=22, rise=0.2, glow=2),
        *adjust(element.gather, scale=0.6),
        Light(held=True, life=0.1, size=4, rise=WHOLE, glow=6),
    ]
    # fmt: on


# fmt: off
lunge = Look(
    Limb("blade", site="head", run=(1, 1), cue="finish", life=0.6, fade=0.5),
    Shell("streaks", site="head", axis="back", held=True, life=0.25, size=0.55, length=2, profile=(0, 0.7, 1),
          rise=0.06, detail=4, flow=3, glow=1.8),
    Card("lines", axis="along", lead=-0.4, life=0.3, size=0.9, stretch=1, detail=12, width=0.016, flow=4, glow=2),
    dust(7, offset=(-0.8, 0.12, 0), axis="back", speed=(2, 5), focus=0.65),
)
tracer = Look(
    Strip("beam", life=0.3, size=0.09, profile=(0.4, 1, 1), rise=0.03, rough=0.3, throb=0, glow=2.6, opacity=1),
    Card("ring", site="line", axis="forward", count=8, window=0.08, life=0.3, size=0.5, grow=(0.3, 1), width=0.2,
         glow=2),
)
# fmt: on


@look
def skewer(element: Element) -> list[Layer]:
    """From the target to as far as the stab carries."""
    # fmt: off
    return [
        *fang(element, 0.36, 0, life=0.42, grow=(1, 0.5), profile=(0.45, 1, 0), rough=0.45, flow=4),
        Strip("beam", life=0.2, size=0.07, profile=(1, 1, 0), rough=0, throb=0, colors=element.palette, glow=3.5,
              opacity=2, heat=1.4),
        # Barbs sweep back from the shaft, so that the whole is an arrowhead.
        *(layer for step in range(_BARBS) for side in (1, -1)
          for layer in fang(element, 0.2 + 0.06 * step, 1.5 + 0.7 * step, site="head", travel=0.3, pace="out",
                            run=(0.4 + 0.42 * step, 0.5 + 0.5 * step), life=0.34, profile=(0.6, 1, 0), rough=0.5,
                            **{**leaning(-1.1), "phase": side * math.pi / 2})),
        Card("ring", axis="forward", lead=-0.4, life=0.2, size=0.6, grow=(0.4, 1), width=0.5, rough=1, glow=2),
        Card("flash", life=0.1, size=0.6, stretch=3, glow=4),
        Particles("spark", axis="forward", count=600, life=(0.25, 0.7), size=(0.006, 0.015), speed=(5, 22), focus=0.85,
                  gravity=2, drag=3.5, stretch=0.025, glow=7),
        *shed(element, 0.2, 0.6, site="line", delay=0.12, window=0.12),
        *adjust(element.spray, lead=0.3),
        Light(life=0.5, size=7, lead=0.8, glow=20, importance="essential"),
        Screen("shake", life=0.18, glow=0.5),
        Screen("zoom", life=0.14, glow=0.4, importance="garnish"),
        replace(FLINCH, glow=1.2),
    ]
    # fmt: on


@recipe(
    reach=2.4,
    element="ice",
    staging=Staging(behind=1.3, beyond=1.4, height=2.8, moment=0.5),
    windup=Param(0.36, 0, 3, vary=(0.3, 0.44), doc="seconds spent taking aim"),
    pierce=Param(3.8, 1, 30, vary=(3.2, 4.4), doc="metres that it carries past the target"),
)
async def thrust(fx: Cast, windup: float, pierce: float) -> None:
    """A lunging stab that drives a barbed lance through the target."""
    chest = UP * (CHEST * fx.scale)
    extended = max(min(fx.distance, _EXTENDED * fx.scale), 1.5 * fx.scale)
    drawn, tip = (fx.beside(fx.source, chest + fx.direction * ahead) for ahead in (_DRAWN * fx.scale, extended))
    fx.spawn(aim, drawn, tip, seconds=windup)
    await fx.wait(windup)
    fx.emit("release")
    fx.jab(lunge, drawn, tip, seconds=_SECONDS, limb="blade")
    await fx.wait(_SECONDS)
    point = fx.where(fx.target) + chest
    if is_far(fx):
        fx.spawn(tracer, tip, point, seconds=0)
    fx.spawn(skewer, point, point + fx.direction * (pierce * fx.scale), seconds=0)
    fx.hit(fx.target, role="final", power=1.2, hitstop=0.07)

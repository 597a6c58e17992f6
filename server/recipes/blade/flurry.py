import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import (
    Card,
    Layer,
    Light,
    Limb,
    Particles,
    Strip,
)
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import shed
from .swordplay import CHEST, EDGE, TIP_LIGHT, Cut

_SECONDS = 0.09
_ROLLS = -0.9, 2.5, -1.7, 0.45, -2.5, -0.3, 1.9
_BREATH = 0.26  # Before the last cut.
_STORM_RADIUS = 1.25
# Which way each scar bulges, in turns, and how far above the chest it lies.
_SCARS = (0.4, 0.1), (0.1, -0.35), (0.68, -0.1), (0.29, -0.6), (0.88, 0.15), (0.56, -0.3)

# fmt: off
# The sword whips up and back, in a blur.
fan = Look(
    *adjust([Limb("blade", held=True, life=0.08, rise=0.04), EDGE, replace(TIP_LIGHT, glow=5)], site="blade",
            run=(0.55, -0.1), pace="out"),
    Strip("arc", held=True, life=0.06, size=1, length=0.95, run=(0.4, -0.1), pace="out", twist=0.2, rough=0.9,
          detail=14, glow=1.5, opacity=0.8, heat=0.75),
)
_QUICK = Cut(
    Look(Strip("arc", held=True, life=0.13, size=0.3, length=1.05, twist=0.4, rough=0.3, glow=2, opacity=0.6)),
    Look(replace(FLINCH, life=0.16, glow=0.6)),
    seconds=_SECONDS,
    sweep=2.6,
)
# fmt: on


def _across(turn: float, up: float, back: float) -> dict[str, Any]:
    """Aims a layer `turn` of the way round the target, from `back` metres on the other side of it."""
    place = {"site": "blade", "bend": math.tau, "run": (turn, turn), "lead": -_STORM_RADIUS - back}
    return {**place, "roll": 0.25, "offset": (0, up, 0)}


@look
def storm(element: Element) -> list[Layer]:
    """Curved scars gather on the target. They thin in the pause before the last cut, and then all open at once."""
    # fmt: off
    scar = Card("crescent", axis="along", width=0.12, rough=0.2, colors=element.palette, glow=2.4, opacity=2, cool=0)
    gape = replace(scar, life=0.42, size=1.7, grow=(0.85, 1.15), ease=5, width=0.13, rough=0.9, flow=2, fade=0.2,
                   glow=2.2, heat=1.3, cool=0.7)
    opened = [layer for turn, up in _SCARS for layer in (
        replace(gape, **_across(turn, up + 0.2, 1.1)),
        replace(gape, life=0.5, width=0.24, glow=1.2, heat=0.4,
                **_across(turn, up + 0.2, 1.12)),
        Particles("spark", axis="forward", count=110, life=(0.3, 0.9), size=(0.004, 0.011), radius=0.4, speed=(4, 20),
                  focus=0.7, gravity=5, drag=3.5, bounce=0.4, stretch=0.02, glow=7, **_across(turn, up, -1)),
    )]
    return [
        *(replace(scar, held=True, delay=0.04 + 0.09 * step, life=_BREATH + 0.25, size=0.85, grow=(1.4, 1), rise=0.04,
                  fade=0.55, **_across(turn, up, 0.6)) for step, (turn, up) in enumerate(_SCARS)),
        *(replace(gape, held=True, delay=0.04 + 0.06 * step, window=0.36, life=0.14, size=1.15, heat=1,
                  **_across(turn, up, 0.7)) for step, (turn, up) in enumerate(_SCARS)),
        *adjust(opened, cue="finish", delay=_BREATH - _SECONDS / 2 - 0.015),
        Particles("spark", rate=500, life=(0.2, 0.5), size=(0.006, 0.014), radius=0.4, speed=(3, 11), gravity=8,
                  drag=2.5, bounce=0.4, stretch=0.022, glow=7),
        Light(held=True, life=0.15, size=6, offset=(-0.6, 0.3, 0), glow=8, flicker=0.2),
    ]
    # fmt: on


@look
def coup(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *shed(element, 0.1, 1, site="source", radius=(0.6, 1.2), speed=(3, 9), drag=4),
        *adjust(element.spray, scale=0.6),
        *adjust(element.mark, scale=0.8),
        Light(life=0.5, size=8, offset=(-0.5, 0.3, 0), glow=24, importance="essential"),
        *JOLT[:3],
        replace(FLINCH, glow=2),
    ]
    # fmt: on


_LAST = Cut(
    Look(Strip("arc", held=True, life=0.1, size=0.34, length=1, twist=0.3, rough=0.6, glow=1.8, opacity=0.7)),
    coup,
    seconds=0.12,
    sweep=3.2,
)


@recipe(
    reach=2.0,
    element="arcane",
    staging=Staging(behind=1.3, beyond=2.3, height=3.9, moment=1.08),
    windup=Param(0.2, 0, 2, vary=(0.16, 0.25), doc="seconds before the first cut"),
    cuts=Count(6, 3, 40, vary=(5, 7), doc="cuts, the last included"),
    interval=Param(0.12, 0.05, 1, vary=(0.1, 0.14), doc="seconds between cuts"),
)
async def flurry(fx: Cast, windup: float, cuts: int, interval: float) -> None:
    """A storm of quick cuts, which all open again with the last."""
    await _QUICK.wind_up(fx, fan, windup, _ROLLS[0])
    middle = fx.beside(fx.target, UP * (CHEST * fx.scale))
    fx.spawn(storm, middle, fx.beside(middle, fx.direction * (_STORM_RADIUS * fx.scale)), seconds=interval * (cuts - 1))
    for index in range(cuts - 1):
        await _QUICK.swing(fx, _ROLLS[index % len(_ROLLS)])
        fx.hit(fx.target, role="tick" if index else "first", power=0.3)
        await fx.wait(interval - _SECONDS / 2)
    await fx.wait(_BREATH - _SECONDS / 2 - _LAST.seconds / 2)
    await _LAST.swing(fx, -0.6)
    fx.hit(fx.target, role="final", power=1.3, hitstop=0.08)
    await fx.wait(_LAST.seconds / 2)

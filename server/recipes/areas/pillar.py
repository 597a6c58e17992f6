from dataclasses import replace

from emberwire.server import (
    UP,
    WHOLE,
    Card,
    Cast,
    Count,
    Decal,
    Element,
    Layer,
    Light,
    Param,
    Particles,
    Screen,
    Shell,
    Solids,
    Staging,
    Strip,
    adjust,
    look,
    recipe,
)

from .casting import calling_up
from .ground import DUST, QUAKE, THROWN, footing, grind, rubble

_USUAL_RADIUS = 1.2
_HEIGHT = 7.0
_TICK = 0.25

# fmt: off
_WARNING = [
    Decal("circle", held=True, life=1.2, size=2.1, grow=(1.25, 1), rise=0.3, spin=1.2, glow=1.6, opacity=0.6),
    Decal("cracks", held=True, life=0.3, size=1.7, grow=(0.2, 1), rise=WHOLE, ease=1, detail=3, glow=3, opacity=1),
    Shell("streaks", held=True, life=0.05, size=1.2, length=3, rise=WHOLE, detail=5, flow=0.8, glow=1.2),
    Particles("spark", rate=260, life=(0.4, 0.7), size=(0.006, 0.014), volume="ring", radius=(0.3, 1.9), gravity=-7,
              attract=3, stretch=0.04, rise=0.1, glow=6),
    Solids("rock", rate=18, life=0.8, size=(0.04, 0.11), volume="ring", radius=(0.7, 1.8), gravity=-3.5, spin=3,
           rise=0.1, fade=0.2, glow=1, importance="garnish"),
    Light(offset=(0, 0.4, 0), held=True, life=0.1, size=6, rise=WHOLE, glow=7),
]
_COLUMN = [
    Strip("beam", held=True, life=0.22, size=0.75, grow=(1, 0.1), rise=0.07, profile=(1.1, 0.9, 0.8), flow=4, rough=0.7,
          throb=0.3, glow=1.7, opacity=1.5, heat=1.05),
    Shell("flames", held=True, life=0.35, size=1.05, grow=(0.6, 1.3), length=_HEIGHT * 1.35, profile=(1.15, 0.85, 1),
          rise=0.12, detail=4, flow=3, rough=0.9, twist=0.3, glow=1.3, opacity=1.2, heat=0.9),
    Shell("bands", held=True, life=0.3, size=1.3, grow=(0.6, 1.5), length=_HEIGHT, profile=(1.1, 0.9, 1.15), rise=0.25,
          detail=4, flow=2.2, spin=8, rough=0.85, glow=1.4, opacity=2.5, heat=0.5),
    Shell("flames", held=True, life=0.3, size=1.5, grow=(0.5, 1.3), length=1.7, profile=(0.9, 1.05, 1.7), rise=0.1,
          detail=5, flow=2.5, rough=0.9, glow=1.3, opacity=0.8),
    Card("ring", site="head", axis="up", held=True, count=2, window=2 * _TICK, travel=0.5, life=0.48, size=2.1,
         grow=(0.7, 1), width=0.16, detail=4, glow=1.8),
    Particles("spark", rate=1100, life=(0.4, 0.9), size=(0.006, 0.018), volume="ring", radius=(0.8, 1.5),
              speed=(6, 20), focus=0.92, drag=1.2, curl=6, stretch=0.025, glow=7),
    Decal("ring", held=True, window=_TICK, life=_TICK, size=3, grow=(0.5, 1), width=0.2, glow=1.1),
    Light(offset=(0, 1.8, 0), held=True, life=0.6, size=10, glow=20, importance="essential"),
    replace(THROWN, held=True, life=0.5, glow=1),
    DUST,
    *QUAKE,
]
_PARTING = [
    Shell("bands", life=0.4, size=2.3, grow=(0.5, 1), ease=4, length=_HEIGHT, profile=(1, 0.85, 1), detail=6, spin=5,
          rough=0.7, fade=0.2, glow=1.6, opacity=0.6),
    Particles("spark", site="line", count=700, life=(0.5, 1.4), size=(0.006, 0.016), volume="ring", radius=0.6,
              speed=(2, 9), gravity=2, drag=3, curl=3, stretch=0.02, glow=7, flicker=0.5),
    Screen("shake", life=0.3, glow=0.7),
]
# fmt: on


@look
def omen(element: Element) -> list[Layer]:
    return [*calling_up.layers(element), *adjust(_WARNING, site="target")]


@look
def column(element: Element) -> list[Layer]:
    """From the floor to its top."""
    return [
        *_COLUMN,
        *adjust(element.stream, scale=1.7),
        *element.flourish,
        rubble(element, count=12, size=0.2, speed=11, radius=1),
        *adjust(_PARTING, cue="finish"),
        *adjust(element.spray, scale=2, cue="finish", site="line"),
        *adjust(element.mark, scale=1.2, cue="finish"),
    ]


@recipe(
    element="light",
    staging=Staging(beyond=1.8, height=5, moment=1.05),
    warning=Param(0.7, 0.05, 10, vary=(0.6, 0.85), doc="seconds before it erupts"),
    ticks=Count(2, 0, 40, vary=(2, 3), doc="hits between the first and the last, four a second"),
    radius=Param(_USUAL_RADIUS, 0.2, 20, vary=(1.05, 1.35), doc="in metres at scale 1; its height is in proportion"),
)
async def pillar(fx: Cast, warning: float, ticks: int, radius: float) -> None:
    """A circle cracks open under the target, and a towering column erupts from it."""
    size, foot = radius / _USUAL_RADIUS, footing(fx, fx.target)
    fx.spawn(omen, fx.hand, foot, seconds=warning, scale=size)
    await fx.wait(warning)
    fx.emit("release")
    fx.spawn(column, foot, foot + UP * (_HEIGHT * size * fx.scale), seconds=(ticks + 1) * _TICK, scale=size)
    await grind(fx, foot + UP, ticks=ticks, interval=_TICK, direction=UP)
    fx.hit(foot + UP, power=1.4, direction=UP, hitstop=0.06)

import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Count, Element, Param, Staging, adjust, look, recipe

from .casting import calling_up
from .groundwork import CLOUD, DUST, QUAKE, THROWN, footing, grind, rubble

_USUAL_RADIUS = 1.2
_HEIGHT = 9.0
_BODY = 4.4  # How far up the element's own stream goes.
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
    Strip("beam", held=True, life=0.22, size=0.95, grow=(1, 0.1), length=_HEIGHT, rise=0.07, profile=(1.1, 0.9, 0.3),
          flow=4, rough=0.7, throb=0.4, glow=1.4, opacity=1.5, heat=0.95),
    Shell("flames", held=True, life=0.3, size=1.2, grow=(0.6, 1.2), length=_HEIGHT * 1.2, profile=(1.1, 0.85, 1),
          rise=0.12, detail=2, flow=2.5, rough=0.8, twist=0.5, glow=1.3, opacity=1.6, heat=0.7),
    Strip("helix", count=2, held=True, life=0.25, size=0.2, length=_HEIGHT * 0.8, radius=(1.7, 1.3), twist=0.2,
          spin=-13, rise=0.25, flow=3, rough=0.6, glow=1.3, opacity=2.5, heat=0.75),
    Shell("flames", held=True, life=0.3, size=1.6, grow=(0.5, 1.3), length=1.5, profile=(0.9, 1.1, 1.7), rise=0.1,
          detail=5, flow=2.5, rough=0.9, glow=1.3, opacity=0.8),
    # Cooler billows climb its outside, and give the core something dark to shine through.
    Particles("flame", rate=28, life=(0.6, 0.85), size=(0.45, 0.8), grow=(0.7, 1.2), volume="ring", radius=1.25,
              speed=(7, 12), focus=0.97, stretch=0.04, fade=0.2, glow=3, opacity=7, heat=0.3),
    Particles("smoke", offset=(0, 0.3, 0), rate=24, life=(0.7, 1.1), size=(0.4, 0.65), grow=(0.6, 1.3), volume="ring",
              radius=1.7, speed=(2, 4), focus=0.3, drag=3, spin=1, rise=0.1, colors=CLOUD, glow=0, opacity=3, cool=0),
    Card("ring", site="head", axis="up", held=True, count=2, window=2 * _TICK, travel=0.5, run=(0.2, 1.2), life=0.48,
         size=2.5, grow=(0.6, 1), width=0.3, detail=4, fade=0.2, glow=2, opacity=0.6),
    Particles("spark", rate=600, life=(0.4, 0.9), size=(0.006, 0.018), volume="ring", radius=(0.8, 1.5),
              speed=(6, 20), focus=0.92, drag=1.2, curl=6, stretch=0.025, glow=7),
    Decal("ring", held=True, window=_TICK, life=_TICK, size=3, grow=(0.5, 1), width=0.2, glow=1.1),
    Light(offset=(0, 1.8, 0), held=True, life=0.6, size=10, glow=20, importance="essential"),
    replace(THROWN, held=True, life=0.5, glow=1),
    DUST,
    *QUAKE,
]
_PARTING = [
    # It comes apart as a stack of rings, from the floor up.
    Card("ring", site="head", axis="up", count=5, window=0.14, travel=0.3, run=(0.1, 1.1), life=0.36, size=3,
         grow=(0.4, 1), width=0.2, detail=5, rough=0.9, glow=1.8),
    Card("flash", offset=(0, 1.2, 0), life=0.14, size=1.2, stretch=3, angle=math.pi / 2, fade=0.8, glow=3),
    Particles("spark", site="line", count=280, life=(0.6, 1.5), size=(0.006, 0.016), volume="ring", radius=0.9,
              speed=(3, 12), focus=0.55, gravity=6, drag=2, stretch=0.02, glow=7, flicker=0.5),
    Screen("shake", life=0.3, glow=0.7),
]
# fmt: on


@look
def omen(element: Element) -> list[Layer]:
    return [*_WARNING, *element.aura]


@look
def column(element: Element) -> list[Layer]:
    """From the floor upward."""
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
    staging=Staging(beyond=2.8, height=5.4, moment=1.1),
    warning=Param(0.7, 0.05, 10, vary=(0.6, 0.85), doc="seconds before it erupts"),
    ticks=Count(2, 0, 40, vary=(2, 3), doc="hits between the first and the last, four a second"),
    radius=Param(_USUAL_RADIUS, 0.2, 20, vary=(1.05, 1.35), doc="in metres at scale 1; its height is in proportion"),
)
async def pillar(fx: Cast, warning: float, ticks: int, radius: float) -> None:
    """A circle cracks open under the target, and a towering column erupts from it."""
    size, foot = radius / _USUAL_RADIUS, footing(fx, fx.target)
    fx.spawn(calling_up, fx.hand, fx.target, seconds=warning + (ticks + 1) * _TICK)
    fx.spawn(omen, foot, seconds=warning, scale=size)
    await fx.wait(warning)
    fx.emit("release")
    fx.spawn(column, foot, foot + UP * (_BODY * size * fx.scale), seconds=(ticks + 1) * _TICK, scale=size)
    await grind(fx, foot + UP, ticks=ticks, interval=_TICK, direction=UP)
    fx.hit(foot + UP, power=1.4, direction=UP, hitstop=0.06)

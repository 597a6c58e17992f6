from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell, Strip

from ...cast import Cast
from ...params import Count, Param
from ...recipe import Element, look, recipe

_REACH = 0.07  # Seconds for the ray to arrive, at any distance.


@look
def ray(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Strip("beam", held=True, life=0.14, size=0.17, grow=(1, 0.1), rise=_REACH, rough=0.3, flow=5, glow=3,
              opacity=0.8, heat=1.1, cool=0),
        Strip("beam", held=True, life=0.22, size=0.52, grow=(1, 0.3), rise=_REACH, rough=1.1, flow=3.5, detail=6,
              glow=1.1, opacity=0.45, heat=0.72),
        Strip("helix", held=True, count=2, life=0.14, size=0.06, rise=0.14, radius=(0.36, 0.58), twist=0.5, spin=-17,
              rough=1.3, flow=3, glow=2.2, heat=0.85),
        *element.stream,
        Card("circle", axis="forward", lead=0.25, held=True, life=0.3, size=0.85, grow=(0.7, 1.3), rise=0.1,
             spin=4, detail=element.circle_points, glow=2),
        Card("ring", axis="forward", lead=0.9, held=True, count=2, window=0.3, life=0.26, size=0.95,
             grow=(0.35, 1), width=0.14, detail=2, glow=1.8),
        Card("flash", held=True, life=0.1, size=0.5, angle=0.785, glow=3, flicker=0.35),
        Shell("flames", axis="forward", held=True, life=0.12, size=0.55, length=1.5, profile=(0, 0.7, 1), rise=0.08,
              detail=2, flow=3, glow=1.2, heat=0.85),
        Card("rays", site="target", held=True, delay=_REACH, count=2, window=0.16, life=0.15, size=1.8, grow=(0.6, 1),
             detail=11, width=0.035, fade=0.2, glow=2.6, opacity=0.5),
        Card("flash", site="target", lead=-0.3, held=True, delay=_REACH, life=0.08, size=1.25, angle=0.2, glow=4,
             opacity=1.5, flicker=0.4),
        Card("glow", site="target", held=True, delay=_REACH, life=0.1, size=1.2, glow=1.1, flicker=0.3),
        Shell("flames", site="target", axis="back", lead=0.1, held=True, delay=_REACH, life=0.1, size=1.0,
              length=0.9, profile=(0, 0.65, 1), rise=0.08, detail=3, flow=3, rough=0.7, glow=1.2, heat=0.9),
        Particles("spark", site="target", axis="forward", delay=_REACH, rate=700, life=(0.25, 0.7), size=(0.006, 0.017),
                  volume="ring", speed=(3, 11), focus=0.3, spread=0.45, gravity=9, drag=2, bounce=0.4, stretch=0.018,
                  glow=8, cool=0.7),
        *(replace(mark, site="target", scale=0.8, delay=_REACH, rise=0.6) for mark in element.mark),
        Decal("ring", offset=(-0.7, 0, 0), held=True, count=2, window=0.5, life=0.45, size=1.9, grow=(0.35, 1),
              width=0.2, rough=0.8, glow=1.1, importance="garnish"),
        Light(held=True, life=0.15, size=6, glow=9, flicker=0.25),
        Light(site="head", held=True, life=0.15, size=7, glow=9, flicker=0.25, importance="garnish"),
        Light(site="target", offset=(-0.6, 0.2, 0), held=True, life=0.15, size=7, glow=14, flicker=0.35),
        Screen("shake", held=True, life=0.1, glow=0.22),
        Screen("ripple", life=0.35, size=2, grow=(0.2, 1), importance="garnish"),
    ]
    # fmt: on


@look
def surge(element: Element) -> list[Layer]:
    """The ray swells for its last blow."""
    # fmt: off
    return [
        Strip("beam", life=0.3, size=0.5, grow=(1, 0.1), ease=2, rough=0.45, flow=6, fade=0.2, glow=2.6, opacity=1,
              heat=1.1, cool=0.3),
        Card("ring", site="line", axis="forward", count=4, window=0.06, life=0.35, size=(1, 1.4), grow=(0.45, 1),
             width=0.2, detail=3, glow=1.8),
    ]
    # fmt: on


@recipe(
    charge=Param(0.55, 0, 5, vary=(0.45, 0.7), doc="seconds before the ray"),
    duration=Param(1.0, 0.2, 30, vary=(0.85, 1.25), doc="seconds that the ray is held"),
    ticks=Count(5, 1, 200, vary=(4, 6), doc="hits while it is held, before the closing blast"),
)
async def beam(fx: Cast, charge: float, duration: float, ticks: int) -> None:
    """A held ray that ticks on its target and closes with a blast."""
    await fx.charge(fx.hand, seconds=charge, scale=1.15)
    fx.emit("release")
    fx.spawn(ray, fx.hand, fx.target, seconds=duration)
    await fx.wait(_REACH)
    for tick in range(ticks):
        fx.hit(fx.target, role="tick" if tick else "first", power=0.25)
        await fx.wait((duration - _REACH) / ticks)
    fx.spawn(surge, fx.hand, fx.target, seconds=0)
    fx.impact(fx.target, role="final", power=1.5)

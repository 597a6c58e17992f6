from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Particles, Screen, Shell
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import pointing
from .groundwork import CLOUD, DUST, QUAKE, footing, rubble, shifted

_USUAL_RADIUS = 3.0
_CLIMB = 1.3  # Seconds that the cap takes to rise.
_COLUMN = 4.3
_HUSH = 0.1  # Nothing but a pinpoint shows for this long before the blast.

# fmt: off
_COLLAPSE = [
    Shell("glass", form="ball", held=True, life=0.02, size=0.2, grow=(13, 1), rise=WHOLE, ease=0.55, detail=3,
          rough=1, glow=1.3),
    Card("void", held=True, life=_HUSH, size=1.0, grow=(0.1, 0.1), rise=WHOLE, ease=2, spin=9, flow=2, glow=2.5,
         opacity=5),
    Card("rays", held=True, count=3, window=0.25, life=0.22, size=3.6, grow=(1, 0.15), ease=0.8, rise=0.2, detail=11,
         width=0.012, fade=0.2, glow=2),
    Particles("spark", rate=700, life=0.26, size=(0.006, 0.016), radius=(2, 3.2), speed=-4, attract=40, attached=True,
              stretch=0.03, rise=0.1, fade=0.15, glow=6, cool=0),
    Decal("ring", held=True, count=2, window=0.5, life=0.45, size=3.4, grow=(1, 0.1), ease=0.7, rise=0.3, width=0.1,
          fade=0.2, glow=1.4),
    Light(held=True, life=0.05, size=7, rise=WHOLE, glow=9),
    Card("flash", cue="finish", life=_HUSH, size=0.5, stretch=6, grow=(0.3, 1), fade=0.1, glow=5),
    Card("flash", cue="finish", life=_HUSH, size=0.9, grow=(1, 0.4), fade=0.1, glow=5),
]
_BLAST = [
    Card("fireball", offset=(0, 1, 0), life=0.3, size=2.2, grow=(0.65, 1), ease=7, detail=3.2, flow=0.5, fade=0.15,
         glow=1.7, opacity=7, heat=1.15, cool=0.6),
    Particles("flame", offset=(0, 0.8, 0), count=22, life=(0.2, 0.36), size=(0.4, 0.7), radius=1.3, speed=(12, 22),
              focus=0.35, drag=9, stretch=0.08, fade=0.2, glow=1.6, opacity=1.5, heat=1.1, cool=0.8),
    Card("flash", offset=(0, 1, 0), life=0.1, size=1.3, stretch=4.5, fade=0.8, glow=3),
    Card("ring", axis="up", offset=(0, 1.3, 0), life=0.35, size=4.6, grow=(0.5, 1), ease=4, width=0.1, detail=7,
         rough=0.4, fade=0.4, glow=1.6),
    Particles("spark", offset=(0, 1, 0), count=420, life=(0.5, 1.4), size=(0.008, 0.024), radius=1, speed=(8, 22),
              focus=0.35, gravity=9, drag=2.2, bounce=0.4, stretch=0.025, glow=8, cool=0.7),
    Decal("ring", life=0.5, size=3.8, grow=(0.4, 1), ease=4, width=0.2, detail=10, rough=0.6, glow=1.4),
    replace(DUST, count=28, speed=(8, 11)),
    Light(offset=(0, 1.6, 0), life=1.3, size=11, glow=30, importance="essential"),
    Screen("ripple", offset=(0, 1, 0), life=0.45, size=5, grow=(0.2, 1), importance="garnish"),
    Screen("flash", life=0.1, glow=0.25),
    *QUAKE,
    replace(FLINCH, axis="up", life=0.8, glow=1.3),
]
_CAP = [
    # It burns underneath, and a crust of smoke closes over it from above.
    Card("fireball", count=7, strands=7, orbit=(0.5, 1.55), offset=(0, -0.25, 0), life=(1.2, 1.5), size=(0.85, 1),
         grow=(0.6, 1), detail=3, flow=0.4, fade=0.15, glow=1.7, opacity=7, heat=1.3, cool=0.7),
    Card("fireball", offset=(0, 0.35, 0), life=1.0, size=1.35, grow=(0.7, 1), detail=3.5, flow=0.4, fade=0.15,
         glow=1.7, opacity=7, heat=1.25, cool=0.8),
    Particles("smoke", offset=(0, 0.25, 0), delay=0.15, count=20, life=(2.2, 2.8), size=(0.75, 1.05), grow=(0.7, 1.3),
              attached=True, volume="ring", radius=(0.6, 1), speed=2.2, drag=2.4, spin=0.5, rise=0.4, fade=0.3,
              colors=CLOUD, glow=0, opacity=9, cool=0),
    Particles("smoke", offset=(0, 0.7, 0), delay=0.2, count=8, life=(2.2, 2.8), size=(0.8, 1.1), grow=(0.7, 1.3),
              attached=True, volume="ring", radius=(0.1, 0.8), length=0.4, spin=0.5, rise=0.4, fade=0.3, colors=CLOUD,
              glow=0, opacity=9, cool=0),
]
_STEM = [
    Shell("flames", delay=0.1, life=1.2, size=0.75, length=5.4, profile=(1.4, 0.5, 1.1), rise=0.8, detail=3, flow=1.6,
          rough=0.6, fade=0.2, glow=1.5, opacity=1.2),
    Particles("flame", delay=0.12, count=60, window=0.7, life=(0.5, 0.7), size=(0.35, 0.6), radius=0.15, length=0.8,
              speed=(6, 8), focus=0.97, drag=1.5, stretch=0.04, fade=0.2, glow=1.3, opacity=1.4, heat=1.2, cool=0.6),
    Particles("smoke", offset=(0, 0.6, 0), delay=0.55, count=26, window=0.6, life=(1.5, 2), size=(0.4, 0.6),
              grow=(0.8, 1.2), radius=0.15, length=2.4, speed=(0.5, 1.5), focus=0.97, drag=1.2, spin=0.8, rise=0.3,
              fade=0.3, colors=CLOUD, glow=0, opacity=4, cool=0),
    Card("ring", axis="up", offset=(0, 2.3, 0), delay=0.42, life=0.8, size=2.7, grow=(0.3, 1), width=0.2, detail=4,
         glow=1.3, importance="garnish"),
]
_POP = [
    Card("flash", life=0.08, size=0.9, angle=0.4, fade=0.8, glow=3.5),
    Card("fireball", life=0.3, size=0.6, grow=(0.4, 1), ease=6, detail=3, fade=0.15, glow=1.8, opacity=6, heat=1.35),
]
# fmt: on
_SECONDARIES = ((0.24, 2.1, 1.0), (0.37, -2.2, 0.7), (0.5, 1.5, -2.0))  # Delay, ahead and right.


@look
def collapse(element: Element) -> list[Layer]:
    return [*pointing.layers(element), *adjust(_COLLAPSE, site="target")]


@look
def mushroom(element: Element) -> list[Layer]:
    """From the floor, with the cap riding the head up the column."""
    layers = [
        *_BLAST,
        *_STEM,
        *adjust(_CAP, delay=0.04, site="head", travel=_CLIMB, run=(0.25, 1), pace="out"),
        *shifted(adjust(element.burst, scale=0.8), up=0.7),
        *adjust(element.mark, scale=1.6),
        rubble(element, count=14, size=0.2, speed=10),
    ]
    for delay, ahead, right in _SECONDARIES:
        layers += shifted(adjust([*_POP, *element.spray], scale=1.3, delay=delay), ahead=ahead, up=0.5, right=right)
    return layers


@recipe(
    staging=Staging(beyond=2.8, height=6.3, moment=1.55),
    charge=Param(0.7, 0.05, 10, vary=(0.6, 0.85), doc="seconds that the light takes to collapse"),
    radius=Param(_USUAL_RADIUS, 0.5, 30, vary=(2.7, 3.3), doc="of the blast, in metres at scale 1"),
)
async def explosion(fx: Cast, charge: float, radius: float) -> None:
    """Light collapses on the target, which goes up in a blast and a mushroom cloud."""
    fx.spawn(collapse, fx.hand, fx.target, seconds=charge)
    await fx.wait(charge + _HUSH)
    fx.emit("release")
    size, foot = radius / _USUAL_RADIUS, footing(fx, fx.target)
    fx.spawn(mushroom, foot, foot + UP * (_COLUMN * size * fx.scale), seconds=0, scale=size)
    fx.hit(fx.target, power=2.2, direction=fx.direction + UP * 1.5, hitstop=0.08)

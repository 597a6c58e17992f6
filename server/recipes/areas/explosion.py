from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Particles, Screen, Shell
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .blasting import BILLOW, LAUNCHED, SMOKE, SPARKS, crust, rolling, sooty
from .casting import pointing
from .groundwork import QUAKE, footing, rubble, shifted

_USUAL_RADIUS = 3.0
_CLIMB = 1.3  # Seconds that the cap takes to rise.
_COLUMN = 4.3
_HUSH = 0.1  # Nothing but a pinpoint shows for this long before the blast.
_SECONDARIES = ((0.12, 2.4, 0.2), (0.24, -2.4, 0.5), (0.42, 1.7, -2.0))  # Delay, ahead and right.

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
_SHOVE = replace(FLINCH, site="target", cue="finish", delay=_HUSH, life=1.5, glow=2.5)
# fmt: on


def _blast(element: Element) -> list[Layer]:
    # fmt: off
    ball = replace(BILLOW, offset=(0, 1.5, 0), count=44, life=(0.14, 0.26), size=(0.7, 1.15), radius=(1.1, 1.9),
                   speed=(3, 9), focus=0.3, drag=6, cool=0.6)
    return [
        Card("fireball", offset=(0, 1.2, 0), life=0.11, size=1.1, grow=(0.9, 1), detail=3, fade=0.3,
             colors=element.palette, glow=2.2, opacity=20, heat=2, cool=0.3),
        *rolling(element, ball, heat=1.15),
        crust(element, Card("fireball", offset=(0, 1, 0), count=9, strands=9, orbit=(2, 2.7), tilt=0.55, travel=0.3,
                            pace="out", radius=0.5, life=(0.18, 0.28), size=(0.5, 0.85), grow=(0.9, 1.1), fade=0.3)),
        Particles("flame", offset=(0, 1, 0), count=18, life=(0.12, 0.24), size=(0.2, 0.4), radius=2.2, speed=(14, 22),
                  focus=0.25, drag=9, stretch=0.07, fade=0.2, glow=2, opacity=2, heat=1.2, cool=0.8),
        replace(SPARKS, offset=(0, 1.2, 0), count=1100, radius=(1, 3.2), speed=(4, 18), focus=0.25),
        # The surge that rolls out along the floor.
        sooty(element, replace(BILLOW, floor=True, offset=(0, 0.25, 0), count=40, life=(0.2, 0.42), size=(0.35, 0.6),
                               volume="ring", radius=1.9, speed=(4, 6), drag=4.5, cool=0.8)),
        replace(rubble(element, count=18, size=0.22, speed=10), radius=(1, 2.4), length=1.5),
        Light(offset=(0, 2.2, 0), life=1.5, size=11, glow=30, importance="essential"),
        Screen("ripple", offset=(0, 1, 0), life=0.45, size=5, grow=(0.2, 1), importance="garnish"),
        Screen("flash", life=0.06, glow=0.25),
        *QUAKE,
        replace(LAUNCHED, life=1.4),
    ]
    # fmt: on


def _cloud(element: Element) -> list[Layer]:
    # fmt: off
    # Billows well up in the middle and roll outward, under a crust that closes over them.
    roll = replace(BILLOW, offset=(0, -0.3, 0), count=54, window=0.85, life=(0.55, 0.8), size=(0.65, 1), attached=True,
                   volume="ring", radius=(0.4, 1.1), length=0.5, speed=(2.6, 3.6), focus=0.25, gravity=2, drag=2,
                   rise=0.04, cool=0.5)
    lobes = Card("fireball", offset=(0, 0.25, 0), count=8, strands=8, window=0.2, orbit=(0.9, 1.75), life=(1.3, 1.5),
                 size=(0.75, 1.05), grow=(0.45, 1.1), ease=5, fade=0.5)
    dome = replace(lobes, offset=(0, 1, 0), count=3, strands=3, orbit=(0.3, 0.75), size=(0.95, 1.15))
    smoke = replace(SMOKE, offset=(0, 0.2, 0), count=26, window=0.3, life=(1.7, 2.2), size=(0.7, 1.05), attached=True,
                    volume="ring", radius=(0.3, 1.8), length=0.8, speed=0.4, drag=2, rise=0.4, opacity=12)
    heart = replace(roll, count=22, size=(0.45, 0.8), colors=element.palette, glow=2, opacity=8, heat=1.1, cool=0.6)
    cap = [*rolling(element, roll), heart, crust(element, lobes), crust(element, dome)]
    stem = replace(BILLOW, offset=(0, 0.9, 0), count=54, delay=0.2, window=0.9, life=(0.45, 0.7), size=(0.35, 0.6),
                   radius=0.1, speed=(3, 7), focus=0.95, drag=1.5, stretch=0.05, rise=0.05, heat=0.75)
    return [
        *adjust(cap, delay=0.08, site="head", travel=_CLIMB, run=(0.55, 1), pace="out"),
        replace(smoke, site="target", delay=0.7),
        *rolling(element, stem),
        replace(SMOKE, offset=(0, 1.2, 0), count=22, delay=0.75, window=0.5, life=(1.1, 1.6), size=(0.3, 0.5),
                radius=0.12, length=2, speed=(0.5, 1.2), focus=0.97, drag=1.2, rise=0.3, opacity=4),
        Particles("flame", count=18, delay=0.15, window=0.8, life=(0.4, 0.6), size=(0.15, 0.3), volume="ring",
                  radius=(0.8, 1.1), speed=(2, 5), focus=1, attract=5, curl=6, gravity=-9, stretch=0.05,
                  rise=0.05, fade=0.2, glow=1.5, opacity=1.2, heat=1.1, cool=0.6),
        replace(SPARKS, site="head", travel=_CLIMB, run=(0.5, 1), pace="out", count=500, delay=0.3, window=1.2,
                volume="ring", radius=(0.5, 2.2), speed=(0.3, 2), gravity=3, curl=3, flicker=0.5, importance="garnish"),
    ]
    # fmt: on


@look
def collapse(element: Element) -> list[Layer]:
    return [*pointing.layers(element), *adjust(_COLLAPSE, site="target"), _SHOVE]


@look
def mushroom(element: Element) -> list[Layer]:
    """From the floor, with the cap riding the head up the column."""
    layers = [*_blast(element), *_cloud(element), *adjust(element.mark, scale=1.6)]
    layers += adjust(element.flourish, scale=0.85)
    # The element shows itself round the rim, where it leaves the victim in sight.
    layers += adjust(element.eruption, scale=0.8, volume="ring", radius=(2.4, 3.4), floor=True)
    for delay, ahead, right in _SECONDARIES:
        layers += shifted(adjust(element.burst, scale=0.55, delay=delay), ahead=ahead, up=0.8, right=right)
    return layers


@recipe(
    staging=Staging(beyond=3.2, height=6.6, aside=3.4, pitch=8, moment=1.55),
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

import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Strip
from emberwire.server import Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..debris import dust, shed
from .swordplay import EDGE, TIP_LIGHT, follow_through, on_the_spot, poised

_SECONDS, _SWEEP, _ROLL = 0.12, 3.0, -0.45
_ONWARD = 0.55  # Seconds for which it carries on past the target.

# fmt: off
_CRESCENT = [
    Card("crescent", site="head", axis="swing", roll=_ROLL, lead=-1, offset=(0, 0.4, 0), size=1.65, width=0.22,
         flow=2.5, detail=9, glow=2.2, opacity=1, heat=1.1),
    Card("crescent", site="head", axis="swing", roll=_ROLL + 0.22, lead=-1.3, offset=(0, 0.4, 0), size=1.5, width=0.42,
         rough=1, flow=2, glow=1.2, opacity=0.8, heat=0.4),
    # Across the first, so that it still shows from behind.
    Card("crescent", site="head", axis="swing", roll=_ROLL + math.pi / 2, lead=-0.3, offset=(0, 0.4, 0), size=0.55,
         stretch=0.6, width=0.5, flow=2, glow=1.6),
    Card("lines", site="head", axis="swing", roll=_ROLL, lead=-1, offset=(0, 0.4, 0), size=1.3, detail=12, width=0.01,
         flow=3, glow=2, importance="garnish"),
]
throw = Look(
    Strip("arc", held=True, life=0.08, size=0.5, length=0.85, twist=0.2, rough=0.4, glow=1.8, opacity=0.5),
    follow_through(0.75, delay=0.09, life=0.6),
    dust(8, offset=(0.3, 0.15, 0), axis="back", delay=0.05, speed=(2, 5), focus=0.6),
)
# fmt: on


@look
def whet(element: Element) -> list[Layer]:
    """Small crescents wheel round the raised blade."""
    # fmt: off
    return poised(
        -0.3,
        replace(EDGE, size=0.12, rise=0.2, delay=0.06),
        Strip("ribbon", lead=-0.6, held=True, delay=0.06, life=0.06, count=3, strands=3, orbit=(0.9, 0.3), revolve=20,
              tilt=0.5, size=0.07, length=0.13, glow=2, opacity=0.5),
        replace(TIP_LIGHT, rise=0.3, glow=6),
    )
    # fmt: on


@look
def flight(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *adjust(_CRESCENT, held=True, life=0.02, rise=0.06, grow=(0.7, 1)),
        *adjust(element.trail, scale=0.8, offset=(0, -0.6, 0)),
        Decal("fissure", held=True, life=1.8, size=0.55, glow=3, opacity=1),
        Particles("spark", site="head", floor=True, rate=900, life=(0.25, 0.6), size=(0.006, 0.014), speed=(2, 8),
                  focus=0.55, inherit=-0.15, gravity=10, drag=1.5, bounce=0.4, stretch=0.02, glow=7),
        Light(site="head", held=True, life=0.1, size=6, glow=12),
    ]
    # fmt: on


@look
def passage(element: Element) -> list[Layer]:
    """It cuts through and sails on, burning away."""
    # fmt: off
    return [
        *adjust(_CRESCENT, life=_ONWARD * 1.2, travel=_ONWARD, run=(0, 4), fade=0.3, grow=(1, 1.15)),
        *shed(element, 0.5, 0.8, site="head", travel=_ONWARD, run=(0, 4), window=0.4),
        Card("cut", roll=_ROLL, offset=(0, 0.2, 0), life=0.4, size=0.14, stretch=11, rise=0.03, glow=4, opacity=2),
        Card("ring", axis="forward", life=0.3, size=1.5, grow=(0.3, 1), width=0.2, rough=1.2, glow=1.6),
        *adjust(element.spray, scale=1.3),
        *adjust(element.mark, scale=0.6),
        Light(site="head", travel=_ONWARD, run=(-0.4, 3), life=0.6, size=7, glow=20, importance="essential"),
        Screen("shake", life=0.22, glow=0.6),
        FLINCH,
    ]
    # fmt: on


@recipe(
    steerable=True,
    reach=5.5,
    element="ice",
    staging=Staging(behind=1.3, beyond=1.8, height=3.5, moment=0.74, melee=True),
    windup=Param(0.34, 0, 3, vary=(0.28, 0.42), doc="seconds before the swing"),
    speed=Param(13, 2, 200, vary=(11, 15), doc="metres a second"),
    size=Param(1, 0.3, 4, vary=(0.9, 1.1), doc="times the usual crescent, which is about 3 m tall"),
)
async def wave(fx: Cast, windup: float, speed: float, size: float) -> None:
    """The cut leaves the blade as a flying crescent."""
    fx.spawn(whet, *on_the_spot(fx), seconds=windup, bend=_SWEEP, roll=_ROLL)
    await fx.wait(windup)
    fx.swing(throw, *on_the_spot(fx), seconds=_SECONDS, sweep=_SWEEP, roll=_ROLL)
    await fx.wait(_SECONDS / 2)
    fx.emit("release")
    point = await fx.missile(fx.hand, fx.target, speed=speed, scale=size, look=flight)
    fx.impact(point, role="final", power=1.2, scale=size, look=passage)

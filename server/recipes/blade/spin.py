import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell, Strip
from emberwire.server import Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..debris import shed
from .swordplay import EDGE, TIP_LIGHT, Cut, carried, poised

_SWEEP, _ROLL = math.tau, -1.48
_SECONDS = 0.26

# fmt: off
coil = Look(
    carried(0, -0.1, held=True, rise=0.12, life=0.1),
    *poised(0.1, replace(EDGE, rise=0.12, delay=0.1)),
    Decal("swirl", held=True, life=0.3, size=1.6, grow=(1.4, 1.3), rise=0.25, spin=-7, glow=1.5),
    Strip("ribbon", floor=True, offset=(0, 0.3, 0), held=True, life=0.1, count=3, strands=3, orbit=(2, 0.7), revolve=13,
          size=0.06, length=0.16, glow=1.8),
    Light(held=True, life=0.1, size=4, offset=(0, -0.6, 0.6), rise=0.25, glow=5),
)
# fmt: on


@look
def wheel(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Strip("arc", held=True, life=0.34, size=0.8, length=1.18, bend=1.2, twist=-0.75, rough=0.5, detail=8, fade=0.2,
              glow=2, opacity=0.7),
        Strip("arc",  delay=0.02, travel=_SECONDS, life=0.7, size=1.1, length=1.32, roll=0.04, twist=0.2, rough=0.5,
              fade=0.3, glow=1.6, opacity=0.8, heat=0.75),
        Strip("arc",  delay=0.06, travel=_SECONDS, life=0.5, size=0.18, length=0.9, roll=-0.22, twist=-1, rough=0.4,
              glow=1.8, importance="garnish"),
        *shed(element, 0.3, 0.5, radius=(0, 0.4), site="blade", window=_SECONDS, inherit=0.07),
        TIP_LIGHT,
    ]
    # fmt: on


@look
def last_wheel(element: Element) -> list[Layer]:
    """The circle closes and flies outward along the floor."""
    # fmt: off
    ring = [
        Decal("swirl", life=0.9, size=3.6, grow=(0.7, 1), spin=4, glow=1.6),
        Decal("ring", life=2, size=2.4, width=0.14, rough=0.25, glow=2, opacity=1, cool=0.7),
        Shell("flames", floor=True, life=0.5, size=2.8, grow=(0.65, 1), length=0.75, profile=(0.9, 0.95, 1.1), rise=0.1,
              twist=0.12, spin=3, detail=6, rough=0.8, fade=0.2, glow=1.1, opacity=0.7, heat=0.5),
        Particles("spark", count=240, life=(0.3, 0.8), size=(0.005, 0.011), volume="ring", radius=2.2, speed=(2, 9),
                  spread=0.12, swirl=22, gravity=5, drag=3, bounce=0.4, stretch=0.014, glow=7),
    ]
    # fmt: on
    return [*wheel.layers(element), *adjust(ring, delay=_SECONDS * 0.7)]


@look
def graze(element: Element) -> list[Layer]:
    return [
        Card("cut", roll=-_ROLL, angle=1.45, life=0.3, size=0.16, stretch=8, rise=0.03, glow=4, opacity=2),
        *element.spray,
        Light(life=0.3, size=6, offset=(-0.5, 0, 0), glow=14, importance="essential"),
        replace(FLINCH, life=0.4),
    ]


_TURN = Cut(wheel, graze, seconds=_SECONDS, sweep=_SWEEP)
_LAST_TURN = Cut(last_wheel, graze.plus(Screen("shake", life=0.25, glow=0.7)), seconds=_SECONDS, sweep=_SWEEP)


@recipe(
    reach=2.0,
    element="wind",
    staging=Staging(behind=3.2, beyond=3.2, height=2.6, moment=0.6),
    windup=Param(0.28, 0, 2, vary=(0.22, 0.34), doc="seconds spent coiling"),
    turns=Count(1, 1, 12, vary=(1, 2), doc="full turns, each of which hits"),
)
async def spin(fx: Cast, windup: float, turns: int) -> None:
    """A full turn with the blade held out, which leaves a ring on the floor."""
    await _TURN.wind_up(fx, coil, windup, _ROLL)
    for index in range(turns - 1):
        await _TURN.swing(fx, _ROLL + (0.12 if index % 2 else -0.12))
        fx.hit(fx.target, role="link" if index else "first", power=0.5)
        await fx.wait(_SECONDS / 2)
    await _LAST_TURN.swing(fx, _ROLL)
    fx.hit(fx.target, role="final", power=1.2, hitstop=0.04)
    await fx.wait(_SECONDS / 2)

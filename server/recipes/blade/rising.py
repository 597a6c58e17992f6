import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import (
    Decal,
    Layer,
    Light,
    Limb,
    Particles,
    Screen,
    Solids,
    Strip,
)
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..debris import dust, shed
from .swordplay import EDGE, Cut, carried

_SECONDS = 0.1
_ROLL = math.pi - 0.2
_CLIMB = 0.08  # The arc is all but whole at the hit.
_TALL = 5.0  # Its height at scale 1.
_TOWER_SWEEP = 2.6


@look
def crouch(element: Element) -> list[Layer]:
    """The point trails on the floor, and the ground under it starts to lift."""
    # fmt: off
    return [
        carried(0, -0.16, held=True, rise=0.12, life=0.06),
        Limb("blade", site="blade", run=(-0.1, -0.1), roll=-0.85, held=True, life=0.08, rise=0.1),
        Decal("swirl", held=True, life=0.15, size=1.5, grow=(1.3, 0.8), rise=0.2, spin=-6, glow=1.4),
        replace(EDGE, run=(-0.1, -0.1), roll=-0.85, size=0.08, rise=0.15, delay=0.05),
        Particles("spark", floor=True, rate=420, life=(0.2, 0.45), size=(0.005, 0.012), volume="ring",
                  radius=(0.4, 1.1), speed=(1, 4), focus=1, gravity=-9, stretch=0.035, glow=6),
        Light(offset=(0.4, -0.8, 0), held=True, life=0.1, size=4, rise=0.2, glow=6),
    ]
    # fmt: on


# fmt: off
upswing = Look(
    carried(0, 1.05, rise=0.08, life=0.85, fade=0.45),
    Limb("blade", site="blade", run=(0.3, 0.85), travel=_CLIMB, pace="out", offset=(0, 1.05, 0), delay=0.01, life=0.7,
         fade=0.3),
)
# fmt: on


@look
def uproot(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Particles("spark", floor=True, count=600, window=0.1, life=(0.5, 1.3), size=(0.006, 0.014), volume="ring",
                  radius=(0, 0.6), speed=(4, 19), focus=0.88, gravity=8, drag=2, stretch=0.02, glow=7),
        Solids("rock", material=element.matter, floor=True, count=12, life=(1.2, 1.7), size=(0.05, 0.14), volume="ring",
               radius=0.5, speed=(5, 10), focus=0.84, gravity=13, bounce=0.3, spin=8, fade=0.15, glow=1.5),
        *adjust(element.spray, axis="up", offset=(0, -0.4, 0)),
        *adjust(element.mark, scale=0.7),
        dust(12, volume="ring", radius=0.4, speed=(3, 5)),
        Screen("shake", life=0.25, glow=0.7),
        replace(FLINCH, axis="up", life=0.9, glow=6),
    ]
    # fmt: on


@look
def tower(element: Element) -> list[Layer]:
    """One arc, from the floor at his feet to the point of the raised sword. The target rides its outer edge."""
    # fmt: off
    arc = Strip("arc", travel=_CLIMB, pace="out", life=0.6, size=1.25, twist=0.25, rough=0.6, detail=12, flow=1.5,
                fade=0.2, glow=2, opacity=0.9, heat=1.15, cool=0.6)
    edge: dict[str, Any] = {"site": "sweep", "axis": "forward", "run": (1, 1), "delay": _SECONDS / 2, "window": 0.1}
    return [
        arc,
        replace(arc, life=0.7, size=1.6, length=0.99, twist=0.5, rough=0.95, glow=1.3, opacity=1.5, heat=0.42),
        replace(arc, life=0.2, size=0.25, length=1.02, rough=0.1, colors=element.palette, glow=3, heat=1.4),
        *shed(element, 0.25, 0.9, speed=(1, 5), focus=0.6, **edge),
        Particles("spark", count=700, life=(0.3, 0.9), size=(0.005, 0.012), speed=(1, 9), focus=0.65, gravity=-7,
                  drag=3, stretch=0.02, glow=7, **edge),
        Light(site="target", offset=(-0.6, 0, 0.8), life=0.6, size=8, glow=20, importance="essential"),
    ]
    # fmt: on


_CUT = Cut(upswing, uproot, seconds=_SECONDS, sweep=3.2)


@recipe(
    reach=2.0,
    element="water",
    staging=Staging(behind=1.4, beyond=1.4, height=5, moment=0.45),
    windup=Param(0.3, 0, 2, vary=(0.24, 0.36), doc="seconds spent crouching"),
    height=Param(4.8, 2, 20, vary=(4.4, 5.2), doc="how high the cut climbs, in metres"),
)
async def rising(fx: Cast, windup: float, height: float) -> None:
    """A leaping upward cut that launches the target."""
    await _CUT.wind_up(fx, crouch, windup, _ROLL)
    tall, ahead = height * fx.scale, fx.direction.at_height(0).unit()
    feet = fx.where(fx.target) - UP * (fx.body(fx.target).height / 2)
    centre = feet + UP * (tall * 0.48) - ahead * (tall * 0.5 + 0.3 * fx.scale)
    edge = centre + ahead * (tall * 0.5)
    fx.spawn(tower, centre, edge, seconds=0, scale=height / _TALL, bend=_TOWER_SWEEP, roll=_ROLL)
    await _CUT.swing(fx, _ROLL)
    fx.hit(fx.target, role="final", power=1.3, direction=UP + fx.direction * 0.2, hitstop=0.07)
    await fx.wait(0.3)

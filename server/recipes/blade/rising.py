import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Limb, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .swordplay import Cut, carried, follow_through, shed

_SECONDS = 0.14
_ROLL = math.pi - 0.2
_CLIMB = 0.3
_TALL = 5.0  # The great arc's height at scale 1.
_TOWER_SWEEP = 2.1


@look
def crouch(element: Element) -> list[Layer]:
    """The point trails on the floor, and the ground under it starts to lift."""
    # fmt: off
    return [
        carried(0, -0.16, held=True, rise=0.12, life=0.06),
        Limb("blade", site="blade", run=(-0.1, -0.1), roll=-0.85, held=True, life=0.08, rise=0.1),
        Decal("ring", held=True, count=2, window=0.24, life=0.22, size=1.5, grow=(1, 0.3), ease=1, width=0.15,
              glow=1.6),
        Shell("streaks", floor=True, held=True, life=0.15, size=0.8, length=1.5, rise=0.25, flow=2, detail=4, glow=1.4),
        Particles("spark", floor=True, rate=420, life=(0.2, 0.45), size=(0.005, 0.012), volume="ring",
                  radius=(0.4, 1.1), speed=(1, 4), focus=1, gravity=-9, stretch=0.035, glow=6),
        Light(offset=(0.4, -0.8, 0), held=True, life=0.1, size=4, rise=0.2, glow=6),
    ]
    # fmt: on


@look
def upswing(element: Element) -> list[Layer]:
    # fmt: off
    return [
        carried(0.35, 0.95, delay=0.03, rise=0.16, life=0.8, fade=0.45),
        follow_through(1, delay=_SECONDS, life=0.65),
        Strip("arc", held=True, life=0.12, size=0.6, length=0.95, run=(0.15, 1), twist=0.2, rough=0.5, fade=0.3,
              glow=1.6, opacity=0.6, heat=0.8),
        *shed(element, 0.35, 0.6, site="blade", window=_SECONDS, inherit=0.1),
    ]
    # fmt: on


@look
def uproot(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("cut", roll=-_ROLL, angle=math.pi, offset=(0, 0.5, 0), life=0.3, size=0.16, stretch=11, rise=0.04, glow=4,
             opacity=2),
        Particles("spark", floor=True, count=320, window=0.15, life=(0.5, 1.3), size=(0.006, 0.014), volume="ring",
                  radius=(0, 0.6), speed=(4, 19), focus=0.88, gravity=8, drag=2, stretch=0.02, glow=7),
        Solids("rock", material=element.matter, floor=True, count=12, life=(1.2, 1.7), size=(0.05, 0.14), volume="ring",
               radius=0.5, speed=(5, 10), focus=0.84, gravity=13, bounce=0.3, spin=8, fade=0.15, glow=1.5),
        *element.spray,
        *adjust(element.mark, scale=0.7),
        Decal("ring", life=0.45, size=1.9, grow=(0.2, 1), width=0.3, rough=0.9, glow=1.6),
        Screen("shake", life=0.25, glow=0.7),
        replace(FLINCH, axis="up", life=0.8, glow=2),
    ]
    # fmt: on


@look
def tower(element: Element) -> list[Layer]:
    """The cut carries on up, as an arc from the floor to far above the target."""
    # fmt: off
    return [
        Strip("arc", travel=0.13, pace="out", life=0.7, size=1.6, twist=0.2, rough=0.5, detail=12, flow=1.5, fade=0.2,
              glow=2, opacity=0.8, heat=1.1, cool=0.3),
        Strip("arc", delay=0.03, travel=0.2, pace="out", run=(0, 1.08), life=0.65, size=1.1, length=1.2, twist=-0.45,
              rough=0.8, fade=0.2, glow=1.3, opacity=1.2, heat=0.45),
        Strip("arc", delay=0.06, travel=_CLIMB, pace="out", run=(0.1, 1), life=0.6, size=0.25, length=1.34, rough=0.5,
              glow=2),
        *shed(element, 0.5, 0.9, site="blade", travel=_CLIMB, window=_CLIMB, radius=(0, 0.4), inherit=0.2),
        Light(site="blade", travel=_CLIMB, run=(0.2, 0.7), life=0.7, size=8, glow=24, importance="essential"),
    ]
    # fmt: on


_CUT = Cut(upswing, uproot, seconds=_SECONDS, sweep=3.2)


@recipe(
    reach=2.0,
    element="water",
    staging=Staging(behind=1.4, beyond=0.9, height=5.4, moment=0.58),
    windup=Param(0.3, 0, 2, vary=(0.24, 0.36), doc="seconds spent crouching"),
    height=Param(4.8, 2, 20, vary=(4.4, 5.2), doc="how high the cut climbs, in metres"),
)
async def rising(fx: Cast, windup: float, height: float) -> None:
    """A leaping upward cut that launches the target."""
    await _CUT.wind_up(fx, crouch, windup, _ROLL)
    await _CUT.swing(fx, _ROLL)
    tall, ahead = height * fx.scale, fx.direction.at_height(0).unit()
    centre = fx.where(fx.target) + UP * (tall * 0.48 - fx.body(fx.target).height / 2) - ahead * (tall * 0.43)
    edge = centre + ahead * (tall * 0.58)
    fx.spawn(tower, centre, edge, seconds=0, scale=height / _TALL, bend=_TOWER_SWEEP, roll=_ROLL)
    fx.hit(fx.target, role="final", power=1.3, direction=UP + fx.direction * 0.2, hitstop=0.07)
    await fx.wait(_CLIMB)

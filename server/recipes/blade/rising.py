import math
from dataclasses import replace

from emberwire.server import (
    UP,
    Card,
    Cast,
    Decal,
    Element,
    Layer,
    Light,
    Limb,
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
from emberwire.server.stock import FLINCH

from .swordplay import Cut, carried, shed

_SECONDS = 0.14
_ROLL = math.pi - 0.35
_CLIMB = 0.4


@look
def crouch(element: Element) -> list[Layer]:
    """The point trails on the floor, and the ground under it starts to lift."""
    # fmt: off
    return [
        carried(0, -0.3, held=True, rise=0.12, life=0.06),
        Limb("blade", site="blade", run=(-0.1, -0.1), roll=-0.85, held=True, life=0.08, rise=0.1),
        Decal("ring", held=True, count=2, window=0.24, life=0.22, size=1.5, grow=(1, 0.3), ease=1, width=0.15, glow=1.6),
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
        Limb("blade", site="blade", run=(1, 1), delay=_SECONDS, life=0.65, fade=0.4),
        Strip("arc", held=True, life=0.3, size=0.95, length=1.1, run=(0.15, 1), twist=0.2, rough=0.6, detail=10,
              fade=0.2, glow=2, opacity=0.7),
        Strip("arc", offset=(0, 1, 0), delay=0.03, travel=0.2, pace="out", life=0.5, size=0.5, length=1.3,
              run=(0.2, 0.95), rough=0.8, fade=0.2, glow=1.5, opacity=0.8, heat=0.6),
        *shed(element, 0.35, 0.6, site="blade", window=_SECONDS, inherit=0.1),
    ]
    # fmt: on


@look
def launch(element: Element) -> list[Layer]:
    """From the target's feet to the top of the throw."""
    # fmt: off
    return [
        Strip("beam", life=0.5, size=0.5, grow=(1, 0.5), profile=(1, 0.7, 0), rise=0.08, rough=1, flow=3, throb=0,
              fade=0.3, glow=1.6, opacity=0.6),
        Shell("flames", axis="forward", life=0.55, size=0.85, grow=(0.6, 1), length=0, profile=(1, 0.55, 0.25),
              rise=0.16, detail=4, flow=2.5, rough=0.9, twist=0.3, fade=0.2, glow=1.2, opacity=0.6, heat=0.7),
        *(Card("crescent", site="head", delay=0.05 * step, travel=_CLIMB, pace="out", run=(0.3, 0.92 - 0.2 * step),
               life=0.55, size=1.1 - 0.2 * step, grow=(0.6, 1), stretch=0.25, angle=math.pi / 2, width=0.4, flow=2,
               fade=0.3, glow=2, opacity=0.8) for step in range(3)),
        Card("lines", site="middle", axis="along", life=0.5, size=1.1, stretch=1.3, detail=12, width=0.025, flow=-3,
             glow=2.2),
        Particles("spark", count=420, window=0.15, life=(0.5, 1.3), size=(0.006, 0.016), volume="ring",
                  radius=(0, 0.6), speed=(4, 19), focus=0.9, gravity=8, drag=2, stretch=0.025, glow=7),
        Solids("rock", material=element.matter, count=12, life=(1.2, 1.7), size=(0.05, 0.14), volume="ring", radius=0.5,
               speed=(5, 10), focus=0.86, gravity=13, bounce=0.3, spin=8, fade=0.15, glow=1.5),
        *shed(element, 0.4, 0.9, site="head", travel=_CLIMB, pace="out", window=0.2, inherit=0.2),
        *adjust(element.spray, offset=(0, 1.2, 0)),
        *adjust(element.mark, scale=0.7),
        Decal("ring", life=0.45, size=1.9, grow=(0.2, 1), width=0.3, rough=0.9, glow=1.6),
        Light(site="head", travel=_CLIMB, run=(0.2, 0.7), life=0.7, size=8, glow=22, importance="essential"),
        Screen("shake", life=0.25, glow=0.7),
        replace(FLINCH, offset=(0, 1, 0), life=0.8, glow=2),
    ]
    # fmt: on


_CUT = Cut(upswing, seconds=_SECONDS, sweep=3.2)


@recipe(
    reach=2.0,
    element="water",
    staging=Staging(behind=1.4, beyond=1.6, height=5.2, moment=0.6),
    windup=Param(0.3, 0, 2, vary=(0.24, 0.36), doc="seconds spent crouching"),
    height=Param(5, 2, 20, vary=(4.4, 5.4), doc="how high the cut climbs, in metres"),
)
async def rising(fx: Cast, windup: float, height: float) -> None:
    """A leaping upward cut that launches the target."""
    await _CUT.wind_up(fx, crouch, windup, _ROLL)
    await _CUT.swing(fx, _ROLL)
    feet = fx.where(fx.target) - UP * (fx.body(fx.target).height / 2)
    fx.spawn(launch, feet, feet + UP * (height * fx.scale), seconds=0)
    fx.hit(fx.target, role="final", power=1.3, direction=UP + fx.direction * 0.2, hitstop=0.07)
    await fx.wait(_CLIMB)

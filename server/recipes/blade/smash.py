from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Limb, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from .swordplay import EDGE, TIP_LIGHT, carried, dust, follow_through, on_the_spot

_SECONDS, _SWEEP = 0.14, 2.6
_BACK = 1.1  # He leaps this far back, to give the fissure a run.
_LANDING = 1.45  # How far ahead of him the point meets the floor.
_LEAP = 1.0


@look
def leap(element: Element) -> list[Layer]:
    # fmt: off
    return [
        carried(0, _LEAP, held=True, rise=0.26, life=0.11),
        Limb("blade", site="blade", run=(-0.35, -0.35), offset=(0, _LEAP, 0), held=True, life=0.08, rise=0.12),
        *adjust([replace(EDGE, size=0.14, rise=0.1), TIP_LIGHT], delay=0.24, run=(-0.35, -0.35), offset=(0, _LEAP, 0)),
        dust(12, offset=(_BACK, 0.15, 0), volume="ring", radius=0.3, speed=(2.5, 4)),
        Decal("ring", offset=(_BACK, 0, 0), life=0.35, size=1.3, grow=(0.3, 1), width=0.2, glow=1.2),
        Solids("rock", material=element.matter, floor=True, count=8, life=0.8, size=(0.04, 0.09), volume="ring",
               radius=(0.4, 1), speed=(2.5, 4.5), focus=0.9, gravity=9, spin=6, fade=0.2, glow=1),
    ]
    # fmt: on


# fmt: off
slam = Look(
    Strip("arc", held=True, life=0.2, size=1.3, length=1.2, run=(-0.25, 1), rough=0.8,
          detail=10, fade=0.2, glow=1.8, opacity=0.9),
    carried(0, -0.15, rise=0.08, life=1.1, fade=0.3),
    follow_through(0.76, delay=0.1, life=1),
)
# fmt: on


@look
def fissure(element: Element) -> list[Layer]:
    """From where the sword lands to the target's feet."""
    # fmt: off
    upheaval = [
        Solids("spike", material=element.matter, count=5, planted=True, life=1.3, size=(1.8, 3), volume="ring",
               radius=(0.3, 0.5), focus=0.78, spread=0.1, offset=(0.85, 0, 0), rise=0.07, fade=0.15, glow=1.4),
        Solids("rock", material=element.matter, count=14, life=(1.2, 1.9), size=(0.06, 0.2), volume="ring", radius=0.5,
               speed=(4, 9), focus=0.72, gravity=13, bounce=0.3, spin=7, fade=0.15, glow=1.5),
        Shell("flames", life=0.5, size=1.2, grow=(0.5, 1), length=4.2, profile=(0.6, 0.7, 1.1), offset=(0.5, 0, 0),
              rise=0.1, detail=4, flow=2, rough=0.7, fade=0.2, glow=1.4, opacity=0.5),
        *adjust(element.eruption, scale=0.4, offset=(0.5, 0, 0), orbit=0.8, strands=7),
        *element.mark,
        Decal("ring", life=0.5, size=2.8, grow=(0.2, 1), width=0.25, rough=1, glow=1.6),
        Light(life=0.8, size=9, offset=(-0.8, 1.2, 0.8), glow=28, importance="essential"),
        *JOLT[:3],
        replace(FLINCH, axis="up", offset=(0, 1, 0), life=0.8, glow=1.8),
    ]
    return [
        Card("rays", offset=(0, 0.1, 0), life=0.22, size=1.7, grow=(0.5, 1), detail=15, width=0.025, glow=2.6),
        Decal("cracks", life=3, size=1.4, rise=0.06, detail=3, glow=0.6, opacity=1),
        dust(14, volume="ring", radius=0.3, speed=(3.5, 5.5)),
        Screen("shake", life=0.3, glow=0.7),
        Decal("fissure", held=True, life=3, size=1.2, glow=3.5, opacity=1),
        Solids("spike", material=element.matter, site="head", floor=True, rate=40, planted=True, life=(0.9, 1.1),
               size=(0.4, 1.1), volume="ring", radius=(0.3, 0.5), lead=0.25, focus=0.6, rise=0.06, fade=0.15, glow=1.2),
        Shell("flames", site="head", held=True, count=5, window=0.35, attached=False, life=0.35, size=0.42,
              grow=(0.6, 1), length=1.7, profile=(0.6, 0.8, 1.2), rise=0.1, detail=2, flow=2, rough=1, fade=0.2,
              glow=1.4, opacity=0.5),
        Particles("spark", site="head", rate=1100, life=(0.3, 0.8), size=(0.006, 0.015), speed=(2, 9), focus=0.72,
                  gravity=10, drag=1.5, bounce=0.4, stretch=0.022, glow=7),
        Light(site="head", offset=(0, 0.6, 0), held=True, life=0.15, size=6, glow=14),
        *adjust(upheaval, cue="finish", site="target"),
    ]
    # fmt: on


@recipe(
    reach=3.0,
    element="fire",
    staging=Staging(behind=1.2, beyond=2.2, height=3.9, moment=1.06),
    windup=Param(0.42, 0, 3, vary=(0.36, 0.5), doc="seconds in the air"),
    speed=Param(8, 2, 200, vary=(7, 10), doc="of the fissure, in metres a second"),
)
async def smash(fx: Cast, windup: float, speed: float) -> None:
    """A leaping blow to the floor, from which a fissure runs to the target."""
    back = fx.direction.at_height(0) * (-_BACK * fx.scale)
    pivot, through = (fx.beside(place, back) for place in on_the_spot(fx))
    fx.spawn(leap, pivot, through, seconds=windup, bend=_SWEEP)
    await fx.wait(windup)
    fx.swing(slam, pivot, through, seconds=_SECONDS, sweep=_SWEEP)
    await fx.wait(_SECONDS * 0.8)
    fx.emit("release")
    start = fx.floor_under(fx.where(fx.source) + fx.direction * min((_LANDING - _BACK) * fx.scale, fx.distance / 2))
    end = fx.floor_under(fx.target)
    # A target that is well off the floor has the ground thrown at it.
    if abs(fx.where(fx.target).y - end.y) > 1.5 + fx.body(fx.target).height:
        end = fx.where(fx.target) - UP * (fx.body(fx.target).height / 2)
    seconds = max(fx.distance / speed, 0.1)
    fx.spawn(fissure, start, end, seconds=seconds)
    await fx.wait(seconds)
    fx.hit(fx.target, role="final", power=2, direction=UP + fx.direction * 0.4, hitstop=0.09)

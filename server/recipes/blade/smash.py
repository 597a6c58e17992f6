from dataclasses import replace

from emberwire.protocol.layers import (
    Card,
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
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble
from ..debris import banks, dust, fang, hollow, leaning, plates
from .swordplay import EDGE, TIP_LIGHT, carried, follow_through, on_the_spot

_SECONDS, _SWEEP = 0.14, 2.6
_BACK = 1.1  # He leaps this far back, to give the fissure a run.
_LANDING = 1.45  # How far ahead of him the point meets the floor.
_LEAP = 1.0
_EARLY = 0.04  # The spikes take this long to stand, so they start before the hit.
# Each spike: how far ahead and to the right of the target it is rooted, its length and its lean.
_SPIKES = (-0.7, 0.4, 1.3, 0.6), (-0.7, -0.7, 2.5, 0.1), (0.6, -0.3, 3.5, 0.3), (0.9, 0.5, 2.4, 0.7)


@look
def leap(element: Element) -> list[Layer]:
    # fmt: off
    return [
        carried(0, _LEAP, held=True, rise=0.26, life=0.11),
        Limb("blade", site="blade", run=(-0.35, -0.35), offset=(0, _LEAP, 0), held=True, life=0.08, rise=0.12),
        *adjust([replace(EDGE, size=0.14, rise=0.1), TIP_LIGHT], delay=0.24, run=(-0.35, -0.35), offset=(0, _LEAP, 0)),
        dust(12, offset=(_BACK, 0.15, 0), volume="ring", radius=0.3, speed=(2.5, 4)),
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
    spikes = [
        layer for ahead, right, length, lean in _SPIKES for layer in (
            Solids("spike", material=element.matter, count=1, planted=True, life=1.3, size=length, focus=1,
                   offset=(ahead, 0, right), rise=_EARLY, fade=0.15, glow=2.2, **leaning(lean)),
            *fang(element, 0.2 * length, length * 1.15, offset=(ahead, 0, right - 0.6), life=0.35, **leaning(lean)),
        )
    ]
    blow = [
        replace(rubble(element, count=14, size=0.2, speed=10), focus=0.7),
        Particles("spark", count=450, life=(0.4, 1.2), size=(0.005, 0.014), radius=0.7, speed=(4, 19), focus=0.7,
                  gravity=9, drag=2.2, bounce=0.4, stretch=0.018, glow=7, **leaning(0.4)),
        *adjust(element.spray, offset=(0, 0.2, 0)),
        *element.mark,
        dust(16, volume="ring", radius=0.8, speed=(4, 7)),
        Light(life=0.8, size=9, offset=(-1, 1.4, 1.2), glow=24, importance="essential"),
        *JOLT[:3],
        replace(FLINCH, axis="up", offset=(0, 1, 0), life=0.8, glow=5),
    ]
    return [
        Card("rays", offset=(0, 0.1, 0), life=0.22, size=1.7, grow=(0.5, 1), detail=15, width=0.025, glow=2.6),
        Decal("cracks", life=3, size=1.4, rise=0.06, detail=3, glow=0.6, opacity=1),
        dust(14, volume="ring", radius=0.3, speed=(3.5, 5.5)),
        Screen("shake", life=0.3, glow=0.7),
        Decal("fissure", held=True, life=3, size=2.2, colors=hollow(element), glow=7, opacity=1.6, heat=0.8),
        Decal("fissure", held=True, life=2.5, size=0.9, colors=element.palette, glow=3),
        *banks(element, 1.05, site="head", rate=10, life=1.5, size=(0.22, 0.36)),
        *adjust([each for each in element.trail if isinstance(each, Particles)], scale=0.6, life=(0.1, 0.25)),
        Particles("spark", site="head", rate=700, life=(0.12, 0.3), size=(0.006, 0.015), speed=(4, 12), focus=0.6,
                  inherit=0.6, gravity=10, drag=1.5, stretch=0.02, glow=7),
        Light(site="head", offset=(0, 0.6, 0), held=True, life=0.15, size=6, glow=12),
        *adjust([*spikes, plates(element, count=8, size=(0.25, 0.4), radius=1.2, focus=0.62),
                 *adjust(blow, delay=_EARLY)], cue="finish", site="target"),
    ]
    # fmt: on


@recipe(
    reach=5.0,
    element="fire",
    staging=Staging(behind=1.3, beyond=2.2, height=4.6, pitch=26, moment=1.08, melee=True),
    windup=Param(0.42, 0, 3, vary=(0.36, 0.5), doc="seconds in the air"),
    speed=Param(10, 2, 200, vary=(9, 12), doc="of the fissure, in metres a second"),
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
    fx.spawn(fissure, start, end, seconds=seconds - _EARLY)
    await fx.wait(seconds)
    fx.hit(fx.target, role="final", power=2, direction=UP + fx.direction * 0.4, hitstop=0.09)

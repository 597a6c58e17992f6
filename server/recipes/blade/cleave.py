import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Strip
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from .swordplay import TIP_LIGHT, Cut, carried, dust, follow_through, gash, poised, shed

_SECONDS = 0.16


@look
def heft(element: Element) -> list[Layer]:
    """The sword goes up and back, and grows to twice its length."""
    # fmt: off
    return poised(
        -0.22,
        Strip("beam", axis="forward", lead=-1.3, held=True, delay=0.08, life=0.03, size=0.26, length=2.7, rise=0.3,
              profile=(0.8, 1, 0.1), rough=0.6, flow=2, throb=0, glow=1.8, opacity=1.2),
        Strip("helix", axis="forward", lead=-1.3, held=True, delay=0.08, life=0.05, count=2, size=0.05, length=2.4,
              radius=(0.42, 0.12), twist=0.8, spin=-16, rise=0.35, glow=1.8, importance="garnish"),
        Particles("spark", rate=260, life=0.22, size=(0.005, 0.013), radius=(0.9, 1.5), speed=-4.5, attached=True,
                  stretch=0.03, rise=0.08, fade=0.2, glow=6, cool=0),
        *adjust(element.gather, delay=0.08),
        replace(TIP_LIGHT, rise=0.4),
    )
    # fmt: on


# fmt: off
chop = Look(
    Strip("arc", held=True, life=0.22, size=1.7, length=1.5, run=(-0.1, 1.05), twist=0.1, rough=0.4, detail=5,
          fade=0.2, glow=1.7, opacity=1.2, cool=0.6),
    Strip("arc", held=True, life=0.2, size=0.7, length=1.64, twist=-0.6, run=(-0.1, 1.05), rough=0.9, glow=1.2,
          opacity=2, heat=0.35),
    carried(0, -0.1, delay=0.06, rise=0.08, life=1, fade=0.3),
    follow_through(0.72, delay=0.1, life=0.95),
    TIP_LIGHT,
)
# fmt: on


@look
def rift(element: Element) -> list[Layer]:
    """A black split hangs in the air and drinks in sparks, and then blows out to either side."""
    # fmt: off
    burst = [
        Card("cut", offset=(0, 0.6, 0), life=0.2, size=0.6, stretch=4, grow=(0.7, 1.1), fade=0.3, glow=2.6, opacity=1),
        *(Card("crescent", site="head", run=(0, 1.3 * side), travel=0.4, pace="out", offset=(0, 0.55, 0), life=0.45,
               size=1.9, grow=(0.7, 1), angle=math.pi / 2 * (1 - side), width=0.3, rough=0.9, fade=0.3, glow=1.8,
               opacity=0.9) for side in (1, -1)),
        Particles("spark", offset=(0, -0.8, 0), count=420, life=(0.3, 0.9), size=(0.006, 0.016), volume="ring",
                  length=3, speed=(3, 14), gravity=7, drag=3, bounce=0.4, stretch=0.025, glow=7),
        *adjust(element.burst, scale=0.7),
        *shed(element, 0.25, 1, offset=(0, -0.6, 0), volume="ring", length=2.8, speed=(1, 6)),
        *element.mark,
        Light(life=0.6, size=9, offset=(-0.4, 0.5, 0), glow=28, importance="essential"),
        Screen("ripple", life=0.4, size=3, grow=(0.2, 1), importance="garnish"),
        *JOLT[:3],
        replace(FLINCH, glow=1.4),
    ]
    return [
        *gash(0.42, 4.7, offset=(0, 0.6, 0), held=True, life=0.03, grow=(0.6, 1), rise=0.035),
        Particles("spark", offset=(0, -0.7, 0), rate=380, life=0.2, size=(0.005, 0.012), volume="ring",
                  radius=(0.7, 1.1), length=2.6, speed=-4.5, stretch=0.035, rise=0.08, fade=0.2, glow=6, cool=0),
        dust(12, offset=(-0.3, 0.15, 0), volume="ring", radius=0.3, speed=(3, 5)),
        Particles("spark", floor=True, offset=(-0.3, 0.05, 0), count=260, life=(0.25, 0.6), size=(0.006, 0.015),
                  volume="ring", radius=0.3, speed=(6, 18), focus=0.3, spread=0.2, gravity=9, drag=3, bounce=0.4,
                  stretch=0.025, glow=7),
        Decal("ring", life=0.3, size=2.2, grow=(0.3, 1), width=0.2, rough=1.2, glow=1.8),
        Decal("cracks", offset=(-0.2, 0, 0), life=2.5, size=1.5, rise=0.08, detail=3, glow=0.5, opacity=1),
        Light(held=True, life=0.05, size=5, offset=(-0.4, 0, 0), glow=7),
        Screen("shake", life=0.2, glow=0.7),
        replace(FLINCH, axis="down"),
        *adjust(burst, cue="finish"),
    ]
    # fmt: on


_CUT = Cut(chop, seconds=_SECONDS, sweep=3.0)


@recipe(
    reach=2.0,
    element="dark",
    staging=Staging(behind=1.5, beyond=2.2, height=4.7, moment=0.72),
    windup=Param(0.5, 0, 3, vary=(0.42, 0.6), doc="seconds with the sword overhead"),
    fuse=Param(0.5, 0.05, 5, vary=(0.42, 0.6), doc="seconds until the mark bursts"),
)
async def cleave(fx: Cast, windup: float, fuse: float) -> None:
    """A heavy overhead chop, whose mark bursts late."""
    await _CUT.wind_up(fx, heft, windup, 0)
    await _CUT.swing(fx, 0)
    fx.spawn(rift, fx.target, fx.beside(fx.target, fx.direction * fx.scale), seconds=fuse)
    fx.hit(fx.target, role="first", direction=fx.direction * 0.3 - UP, hitstop=0.07)
    await fx.wait(fuse)
    fx.hit(fx.target, role="final", power=1.7, hitstop=0.08)

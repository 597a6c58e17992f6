from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import (
    Decal,
    Layer,
    Light,
    Particles,
    Screen,
    Strip,
)
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..areas.groundwork import rubble
from ..debris import banks, dust, fang, hollow, leaning, shed
from .swordplay import TIP_LIGHT, Cut, carried, follow_through, poised

_SECONDS = 0.16
_SPLIT = 2.6  # How far the split runs on past the target.
# Each tooth of the eruption: how far ahead it stands, its height and its lean.
_TEETH = (-0.5, 2.2, -0.3), (0.6, 4.4, 0.05), (1.1, 3.5, 0.3), (1.6, 2.4, 0.5), (2.1, 1.4, 0.7)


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
        Particles("spark", lead=-0.4, rate=420, life=0.1, size=(0.005, 0.013), radius=(0.6, 1.1), speed=-7,
                  attached=True, stretch=0.03, rise=0.04, fade=0.2, glow=6, cool=0),
        replace(TIP_LIGHT, rise=0.4),
    )
    # fmt: on


@look
def chop(element: Element) -> list[Layer]:
    # Elements hang debris on an arc at the sword's reach. This one is longer, so it is unstyled and sheds its own.
    # fmt: off
    body = Strip("arc", held=True, life=0.24, size=1.5, length=1.5, run=(-0.1, 0.8), travel=_SECONDS * 0.7, twist=-0.15,
                 rough=0.6, detail=9, fade=0.2, colors=element.palette, glow=1.8, opacity=1.2, heat=0.85, cool=0.6)
    edge: dict[str, Any] = {"site": "sweep", "axis": "forward", "lead": 0.95, "run": (0.6, 0.6), "window": 0.05,
                            "delay": _SECONDS / 2, "focus": 0.7}
    return [
        body,
        replace(body, life=0.14, size=0.34, length=1.53, rough=0.2, glow=2.6, heat=1.25),
        *shed(element, 0.1, 1, speed=(0.5, 3), life=(0.15, 0.35), **edge),
        Particles("spark", count=320, life=(0.15, 0.5), size=(0.005, 0.012), speed=(1, 8), gravity=6, drag=3,
                  stretch=0.02, glow=7, **edge),
        carried(0, -0.1, delay=0.06, rise=0.08, life=1, fade=0.3),
        follow_through(0.72, delay=0.1, life=0.95),
        TIP_LIGHT,
    ]
    # fmt: on


@look
def rift(element: Element) -> list[Layer]:
    """The floor splits and a black crack climbs out of it, behind the target. Then the whole split erupts."""
    # fmt: off
    crack = Strip("bolt", floor=True, offset=(0.8, 0, -0.3), size=0.7, length=3.4, focus=1, rough=1, flow=1,
                  colors=hollow(element), glow=7, opacity=14, heat=0.8, cool=0)
    burst = [
        *(layer for ahead, tall, lean in _TEETH
          for layer in fang(element, 0.14 + 0.08 * tall, tall, floor=True, offset=(ahead, -0.1, -0.35), life=0.5,
                            heat=1.05, rough=1, **leaning(lean))),
        replace(crack, life=0.3, size=0.9, length=4.4, fade=0.2),
        Particles("spark", site="line", floor=True, count=900, life=(0.3, 1.1), size=(0.005, 0.015), speed=(3, 19),
                  focus=0.7, gravity=9, drag=2.5, bounce=0.4, stretch=0.02, glow=7),
        *shed(element, 0.25, 1, site="line", floor=True, length=2.8, speed=(2, 8), focus=0.6),
        replace(rubble(element, count=14, size=0.18, speed=10), site="line", floor=True),
        *banks(element, 0.55, site="line", count=4),
        *element.spray,
        Light(life=0.6, size=9, offset=(-0.4, 0.5, 0.6), glow=24, importance="essential"),
        Screen("ripple", life=0.4, size=3, grow=(0.2, 1), importance="garnish"),
        *JOLT[:3],
        replace(FLINCH, axis="up", life=0.6, glow=2.2),
    ]
    return [
        replace(crack, held=True, life=0.03, grow=(0.4, 1), rise=0.2),
        Decal("fissure", offset=(-0.9, 0, 0), held=True, travel=0.06, life=2.5, size=1.1, glow=3, opacity=1.2),
        Particles("spark", site="line", floor=True, rate=420, life=(0.2, 0.5), size=(0.005, 0.012), speed=(1, 5),
                  focus=0.9, gravity=-8, stretch=0.03, glow=6),
        dust(12, offset=(-0.3, 0.15, 0), volume="ring", radius=0.3, speed=(3, 5)),
        Particles("spark", floor=True, offset=(-0.3, 0.05, 0), count=260, life=(0.25, 0.6), size=(0.006, 0.015),
                  volume="ring", radius=0.3, speed=(6, 18), focus=0.3, spread=0.2, gravity=9, drag=3, bounce=0.4,
                  stretch=0.025, glow=7),
        Light(held=True, life=0.05, size=5, offset=(-0.4, 0, 0.5), glow=7),
        Screen("shake", life=0.2, glow=0.7),
        replace(FLINCH, axis="down"),
        *adjust(burst, cue="finish"),
    ]
    # fmt: on


_CUT = Cut(chop, seconds=_SECONDS, sweep=3.0)


@recipe(
    reach=2.0,
    element="thunder",
    staging=Staging(behind=1.5, beyond=2.6, height=4.6, moment=1.27),
    windup=Param(0.5, 0, 3, vary=(0.42, 0.6), doc="seconds with the sword overhead"),
    fuse=Param(0.5, 0.05, 5, vary=(0.42, 0.6), doc="seconds until the mark bursts"),
)
async def cleave(fx: Cast, windup: float, fuse: float) -> None:
    """A heavy overhead chop, whose mark bursts late."""
    await _CUT.wind_up(fx, heft, windup, 0)
    await _CUT.swing(fx, 0)
    fx.spawn(rift, fx.target, fx.beside(fx.target, fx.direction * (_SPLIT * fx.scale)), seconds=fuse)
    fx.hit(fx.target, role="first", direction=fx.direction * 0.3 - UP, hitstop=0.07)
    await fx.wait(fuse)
    fx.hit(fx.target, role="final", power=1.7, hitstop=0.08)

import math
from dataclasses import replace

from emberwire.protocol.layers import (
    Layer,
    Limb,
    Strip,
)
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import dust, fang, leaning, shed
from .brawling import BRUISE, HIT_LIGHT, Blow, clenched, grit, guard, skin, thud, wind_up

_SECONDS, _SWEEP = 0.2, 4.4


@look
def chambered(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *clenched(element, "foot", (-0.25, -0.35, 0.4)),
        Strip("ribbon", floor=True, offset=(0, 0.15, 0), count=3, strands=3, orbit=(1.4, 0.7), revolve=-13, held=True,
              life=0.15, size=0.1, length=0.14, glow=1.6, opacity=0.8),
        dust(0, rate=30, volume="ring", radius=0.6, speed=0.5, swirl=14),
    ]
    # fmt: on


@look
def roundhouse(element: Element) -> list[Layer]:
    # fmt: off
    # It comes round from behind the hips, and ends on the foot.
    wake = Strip("ribbon", site="blade", lead=0.1, run=(-0.45, 0.5), travel=_SECONDS / 2, life=0.45, size=0.23,
                 length=0.5, rough=0.6, flow=3, fade=0.3, glow=2, opacity=1.5, heat=1)
    return [
        Limb("foot", site="blade", run=(0.48, 0.52), travel=0.3, delay=_SECONDS / 2, life=0.55, fade=0.4),
        wake,
        Strip("arc", run=(-0.45, 0.5), travel=_SECONDS / 2, life=0.4, size=0.9, length=1.4, rough=0.9, detail=14,
              fade=0.3, colors=element.palette, glow=1.4, opacity=1.2, heat=0.7),
        *shed(element, 0.08, 0.6, site="blade", lead=0.3, run=(-0.45, 0.4), travel=_SECONDS / 2, window=_SECONDS / 2),
        dust(12, delay=0.05, volume="ring", radius=0.5, speed=(2, 4), swirl=12),
    ]
    # fmt: on


@look
def clout(element: Element) -> list[Layer]:
    """One burst leaves the far side, and keeps clear of the leg."""
    # fmt: off
    return [
        *thud(0.5, angle=0.5, lead=0.2),
        *(layer for size, length, lean in ((0.42, 3.1, 1.5), (0.26, 2.3, 1.1), (0.22, 1.9, 1.9))
          for layer in fang(element, size, length, lead=0.65, life=0.36, profile=(0.3, 1, 0), **leaning(lean))),
        grit(700, 22, lead=0.4, focus=0.7),
        *adjust(element.spray, lead=0.9),
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, life=0.6, glow=2),
    ]
    # fmt: on


_KICK = Blow("foot", roundhouse, clout, seconds=_SECONDS, sweep=_SWEEP)


@recipe(
    reach=2.0,
    element="poison",
    staging=Staging(behind=1.1, beyond=2.9, height=2.3, pitch=24, moment=0.44),
    windup=Param(0.28, 0, 2, vary=(0.22, 0.34), doc="seconds with the knee drawn back"),
    height=Param(0.15, -0.6, 0.7, vary=(0.05, 0.3), doc="metres above the target's middle; low is a sweep"),
)
async def kick(fx: Cast, windup: float, height: float) -> None:
    """A roundhouse kick in a level arc."""
    await wind_up(fx, chambered, windup)
    fx.emit("release")
    hips = fx.beside(guard(fx, height), fx.direction * min(0.5, fx.distance / 4))
    point = skin(fx, height)
    await _KICK.throw(fx, hips, point, roll=math.pi / 2)
    fx.wear(BRUISE, seconds=0)
    fx.hit(point, power=1.3, direction=fx.direction, hitstop=0.08)
    await fx.wait(_SECONDS / 2)

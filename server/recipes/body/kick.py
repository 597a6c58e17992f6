import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Limb, Particles, Strip
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..blade.swordplay import dust, shed
from .brawling import BRUISE, HIT_LIGHT, Blow, clenched, grit, guard, pressure, skin, thud, wind_up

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
    wake = Strip("ribbon", site="blade", lead=0.55, held=True, life=0.36, size=0.37, length=0.42, rough=0.95, flow=2,
                 glow=1.7, opacity=2, heat=1.1)
    return [
        # The foot sinks in and stays, while its wake goes on round.
        Limb("foot", site="blade", run=(0.46, 0.5), travel=0.3, delay=_SECONDS / 2, life=0.5, fade=0.5),
        # Round in section and blunt at the head, where a sword's arc is flat and keen.
        *adjust([
            wake,
            replace(wake, size=0.52, life=0.45, rough=1, colors=element.palette, glow=1.1, opacity=0.8, heat=0.36),
        ], run=(-0.15, 1)),
        Particles("flame", site="blade", lead=0.5, run=(-0.15, 1), count=40, window=_SECONDS, life=(0.22, 0.42),
                  size=(0.16, 0.32), grow=(0.8, 1.1), radius=0.12, speed=(0.3, 1.2), inherit=0.04, drag=5, spin=2,
                  glow=1.3, opacity=0.8),
        *shed(element, 0.15, 0.7, site="blade", lead=0.6, window=_SECONDS, inherit=0.1),
        Decal("swirl", life=0.8, size=2, grow=(0.6, 1), spin=5, glow=1.2, opacity=0.5),
        dust(16, delay=0.05, volume="ring", radius=0.7, speed=(3, 5), swirl=12),
    ]
    # fmt: on


@look
def clout(element: Element) -> list[Layer]:
    """Three waves leave the far side, one behind another."""
    # fmt: off
    return [
        *thud(0.7, stretch=0.4, angle=0.5, lead=0.1),
        pressure(0.7, 0.24, lead=-0.1),
        *(Card("crescent", site="head", run=(1.5 + 0.5 * step, 1.9 + 0.75 * step), travel=0.3, pace="out", bend=-_SWEEP,
               axis="along", delay=0.012 * step, life=0.38, size=0.7 + 0.3 * step, grow=(0.7, 1), width=0.45, rough=0.4,
               fade=0.2, glow=1.8, opacity=2) for step in range(3)),
        grit(360, 17, axis="up", volume="ring", focus=0, spread=0.12),
        *element.spray,
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, life=0.6, glow=1.6),
    ]
    # fmt: on


_KICK = Blow("foot", roundhouse, clout, seconds=_SECONDS, sweep=_SWEEP)


@recipe(
    reach=2.0,
    element="poison",
    staging=Staging(behind=1.1, beyond=2.3, height=2.8, moment=0.44),
    windup=Param(0.28, 0, 2, vary=(0.22, 0.34), doc="seconds with the knee drawn back"),
    height=Param(0.35, -0.6, 0.7, vary=(0.2, 0.5), doc="metres above the target's middle; low is a sweep"),
)
async def kick(fx: Cast, windup: float, height: float) -> None:
    """A roundhouse kick in a level arc."""
    await wind_up(fx, chambered, windup)
    fx.emit("release")
    point, hips = skin(fx, height), fx.beside(guard(fx, height - 0.15), fx.direction * min(0.4, fx.distance / 4))
    # The higher it is, the more it climbs on its way round.
    await _KICK.throw(fx, hips, point, roll=math.pi / 2 + 0.35 * (height + 0.6))
    fx.wear(BRUISE, seconds=0)
    fx.hit(point, power=1.3, direction=fx.direction, hitstop=0.08)
    await fx.wait(_SECONDS / 2)

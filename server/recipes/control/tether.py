from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Limb, Particles, Screen, Strip
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..areas.groundwork import grind, shed, shifted

_COIL = 0.4  # Seconds of winding up.
_TICK = 0.25
_LEAST_FLIGHT = 0.08

_CHAIN = Strip("beam", held=True, life=0.2, size=0.11, texture="chain", glow=1.8, opacity=3, heat=1.1, cool=0.3)

# fmt: off
_WIND_UP = [
    replace(_CHAIN, kind="helix", offset=(-0.55, 0.75, 0), length=0.45, radius=(0.1, 1.35), twist=3.6, spin=-20,
            rise=_COIL * 0.7, life=0.06),
    Limb("palm", offset=(-0.5, 0.75, 0), orbit=0.12, revolve=-20, held=True, life=0.15, rise=0.12),
    Light(held=True, life=0.1, size=4, rise=_COIL, glow=6),
]
_THROWN = [
    replace(_CHAIN, site="path", count=3, strands=3, spiral=0.6, life=0.06),
    Card("flash", site="head", count=3, strands=3, spiral=0.6, held=True, life=0.05, size=0.45, glow=3),
    Card("ring", axis="forward", life=0.25, size=0.9, grow=(0.3, 1), width=0.25, detail=3, glow=2),
    Light(site="head", held=True, life=0.1, size=6, glow=9),
    Limb("palm", held=True, life=0.2, rise=0.04),
]
_TAUT = [
    # They twang as they are pulled straight.
    replace(_CHAIN, site="path", count=2, strands=2, run=(1, 1), bend=0.16, spiral=1.5),
    Card("ring", site="head", axis="forward", held=True, window=_TICK, travel=_TICK, life=_TICK, size=0.42, width=0.3,
         detail=2, fade=0.1, glow=2.2, cool=0),
    Card("circle", axis="forward", held=True, life=0.2, size=0.55, grow=(0.5, 1.4), rise=0.1, spin=-4, glow=2),
    Light(site="middle", held=True, life=0.2, size=6, glow=6),
    Limb("palm", lead=-0.25, held=True, life=0.6, rise=0.1),
    replace(FLINCH, site="target", axis="back", held=True, rise=0.3, life=0.1, glow=0.15),
    Particles("chip", site="line", cue="finish", count=24, life=(0.5, 1), size=(0.05, 0.11), speed=(1, 4), gravity=11,
              bounce=0.4, spin=12, fade=0.2, glow=1.6, opacity=1),
    Particles("spark", site="line", cue="finish", count=140, life=(0.2, 0.6), size=(0.006, 0.014), speed=(1, 6),
              gravity=7, drag=2, stretch=0.02, glow=7),
    replace(FLINCH, site="target", cue="finish", axis="back", life=0.7, glow=1.5),
]
_COILS = replace(_CHAIN, kind="helix", offset=(0, 0.3, 0), length=1.25, radius=(1.15, 1.4), twist=2.6, spin=2,
                 tighten=0.45, pace="out", rise=0.2)
_WRAPPED = [
    _COILS,
    # Guys stake it to the floor.
    replace(_CHAIN, axis="in", offset=(0, 1.45, 0), count=5, strands=5, orbit=2.5, tilt=-0.62, delay=0.15, length=1.9,
            size=0.075, rise=0.12, life=0.12, heat=0.75),
    Decal("circle", count=5, strands=5, orbit=2.03, delay=0.08, held=True, life=0.4, size=0.42, rise=0.12, spin=2,
          glow=2, opacity=0.7),
    Card("ring", site="middle", axis="up", held=True, window=_TICK, life=0.22, size=1.5, grow=(1, 0.4), ease=1.5,
         rise=0.1, width=0.12, detail=3, glow=1.6),
    Particles("spark", site="body", rate=240, life=(0.25, 0.6), size=(0.006, 0.014), speed=(1.5, 5), gravity=9,
              bounce=0.4, stretch=0.02, glow=7),
    Light(site="middle", offset=(-0.8, 0.3, 0.6), held=True, life=0.2, size=5, glow=7),
]
_SNAP = [
    replace(_COILS, held=False, life=0.4, radius=(0.55, 0.7), tighten=3.2, travel=0.4, rise=0, count=1, twist=1.2),
    Card("flash", site="middle", life=0.12, size=0.9, stretch=3, fade=0.8, glow=3.5),
    Card("ring", site="middle", axis="up", life=0.35, size=2.6, grow=(0.25, 1), ease=5, width=0.15, glow=2),
    Light(site="middle", life=0.5, size=8, glow=22, importance="essential"),
    Screen("shake", life=0.25, glow=0.7),
]
# fmt: on


@look
def coiling(element: Element) -> list[Layer]:
    return [*_WIND_UP, *shifted(element.gather, ahead=-0.5, up=0.8)]


@look
def thrown(element: Element) -> list[Layer]:
    return [*_THROWN, *adjust(shed(element), scale=0.7, strands=3, spiral=0.6)]


@look
def taut(element: Element) -> list[Layer]:
    return [*_TAUT, *adjust(element.spray, site="target")]


@look
def wrapped(element: Element) -> list[Layer]:
    crush = adjust(element.spray, scale=1.3, site="middle", axis="up")
    return [*_WRAPPED, *adjust([*_SNAP, *crush, *element.mark], cue="finish")]


@recipe(
    staging=Staging(behind=1.5, beyond=2.6, height=2.8, moment=1.25),
    speed=Param(18, 1, 200, vary=(16, 22), doc="of the chains, in metres a second"),
    ticks=Count(3, 0, 120, vary=(3, 4), doc="squeezes between the catch and the snap, four a second"),
    slack=Param(1.3, 0, 10, vary=(1, 1.6), doc="metres by which the chains bow in flight"),
)
async def tether(fx: Cast, speed: float, ticks: int, slack: float) -> None:
    """Chains lash out, wrap the target and tighten until they snap."""
    flight, held = max(fx.distance / speed, _LEAST_FLIGHT), (ticks + 1) * _TICK
    fx.spawn(coiling, fx.hand, fx.target, seconds=_COIL)
    await fx.wait(_COIL)
    fx.emit("release")
    fx.spawn(thrown, fx.hand, fx.target, seconds=flight, bend=min(slack * fx.scale, fx.distance / 3))
    await fx.wait(flight)
    fx.spawn(taut, fx.hand, fx.target, seconds=held)
    fx.wear(wrapped, seconds=held)
    await grind(fx, fx.target, ticks=ticks, interval=_TICK, direction=-fx.direction)
    fx.hit(fx.target, power=1.2, direction=-fx.direction, hitstop=0.06)

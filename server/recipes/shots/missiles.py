import functools
import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Layer, Light, Limb, Particles, Screen, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

_FLIGHT = 0.85  # Seconds, at any distance: they dart out, hang, and then cover whatever is left.
_BETWEEN = 0.09
_SALVO = 3
_SPACING = 6  # A salvo's missiles are a sixth of a turn apart, which keeps them all above the floor.
# Each salvo's turn about the line, its extra bow, and where on the target it bursts.
_SALVOS = (
    (-0.75, -0.2, (-0.3, 0.5, 0.4)),
    (0.45, 0.45, (0.2, -0.3, -0.5)),
    (0.9, -0.7, (-0.2, -0.2, 0.6)),
    (-0.3, 0.2, (0.1, 0.7, -0.2)),
    (0.35, 0.1, (0.4, 0.2, 0.5)),
)


@look
def rack(element: Element) -> list[Layer]:
    """Warheads light one by one on a wheel behind the caster."""
    # fmt: off
    warheads = Card("star", held=True, count=9, strands=9, orbit=(0.5, 1.25), pace="out", about="forward", revolve=3,
                    life=0.2, size=0.24, grow=(0.2, 0.3), rise=0.25, detail=4, width=0.26, glow=2.6, opacity=1)
    return [
        warheads,
        Strip("ribbon", held=True, count=9, strands=9, orbit=(0.5, 1.25), pace="out", about="forward", revolve=3,
              life=0.15, size=0.06, length=0.2, glow=2),
        Card("circle", axis="forward", held=True, life=0.55, size=1.05, grow=(0.4, 1.25), rise=0.3, spin=-1.5, glow=1.8,
             opacity=0.6),
        *adjust(element.gather, scale=0.8, offset=(1.5, -0.3, 0)),
        Light(held=True, life=0.5, size=6, rise=WHOLE, glow=8),
        Limb("palm", offset=(1.2, -0.1, 0), held=True, life=0.2, rise=0.15),
        Limb("palm", cue="finish", offset=(1.4, -0.3, 0), life=1.4, fade=0.3),
    ]
    # fmt: on


def _salvo(element: Element, number: int) -> list[Layer]:
    turn, bow, spot = _SALVOS[number]
    step = math.tau / _SPACING
    # fmt: off
    fliers = [
        Strip("ribbon", life=_FLIGHT + 0.3, size=0.14, length=0.24, fade=0.1, flow=2, rough=0.3, glow=2.2, opacity=1.5,
              heat=1.1, cool=0.1),
        Strip("ribbon", life=_FLIGHT + 0.7, size=0.15, length=0.9, fade=0.3, rough=0.7, glow=1, opacity=1, heat=0.5,
              cool=0.1, importance="garnish"),
        Card("flash", life=_FLIGHT, size=0.3, fade=0.02, glow=3, opacity=1, cool=0),
    ]
    exhaust = Particles("spark", count=110, window=_FLIGHT, life=(0.25, 0.7), size=(0.005, 0.012), speed=(0.2, 1.4),
                        drag=2, curl=4, gravity=1, stretch=0.02, glow=6, flicker=0.4)
    puffs = replace(exhaust, kind="flame", count=45, life=(0.15, 0.3), size=(0.1, 0.2), grow=(1, 0.5), speed=0.3,
                    gravity=-1, stretch=0, spin=2, glow=1.3, opacity=0.8, flicker=0)
    flying = [
        *adjust(fliers, count=_SALVO, strands=_SPACING, roll=turn - step),
        *(replace(shed, roll=turn + step * side) for shed in (exhaust, puffs) for side in (-1, 0, 1)),
    ]
    pops = [
        Card("fireball", count=_SALVO, window=0.06, life=0.34, size=(0.35, 0.55), grow=(0.4, 1), ease=6, radius=0.45,
             fade=0.15, glow=1.9, opacity=5, heat=1.15),
        *adjust(element.spray, scale=0.8),
        replace(FLINCH, glow=0.45),
    ]
    # fmt: on
    delay = number * _BETWEEN
    return [
        *adjust(flying, site="head", delay=delay, travel=_FLIGHT, pace="stall", bend=bow, spiral=-turn / 2),
        *adjust(pops, site="target", delay=delay + _FLIGHT, offset=spot),
    ]


def _cluster(element: Element) -> list[Layer]:
    """The last salvo sets off a cloud of small blasts."""
    # fmt: off
    return [
        Card("fireball", count=9, window=0.24, life=0.36, size=(0.3, 0.62), grow=(0.3, 1), ease=6, radius=(0.8, 1.4),
             offset=(0, 0.4, 0), fade=0.15, glow=1.9, opacity=5, heat=1.1),
        Card("flash", count=9, window=0.3, life=0.09, size=(0.4, 0.7), radius=(0.9, 1.7), offset=(0, 0.4, 0), glow=3),
        Card("ring", count=5, window=0.25, life=0.24, size=(0.6, 0.95), grow=(0.3, 1), radius=(0.8, 1.4),
             offset=(0, 0.4, 0), rough=0.4, detail=2, glow=2),
        *adjust(element.burst, scale=0.65),
        *adjust(element.mark, scale=0.9, attached=False),
        Screen("shake", life=0.35, glow=0.6),
    ]
    # fmt: on


@functools.cache
def _swarm(salvos: int) -> Look:
    # fmt: off
    return look(lambda element: [
        *(layer for number in range(salvos) for layer in _salvo(element, number)),
        *adjust(_cluster(element), site="target", cue="finish"),
        Light(site="head", offset=(0, 1, 0), pace="stall", held=True, life=0.1, size=7, glow=9),
        Light(site="target", lead=-0.8, delay=_FLIGHT, life=0.6 + salvos * _BETWEEN, size=8, glow=22,
              importance="essential"),
    ])
    # fmt: on


@recipe(
    element="arcane",
    staging=Staging(behind=1.8, beyond=2, height=4.3, moment=1.37),
    salvos=Count(4, 1, len(_SALVOS), vary=(3, 5), doc="salvos of three missiles; each is one hit"),
    charge=Param(0.45, 0, 3, vary=(0.35, 0.55), doc="seconds before the first salvo"),
    spread=Param(2.2, 1, 12, vary=(2, 2.5), doc="how far they fan out, in metres"),
)
async def missiles(fx: Cast, salvos: int, charge: float, spread: float) -> None:
    """A swarm fans out, hangs in the air, and homes."""
    bay = fx.beside(fx.source, (UP * 0.5 - fx.direction * 0.6) * fx.scale)
    fx.spawn(rack, bay, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    seconds = _FLIGHT + (salvos - 1) * _BETWEEN
    fx.spawn(_swarm(salvos), fx.where(bay), fx.target, seconds=seconds, bend=spread * fx.scale)
    await fx.wait(_FLIGHT)
    for number in range(salvos - 1):
        fx.hit(fx.target, role="link" if number else "first", power=0.3)
        await fx.wait(_BETWEEN)
    fx.hit(fx.target, role="final", power=0.7, hitstop=0.05)

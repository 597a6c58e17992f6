import math
from dataclasses import replace
from typing import NamedTuple

from emberwire.server import Card, Cast, Choice, Layer, Light, Look, Particles, Staging, recipe
from emberwire.server.stock import unstyled

from .fixtures import PROP, SETTLING, SMOKE, TONGUE, fixture, stand


class _Set(NamedTuple):
    """Candles of one height, standing evenly in a ring."""

    candles: int
    radius: float
    height: float
    girth: float
    centre: tuple[float, float] = (0, 0)


def _placed(layers: list[tuple[Layer, float]], each: _Set) -> list[Layer]:
    ahead, aside = each.centre
    return [
        replace(layer, floor=True, offset=(ahead, height, aside), strands=each.candles, orbit=each.radius)
        for layer, height in layers
    ]


def _looks(*sets: _Set) -> tuple[Look, Look]:
    """The flames, which catch one set after another, and the wax."""
    flames: list[Layer] = []
    wax: list[Layer] = []
    for number, each in enumerate(sets):
        count, top, lit = each.candles, each.height, SETTLING + 0.1 * number
        # fmt: off
        flames += _placed([
            (replace(TONGUE, count=count, delay=lit, size=0.1, rough=0.22, flow=0.6, glow=2.2, heat=1.1), top + 0.1),
            (Card("glow", count=count, held=True, delay=lit, life=0.15, size=0.24, rise=0.3, glow=0.5), top + 0.08),
            (replace(SMOKE, cue="release", count=count * 8, window=0.9, size=0.025, life=1.2, speed=0.3), top + 0.03),
        ], each)
        wax += _placed([
            (fixture("rod", material="wax", count=count, size=top, width=each.girth / (0.06 * top), glow=0.55), 0),
            (fixture("rock", material="wax", count=count, size=0.018, width=each.girth * 95), 0),
        ], each)
        # fmt: on
    reach = max(each.radius + math.hypot(*each.centre) for each in sets)
    # fmt: off
    air = [
        Particles("mote", floor=True, offset=(0, 0.6, 0), rate=16, life=(2, 3.5), size=(0.002, 0.005),
                  radius=(0, reach), gravity=-0.08, drag=1, curl=0.1, rise=0.8, glow=4, flicker=0.5),
        Light(floor=True, offset=(0, 0.9, 0), held=True, delay=SETTLING, size=4.5, rise=0.6, glow=9, flicker=0.12),
    ]
    # fmt: on
    return unstyled(*flames, *air), unstyled(*wax)


_LAYOUTS = {
    "cluster": _looks(
        _Set(1, 0, 0.72, 0.07),
        _Set(2, 0.19, 0.5, 0.055, (0.03, 0)),
        _Set(3, 0.33, 0.34, 0.06, (-0.04, 0.02)),
        _Set(2, 0.5, 0.22, 0.07, (0.02, -0.12)),
        _Set(5, 0.68, 0.12, 0.05),
    ),
    "ring": _looks(_Set(7, 1.3, 0.42, 0.055), _Set(11, 1.48, 0.2, 0.05)),
    "single": _looks(_Set(1, 0, 0.3, 0.045)),
}


@recipe(
    "loop",
    reach=0,
    staging=Staging(actors=False, behind=0.8, beyond=0.95, height=1.05),
    layout=Choice(*_LAYOUTS, doc="a ring leaves room for someone to stand in it"),
    prop=PROP,
)
async def candles(fx: Cast, layout: str, prop: str) -> None:
    """Candles of many heights, which light one after another."""
    await stand(fx, *_LAYOUTS[layout], prop)

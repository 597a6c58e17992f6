import math

from emberwire.protocol.layers import Card, Layer
from emberwire.protocol.looks import adjust

from ...cast import Cast
from ...params import Count, Param
from ...recipe import Element, look, recipe
from ...stock import big_hit

_BETWEEN_ORBS = 0.13
_POP = Card("ring", life=0.18, size=0.9, grow=(0.3, 1), width=0.22, detail=2, rough=1.8, glow=2.5, opacity=0.5)
_POPS = ((0.2, (0.9, 0.6, 0.8)), (0.31, (-0.7, 0.2, -0.9)), (0.44, (0.3, 0.9, 0.5)))


@look
def last_hit(element: Element) -> list[Layer]:
    pops = (adjust([_POP, *element.spray], scale=0.9, delay=delay, offset=offset)
            for delay, offset in _POPS)  # fmt: skip
    return [*adjust(big_hit.layers(element), scale=0.85), *(layer for pop in pops for layer in pop)]


@recipe(
    steerable=True,
    count=Count(1, 1, 8, vary=(1, 3), doc="orbs; a steered shot is always one"),
    charge=Param(0.45, 0, 3, vary=(0.35, 0.6), doc="seconds before the first orb"),
    speed=Param(12, 1, 200, vary=(10, 15), doc="metres a second"),
    bow=Param(0.13, 0, 0.6, vary=(0.08, 0.2), doc="how far the path curves, as a share of its length"),
)
async def projectile(fx: Cast, count: int, charge: float, speed: float, bow: float) -> None:
    """Charged orbs fly on bowed paths and burst, with after-pops."""
    count = 1 if fx.follow else count

    async def orb(index: int) -> None:
        last = index == count - 1
        roll = fx.random.uniform(-0.3, 0.3) + (0 if last else math.copysign(1.0, index % 2 - 0.5))
        bend = min(bow * fx.distance, 12)
        point = await fx.missile(fx.hand, fx.target, speed=speed, bend=bend, roll=roll, scale=1 if last else 0.75)
        if last:
            fx.impact(point, role="final", look=last_hit)
        else:
            fx.impact(point, role="link" if index else "first", power=0.5, scale=0.8)

    await fx.charge(fx.hand, seconds=charge)
    fx.emit("release")
    for index in range(count - 1):
        fx.fork(orb(index))
        await fx.wait(_BETWEEN_ORBS)
    await orb(count - 1)

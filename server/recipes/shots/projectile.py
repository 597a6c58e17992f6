import math

from emberwire.protocol.layers import Card, Layer, Light, Particles, Screen, Shell, Strip
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, shot

_BETWEEN_ORBS = 0.13
_POPS = ((0.2, (1.7, 0.7, 0.8)), (0.31, (-1.8, 0.5, 0.6)), (0.44, (0.4, 2.0, -0.3)))

# fmt: off
_POP = (
    Card("fireball", life=0.3, size=0.55, grow=(0.35, 1), ease=6, fade=0.15, glow=2, opacity=5, heat=1.2),
)
comet = shot.plus(
    Strip("ribbon", site="head", count=2, strands=2, orbit=0.42, about="forward", revolve=24, held=True, life=0.06,
          size=0.05, length=0.2, glow=2.2),
)
# fmt: on


@look
def last_hit(element: Element) -> list[Layer]:
    """The orb bursts, and throws out three embers that go off in turn."""
    pops = (adjust([*_POP, *element.spray], scale=0.9, delay=delay, offset=offset) for delay, offset in _POPS)
    # fmt: off
    return [
        Card("glow", lead=-0.4, life=0.1, size=0.8, fade=0.7, glow=4, heat=1.4),
        # It splashes on round the target, in a cup that is open the way that it was going.
        Shell("flames", axis="forward", lead=0.1, life=0.34, size=1.5, grow=(0.75, 1.1), ease=5, length=2.2,
              profile=(0.15, 0.8, 1.1), detail=4, flow=2, rough=0.95, fade=0.2, glow=1.5, opacity=1),
        Particles("spark", axis="forward", lead=1, count=400, life=(0.3, 0.8), size=(0.004, 0.011),
                  radius=0.7, speed=(5, 20), focus=0.55, gravity=7, drag=3.5, bounce=0.4, stretch=0.012, glow=7),
        *adjust(element.burst, scale=0.9, lead=1.2),
        *element.mark,
        *(layer for pop in pops for layer in pop),
        Light(life=0.9, size=8, offset=(-0.3, 0.5, 0), glow=26, importance="essential"),
        Screen("ripple", life=0.4, size=2.6, grow=(0.2, 1), importance="garnish"),
        Screen("shake", life=0.3, glow=0.7),
        FLINCH,
    ]
    # fmt: on


@recipe(
    steerable=True,
    staging=Staging(behind=1.3, beyond=2.7, height=3.5, moment=0.82),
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
        size = 1.2 if last else 0.8
        bend = min(bow * fx.distance, 12)
        point = await fx.missile(fx.hand, fx.target, speed=speed, bend=bend, roll=roll, scale=size, look=comet)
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

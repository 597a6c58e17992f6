from emberwire.protocol.layers import Card, Decal, Layer, Limb, Screen
from emberwire.server import Cast, Choice, Count, Element, Param, Staging, adjust, look, recipe

from ..shots.barrel import CASING, barrel_flash

_RECOIL = (Limb("fist", life=0.5, fade=0.5), Limb("fist", delay=0.02, offset=(-0.08, 0.25, 0), life=0.3))


@look
def rifle(element: Element) -> list[Layer]:
    return [*barrel_flash(element), CASING, *_RECOIL]


@look
def cannon(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *adjust(barrel_flash(element), scale=1.6),
        *adjust(element.burst, scale=0.45, lead=3.6, delay=0.03),
        Decal("ring", lead=0.8, life=0.45, size=2.2, grow=(0.3, 1), width=0.3, rough=1, glow=1.1),
        Screen("shake", life=0.25, glow=0.6),
        *_RECOIL,
    ]
    # fmt: on


@look
def spell(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *barrel_flash(element),
        Card("circle", axis="forward", lead=0.1, life=0.4, size=0.85, grow=(0.6, 1), spin=4, glow=2.2, opacity=0.6),
        Card("circle", axis="forward", lead=0.7, delay=0.03, life=0.32, size=0.5, grow=(0.5, 1), spin=-5, glow=2),
        Limb("palm", lead=-0.1, life=0.6, fade=0.5),
    ]
    # fmt: on


_BARRELS = {"rifle": rifle, "cannon": cannon, "spell": spell}


@recipe(
    reach=4,
    staging=Staging(behind=1.2, beyond=0.8, height=2.5, moment=0.035),
    barrel=Choice(*_BARRELS, doc="what it is fired from"),
    rounds=Count(1, 1, 100, vary=(1, 1), doc="flashes"),
    interval=Param(0.1, 0.03, 2, vary=(0.1, 0.1), doc="seconds between flashes"),
)
async def muzzle(fx: Cast, barrel: str, rounds: int, interval: float) -> None:
    """A muzzle flash alone, at once and with no hit, for games that fly their own shots."""
    fx.emit("release")
    for number in range(rounds):
        if number:
            await fx.wait(interval)
        fx.spawn(_BARRELS[barrel], fx.hand, fx.beside(fx.hand, fx.direction), seconds=0)

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell
from emberwire.server import Cast, Choice, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH


def _dent(element: Element) -> list[Layer]:
    """A hard star, and a skirt of spikes that shows which way the blow went."""
    # fmt: off
    return [
        Card("star", lead=-0.3, life=0.13, size=0.8, stretch=1, grow=(0.8, 1), ease=5, detail=4, width=0.17, angle=1.25,
             fade=0.2, glow=2.6, opacity=2),
        Card("rays", lead=-0.3, life=0.2, size=2, grow=(0.75, 1), detail=14, width=0.028, fade=0.2, glow=2.6,
             opacity=1),
        Card("flash", lead=-0.3, life=0.1, size=0.9, angle=0.5, glow=4),
        Card("rays", lead=-0.2, life=0.26, size=2.3, grow=(0.8, 1), detail=11, width=0.06, fade=0.2, glow=1.3,
             opacity=2.5, heat=0.4),
        Shell("flames", axis="forward", lead=-0.4, life=0.28, size=1.35, grow=(0.75, 1), length=2.4, rise=0.05,
              profile=(0.1, 0.7, 1), detail=4, rough=0.8, fade=0.2, glow=1.6, opacity=1),
        Card("ring", axis="forward", lead=-0.3, life=0.26, size=1.3, grow=(0.35, 1), ease=5, width=0.14, detail=3,
             glow=2),
        Particles("spark", axis="forward", count=160, life=(0.2, 0.7), size=(0.006, 0.016), speed=(4, 15), focus=0.55,
                  gravity=8, drag=3, bounce=0.4, stretch=0.02, glow=7),
        *element.spray,
        Light(lead=-0.6, life=0.4, size=7, glow=18, importance="essential"),
    ]
    # fmt: on


@look
def glancing(element: Element) -> list[Layer]:
    return [*adjust(_dent(element), scale=0.55), replace(FLINCH, glow=0.45)]


@look
def solid(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *_dent(element),
        *adjust(element.burst, scale=0.6, lead=1.1, delay=0.04),
        *adjust(element.mark, scale=0.7),
        Screen("shake", life=0.22, glow=0.5),
        FLINCH,
    ]
    # fmt: on


@look
def crushing(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *adjust(_dent(element), scale=1.5),
        *adjust([*element.burst, *element.flourish], lead=0.6, delay=0.04),
        *element.mark,
        Decal("ring", life=0.5, size=3.2, grow=(0.2, 1), ease=4, width=0.24, rough=0.8, glow=1.5),
        Screen("ripple", life=0.4, size=3, grow=(0.2, 1), importance="garnish"),
        Screen("shake", life=0.38, glow=1),
        FLINCH,
    ]
    # fmt: on


_WEIGHTS = {"medium": (solid, 1.0), "light": (glancing, 0.5), "heavy": (crushing, 1.8)}  # A look and a power.


@recipe(
    element="water",
    reach=2.5,
    staging=Staging(behind=0.8, beyond=2.1, height=2.8, moment=0.05),
    weight=Choice(*_WEIGHTS, doc="how hard the blow is, which also sets its power"),
    freeze=Param(0.05, 0, 0.5, vary=(0.04, 0.07), doc="seconds of hit-stop"),
)
async def impact(fx: Cast, weight: str, freeze: float) -> None:
    """A hit alone, at once, for games that do their own hit tests."""
    shown, power = _WEIGHTS[weight]
    point = fx.where(fx.target)
    fx.emit("release")
    fx.spawn(shown, point, point + fx.direction, seconds=0)
    fx.hit(point, role="final", power=power, hitstop=freeze)

from dataclasses import replace

from emberwire.protocol.layers import Card, Layer, Light, Screen, Strip
from emberwire.server import Cast, Choice, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, tinted

from ..areas.blasting import BILLOW, SPARKS, sooty
from ..areas.groundwork import DUST


def _dent(element: Element) -> list[Layer]:
    """A small hard spark where the blow lands. All the rest bursts out behind the victim, and leaves it in sight."""
    # fmt: off
    spark = [
        Card("flash", lead=-0.4, life=0.1, size=0.5, angle=0.5, glow=3, heat=1.1),
        Card("cut", lead=-0.4, life=0.14, size=0.09, stretch=9, angle=0.25, glow=2.6, opacity=2, heat=1.3),
    ]
    fan = Strip("beam", axis="out", about="forward", lead=0.25, count=5, strands=5, orbit=0.25, tilt=1.05, length=1.9,
                size=(0.12, 0.3), profile=(0.5, 0.8, 0), life=(0.16, 0.28), rise=0.035, throb=0, rough=1.2, detail=22,
                flow=3, fade=0.15, glow=1.7, opacity=2.5, heat=1)
    return [
        *tinted(spark, element),
        fan,
        replace(fan, count=6, strands=6, lead=-0.45, tilt=-0.25, phase=0.3, length=0.7, size=(0.04, 0.08), life=0.14),
        sooty(element, replace(BILLOW, axis="forward", lead=0.85, count=10, life=(0.2, 0.4), size=(0.2, 0.38),
                               radius=0.25, length=0.6, speed=(3, 8), focus=0.65, drag=6, stretch=0.04)),
        replace(SPARKS, axis="forward", lead=0.4, count=320, life=(0.2, 0.7), size=(0.004, 0.012), radius=(0, 0.7),
                length=1.3, speed=(3, 14), focus=0.6, drag=3),
        *adjust(element.spray, scale=1.2, lead=0.9),
        Light(lead=-0.8, life=0.4, size=7, glow=18, importance="essential"),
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
        *adjust(element.burst, scale=0.5, lead=2.2),
        *adjust(element.mark, scale=0.7),
        Screen("shake", life=0.22, glow=0.5),
        replace(FLINCH, glow=1.2),
    ]
    # fmt: on


@look
def crushing(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *adjust(_dent(element), scale=1.3),
        *adjust(element.burst, scale=0.65, lead=1.9),
        *element.mark,
        DUST,
        Screen("ripple", life=0.4, size=3, grow=(0.2, 1), importance="garnish"),
        Screen("shake", life=0.38, glow=1),
        replace(FLINCH, life=0.7, glow=2),
        replace(FLINCH, axis="up", life=0.6, glow=1.6),
    ]
    # fmt: on


_WEIGHTS = {"medium": (solid, 1.0), "light": (glancing, 0.5), "heavy": (crushing, 1.8)}  # A look and a power.


@recipe(
    element="water",
    reach=2.5,
    staging=Staging(behind=0.8, beyond=2.7, height=2.8, moment=0.05),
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

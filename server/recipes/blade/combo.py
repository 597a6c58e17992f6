import math
from dataclasses import replace

from emberwire.server import UP, Card, Cast, Element, Layer, Light, Look, Param, Staging, Strip, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import shed
from .swordplay import EDGE, Cut, carried, poised

_SECONDS = 0.11
_ROLLS = -0.6, math.pi + 0.55, -1.45
# The three marks close into a triangle: the middle of each side, and its slope from upright.
_SIDES = ((0.45, 0.25, 0), 0.52), ((-0.45, 0.25, 0), math.pi - 0.52), ((0, -0.5, 0), math.pi / 2)

ready = Look(*poised(0, replace(EDGE, rise=0.1, delay=0.04)))


def _side(number: int, roll: float, life: float) -> Card:
    """For a spawn with this `roll`."""
    offset, angle = _SIDES[number]
    # fmt: off
    return Card("cut", offset=offset, roll=-roll, angle=angle, life=life, size=0.15, stretch=10, rise=0.04, fade=0.15,
                glow=2.6, opacity=2, cool=0.25)
    # fmt: on


def _opener(number: int) -> Cut:
    @look
    def arc(element: Element) -> list[Layer]:
        # fmt: off
        return [
            Strip("arc", held=True, life=0.26, size=0.7, length=1.08, twist=0.3, rough=0.35, detail=9, fade=0.2, glow=2,
                  opacity=0.7),
            *shed(element, 0.2, 0.5, site="blade", window=_SECONDS, inherit=0.06),
        ]
        # fmt: on

    @look
    def mark(element: Element) -> list[Layer]:
        return [
            _side(number, _ROLLS[number], life=0.9 - 0.25 * number),
            Card("flash", life=0.09, size=0.9, angle=number, glow=4),
            *adjust(element.spray, scale=0.8),
            Light(life=0.25, size=6, offset=(-0.5, 0, 0), glow=9),
            replace(FLINCH, life=0.3, glow=0.6),
        ]

    return Cut(arc, mark, seconds=_SECONDS, sweep=2.8)


@look
def roundhouse(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Strip("arc", held=True, life=0.24, size=1, length=1.25, bend=0.8, twist=-0.5, rough=0.7, detail=12, fade=0.2,
              glow=1.5, opacity=0.9, heat=0.7),
        Strip("arc", held=True, life=0.25, size=0.2, length=1.4, bend=1, twist=-1, rough=0.3, glow=2.4),
        carried(0.2, -0.05, rise=0.08, life=0.6),
        *shed(element, 0.5, 0.7, site="blade", window=0.14, inherit=0.08),
    ]
    # fmt: on


@look
def triangle(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *adjust([_side(number, _ROLLS[2], life=0.42) for number in range(3)], scale=1.25),
        Card("star", delay=0.03, life=0.22, size=1.1, grow=(0.4, 1), ease=5, detail=3, width=0.22, angle=math.pi,
             fade=0.2, glow=2.2, opacity=1),
        *adjust(element.spray, scale=1.2, delay=0.04, lead=0.5),
        *adjust(element.mark, scale=0.8),
        Light(life=0.5, size=8, offset=(-0.5, 0.3, 0), glow=15, importance="essential"),
        *JOLT[:3],
        replace(FLINCH, glow=1.3),
    ]
    # fmt: on


_DOWN, _UP = _opener(0), _opener(1)
_ACROSS = Cut(roundhouse, triangle, seconds=0.14, sweep=3.5)


@recipe(
    reach=2.0,
    element="poison",
    staging=Staging(behind=1.4, beyond=1.8, height=3.7, moment=0.95),
    windup=Param(0.16, 0, 2, vary=(0.12, 0.2), doc="seconds before the first cut"),
    interval=Param(0.22, 0.12, 2, vary=(0.19, 0.26), doc="seconds between the first two cuts"),
    pause=Param(0.34, 0.12, 2, vary=(0.3, 0.4), doc="seconds from the second cut to the third"),
)
async def combo(fx: Cast, windup: float, interval: float, pause: float) -> None:
    """Three cuts, down, up and across, whose marks close into a triangle."""
    await _DOWN.wind_up(fx, ready, windup, _ROLLS[0])
    await _DOWN.swing(fx, _ROLLS[0])
    fx.hit(fx.target, role="first", power=0.6, hitstop=0.03)
    await fx.wait(interval - _UP.seconds / 2)
    await _UP.swing(fx, _ROLLS[1])
    fx.hit(fx.target, role="link", power=0.6, direction=fx.direction + UP * 0.6)
    await fx.wait(pause - _ACROSS.seconds / 2)
    await _ACROSS.swing(fx, _ROLLS[2])
    fx.hit(fx.target, role="final", power=1.5, hitstop=0.09)
    await fx.wait(_ACROSS.seconds / 2)

import math
from dataclasses import replace

from emberwire.protocol.layers import (
    WHOLE,
    Card,
    Layer,
    Light,
    Particles,
    Screen,
    Shell,
    Strip,
)
from emberwire.server import UP, Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import shed
from .swordplay import CHEST, EDGE, TIP_LIGHT, Cut, follow_through, poised

_SECONDS = 0.1
_SLANT = 0.72  # Of each stroke, from upright.
_ROLLS = math.pi - 0.7, 0.6  # Up, and then down.

# fmt: off
salute = Look(*poised(
    0.2,
    replace(EDGE, rise=0.12, delay=0.05),
    Card("star", held=True, delay=0.05, life=0.05, size=0.55, grow=(0.1, 1.4), rise=0.18, detail=4, width=0.1,
         angle=math.pi / 4, glow=3, opacity=1),
    replace(TIP_LIGHT, rise=0.2, glow=5),
))
_STROKE = Look(
    Strip("arc", held=True, life=0.06, size=0.25, length=0.9, run=(0.3, 0.8), twist=0.35, glow=1.6, heat=0.7),
    follow_through(0.78, delay=0.08, life=1),
    TIP_LIGHT,
)
_BAR = Card("cut", size=0.26, stretch=7.5, rise=0.04, fade=0.2, glow=3, opacity=2, cool=0.2)
# fmt: on


@look
def first_bar(element: Element) -> list[Layer]:
    """A straight brand, drawn upward, which smoulders until it is crossed."""
    bar = replace(_BAR, roll=-_ROLLS[0], angle=-_SLANT, life=0.45)
    scar = replace(bar, size=0.6, stretch=3.1, glow=1.2, opacity=1.5, heat=0.35)
    return [bar, scar, *adjust(element.spray, scale=0.7), replace(FLINCH, axis="up", life=0.3, glow=0.8)]


@look
def saltire(element: Element) -> list[Layer]:
    """The X swells, and then blows out along its four arms."""
    angles = _SLANT, -_SLANT
    # A whole turn of the site `blade` about the middle aims each arm. The first two point upward.
    arms = [(turn, turn) for turn in (0.125, 0.375, 0.625, 0.875)]
    # fmt: off
    jet = [
        Shell("flames", life=0.45, size=0.42, grow=(0.6, 1), length=3.4, profile=(0.3, 1, 0.35), rise=0.08, detail=3,
              flow=2.5, rough=0.8, fade=0.2, glow=1.6, opacity=0.8, heat=1.1),
        Shell("flames", life=0.6, size=0.8, grow=(0.6, 1), length=3.2, profile=(0.3, 0.8, 1), rise=0.14, detail=4,
              flow=1.5, rough=1.1, fade=0.2, glow=1, opacity=1, heat=0.3, importance="garnish"),
        Particles("spark", count=110, life=(0.3, 1.1), size=(0.005, 0.013), speed=(4, 18), focus=0.86, gravity=4,
                  drag=3.5, bounce=0.4, stretch=0.016, glow=7),
    ]
    blast = [
        *(layer for arm in arms for layer in adjust(jet, site="blade", axis="forward", bend=math.tau, run=arm)),
        *(layer for arm in arms[:2]
          for layer in shed(element, 0.06, 1.2, site="blade", axis="forward", bend=math.tau, run=arm, length=2.2,
                            delay=0.04, window=0.1, speed=(1, 5), focus=0.7)),
        *(replace(_BAR, angle=angle, life=0.22, size=0.42, stretch=6, rise=0, grow=(0.7, 1.1)) for angle in angles),
        Screen("ripple", life=0.4, size=3, grow=(0.2, 1), importance="garnish"),
        *adjust(element.burst, scale=0.5),
        *element.mark,
        Light(life=0.6, size=9, offset=(-0.5, 0.3, 0), glow=22, importance="essential"),
        *JOLT,
        replace(FLINCH, glow=1.4),
    ]
    return [
        *(replace(_BAR, angle=angle, held=True, life=0.03) for angle in angles),
        *(Card("cut", angle=angle, held=True, life=0.03, size=0.55, stretch=3.3, grow=(0.5, 1), rise=WHOLE, ease=1,
               glow=1.2, opacity=1, heat=0.35) for angle in angles),
        Card("flash", held=True, life=0.03, size=1, grow=(0.3, 1), rise=WHOLE, ease=1, glow=3),
        *adjust(element.spray, scale=0.7),
        Light(held=True, life=0.05, size=6, offset=(-0.5, 0, 0), rise=WHOLE, glow=12),
        replace(FLINCH, life=0.3, glow=0.6),
        *adjust(blast, cue="finish"),
    ]
    # fmt: on


_FIRST = Cut(_STROKE, first_bar, seconds=_SECONDS, sweep=2.8)
_SECOND = Cut(_STROKE, seconds=_SECONDS, sweep=2.8)


@recipe(
    reach=2.0,
    element="fire",
    staging=Staging(behind=1.3, beyond=2.4, height=4, moment=0.98),
    windup=Param(0.24, 0, 2, vary=(0.2, 0.3), doc="seconds before the first stroke"),
    interval=Param(0.17, 0.1, 1, vary=(0.14, 0.2), doc="seconds between the strokes"),
    fuse=Param(0.34, 0.05, 5, vary=(0.28, 0.42), doc="seconds until the X explodes"),
)
async def cross(fx: Cast, windup: float, interval: float, fuse: float) -> None:
    """Two strokes leave an X, which explodes."""
    await _FIRST.wind_up(fx, salute, windup, _ROLLS[0])
    await _FIRST.swing(fx, _ROLLS[0])
    fx.hit(fx.target, role="first", power=0.5)
    await fx.wait(interval - _SECONDS / 2)
    await _SECOND.swing(fx, _ROLLS[1])
    middle = fx.beside(fx.target, UP * (CHEST * fx.scale))
    fx.spawn(saltire, middle, fx.beside(middle, fx.direction * (0.1 * fx.scale)), seconds=fuse)
    fx.hit(fx.target, role="link", power=0.5)
    await fx.wait(fuse)
    fx.hit(fx.target, role="final", power=1.7, hitstop=0.08)

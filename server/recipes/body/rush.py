from dataclasses import replace
from typing import Any

from emberwire.server import (
    Card,
    Cast,
    Count,
    Element,
    Layer,
    Light,
    Limb,
    Look,
    Param,
    Screen,
    Staging,
    Strip,
    adjust,
    look,
    recipe,
)
from emberwire.server.stock import FLINCH, JOLT

from ..blade.swordplay import dust
from .brawling import GHOST, HIT_LIGHT, Blow, backed, bow_wave, grit, guard, is_far, pressure, skin, thud

# Where the fists that are too fast to see fly: up and to the right of the real ones.
# fmt: off
_LANES = ((0.55, 0.1), (-0.45, 0.45), (0.2, -0.7), (-0.75, -0.15), (0.85, 0.45), (-0.2, -0.5), (0.35, 0.65), (0.8,
                                                                                                              -0.5),
          (-0.8, 0.5), (-0.1, 0.1))
# fmt: on
_DOUBLES = (0.2, -0.45, -1.2), (-0.6, -0.45, 0.1), (-0.3, -0.45, -0.6)
_BEAT = 0.21  # Seconds in which each lane is used once.

pummel = Look(Strip("ribbon", site="head", held=True, life=0.08, size=0.12, length=0.08, glow=2, opacity=1))


@look
def pop(element: Element) -> list[Layer]:
    return [*thud(0.7, 0.1), *adjust(element.spray, scale=0.55), replace(FLINCH, life=0.14, glow=0.7)]


@look
def barrage(element: Element) -> list[Layer]:
    """From chest to chest, for as long as the fists fly."""
    landing: dict[str, Any] = {"site": "target", "held": True, "count": 6, "window": _BEAT, "radius": (0.45, 0.9)}
    # fmt: off
    return [
        # In their own colours, since so many small shells remade by the element would be a tangle.
        *(bow_wave(0.17, 1.3, offset=(0, up, right), delay=_BEAT * number / len(_LANES), window=_BEAT, travel=0.1,
                   run=(0.55, 1.3), life=0.2, fade=0.45, rough=0.5, colors=element.palette, glow=2.2, opacity=2.5,
                   heat=1.25) for number, (up, right) in enumerate(_LANES)),
        replace(pressure(0.45, 0.16), **landing),
        Card("flash", life=0.09, size=(0.4, 0.7), fade=0.5, glow=4, opacity=2, **landing),
        *(replace(GHOST, offset=place, held=True, window=0.3, delay=0.1 * number, life=0.29, angle=0.15 * number - 0.15)
          for number, place in enumerate(_DOUBLES)),
        Card("lines", axis="along", held=True, life=0.12, size=1.2, stretch=0.6, rise=0.08, detail=13, width=0.01,
             flow=5, glow=1.2),
        grit(0, 14, site="target", rate=380, radius=0.5, focus=0.55),
        dust(0, site="target", axis="forward", rate=18, speed=(1, 5), focus=0.6),
        Light(site="target", offset=(-0.5, 0.2, 0.5), held=True, life=0.15, size=5, glow=6, flicker=0.15),
        Screen("shake", held=True, life=0.1, glow=0.2),
    ]
    # fmt: on


@look
def last_punch(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Limb("fist", site="head", run=(-0.25, 1), travel=0.2, pace="in", life=0.7, fade=0.4),
        *(replace(GHOST, site="head", run=(share, share), offset=(-0.7, -0.42, 0), delay=0.12 + 0.06 * share)
          for share in (-0.2, 0.2)),
    ]
    # fmt: on


@look
def cannonball(element: Element) -> list[Layer]:
    """All the punches land again as one, which goes on out of the far side."""
    # fmt: off
    flying: dict[str, Any] = {"site": "head", "travel": 0.4, "pace": "out", "run": (1.7, 2.7), "held": False}
    return [
        *thud(1.2),
        *backed(element, bow_wave(0.95, 2.6, life=0.42, fade=0.3, lead=0.4, detail=5, opacity=1.3, **flying)),
        *(pressure(0.6, 0.3, offset=(0.3, up * 1.5, right * 1.5), delay=0.012 * number)
          for number, (up, right) in enumerate(_LANES[:6])),
        grit(220, 24, radius=0.6, focus=0.85),
        *adjust(element.spray, scale=1.2),
        dust(10, axis="forward", speed=(3, 12), focus=0.8),
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, life=0.7, glow=1.8),
    ]
    # fmt: on


_FISTS = [Blow(limb, pummel, pop, seconds=0.05) for limb in ("fist", "off_fist")]
_LAST = Blow("fist", last_punch, cannonball, seconds=0.2)


@recipe(
    reach=2.0,
    element="thunder",
    staging=Staging(behind=1.2, beyond=2.3, height=2.8, moment=0.46),
    punches=Count(5, 2, 40, vary=(5, 7), doc="hits before the last; after-images fill the gaps"),
    interval=Param(0.14, 0.06, 0.4, vary=(0.11, 0.15), doc="seconds from one hit to the next"),
)
async def rush(fx: Cast, punches: int, interval: float) -> None:
    """A barrage of fists and after-images, and one last punch with the weight of them all."""
    fx.emit("release")
    start = fx.beside(skin(fx), fx.direction * -1.6) if is_far(fx) else guard(fx)
    fx.spawn(barrage, start, skin(fx), seconds=punches * interval)
    for number in range(punches):
        point = skin(fx, fx.random.uniform(0, 0.6))
        await _FISTS[number % 2].throw(fx, guard(fx), point)
        fx.hit(point, role="tick" if number else "first", power=0.25, direction=fx.direction)
        await fx.wait(interval - 0.05)
    await _LAST.throw(fx, guard(fx), skin(fx))
    fx.hit(skin(fx), power=1.5, direction=fx.direction, hitstop=0.09)

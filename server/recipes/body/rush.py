from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import Card, Layer, Light, Limb, Screen, Strip
from emberwire.server import Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import dust, shed
from .brawling import (
    CRATER,
    GHOST,
    HIT_LIGHT,
    Blow,
    backed,
    bow_wave,
    grit,
    guard,
    is_far,
    knuckle,
    pressure,
    skin,
    thud,
)

_BRACE = 0.22  # Seconds in which the after-images fall in behind, before the first punch.
# Ahead, up and to the right: where the last punch leaves rings, and where the after-images stand.
_BRUISES = (0.3, 0.8, 0.2), (0.3, -0.65, 0.7), (0.3, 0.3, -1), (0.3, -0.9, -0.3), (0.3, 0.4, 1)
_DOUBLES = (0.2, -0.45, -1.2), (-0.6, -0.45, 0.1), (-0.3, -0.45, -0.6)
_BEAT = 0.21  # Seconds between two volleys of the fists that are too fast to count.

pummel = Look(Strip("ribbon", site="head", held=True, life=0.08, size=0.12, length=0.08, glow=2, opacity=1))


@look
def pop(element: Element) -> list[Layer]:
    return [*thud(0.7, 0.1), *adjust(element.spray, lead=0.6), replace(FLINCH, life=0.14, glow=0.7)]


@look
def barrage(element: Element) -> list[Layer]:
    """From chest to chest, for as long as the fists fly."""
    # fmt: off
    landing: dict[str, Any] = {"site": "target", "held": True, "count": 5, "window": _BEAT, "radius": (0.45, 0.9)}
    flying: dict[str, Any] = {"site": "head", "axis": "along", "held": True, "window": _BEAT, "travel": 0.16,
                              "run": (0.4, 1), "pace": "out", "life": 0.2, "fade": 0.3}
    fists = knuckle(0.19, 1.5, count=12, radius=(0.5, 0.95), width=0.75, rough=0.35, colors=element.palette, **flying)
    storm = [
        fists,
        replace(fists, count=6, size=0.3, radius=(0.8, 1.15), glow=1.4, opacity=1, heat=0.5),
        replace(pressure(0.5, 0.16), **landing),
        Card("flash", life=0.09, size=(0.45, 0.8), fade=0.5, glow=4, opacity=2, **landing),
        *(replace(GHOST, offset=place, held=True, window=0.3, delay=0.1 * number, life=0.29, angle=0.15 * number - 0.15)
          for number, place in enumerate(_DOUBLES)),
        Card("lines", axis="along", held=True, life=0.12, size=1.2, stretch=0.6, rise=0.08, detail=13, width=0.01,
             flow=5, glow=1.2),
        *shed(element, 0.12, 0.7, site="target", axis="forward", window=0.6, radius=0.6, speed=(2, 7), focus=0.6),
        grit(0, 14, site="target", rate=380, radius=0.5, focus=0.55),
        dust(0, site="target", axis="forward", rate=18, speed=(1, 5), focus=0.6),
        Light(site="target", offset=(-0.5, 0.2, 0.5), held=True, life=0.15, size=5, glow=6, flicker=0.15),
        Screen("shake", held=True, life=0.1, glow=0.2),
    ]
    return [
        Limb("fist", offset=(-0.25, -0.1, 0.3), life=_BRACE + 0.1, rise=0.08, fade=0.3),
        *(replace(GHOST, site="head", run=(-back, -0.3 * back), travel=_BRACE, pace="out", offset=(0, -0.45, 0),
                  rise=0.1) for back in (0.6, 1.1)),
        *adjust(storm, delay=_BRACE),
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
        *thud(1),
        *backed(element, bow_wave(0.95, 2.6, life=0.42, fade=0.3, lead=0.4, detail=5, opacity=1.3, **flying)),
        knuckle(1.1, 0.6, axis="along", lead=-0.9, width=0.4, **flying),
        *(pressure(0.6, 0.3, offset=place, delay=0.012 * number) for number, place in enumerate(_BRUISES)),
        grit(140, 24, radius=0.6, focus=0.85),
        *adjust(element.spray, scale=1.2),
        replace(CRATER, size=1.2),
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
    staging=Staging(behind=1.2, beyond=2.3, height=2.9, moment=0.72),
    punches=Count(5, 2, 40, vary=(5, 7), doc="hits before the last; after-images fill the gaps"),
    interval=Param(0.14, 0.06, 0.4, vary=(0.11, 0.15), doc="seconds from one hit to the next"),
)
async def rush(fx: Cast, punches: int, interval: float) -> None:
    """A barrage of fists and after-images, and one last punch with the weight of them all."""
    start = fx.beside(skin(fx), fx.direction * -1.6) if is_far(fx) else guard(fx)
    fx.spawn(barrage, start, skin(fx), seconds=_BRACE + punches * interval)
    await fx.wait(_BRACE)
    fx.emit("release")
    for number in range(punches):
        point = skin(fx, fx.random.uniform(0, 0.6))
        await _FISTS[number % 2].throw(fx, guard(fx), point)
        fx.hit(point, role="tick" if number else "first", power=0.25, direction=fx.direction)
        await fx.wait(interval - 0.05)
    await _LAST.throw(fx, guard(fx), skin(fx))
    fx.hit(skin(fx), power=1.5, direction=fx.direction, hitstop=0.09)

"""What the body moves share: where a blow lands, how it is thrown, and the blunt shapes that it is made of."""

import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Coat, Decal, Layer, Light, Limb, Particles, Shell
from emberwire.server import UP, Cast, Element, Look, Place, adjust, look

from ..areas.groundwork import shifted
from ..debris import INK

_LONGEST_GAP = 1.7  # Between two bodies that a lunge can still cross.
# An axis a little off the vertical, so that a level ring at the height of the eye is not seen edge on.
TIPPED: dict[str, Any] = {"axis": "out", "orbit": 0.01, "tilt": 1.25}
_AIR = 1.5  # How far ahead a fighter strikes when the target is out of reach.

# fmt: off
BRUISE = Look(Coat("rim", life=0.2, fade=0.9, glow=2.2, opacity=0.3))
GHOST = Card("figure", life=0.35, size=0.92, detail=26, glow=1.8, opacity=1.5, heat=0.9)
HIT_LIGHT = Light(life=0.4, size=6, offset=(0, 0.5, 0), glow=11, importance="essential")
CRATER = Decal("cracks", life=3, size=1.6, grow=(0.6, 1), ease=20, fade=0.3, detail=3, glow=1.2, opacity=1.4)
# fmt: on


def thud(size: float, life: float = 0.14, **fields: Any) -> list[Layer]:
    """The point of contact: a hot heart and a few hard spikes, on a black ground."""
    # fmt: off
    spikes = Card("rays", life=life, size=size, grow=(0.75, 1), ease=5, detail=11, width=0.04, fade=0.3, glow=3,
                  opacity=2.5, heat=1.1, cool=0.2, **fields)
    return [
        replace(spikes, size=size * 1.3, detail=17, width=0.045, colors=INK, glow=0, opacity=3),
        spikes,
        Card("flash", life=life, size=size * 0.9, grow=(1, 0.6), fade=0.5, glow=5, opacity=3, heat=1.3, cool=0.1,
             **fields),
    ]
    # fmt: on


def backed(element: Element, shell: Shell, girth: float = 1.15) -> list[Layer]:
    """`shell` inside a dark twin. The twin has its own colours, so it keeps its outline in every element."""
    twin = replace(shell, size=_times(shell.size, girth), length=shell.length * girth, colors=element.palette)
    return [shell, replace(twin, glow=1.1, heat=0.33, opacity=shell.opacity * 1.4)]


def pressure(size: float, life: float = 0.3, **fields: Any) -> Card:
    """A ring of squeezed air across the blow."""
    # fmt: off
    ring = Card("ring", axis="forward", life=life, size=size, grow=(0.45, 1), ease=7, width=0.42, detail=3, rough=0.2,
                fade=0.4, glow=2.4, opacity=1.6, heat=1.2, cool=0.3)
    # fmt: on
    return replace(ring, **fields)


def side_on(element: Element, ring: Card) -> Card:
    """A dim filling for `ring`: an ellipse that is turned to the eye, and so shows when the ring is edge on."""
    ellipse = replace(ring, axis="along", angle=math.pi / 2, size=_times(ring.size, 0.34), stretch=1.7)
    return replace(ellipse, width=0.8, colors=element.palette, glow=1.4, heat=0.6)


def _times(size: float | tuple[float, float], factor: float) -> float | tuple[float, float]:
    return (size[0] * factor, size[1] * factor) if isinstance(size, tuple) else size * factor


def grit(count: int, speed: float, **fields: Any) -> Particles:
    """Fine sparks, driven the way of the blow."""
    # fmt: off
    sparks = Particles("spark", axis="forward", count=count, life=(0.25, 0.8), size=(0.005, 0.015),
                       speed=(speed * 0.2, speed), focus=0.65, gravity=6, drag=3.2, bounce=0.4, stretch=0.02, glow=7)
    # fmt: on
    return replace(sparks, **fields)


def bow_wave(size: float, length: float, **fields: Any) -> Shell:
    """The blunt nose of air that a moving fist or body pushes ahead of it."""
    # fmt: off
    nose = Shell("flames", site="head", axis="back", lead=size * 0.6, held=True, life=0.12, size=size, length=length,
                 profile=(0, 0.85, 1), detail=3, flow=3.5, rough=0.7, glow=1.8, opacity=0.9, heat=1.1)
    # fmt: on
    return replace(nose, **fields)


def knuckle(size: float, stretch: float, **fields: Any) -> Card:
    """A solid, round-nosed comet: the blow itself, drawn large."""
    # fmt: off
    comet = Card("crescent", life=0.4, size=size, stretch=stretch, width=0.55, rough=0.55, flow=3, fade=0.25, glow=2.1,
                 opacity=2.5, heat=1.1, cool=0.15)
    # fmt: on
    return replace(comet, **fields)


def clenched(element: Element, limb: str, offset: tuple[float, float, float]) -> list[Layer]:
    """A limb drawn back to `offset`, with the element gathering on it."""
    # fmt: off
    return [Limb(limb, offset=offset, held=True, rise=0.1, life=0.2), *shifted([
        Card("orb", held=True, life=0.04, size=0.2, grow=(0.3, 1), rise=WHOLE, flow=2, glow=2.4, opacity=1),
        Card("ring", held=True, count=2, window=0.24, life=0.16, size=0.75, grow=(1, 0.2), ease=0.8, rise=0.1, fade=0.2,
             width=0.14, detail=2, glow=1.5),
        Particles("spark", rate=240, life=(0.12, 0.16), size=(0.005, 0.011), radius=(0.7, 1.1), speed=-5, attract=20,
                  attached=True, stretch=0.03, rise=0.06, fade=0.15, glow=6, cool=0),
        *adjust(element.gather, scale=0.9),
        Light(held=True, life=0.1, size=4, rise=WHOLE, glow=6),
    ], ahead=offset[0], up=offset[1], right=offset[2])]
    # fmt: on


def is_far(fx: Cast) -> bool:
    return fx.distance > _LONGEST_GAP + fx.body(fx.source).radius + fx.body(fx.target).radius


def guard(fx: Cast, up: float = 0.35) -> Place:
    """Where a blow starts, `up` metres above the middle of a fighter of the usual height."""
    return fx.beside(fx.source, UP * (up * fx.body(fx.source).height / 1.8))


def skin(fx: Cast, up: float = 0.35) -> Place:
    """Where it lands, on the near side of the target."""
    depth = min(fx.body(fx.target).radius * 0.8, fx.distance / 2)
    return fx.beside(fx.target, UP * (up * fx.body(fx.source).height / 1.8) - fx.direction * depth)


async def wind_up(fx: Cast, pose: Look, seconds: float) -> None:
    """Hold `pose`, which is written about the fighter's middle."""
    fx.spawn(pose, fx.source, fx.beside(fx.source, fx.direction * _AIR), seconds=seconds)
    await fx.wait(seconds)


class Blow:
    """A limb's `trail`, and an `impact` that is written about the source and shows where the limb lands.

    Both go in one spawn. Out of reach, the fighter strikes the air and an after-image lands the blow for them.
    With a `sweep` it is a swing, which lands half way through.
    """

    def __init__(self, limb: str, trail: Look, impact: Look, *, seconds: float, sweep: float = 0) -> None:
        self._limb, self._seconds, self._sweep, self._trail = limb, seconds, sweep, trail
        self._lands = seconds / 2 if sweep else seconds

        def landing(element: Element) -> list[Layer]:
            layers = adjust(impact.layers(element), delay=self._lands)
            return [replace(each, site="target") if each.site == "source" else each for each in layers]

        def double(element: Element) -> list[Layer]:
            bodiless = [each for each in trail.layers(element) if not isinstance(each, (Limb, Light))]
            return [replace(GHOST, site="target", offset=(-0.9, -0.4, 0), life=0.45), *bodiless, *landing(element)]

        self._whole = look(lambda element: [*trail.layers(element), *landing(element)])
        self._phantom = look(double)

    async def throw(
        self, fx: Cast, start: Place, end: Place, *, bend: float = 0, roll: float = 0, scale: float = 1
    ) -> None:
        """`start` is beside the source and `end` beside the target. Returns as the blow lands."""
        seen = self._whole
        if is_far(fx):
            gap = fx.direction * (fx.distance - _AIR - fx.body(fx.target).radius)
            bow = self._sweep or bend
            fx.spawn(self._phantom, fx.where(start) + gap, end, seconds=self._seconds, bend=bow, roll=roll, scale=scale)
            seen, end = self._trail, fx.where(end) - gap
        if self._sweep:
            fx.swing(
                seen, start, end, seconds=self._seconds, sweep=self._sweep, roll=roll, limb=self._limb, scale=scale
            )
        else:
            fx.jab(seen, start, end, seconds=self._seconds, bend=bend, roll=roll, limb=self._limb, scale=scale)
        await fx.wait(self._lands)

import functools
import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Layer, Light, Limb, Particles, Screen, Shell, Solids, Strip
from emberwire.server import Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.elements.restyling import times
from emberwire.server.stock import FLINCH

_REACH = 0.27  # Seconds for the front to arrive, at any distance.
_HASTE = 1.5  # An element's jet is sped up by this much, to arrive by then.
_JET_LENGTH = 4.9  # Metres that it has gone by then.
_REACHED = 1.2  # Metres of the distance that the arm and the target's body take up.
_LONGEST = 100.0  # Metres.
_WIDEST = 12.0  # Metres; a far target would otherwise fill the sky.
_GREATEST_GIRTH = 9.0  # The scale at which a jet is that wide.


@look
def inhale(element: Element) -> list[Layer]:
    """The air in front of the hand is sucked back into it."""
    # fmt: off
    return [
        Card("vortex", axis="forward", lead=0.15, held=True, life=0.1, size=0.6, grow=(0.2, 1.4), rise=WHOLE, spin=9,
             flow=2, glow=1.8, opacity=3),
        Shell("bands", axis="forward", held=True, life=0.06, size=1.2, length=2.4, profile=(0.1, 0.35, 1), rise=0.15,
              spin=-14, flow=-2, detail=3, rough=0.45, glow=1.3, opacity=0.5),
        Card("ring", site="head", axis="forward", held=True, count=2, window=0.3, life=0.28, travel=0.28, run=(2.4, 0),
             pace="in", size=1.2, grow=(1, 0.2), ease=0.6, rise=0.12, fade=0.15, width=0.08, detail=2, glow=1.4),
        Particles("spark", axis="forward", lead=1.5, rate=420, life=0.24, size=(0.005, 0.012), radius=(0.3, 1.1),
                  attract=55, swirl=14, stretch=0.025, rise=0.1, fade=0.2, glow=6, cool=0),
        *adjust(element.gather, scale=1.2),
        Light(held=True, life=0.1, size=5, rise=WHOLE, glow=7),
        Limb("palm", lead=-0.4, held=True, life=0.2, rise=0.15),
    ]
    # fmt: on


def _thrown(layer: Layer, throw: float) -> Layer:
    """A layer of the jet, `throw` times as long. Beyond its greatest girth it is only drawn out."""
    girth = min(throw, _GREATEST_GIRTH)
    longer = throw / girth
    layer = replace(layer, scale=layer.scale * girth)
    if isinstance(layer, (Shell, Strip)):
        return replace(layer, length=layer.length * longer)
    if not isinstance(layer, (Particles, Solids)) or layer.site != "source":
        return layer
    # Counts grow with scale, but a longer jet needs no more grains than fill it.
    return replace(
        layer,
        rate=layer.rate * _HASTE * min(1, 3 / girth),
        life=times(layer.life, 1 / _HASTE),
        speed=times(layer.speed, _HASTE * longer),
        drag=layer.drag * _HASTE,
        gravity=layer.gravity * _HASTE**2,
        stretch=layer.stretch / _HASTE,
        spread=layer.spread / longer,
        focus=1 - (1 - layer.focus) / longer,
    )


def _gush(element: Element, throw: float) -> list[Layer]:
    # fmt: off
    return [
        *(_thrown(layer, throw) for layer in element.jet),
        Card("ring", axis="forward", lead=0.3, held=True, count=2, window=0.36, life=0.3, size=0.8, grow=(0.3, 1),
             width=0.2, detail=2, rough=1, glow=1.6),
        Card("flash", life=0.12, size=1.2, glow=3),
        Card("vortex", axis="forward", lead=0.1, held=True, life=0.15, size=0.5, spin=-12, flow=2, glow=1.8, opacity=3),
        Particles("spark", site="target", axis="forward", lead=-0.4, delay=_REACH, rate=500, life=(0.3, 0.8),
                  size=(0.006, 0.015), volume="ring", radius=0.4, speed=(4, 10), focus=0.5, spread=0.2, gravity=3,
                  drag=2.5, curl=6, stretch=0.02, glow=7),
        *adjust(element.mark, site="target", delay=_REACH, rise=0.6, attached=False),
        # The last gust rears up behind the target and washes out along the floor.
        Particles("flame", site="target", floor=True, offset=(0.6, 0.3, 0), cue="finish", count=16, window=0.1,
                  life=(0.4, 0.7), size=(0.45, 0.8), grow=(0.6, 1.1), radius=0.6, speed=(6, 13), focus=0.75, drag=4,
                  curl=4, spin=2, fade=0.2, glow=1.4, opacity=1, heat=1.1, cool=0.7),
        Shell("flames", site="target", floor=True, cue="finish", life=0.5, size=2.3, grow=(0.45, 1), length=0.9,
              rise=0.06, profile=(0.75, 0.9, 1.15), detail=4, rough=0.7, fade=0.2, glow=1.3, opacity=0.8),
        *adjust(element.burst, site="target", cue="finish", scale=0.65, lead=1),
        *adjust(element.eruption, site="target", floor=True, cue="finish", scale=0.45, lead=3, delay=0.08),
        Light(held=True, life=0.2, size=5, glow=7, flicker=0.15),
        Light(site="target", lead=-1.2, held=True, life=0.4, size=8, rise=_REACH, glow=14, flicker=0.15),
        Limb("palm", lead=-0.1, held=True, life=0.6),
        *adjust([FLINCH], site="target", held=True, delay=_REACH, glow=0.7),
        Screen("shake", held=True, life=0.1, glow=0.18),
    ]
    # fmt: on


@functools.cache
def _gush_of(step: int) -> Look:
    """Each step throws the jet a third further. Steps keep the number of looks small."""
    return look(lambda element: _gush(element, (4 / 3) ** step))


@recipe(
    staging=Staging(beyond=2.8, moment=1.2),
    charge=Param(0.45, 0, 5, vary=(0.35, 0.55), doc="seconds before it pours"),
    duration=Param(1.3, 0.3, 30, vary=(1.1, 1.6), doc="seconds that it pours"),
    spread=Param(25, 4, 70, vary=(21, 29), doc="the cone's full angle, in degrees"),
    ticks=Count(3, 1, 200, vary=(3, 5), doc="hits while it pours, before the last gust"),
)
async def torrent(fx: Cast, charge: float, duration: float, spread: float, ticks: int) -> None:
    """A spreading cone pours from the hand and breaks over the target."""
    hand = fx.hand
    fx.spawn(inhale, hand, fx.beside(hand, fx.direction * fx.scale), seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    radius = min(fx.distance * math.tan(math.radians(spread / 2)), _WIDEST) * fx.scale
    throw = (min(fx.distance, _LONGEST) - _REACHED) / _JET_LENGTH
    step = math.ceil(math.log(max(throw, 0.55), 4 / 3))
    fx.spawn(_gush_of(step), hand, fx.target, seconds=duration, bend=radius)
    await fx.wait(_REACH)
    for tick in range(ticks):
        fx.hit(fx.target, role="tick" if tick else "first", power=0.35)
        await fx.wait((duration - _REACH) / ticks)
    fx.hit(fx.target, role="final", power=0.8)

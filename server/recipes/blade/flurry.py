import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from .swordplay import CHEST, EDGE, TIP_LIGHT, Cut, poised

_SECONDS = 0.09
_ROLLS = -0.9, 2.5, -1.7, 0.45, -2.5, -0.3, 1.9
_BREATH = 0.26  # Before the last cut.
_STORM_RADIUS = 1.25

# fmt: off
# The sword blurs into a fan of blades.
fan = Look(
    *poised(0),
    *(replace(EDGE, run=(share, share), delay=0.03 + 0.3 * share, size=0.06, glow=2.4 - 3 * share, life=0.08)
      for share in (0, 0.1, 0.2, 0.3, 0.4)),
    replace(TIP_LIGHT, run=(0.2, 0.2), rise=0.15, glow=5),
)
_QUICK = Cut(
    Look(Strip("arc", held=True, life=0.13, size=0.3, length=1.05, twist=0.4, rough=0.3, glow=2, opacity=0.6)),
    Look(Card("flash", life=0.08, size=0.7, radius=0.5, glow=4), replace(FLINCH, life=0.16, glow=0.6)),
    seconds=_SECONDS,
    sweep=2.6,
)
# fmt: on


def _whirl(step: int) -> Strip:
    """Each has its own plane, radius and starting point, and is too slim for an element to hang debris on."""
    start = (0.77 * step) % 2 - 1
    # fmt: off
    return Strip("arc", travel=0.08, life=0.28, size=0.3, length=0.9 + 0.17 * (step % 3), bend=3.1,
                 roll=-0.35 + 0.75 * math.sin(2.1 * step + 0.5) + math.pi * (step % 2), run=(start, start + 1),
                 twist=0.4, rough=0.3, fade=0.3, glow=1.9, opacity=0.8, heat=1.1 - 0.3 * (step % 2))
    # fmt: on


@look
def storm(element: Element) -> list[Layer]:
    """Arcs whirl round the target in every plane. They pause for the last cut, and then all open at once."""
    # fmt: off
    return [
        *(replace(_whirl(step), held=True, delay=0.03 * step, window=0.24) for step in range(8)),
        *(replace(_whirl(step), cue="finish", delay=_BREATH - _SECONDS / 2, travel=0.05, life=0.45,
                  size=0.3 if step % 3 else 0.7, length=1.15 + 0.15 * (step % 3)) for step in range(8)),
        Card("cut", held=True, count=13, window=0.3, life=0.2, size=(0.1, 0.15), stretch=11, radius=(0.3, 0.9),
             rise=0.03, fade=0.3, glow=3.5, opacity=2),
        Particles("spark", rate=380, life=(0.2, 0.6), size=(0.006, 0.014), radius=0.4, speed=(3, 11), gravity=8,
                  drag=2.5, bounce=0.4, stretch=0.022, glow=7),
        *(replace(layer, site="source", scale=0.5, rate=layer.rate * 0.7, radius=(1.2, 2.6)) for layer in element.trail
          if isinstance(layer, Particles)),
        Decal("swirl", held=True, life=0.6, size=1.8, rise=0.2, spin=5, glow=1.2, importance="garnish"),
        Light(held=True, life=0.15, size=6, offset=(-0.6, 0.3, 0), glow=10, flicker=0.2),
    ]
    # fmt: on


@look
def coup(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("cut", angle=0.3, life=0.4, size=0.26, stretch=8, rise=0.03, fade=0.3, glow=3.5, opacity=2),
        Particles("spark", count=400, life=(0.4, 1), size=(0.005, 0.013), radius=1.3, speed=(1, 7), gravity=5, drag=2.5,
                  bounce=0.4, stretch=0.02, glow=7),
        *adjust(element.spray, scale=1.2),
        *adjust(element.mark, scale=0.8),
        Light(life=0.5, size=8, offset=(-0.5, 0.3, 0), glow=24, importance="essential"),
        *JOLT[:3],
        replace(FLINCH, glow=1.3),
    ]
    # fmt: on


_LAST = Cut(
    Look(Strip("arc", held=True, life=0.2, size=1, length=1.2, twist=0.3, rough=0.6, glow=1.8, opacity=0.7)),
    coup,
    seconds=0.12,
    sweep=3.2,
)


@recipe(
    reach=2.0,
    element="arcane",
    staging=Staging(behind=1.3, beyond=1.9, height=3.5, moment=0.63),
    windup=Param(0.2, 0, 2, vary=(0.16, 0.25), doc="seconds before the first cut"),
    cuts=Count(6, 3, 40, vary=(5, 7), doc="cuts, the last included"),
    interval=Param(0.12, 0.05, 1, vary=(0.1, 0.14), doc="seconds between cuts"),
)
async def flurry(fx: Cast, windup: float, cuts: int, interval: float) -> None:
    """A storm of quick cuts, which all open again with the last."""
    await _QUICK.wind_up(fx, fan, windup, _ROLLS[0])
    middle = fx.beside(fx.target, UP * (CHEST * fx.scale))
    fx.spawn(storm, middle, fx.beside(middle, fx.direction * (_STORM_RADIUS * fx.scale)), seconds=interval * (cuts - 1))
    for index in range(cuts - 1):
        await _QUICK.swing(fx, _ROLLS[index % len(_ROLLS)])
        fx.hit(fx.target, role="tick" if index else "first", power=0.3)
        await fx.wait(interval - _SECONDS / 2)
    await fx.wait(_BREATH - _SECONDS / 2 - _LAST.seconds / 2)
    await _LAST.swing(fx, -0.6)
    fx.hit(fx.target, role="final", power=1.3, hitstop=0.08)
    await fx.wait(_LAST.seconds / 2)

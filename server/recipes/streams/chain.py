import itertools
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Strip
from emberwire.server import Anchor, Cast, Element, Param, Places, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

_LEAP = 0.05  # Seconds for the bolt to cross a gap of any length.
_LONGEST_BOW = 3.0


@look
def crackle(element: Element) -> list[Layer]:
    """Feelers grope out of a ball on the palm, and down to the floor."""
    # fmt: off
    return [
        Card("orb", held=True, life=0.08, size=0.3, grow=(0.2, 1.6), rise=WHOLE, flow=3, glow=2.6, opacity=2),
        Strip("bolt", held=True, count=7, window=0.16, life=0.14, size=0.09, length=1.7, flow=20, rough=0.9, glow=3),
        Strip("bolt", axis="down", held=True, count=2, window=0.2, delay=0.1, life=0.1, size=0.09, length=1.6,
              focus=0.65, flow=20, rough=0.8, glow=3),
        Decal("ring", held=True, count=2, window=0.3, life=0.28, size=1.5, grow=(1, 0.2), ease=1, rise=0.1, width=0.2,
              rough=1, glow=1.6),
        *element.gather,
        Light(held=True, life=0.1, size=5, rise=WHOLE, glow=9, flicker=0.2),
        Limb("palm", lead=-0.3, held=True, life=0.1, rise=0.12),
        Limb("palm", cue="finish", life=1.1, fade=0.35),
    ]
    # fmt: on


@look
def link(element: Element) -> list[Layer]:
    """One leap. It stays lit until the last has landed, and then all of them flare together."""
    # fmt: off
    bolt = Strip("bolt", site="path", travel=_LEAP, held=True, life=0.04, size=0.22, flow=14, rough=0.35, glow=3,
                 opacity=1)
    struck = [
        Card("flash", life=0.14, size=1.3, grow=(0.7, 1), angle=0.4, fade=0.7, glow=3.5, opacity=1),
        Card("orb", held=True, life=0.1, size=0.22, flow=3, glow=2.6, opacity=2),
        Strip("bolt", held=True, count=3, window=0.15, life=0.12, size=0.07, length=1.2, flow=20, rough=0.9, glow=3),
        Decal("ring", life=0.4, size=1.3, grow=(0.3, 1), width=0.25, rough=1, glow=1.6),
        *adjust(element.spray, scale=0.8),
        Light(offset=(-0.4, 0.6, 0.4), held=True, life=0.5, size=5, glow=10, importance="garnish"),
        replace(FLINCH, held=True, life=0.4, glow=0.7),
    ]
    flare = [
        replace(bolt, held=False, travel=0, life=0.2, size=0.3, grow=(1, 0.3), flow=9, glow=2.6),
        Strip("bolt", site="target", axis="down", count=3, life=0.25, size=0.12, length=1.7, focus=0.55, flow=12,
              rough=0.8, glow=3),
        Particles("spark", site="path", count=140, life=(0.3, 0.9), size=(0.005, 0.013), speed=(0.5, 3.5), gravity=5,
                  drag=2, stretch=0.02, glow=7, flicker=0.6),
        *adjust(element.mark, site="target", scale=0.6, attached=False),
    ]
    return [
        bolt,
        replace(bolt, life=0.3, size=0.07, rough=0.7, flow=19, glow=2.2, heat=0.8, opacity=0),
        Strip("beam", site="path", travel=_LEAP, held=True, life=0.35, size=0.17, throb=0.6, rough=1.1, flow=4,
              glow=1.1, opacity=1, heat=0.5),
        *adjust([layer for layer in element.stream if isinstance(layer, Particles)], scale=0.5, site="path",
                travel=_LEAP),
        *adjust(struck, site="target", delay=_LEAP),
        *adjust(flare, cue="finish"),
    ]
    # fmt: on


@look
def last_link(element: Element) -> list[Layer]:
    # fmt: off
    discharge = [
        Strip("bolt", count=6, life=0.22, size=0.11, length=1.9, flow=12, rough=0.8, glow=3),
        *adjust(element.burst, scale=0.6),
        Light(life=0.5, size=8, glow=20, importance="essential"),
        Screen("shake", life=0.25, glow=0.6),
    ]
    # fmt: on
    return [*link.layers(element), *adjust(discharge, site="target", cue="finish")]


@recipe(
    element="thunder",
    staging=Staging(behind=1.7, beyond=1.6, height=3.2, moment=0.8),
    targets=Places(16, doc="further targets, in the order that it leaps to them after `target`"),
    charge=Param(0.4, 0, 3, vary=(0.32, 0.5), doc="seconds before the first leap"),
    interval=Param(0.14, _LEAP, 2, vary=(0.11, 0.17), doc="seconds between leaps"),
    decay=Param(0.85, 0.1, 1, vary=(0.85, 0.85), doc="each hit's power as a share of the one before"),
)
async def chain(fx: Cast, targets: tuple[Vec | Anchor, ...], charge: float, interval: float, decay: float) -> None:
    """A bolt leaps through a list of targets."""
    stops = (fx.hand, fx.target, *targets)
    fx.spawn(crackle, fx.hand, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    for number, (start, end) in enumerate(itertools.pairwise(stops)):
        left, gap = len(targets) - number, fx.where(end) - fx.where(start)
        bend = min(gap.length * (0.24 if number else 0.08), _LONGEST_BOW)
        fx.spawn(link if left else last_link, start, end, seconds=left * interval + _LEAP, bend=bend)
        await fx.wait(_LEAP)
        role = "final" if not left else "link" if number else "first"
        fx.hit(end, role=role, power=decay**number, direction=gap.unit(fx.direction), hitstop=0 if left else 0.06)
        if left:
            await fx.wait(interval - _LEAP)

"""The looks behind `charge`, `missile` and `impact`, put together from an element's parts."""

from collections.abc import Iterable
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Shell
from emberwire.protocol.looks import adjust

from .recipe import Element, Look, look

# fmt: off
FLASH = [
    Card("flash", life=0.11, size=2.1, grow=(0.7, 1), angle=0.12, fade=0.8, glow=4, opacity=0.6, cool=0.3),
    Card("flash", life=0.13, size=0.55, stretch=5, grow=(0.8, 1), fade=0.9, glow=2.5, importance="garnish"),
    Card("rays", life=0.24, size=3, grow=(0.55, 1), detail=17, width=0.016, fade=0.3, glow=2.6),
    Particles("glow", count=1, life=0.35, size=2.0, fade=1, glow=0.9, heat=0.55),
]
SHOCK = [
    Card("ring", life=0.3, size=2.2, grow=(0.25, 1), ease=4, width=0.1, detail=4, rough=1.6, fade=0.6, glow=1.3),
    Decal("ring", life=0.55, size=3.2, grow=(0.15, 1), ease=4, width=0.24, detail=6, rough=0.8, glow=1.6),
    Screen("ripple", life=0.42, size=3, grow=(0.2, 1), glow=1, importance="garnish"),
]
FOLLOW_THROUGH = [
    Shell("flames", axis="forward", life=0.26, size=1.15, grow=(0.5, 1), length=3, profile=(0.2, 0.55, 1), rise=0.1,
          detail=4, flow=1.5, rough=0.85, fade=0.3, glow=1.4, opacity=0.2),
    Particles("spark", axis="forward", count=110, life=(0.25, 0.6), size=(0.007, 0.018), speed=(7, 22), focus=0.68,
              gravity=7, drag=3.5, bounce=0.4, stretch=0.02, glow=7),
]
JOLT = [
    Screen("shake", life=0.38, glow=1),
    Screen("zoom", life=0.12, glow=0.35, importance="garnish"),
    Screen("fringe", life=0.16, glow=0.45, importance="garnish"),
    Screen("flash", life=0.11, glow=0.25),
]
FLINCH = Limb("flinch", axis="forward", life=0.5, size=1.6)
# fmt: on


def tinted(layers: Iterable[Layer], element: Element) -> list[Layer]:
    """`layers` in the element's colours, but not remade in its manner: a flame stays a flame."""
    return [replace(layer, colors=layer.colors or element.palette) for layer in layers]


def unstyled(*layers: Layer) -> Look:
    return look(lambda element: tinted(layers, element))


@look
def charge(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("orb", held=True, life=0.06, size=0.17, grow=(0.15, 1.3), rise=WHOLE, ease=1.5, flow=1.5, glow=2.6,
             opacity=0.6),
        Card("glow", held=True, life=0.12, size=0.9, grow=(0.3, 1), rise=WHOLE, ease=1, glow=1.3, heat=0.8),
        Card("circle", axis="forward", lead=0.18, held=True, life=0.3, size=0.62, grow=(0.6, 1.35), rise=0.25,
             spin=2.5, detail=element.circle_points, glow=2.2),
        Card("ring", held=True, count=2, window=0.34, life=0.26, size=0.95, grow=(1, 0.15), ease=0.8, rise=0.2,
             fade=0.2, width=0.06, rough=0.6, detail=2, glow=1.2),
        Particles("spark", rate=300, life=(0.2, 0.27), size=(0.005, 0.012), radius=(0.9, 1.3), speed=-1.5, attract=26,
                  swirl=12, attached=True, stretch=0.022, rise=0.12, fade=0.15, glow=6, cool=0),
        Decal("circle", offset=(-0.7, 0, 0), held=True, life=0.6, size=1.25, grow=(0.8, 1.1), rise=0.35, spin=0.6,
              detail=element.circle_points, glow=1.3, opacity=0.35, importance="garnish"),
        Light(held=True, life=0.15, size=5, rise=WHOLE, glow=7, flicker=0.2),
        Limb("palm", lead=-0.2, held=True, life=0.7, rise=0.15),
        *element.gather,
    ]
    # fmt: on


@look
def shot(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *element.head,
        *element.trail,
        Card("glow", site="head", lead=-0.2, held=True, life=0.08, size=0.95, glow=0.55, heat=0.7),
        Light(site="head", held=True, life=0.1, size=6, glow=9, flicker=0.15),
        Card("flash", life=0.1, size=0.8, fade=0.9, glow=3),
        Card("ring", axis="forward", lead=0.3, life=0.25, size=0.75, grow=(0.3, 1), width=0.25, detail=2,
             glow=2),
    ]
    # fmt: on


@look
def fizzle(element: Element) -> list[Layer]:
    return [Card("ring", life=0.25, size=0.5, grow=(0.4, 1), detail=2), *adjust(element.spray, scale=0.45)]


@look
def light_hit(element: Element) -> list[Layer]:
    return [*adjust(FLASH[:3], scale=0.5), *element.spray, Light(life=0.22, size=5, glow=12), replace(FLINCH, glow=0.4)]


@look
def full_hit(element: Element) -> list[Layer]:
    return [
        *adjust([*FLASH, *SHOCK, *element.burst, *element.mark], scale=0.75),
        Light(life=0.5, size=7, glow=22, importance="essential"),
        Screen("shake", life=0.22, glow=0.4),
        replace(FLINCH, glow=0.7),
    ]


@look
def big_hit(element: Element) -> list[Layer]:
    light = Light(life=0.9, size=9, offset=(0, 0.5, 0), glow=32, importance="essential")
    return [*FLASH, *SHOCK, *FOLLOW_THROUGH, *element.burst, *element.flourish, *element.mark, light, *JOLT, FLINCH]


IMPACTS = {"first": full_hit, "link": full_hit, "tick": light_hit, "final": big_hit}

"""How the caster stands while a spell works elsewhere. Each is spawned from the hand toward the target."""

from emberwire.server import Card, Cast, Element, Layer, Light, Limb, Vec, adjust, look

from .groundwork import shifted

_OVERHEAD = 0.85


def _channelling(element: Element, axis: str) -> list[Layer]:
    # fmt: off
    return [
        Card("circle", axis=axis, held=True, life=0.25, size=0.55, grow=(0.4, 1.5), rise=0.2, spin=3, glow=2),
        Card("flash", held=True, life=0.1, size=0.45, grow=(0.2, 1), rise=0.2, angle=0.2, glow=2.5),
        Light(held=True, life=0.2, size=3.5, rise=0.2, glow=4, importance="garnish"),
        Limb("palm", lead=-0.12, held=True, life=0.6, rise=0.15),
        *adjust(element.gather, scale=0.8, importance="garnish"),
    ]
    # fmt: on


@look
def pointing(element: Element) -> list[Layer]:
    return _channelling(element, "forward")


@look
def calling_down(element: Element) -> list[Layer]:
    return shifted(_channelling(element, "up"), ahead=-0.35, up=_OVERHEAD)


@look
def calling_up(element: Element) -> list[Layer]:
    return shifted(_channelling(element, "up"), up=-1.05)


def level_direction(fx: Cast) -> Vec:
    return fx.direction.at_height(0).unit()

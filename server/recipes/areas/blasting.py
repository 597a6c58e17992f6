"""What the biggest blasts are made of. A hit-stop shows their first 0.04 s, so most of it is born already far out."""

from dataclasses import replace

from emberwire.protocol import checks
from emberwire.protocol.layers import Card, Layer, Limb, Palette, Particles, Solids, Strip
from emberwire.server import Element

from .groundwork import CLOUD

_GAMMA = 1 / 2.2

# fmt: off
LAUNCHED = Limb("flinch", axis="up", life=1.1, size=2.5, fade=0.55, glow=4)
SMOKE = Particles("smoke", count=1, grow=(0.7, 1.3), spin=0.6, rise=0.1, fade=0.3, colors=CLOUD, glow=0, opacity=8,
                  cool=0)
BILLOW = Particles("flame", count=1, grow=(0.75, 1.2), spin=1.4, fade=0.2, glow=3.8, opacity=8, heat=0.54, cool=0.5)
SPARKS = Particles("spark", count=1, life=(0.4, 1.6), size=(0.004, 0.012), gravity=8, drag=2.2, bounce=0.4,
                   stretch=0.016, glow=6, heat=1, cool=0.75)
# fmt: on


def _smouldering(element: Element) -> str:
    """Yellows look like dirt as they darken, unless they lean toward the accent."""
    _, main, accent = element.palette
    channels = zip(checks.color("main", main), checks.color("accent", accent), strict=True)
    return "#" + bytes(round(127.5 * (warm**_GAMMA + cold**_GAMMA)) for warm, cold in channels).hex()


def sooty(element: Element, layer: Particles | Strip) -> Layer:
    """`layer`, black at its rims and wherever it has cooled. What does not burn takes the element's manner instead."""
    if element.soot:
        return replace(layer, colors=Palette(element.palette.core, _smouldering(element), element.soot))
    if isinstance(layer, Particles):
        count = (layer.count + 2) // 3
        layer = replace(layer, count=count, rate=layer.rate / 3, cool=min(layer.cool, 0.6))
    return replace(layer, glow=1.4, opacity=1, heat=0.9)


def rolling(element: Element, billows: Particles, *, heat: float = 1.2) -> list[Layer]:
    """Opaque `billows` with sooty rims, and fewer hot ones in the element's manner that show between them."""
    # fmt: off
    hot = replace(billows, count=(billows.count + 2) // 3, rate=billows.rate / 3, scale=billows.scale * 0.75, glow=1.6,
                  opacity=2.5, heat=heat, cool=0.8)
    # fmt: on
    return [sooty(element, billows), hot]


def crust(element: Element, lobes: Card) -> Card:
    """Fireballs with their colours turned round, which makes lobes of soot with hot crevices."""
    if not element.soot:
        return replace(lobes, count=(lobes.count + 1) // 2, glow=1, opacity=2, heat=0.7)
    colors = Palette("#463e48", "#161116", _smouldering(element))
    return replace(lobes, colors=colors, detail=3.5, flow=0.35, glow=0, opacity=20, heat=1.15, cool=0)


def jets(*, count: int, tilt: float, length: float, width: float, life: float, phase: float = 0) -> Strip:
    """A ring of rays that lean `tilt` above the level. They cool toward their ragged tips, and burn away."""
    # fmt: off
    return Strip("beam", axis="out", count=count, strands=count, orbit=0.3, tilt=tilt, phase=phase, length=length,
                 size=(width * 0.55, width), profile=(0.3, 0.9, 0.04), life=(life * 0.6, life), rise=0.035, throb=0,
                 rough=1.1, detail=10, flow=2.5, fade=0.15, glow=2, opacity=3, heat=1.05, cool=0.8)
    # fmt: on


def crater(element: Element, *, radius: float, size: float, life: float = 3) -> Solids:
    """Plates of the floor, heaved up in a ring, whose cracks cool."""
    # fmt: off
    return Solids("rock", floor=True, planted=True, count=14, life=life, size=(size * 0.45, size), volume="ring",
                  radius=(radius * 0.9, radius * 1.1), focus=0.5, spread=0.3, width=1.25, rise=0.03, fade=0.15,
                  colors=element.palette, glow=2.5, heat=0.55, cool=1.2)
    # fmt: on


def streamers(element: Element, *, count: int, tilt: float, reach: float, phase: float = 0) -> Layer:
    """Burning fragments that fly out and leave fingers of smoke."""
    # fmt: off
    return sooty(element, replace(BILLOW, count=count * 30, strands=count, window=0.45, travel=0.6, pace="out",
                                  tilt=tilt, phase=phase, orbit=(reach * 0.35, reach), life=(0.5, 1), size=(0.14, 0.3),
                                  grow=(0.5, 1.5), speed=0.3, gravity=0.6, heat=0.85, cool=1.15, importance="garnish"))
    # fmt: on

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import tinted, unstyled

from .fixtures import PROP, fixture, ring_of, stand

_RADIUS = 2.0


@look
def seal(element: Element) -> list[Layer]:
    # fmt: off
    drawing = [
        Decal("ring", held=True, life=0.6, size=2.75, rise=0.5, grow=(0.7, 1), width=0.02, rough=0, glow=1.2),
        Strip("helix", texture="runes", floor=True, offset=(0, 1.4, 0), held=True, delay=0.9, life=0.6, size=0.1,
              length=0.02, twist=50, radius=0.85, rise=1, spin=-0.6, glow=1.5),
        Card("orb", floor=True, offset=(0, 1.4, 0), held=True, delay=0.9, life=0.3, size=0.2, grow=(0, 0), rise=0.5,
             flow=0.4, glow=2, opacity=2),
        Shell("streaks", floor=True, held=True, delay=0.7, size=1.4, length=1.4, profile=(1, 0.36, 0.08), rise=0.6,
              detail=3, flow=0.2, twist=0.2, glow=0.6),
        Shell("streaks", floor=True, held=True, delay=0.5, life=0.5, size=1.93, length=1, rise=0.8, detail=7,
              flow=0.12, glow=0.9),
        Particles("glyph", floor=True, delay=0.7, rate=6, life=(1.8, 2.6), size=(0.06, 0.11), volume="ring",
                  radius=(0.3, 1.6), speed=(0.35, 0.6), focus=1, rise=0.4, glow=2),
        Light(floor=True, offset=(0, 0.7, 0), held=True, life=0.8, size=6, rise=1, glow=5),
    ]
    return [
        Decal("circle", held=True, life=0.9, size=_RADIUS, rise=1, spin=0.12, glow=1.8, opacity=0.75),
        Decal("circle", count=5, strands=5, orbit=2.3, held=True, delay=0.5, life=0.7, size=0.42, rise=0.7, spin=-0.6,
              glow=1.8, opacity=0.6),
        Decal("ring", held=True, delay=1, window=2.4, life=1.6, size=2.7, grow=(0.1, 1), ease=1.6, width=0.15,
              rough=0.3, glow=0.8, importance="garnish"),
        *tinted(drawing, element),
        *adjust(element.gather, scale=1.1, delay=0.9, floor=True, offset=(0, 1.4, 0)),
        *adjust(element.aura, delay=0.7, importance="garnish"),
        Particles("spark", floor=True, cue="release", count=260, window=0.5, life=(0.5, 1.2), size=(0.005, 0.012),
                  volume="ring", radius=(0.3, _RADIUS), speed=(0.5, 2.5), focus=1, stretch=0.04, glow=6),
    ]
    # fmt: on


# fmt: off
crystals = unstyled(
    ring_of(5, "crystal", orbit=2.3, size=0.85, width=1.1, glow=1.8, delay=0.3, rise=0.6),
    fixture("crystal", count=15, strands=5, orbit=2.3, size=(0.25, 0.5), volume="ring", radius=0.08, focus=0.6,
            glow=1.2, delay=0.45),
)
# fmt: on


@recipe(
    "loop",
    element="poison",
    reach=0,
    staging=Staging(actors=False, behind=2.8, beyond=3.1, height=1.9, moment=2.6),
    radius=Param(_RADIUS, 0.3, 30, vary=(_RADIUS, _RADIUS), doc="of the main circle, in metres"),
    prop=PROP,
)
async def sigil(fx: Cast, radius: float, prop: str) -> None:
    """A great seal draws itself on the floor, and turns."""
    await stand(fx, seal, crystals, prop, scale=radius / _RADIUS)

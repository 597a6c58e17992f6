from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import Cast, Element, Staging, adjust, look, recipe
from emberwire.server.stock import tinted, unstyled

from .fixtures import PROP, fixture, ring_of, stand

_MIDDLE = (0, 1.5, 0)

# fmt: off
_MOUTH = [
    Card("vortex", axis="forward", lead=-0.25, held=True, life=0.45, size=1.5, grow=(0.02, 0.02), rise=0.7, spin=1.6,
         flow=0.35, glow=1.1, opacity=14, heat=0.85, cool=0),
    Card("ring", axis="forward", lead=-0.2, held=True, count=3, delay=0.5, window=2.4, life=2.4, size=1.3,
         grow=(1, 0.05), ease=1, rise=0.5, width=0.1, rough=0.8, glow=0.8, importance="garnish"),
    Strip("helix", texture="runes", axis="forward", lead=-0.25, held=True, delay=0.2, life=0.4, size=0.17, length=0.02,
          twist=50, radius=1.62, rise=0.8, spin=-0.3, glow=1.5),
    Particles("spark", axis="forward", delay=0.5, rate=110, life=(0.8, 1.1), size=(0.004, 0.01), volume="ring",
              radius=(0.8, 2), length=1.8, attract=4, swirl=1.2, stretch=0.07, rise=0.3, glow=4),
    Light(held=True, lead=1, life=0.5, size=8, rise=0.7, glow=10),
]
_LIP = Shell("flames", axis="forward", lead=-0.25, held=True, delay=0.35, life=0.25, size=1.3, grow=(0.6, 0.3),
             length=0.7, profile=(1, 1.06, 1.25), rise=0.4, detail=5, flow=0.6, spin=1.5, rough=0.8, glow=1.2,
             opacity=0.4)
_EDGE = [
    _LIP,
    replace(_LIP, axis="back"),
    Particles("spark", axis="forward", lead=-0.2, delay=0.4, rate=520, life=(0.35, 0.8), size=(0.004, 0.011),
              volume="ring", radius=(1.25, 1.4), swirl=9, attract=3, drag=1.2, stretch=0.05, glow=6),
    Card("flash", life=0.3, size=1.3, glow=3),
    # It pinches shut, and spits.
    Card("flash", cue="release", delay=0.3, life=0.22, size=1.5, glow=3),
    Particles("spark", axis="forward", cue="release", delay=0.32, count=260, life=(0.3, 0.9), size=(0.006, 0.014),
              volume="ring", speed=(2, 9), spread=0.15, drag=3, stretch=0.025, glow=7),
]
arch = unstyled(
    ring_of(18, "rock", offset=(-0.25, *_MIDDLE[1:]), about="forward", orbit=2.05, revolve=0.12, size=(0.12, 0.27),
            spin=0.4, glow=2, heat=0.7, rise=0.7),
    *(fixture("slab", offset=(-0.25, 0, aside), size=1.9, glow=2, heat=0.8, rise=0.6) for aside in (-2.8, 2.8)),
)
# fmt: on


@look
def rift(element: Element) -> list[Layer]:
    """It stands just behind its place, which is where someone steps out."""
    # The element's aura is a ring of the same size, so stood on edge it wreathes the mouth.
    wreath = adjust((each for each in element.aura if isinstance(each, (Particles, Strip))), delay=0.5, axis="forward")
    return [
        *adjust([*tinted(_MOUTH, element), *_EDGE, *wreath], floor=True, offset=_MIDDLE),
        Decal("swirl", held=True, life=0.6, size=2.5, rise=0.8, spin=0.5, glow=0.6, importance="garnish"),
    ]


@recipe("loop", element="arcane", reach=0, staging=Staging(behind=2, beyond=2, height=4.1), prop=PROP)
async def portal(fx: Cast, prop: str) -> None:
    """An upright whirlpool in a ring of floating stones, facing the way from source to target."""
    await stand(fx, rift, arch, prop)

from emberwire.protocol.layers import Coat, Decal, Layer, Light, Particles, Shell, Solids, Strip
from emberwire.server import Cast, Element, Staging, adjust, look, recipe
from emberwire.server.stock import tinted


@look
def mantle(element: Element) -> list[Layer]:
    # fmt: off
    steady = [
        # It stays a flame in every element, because flames are clear where they face the eye and the wearer shows.
        Shell("flames", held=True, life=0.35, size=0.9, grow=(0.4, 1.3), length=2.7, profile=(0.7, 1.05, 0.6), rise=0.3,
              detail=4, flow=1.1, rough=0.65, glow=0.7, heat=0.85),
        Coat("rim", held=True, life=0.4, rise=0.3, glow=0.5),
        Light(offset=(0, 0.3, 0), held=True, life=0.5, size=5.5, rise=0.3, glow=4, flicker=0.12),
    ]
    return [
        *tinted(steady, element),
        Shell("flames", held=True, life=0.3, size=0.95, grow=(0.4, 1.3), length=0.6, profile=(0.7, 1, 1.35), rise=0.25,
              detail=5, flow=0.9, rough=0.8, glow=1, opacity=0.3),
        Strip("helix", held=True, count=2, window=1.4, life=1.1, size=0.05, length=2.5, radius=(1.05, 0.7), twist=0.55,
              spin=-5, rise=0.5, glow=1.8),
        Particles("spark", site="body", rate=90, life=(0.5, 1), size=(0.004, 0.01), radius=0.25, speed=(0.8, 2.6),
                  focus=0.9, gravity=-2, stretch=0.04, glow=6),
        Solids("rock", floor=True, rate=5, life=(1.6, 2.4), size=(0.025, 0.07), volume="ring", radius=(0.8, 1.4),
               gravity=-0.6, spin=2, rise=0.2, fade=0.3, material=element.matter, glow=1, importance="garnish"),
        Decal("swirl", held=True, life=0.5, size=1.7, rise=0.4, spin=2.2, glow=1.1),
        Decal("ring", held=True, count=2, window=1.5, life=1, size=2, grow=(0.3, 1), width=0.15, glow=1.1),
        *adjust(element.aura, scale=0.85),
        *adjust(element.spray, site="middle"),
        Decal("ring", cue="release", life=0.5, size=2.2, grow=(0.3, 1), width=0.2, glow=1.5),
    ]
    # fmt: on


@recipe("loop", reach=0, staging=Staging(behind=1.4, beyond=1.7, height=3.2))
async def aura(fx: Cast) -> None:
    """Power streams up round a body."""
    fx.wear(mantle)
    await fx.until_stopped()

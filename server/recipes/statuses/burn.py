from emberwire.server import Card, Cast, Coat, Decal, Light, Palette, Particles, Shell, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, last

SOOT = Palette("#5c5458", "#302a2e", "#141116")

# fmt: off
BURNING = unstyled(
    # It catches with a whoosh from the feet.
    Shell("flames", life=0.55, size=0.55, grow=(0.6, 1), length=2.6, profile=(1, 1.1, 0.5), rise=0.2, detail=3, flow=2,
          rough=0.8, fade=0.3, glow=1.4, opacity=0.4),
    Particles("spark", site="body", count=160, life=(0.4, 1), size=(0.005, 0.012), speed=(1, 5), focus=0.5, gravity=-2,
              drag=2.5, curl=5, stretch=0.016, glow=7),
    Coat("char", held=True, rise=0.7, life=1.3, detail=8, flow=0.45, rough=0.6, glow=2.2, opacity=1, cool=0.7),
    Card("tongue", site="body", run=(0, 0.85), offset=(0, 0.22, 0), radius=0.14, held=True, count=9, window=0.62,
         life=0.6, size=(0.2, 0.38), grow=(0.45, 1.1), rise=0.1, flow=2, rough=0.9, fade=0.2, glow=1.5, opacity=0.7),
    Particles("flame", site="body", rate=38, life=(0.3, 0.55), size=(0.07, 0.16), grow=(0.8, 0.9), speed=0.6, focus=0.7,
              inherit=0.6, gravity=-5, drag=1.5, curl=2.5, stretch=0.07, rise=0.05, glow=1.4, opacity=0.6, heat=1.1),
    Particles("flame", site="target", offset=(0, -0.05, 0), rate=15, life=(0.35, 0.6), size=(0.15, 0.26),
              grow=(0.9, 0.7), volume="ring", radius=0.28, speed=0.9, focus=0.95, inherit=0.5, gravity=-3.5, drag=1.2,
              curl=2, attract=2, stretch=0.09, rise=0.12, glow=1.3, opacity=0.9, heat=1.05, cool=0.7),
    Particles("spark", site="body", rate=130, life=(0.6, 1.5), size=(0.002, 0.006), speed=(0.2, 1), gravity=-2.2,
              drag=1.8, curl=3, stretch=0.012, glow=7, cool=0.7, flicker=0.5),
    Particles("smoke", site="target", offset=(0, 0.25, 0), rate=7, delay=0.2, life=(1, 1.6), size=(0.22, 0.36),
              grow=(0.6, 1.5), radius=0.15, gravity=-1.5, drag=1.4, curl=0.8, spin=0.7, rise=0.3, colors=SOOT, glow=0,
              opacity=1.1, cool=0, importance="garnish"),
    Decal("scorch", held=True, attached=False, count=3, window=1.8, rise=0.5, life=1.8, size=0.8, detail=3, glow=0.6,
          opacity=0.6, importance="garnish"),
    Light(site="middle", held=True, rise=0.15, life=0.4, size=4.5, glow=4, flicker=0.25),
    # It goes out in smoke, and sheds its embers.
    Particles("smoke", cue="release", site="body", count=14, window=0.5, life=(0.8, 1.4), size=(0.15, 0.3),
              grow=(0.5, 1.5), speed=0.4, gravity=-1.4, drag=1.5, curl=1.2, spin=0.8, rise=0.15, glow=0, opacity=0.7,
              colors=SOOT, cool=0),
    Particles("spark", cue="release", site="body", count=120, window=0.4, life=(0.6, 1.2), size=(0.004, 0.01),
              speed=(0.3, 1.6), gravity=5, drag=1, bounce=0.3, stretch=0.012, glow=6, cool=0.8),
)
# fmt: on


@recipe("status", element="fire", staging=close_up(2.04, 2.7), duration=DURATION)
async def burn(fx: Cast, duration: float) -> None:
    """Flames lick up a charring body."""
    fx.wear(BURNING)
    await last(fx, duration)

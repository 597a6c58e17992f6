from emberwire.server import Card, Cast, Coat, Decal, Light, Palette, Particles, Strip, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, last

SPARKS = Palette("#ffffe0", "#fff04a", "#e0b410")

# fmt: off
SHOCKED = unstyled(
    Coat("rim", life=0.16, fade=0.8, glow=2.5, opacity=0.8),
    Coat("static", held=True, life=0.3, detail=5, flow=0.25, glow=2.2, opacity=0.75),
    # Arcs leap clear of the body from foot to crown, crawl on it, and earth themselves.
    Strip("bolt", site="path", run=(1, 1), bend=0.12, strands=5, held=True, count=5, window=0.47, life=0.2, size=0.07,
          flow=18, rough=0.6, fade=0.3, glow=3.2),
    Strip("bolt", site="body", held=True, count=9, window=0.23, life=0.14, size=0.04, length=0.9, flow=24, rough=0.9,
          fade=0.3, glow=3.2),
    Strip("bolt", floor=True, offset=(0, 0.04, 0), held=True, count=4, window=0.37, life=0.22, size=0.04, length=1.3,
          flow=20, rough=0.7, fade=0.4, glow=2.6),
    Card("flash", site="body", held=True, count=3, window=0.31, life=0.08, size=(0.15, 0.32), radius=0.12, glow=3,
         colors=SPARKS),
    Particles("spark", site="body", rate=170, life=(0.1, 0.4), size=(0.002, 0.006), speed=(1.5, 6), gravity=7, drag=3,
              curl=25, bounce=0.4, stretch=0.01, colors=SPARKS, glow=6, cool=0.3),
    Light(site="middle", held=True, life=0.15, size=4, glow=4, flicker=0.45),
    # The charge runs away into the ground.
    Strip("bolt", cue="release", floor=True, offset=(0, 0.04, 0), count=7, window=0.08, life=0.22, size=0.06, length=2,
          flow=22, rough=0.7, glow=3.2),
    Decal("scar", cue="release", life=1.1, size=1.1, rise=0.08, detail=1, glow=3, opacity=0.6),
    Particles("spark", cue="release", site="body", count=120, life=(0.2, 0.7), size=(0.004, 0.011), speed=(1, 6),
              gravity=10, drag=1.5, bounce=0.4, stretch=0.014, colors=SPARKS, glow=6),
    Light(cue="release", life=0.25, size=4, glow=7),
)
# fmt: on


@recipe("status", element="thunder", staging=close_up(1.3), duration=DURATION)
async def shock(fx: Cast, duration: float) -> None:
    """Arcs crawl over the body and leap to the ground."""
    fx.wear(SHOCKED)
    await last(fx, duration)

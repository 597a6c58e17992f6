from emberwire.server import Card, Cast, Coat, Decal, Light, Palette, Particles, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, last

MIASMA = Palette("#8a3cb4", "#38144f", "#0a0512")

# fmt: off
POISONED = unstyled(
    Card("splash", site="middle", offset=(0, 0.25, 0), life=0.35, size=0.75, grow=(0.3, 1), detail=7, fade=0.2, glow=1,
         opacity=1.2),
    Coat("blight", held=True, rise=0.6, life=0.8, detail=8, flow=-0.09, rough=0.5, glow=1, opacity=0.95),
    Particles("bubble", site="body", rate=13, life=(0.8, 1.6), size=(0.03, 0.11), grow=(0.3, 1), radius=0.1, speed=0.35,
              gravity=-0.9, drag=1.3, curl=0.9, fade=0.05, glow=1.2, opacity=0.8, cool=0.1),
    Particles("bubble", site="target", rate=3, life=(1, 1.5), size=(0.1, 0.19), grow=(0.2, 1), ease=2, radius=0.22,
              gravity=-0.9, drag=1.5, curl=0.8, fade=0.05, glow=1.3, opacity=1, cool=0.1),
    Particles("drop", site="body", rate=13, life=(0.9, 1.2), size=(0.018, 0.034), radius=0.12, gravity=6, bounce=0.1,
              stretch=0.02, rise=0.08, fade=0.2, glow=1.2, opacity=1.5, cool=0.1),
    Particles("haze", site="body", rate=9, life=(1, 1.7), size=(0.2, 0.36), grow=(0.6, 1.3), speed=0.3, gravity=-0.3,
              drag=1, curl=0.5, spin=0.6, rise=0.4, glow=0.5, opacity=0.25, heat=0.7),
    Particles("smoke", offset=(0, 0.3, 0), rate=7, life=(1.3, 2), size=(0.2, 0.34), grow=(0.5, 1.4), volume="ring",
              radius=0.3, speed=0.5, gravity=0.3, drag=1, bounce=0.01, spin=0.5, rise=0.4, colors=MIASMA, glow=0,
              opacity=0.7, cool=0.2, importance="garnish"),
    Decal("puddle", held=True, attached=False, count=2, window=2.4, delay=0.2, rise=1, life=2.4, size=0.8, flow=0.5,
          rough=0.6, glow=0.6, opacity=0.9),
    Light(offset=(0, 0.4, 0), held=True, rise=0.5, life=0.6, size=3, glow=1.8),
    # It is purged in a fizz.
    Particles("bubble", cue="release", site="body", count=46, window=0.3, life=(0.3, 0.8), size=(0.03, 0.13),
              grow=(0.4, 1), speed=(0.5, 2), gravity=-3, drag=2.5, fade=0.05, glow=1.3, opacity=0.7, cool=0.1),
    Particles("drop", cue="release", site="body", count=36, window=0.15, life=(0.8, 1.1), size=(0.015, 0.035),
              speed=(0.8, 2.6), gravity=9, bounce=0.1, stretch=0.02, fade=0.2, glow=1.2, opacity=1.5, cool=0.1),
)
# fmt: on


@recipe("status", element="poison", staging=close_up(2.2), duration=DURATION)
async def poison(fx: Cast, duration: float) -> None:
    """Slime runs down a blistered body, which drips and bubbles."""
    fx.wear(POISONED)
    await last(fx, duration)

from emberwire.server import Card, Cast, Coat, Decal, Light, Palette, Particles, Shell, Strip, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, last

INK = Palette("#241238", "#0c0616", "#020104")
_OVERHEAD = (0, 0.5, 0)

# fmt: off
CURSED = unstyled(
    Decal("ring", life=0.4, size=1.8, grow=(1, 0.2), ease=1, width=0.2, rough=0.9, fade=0.2, glow=1.4),
    Coat("hex", held=True, rise=0.8, life=0.6, detail=7, flow=0.2, glow=2, opacity=1),
    # A black sun hangs over the wearer, and drinks from it.
    Card("void", site="target", offset=_OVERHEAD, held=True, delay=0.15, rise=0.35, life=0.25, size=0.42, grow=(0, 0),
         spin=1.5, flow=0.4, fade=0.1, glow=1.8, opacity=6),
    Strip("ribbon", site="head", offset=(0, 0.45, 0), bend=0.2, strands=3, spiral=0.9, travel=1.3, pace="smooth",
          held=True, count=3, window=1.7, life=1.6, size=0.05, length=0.4, fade=0.2, glow=1.6, opacity=1.5, heat=0.8),
    Particles("spark", site="target", offset=_OVERHEAD, rate=70, life=(0.45, 0.55), size=(0.002, 0.006),
              radius=(0.6, 0.8), attract=5, swirl=2.5, attached=True, stretch=0.04, rise=0.2, fade=0.2, glow=4, cool=0),
    Particles("glyph", site="body", rate=3.5, life=(1.2, 1.8), size=(0.06, 0.1), volume="ring", radius=0.3, speed=0.15,
              gravity=0.25, rise=0.3, glow=2.2, heat=0.8),
    Shell("flames", floor=True, held=True, rise=0.5, life=0.5, size=0.62, length=0.6, profile=(1.1, 0.85, 0.8),
          detail=3, flow=0.35, rough=0.9, twist=0.15, glow=0.9, opacity=2.5, heat=0.45),
    Particles("smoke", site="body", rate=9, life=(0.9, 1.5), size=(0.14, 0.26), grow=(0.6, 1.3), volume="ring",
              radius=0.15, speed=0.2, gravity=-0.6, drag=1, curl=0.7, spin=0.8, rise=0.3, colors=INK, glow=0,
              opacity=0.8, importance="garnish"),
    Decal("stain", held=True, rise=0.6, life=0.8, size=1, flow=0.3, glow=0.6, opacity=1.2),
    Light(site="target", offset=_OVERHEAD, held=True, rise=0.5, life=0.3, size=4, glow=3),
    # The sun collapses, and the runes fly off.
    Card("flash", cue="release", site="target", offset=_OVERHEAD, delay=0.16, life=0.16, size=0.7, fade=0.9, glow=3),
    Card("ring", cue="release", site="target", offset=_OVERHEAD, delay=0.16, life=0.35, size=0.8, grow=(0.1, 1),
         rough=1, glow=1.6),
    Particles("glyph", cue="release", site="body", count=22, delay=0.1, life=(0.4, 0.8), size=(0.06, 0.11),
              volume="ring", speed=(1.5, 3.5), drag=4, spin=3, glow=2.5),
)
# fmt: on


@recipe("status", element="dark", staging=close_up(2.2, 2.8), duration=DURATION)
async def curse(fx: Cast, duration: float) -> None:
    """Ink and runes creep over the body, and a black sun feeds on it."""
    fx.wear(CURSED)
    await last(fx, duration)

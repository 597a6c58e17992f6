from emberwire.server import Card, Cast, Coat, Light, Limb, Particles, Strip, adjust, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, last

_OVERHEAD = (0, 0.04, 0)

# fmt: off
_CIRCLING = adjust([
    Card("star", size=0.15, grow=(0, 1.6), detail=5, width=0.45, spin=3, glow=1.6, opacity=3, cool=0),
    Strip("ribbon", size=0.035, length=0.26, rough=0.1, glow=1.6, opacity=0.5),
], site="target", offset=_OVERHEAD, held=True, rise=0.2, life=0.2, count=5, strands=5, orbit=0.5,
   revolve=3.6, tilt=0.12)
STUNNED = unstyled(
    Card("star", site="target", offset=(0, -0.1, 0), life=0.2, size=0.7, grow=(0.4, 1), detail=7, width=0.3, fade=0.3,
         glow=1.6, opacity=1.5),
    *_CIRCLING,
    Strip("helix", site="target", offset=(0, 0.12, 0), held=True, rise=0.35, life=0.2, size=0.028, length=0.3,
          radius=(0.02, 0.3), twist=9, spin=9, rough=0, glow=1.5, opacity=0.6),
    # Waves of giddiness pass over the body.
    Coat("rim", held=True, window=0.75, life=0.7, rise=0.25, fade=0.8, glow=0.7, opacity=0.15),
    Particles("star", site="target", offset=_OVERHEAD, rate=12, life=(0.4, 0.7), size=(0.03, 0.07), volume="ring",
              radius=0.5, speed=0.3, gravity=1, rise=0.08, glow=3, importance="garnish"),
    Light(site="target", offset=(0, 0.25, 0), held=True, rise=0.2, life=0.3, size=3, glow=2),
    Particles("star", cue="release", site="target", offset=_OVERHEAD, count=14, life=(0.35, 0.6), size=(0.07, 0.16),
              volume="ring", radius=0.45, speed=(1.5, 3), focus=0.3, gravity=4, drag=3, spin=5, glow=3),
    Card("ring", cue="release", site="target", offset=_OVERHEAD, axis="up", life=0.25, size=0.95, grow=(0.5, 1),
         rough=0, glow=1.6),
)
REELING = STUNNED.plus(
    Limb("body", site="middle", offset=(0, -0.13, 0), orbit=0.07, revolve=3.4, held=True, rise=0.25, life=0.3),
)
# fmt: on


@recipe("status", element="light", staging=close_up(1.2), duration=DURATION)
async def stun(fx: Cast, duration: float) -> None:
    """Stars circle a reeling head."""
    # A limb moves the play's source, which must not be whoever dealt the blow.
    fx.wear(REELING if fx.source is fx.target else STUNNED)
    await last(fx, duration)

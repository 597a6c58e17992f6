from emberwire.server import Card, Cast, Decal, Light, Particles, Shell, Staging, Strip, adjust, recipe
from emberwire.server.stock import unstyled

from .fixtures import PROP, fixture, ring_of, stand

_HEART = (0, 1.5, 0)

# fmt: off
# A small upright orbit makes the gem bob.
_GEM = fixture("crystal", offset=(0, 1.15, 0), about="forward", orbit=0.05, revolve=1.6, size=1.25, width=2.1, spin=0.8,
               rise=0.7, glow=2.4)
shrine = unstyled(*adjust([
    _GEM,
    ring_of(5, "crystal", offset=(0, 1.35, 0), orbit=0.85, revolve=0.7, tilt=0.25, size=(0.2, 0.3), width=1.7, spin=2,
            delay=0.4, glow=1.6),
    Strip("ribbon", offset=_HEART, count=2, strands=2, orbit=1.05, revolve=-2.2, tilt=0.5, held=True, delay=0.5,
          size=0.022, length=1.5, rough=0.1, rise=0.4, glow=2.2),
    Card("glow", offset=_HEART, held=True, size=1.7, rise=0.7, glow=0.5, heat=0.7),
    Card("flash", offset=_HEART, held=True, count=3, window=2.1, life=0.5, size=0.35, grow=(0.2, 1), radius=(0.25, 0.6),
         rise=0.15, delay=0.7, glow=3),
    Card("ring", axis="up", offset=(0, 0.52, 0), held=True, count=2, window=2.6, life=2, size=1.3, grow=(0.3, 1),
         ease=2, rise=0.3, width=0.08, rough=0, glow=1.2),
    Shell("streaks", offset=(0, 0.4, 0), held=True, size=0.45, length=1.5, profile=(1, 1.15, 1.6), rise=0.7, detail=3,
          flow=0.15, glow=0.8),
    Decal("circle", held=True, life=0.8, size=1.6, rise=0.9, spin=0.15, glow=1.3, opacity=0.4),
    Particles("mote", rate=55, life=(2, 3.4), size=(0.004, 0.012), volume="ring", radius=(0.4, 1.4), speed=(0.3, 0.8),
              focus=1, curl=0.15, rise=0.4, glow=6, flicker=0.6),
    Particles("star", offset=_HEART, rate=7, life=(0.6, 1.1), size=(0.05, 0.11), radius=(0.5, 1.2), rise=0.25, glow=3),
    Light(offset=(0, 1.1, 0), held=True, size=6.5, rise=0.7, glow=8),
    Particles("shard", cue="release", offset=_HEART, count=50, window=0.4, life=(0.6, 1.2), size=(0.04, 0.11),
              radius=0.3, speed=(0.5, 2.2), gravity=-1, drag=2, spin=3, glow=2),
], floor=True))
font = unstyled(
    fixture("bowl", material="stone", size=0.48, width=3),
    ring_of(9, "rock", material="stone", orbit=0.62, size=(0.1, 0.17), width=1.3),
    fixture("crystal", count=13, size=(0.25, 0.62), width=1.2, volume="ring", radius=(0.6, 0.8), focus=0.62, glow=1.6),
)
# fmt: on


@recipe("loop", element="ice", reach=0, staging=Staging(actors=False, behind=1.6, beyond=1.9, height=2.7), prop=PROP)
async def savepoint(fx: Cast, prop: str) -> None:
    """A crystal turns and bobs over a font, circled by its shards."""
    await stand(fx, shrine, font, prop)

from emberwire.server import Card, Cast, Decal, Light, Param, Particles, Shell, Staging, Strip, adjust, recipe
from emberwire.server.stock import unstyled

from .fixtures import PROP, ring_of, stand

_RADIUS = 2.5
_PYLONS = 6

# fmt: off
canopy = unstyled(*adjust([
    Shell("honeycomb", form="dome", held=True, life=0.8, size=_RADIUS, rise=1.3, detail=5, flow=0.2, spin=0.05,
          glow=1, opacity=0.15),
    Shell("pulse", form="dome", held=True, delay=1.1, window=3.2, life=2.6, size=_RADIUS, detail=5, spin=0.05),
    Shell("streaks", held=True, size=_RADIUS - 0.04, length=1, profile=(1, 0.98, 0.92), rise=0.5, detail=8, flow=0.2,
          glow=1),
    Strip("helix", texture="runes", offset=(0, 2.2, 0), held=True, delay=0.6, size=0.11, length=0.02, twist=50,
          radius=1.45, rise=0.9, spin=0.2, glow=1.4),
    Card("circle", axis="up", offset=(0, _RADIUS + 0.06, 0), held=True, delay=0.9, size=0.85, rise=0.5, spin=0.5),
    Card("star", offset=(0, _RADIUS + 0.3, 0), held=True, delay=1, life=0.3, size=0.36, grow=(0, 0), rise=0.3, detail=4,
         glow=2.4),
    Decal("ring", held=True, life=0.8, size=_RADIUS + 0.12, grow=(0.2, 1), rise=0.45, width=0.2, rough=0.1, glow=1.4),
    Particles("mote", rate=45, life=(1.6, 2.6), size=(0.005, 0.012), volume="ring", radius=(0.6, 2.1), speed=(0.2, 0.6),
              focus=1, rise=0.4, glow=5, flicker=0.5),
    Light(offset=(0, 1.9, 0), held=True, life=0.8, size=7, rise=1, glow=6),
    Particles("shard", cue="release", offset=(0, 1.2, 0), count=90, window=0.6, life=(0.5, 0.9), size=(0.05, 0.13),
              volume="ring", radius=(1.2, 2.2), length=0.7, gravity=4, spin=4, glow=1.8),
], floor=True))
pylons = unstyled(
    ring_of(_PYLONS, "spike", material="metal", orbit=_RADIUS + 0.3, size=0.8, width=0.7, glow=0.3),
    ring_of(_PYLONS, "rock", material="stone", orbit=_RADIUS + 0.3, size=0.13, width=1.7),
    ring_of(_PYLONS, "crystal", offset=(0, 0.92, 0), orbit=_RADIUS + 0.3, size=0.36, width=1.9, spin=1.2, glow=3),
)
# fmt: on


@recipe(
    "loop",
    element="water",
    reach=0,
    staging=Staging(behind=2.9, beyond=3.6, height=3.2),
    radius=Param(_RADIUS, 0.5, 50, vary=(_RADIUS, _RADIUS), doc="in metres"),
    prop=PROP,
)
async def dome(fx: Cast, radius: float, prop: str) -> None:
    """A shelter of cells that lock together over a ring of pylons."""
    await stand(fx, canopy, pylons, prop, scale=radius / _RADIUS)

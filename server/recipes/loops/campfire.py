from dataclasses import replace

from emberwire.server import Card, Cast, Decal, Light, Particles, Staging, adjust, recipe
from emberwire.server.stock import unstyled

from .fixtures import EMBERS, PROP, SETTLING, SMOKE, TONGUE, fixture, ring_of, stand

# fmt: off
_DOUSED = [
    replace(EMBERS, cue="release", floor=True, offset=(0, 0.2, 0), count=70, window=0.5, radius=0.3),
    replace(SMOKE, cue="release", floor=True, offset=(0, 0.3, 0), count=14, window=1, radius=0.2, opacity=0.8),
]
blaze = unstyled(*adjust([
    replace(TONGUE, offset=(0, 0.85, 0), size=0.8, rough=0.85, heat=0.8, flow=1.1, rise=0.7),
    replace(TONGUE, offset=(0, 0.5, 0), size=0.48, glow=2, heat=1.25, flow=1.6),
    replace(TONGUE, offset=(0, 0.36, 0), count=5, strands=5, orbit=0.27, size=(0.26, 0.38), rough=0.8, flow=1.4),
    Particles("flame", offset=(0, 0.35, 0), rate=40, life=(0.5, 0.85), size=(0.16, 0.3), grow=(1, 0.45), ease=1,
              volume="ring", radius=(0, 0.22), gravity=-4.5, drag=1.2, curl=1.5, stretch=0.06, rise=0.1, glow=1.3,
              opacity=0.8),
    replace(EMBERS, offset=(0, 0.4, 0), rate=110, radius=0.28),
    replace(SMOKE, offset=(0, 1.3, 0), rate=7, size=(0.18, 0.3)),
    Card("glow", offset=(0, 0.55, 0), held=True, life=0.6, size=1.5, rise=0.6, glow=0.35, heat=0.7, flicker=0.15),
    Decal("scorch", held=True, life=2, size=0.95, rise=0.6, detail=3, glow=3, opacity=0.9, flicker=0.2),
    Light(offset=(0, 0.7, 0), held=True, life=0.8, size=8, rise=0.6, glow=12, flicker=0.2),
    replace(EMBERS, offset=(0, 0.2, 0), count=160, delay=0.1, window=0.2, speed=(1.5, 4.5)),
], floor=True, delay=SETTLING / 2), *_DOUSED)
hearth = unstyled(
    ring_of(12, "rock", offset=(0, 0.06, 0), orbit=0.72, size=(0.13, 0.19), width=1.15),
    # The logs hang from where they cross.
    fixture("rod", axis="down", offset=(0, 0.52, 0), count=7, size=(0.72, 0.8), width=1.2, volume="ring", radius=0.04,
            focus=0.52, glow=1.2, heat=0.6),
    fixture("rock", count=16, size=(0.05, 0.1), volume="ring", radius=(0.1, 0.45), glow=2.5, heat=0.9),
    fixture("rod", axis="forward", offset=(-1.75, 0.15, -1.15), size=1.5, width=1.8),
    *(
        fixture("rod", axis="forward", offset=(0.95, height, aside), size=0.7, width=1.7)
        for height, aside in ((0.07, -0.9), (0.07, -0.75), (0.07, -0.6), (0.19, -0.83), (0.19, -0.67))
    ),
)
# fmt: on


@recipe("loop", reach=0, staging=Staging(actors=False, behind=1.4, beyond=1.45, height=2.3, moment=3), prop=PROP)
async def campfire(fx: Cast, prop: str) -> None:
    """Logs burning in a ring of stones."""
    await stand(fx, blaze, hearth, prop)

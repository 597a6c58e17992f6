from dataclasses import replace

from emberwire.server import Card, Cast, Light, Particles, Staging, adjust, recipe
from emberwire.server.stock import unstyled

from .fixtures import EMBERS, PROP, SETTLING, SMOKE, TONGUE, fixture, stand

# fmt: off
flame = unstyled(*adjust([
    replace(TONGUE, offset=(0, 0.42, 0), size=0.42, rough=0.6, heat=0.8, flow=1.5),
    replace(TONGUE, offset=(0, 0.26, 0), size=0.24, glow=2.2, heat=1.25, flow=2),
    # These are left behind, so the flame streams when the torch is carried.
    Particles("flame", offset=(0, 0.2, 0), rate=30, life=(0.4, 0.65), size=(0.08, 0.14), grow=(1, 0.5), ease=1,
              radius=0.04, inherit=0.4, gravity=-4, drag=1.5, curl=1.2, stretch=0.05, rise=0.06, glow=1.3, opacity=0.8),
    replace(EMBERS, offset=(0, 0.15, 0), rate=34, life=(0.5, 1.4), size=(0.002, 0.006), radius=0.08),
    replace(EMBERS, rate=2, radius=0.12, speed=0.5, focus=0, gravity=5, drag=0.5, curl=0, bounce=0.3, life=1.3),
    replace(SMOKE, offset=(0, 0.65, 0), rate=6, size=(0.07, 0.12), life=(1, 1.7)),
    Card("glow", offset=(0, 0.25, 0), held=True, life=0.25, size=0.85, rise=0.4, glow=0.4, heat=0.7, flicker=0.2),
    Light(offset=(0, 0.25, 0), held=True, life=0.5, size=6, rise=0.4, glow=11, flicker=0.22),
    replace(EMBERS, count=50, life=(0.3, 0.8), speed=(1, 3), focus=0.4),
], delay=SETTLING / 2), replace(SMOKE, cue="release", count=9, window=0.7, size=(0.06, 0.11), opacity=0.7))
handle = unstyled(
    fixture("rod", floor=False, axis="down", size=1, width=0.6),
    fixture("bowl", floor=False, material="basalt", offset=(0, -0.25, 0), size=0.27, width=1.35),
    fixture("rock", floor=False, offset=(0, 0.02, 0), size=0.085, glow=2.5),
    fixture("spike", floor=False, material="stone", offset=(0, -0.04, 0), count=8, size=0.19, width=0.5, volume="ring",
            radius=0.1, focus=0.8),
    fixture("rock", floor=False, material="metal", offset=(0, -0.55, 0), size=0.02, width=2.2),
)
# fmt: on


@recipe("loop", reach=0, staging=Staging(actors=False, behind=0.4, beyond=0.4, height=2.1), prop=PROP)
async def torch(fx: Cast, prop: str) -> None:
    """A torch to plant, hang or carry; its place is the foot of its flame."""
    await stand(fx, flame, handle, prop)

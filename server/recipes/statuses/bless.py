from emberwire.server import Card, Cast, Coat, Decal, Light, Particles, Shell, Strip, adjust, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, last

_OVERHEAD = (0, 0.22, 0)

# fmt: off
BLESSED = unstyled(
    # A shaft comes down, and leaves a halo.
    Shell("streaks", site="target", offset=(0, 2, 0), axis="down", life=0.7, size=0.55, length=5, rise=0.2,
          profile=(0.3, 0.8, 1.3), detail=3, flow=1.5, glow=2.4),
    Card("flash", site="target", offset=_OVERHEAD, delay=0.1, life=0.25, size=0.8, fade=0.9, glow=2.5),
    Coat("halo", held=True, rise=0.5, life=0.6, detail=12, flow=0.45, glow=1.3, opacity=0.7),
    # It leans on a tiny orbit, so that it shows as a ring even from level with it.
    *adjust([
        Card("ring", size=0.33, width=0.45, rough=0, glow=4, opacity=0.6, heat=1.1),
        Shell("glass", size=0.3, length=0.035, glow=6, heat=1.6),
        Shell("streaks", size=0.3, length=0.3, profile=(1, 1.1, 1.35), detail=3, flow=0.2, spin=0.5, glow=1),
    ], site="target", offset=_OVERHEAD, axis="out", orbit=0.01, tilt=1.25, held=True, delay=0.1, rise=0.3, life=0.5,
       grow=(2.2, 2)),
    Shell("streaks", held=True, rise=0.6, life=0.6, size=0.85, length=3.4, profile=(1, 0.7, 0.4), detail=3, flow=0.08,
          spin=0.15, glow=0.25, heat=1.2, importance="garnish"),
    Strip("ribbon", site="head", bend=0.3, strands=2, spiral=1.25, travel=1.7, held=True, count=2, window=2.2, life=2.1,
          size=0.04, length=0.55, rough=0.2, fade=0.3, glow=1.7),
    Particles("leaf", site="target", offset=(0, 0.3, 0), rate=5, life=(2.2, 3), size=(0.05, 0.09), volume="ring",
              radius=(0.45, 0.8), gravity=1.1, drag=1.8, curl=0.7, swirl=0.7, spin=1.2, stretch=0.07, rise=0.3,
              fade=0.3, glow=1.4, opacity=0.9, heat=1.7, cool=0.1),
    Particles("star", site="body", rate=9, life=(0.6, 1.1), size=(0.05, 0.14), radius=0.3, gravity=-0.4, spin=1,
              rise=0.25, glow=3, cool=0.2),
    Particles("mote", rate=80, life=(1.2, 2.2), size=(0.002, 0.007), volume="ring", radius=(0.4, 0.8), gravity=-1.2,
              drag=1.2, swirl=0.6, rise=0.3, glow=5, cool=0.2, flicker=0.5),
    Decal("sunburst", held=True, rise=0.4, life=0.7, size=1.15, detail=12, spin=0.2, glow=0.4),
    Light(site="target", offset=(0, 0.4, 0), held=True, rise=0.3, life=0.6, size=4.5, glow=3.5),
    # It goes back up.
    Particles("star", cue="release", site="body", count=26, window=0.25, life=(0.5, 0.9), size=(0.05, 0.15), radius=0.2,
              gravity=-5, spin=2, rise=0.08, glow=3),
    Particles("spark", cue="release", site="body", count=140, window=0.3, life=(0.4, 0.9), size=(0.003, 0.009),
              radius=0.2, gravity=-7, stretch=0.04, glow=5),
)
# fmt: on


@recipe("status", element="light", staging=close_up(2.4, 2.7), duration=DURATION)
async def bless(fx: Cast, duration: float) -> None:
    """A halo gilds the body, and feathers drift down round it."""
    fx.wear(BLESSED)
    await last(fx, duration)

from dataclasses import replace

from emberwire.server import PROGRESS, Cast, Coat, Palette, Param, Particles, adjust, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, EATEN_EDGE, close_up, fill, last

ASH = Palette("#77727a", "#3a363e", "#141216")

# fmt: off
# All but the coat is shed by the front, which stops at either end. So nothing at all is left.
CRUMBLING = unstyled(
    Coat("dissolve", held=True, travel=PROGRESS, life=0.5, fade=0.1, width=0.06, detail=14, rough=1, glow=2.6,
         opacity=1, cool=0),
    *adjust([
        Particles("spark", rate=1100, life=(0.3, 1.3), size=(0.0015, 0.006), radius=(0, 0.17), speed=(0.1, 0.6),
                  gravity=-1.5, drag=1.5, curl=2.6, swirl=1.2, stretch=0.008, glow=6, cool=0.75, flicker=0.4),
        Particles("leaf", rate=110, life=(0.6, 1.3), size=(0.018, 0.05), grow=(1, 0.4), ease=1, radius=(0, 0.16),
                  speed=0.4, gravity=-1.5, drag=1.5, curl=2.6, spin=5, fade=0.2, glow=1.8, opacity=2, cool=1.1),
        Particles("chip", rate=110, life=(0.9, 1.6), size=(0.012, 0.036), radius=(0, 0.16), speed=0.4, gravity=-1,
                  drag=1.5, curl=2.2, spin=5, fade=0.3, colors=ASH, glow=0, opacity=3),
        Particles("haze", rate=16, life=(0.4, 0.8), size=(0.14, 0.26), grow=(0.6, 1.3), gravity=-2, drag=1.5, spin=1,
                  rise=0.1, glow=0.8, opacity=0.2, heat=0.7, importance="garnish"),
    ], site="head", travel=PROGRESS, run=EATEN_EDGE, strands=16, bend=-0.17),
)
# fmt: on


@recipe(
    "status",
    element="fire",
    staging=replace(close_up(0.85), loops=False),
    duration=DURATION,
    seconds=Param(1.8, 0, 600, vary=(1.8, 1.8), doc="how long the body takes to go, unless `progress` is given"),
)
async def dissolve(fx: Cast, duration: float, seconds: float) -> None:
    """The body burns away to embers from the head down, and is gone until this ends."""
    fill(fx, seconds)
    fx.wear(CRUMBLING)
    await last(fx, duration)

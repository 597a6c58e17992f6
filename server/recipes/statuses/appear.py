from dataclasses import replace

from emberwire.server import PROGRESS, Card, Cast, Coat, Decal, Light, Param, Particles, Shell, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, EATEN_EDGE, USUAL_HEIGHT, close_up, fill, last, spawnable

_RISING = EATEN_EDGE[::-1]

# fmt: off
_HOOP = Card("ring", site="head", travel=PROGRESS, run=(0, 1.1), axis="up", held=True, rise=0.15, life=0.3, size=0.62,
             grow=(0.3, 1.5), width=0.2, rough=0, glow=2.2)
ARRIVING = unstyled(
    Coat("dissolve", held=True, travel=PROGRESS, run=(1, 0), life=0.1, fade=0.1, width=0.07, rough=0, glow=2,
         opacity=0.9, cool=0),
    Decal("circle", held=True, rise=0.25, life=0.6, size=0.95, grow=(0.7, 1.15), spin=1, motif="squares", detail=4,
          glow=1.5, opacity=0.4),
    Shell("streaks", held=True, rise=0.25, life=0.35, size=0.62, length=2.8, detail=4, flow=-1.2, glow=0.6),
    # The body is rained down as light, and lands on the edge.
    Particles("spark", site="head", travel=PROGRESS, run=_RISING, strands=16, bend=-0.17, offset=(0, 0.9, 0),
              axis="down", rate=170, life=(0.2, 0.28), size=(0.003, 0.009), radius=(0, 0.2), speed=(2.5, 3.5), focus=1,
              stretch=0.05, rise=0.12, fade=0.1, glow=5, cool=0),
    Particles("flare", site="head", travel=PROGRESS, run=_RISING, strands=16, rate=36, life=(0.3, 0.6),
              size=(0.08, 0.2), radius=0.2, gravity=-1, rise=0.1, glow=2.5, importance="garnish"),
    Coat("rim", cue="release", life=0.5, fade=1, glow=2, opacity=0.5),
    Decal("ring", cue="release", life=0.45, size=1.8, grow=(0.4, 1), width=0.15, rough=0, glow=1.6),
    Particles("star", cue="release", site="body", count=16, window=0.3, life=(0.3, 0.5), size=(0.06, 0.16), radius=0.2,
              gravity=-1, rise=0.08, glow=3),
)
SCANNER = unstyled(
    _HOOP,
    replace(_HOOP, run=(0, 1.3), size=0.45, width=0.08, glow=1.4),
    replace(_HOOP, run=(0, 0.85), size=0.52, width=0.08, glow=1.2),
    Light(site="head", travel=PROGRESS, held=True, rise=0.2, life=0.4, size=4, glow=3.5),
)
# fmt: on


async def _end_when_whole(fx: Cast) -> None:
    await fx.until_full()
    fx.finish()


@recipe(
    "status",
    element="water",
    staging=close_up(0.85),
    duration=DURATION,
    seconds=Param(1.4, 0, 600, vary=(1.4, 1.4), doc="how long the body takes to form, unless `progress` is given"),
)
async def appear(fx: Cast, duration: float, seconds: float) -> None:
    """Hoops of light build the body from the feet up; it ends when the body is whole."""
    fill(fx, seconds)
    fx.wear(ARRIVING)
    # As `wear`, but with no bend, so that the hoops climb the body's middle.
    height = fx.body(fx.target).height
    feet, crown = (fx.beside(fx.target, (0, side * height / 2, 0)) for side in (-1, 1))
    fx.spawn(SCANNER, feet, crown, scale=spawnable(fx, height / USUAL_HEIGHT))
    fx.fork(_end_when_whole(fx))
    await last(fx, duration)

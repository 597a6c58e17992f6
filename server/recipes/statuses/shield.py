from dataclasses import replace

from emberwire.server import Card, Cast, Coat, Light, Param, Particles, Shell, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, USUAL_HEIGHT, close_up, last, spawnable

_RADIUS = 1.12

# fmt: off
_CELLS = Shell("honeycomb", form="ball", size=_RADIUS, detail=5)
SHIELDED = unstyled(
    Coat("rim", held=True, rise=0.3, life=0.3, glow=0.45),
    # Its cells show only as it forms, is struck and breaks. In between it is clear.
    replace(_CELLS, site="middle", life=0.9, rise=0.35, fade=0.6, glow=1.6),
    Shell("glass", form="ball", site="middle", held=True, rise=0.3, life=0.12, size=_RADIUS, grow=(0.7, 1.05), detail=2,
          flow=0.06, rough=0.25, glow=0.9, opacity=0.1),
    Card("plate", site="middle", axis="out", orbit=_RADIUS, revolve=0.9, strands=3, count=3, held=True, delay=0.2,
         rise=0.25, life=0.3, size=0.3, grow=(0.2, 1.3), glow=1.5, opacity=0.6),
    Particles("mote", site="middle", rate=50, life=(0.6, 1.2), size=(0.004, 0.01), radius=_RADIUS, attached=True,
              rise=0.3, glow=4, flicker=0.6, importance="garnish"),
    Light(site="middle", held=True, rise=0.3, life=0.3, size=3.5, glow=1.5),
    replace(_CELLS, cue="release", site="middle", life=0.4, grow=(1, 1.1), fade=0.2, glow=1.8),
    Particles("shard", cue="release", site="middle", count=90, window=0.25, life=(0.4, 0.8), size=(0.04, 0.12),
              radius=_RADIUS, speed=(0.5, 2.2), gravity=6, bounce=0.3, spin=6, fade=0.3, glow=1.3, opacity=0.5),
)
# Its source is the shield's middle, and its target is the way that the blow came from.
STRUCK = unstyled(
    replace(_CELLS, kind="pulse", life=0.6, fade=0.3, glow=2.4),
    Card("flash", lead=_RADIUS, life=0.13, size=0.65, fade=0.9, glow=3),
    Card("ring", lead=_RADIUS, axis="forward", life=0.3, size=0.6, grow=(0.2, 1), width=0.25, rough=0, glow=2),
    Particles("spark", lead=_RADIUS, axis="forward", count=60, life=(0.2, 0.5), size=(0.004, 0.011), volume="ring",
              speed=(2, 7), focus=0.35, gravity=5, drag=3, stretch=0.018, glow=7),
    Light(lead=_RADIUS, life=0.25, size=4, glow=7),
)
# fmt: on


async def _ripple(fx: Cast, scale: float) -> None:
    while True:
        point = await fx.struck()
        toward = (point - fx.where(fx.target)).unit()
        fx.spawn(STRUCK, fx.target, fx.beside(fx.target, toward), seconds=0, scale=scale)


@recipe(
    "status",
    element="wind",
    strikable=True,
    staging=close_up(1.9),
    duration=DURATION,
    size=Param(1, 0.5, 5, vary=(1, 1), doc="times the smallest bubble that clears the body"),
)
async def shield(fx: Cast, duration: float, size: float) -> None:
    """A clear bubble with circling plates, which ripples where it is struck."""
    radius, height = fx.body(fx.target)
    tall = height / USUAL_HEIGHT
    scale = spawnable(fx, size * max(tall, 1.6 * radius / _RADIUS))
    fx.wear(SHIELDED, scale=scale / tall)
    fx.fork(_ripple(fx, scale))
    await last(fx, duration)

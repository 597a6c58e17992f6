import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import UP, Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import calling_down, level_direction
from .groundwork import BUFFETED, CLOUD, DUST, QUAKE, footing, grind, shifted

_USUAL_RADIUS = 3.2
_CEILING = 4.6
_GATHER = 0.6  # The weather starts this long after the cloud,
_FIRST_HIT = 1.0  # and has reached the floor by now.
_TICK = 0.4

# fmt: off
_BILLOWS = Particles("smoke", life=(1.3, 1.7), size=(0.7, 1.15), grow=(0.6, 1.15), volume="ring", swirl=2.5,
                     attract=0.8, drag=1.5, spin=0.4, rise=0.25, fade=0.3, colors=CLOUD, glow=0, opacity=5, cool=0)
_CLOUD = [
    replace(_BILLOWS, offset=(0, -0.1, 0), rate=34, radius=(1, 3.1)),
    replace(_BILLOWS, offset=(0, 0.55, 0), rate=14, radius=(0.2, 1.9), size=(0.9, 1.3)),
    # Bright bands wind round its underside, and make it turn.
    Shell("bands", offset=(0, -0.75, 0), held=True, life=0.5, size=3.3, grow=(0.3, 1.2), length=1.3,
          profile=(0.55, 0.95, 1.08), rise=0.7, detail=3, flow=0.3, spin=3, rough=0.72, glow=1.5, opacity=2.5,
          heat=0.8),
    Particles("glow", offset=(0, -0.1, 0), rate=9, life=0.4, size=(1.3, 1.8), volume="ring", radius=(0.5, 2),
              rise=0.08, fade=0.8, glow=2, heat=0.7),
    Light(offset=(0, -2.2, 0), held=True, life=0.6, size=8, rise=0.6, glow=8),
]
_SHADOW = [
    Decal("ring", held=True, life=0.6, size=3.35, grow=(0.6, 1), rise=0.6, width=0.06, detail=12, rough=0.3, glow=1,
          opacity=0.5),
    replace(BUFFETED, delay=_FIRST_HIT - 0.1, size=_USUAL_RADIUS, revolve=14, glow=0.35),
]
_DOWNBURST = [
    Shell("flames", axis="down", offset=(0, _CEILING, 0), life=0.4, size=1.1, grow=(1, 0.5), length=7,
          profile=(1.8, 0.6, 0.8), rise=0.06, detail=3, flow=3, rough=0.8, fade=0.2, glow=1.5, opacity=0.8),
    Strip("beam", axis="down", offset=(0, _CEILING, 0), life=0.3, size=0.6, length=_CEILING, rise=0.03, flow=4,
          rough=0.7, profile=(1.5, 0.8, 1.1), throb=0, glow=2, opacity=1),
    Card("ring", axis="up", offset=(0, _CEILING - 0.3, 0), life=0.6, size=4.4, grow=(0.3, 1), width=0.2, glow=1.5),
    Decal("ring", life=0.5, size=3.8, grow=(0.2, 1), ease=4, width=0.3, rough=0.9, glow=1.6),
    Light(offset=(0, 1.5, 0), life=0.6, size=10, glow=22, importance="essential"),
    replace(FLINCH, axis="down", size=_USUAL_RADIUS, glow=1.3),
    DUST,
    *QUAKE,
]
# fmt: on


@look
def tempest(element: Element) -> list[Layer]:
    """From the middle of the floor that it covers to the rim."""
    ending = [*_DOWNBURST, *adjust(element.eruption, scale=0.8, site="fan"), *element.mark]
    return [
        *shifted(_CLOUD, up=_CEILING),
        *_SHADOW,
        *adjust(element.weather, delay=_GATHER),
        *adjust(ending, cue="finish"),
    ]


@recipe(
    element="thunder",
    staging=Staging(beyond=4.0, height=6.4, aside=4.6, pitch=10, moment=1.9),
    ticks=Count(3, 0, 100, vary=(3, 5), doc="hits between the first and the last, 0.4 s apart"),
    radius=Param(_USUAL_RADIUS, 0.5, 30, vary=(2.9, 3.5), doc="in metres at scale 1"),
)
async def storm(fx: Cast, ticks: int, radius: float) -> None:
    """A cloud gathers over the target, lets fall the element's own weather, and ends in a downburst."""
    foot, seconds = footing(fx, fx.target), _FIRST_HIT + (ticks + 1) * _TICK
    rim = foot - level_direction(fx) * (radius * fx.scale)
    fx.spawn(calling_down, fx.hand, fx.target, seconds=seconds)
    fx.spawn(tempest, foot, rim, seconds=seconds, scale=radius / _USUAL_RADIUS, roll=math.tau)
    await fx.wait(_GATHER)
    fx.emit("release")
    await fx.wait(_FIRST_HIT - _GATHER)
    await grind(fx, foot + UP, ticks=ticks, interval=_TICK, direction=-UP)
    fx.hit(foot + UP, power=1.4, direction=-UP, hitstop=0.06)

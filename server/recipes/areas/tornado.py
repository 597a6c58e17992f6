import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell
from emberwire.server import UP, Cast, Count, Element, Param, Staging, adjust, look, recipe

from .casting import level_direction, pointing
from .groundwork import BUFFETED, CLOUD, DUST, THROWN, footing, grind, rubble, shed, shifted

_HEIGHT = 5.0
_WANDER = 1.1  # Seconds from its birth to the target.
_RUN_UP = 4.2  # It is born no further than this from the target.
_TICK = 0.25
_TIERS = ((0.9, 1.0), (2.1, 1.4), (3.2, 2.1))  # The heights and radii at which the element is whirled round.

# fmt: off
_WALL = Shell("bands", held=True, life=0.3, size=1.5, grow=(0.25, 1.7), length=_HEIGHT * 1.1,
              profile=(0.16, 0.42, 1.9), sway=0.85, rise=0.7, detail=5, flow=0.9, spin=11)
_FUNNEL = [
    replace(_WALL, size=1.2, length=_HEIGHT * 0.95, life=0.15, rough=0.1, detail=3, spin=7, glow=0.9,
            opacity=2.5, heat=0.2),
    replace(_WALL, rough=0.55, detail=7, glow=1.5, opacity=1.4, heat=0.85),
    replace(_WALL, size=1.85, profile=(0.25, 0.48, 1.8), rough=0.95, detail=9, spin=17, glow=2, heat=1.2),
    # A wall of flame is what elements restyle most, into water, bolts or dust.
    replace(_WALL, kind="flames", length=_HEIGHT * 0.95, size=1.4, twist=1.2, detail=2, flow=1.5, rough=1, spin=5,
            glow=1.3, opacity=0.8),
    Shell("bands", held=True, life=0.3, size=1.2, grow=(0.3, 1.6), length=1, profile=(0.5, 0.9, 1.5), rise=0.3,
          detail=2, spin=14, rough=0.8, glow=1.2, opacity=0.8, heat=0.8),
    Particles("spark", rate=350, life=(0.8, 1.3), size=(0.006, 0.015), attached=True, volume="ring", radius=(0.6, 1.4),
              speed=1, gravity=-11, attract=16, swirl=13, drag=1.8, stretch=0.03, glow=6),
    Particles("smoke", offset=(0, 0.25, 0), rate=24, life=(0.5, 0.9), size=(0.3, 0.5), grow=(0.6, 1.4), volume="ring",
              radius=0.6, speed=1.5, gravity=-1, swirl=10, drag=2, spin=3, rise=0.1, glow=0, opacity=0.6, cool=0,
              importance="garnish"),
    Particles("smoke", offset=(0, _HEIGHT - 0.55, 0), delay=0.3, rate=34, life=(0.7, 1), size=(0.6, 0.9),
              attached=True, volume="ring", radius=(1.5, 2.4), attract=7, swirl=11, drag=2.5, spin=2, rise=0.25,
              colors=CLOUD, glow=0, opacity=3, cool=0),
    Decal("swirl", held=True, life=0.5, size=2.4, grow=(0.3, 1.3), rise=0.3, spin=8, glow=0.8, opacity=0.7),
    Light(offset=(0, 1.6, 0), held=True, life=0.4, size=8, rise=0.4, glow=11),
]
_FLING = [
    # The funnel leaps off the floor: an orbit tilted upright is a straight climb.
    replace(_WALL, site="target", held=False, life=0.55, orbit=(0.01, 3.5), tilt=math.pi / 2, travel=0.55, size=1.6,
            grow=(1, 1.8), length=4, rise=0, rough=0.4, detail=6, fade=0.3, glow=2, opacity=1),
    Shell("streaks", site="target", life=0.3, size=1.2, length=6.5, profile=(0.5, 0.8, 1.4), rise=0.05, detail=4,
          flow=3, glow=3),
    Card("ring", site="target", axis="up", offset=(0, 1, 0), life=0.35, size=2.6, grow=(0.3, 1), width=0.25, glow=1.8),
    Card("ring", site="target", axis="up", offset=(0, 2.5, 0), delay=0.05, life=0.35, size=3.2, grow=(0.3, 1),
         width=0.2, glow=1.8),
    Card("ring", site="target", axis="up", offset=(0, 4, 0), delay=0.1, life=0.35, size=3.8, grow=(0.4, 1), width=0.15,
         glow=1.8),
    Particles("spark", site="target", count=300, life=(0.5, 1.2), size=(0.006, 0.016), volume="ring", radius=1.2,
              length=3.5, speed=(8, 18), swirl=14, gravity=3, drag=2.5, stretch=0.025, glow=7),
    Light(site="target", offset=(0, 1.5, 0), life=0.5, size=9, glow=20, importance="essential"),
    Screen("shake", site="target", life=0.3, glow=0.8),
    *adjust([DUST, THROWN], site="target"),
]
# fmt: on


@look
def funnel(element: Element) -> list[Layer]:
    """Along the floor, from where it is born to where it blows itself out."""
    carried = replace(rubble(element, count=0, size=0.22, speed=1), rate=14, life=1.3, attached=True, gravity=-11)
    whirled = [*_FUNNEL, replace(carried, radius=1.3, attract=16, swirl=12, drag=1.8)]
    for height, radius in _TIERS:
        streamer = adjust(shed(element), scale=0.7, orbit=radius, strands=2, revolve=12 - height, inherit=0.25)
        whirled += shifted(adjust(streamer, delay=height * 0.08), up=height)
    # Every layer keeps to the same journey, however late it starts.
    riding = [replace(layer, site="head", travel=_WANDER - layer.delay, pace="smooth", spiral=0) for layer in whirled]
    blown_out = [*shifted(adjust(element.spray, scale=1.5, axis="up"), up=1.4), *element.mark]
    return [
        *riding,
        replace(BUFFETED, site="target", delay=_WANDER - 0.2, glow=0.7),
        *adjust([*_FLING, *adjust(blown_out, site="target")], cue="finish"),
    ]


@recipe(
    element="wind",
    staging=Staging(beyond=2.6, height=5.5, moment=1.5),
    ticks=Count(3, 0, 80, vary=(3, 5), doc="hits between the first and the fling, four a second"),
    height=Param(_HEIGHT, 1, 50, vary=(4.6, 5.5), doc="in metres at scale 1; its width is in proportion"),
    swerve=Param(1.0, -10, 10, vary=(-1.4, 1.4), doc="metres by which it strays to one side on its way"),
)
async def tornado(fx: Cast, ticks: int, height: float, swerve: float) -> None:
    """A snaking funnel wanders onto the target, grinds, and flings it into the air."""
    foot, seconds = footing(fx, fx.target), _WANDER + (ticks + 1) * _TICK
    start = foot - level_direction(fx) * min(fx.distance * 0.7, _RUN_UP * fx.scale)
    fx.spawn(pointing, fx.hand, fx.target, seconds=seconds)
    fx.spawn(funnel, start, foot, seconds=seconds, scale=height / _HEIGHT, bend=swerve * fx.scale, roll=math.pi / 2)
    fx.emit("release")
    await fx.wait(_WANDER)
    await grind(fx, foot + UP, ticks=ticks, interval=_TICK, direction=UP)
    fx.hit(foot + UP, power=1.5, direction=UP + level_direction(fx) * 0.4, hitstop=0.06)

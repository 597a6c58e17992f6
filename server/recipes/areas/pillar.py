from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Particles, Screen, Strip
from emberwire.server import UP, Cast, Count, Element, Param, Staging, adjust, look, recipe

from .blasting import BILLOW, LAUNCHED, SMOKE, SPARKS, crater, crust, jets, rolling, sooty, streamers
from .casting import calling_up
from .groundwork import BUFFETED, QUAKE, footing, grind, rubble, shifted

_USUAL_RADIUS = 1.2
_BODY = 2.0  # How far up the element's own stream goes.
_TICK = 0.25


@look
def omen(element: Element) -> list[Layer]:
    """The floor swells, splits and spits."""
    # fmt: off
    return [
        Decal("cracks", held=True, life=1.4, size=2.6, grow=(0.25, 1), rise=WHOLE, ease=1.5, detail=3, glow=4,
              opacity=1.5),
        *adjust([crater(element, radius=0.95, size=0.26)], held=True, attached=True, life=0.1, rise=0.5, cool=0),
        Particles("flame", rate=45, life=(0.15, 0.3), size=(0.1, 0.24), volume="ring", radius=(0.6, 1.4), speed=(2, 7),
                  focus=0.85, drag=4, stretch=0.06, glow=1.8, opacity=1.5, heat=1.15),
        replace(SPARKS, count=0, rate=300, life=(0.3, 0.6), volume="ring", radius=(0.3, 1.5), speed=(2, 7), focus=0.8),
        replace(SMOKE, offset=(0, 0.15, 0), count=0, rate=20, life=(0.5, 0.8), size=(0.25, 0.4), volume="ring",
                radius=1.3, speed=(1, 2.5), focus=0.4, drag=2, opacity=3),
        Light(offset=(0, 0.4, 0), held=True, life=0.1, size=6, rise=WHOLE, glow=9),
        replace(BUFFETED, glow=0.35),
    ]
    # fmt: on


def _gout(element: Element) -> list[Layer]:
    """One cough of the vent, already at its full height. It is born above the victim's head, to leave it in sight."""
    # fmt: off
    plume = replace(BILLOW, offset=(0, 2.9, 0), count=30, life=(0.3, 0.6), size=(0.55, 0.95), volume="ring",
                    radius=(0.3, 1.1), length=1.3, speed=(3, 8), focus=0.6, drag=5, stretch=0.03)
    lobes = Card("fireball", offset=(0, 3.4, 0), count=7, strands=7, orbit=(1.3, 1.9), tilt=0.5, travel=0.5, pace="out",
                 radius=0.7, life=(0.4, 0.6), size=(0.55, 0.9), grow=(0.75, 1.15), fade=0.4)
    return [
        *rolling(element, plume, heat=1.25),
        crust(element, lobes),
        replace(jets(count=5, tilt=1.15, length=3.7, width=0.6, life=0.26, phase=0.6), offset=(0, 1, 0), orbit=0.8),
        replace(SPARKS, count=600, volume="ring", radius=(0.3, 1.5), length=4.5, speed=(4, 14), focus=0.62, gravity=12),
        replace(rubble(element, count=12, size=0.24, speed=9, radius=1.2), length=3, focus=0.7),
        Light(offset=(0, 1.5, 1), life=0.5, size=9, glow=22),
    ]
    # fmt: on


@look
def column(element: Element) -> list[Layer]:
    """From the floor upward."""
    # fmt: off
    geyser = replace(BILLOW, offset=(0, 2.9, 0), count=0, rate=84, life=(0.4, 0.62), size=(0.5, 0.85), grow=(0.55, 1.3),
                     volume="ring", radius=(0.1, 0.6), speed=(5, 11), focus=0.78, drag=3.6, stretch=0.04, rise=0.03)
    return [
        *_gout(element),
        *adjust(element.eruption, scale=0.6, volume="ring", radius=2.2),
        *rolling(element, geyser, heat=1.3),
        # A little off centre, so that from one side the victim shows dark against it.
        Strip("beam", offset=(0, 0, -0.6), held=True, life=0.16, size=1.25, grow=(1.2, 0.5), length=6.4, rise=0.04,
              profile=(0.8, 0.9, 0), throb=0.4, detail=14, flow=5, rough=1.1, glow=1.8, opacity=3, heat=1.15),
        Particles("flame", rate=30, life=(0.25, 0.4), size=(0.12, 0.24), volume="ring", radius=(0.9, 1.1),
                  speed=(9, 17), focus=0.8, drag=2, stretch=0.045, fade=0.2, glow=1.8, opacity=1.5, heat=1.25),
        replace(SMOKE, offset=(0, 3.9, 0), count=0, rate=18, life=(0.8, 1.3), size=(0.6, 0.95), volume="ring",
                radius=(0.6, 1.4), length=0.7, speed=(1.5, 4), focus=0.3, drag=2.5, opacity=8),
        # What goes up comes down all round.
        replace(SPARKS, offset=(0, 3.5, 0), count=0, rate=600, life=(0.7, 1.3), radius=0.8, speed=(3, 9), focus=0.5,
                gravity=14, drag=1),
        replace(rubble(element, count=0, size=0.2, speed=11, radius=0.9), rate=16, life=(1.3, 1.7), focus=0.76, glow=3),
        crater(element, radius=1.35, size=0.45, life=2.6),
        sooty(element, replace(BILLOW, floor=True, offset=(0, 0.2, 0), count=26, life=(0.3, 0.55), size=(0.25, 0.5),
                               volume="ring", radius=1.6, speed=(3, 5), drag=4.5)),
        *shifted(adjust(element.stream, scale=1.3), up=2.4),
        Light(offset=(0, 0.4, 0), held=True, life=0.6, size=10, glow=14, importance="essential"),
        replace(LAUNCHED, held=True, life=0.7),
        replace(BUFFETED, glow=0.7),
        *QUAKE,
        *adjust([*adjust(_gout(element), scale=1.1), Screen("shake", life=0.3, glow=0.7)], cue="finish"),
        replace(streamers(element, count=6, tilt=0.35, reach=3.4), offset=(0, 2.9, 0), cue="finish"),
        *adjust(element.mark, scale=1.2, cue="finish"),
    ]
    # fmt: on


@recipe(
    element="fire",
    staging=Staging(beyond=3, height=6.6, aside=2.6, pitch=8, moment=1.1),
    warning=Param(0.7, 0.05, 10, vary=(0.6, 0.85), doc="seconds before it erupts"),
    ticks=Count(2, 0, 40, vary=(2, 3), doc="hits between the first and the last, four a second"),
    radius=Param(_USUAL_RADIUS, 0.2, 20, vary=(1.05, 1.35), doc="in metres at scale 1; its height is in proportion"),
)
async def pillar(fx: Cast, warning: float, ticks: int, radius: float) -> None:
    """The floor splits under the target, and a geyser full of rocks carries it into the air."""
    size, foot = radius / _USUAL_RADIUS, footing(fx, fx.target)
    fx.spawn(calling_up, fx.hand, fx.target, seconds=warning + (ticks + 1) * _TICK)
    fx.spawn(omen, foot, seconds=warning, scale=size)
    await fx.wait(warning)
    fx.emit("release")
    fx.spawn(column, foot, foot + UP * (_BODY * size * fx.scale), seconds=(ticks + 1) * _TICK, scale=size)
    await grind(fx, foot + UP, ticks=ticks, interval=_TICK, direction=UP)
    fx.hit(foot + UP, power=1.4, direction=UP, hitstop=0.06)

import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Solids, Strip
from emberwire.server import UP, Cast, Count, Element, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .blasting import BILLOW, LAUNCHED, SMOKE, SPARKS, crater, jets, rolling, sooty
from .casting import calling_down, level_direction
from .groundwork import CLOUD, DUST, QUAKE, footing, rubble, shed, shifted

_FALL = 0.4
_LAST_FALL = 0.56
_STILLNESS = 0.36  # Before the last rock.
_UNSEEN = 1.6  # Rocks start this many times their path beyond its source, so that previews do not frame the sky.
_GOLDEN_ANGLE = 2.39996
_HITSTOPS = {"first": 0.03, "link": 0.0, "final": 0.07}


@look
def omen(element: Element) -> list[Layer]:
    """Cinders slant down from high beyond the source, and the floor at the target darkens and splits."""
    # fmt: off
    return [
        Particles("spark", axis="forward", lead=-6, rate=70, life=(0.7, 1.1), size=(0.005, 0.014), volume="ring",
                  radius=(1.5, 4), length=3, speed=(9, 15), focus=1, bounce=0.25, stretch=0.02, rise=0.1, fade=0.2,
                  glow=6),
        Decal("circle", site="target", held=True, life=0.12, size=2.6, grow=(0.85, 1.08), rise=0.45, spin=-0.35,
              glow=0.9, opacity=0.8, heat=0.7),
        Light(held=True, life=0.4, size=12, rise=0.5, glow=6),
    ]
    # fmt: on


def _falling(element: Element) -> list[Layer]:
    """All that burns is behind the rock, which would otherwise be lost in it."""
    # fmt: off
    wake = replace(BILLOW, site="head", lead=-1.7, count=0, rate=150, life=(0.25, 0.5), size=(0.5, 0.8), radius=0.25,
                   speed=1, inherit=0.12, drag=3, grow=(1, 0.9), cool=0.9)
    return [
        Solids("rock", material=element.matter, site="head", axis="forward", count=1, held=True, attached=True,
               planted=True, size=1.05, focus=0.6, spin=4, glow=3.5, heat=0.68, cool=0),
        Strip("ribbon", site="head", lead=-0.7, held=True, life=0.14, size=1.05, length=0.34, flow=3, rough=0.85,
              glow=2, opacity=3, heat=1.3),
        Particles("flame", site="head", axis="back", lead=-0.75, rate=90, life=(0.1, 0.2), size=(0.2, 0.36),
                  attached=True, volume="ring", radius=0.85, speed=(7, 12), focus=0.9, stretch=0.04, glow=2, opacity=2,
                  heat=1.25),
        sooty(element, wake),
        replace(SMOKE, site="head", lead=-2.4, count=0, rate=110, life=(0.6, 1), size=(0.65, 0.95), grow=(0.8, 1.4),
                radius=0.2, speed=0.4, rise=0.15, opacity=5),
        *adjust(shed(element), scale=1.3, lead=-1.5, importance="garnish"),
        Light(site="head", lead=1.5, offset=(0, 0, 1), held=True, life=0.06, size=8, glow=14),
    ]
    # fmt: on


def _landing(element: Element, more: list[Layer]) -> list[Layer]:
    # fmt: off
    splash = [
        replace(jets(count=7, tilt=0.95, length=3, width=0.5, life=0.26), orbit=0.6),
        replace(SPARKS, offset=(0, 0.3, 0), count=320, life=(0.3, 1.1), radius=(0.3, 1.4), speed=(4, 15), focus=0.55),
        sooty(element, replace(BILLOW, offset=(0, 0.3, 0), count=16, life=(0.3, 0.55), size=(0.45, 0.75),
                               volume="ring", radius=1, speed=(3, 6), focus=0.25, drag=5, heat=0.6)),
        Light(offset=(0, 0.8, 0), life=0.6, size=8, glow=24, importance="essential"),
    ]
    # fmt: on
    falling = adjust(_falling(element), run=(-_UNSEEN, 0.9))
    return [*falling, *adjust([*splash, *element.mark, *more], site="target", cue="finish")]


@look
def rock(element: Element) -> list[Layer]:
    spray = shifted(adjust(element.spray, scale=1.8, axis="up"), up=0.3)
    thrown = rubble(element, count=8, size=0.28, speed=9)
    return _landing(element, [*spray, thrown, replace(FLINCH, size=4, glow=0.6)])


@look
def last_rock(element: Element) -> list[Layer]:
    # fmt: off
    curtain = replace(BILLOW, offset=(0, 0.3, 0), count=24, life=(0.25, 0.5), size=(0.4, 0.7), volume="ring",
                      radius=(1.2, 1.9), length=0.9, speed=(3, 13), focus=0.58, gravity=3, drag=4.5, stretch=0.05)
    return _landing(element, [
        Card("fireball", offset=(0, 0.3, 0), life=0.12, size=1.1, detail=3, glow=3, opacity=12, heat=2, cool=0.4),
        sooty(element, replace(jets(count=11, tilt=0.75, length=3.6, width=0.7, life=0.4, phase=0.3), orbit=1, glow=3,
                               opacity=8, heat=0.6)),
        Particles("chip", count=160, life=(0.7, 1.4), size=(0.03, 0.11), volume="ring", radius=(1, 2.2), length=2.4,
                  speed=(4, 11), focus=0.55, gravity=13, drag=1, bounce=0.3, spin=7, fade=0.1, colors=CLOUD, glow=0,
                  opacity=20, cool=0),
        *rolling(element, curtain),
        *adjust(element.flourish, scale=1.1),
        *shifted(element.burst, up=0.7),
        replace(SPARKS, offset=(0, 0.4, 0), count=800, radius=(1, 2.6), speed=(4, 15), focus=0.5),
        replace(rubble(element, count=20, size=0.22, speed=8), radius=(1, 2), length=1.6),
        crater(element, radius=1.45, size=0.42),
        *adjust(element.mark, scale=1.4),
        replace(DUST, radius=1.8, speed=(2, 4)),
        *QUAKE,
        LAUNCHED,
    ])
    # fmt: on


@recipe(
    staging=Staging(behind=1.4, beyond=3.8, height=6.2, aside=2.4, pitch=8, moment=2.04),
    count=Count(5, 1, 24, vary=(4, 6), doc="rocks, the last included"),
    radius=Param(2.0, 0, 30, vary=(1.7, 2.3), doc="how far from the target the small rocks land, in metres"),
    warning=Param(0.55, 0, 5, vary=(0.45, 0.7), doc="seconds before the first rock appears"),
    interval=Param(0.17, 0.02, 2, vary=(0.14, 0.21), doc="seconds between rocks"),
)
async def meteor(fx: Cast, count: int, radius: float, warning: float, interval: float) -> None:
    """Burning rocks fall from high in the sky; the last is the largest, and leaves a crater."""
    ahead, centre = level_direction(fx), footing(fx, fx.target)
    sky = centre + (UP * 3.2 - ahead * 2.7 + Vec(ahead.z, 0, -ahead.x) * 0.5) * fx.scale
    first_angle = fx.random.uniform(0, math.tau)

    async def fall(point: Vec, size: float, seconds: float, role: str, power: float) -> None:
        start = sky + (point - centre)
        fx.spawn(last_rock if role == "final" else rock, start, point, seconds=seconds, scale=size)
        await fx.wait(seconds)
        fx.hit(point, role=role, power=power, direction=point - start, hitstop=_HITSTOPS[role])

    seconds = warning + interval * (count - 1) + _STILLNESS + _LAST_FALL
    fx.spawn(calling_down, fx.hand, fx.target, seconds=seconds)
    fx.spawn(omen, sky, centre, seconds=seconds)
    await fx.wait(warning)
    fx.emit("release")
    for index in range(count - 1):
        angle, reach = first_angle + index * _GOLDEN_ANGLE, radius * fx.random.uniform(0.65, 1)
        point = centre + Vec(math.cos(angle), 0, math.sin(angle)) * reach
        fx.fork(fall(point, fx.random.uniform(0.5, 0.62), _FALL, "link" if index else "first", 0.5))
        await fx.wait(interval)
    await fx.wait(_STILLNESS)
    await fall(centre, 1.25, _LAST_FALL, "final", 2.0)

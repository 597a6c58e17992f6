import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import UP, Cast, Count, Element, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import calling_down, level_direction
from .groundwork import DUST, QUAKE, footing, rubble, shifted

_FALL = 0.4
_LAST_FALL = 0.56
_STILLNESS = 0.36  # Before the last rock.
_GOLDEN_ANGLE = 2.39996
_HITSTOPS = {"first": 0.03, "link": 0.0, "final": 0.07}


@look
def omen(element: Element) -> list[Layer]:
    """A gate opens in the sky at the source, and a circle answers it on the floor at the target."""
    # fmt: off
    return [
        Card("circle", axis="forward", held=True, life=0.5, size=2.1, grow=(0.5, 1.2), rise=0.45, spin=0.9, glow=2.2),
        Card("circle", axis="forward", lead=0.8, held=True, delay=0.15, life=0.4, size=1.2,
             grow=(0.4, 1.3), rise=0.4, spin=-1.6, glow=1.6, importance="garnish"),
        Card("fireball", axis="forward", lead=-0.07, held=True, life=0.4, size=1.75, grow=(0.2, 1),
             rise=0.5, flow=0.25, detail=8, glow=0.9, opacity=1.5, heat=0.5, importance="garnish"),
        Shell("streaks", axis="forward", held=True, life=0.4, size=2, length=2.6, profile=(1, 0.92, 0.9), rise=0.6,
              detail=4, flow=0.3, spin=0.5, glow=0.7, importance="garnish"),
        Particles("spark", axis="forward", rate=320, life=(0.4, 0.7), size=(0.006, 0.013), volume="ring",
                  radius=(2.1, 2.7), attract=5, swirl=14, drag=1.5, stretch=0.04, rise=0.15, glow=5),
        Decal("circle", site="target", held=True, life=0.5, size=2.7, grow=(0.85, 1.08), rise=0.55, spin=-0.35,
              glow=1.4, opacity=0.4),
        Particles("spark", site="target", floor=True, rate=220, life=(0.5, 1), size=(0.006, 0.014), volume="ring",
                  radius=(2.3, 2.65), speed=(0.5, 2), focus=1, gravity=-2.5, stretch=0.04, rise=0.1, glow=5),
        Light(site="target", offset=(0, 1.2, 0), held=True, life=0.4, size=7, rise=0.5, glow=3),
    ]
    # fmt: on


def _falling(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *element.boulder,
        *adjust(element.trail, scale=1.7, lead=-0.3, rise=0.06),
        Strip("ribbon", site="head", lead=-0.3, held=True, life=0.25, size=0.36, length=0.25, flow=2.5,
              rough=0.55, glow=1.3, opacity=0.3),
        Card("glow", site="head", lead=-1.3, held=True, life=0.06, size=1.9, glow=0.6, heat=0.7),
        Card("ring", axis="forward", life=0.35, size=1.5, grow=(0.3, 1), width=0.3, detail=3, glow=2),
        Decal("ring", site="target", held=True, life=0.05, size=0.6, grow=(2.6, 1), rise=WHOLE, ease=0.8, rough=0,
              width=0.08, glow=1.6, importance="garnish"),
        Light(site="head", lead=1.2, held=True, life=0.06, size=8, glow=14),
    ]
    # fmt: on


# fmt: off
_CROWN = [
    Shell("flames", life=0.4, size=1.7, grow=(0.35, 1), ease=5, length=2.2, profile=(0.5, 0.7, 1.25), rise=0.08,
          detail=5, flow=1.5, rough=1, fade=0.2, glow=1.5, opacity=0.9, heat=1.1),
    Decal("ring", life=0.5, size=3, grow=(0.2, 1), ease=4, width=0.18, detail=10, rough=0.6, glow=1.6),
    Card("flash", offset=(0, 0.3, 0), life=0.1, size=1.3, stretch=1.2, fade=0.8, glow=3.5),
]
_SPLASH = [
    *_CROWN,
    Light(offset=(0, 0.8, 0), life=0.6, size=8, glow=24, importance="essential"),
    replace(FLINCH, size=4, glow=0.6),
]
# fmt: on


def _landing(element: Element, more: list[Layer]) -> list[Layer]:
    return [*_falling(element), *adjust([*_SPLASH, *element.mark, *more], site="target", cue="finish")]


@look
def rock(element: Element) -> list[Layer]:
    return _landing(element, shifted(adjust(element.spray, scale=2.2, axis="up"), up=0.3))


@look
def last_rock(element: Element) -> list[Layer]:
    thrown = rubble(element, count=12, size=0.24, speed=8)
    rim = replace(thrown, floor=True, offset=(0, 0, 0), planted=True, life=3, radius=(1.2, 1.5), rise=0.08, spin=0)
    crown = adjust(_CROWN, scale=1.5, grow=(0.6, 1))
    burst = shifted(adjust(element.burst, scale=1.2), up=0.3)
    return _landing(element, [*crown, *burst, *element.flourish, thrown, rim, DUST, *QUAKE])


@recipe(
    staging=Staging(behind=2.2, beyond=3.3, height=4, moment=1.96),
    count=Count(5, 1, 24, vary=(4, 6), doc="rocks, the last included"),
    radius=Param(2.0, 0, 30, vary=(1.7, 2.3), doc="how far from the target the small rocks land, in metres"),
    warning=Param(0.55, 0, 5, vary=(0.45, 0.7), doc="seconds before the first rock appears"),
    interval=Param(0.17, 0.02, 2, vary=(0.14, 0.21), doc="seconds between rocks"),
)
async def meteor(fx: Cast, count: int, radius: float, warning: float, interval: float) -> None:
    """A gate opens in the sky and rains rocks; the last is the largest."""
    ahead, centre = level_direction(fx), footing(fx, fx.target)
    # Off to one side, so that a camera square on to the fight does not see the gate edge on.
    gate = centre + (UP * 4.6 - ahead * 5.6 + Vec(ahead.z, 0, -ahead.x) * 2.4) * fx.scale
    first_angle = fx.random.uniform(0, math.tau)

    async def fall(point: Vec, size: float, seconds: float, role: str, power: float) -> None:
        start = gate + (point - centre) * 0.45
        fx.spawn(last_rock if role == "final" else rock, start, point, seconds=seconds, scale=size)
        await fx.wait(seconds)
        fx.hit(point, role=role, power=power, direction=point - start, hitstop=_HITSTOPS[role])

    seconds = warning + interval * (count - 1) + _STILLNESS + _LAST_FALL
    fx.spawn(calling_down, fx.hand, fx.target, seconds=seconds)
    fx.spawn(omen, gate, centre, seconds=seconds)
    await fx.wait(warning)
    fx.emit("release")
    for index in range(count - 1):
        angle, reach = first_angle + index * _GOLDEN_ANGLE, radius * fx.random.uniform(0.65, 1)
        point = centre + Vec(math.cos(angle), 0, math.sin(angle)) * reach
        fx.fork(fall(point, fx.random.uniform(0.52, 0.66), _FALL, "link" if index else "first", 0.5))
        await fx.wait(interval)
    await fx.wait(_STILLNESS)
    await fall(centre, 1.25, _LAST_FALL, "final", 2.0)

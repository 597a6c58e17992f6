import math

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Particles, Shell, Solids, Strip
from emberwire.protocol.looks import adjust

from ...cast import Cast
from ...params import Count, Param
from ...recipe import Element, look, recipe
from ...stock import big_hit
from ...vec import UP, Vec

_FALL = 0.4
_LAST_FALL = 0.56
_STILLNESS = 0.36  # Before the last rock.
_GOLDEN_ANGLE = 2.39996


@look
def omen(element: Element) -> list[Layer]:
    """A gate opens in the sky at the source, and a circle answers it on the floor at the target."""
    points = element.circle_points
    # fmt: off
    return [
        Card("circle", axis="forward", held=True, life=0.5, size=2.1, grow=(0.5, 1.2), rise=0.45, spin=0.9,
             detail=points, glow=2.2),
        Card("circle", axis="forward", lead=0.8, held=True, delay=0.15, life=0.4, size=1.2,
             grow=(0.4, 1.3), rise=0.4, spin=-1.6, detail=points, glow=1.6, importance="garnish"),
        Card("fireball", axis="forward", lead=-0.07, held=True, life=0.4, size=1.75, grow=(0.2, 1),
             rise=0.5, flow=0.25, detail=8, glow=0.9, opacity=1.5, heat=0.5, importance="garnish"),
        Shell("streaks", axis="forward", held=True, life=0.4, size=2, length=2.6, profile=(1, 0.92, 0.9), rise=0.6,
              detail=4, flow=0.3, spin=0.5, glow=0.7, importance="garnish"),
        Particles("spark", axis="forward", rate=320, life=(0.4, 0.7), size=(0.006, 0.013), volume="ring",
                  radius=(2.1, 2.7), attract=5, swirl=14, drag=1.5, stretch=0.04, rise=0.15, glow=5),
        Decal("circle", site="target", held=True, life=0.5, size=2.7, grow=(0.85, 1.08), rise=0.55, spin=-0.35,
              detail=points, glow=1.4, opacity=0.4),
        Particles("spark", site="target", floor=True, rate=220, life=(0.5, 1), size=(0.006, 0.014), volume="ring",
                  radius=(2.3, 2.65), speed=(0.5, 2), focus=1, gravity=-2.5, stretch=0.04, rise=0.1, glow=5),
        Light(site="target", offset=(0, 1.2, 0), held=True, life=0.4, size=7, rise=0.5, glow=3),
    ]
    # fmt: on


@look
def rock(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *element.boulder,
        *adjust(element.trail, scale=1.7, lead=-0.3, rise=0.06),
        Strip("ribbon", site="head", lead=-0.3, held=True, life=0.25, size=0.36, length=0.25, flow=2.5,
              rough=0.55, glow=1.3,
              opacity=0.3),
        Card("glow", site="head", lead=-1.3, held=True, life=0.06, size=1.9, glow=0.6, heat=0.7),
        Card("ring", axis="forward", life=0.35, size=1.5, grow=(0.3, 1), width=0.3, detail=3, glow=2),
        Decal("ring", site="target", held=True, life=0.05, size=0.6, grow=(2.6, 1), rise=WHOLE, ease=0.8, rough=0,
              width=0.08, glow=1.6, importance="garnish"),
        Light(site="head", lead=1.2, held=True, life=0.06, size=8, glow=14),
    ]
    # fmt: on


@look
def crater(element: Element) -> list[Layer]:
    rubble = next((layer.kind for layer in element.boulder if isinstance(layer, Solids)), "rock")
    bulk = 2.6 if rubble == "crystal" else 1.0  # A crystal's size is its length.
    # fmt: off
    return [
        *big_hit.layers(element),
        Solids(rubble, floor=True, offset=(0, 0.3, 0), count=9, life=(1.7, 2.4), size=(0.05 * bulk, 0.22 * bulk),
               volume="ring", speed=(3, 4.8), focus=0.58, spread=0.15, gravity=10, drag=0.3, bounce=0.35, spin=6,
               fade=0.1, glow=1.5, cool=1.6),
        Solids(rubble, floor=True, count=13, planted=True, life=3, size=(0.14 * bulk, 0.32 * bulk), volume="ring",
               radius=(1.05, 1.3), focus=0.5, rise=0.08, fade=0.15, glow=1.5, cool=1.8),
        Particles("smoke", floor=True, offset=(0, 0.22, 0), count=20, delay=0.05, life=(0.9, 1.5), size=(0.35, 0.55),
                  grow=(0.6, 1.35), volume="ring", radius=1, speed=(5.5, 7), drag=3.2, spin=0.6, rise=0.08,
                  glow=0, opacity=0.55, cool=0, importance="garnish"),
    ]
    # fmt: on


@recipe(
    count=Count(5, 1, 24, vary=(4, 6), doc="rocks, the last included"),
    radius=Param(2.0, 0, 30, vary=(1.7, 2.3), doc="how far from the target the small rocks land, in metres"),
    warning=Param(0.55, 0, 5, vary=(0.45, 0.7), doc="seconds before the first rock appears"),
    interval=Param(0.17, 0.02, 2, vary=(0.14, 0.21), doc="seconds between rocks"),
)
async def meteor(fx: Cast, count: int, radius: float, warning: float, interval: float) -> None:
    """A gate opens in the sky and rains rocks; the last is the largest."""
    ahead = fx.direction.at_height(0).unit()
    aimed_at = fx.where(fx.target)
    # Rocks fall to the floor, unless the target is well off it.
    centre = fx.floor_under(aimed_at) if abs(aimed_at.y - fx.ground) < 3 else aimed_at
    # Off to one side, so that a camera square on to the fight does not see the gate edge on.
    gate = centre + (UP * 5.0 - ahead * 7.0 + Vec(ahead.z, 0, -ahead.x) * 1.6) * fx.scale
    first_angle = fx.random.uniform(0, math.tau)

    async def fall(point: Vec, size: float, seconds: float, role: str, power: float) -> None:
        start, landing = gate + (point - centre) * 0.45, point + UP * (0.3 * size * fx.scale)
        fx.spawn(rock, start, landing, seconds=seconds, scale=size)
        await fx.wait(seconds)
        look = crater if role == "final" else None
        fx.impact(landing, role=role, power=power, direction=landing - start, scale=size * 1.4, look=look)

    fx.spawn(omen, gate, centre, seconds=warning + interval * (count - 1) + _STILLNESS + _LAST_FALL)
    await fx.wait(warning)
    fx.emit("release")
    for index in range(count - 1):
        angle, reach = first_angle + index * _GOLDEN_ANGLE, radius * fx.random.uniform(0.65, 1)
        point = centre + Vec(math.cos(angle), 0, math.sin(angle)) * reach
        fx.fork(fall(point, fx.random.uniform(0.52, 0.66), _FALL, "link" if index else "first", 0.5))
        await fx.wait(interval)
    await fx.wait(_STILLNESS)
    await fall(centre, 1.25, _LAST_FALL, "final", 2.0)

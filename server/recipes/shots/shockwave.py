from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Shell
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .flight import Shot

_MIDDLE = (0, 0.2, 0)  # Puts a crescent's lower tip on the floor.


@look
def backswing(element: Element) -> list[Layer]:
    """Blades of air wheel round the caster, who reaches up and then chops down."""
    # fmt: off
    return [
        Shell("bands", floor=True, held=True, life=0.2, size=1.15, grow=(1.5, 1.6), length=1.2, profile=(1, 0.8, 0.95),
              rise=0.25, spin=13, detail=2, rough=0.75, glow=1.4, opacity=0.6),
        Decal("swirl", held=True, life=0.4, size=1.9, grow=(1.3, 1.3), rise=0.2, spin=6, glow=1.5, opacity=0.5),
        Card("crescent", axis="swing", offset=(-0.1, 0.75, 0), angle=1.9, held=True, life=0.06, size=0.95,
             grow=(0.3, 1), rise=WHOLE, width=0.2, flow=2, glow=2.2, opacity=1),
        *adjust(element.gather, offset=(-0.1, 1.15, 0)),
        Light(offset=(0.3, 1, 0), held=True, life=0.2, size=5, rise=WHOLE, glow=8),
        Limb("fist", offset=(-0.1, 1.15, 0), held=True, life=0.08, rise=0.15),
        Limb("fist", cue="finish", offset=(0.9, -0.45, 0), life=0.9, fade=0.4),
    ]
    # fmt: on


@look
def fin(element: Element) -> list[Layer]:
    # fmt: off
    blade = Card("crescent", site="head", axis="swing", lead=-0.9, offset=_MIDDLE, held=True, life=0.1, size=1.25,
                 grow=(0.5, 1.2), rise=0.1, width=0.24, flow=2.5, detail=9, glow=2.2, opacity=2, heat=1.05)
    return [
        blade,
        replace(blade, lead=-1.3, stretch=0.3, width=0.55, rough=0.7, glow=1.1, opacity=1.6, heat=0.45),
        # A second edge across the first, so that it has a shape from behind too.
        replace(blade, roll=1.57, lead=-0.4, offset=(0, -0.8, 0), size=0.6, width=0.4, glow=1.5, importance="garnish"),
        Decal("fissure", held=True, life=1.5, size=0.35, glow=2.4, opacity=0.9, attached=False),
        *adjust(element.trail, scale=0.7, floor=True, lead=-1, offset=(0, 0.25, 0)),
        Particles("spark", site="head", floor=True, lead=-0.9, rate=520, life=(0.2, 0.6), size=(0.005, 0.014),
                  speed=(2, 8), focus=0.55, inherit=0.1, gravity=11, drag=1.5, bounce=0.4, stretch=0.02, glow=7),
        Light(site="head", held=True, life=0.1, size=5, glow=7, importance="garnish"),
    ]
    # fmt: on


@look
def nick(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("cut", life=0.22, size=0.13, stretch=11, offset=_MIDDLE, rise=0.03, glow=3, opacity=2),
        *element.spray,
        replace(FLINCH, glow=0.6),
    ]
    # fmt: on


@look
def breaker(element: Element) -> list[Layer]:
    """It breaks like a wave on a rock: ever taller fins rear up behind the target."""
    # fmt: off
    fins = [
        Card("crescent", axis="swing", offset=(ahead, size * 0.55 - 0.7, 0), angle=angle, delay=ahead * 0.01, life=0.42,
             size=size, grow=(0.72, 1), ease=5, width=0.3, detail=10, rough=0.6, fade=0.2, glow=2, opacity=1.6)
        for ahead, size, angle in ((0, 1.1, 0.3), (0.35, 1.45, 0.6), (0.8, 1.8, 0.9))
    ]
    return [
        *fins,
        *adjust(fins[-1:], lead=-0.3, life=0.55, width=0.6, glow=1, opacity=1.6, heat=0.4),
        Card("cut", life=0.16, size=0.13, stretch=11, offset=(0, 0.4, 0), rise=0.03, glow=3.5, opacity=2),
        *adjust(element.eruption, scale=0.6, floor=True, lead=1),
        *adjust(element.spray, scale=1.2),
        Particles("spark", floor=True, count=320, life=(0.4, 1), size=(0.006, 0.015), speed=(4, 16), focus=0.75,
                  gravity=9, drag=2.5, stretch=0.022, glow=7),
        *adjust(element.mark, scale=0.7, attached=False),
        Light(life=0.6, size=8, offset=(-0.5, 0.5, 0), glow=20, importance="essential"),
        Screen("shake", life=0.28, glow=0.7),
        FLINCH,
    ]
    # fmt: on


_LEADER, _LAST = Shot(fin, nick), Shot(fin, breaker)


@recipe(
    steerable=True,
    element="wind",
    staging=Staging(beyond=2.9, height=3.9, moment=0.87),
    count=Count(3, 1, 8, vary=(2, 4), doc="crescents; a steered shot is always one"),
    charge=Param(0.4, 0, 3, vary=(0.32, 0.5), doc="seconds before the first"),
    speed=Param(12, 2, 100, vary=(11, 14), doc="metres a second"),
    interval=Param(0.15, 0.04, 2, vary=(0.13, 0.18), doc="seconds between crescents"),
)
async def shockwave(fx: Cast, count: int, charge: float, speed: float, interval: float) -> None:
    """Upright crescents skim the floor, each taller than the last."""
    fx.spawn(backswing, fx.source, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    start = fx.where(fx.source) + fx.direction * min(1.2, fx.distance / 2)
    for number in range(0 if fx.follow else count - 1):
        size = 0.75 + 0.35 * number / (count - 1)
        fx.fork(_LEADER.fire(fx, start, speed=speed, role="link" if number else "first", power=0.45, scale=size))
        await fx.wait(interval)
    await _LAST.fire(fx, start, speed=speed, scale=1.15)

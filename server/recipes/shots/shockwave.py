from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Decal, Layer, Light, Limb, Particles, Screen, Shell, Solids
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, tinted

from .flight import Shot

# fmt: off
# A bow wave, half sunk in the floor, whose skirts stream back from its nose.
_BOW = Shell("flames", site="head", floor=True, axis="back", held=True, life=0.04, size=1.7, grow=(0.2, 1.2), rise=0.2,
             length=1.3, profile=(0, 0.7, 1.05), detail=5, flow=3, rough=0.6, glow=1.6, opacity=1, heat=1.05)
_FLAGS = Solids("slab", material="stone", site="head", floor=True, lead=-0.7, planted=True, life=(0.2, 0.3),
                size=(0.3, 0.7), width=2, volume="ring", radius=(0.3, 0.9), focus=0.55, spread=0.2, rise=0.05, fade=0.5,
                glow=0)
# fmt: on


@look
def backswing(element: Element) -> list[Layer]:
    """Loose stones lift round the caster, who reaches up and then strikes the floor."""
    # fmt: off
    return [
        Solids("rock", material="stone", floor=True, rate=34, life=0.45, size=(0.05, 0.15), volume="ring",
               radius=(0.7, 1.3), speed=(1, 3), focus=1, spin=4, fade=0.2, glow=1.5),
        Decal("cracks", held=True, life=0.8, size=1.7, rise=WHOLE, detail=3, glow=1.6, opacity=0.8),
        *adjust(element.gather, offset=(-0.1, 1.15, 0), scale=1.3),
        *adjust(element.spray, cue="finish", floor=True, axis="up", offset=(0.9, 0.1, 0)),
        Light(offset=(0.3, 1, 0), held=True, life=0.2, size=5, rise=WHOLE, glow=8),
        Limb("fist", offset=(-0.1, 1.15, 0), held=True, life=0.08, rise=0.15),
        Limb("fist", cue="finish", offset=(0.8, -0.8, 0), life=0.9, fade=0.4),
    ]
    # fmt: on


@look
def surge(element: Element) -> list[Layer]:
    # fmt: off
    return [
        _BOW,
        *tinted([replace(_BOW, lead=-0.12, size=1.5, length=1, rough=0.4, glow=1, opacity=2.5, heat=0.4)], element),
        replace(_FLAGS, rate=50),
        Decal("fissure", held=True, life=1.5, size=0.35, glow=2.4, opacity=0.9, attached=False),
        Particles("spark", site="head", floor=True, lead=-0.4, rate=900, life=(0.2, 0.6), size=(0.005, 0.013),
                  volume="ring", radius=0.6, speed=(3, 9), focus=0.6, inherit=0.3, gravity=11, drag=1.5, bounce=0.4,
                  stretch=0.018, glow=7),
        Light(site="head", held=True, life=0.1, size=5, glow=7, importance="garnish"),
    ]
    # fmt: on


@look
def nick(element: Element) -> list[Layer]:
    return [*adjust(element.spray, floor=True, axis="up", offset=(0, 0.4, 0)), replace(FLINCH, glow=0.6)]


@look
def breaker(element: Element) -> list[Layer]:
    """It breaks like a wave on a rock, and rears up behind the target."""
    # fmt: off
    return [
        Shell("flames", floor=True, offset=(0.9, 0, -1), life=0.4, size=1.2, grow=(0.8, 1.2), ease=5, length=3.5,
              rise=0.04, profile=(0.7, 0.7, 1.3), detail=4, flow=2, rough=0.9, fade=0.2, glow=1.7, opacity=0.8,
              heat=1.1),
        replace(_FLAGS, lead=0, count=9, life=(0.7, 0.9), size=(0.6, 1.1), radius=1, focus=0.45, rise=0.03, fade=0.25),
        *adjust(element.eruption, scale=0.7, floor=True, offset=(1.3, 0, 0)),
        Particles("spark", floor=True, count=900, life=(0.4, 1), size=(0.005, 0.014), volume="ring", radius=(0.4, 1),
                  length=1, speed=(4, 18), focus=0.75, spread=0.15, gravity=9, drag=2.5, stretch=0.02, glow=7),
        *adjust(element.mark, scale=0.7, attached=False),
        Light(life=0.6, size=8, offset=(-0.5, 0.5, 0.6), glow=24, importance="essential"),
        Screen("shake", life=0.28, glow=0.7),
        FLINCH,
        replace(FLINCH, axis="up", life=0.7, glow=1.8),
    ]
    # fmt: on


_LEADER, _LAST = Shot(surge, nick), Shot(surge, breaker)


@recipe(
    steerable=True,
    element="water",
    staging=Staging(beyond=2.5, height=3.7, moment=0.87),
    count=Count(3, 1, 8, vary=(2, 4), doc="waves; a steered shot is always one"),
    charge=Param(0.4, 0, 3, vary=(0.32, 0.5), doc="seconds before the first"),
    speed=Param(12, 2, 100, vary=(11, 14), doc="metres a second"),
    interval=Param(0.15, 0.04, 2, vary=(0.13, 0.18), doc="seconds between waves"),
)
async def shockwave(fx: Cast, count: int, charge: float, speed: float, interval: float) -> None:
    """Bow waves plough along the floor, each taller than the last."""
    fx.spawn(backswing, fx.source, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    start = fx.where(fx.source) + fx.direction * min(1.2, fx.distance / 2)
    for number in range(0 if fx.follow else count - 1):
        size = 0.75 + 0.35 * number / (count - 1)
        fx.fork(_LEADER.fire(fx, start, speed=speed, role="link" if number else "first", power=0.45, scale=size))
        await fx.wait(interval)
    await _LAST.fire(fx, start, speed=speed, scale=1.15)

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Limb, Screen, Shell
from emberwire.server import Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import dust, shed
from .brawling import (
    BRUISE,
    HIT_LIGHT,
    Blow,
    backed,
    bow_wave,
    clenched,
    grit,
    guard,
    pressure,
    side_on,
    skin,
    thud,
    wind_up,
)

# fmt: off
flick = Look(
    bow_wave(0.17, 0.9),
    Card("lines", site="middle", axis="along", life=0.18, size=0.4, stretch=1.6, detail=6, width=0.04, flow=3, glow=2),
)
drive = Look(
    Limb("fist", site="target", delay=0.08, life=0.6, fade=0.45),
    bow_wave(0.34, 1.1, life=0.14),
    Card("lines", offset=(0.1, -0.1, 0), axis="along", life=0.36, size=1, stretch=0.9, detail=11, width=0.022, flow=3,
         glow=1.8),
    dust(8, axis="back", speed=(2, 6), focus=0.7),
)
# fmt: on


@look
def sting(element: Element) -> list[Layer]:
    return [
        *thud(0.7, 0.11),
        pressure(0.65, 0.2),
        *adjust(element.spray, scale=0.6),
        Light(life=0.18, size=5, offset=(-0.4, 0.2, 0.4), glow=9),
        replace(FLINCH, life=0.25, glow=0.55),
    ]


@look
def cocked(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *clenched(element, "fist", (-0.45, 0.3, 0.35)),
        Limb("body", offset=(-0.1, -0.12, 0), held=True, rise=0.1),
        Card("lines", axis="along", offset=(-0.6, 0.2, 0), held=True, life=0.05, size=0.7, stretch=0.9, rise=0.2,
             detail=8, width=0.025, flow=2, glow=1.5),
        dust(5, axis="back", offset=(-0.5, 0.15, 0), speed=(1, 3), focus=0.7),
    ]
    # fmt: on


@look
def blow_through(element: Element) -> list[Layer]:
    """A cone of pressure leaves by the target's back."""
    # fmt: off
    ring = pressure(1.4, 0.34, lead=0.35, width=0.26)
    cone = Shell("flames", axis="forward", lead=0.3, life=0.42, size=1.55, grow=(0.75, 1.05), length=3.1,
                 profile=(0.1, 0.62, 1), rise=0.06, detail=5, flow=1.5, rough=0.9, fade=0.2, glow=1.7, opacity=1.2,
                 heat=1.15)
    return [
        *thud(1.25, angle=0.35),
        *backed(element, cone, 1.25),
        ring,
        side_on(element, ring),
        pressure(0.6, 0.28, lead=-0.25),
        grit(360, 26, focus=0.74),
        grit(140, 20, volume="ring", radius=(0.5, 1.1), lead=0.3, focus=0.4, size=(0.004, 0.009), life=(0.15, 0.4)),
        *adjust(element.burst, scale=0.5, delay=0.04, lead=2.4),
        *shed(element, 0.15, 0.9, axis="forward", lead=0.6, speed=(4, 14), focus=0.8),
        dust(12, axis="forward", speed=(3, 12), focus=0.8),
        *adjust(element.mark, scale=0.6, importance="garnish"),
        Decal("ring", life=0.45, size=2.2, grow=(0.2, 1), width=0.2, rough=1, glow=0.9),
        Screen("ripple", life=0.35, size=2.4, grow=(0.2, 1), importance="garnish"),
        HIT_LIGHT,
        *JOLT[:3],
        replace(FLINCH, life=0.7, glow=1.8),
    ]
    # fmt: on


_JAB = Blow("off_fist", flick, sting, seconds=0.06)
_STRAIGHT = Blow("fist", drive, blow_through, seconds=0.08)


@recipe(
    reach=2.0,
    staging=Staging(behind=0.9, beyond=2.7, height=3, moment=0.9),
    jabs=Count(2, 0, 8, vary=(2, 3), doc="jabs before the heavy punch"),
    interval=Param(0.19, 0.08, 1, vary=(0.16, 0.22), doc="seconds from one jab to the next"),
    windup=Param(0.3, 0, 2, vary=(0.24, 0.36), doc="seconds that the heavy punch is drawn back"),
)
async def strike(fx: Cast, jabs: int, interval: float, windup: float) -> None:
    """Quick jabs, and a heavy punch that blows through the target."""
    fx.emit("release")
    for number in range(jabs):
        point = skin(fx, 0.2 if number % 2 else 0.55)
        await _JAB.throw(fx, guard(fx), point)
        fx.hit(point, role="link" if number else "first", power=0.4, direction=fx.direction)
        await fx.wait(interval - 0.06)
    await wind_up(fx, cocked, windup)
    await _STRAIGHT.throw(fx, guard(fx), skin(fx))
    fx.wear(BRUISE, seconds=0)
    fx.hit(skin(fx), power=1.6, direction=fx.direction, hitstop=0.09)

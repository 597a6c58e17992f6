from typing import Any

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Strip
from emberwire.protocol.looks import adjust

from ...cast import Cast
from ...params import Param
from ...recipe import Element, look, recipe

_PALE = Palette("#f6ffe6", "#b4ffc0", "#3fd6a0")
_WISPS: dict[str, Any] = {"site": "head", "strands": 3, "spiral": 0.55}


@look
def wisps(element: Element) -> list[Layer]:
    # fmt: off
    lights = [
        Strip("ribbon", held=True, count=3, life=0.45, size=0.08, length=0.45, rough=0.45, flow=1, glow=1.5),
        Card("glow", held=True, count=3, life=0.1, size=0.5, colors=_PALE, glow=0.6),
        *adjust(element.head, scale=0.55, count=3),
        Card("flash", held=True, count=3, life=0.08, size=0.4, colors=_PALE, glow=3, opacity=1, flicker=0.3),
        Particles("mote", rate=1000, life=(0.5, 1.2), size=(0.005, 0.013), radius=0.08, speed=(0, 0.6), gravity=0.5,
                  drag=2, curl=1.5, glow=6, flicker=0.7),
        Particles("plus", rate=15, life=(0.4, 0.7), size=(0.05, 0.1), radius=0.15, gravity=-0.6, rise=0.08,
                  colors=_PALE, glow=1.2, importance="garnish"),
        *adjust(element.trail, scale=0.62, importance="garnish"),
    ]
    # fmt: on
    return [*adjust(lights, **_WISPS), Light(site="head", held=True, life=0.15, size=6, glow=7)]


@look
def mending(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("glow", life=0.45, size=1.9, grow=(0.6, 1), fade=1, colors=_PALE, glow=0.8),
        Card("ring", axis="up", life=0.5, size=1.5, grow=(0.3, 1), width=0.12, rough=0, colors=_PALE, glow=1.2),
        Shell("streaks", floor=True, life=0.55, size=0.8, grow=(0.7, 1.25), length=4.2, rise=0.1, detail=2, flow=0.5,
              fade=0.9, glow=1.7, heat=1.15),
        Decal("ring", life=0.7, size=1.95, grow=(0.4, 1), width=0.25, rough=0.15, glow=1.1),
        Decal("circle", held=True, life=0.6, size=1.5, grow=(0.7, 1.1), rise=0.12, spin=0.8,
              detail=element.circle_points, glow=1.7, opacity=0.3),
        Shell("streaks", floor=True, held=True, life=0.5, size=1.05, length=3.4, profile=(1, 0.9, 0.9), rise=0.18,
              detail=3, flow=0.25, spin=0.5, rough=0.6, glow=1.6, heat=1.1),
        Strip("helix", floor=True, held=True, count=6, window=0.8, life=0.8, size=0.06, length=3.1, radius=(1.25, 0.85),
              twist=0.2, spin=-3, rise=0.45, rough=0.9, flow=1.2, detail=9, colors=_PALE, glow=1.3, cool=0.3),
        Particles("plus", floor=True, offset=(0, 0.5, 0), rate=8, life=(0.9, 1.3), size=(0.11, 0.24), grow=(0.4, 1),
                  ease=8, volume="ring", radius=(0.75, 1.3), length=1.1, speed=(0.7, 1.3), focus=1, rise=0.08,
                  colors=_PALE, glow=1.1, opacity=0.7, cool=0.2),
        Particles("plus", count=5, life=(0.7, 1), size=(0.14, 0.28), grow=(0.4, 1), ease=8, volume="ring", radius=0.5,
                  speed=(2.5, 4), focus=0.5, gravity=-1.5, drag=3, colors=_PALE, glow=1.2, opacity=0.7, cool=0.2),
        Particles("mote", count=420, life=(0.7, 1.8), size=(0.005, 0.014), radius=0.4, speed=(1, 4.5), gravity=-2.5,
                  drag=3.5, swirl=5, colors=_PALE, glow=4, flicker=0.7),
        Particles("star", count=14, window=0.9, life=(0.3, 0.5), size=(0.1, 0.22), radius=(0.5, 1.2), gravity=-1,
                  rise=0.1, glow=3, importance="garnish"),
        Particles("mote", floor=True, rate=520, life=(0.7, 1.4), size=(0.005, 0.014), volume="ring", radius=(0.3, 1.4),
                  speed=(0.5, 2.2), focus=1, gravity=-1.5, drag=0.8, swirl=2, attract=1.5, rise=0.1, colors=_PALE,
                  glow=3.5, cool=0.3, flicker=0.6),
        *adjust(element.aura, scale=0.8),
        Light(offset=(0, 0.3, 0), held=True, life=0.5, size=5, colors=_PALE, glow=7),
        Light(offset=(0, 0.5, 0), life=0.6, size=7, glow=12),
    ]
    # fmt: on


@recipe(
    charge=Param(0.4, 0, 3, vary=(0.3, 0.5), doc="seconds before the lights set out"),
    speed=Param(7, 1, 200, vary=(6.5, 8), doc="metres a second; they take at least half a second"),
    linger=Param(0.9, 0.1, 10, vary=(0.8, 1.1), doc="seconds that the glow stays on the ally"),
)
async def heal(fx: Cast, charge: float, speed: float, linger: float) -> None:
    """Lights fan out, home on an ally and rise around them. Its one hit has power 0."""
    await fx.charge(fx.hand, seconds=charge, scale=0.8)
    fx.emit("release")
    flight = max(fx.distance / speed, 0.5)
    fx.spawn(
        wisps, fx.where(fx.hand), fx.target, seconds=flight, bend=0.95 * fx.scale, roll=fx.random.uniform(-0.3, 0.3)
    )
    await fx.wait(flight)
    fx.spawn(mending, fx.target, seconds=linger)
    fx.hit(fx.target, power=0)
    await fx.wait(linger)

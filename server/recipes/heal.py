from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Strip

from ..cast import Cast
from ..params import Param
from ..recipe import Element, look, recipe

_MENDING = Palette("#f2ffe6", "#7dff8a", "#12b56a")
_WISPS, _SPIRAL = 5, 0.8


@look
def wisps(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Strip("ribbon", site="head", held=True, count=_WISPS, strands=_WISPS, spiral=_SPIRAL, life=0.4, size=0.085, length=0.4, rough=0.3, glow=2),
        Card("flash", site="head", held=True, count=_WISPS, strands=_WISPS, spiral=_SPIRAL, life=0.08, size=0.3, glow=3, flicker=0.3),
        Card("glow", site="head", held=True, count=_WISPS, strands=_WISPS, spiral=_SPIRAL, life=0.1, size=0.4, colors=_MENDING, glow=1.3),
        Particles("mote", site="head", strands=_WISPS, spiral=_SPIRAL, rate=1100, life=(0.4, 1), size=(0.005, 0.013), radius=0.06,
                  speed=(0, 0.5), gravity=0.6, drag=2, curl=1.5, glow=6, flicker=0.7),
        Particles("star", site="head", strands=_WISPS, spiral=_SPIRAL, rate=36, life=(0.3, 0.6), size=(0.06, 0.13), radius=0.12,
                  gravity=0.4, rise=0.08, colors=_MENDING, glow=2.5, importance="garnish"),
        Light(site="head", held=True, life=0.15, size=6, glow=6),
    ]
    # fmt: on


@look
def mending(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Card("flash", life=0.3, size=1.2, grow=(0.6, 1), fade=0.9, glow=2.5),
        Card("ring", life=0.35, size=1.7, grow=(0.3, 1), width=0.1, rough=0.35, detail=2, colors=_MENDING, glow=1.3),
        Decal("ring", life=0.7, size=2.3, grow=(0.3, 1), width=0.2, rough=0.2, colors=_MENDING, glow=1.1),
        Decal("circle", held=True, life=0.6, size=1.5, grow=(0.7, 1.1), rise=0.15, spin=0.8,
              detail=element.circle_points, glow=1.7, opacity=0.3),
        Shell("streaks", floor=True, held=True, life=0.5, size=0.95, length=3.2, profile=(1, 0.95, 1), rise=0.18,
              detail=3, flow=0.25, spin=0.5, glow=1.3),
        Strip("helix", floor=True, held=True, count=2, life=0.45, size=0.035, length=2.7, radius=(1.05, 0.6), twist=0.4,
              spin=-5, rise=0.35, rough=0.55, flow=1.5, colors=_MENDING, glow=1.6, heat=0.8),
        Card("ring", axis="up", floor=True, offset=(0, 0.05, 0), held=True, count=2, window=0.7, life=0.6, size=1.1,
             grow=(1.3, 0.8), width=0.08, rough=0.1, rise=0.2, glow=1.2, importance="garnish"),
        Particles("plus", floor=True, offset=(0, 0.4, 0), rate=20, life=(0.8, 1.3), size=(0.12, 0.28), grow=(0.4, 1),
                  ease=8, volume="ring", radius=(0.7, 1.25), length=1.3, speed=(0.7, 1.4), focus=1, rise=0.08,
                  colors=_MENDING, glow=1.4, opacity=0.7, cool=0.2),
        Particles("mote", count=260, life=(0.7, 1.6), size=(0.005, 0.014), radius=0.3, speed=(1, 4.5), gravity=-2,
                  drag=3.5, swirl=4, colors=_MENDING, glow=5, flicker=0.7),
        *element.aura,
        Light(offset=(-0.7, 0.3, 0.5), held=True, life=0.5, size=6, colors=_MENDING, glow=5),
        Light(offset=(0, 0.5, 0), life=0.5, size=7, glow=10),
    ]
    # fmt: on


@recipe(
    charge=Param(0.4, 0, 3, vary=(0.3, 0.5), doc="seconds before the lights set out"),
    speed=Param(8.5, 1, 200, vary=(7.5, 10), doc="metres a second; they take at least half a second"),
    linger=Param(0.9, 0.1, 10, vary=(0.8, 1.1), doc="seconds that the glow stays on the ally"),
)
async def heal(fx: Cast, charge: float, speed: float, linger: float) -> None:
    """Lights fan out, home on an ally and rise around them. Its one hit has power 0."""
    await fx.charge(fx.hand, seconds=charge, scale=0.8)
    fx.emit("release")
    flight = max(fx.distance / speed, 0.5)
    fx.spawn(
        wisps, fx.where(fx.hand), fx.target, seconds=flight, bend=1.05 * fx.scale, roll=fx.random.uniform(-0.3, 0.3)
    )
    await fx.wait(flight)
    fx.spawn(mending, fx.target, seconds=linger)
    fx.hit(fx.target, power=0)
    await fx.wait(linger)

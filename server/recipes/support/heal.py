import math
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Coat, Decal, Layer, Light, Limb, Palette, Particles, Shell, Strip
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe

_PALE = Palette("#f6ffe6", "#a4ffb0", "#22c08a")
_WISPS: dict[str, Any] = {"site": "head", "strands": 3, "spiral": 0.8}


def _whorl(colors: Palette, petals: int, size: float, lean: float, **fields: Any) -> Card:
    """A ring of petals that spring from the feet and lean outward by `lean` radians."""
    out = 0.55 + size * math.sin(lean)
    orbit = out / math.cos(lean)
    # A petal is a still flame. It lies across its orbit, which dips by `lean`, and the offset lifts it back.
    # fmt: off
    return Card("tongue", floor=True, axis="out", count=petals, strands=petals, orbit=orbit, tilt=-lean,
                offset=(0, orbit * math.sin(lean) + size * math.cos(lean), 0), held=True, life=0.45, size=size,
                grow=(0.5, 1.1), rise=0.18, stretch=0.2, rough=0, colors=colors, glow=1.6, opacity=1.1,
                **fields)
    # fmt: on


@look
def offering(element: Element) -> list[Layer]:
    """Three lights wake and circle the hand."""
    # fmt: off
    circling: dict[str, Any] = {"count": 3, "strands": 3, "orbit": (1.1, 0.45), "revolve": 11, "tilt": 0.4,
                                "held": True}
    return [
        Limb("palm", held=True, rise=0.15, life=0.7),
        Strip("ribbon", life=0.15, size=0.08, length=0.22, rough=0.2, glow=1.6, opacity=0.8, **circling),
        Card("star", life=0.05, size=0.24, rise=0.15, detail=4, width=0.2, colors=_PALE, glow=2.4, **circling),
        Card("glow", held=True, life=1.8, size=0.6, rise=WHOLE, colors=_PALE, glow=0.9),
        Decal("circle", offset=(-0.8, 0, 0), held=True, rise=0.3, life=2, size=1.1, spin=0.5, glow=1.1, opacity=0.3),
        Particles("mote", rate=260, life=(0.4, 0.7), size=(0.005, 0.012), radius=(0.5, 1.1), attract=7, swirl=5, drag=2,
                  rise=0.15, colors=_PALE, glow=4),
        *adjust(element.gather, scale=0.7),
        Light(held=True, life=0.2, size=5, rise=WHOLE, glow=6),
    ]
    # fmt: on


@look
def wisps(element: Element) -> list[Layer]:
    # fmt: off
    lights = [
        Strip("ribbon", held=True, count=3, life=0.5, size=0.17, length=0.55, rough=0.25, flow=1, glow=1.4, opacity=1),
        Card("glow", held=True, count=3, life=0.1, size=0.55, colors=_PALE, glow=0.7),
        Card("star", held=True, count=3, life=0.08, size=0.36, detail=4, width=0.22, spin=3, colors=_PALE, glow=2.4,
             opacity=1),
        Particles("mote", rate=700, life=(0.8, 1.7), size=(0.006, 0.016), radius=0.08, speed=(0, 0.6), gravity=0.5,
                  drag=2, curl=1.5, colors=_PALE, glow=4, flicker=0.7),
        Particles("plus", rate=18, life=(0.7, 1.3), size=(0.06, 0.12), radius=0.15, gravity=-0.6, rise=0.08,
                  colors=_PALE, glow=1.2, importance="garnish"),
        *adjust(element.trail, scale=0.4, importance="garnish"),
    ]
    # fmt: on
    guiding = Limb("palm", held=True, life=1.1, fade=0.4)
    return [*adjust(lights, **_WISPS), guiding, Light(site="head", held=True, life=0.15, size=6, glow=7)]


@look
def blossom(element: Element) -> list[Layer]:
    """A lotus opens under the ally, and its pollen rises round them."""
    # fmt: off
    return [
        _whorl(element.palette, 7, 0.62, 0.45, heat=0.95),
        _whorl(element.palette, 9, 0.75, 0.95, delay=0.06, heat=0.72),
        _whorl(_PALE, 13, 0.8, 1.4, delay=0.12, heat=0.45),
        Coat("rim", life=0.5, fade=0.9, colors=_PALE, glow=1, opacity=0.1),
        Card("star", site="middle", offset=(0, 0.3, 0), life=0.25, size=1.1, grow=(0.6, 1), detail=4, width=0.1,
             colors=_PALE, glow=2.4),
        Decal("ring", count=2, window=0.25, life=0.9, size=2.4, grow=(0.3, 1), width=0.12, rough=0, glow=1.1),
        Shell("streaks", held=True, life=0.5, size=0.8, length=4.2, profile=(0.7, 0.9, 1.2), rise=0.18, detail=3,
              flow=0.25, spin=0.5, rough=0.6, glow=0.9),
        Strip("helix", count=3, life=1, size=0.08, length=3.2, radius=(1.1, 0.55), twist=0.3, spin=-4, rise=0.5,
              rough=0.5, fade=0.4, colors=_PALE, glow=1.5, opacity=0.6),
        Particles("plus", site="middle", count=9, life=(0.7, 1), size=(0.1, 0.24), grow=(0.4, 1), ease=8, volume="ring",
                  radius=0.5, speed=(3, 6), focus=0.5, gravity=-2, drag=3, colors=_PALE, glow=1.3, opacity=1, cool=0.2),
        Particles("mote", site="middle", count=380, life=(0.7, 1.6), size=(0.006, 0.016), radius=0.4, speed=(2, 7),
                  focus=0.35, gravity=-1.5, drag=3.5, swirl=4, glow=5, flicker=0.7),
        Particles("star", offset=(0, 0.6, 0), rate=12, life=(0.4, 0.7), size=(0.1, 0.22), volume="ring",
                  radius=(0.6, 1.5), length=2, gravity=-1, rise=0.15, glow=3, importance="garnish"),
        Particles("plus", offset=(0, 0.6, 0), rate=9, life=(0.9, 1.3), size=(0.09, 0.2), grow=(0.4, 1), ease=8,
                  volume="ring", radius=(0.7, 1.3), length=1.1, speed=(1, 2), focus=1, rise=0.08, colors=_PALE,
                  glow=1.3, opacity=1, cool=0.2),
        Particles("mote", rate=700, life=(0.7, 1.5), size=(0.006, 0.016), volume="ring", radius=(0.5, 1.7),
                  speed=(0.8, 4), focus=1, gravity=-1.5, drag=0.8, swirl=2, attract=1.5, rise=0.1, colors=_PALE,
                  glow=3.5, cool=0.3, flicker=0.6),
        Particles("leaf", cue="release", offset=(0, 0.4, 0), count=46, window=0.3, life=(0.8, 1.4), size=(0.07, 0.15),
                  volume="ring", radius=(0.6, 1.5), speed=(1, 3), focus=0.8, gravity=-1, drag=1.5, swirl=4, spin=4,
                  rise=0.1, colors=element.palette, glow=1.4, opacity=1),
        *adjust(element.aura, scale=0.7, importance="garnish"),
        Light(offset=(0.5, 1.2, 0.7), held=True, life=0.6, size=6, rise=0.1, glow=3.5),
    ]
    # fmt: on


@recipe(
    element="light",
    staging=Staging(behind=1, beyond=2.3, height=3.2, moment=1.62),
    charge=Param(0.4, 0, 3, vary=(0.3, 0.5), doc="seconds before the lights set out"),
    speed=Param(7, 1, 200, vary=(6.5, 8), doc="metres a second; they take at least half a second"),
    linger=Param(0.9, 0.1, 10, vary=(0.8, 1.1), doc="seconds that the glow stays on the ally"),
)
async def heal(fx: Cast, charge: float, speed: float, linger: float) -> None:
    """Lights fan out and home on an ally, and a lotus opens under them. Its one hit has power 0."""
    fx.spawn(offering, fx.hand, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    flight, roll = max(fx.distance / speed, 0.5), fx.random.uniform(-0.3, 0.3)
    fx.spawn(wisps, fx.where(fx.hand), fx.target, seconds=flight, bend=0.95 * fx.scale, roll=roll)
    await fx.wait(flight)
    fx.wear(blossom, seconds=linger)
    fx.hit(fx.target, power=0)
    await fx.wait(linger)

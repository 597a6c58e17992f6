import math
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Shell, Strip
from emberwire.server import UP, Anchor, Cast, Element, Param, Staging, adjust, look, recipe

_HOOP: dict[str, Any] = {"axis": "out", "orbit": 0.01, "tilt": 1.35}  # Tipped, so as not to be seen edge on.
_LINGER = 1.1  # Seconds for which a stage actor is shown at the far end, if the game has not moved it there.


@look
def departure(element: Element) -> list[Layer]:
    """Hoops close on the caster and squeeze them to a line."""
    # fmt: off
    gone = [
        Card("flash", life=0.25, size=0.5, stretch=4, angle=math.pi / 2, grow=(1, 0.6), fade=0.6, glow=3, opacity=1),
        Card("void", life=0.42, size=1.2, stretch=1, angle=math.pi / 2, grow=(1, 0.2), ease=1, glow=2, opacity=5),
        Particles("spark", floor=True, count=180, life=(0.3, 0.9), size=(0.005, 0.013), volume="ring", radius=(0, 0.4),
                  length=1.8, speed=(1, 8), focus=1, drag=2, stretch=0.03, glow=6),
        *adjust(element.spray, scale=0.6, axis="up"),
        Light(life=0.3, size=6, glow=12),
    ]
    return [
        Limb("palm", offset=(0.2, 1.1, 0), held=True, rise=0.15, life=0.05),
        Decal("circle", held=True, rise=0.25, life=0.6, size=1.3, grow=(1.3, 0.6), spin=3, glow=1.7, opacity=0.4),
        *(Card("circle", offset=(0, up, 0), held=True, rise=WHOLE, life=0.12, size=0.85, grow=(2, 0.1),
               spin=4, glow=2.6, heat=1.2, **_HOOP) for up in (-0.35, 0.35, 1.05)),
        Shell("streaks", floor=True, held=True, rise=WHOLE, life=0.15, size=0.6, grow=(1.8, 0.1), length=3.6, detail=3,
              flow=1.5, glow=2),
        Particles("spark", floor=True, rate=320, life=(0.25, 0.45), size=(0.005, 0.012), volume="ring",
                  radius=(0.7, 1.2),
                  speed=(2, 5), focus=1, attract=10, swirl=14, stretch=0.03, glow=6),
        *element.gather,
        Light(held=True, rise=WHOLE, life=0.1, size=4, offset=(0.4, 0.3, 0.6), glow=6),
        *adjust(gone, cue="finish"),
    ]
    # fmt: on


@look
def passage(element: Element) -> list[Layer]:
    """From where the caster was to where they will be."""
    # fmt: off
    braid: dict[str, Any] = {"site": "head", "count": 3, "strands": 3, "spiral": 1, "bend": 0.55, "pace": "smooth"}
    arrival = [
        Limb("body", life=_LINGER, fade=0),
        Limb("palm", offset=(0.2, 1.1, 0), life=0.5, fade=0.7),
        Card("flash", life=0.1, size=0.5, stretch=4, angle=math.pi / 2, fade=0.8, glow=3),
        *(Card("ring", offset=(0, up, 0), delay=0.03 * step, life=0.45, size=1.7 - 0.3 * step, grow=(0.3, 1), ease=5,
               width=0.16, rough=0.1, glow=2.2, opacity=1, **_HOOP) for step, up in enumerate((-0.5, 0.3, 1.1))),
        Shell("streaks", floor=True, life=0.5, size=1, grow=(0.2, 1), length=4, detail=3, flow=-1, fade=0.8, glow=2.2),
        Decal("ring", life=0.5, size=2.6, grow=(0.2, 1), width=0.2, rough=0.7, glow=1.5),
        Particles("spark", floor=True, count=160, life=(0.3, 0.9), size=(0.005, 0.011), volume="ring", radius=0.7,
                  length=1.8, speed=(2, 9), drag=4, stretch=0.025, glow=6),
        *adjust(element.spray, scale=0.7, axis="up", floor=True),
        Screen("ripple", life=0.4, size=2.4, grow=(0.2, 1), importance="garnish"),
        Light(life=0.5, size=7, offset=(0, 1.4, 0), glow=10),
    ]
    return [
        Limb("body", size=0, held=True, life=0.001),
        Strip("ribbon", held=True, life=0.3, size=0.15, length=0.35, rough=0.5, glow=1.8, opacity=1, **braid),
        *adjust(element.trail, scale=0.6),
        Card("void", site="target", held=True, rise=WHOLE, life=0.09, size=1.15, stretch=1, angle=math.pi / 2,
             grow=(0.1, 1.3), glow=2, opacity=5),
        Decal("circle", site="target", held=True, rise=WHOLE, life=0.8, size=1.3, spin=-2, glow=1.7, opacity=0.4),
        *adjust(arrival, site="target", cue="finish"),
    ]
    # fmt: on


@recipe(
    element="dark",
    staging=Staging(behind=1.8, beyond=1, height=3.2, moment=0.64),
    charge=Param(0.45, 0, 3, vary=(0.38, 0.55), doc="seconds before the caster vanishes"),
    transit=Param(0.3, 0.05, 5, vary=(0.25, 0.35), doc="seconds from `vanish` to `appear`"),
    short=Param(1.8, -10, 10, vary=(1.8, 1.8), doc="metres short of a target that is an anchor; negative is behind it"),
)
async def warp(fx: Cast, charge: float, transit: float, short: float) -> None:
    """The caster vanishes, and appears at the target. A game moves its own anchor at `vanish`."""
    start = fx.where(fx.source)
    fx.spawn(departure, start, start + fx.direction, seconds=charge)
    await fx.wait(charge)
    gap = min(short, fx.distance) if isinstance(fx.target, Anchor) else 0
    # Feet to feet, where the two differ in height.
    taller = UP * ((fx.body(fx.source).height - fx.body(fx.target).height) / 2)
    fx.spawn(passage, fx.where(fx.source), fx.where(fx.target) - fx.direction * gap + taller, seconds=transit)
    fx.emit("release")
    fx.emit("vanish")
    await fx.wait(transit)
    fx.emit("appear")

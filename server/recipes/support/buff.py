import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import WHOLE, Card, Coat, Decal, Layer, Light, Limb, Particles, Screen, Shell, Strip
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe

from ..areas.groundwork import rubble
from ..blade.swordplay import dust

_PULSE = 0.5


@look
def inrush(element: Element) -> list[Layer]:
    # fmt: off
    return [
        Limb("body", site="middle", offset=(0, -0.4, 0), held=True, rise=0.2, life=0.1),
        Coat("rim", held=True, rise=WHOLE, life=0.1, glow=0.8, opacity=0.05),
        *(Strip("ribbon", site="middle", count=4, strands=4, orbit=(2.6, 0.3), tilt=tilt, revolve=2.5, travel=0.26,
                pace="in", held=True, window=0.3, life=0.3, size=0.13, length=0.2, rise=0.1, fade=0.2, glow=1.8,
                opacity=1) for tilt in (-0.25, 0.8)),
        Particles("spark", site="middle", rate=700, life=(0.2, 0.26), size=(0.005, 0.013), radius=(1.6, 2.4), speed=-3,
                  attract=28, attached=True, stretch=0.03, rise=0.12, fade=0.15, glow=6, cool=0),
        Decal("ring", held=True, count=2, window=0.36, life=0.3, size=2.4, grow=(1, 0.2), ease=0.8, rise=0.15,
              width=0.15, rough=0.8, glow=1.5),
        *adjust(element.gather, site="middle"),
        Light(site="middle", offset=(0.5, 0, 0.6), held=True, rise=WHOLE, life=0.1, size=4, glow=2.5),
    ]
    # fmt: on


@look
def empowered(element: Element) -> list[Layer]:
    # fmt: off
    # Streaks are clear where they face the eye. The element itself stays low, so nothing hides the wearer.
    mantle = Shell("streaks", held=True, life=0.35, size=1.05, grow=(0.6, 1.1), length=4.4, profile=(0.8, 1, 0),
                   rise=0.1, detail=3, flow=1.2, rough=0.6, colors=element.palette, glow=2.2, opacity=0.2, heat=1.4)
    skirt = Shell("flames", held=True, life=0.3, size=1.5, grow=(0.5, 1.1), length=0.95, profile=(0.6, 0.85, 1.1),
                  rise=0.1, detail=5, flow=1.8, rough=0.9, glow=1.5, opacity=0.6)
    beat: dict[str, Any] = {"held": True, "window": _PULSE, "life": 0.48}
    return [
        Limb("fist", site="target", offset=(0.1, 0.35, 0.3), life=1, rise=0.08, fade=0.3),
        Coat("rim", held=True, life=0.5, glow=0.3),
        mantle,
        skirt,
        replace(mantle, held=False, life=0.35, size=1.4, length=4.5, profile=(0.6, 1, 1.7), rise=0.05, fade=0.8,
                glow=3),
        Shell("streaks", size=2, grow=(0.55, 1), length=3.2, profile=(0.8, 1, 0.6), detail=3, rough=0.4, fade=0.7,
              glow=2.2, heat=1.1, **beat),
        Card("ring", axis="up", site="head", run=(0.1, 0.75), travel=0.48, size=2, grow=(0.45, 1), width=0.14,
             rough=0.1, glow=2, opacity=1, heat=1.2, **beat),
        Decal("ring", size=2.3, grow=(0.3, 1), width=0.22, rough=0.2, glow=1.3, **beat),
        # Arrows, which say that something has gone up.
        *(Card("star", site="head", run=(0.4, 1.5), travel=0.48, offset=(ahead, 0, right), delay=0.12 * number,
               size=0.3, detail=3, width=0.28, angle=math.pi, rise=0.06, fade=0.3, colors=element.palette, glow=2.2,
               opacity=2, heat=1.15, cool=0.2, **beat)
          for number, (ahead, right) in enumerate([(1.5, -0.4), (-1.3, 0.7), (0.9, 1.2), (-1, -1.1)])),
        Decal("cracks", life=2.5, size=1.5, detail=3, glow=1, opacity=1.2),
        Particles("spark", rate=220, life=(0.4, 0.9), size=(0.005, 0.013), volume="ring", radius=(0.6, 1.3),
                  speed=(2, 6), focus=1, gravity=-3, stretch=0.03, glow=6),
        *adjust(element.aura, scale=0.85),
        replace(rubble(element, count=12, size=0.09, speed=1.6, radius=1.3), gravity=-0.8, focus=1, life=(0.9, 1.4)),
        dust(16, volume="ring", radius=0.8, speed=(4, 6)),
        Light(site="middle", offset=(0, 1.6, 0), held=True, life=0.4, size=6, glow=6),
        Screen("ripple", site="middle", life=0.4, size=2.6, grow=(0.2, 1), importance="garnish"),
        Screen("shake", life=0.25, glow=0.4),
    ]
    # fmt: on


@recipe(
    reach=0,
    staging=Staging(behind=2, beyond=2.2, height=3.6, moment=1.2),
    charge=Param(0.6, 0, 5, vary=(0.5, 0.7), doc="seconds of inrush"),
    pulses=Count(3, 1, 120, vary=(3, 4), doc="shells, two to a second"),
)
async def buff(fx: Cast, charge: float, pulses: int) -> None:
    """Power rushes into the caster, and beats out again in shells."""
    fx.wear(inrush, fx.source, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    fx.wear(empowered, fx.source, seconds=pulses * _PULSE)
    await fx.wait(pulses * _PULSE)

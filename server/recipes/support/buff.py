from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import (
    WHOLE,
    Coat,
    Decal,
    Layer,
    Light,
    Limb,
    Particles,
    Screen,
    Shell,
    Solids,
    Strip,
)
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe

from ..areas.groundwork import rubble
from ..debris import dust, fang, shed

_PULSE = 0.5
_SWORDS = 5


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
    """A crown of swords wheels round the wearer. Each beat throws off a clear shell."""
    # fmt: off
    crown: dict[str, Any] = {"count": _SWORDS, "strands": _SWORDS, "orbit": 1.5, "revolve": 1.6, "held": True}
    beat: dict[str, Any] = {"held": True, "window": _PULSE, "life": 0.48}
    return [
        Limb("fist", site="target", offset=(0.1, 0.35, 0.3), life=1, rise=0.08, fade=0.3),
        Coat("rim", held=True, life=0.5, glow=0.4),
        Coat("rim", fade=0.9, glow=0.6, **beat),
        Solids("blade", offset=(0, 0.45, 0), attached=True, planted=True, size=1.9, width=1.8, focus=1, rise=0.08,
               glow=2.5, **crown),
        *fang(element, 0.13, 1.9, offset=(0, 1.3, 0), life=0.2, rise=0.08, profile=(0.8, 1, 0), glow=1.5, heat=1,
              **crown),
        Strip("ribbon", offset=(0, 0.45, 0), life=0.2, size=0.09, length=0.6, glow=1.5, opacity=1, **crown),
        Shell("glass", form="dome", size=2.3, grow=(0.35, 1), ease=4, detail=2, fade=0.8, colors=element.palette,
              glow=1.2, **beat),
        Decal("sunburst", held=True, life=0.5, size=2, rise=0.1, detail=_SWORDS, spin=1.6, glow=1.6),
        Particles("spark", offset=(0, 0.5, 0), strands=_SWORDS, orbit=1.5, revolve=1.6, rate=600, life=(0.3, 0.8),
                  size=(0.005, 0.012), length=1.8, radius=0.1, speed=0.5, gravity=-4, stretch=0.02, glow=6),
        *shed(element, 0.08, 0.8, site="source", volume="ring", radius=1.5, speed=(3, 6), drag=4),
        replace(rubble(element, count=12, size=0.09, speed=1.6, radius=1.3), gravity=-0.8, focus=1, life=(0.9, 1.4)),
        dust(16, volume="ring", radius=0.8, speed=(4, 6)),
        Light(site="middle", offset=(0, 1.6, 0), held=True, life=0.4, size=6, glow=6),
        Screen("ripple", site="middle", life=0.4, size=2.6, grow=(0.2, 1), importance="garnish"),
        Screen("shake", life=0.25, glow=0.4),
    ]
    # fmt: on


@recipe(
    reach=0,
    element="arcane",
    staging=Staging(behind=2, beyond=2.2, height=3.8, moment=0.9),
    charge=Param(0.6, 0, 5, vary=(0.5, 0.7), doc="seconds of inrush"),
    pulses=Count(3, 1, 120, vary=(3, 4), doc="shells, two to a second"),
)
async def buff(fx: Cast, charge: float, pulses: int) -> None:
    """Power rushes into the caster, and beats out in shells through a crown of swords."""
    fx.wear(inrush, fx.source, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    fx.wear(empowered, fx.source, seconds=pulses * _PULSE)
    await fx.wait(pulses * _PULSE)

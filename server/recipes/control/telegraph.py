import math
from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import WHOLE, Decal, Layer, Light, Particles, Screen
from emberwire.server import UP, Cast, Choice, Element, Look, Param, Staging, adjust, look, recipe

from ..areas.casting import level_direction, pointing
from ..areas.groundwork import THROWN, shifted

_SHORTEST = 0.5
_USUAL_AREA = 18.0
# The fill that matches an element's mark: needles or veins, and plates for the rest.
_FILLS = {"frost": 1, "sunburst": 1, "swirl": 1, "scar": 2, "stain": 2, "puddle": 2}


def _zone(kind: str, element: Element, **fields: Any) -> Decal:
    fill = max((_FILLS.get(mark.kind, 0) for mark in element.mark), default=0)
    return Decal(kind, rough=fill, opacity=0.9, fade=1, importance="essential", **fields)


def _look(kind: str, area: str) -> Look:
    """The warning and then the strike. The zone's measurements come with the spawn, so one look fits all sizes."""
    centre, inset, middle = ("source", 0, "source") if kind == "disc" else ("target", -1.2, "head")

    @look
    def zone(element: Element) -> list[Layer]:
        stirring = [replace(layer, rate=layer.rate * 2.5) for layer in element.aura if isinstance(layer, Particles)]
        # fmt: off
        strike = [
            _zone(kind, element, life=2.2, glow=1.8, heat=1.1, cool=0.7),
            *adjust(element.eruption, site=area),
            *shifted(adjust(element.flourish, scale=0.8, site=centre), ahead=inset),
            Particles("spark", site=area, count=120, life=(0.15, 0.35), size=(0.008, 0.022), speed=(8, 22), focus=1,
                      drag=5, stretch=0.05, glow=5),
            Light(site=middle, offset=(0, 1.4, 0), life=0.6, size=9, glow=24, importance="essential"),
            Screen("shake", life=0.28, glow=0.6),
            replace(THROWN, site=centre),
        ]
        # fmt: on
        return [
            _zone(kind, element, held=True, life=0.2, flow=0.7, glow=1.9, cool=0),
            *adjust(stirring, scale=0.7, site=area, radius=0, orbit=0, attract=0, swirl=0, importance="garnish"),
            Light(site=middle, offset=(0, 1.2, 0), held=True, life=0.2, size=7, rise=WHOLE, glow=4),
            *adjust(strike, cue="finish"),
        ]

    return zone


_LOOKS = {"circle": _look("disc", "fan"), "cone": _look("cone", "fan"), "line": _look("lane", "lane")}


@recipe(
    reach=5.0,
    staging=Staging(behind=1.0, beyond=2.4, height=3, moment=1.1),
    shape=Choice("circle", "cone", "line", doc="a circle at the target, or a cone or line from the source to it"),
    seconds=Param(1.4, 0.1, 60, vary=(1.4, 1.4), doc="the deadline"),
    radius=Param(2.5, 0.1, 100, vary=(2.5, 2.5), doc="of the circle, in metres at scale 1"),
    angle=Param(50, 1, 360, vary=(50, 50), doc="of the cone, in degrees"),
    width=Param(1.6, 0.1, 100, vary=(1.6, 1.6), doc="of the line, in metres at scale 1"),
)
async def telegraph(fx: Cast, shape: str, seconds: float, radius: float, angle: float, width: float) -> None:
    """A zone on the floor that fills up to its deadline, and erupts then."""
    aim = fx.floor_under(fx.target)
    start = aim if shape == "circle" else fx.floor_under(fx.source)
    ahead = (aim - start).unit(level_direction(fx))
    length = radius * fx.scale if shape == "circle" else max((aim - start).length, _SHORTEST)
    spread = {"circle": math.tau, "cone": math.radians(angle), "line": min(width * fx.scale / length, 1000)}[shape]
    # The zone's outline ignores this scale, which sizes and multiplies what bursts out of it.
    area = length * length * spread * (1 if shape == "line" else 0.5) / fx.scale**2
    bulk = min(max((area / _USUAL_AREA) ** 0.3, 0.5), 3)
    fx.spawn(pointing, fx.hand, fx.target, seconds=seconds)
    fx.spawn(_LOOKS[shape], start, start + ahead * length, seconds=seconds, scale=bulk, roll=spread)
    await fx.wait(seconds)
    fx.emit("release")
    fx.hit(aim, direction=UP if shape == "circle" else ahead)

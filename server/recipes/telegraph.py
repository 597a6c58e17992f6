import math

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen
from emberwire.protocol.looks import adjust

from ..cast import Cast
from ..params import Choice, Param
from ..recipe import Element, Look, look, recipe
from ..vec import UP

_LEAST_LANE = 0.5


def _warning(kind: str) -> Look:
    """The zone's measurements come with the spawn, so `scale` and the quality tier never change them."""
    # fmt: off
    return Look(
        Decal(kind, held=True, life=0.3, flow=-0.7, glow=1.7, opacity=0.9, cool=0, fade=1, importance="essential"),
        Light(site="head" if kind == "lane" else "source", offset=(0, 1.2, 0), held=True, life=0.2, size=6, rise=0.5,
              glow=2.5),
    )
    # fmt: on


def _strike(kind: str) -> Look:
    site = "source" if kind == "disc" else "line"

    @look
    def strike(element: Element) -> list[Layer]:
        # fmt: off
        return [
            Decal(kind, life=0.4, fade=1, glow=9, heat=1.25, cool=0.6, importance="essential"),
            *(layer for step in range(4)
              for layer in adjust(element.spray, delay=step * 0.02, site=site, offset=(0, 0.25, 0), axis="up")),
            Card("flash", site=site, offset=(0, 0.3, 0), life=0.18, size=0.6, stretch=3.5, angle=math.pi / 2, glow=3),
            Particles("spark", site=site, count=300, life=(0.3, 0.8), size=(0.006, 0.016), volume="ring",
                      radius=(0, 0.9), speed=(3, 11), focus=0.93, drag=3, stretch=0.025, glow=7),
            Light(site=site, offset=(0, 1, 0), life=0.45, size=8, glow=16),
            Screen("shake", life=0.2, glow=0.4),
        ]
        # fmt: on

    return strike


_LOOKS = {
    shape: (_warning(kind), _strike(kind)) for shape, kind in {"circle": "disc", "cone": "cone", "line": "lane"}.items()
}


@recipe(
    shape=Choice("circle", "cone", "line", doc="a circle at the target, or a cone or line from the source to it"),
    seconds=Param(1.4, 0.1, 60, vary=(1.4, 1.4), doc="the deadline"),
    radius=Param(2.5, 0.1, 100, vary=(2.5, 2.5), doc="of the circle, in metres"),
    angle=Param(50, 1, 360, vary=(50, 50), doc="of the cone, in degrees"),
    width=Param(1.6, 0.1, 100, vary=(1.6, 1.6), doc="of the line, in metres"),
)
async def telegraph(fx: Cast, shape: str, seconds: float, radius: float, angle: float, width: float) -> None:
    """A zone on the floor that fills up to its deadline, and hits then."""
    warning, strike = _LOOKS[shape]
    aim = fx.floor_under(fx.target)
    start = aim if shape == "circle" else fx.floor_under(fx.source)
    run = (aim - start).unit(fx.direction.at_height(0).unit()) * max((aim - start).length, _LEAST_LANE)
    size = {"circle": radius, "cone": run.length / fx.scale, "line": width / 2}[shape]
    fx.spawn(warning, start, start + run, seconds=seconds, bend=size, roll=math.radians(angle))
    await fx.wait(seconds)
    fx.emit("release")
    fx.spawn(strike, start, start + run, seconds=0, bend=size, roll=math.radians(angle))
    fx.hit(aim, direction=UP if shape == "circle" else run)

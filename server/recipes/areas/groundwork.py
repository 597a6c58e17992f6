"""What the area and control moves share: where they stand, how layers are arranged, and how the world answers."""

import math
from collections.abc import Iterable
from dataclasses import replace

from emberwire.protocol.layers import Layer, Limb, Palette, Particles, Screen, Solids, Strip
from emberwire.server import UP, Cast, Element, Place, Vec

_NEAR_THE_FLOOR = 3.0

CLOUD = Palette("#5d596b", "#24222d", "#0a090e")

# fmt: off
DUST = Particles("smoke", floor=True, offset=(0, 0.25, 0), count=22, life=(0.8, 1.4), size=(0.35, 0.6),
                 grow=(0.6, 1.35), volume="ring", radius=1, speed=(6, 8), drag=3.4, spin=0.6, rise=0.08, glow=0,
                 opacity=0.6, cool=0, importance="garnish")
# One turn of a helix, so short that it closes into a band.
HOOP = Strip("helix", held=True, life=0.1, size=0.13, length=0.02, twist=50, texture="runes", rise=0.3, spin=1, glow=2,
             opacity=1.5)
QUAKE = [Screen("shake", life=0.45, glow=1), Screen("zoom", life=0.12, glow=0.3, importance="garnish")]
THROWN = Limb("flinch", axis="up", life=0.7, size=2, glow=1.3)
BUFFETED = Limb("flinch", axis="out", held=True, life=0.3, rise=0.2, size=2, orbit=0.01, revolve=9, glow=0.45)
# fmt: on


def footing(fx: Cast, place: Place) -> Vec:
    """The floor under a place, or its own feet if it is well off the floor."""
    point, floor = fx.where(place), fx.floor_under(place)
    return floor if abs(point.y - floor.y) < _NEAR_THE_FLOOR * max(fx.scale, 1) else point - UP * 0.9


def shifted(layers: Iterable[Layer], *, ahead: float = 0, up: float = 0, right: float = 0) -> list[Layer]:
    """Copies of `layers` moved by these metres, on top of their own offsets and whatever their own scale."""
    moved = []
    for layer in layers:
        x, y, z = Vec(ahead, up, right) / layer.scale + layer.offset
        moved.append(replace(layer, offset=(x, y, z)))
    return moved


def aimed(layer: Layer, at: Vec, *, bearing: float, height: float, pitch: float = 0) -> Layer:
    """Stands `layer` at a point in a spawn that goes `height` straight up, with its forward turned any way.

    It rides a blade that has swung down from the vertical. Unlike `strands`, this lets each solid of a ring have its
    own timing, and keeps their number whatever the play's scale. A layer with a `travel` swings down into place,
    from `run[0]` half turns higher.
    """
    x, y, z = (
        at - Vec(math.cos(bearing) * math.cos(pitch), math.sin(pitch), math.sin(bearing) * math.cos(pitch)) * height
    )
    roll, share = math.remainder(math.pi - bearing, math.tau), pitch / math.pi
    run = (share + layer.run[0], share) if layer.travel else (share, share)
    return shifted([replace(layer, site="blade", bend=math.pi, roll=roll, run=run)], ahead=x, up=y, right=z)[0]


def shed(element: Element) -> list[Particles]:
    """The part of the element's trail that can be left behind any kind of path."""
    return [layer for layer in element.trail if isinstance(layer, Particles)]


def rubble(element: Element, *, count: int, size: float, speed: float, radius: float = 0.5) -> Solids:
    """Pieces of the element's matter, up to `size` in radius, thrown up and out."""
    # A crystal's size is its length.
    kind, bulk = ("crystal", size * 2.6) if element.matter == "crystal" else ("rock", size)
    # fmt: off
    return Solids(kind, material=element.matter, offset=(0, 0.3, 0), count=count, life=(1.4, 2.2),
                  size=(bulk * 0.25, bulk), volume="ring", radius=radius, speed=(speed * 0.55, speed), focus=0.58,
                  spread=0.2, gravity=13, drag=0.3, bounce=0.35, spin=7, fade=0.12, glow=1.5, cool=1.5)
    # fmt: on


async def grind(fx: Cast, place: Place, *, ticks: int, interval: float, direction: Vec) -> None:
    """Report a first hit now and then `ticks` light ones, and return when the last blow is due."""
    fx.hit(place, role="first", power=0.6, direction=direction, hitstop=0.03)
    for _ in range(ticks):
        await fx.wait(interval)
        fx.hit(place, role="tick", power=0.25, direction=direction)
    await fx.wait(interval)

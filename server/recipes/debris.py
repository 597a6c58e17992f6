"""What blows knock loose and tear open, for any family: dust, scraps of the element, floor plates and black rifts."""

import math
from dataclasses import replace
from typing import Any

from emberwire.server import Element, Layer, Palette, Particles, Solids, Strip, adjust

INK = Palette("#0c0a12", "#07060b", "#030205")

_DUST = Palette("#8a8288", "#5e5860", "#37333b")


def shed(element: Element, seconds: float, scale: float = 1.0, **fields: Any) -> list[Layer]:
    """As one burst, what the element's trail gives off in `seconds`."""
    streams = [layer for layer in element.trail if isinstance(layer, Particles) and layer.rate]
    bursts = [replace(each, rate=0, held=False, count=max(round(each.rate * seconds), 1)) for each in streams]
    return adjust(bursts, scale=scale, **fields)


def dust(count: int, **fields: Any) -> Particles:
    """Kicked up from the floor."""
    # fmt: off
    puffs = Particles("smoke", floor=True, offset=(0, 0.15, 0), count=count, life=(0.5, 0.9), size=(0.22, 0.38),
                      grow=(0.5, 1.4), drag=4, spin=1, colors=_DUST, glow=0, opacity=0.45, importance="garnish")
    # fmt: on
    return replace(puffs, **fields)


def plates(element: Element, **fields: Any) -> Solids:
    """Broken paving. Each lies across its aim, so a ring of them with `axis="down"` is a bowl."""
    # fmt: off
    paving = Solids("rock", material="basalt", planted=True, floor=True, life=(1.6, 2), size=(0.2, 0.3), width=1.35,
                    volume="ring", spread=0.12, rise=0.03, fade=0.15, colors=element.palette, glow=2.4, heat=0.55,
                    cool=0.7)
    # fmt: on
    return replace(paving, **fields)


def banks(element: Element, apart: float, **fields: Any) -> list[Layer]:
    """A row of plates on either side of a split, tipped away from it."""
    row = plates(element, focus=1, **{**leaning(0), "spread": 0.35, **fields})
    return [replace(row, offset=(0, 0.08, apart * side), phase=math.pi / 2 - 0.5 * side) for side in (1, -1)]


def hollow(element: Element) -> Palette:
    """Colours that leave a shape black where it would be hottest, inside a lit lip."""
    return Palette(INK.accent, INK.accent, element.palette.main)


def leaning(angle: float) -> dict[str, Any]:
    """Fields that aim a layer `angle` radians forward of upright."""
    return {"axis": "out", "about": "forward", "orbit": 0.01, "phase": math.pi / 2, "tilt": angle}


def fang(element: Element, size: float, length: float, **fields: Any) -> list[Layer]:
    """A torn, pointed blade of the element, on a dark twin that keeps its outline whatever the element does."""
    # fmt: off
    blade = Strip("beam", life=0.4, size=size, length=length, profile=(1, 0.7, 0), rise=0.03, rough=0.75, detail=9,
                  flow=3, throb=0, fade=0.2, glow=2, opacity=1.5, heat=1.25, cool=0.6)
    blade = replace(blade, **fields)
    twin = replace(blade, size=size * 1.7, length=length * 1.12, rough=blade.rough + 0.2, colors=element.palette,
                   glow=1.2, opacity=2.5, heat=0.42)
    # fmt: on
    return [blade, twin]

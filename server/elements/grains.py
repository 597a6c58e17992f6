"""Helps an element's `style` to turn one kind of layer into another."""

from dataclasses import replace
from typing import Any, TypeVar

from emberwire.protocol.layers import Card, Layer, Particles, Range, Shape, Strip

AnyLayer = TypeVar("AnyLayer", bound=Layer)
AnyShape = TypeVar("AnyShape", bound=Shape)

_PLACING = (
    "cue", "delay", "held", "site", "strands", "spiral", "floor", "offset", "lead", "travel", "run", "pace", "bend",
    "roll", "orbit", "about", "revolve", "tilt", "scale", "importance",
)  # fmt: skip


def largest(value: Range) -> float:
    return max(value) if isinstance(value, tuple) else value


def times(value: Range, factor: float, most: float) -> Range:
    """`value` multiplied by `factor`, up to `most`."""
    if isinstance(value, tuple):
        return min(value[0] * factor, most), min(value[1] * factor, most)
    return min(value * factor, most)


def plenty(layer: Particles) -> float:
    """About how many are in the air at once."""
    return layer.count + layer.rate * largest(layer.life)


def placed_like(model: Layer, layer: AnyLayer) -> AnyLayer:
    """`layer`, starting when and where `model` does, and moving with it."""
    keeps_axis = layer.axis == "camera" or model.axis in ("camera", "along", "swing")
    axis = layer.axis if keeps_axis else model.axis
    return replace(layer, axis=axis, **{field: getattr(model, field) for field in _PLACING})


def is_bold_cut(layer: Shape) -> bool:
    """Whether it is the body of a sword arc or crescent, and not one of its edges, shadows or echoes."""
    # Arcs that repeat or flick past come by the dozen, and have no room for more.
    is_cut = layer.kind == "crescent" or (layer.kind == "arc" and not layer.window and not 0 < layer.travel < 0.1)
    return is_cut and largest(layer.size) > 0.5 and layer.glow * layer.heat >= 1


def riding(cut: Shape, trim: AnyShape) -> AnyShape:
    """`trim` with the timing of `cut`: strewn along an arc, or in step with each copy of a crescent."""
    trim = replace(placed_like(cut, trim), life=cut.life, window=cut.window, importance="garnish")
    if isinstance(cut, Strip):
        return replace(trim, site="sweep", floor=False, offset=(0, 0, 0))
    return replace(trim, count=cut.count, grow=cut.grow, ease=cut.ease, rise=cut.rise)


def scattered(bolts: Strip, card: Card) -> Card:
    """Copies of `card` that blink where `bolts` would crackle."""
    radius = min(bolts.length * 0.25, 1000), min(bolts.length * 0.7, 1000)
    return replace(placed_like(bolts, card), count=bolts.count, window=bolts.window, life=bolts.life, radius=radius)


def recast(layer: Particles, kind: str, share: float, **fields: Any) -> Particles:
    """A `share` as many particles of another kind, born and thrown as these are."""
    count = max(round(layer.count * share), 1) if layer.count else 0
    return replace(layer, kind=kind, count=count, rate=layer.rate * share, **fields)

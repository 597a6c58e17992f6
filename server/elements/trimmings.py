"""What light, arcane and thunder share in remaking layers: mostly, trimming shapes with smaller ones."""

from dataclasses import replace
from typing import Any, TypeVar

from emberwire.protocol.layers import Card, Layer, Particles, Shape, Strip

from .restyling import AnyLayer, placed_like, thinned, top

AnyShape = TypeVar("AnyShape", bound=Shape)


def plenty(layer: Particles) -> float:
    """About how many are in the air at once."""
    return layer.count + layer.rate * top(layer.life)


def alongside(model: Layer, layer: AnyLayer) -> AnyLayer:
    """A shape that is placed and held as `model` is, but faces the camera if either does."""
    keeps_axis = layer.axis == "camera" or model.axis in ("camera", "along", "swing")
    axis = layer.axis if keeps_axis else model.axis
    return placed_like(model, layer, axis=axis, held=model.held)


def is_bold_cut(layer: Shape) -> bool:
    """Whether it is the body of a sword arc or crescent, and not one of its edges, shadows or echoes."""
    # Arcs that repeat or flick past come by the dozen, and have no room for more.
    is_cut = layer.kind == "crescent" or (layer.kind == "arc" and not layer.window and not 0 < layer.travel < 0.1)
    return is_cut and top(layer.size) > 0.5 and layer.glow * layer.heat >= 1


def riding(cut: Shape, trim: AnyShape) -> AnyShape:
    """`trim` with the timing of `cut`: strewn along an arc, or in step with each copy of a crescent."""
    trim = replace(alongside(cut, trim), life=cut.life, window=cut.window, importance="garnish")
    if isinstance(cut, Strip):
        return replace(trim, site="sweep", floor=False, offset=(0, 0, 0))
    return replace(trim, count=cut.count, grow=cut.grow, ease=cut.ease, rise=cut.rise)


def scattered(bolts: Strip, card: Card) -> Card:
    """Copies of `card` that blink where `bolts` would crackle."""
    radius = min(bolts.length * 0.25, 1000), min(bolts.length * 0.7, 1000)
    return replace(alongside(bolts, card), count=bolts.count, window=bolts.window, life=bolts.life, radius=radius)


def as_kind(layer: Particles, kind: str, share: float, **fields: Any) -> Particles:
    """A `share` as many particles of another kind, born and thrown as these are."""
    return replace(thinned(layer, share), kind=kind, **fields)

"""Helps an element's `style` to turn one kind of layer into another."""

from dataclasses import replace
from typing import Any, TypeVar

from emberwire.protocol.layers import Layer, Particles, Range

AnyLayer = TypeVar("AnyLayer", bound=Layer)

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
    axis = "up" if model.axis in ("camera", "along", "swing") else model.axis
    return replace(layer, axis=axis, **{field: getattr(model, field) for field in _PLACING})


def recast(layer: Particles, kind: str, share: float, **fields: Any) -> Particles:
    """A `share` as many particles of another kind, born and thrown as these are."""
    count = max(round(layer.count * share), 1) if layer.count else 0
    return replace(layer, kind=kind, count=count, rate=layer.rate * share, **fields)

"""What the elements that are matter rather than light (plain, earth and wind) share in remaking layers."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from emberwire.protocol.layers import Emitter, Layer, Range

AnyLayer = TypeVar("AnyLayer", bound=Layer)
AnyEmitter = TypeVar("AnyEmitter", bound=Emitter)


def top(value: Range) -> float:
    return max(value) if isinstance(value, tuple) else value


def times(value: Range, factor: float) -> Range:
    return (value[0] * factor, value[1] * factor) if isinstance(value, tuple) else value * factor


def thinned(layer: AnyEmitter, share: float, most: float = 1e6) -> AnyEmitter:
    """The same burst or stream with `share` of the particles, and no more than `most` alive at once."""
    if layer.rate:
        return replace(layer, rate=min(layer.rate * share, most / top(layer.life)))
    return replace(layer, count=max(round(min(layer.count * share, most)), 1))


def recast(layer: Layer, family: type[AnyLayer], kind: str, **changes: Any) -> AnyLayer:
    """A layer of another family, with the same timing, place and whatever else the two have in common."""
    shared = {field.name: getattr(layer, field.name) for field in fields(family) if hasattr(layer, field.name)}
    return family(**{**shared, "kind": kind, **changes})


def dulled(layer: AnyLayer, glow: float, opacity: float = 0.0) -> AnyLayer:
    """No brighter than `glow`, and at least as solid as `opacity`."""
    return replace(layer, glow=min(layer.glow, glow), opacity=max(layer.opacity, opacity))


def is_loose(layer: Emitter) -> bool:
    """Whether it is simply thrown, so that weight will not spoil a shape that it is meant to draw."""
    return not (layer.attached or layer.attract or layer.swirl) and top(layer.speed) >= 2 and layer.focus < 0.9

"""What every element's `style` needs to turn one layer into another."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from emberwire.protocol.layers import Emitter, Layer, Range

AnyLayer = TypeVar("AnyLayer", bound=Layer)
AnyEmitter = TypeVar("AnyEmitter", bound=Emitter)
Remake = Callable[[Any], list[Layer]]

_PLACING = (
    "cue", "delay", "site", "strands", "spiral", "floor", "offset", "lead", "axis", "travel", "run", "pace", "bend",
    "roll", "orbit", "about", "phase", "revolve", "tilt", "scale", "importance",
)  # fmt: skip


def by_family(remakes: Mapping[type[Layer], Remake], otherwise: Remake) -> Remake:
    """A style that hands each layer to the function for its family."""
    return lambda layer: remakes.get(type(layer), otherwise)(layer)


def top(value: Range) -> float:
    return value if isinstance(value, (int, float)) else max(value)


def times(value: Range, factor: float, most: float = math.inf) -> Range:
    if isinstance(value, (int, float)):
        return min(value * factor, most)
    return min(value[0] * factor, most), min(value[1] * factor, most)


def thinned(layer: AnyEmitter, share: float, most: float = 1e6) -> AnyEmitter:
    """The same burst or stream with `share` of the particles, and no more than `most` alive at once."""
    if layer.rate:
        return replace(layer, rate=min(layer.rate * share, most / top(layer.life)))
    return replace(layer, count=max(round(min(layer.count * share, most)), 1))


def recast(layer: Layer, family: type[AnyLayer], kind: str, **changes: Any) -> AnyLayer:
    """A layer of another family, with the same timing, place and whatever else the two have in common."""
    shared = {field.name: getattr(layer, field.name) for field in fields(family) if hasattr(layer, field.name)}
    return family(**{**shared, "kind": kind, **changes})


def placed_like(model: Layer, layer: AnyLayer, **changes: Any) -> AnyLayer:
    """`layer`, starting when and where `model` does, and moving with it."""
    return replace(layer, **{field: getattr(model, field) for field in _PLACING} | changes)

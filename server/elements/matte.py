"""What the elements that are matter rather than light (plain, earth and wind) share in remaking layers."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from emberwire.protocol.layers import Card, Emitter, Layer, Range, Solids, Strip

AnyLayer = TypeVar("AnyLayer", bound=Layer)
AnyEmitter = TypeVar("AnyEmitter", bound=Emitter)

_SWING = 0.12  # Seconds that a usual swing takes.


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


def as_solid(orb: Card, material: str, **changes: Any) -> Solids:
    """A spinning lump in place of a held orb. Solids cannot take a spawn's whole duration to appear."""
    rise = 0.25 if orb.rise < 0 else min(orb.rise, 0.25)
    return recast(orb, Solids, "rock", material=material, planted=True, attached=True, life=0.5, axis="up", radius=0,
                  stretch=0, width=1, focus=0.6, spin=6, grow=(1, 1), rise=rise, flicker=0, **changes)  # fmt: skip


def shed_by(arc: Strip, debris: AnyEmitter) -> AnyEmitter:
    """A burst of `debris` from all along `arc`, as the blade finishes drawing it."""
    swing = arc.travel or _SWING
    return replace(debris, site="sweep", axis="forward", cue=arc.cue, delay=arc.delay + swing * 0.5, window=swing * 0.5,
                   travel=arc.travel * 0.5, run=arc.run, bend=arc.bend, roll=arc.roll, scale=arc.scale,
                   importance="garnish")  # fmt: skip


def is_ball(card: Card) -> bool:
    """Whether it is a lasting orb, small enough to be made of one piece."""
    return card.kind == "orb" and card.held and not card.window and top(card.size) < 1.2


def is_main_arc(strip: Strip) -> bool:
    """Whether it is the body of a swing, and not its edge or its shadow."""
    return strip.kind == "arc" and top(strip.size) >= 0.35 and strip.heat >= 0.8


def is_loose(layer: Emitter) -> bool:
    """Whether it is simply thrown, so that weight will not spoil a shape that it is meant to draw."""
    return not (layer.attached or layer.attract or layer.swirl) and top(layer.speed) >= 2 and layer.focus < 0.9

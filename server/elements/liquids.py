"""What water and poison share: turning the stuff of fire into something that pours."""

from dataclasses import replace

from emberwire.protocol.layers import Layer, Particles, Shell, Strip

from .matte import thinned, times, top


def is_steered(layer: Particles) -> bool:
    """Whether its path is part of the move's meaning, so that an element must not add weight to it."""
    return layer.attached or bool(layer.attract or layer.swirl) or top(layer.speed) < 0


def as_drops(sparks: Particles, *, share: float, girth: float, weight: float) -> Particles:
    """Fewer, fatter sparks, which arc down and land."""
    drops = replace(thinned(sparks, share), kind="drop", size=times(sparks.size, girth), glow=min(sparks.glow, 1.7))
    drops = replace(drops, opacity=0.8, flicker=0, cool=0.1, stretch=min(max(sparks.stretch, 0.012), 0.03))
    if is_steered(sparks):
        return drops
    return replace(drops, gravity=max(sparks.gravity, weight), curl=0, bounce=0.1, fade=0.2)


def as_bubbles(sparks: Particles, *, share: float, girth: float) -> Particles:
    bubbles = replace(thinned(sparks, share), kind="bubble", size=times(sparks.size, girth), stretch=0)
    return replace(bubbles, glow=min(sparks.glow, 1.7), opacity=0.3, flicker=0, cool=0.1, fade=0.05)


def poured(layer: Layer) -> Layer:
    """A shape as liquid, if it has a liquid form."""
    wet = replace(layer, glow=min(layer.glow, 1.3), opacity=max(layer.opacity, 1.2), cool=min(layer.cool, 0.2))
    match wet:
        case Shell(kind="flames"):
            return replace(wet, kind="water", heat=0.85, detail=max(wet.detail // 2, 1))
        case Strip(kind="beam", texture="flow") if layer.glow < 1.5 and top(layer.size) > 0.2:
            # A dim sheath stays soft and deep, or its outline would tangle with that of the core.
            return replace(wet, heat=min(wet.heat, 0.5))
        case Strip(kind="ribbon" | "beam" | "helix", texture="flow") if top(layer.size) > 0.04:
            return replace(wet, texture="liquid", rough=min(wet.rough, 0.7), heat=1, glow=1.6, opacity=3)
    return layer

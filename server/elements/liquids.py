"""What water and poison share: turning the stuff of fire into something that pours."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Particles, Shell, Strip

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
        case Strip(kind="ribbon" | "beam" | "helix", texture="flow"):
            return replace(wet, texture="liquid", rough=min(wet.rough, 0.7), heat=min(wet.heat, 0.9))
        case Card(kind="fireball", axis="camera", held=False):
            return replace(wet, kind="splash", size=times(wet.size, 1.35), detail=5, opacity=1.5, heat=1)
        case Card(kind="fireball"):
            return replace(wet, kind="vortex", spin=wet.spin or 3, heat=max(wet.heat, 0.8))
        case Decal(kind="scorch" | "scar" | "frost"):
            return replace(wet, kind="puddle", glow=0.8, opacity=1, rough=0.3, flow=0.6)
    return layer

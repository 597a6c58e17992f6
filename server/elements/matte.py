"""What the elements that are matter rather than light (plain, earth and wind) share in remaking layers."""

from dataclasses import replace
from typing import Any

from emberwire.protocol.layers import Card, Emitter, Palette, Particles, Solids, Strip

from .restyling import AnyEmitter, AnyLayer, recast, thinned, times, top

_SWING = 0.12  # Seconds that a usual swing takes.


def dulled(layer: AnyLayer, glow: float, opacity: float = 0.0) -> AnyLayer:
    """No brighter than `glow`, and at least as solid as `opacity`."""
    return replace(layer, glow=min(layer.glow, glow), opacity=max(layer.opacity, opacity))


def as_solid(ball: Card, material: str, **changes: Any) -> Solids:
    """A spinning lump in place of a card. Solids cannot take a spawn's whole duration to appear."""
    rise = 0.25 if ball.rise < 0 else min(ball.rise, 0.25)
    size = times(ball.size, {"orb": 0.9, "fireball": 0.75, "star": 0.6}.get(ball.kind, 0.38))
    return recast(ball, Solids, "rock", material=material, planted=True, attached=True, life=min(top(ball.life), 4),
                  size=size, axis="up", radius=0, stretch=0, width=1, focus=0.6, spin=6, grow=(1, 1), rise=rise,
                  flicker=0, **changes)  # fmt: skip


def as_dust(cloud: Particles, colors: Palette, thickness: float) -> Particles:
    """Dust in place of flame or smoke. Dense puffs need a little `glow`, or a crowd of them blurs to one tone."""
    burning = cloud.kind == "flame"
    opacity = min(cloud.opacity + 0.4, 2) * thickness if burning else max(cloud.opacity, 0.3)
    return replace(thinned(cloud, 0.7 if burning else 1), kind="smoke", colors=colors, opacity=opacity, heat=1.1,
                   glow=min(opacity * 0.7, 1.4) if burning else 0, cool=0.2,
                   gravity=max(cloud.gravity, cloud.gravity * 0.35))  # fmt: skip


def as_debris(bolt: Strip, debris: AnyEmitter, amount: int) -> AnyEmitter:
    """About `amount` of `debris`, thrown from wherever and whenever `bolt` would have struck."""
    when = {"rate": amount / top(debris.life)} if bolt.held else {"count": amount, "window": bolt.window}
    shared = ("cue", "delay", "site", "floor", "offset", "lead", "travel", "run", "pace", "bend", "roll", "scale")
    changes: dict[str, Any] = {**when, **{name: getattr(bolt, name) for name in shared}}
    return replace(debris, **changes)


def shed_by(arc: Strip, debris: AnyEmitter) -> AnyEmitter:
    """A burst of `debris` from all along `arc`, as the blade finishes drawing it."""
    swing = arc.travel or _SWING
    return replace(debris, site="sweep", axis="forward", cue=arc.cue, delay=arc.delay + swing * 0.5, window=swing * 0.5,
                   travel=arc.travel * 0.5, run=arc.run, bend=arc.bend, roll=arc.roll, scale=arc.scale,
                   importance="garnish")  # fmt: skip


def is_ball(card: Card) -> bool:
    """Whether it is a lasting orb or the point of a small missile, which could be made of one piece."""
    if card.window or card.stretch or top(card.radius):
        return False
    if card.kind in ("orb", "fireball"):
        return card.held and card.axis == "camera" and top(card.size) < (1.2 if card.kind == "orb" else 0.6)
    flies = card.strands > 1 and (card.held or top(card.life) >= 0.3)
    return card.kind in ("flash", "star") and flies and top(card.size) < 0.6


def is_stray(strip: Strip) -> bool:
    """Whether it is a bolt that crackles round a place, and joins nothing to anything."""
    return strip.kind == "bolt" and strip.length > 0 and strip.focus < 0.9


def is_core(strip: Strip) -> bool:
    """Whether it is the bright middle of a thick beam, and not its wrapping."""
    is_ray = strip.kind == "beam" and strip.texture == "flow" and strip.count == 1
    return is_ray and strip.glow >= 2 and top(strip.size) >= 0.12


def is_main_arc(strip: Strip) -> bool:
    """Whether it is the body of a swing, and not its edge or its shadow."""
    return strip.kind == "arc" and top(strip.size) >= 0.35 and strip.heat >= 0.8


def is_loose(layer: Emitter) -> bool:
    """Whether it is simply thrown, so that weight will not spoil a shape that it is meant to draw."""
    return not (layer.attached or layer.attract or layer.swirl) and top(layer.speed) >= 2 and layer.focus < 0.9

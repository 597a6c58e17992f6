"""What water, poison, dark and ice share in remaking layers: mostly, turning fire into something that pours."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Emitter, Layer, Particles, Shell, Strip

from .matte import is_main_arc, shed_by
from .restyling import AnyEmitter, placed_like, thinned, times, top


def is_steered(layer: Emitter) -> bool:
    """Whether its path is part of the move's meaning, so that an element must not add weight to it."""
    return layer.attached or bool(layer.attract or layer.swirl) or top(layer.speed) < 0


def is_sheath(strip: Strip) -> bool:
    """Whether it is the dim wrapping of a beam, whose outline would tangle with the core's if both were liquid."""
    return strip.kind == "beam" and strip.glow < 1.5 and strip.heat < 0.9 and top(strip.size) > 0.2


def is_blow(flash: Card) -> bool:
    """Whether a flash or star marks a hit, rather than glinting on a blade or a hand."""
    return top(flash.size) > (0.4 if flash.kind == "star" and not flash.held else 0.7)


def is_dart(card: Card) -> bool:
    """Whether it is a twinkle that stands for the head of a small shot."""
    return card.kind in ("flash", "star") and card.site == "head" and not card.stretch and top(card.size) <= 0.7


def as_drops(sparks: Particles, *, share: float, girth: float, weight: float) -> Particles:
    """Fewer, fatter sparks, which arc down and land."""
    drops = replace(thinned(sparks, share), kind="drop", size=times(sparks.size, girth), glow=min(sparks.glow, 1.7))
    drops = replace(drops, opacity=1.5, flicker=0, cool=0.1, stretch=0.012)
    if is_steered(sparks):
        return drops
    return replace(drops, gravity=max(sparks.gravity, weight), curl=0, bounce=0.1, fade=0.2)


def as_bubbles(sparks: Particles, *, share: float, girth: float) -> Particles:
    bubbles = replace(thinned(sparks, share), kind="bubble", size=times(sparks.size, girth), stretch=0)
    return replace(bubbles, glow=min(sparks.glow, 2), opacity=4, flicker=0, cool=0.1, fade=0.05)


def poured(strip: Strip, drops: Particles) -> Layer:
    """A strip as a rope of liquid. Bolts that fly every way become a burst of `drops`."""
    if strip.kind == "bolt" and strip.length and strip.focus < 0.9:
        amount = {"rate": strip.count * 14} if strip.held else {"count": strip.count * 6}
        return placed_like(
            strip, drops, speed=times((2, 4), strip.length), life=(0.5, 0.9), focus=strip.focus, **amount
        )
    if strip.kind == "bolt":
        strip = replace(strip, kind="beam", flow=3, rough=0.7)
    if strip.kind == "arc" or strip.texture != "flow" or top(strip.size) <= 0.04:
        return replace(strip, glow=min(strip.glow, 1.6), opacity=max(strip.opacity, 1))
    heat = 1.35 if strip.glow >= 2 else 1  # A core stays brighter than what wraps it.
    return replace(strip, texture="liquid", rough=min(strip.rough, 0.7), glow=1.6, opacity=3, heat=heat, cool=0.2)


def _spurts(rays: Card, drops: Particles) -> Particles:
    """Long `drops` that fly out as far as a brief starburst would reach."""
    reach = min(top(rays.size), 4)
    drops = replace(drops, count=round(min(rays.detail, 20)) + 4, size=times((0.018, 0.04), reach), life=(0.3, 0.5))
    return placed_like(rays, drops, axis="up", radius=reach * 0.2, speed=times((3, 5.5), reach), drag=5, fade=0.4)


def doused(card: Card, drops: Particles, dimming: float) -> Layer | None:
    """What is left of a card that is only light: `drops` for a starburst, or a dimmer card. None for any other."""
    if card.kind == "rays" and not card.held and top(card.life) < 0.5 and card.grow[0] <= card.grow[1]:
        return _spurts(card, drops)
    if card.kind == "flash" and card.stretch > 2 and not card.held:
        return replace(card, glow=card.glow * 0.2)
    return replace(card, glow=card.glow * dimming) if card.kind in ("rays", "glow") else None


def flung(arc: Strip, stuff: AnyEmitter) -> list[AnyEmitter]:
    """`stuff` that leaves the blade, unless `arc` is a lesser one or one of a flurry."""
    return [shed_by(arc, stuff)] if is_main_arc(arc) and (arc.held or top(arc.size) >= 0.9) else []


def given_off(wall: Shell, stuff: Particles, amount: float) -> list[Particles]:
    """`stuff` that leaves the face of a large `wall`: `amount` for each square metre of its silhouette."""
    radius, is_tube = top(wall.size), wall.form == "tube"
    if radius < 0.7 or not wall.length or wall.count > 1:
        return []
    height = wall.length * (0.75 if is_tube else radius * 0.5)
    number = round(amount * min(radius * height, 6)) + 1
    stuff = placed_like(wall, stuff, volume="ring", radius=radius * wall.profile[1] * 0.9, length=height)
    if wall.held:
        return [replace(stuff, rate=number * 2, importance="garnish")]
    return [replace(stuff, count=number, window=top(wall.life) * 0.5, importance="garnish")]

"""Poison: sinking gas, drips that fizz, and bubbles."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Strip

from ..recipe import Element
from .liquids import as_bubbles, as_drops, doused, flung, given_off, is_blow, is_dart, is_sheath, is_steered, poured
from .matte import dulled, is_main_arc
from .restyling import times

VENOM = Palette("#eaff6e", "#74d012", "#12500e")
GAS = Palette("#a8cc2c", "#386412", "#080e0e")
BRUISE = Palette("#c060f0", "#6c1ca0", "#24083c")
BOIL = Palette("#eaff6e", "#62b410", "#4a0c78")  # Green that is purple in its creases.
# Shapes are coolest at their edges, so a palette that runs backward paints them dark with an acid rim.
OOZE = Palette("#12041e", "#1e1428", "#a0ff18")
SLIME = Palette("#eaff6e", "#74d012", "#7c14c8")
MIASMA = Palette("#8a3cb4", "#38144f", "#0a0512")

# fmt: off
_DRIP = Particles("drop", size=(0.022, 0.06), gravity=8, drag=1, bounce=0.1, stretch=0.03, fade=0.15, glow=1.5,
                  opacity=3, cool=0.1)
_BUBBLE = Particles("bubble", size=(0.04, 0.16), grow=(0.4, 1), gravity=-1, drag=2, curl=1, fade=0.03, glow=2,
                    opacity=5, cool=0)
_GAS = Particles("smoke", grow=(0.55, 1.35), gravity=1.6, drag=2.6, curl=0.6, bounce=0.01, spin=0.7, rise=0.06,
                 colors=GAS, glow=0, opacity=2.4, heat=1.05, cool=0.6)
_MURK = replace(_GAS, colors=MIASMA, opacity=2.2, cool=0.3, rise=0.15)
_SLUDGE = Particles("foam", grow=(0.7, 1.1), gravity=8, drag=3.5, spin=1, stretch=0.03, fade=0.1, glow=1.2, opacity=3,
                    heat=0.85, cool=0.2)
_FIZZ = Particles("mote", floor=True, life=(0.3, 0.8), size=(0.005, 0.013), volume="ring", speed=(0.4, 1.6), focus=0.9,
                  drag=1.5, curl=2, glow=5, flicker=0.7, importance="garnish")
_SLIME = Strip("ribbon", site="head", held=True, life=0.3, texture="liquid", rough=0.9, glow=1.1, opacity=2, cool=0.1)
# fmt: on


def _particles(layer: Particles) -> Particles:
    match layer.kind:
        case "spark" if layer.gravity > 3:
            return as_drops(layer, share=0.25, girth=3, weight=8)
        case "spark" | "mote":
            return as_bubbles(layer, share=0.18, girth=6.5)
        case "flame":
            gas = replace(layer, kind="smoke", size=times(layer.size, 1.2), colors=GAS, glow=0, opacity=2.4, heat=1.05)
            return replace(gas, gravity=layer.gravity if is_steered(layer) else 1.5, cool=0.6)
        case "smoke":
            return replace(layer, colors=MIASMA, gravity=layer.gravity * 0.3, opacity=layer.opacity * 1.4)
        case "shard":
            return replace(dulled(layer, 1.2, 3), kind="foam")
        case "glow":
            return replace(layer, glow=layer.glow * 0.35)
    return layer


def _card(card: Card) -> Card:
    match card.kind:
        case _ if is_dart(card):
            return replace(card, kind="fireball", size=times(card.size, 0.45), detail=4, glow=1.6, opacity=4, flicker=0)
        case "flash" | "star" if not card.stretch and is_blow(card):
            life = card.life if card.held else times(card.life, 1.6)
            blister = replace(card, kind="fireball", life=life, size=times(card.size, 0.6), detail=6, flow=1.2)
            return replace(blister, glow=1.2, opacity=5, heat=0.95, fade=0.2)
        case "star" if is_blow(card):
            return replace(dulled(card, 1.3, 3), kind="splash", detail=3, colors=BOIL)
        case "fireball" | "orb":
            blister = replace(dulled(card, 1, 4), kind="fireball", colors=BOIL, heat=min(card.heat, 0.85))
            return replace(blister, flow=card.flow * 0.5, size=times(card.size, 1.15 if card.kind == "orb" else 1))
        case "cut" | "crescent":
            return replace(dulled(card, 1.7, 2.5), colors=BOIL)
    return card


def _style(layer: Layer) -> list[Layer]:
    """Nothing flashes: it swells, pops, oozes and sinks."""
    match layer:
        case Particles():
            return [_particles(layer)]
        case Card() | Strip() | Shell() if layer.heat <= 0.55 and layer.opacity:
            # What lies dark under the rest is the colour of a bruise.
            return [replace(layer, colors=BRUISE, heat=layer.heat * 1.3)]
        case Card():
            return [doused(layer, replace(_DRIP, stretch=0.012), 0.35) or _card(layer)]
        case Strip() if is_main_arc(layer):
            froth = replace(_BUBBLE, count=40, life=(0.25, 0.7), size=(0.04, 0.2), ease=8, radius=0.2, speed=(0.3, 2))
            return [replace(dulled(layer, 1.4, 2.5), colors=BOIL, detail=20), *flung(layer, froth)]
        case Strip() if is_sheath(layer):
            return [replace(layer, colors=BRUISE, glow=0.8, opacity=1.5, heat=0.6, flow=layer.flow * 0.4)]
        case Strip():
            # A purple body between acid edges, and lumpy, which tells it from water however thin it is.
            slime = poured(layer, _DRIP)
            if isinstance(slime, Strip) and slime.texture == "liquid":
                return [replace(slime, colors=SLIME, rough=1, heat=slime.heat * 0.8, flow=slime.flow * 0.5)]
            return [slime]
        case Shell(kind="flames"):
            wall = replace(layer, colors=OOZE, glow=3.4, opacity=4, heat=1.3, cool=0, flow=layer.flow * 0.3)
            fumes = replace(_GAS, life=(0.6, 1.1), size=(0.3, 0.6), speed=(0.5, 2), gravity=3)
            return [
                replace(wall, detail=max(layer.detail - 2, 2), rough=layer.rough * 0.7),
                *given_off(layer, fumes, 4),
            ]
        case Shell(kind="bands" | "streaks"):
            return [dulled(layer, 1.1)]
        case Decal(kind="scorch" | "scar" | "frost"):
            return [replace(layer, kind="puddle", rough=1, glow=1.1, opacity=1, flow=0.7)]
        case Decal(kind="ring") if layer.importance != "essential":
            return [replace(dulled(layer, 0.9, 0.6), colors=BOIL, detail=min(layer.detail, 3))]
        case Light():
            return [replace(layer, glow=min(layer.glow * 0.4, 6))]
    return [layer]


# fmt: off
POISON = Element(
    name="poison",
    palette=VENOM,
    circle_points=3,
    motif="cells",
    matter="basalt",
    style=_style,
    gather=[
        replace(_BUBBLE, rate=26, life=(0.3, 0.55), size=(0.05, 0.14), radius=0.18, speed=0.6, attached=True),
        replace(_GAS, rate=14, life=(0.6, 0.9), size=(0.15, 0.26), radius=0.1, gravity=3),
        replace(_DRIP, rate=9, life=1, radius=0.12),
    ],
    head=[
        replace(_SLIME, size=0.19, length=0.24, flow=1.2),
        Card("fireball", site="head", held=True, life=0.05, size=0.36, flow=0.9, detail=5, colors=BOIL, glow=1.1,
             opacity=5),
    ],
    trail=[
        replace(_GAS, site="head", rate=55, life=(0.5, 0.95), size=(0.2, 0.36), radius=0.08, speed=0.4, gravity=3),
        replace(_MURK, site="head", rate=26, life=(0.8, 1.3), size=(0.24, 0.4), speed=0.5, gravity=3.5),
        replace(_DRIP, site="head", rate=36, life=(0.8, 1.2), radius=0.15, speed=(0.2, 1), inherit=0.1),
        replace(_BUBBLE, site="head", rate=42, life=(0.4, 1.1), size=(0.05, 0.2), radius=0.2, speed=(0.3, 1.4)),
    ],
    boulder=[
        Card("fireball", site="head", held=True, life=0.05, size=0.98, flow=0.6, detail=7, colors=BOIL, glow=1,
             opacity=7),
        replace(_BUBBLE, site="head", rate=45, life=(0.2, 0.4), size=(0.18, 0.45), radius=0.7, attached=True),
        Shell("water", site="head", axis="back", held=True, life=0.06, size=0.8, length=3, profile=(1, 0.8, 0.35),
              detail=2, flow=1.6, rough=0.9, rise=0.3, glow=0.9, opacity=1.6),
    ],
    stream=[
        replace(_GAS, site="line", axis="forward", rate=70, life=(0.5, 0.95), size=(0.22, 0.42), volume="ring",
                radius=0.25, speed=(1, 3), focus=0.7, gravity=3.5, opacity=0.9),
        replace(_MURK, site="line", offset=(0, -0.25, 0), rate=30, life=(0.9, 1.4), size=(0.3, 0.5), gravity=3.5),
        replace(_DRIP, site="line", rate=70, life=(0.8, 1.1), radius=0.2, speed=0.5),
        replace(_BUBBLE, site="line", axis="forward", rate=110, life=(0.3, 0.9), size=(0.06, 0.28), volume="ring",
                radius=0.36, speed=(1, 4), focus=0.6),
    ],
    jet=[
        replace(_GAS, axis="forward", rate=85, life=(0.65, 0.95), size=(0.6, 0.95), grow=(0.1, 1.25), ease=1.5,
                speed=(11, 16), focus=0.85, drag=1.9, gravity=1.5, rise=0.02, fade=0.3),
        replace(_MURK, site="cone", axis="forward", delay=0.2, rate=26, life=(0.9, 1.4), size=(0.45, 0.8), speed=2,
                focus=0.8, gravity=3),
        replace(_SLIME, kind="beam", site="source", axis="forward", size=0.2, length=3.4, profile=(0.4, 1, 0.7), flow=3,
                rise=0.15),
        replace(_BUBBLE, axis="forward", rate=110, life=(0.5, 1.2), size=(0.05, 0.24), speed=(7, 15), focus=0.8),
        replace(_DRIP, axis="forward", rate=90, life=(0.8, 1.2), speed=(5, 13), focus=0.82),
    ],
    aura=[
        replace(_GAS, floor=True, offset=(0, 0.25, 0), rate=16, life=(0.9, 1.4), size=(0.25, 0.42), volume="ring",
                radius=1.2, speed=0.5, rise=0.25, opacity=0.9),
        replace(_BUBBLE, floor=True, rate=26, life=(0.7, 1.6), volume="ring", radius=(0.8, 1.4), gravity=-2.4),
        replace(_FIZZ, rate=90, radius=(0.6, 1.4)),
    ],
    weather=[
        replace(_DRIP, site="fan", offset=(0, 4.5, 0), axis="down", rate=130, life=(1, 1.25), speed=(3, 6), focus=1,
                drag=0.4, rise=0.1),
        replace(_GAS, site="fan", floor=True, offset=(0, 0.35, 0), delay=0.3, rate=20, life=(1.2, 1.8),
                size=(0.45, 0.8), speed=0.4, rise=0.4, opacity=0.8),
        replace(_MURK, site="fan", offset=(0, 4, 0), rate=12, life=(1.4, 2), size=(0.5, 0.9), gravity=4, rise=0.4,
                opacity=0.8),
        replace(_BUBBLE, site="fan", floor=True, delay=0.5, rate=55, life=(0.5, 1.3), size=(0.06, 0.24)),
        replace(_FIZZ, site="fan", delay=0.5, rate=400),
        Decal("puddle", held=True, delay=0.4, life=1.5, size=3.5, rise=1.4, flow=0.7, rough=1, glow=0.6, opacity=0.9),
    ],
    spray=[
        replace(_GAS, count=5, life=(0.5, 0.85), size=(0.25, 0.42), speed=(1.5, 3), drag=4, gravity=3),
        replace(_DRIP, axis="forward", count=18, life=(0.7, 1.1), speed=(2, 6), focus=0.3),
        replace(_BUBBLE, count=14, life=(0.3, 0.9), speed=(1.5, 5), drag=4),
    ],
    burst=[
        replace(_BUBBLE, count=7, life=(0.25, 0.6), size=(0.45, 0.95), ease=6, radius=0.6, speed=4, drag=5),
        replace(_SLUDGE, count=14, life=(0.45, 0.8), size=(0.25, 0.55), radius=0.3, speed=(4, 8), focus=0.2),
        replace(_GAS, count=11, life=(0.8, 1.5), size=(0.45, 0.8), radius=0.25, speed=(2.5, 6), drag=4, gravity=3.5),
        replace(_MURK, count=10, delay=0.05, life=(1.2, 2), size=(0.55, 0.9), radius=0.6, speed=(2, 4.5), drag=3.5,
                gravity=3.5),
        replace(_DRIP, count=48, life=(1, 1.6), size=(0.025, 0.08), speed=(3, 8), focus=0.3),
        replace(_BUBBLE, count=44, window=0.3, life=(0.4, 1.5), size=(0.05, 0.26), radius=0.5, speed=(1, 6), drag=3.5),
        replace(_FIZZ, count=260, delay=0.45, window=1.4, radius=(0, 1.7)),
    ],
    flourish=[
        Shell("glass", form="dome", floor=True, life=0.42, size=1.9, grow=(0.3, 1), ease=4, detail=3, rough=1.5,
              fade=0.1, glow=1.3, opacity=0.6),
        replace(_GAS, floor=True, offset=(0, 0.3, 0), count=18, delay=0.15, life=(1.3, 2), size=(0.45, 0.7),
                volume="ring", radius=0.9, speed=(3, 4.5), drag=2.2, opacity=1),
        replace(_BUBBLE, floor=True, count=16, delay=0.2, window=1.2, life=(0.6, 1.2), size=(0.18, 0.48), volume="ring",
                radius=(0.2, 1.4), gravity=-3),
        replace(_DRIP, floor=True, offset=(0, 0.3, 0), count=40, delay=0.2, life=(1.4, 1.9), size=(0.03, 0.09),
                radius=0.8, speed=(4, 8), focus=0.7),
    ],
    eruption=[
        replace(_BUBBLE, count=12, window=0.08, life=(0.25, 0.7), size=(0.45, 0.95), ease=6, length=0.5, speed=(1, 7),
                focus=0.95, drag=3),
        replace(_SLUDGE, count=26, life=(0.5, 0.85), size=(0.18, 0.42), speed=(5, 12), focus=0.92, stretch=0.05),
        replace(_GAS, count=22, window=0.1, life=(0.8, 1.4), size=(0.4, 0.75), speed=(1, 10), focus=0.94, drag=4.5,
                gravity=4),
        replace(_MURK, count=12, delay=0.1, life=(1.2, 1.8), size=(0.5, 0.9), speed=(0.5, 4), focus=0.8),
        replace(_DRIP, count=90, window=0.15, life=(1, 1.6), length=0.2, speed=(3, 8), focus=0.85),
        replace(_BUBBLE, count=80, window=0.8, life=(0.4, 1.1), size=(0.06, 0.4), speed=(0.3, 5), focus=0.9),
    ],
    mark=[Decal("puddle", life=4, size=1.6, rise=0.5, fade=0.3, flow=0.7, rough=1, glow=1.1, opacity=1.1, cool=0.3)],
)
# fmt: on

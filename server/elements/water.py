"""Water: arcing drops that splash, ripples, and a geyser."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .liquids import as_bubbles, as_drops, doused, flung, given_off, is_blow, is_dart, is_sheath, is_steered, poured
from .matte import dulled, is_main_arc
from .restyling import placed_like, times, top

SEA = Palette("#dcfffa", "#08a8d4", "#033ca8")
FROTH = Palette("#f2ffff", "#8fe3f0", "#1673c4")
# Blobs are coolest at their edges, so a palette that runs backward paints them deep, with a rim of foam.
SURF = Palette("#01163c", "#03508c", "#8cf0ff")
DEPTHS = Palette("#c8fff8", "#0478bc", "#021650")  # For large masses, which need darks.
SPINDRIFT = Palette("#a9dbe6", "#5a9fbd", "#234f80")

# fmt: off
_DROP = Particles("drop", size=(0.014, 0.045), gravity=12, drag=0.5, bounce=0.1, stretch=0.016, fade=0.15, glow=1.7,
                  opacity=1.6, cool=0.1)
_FOAM = Particles("foam", grow=(0.6, 1.2), gravity=9, drag=2, spin=1.5, fade=0.1, colors=FROTH, glow=1.1, opacity=2,
                  heat=1.1, cool=0.1)
_GUSH = Particles("flame", grow=(0.7, 1.1), gravity=9, drag=1.5, stretch=0.05, fade=0.1, colors=SURF, glow=2.2,
                  opacity=4, heat=1.1, cool=0)
_CREST = replace(_FOAM, count=90, life=(0.3, 0.65), size=(0.05, 0.2), radius=0.1, speed=(0.5, 2.5), inherit=0.04)
_MIST = Particles("mist", grow=(0.6, 1.4), drag=2.5, spin=0.6, rise=0.1, fade=0.8, colors=SPINDRIFT, glow=0,
                  opacity=0.2, importance="garnish")
_SHEET = Shell("water", detail=2, fade=0.15, glow=1.3, opacity=2, heat=0.85, cool=0.1)
_ROPE = Strip("helix", held=True, life=0.25, texture="liquid", glow=1.4, opacity=2, heat=0.9, cool=0.1)
# fmt: on


def _particles(layer: Particles) -> Particles:
    match layer.kind:
        case "spark" | "mote" if layer.gravity < 0 and top(layer.speed) < 3:
            return as_bubbles(layer, share=0.2, girth=5)
        case "spark":
            return as_drops(layer, share=0.45, girth=2.2, weight=11)
        case "flame" if top(layer.size) < 0.35:
            return replace(layer, kind="foam", size=times(layer.size, 0.7), colors=FROTH, glow=1.1, opacity=2, cool=0.1)
        case "flame":
            gush = replace(
                layer, size=times(layer.size, 0.7), colors=SURF, glow=2.2, opacity=4, heat=1.1, cool=0, curl=0
            )
            return gush if is_steered(layer) else replace(gush, gravity=6, stretch=max(layer.stretch, 0.04))
        case "shard" | "chip":
            return replace(layer, kind="foam", colors=FROTH, glow=1.1, opacity=2)
        case "smoke":
            return replace(layer, kind="mist", colors=SPINDRIFT, opacity=layer.opacity * 0.3)
        case "glow":
            return replace(layer, glow=layer.glow * 0.45)
    return layer


def _card(card: Card) -> Card:
    match card.kind:
        case _ if is_dart(card):
            return replace(card, kind="orb", size=times(card.size, 0.36), detail=2, glow=1.6, opacity=4, flicker=0)
        case "flash" | "star" if card.stretch < 2 and is_blow(card):
            life = card.life if card.held else times(card.life, 1.5)
            return replace(card, kind="splash", life=life, detail=4, glow=1.7, opacity=1.5, heat=1.15, fade=0.2)
        case "fireball" if card.axis == "camera" and not card.held and top(card.life) < 0.8:
            return replace(card, kind="splash", size=times(card.size, 1.4), detail=5, glow=1.4, opacity=5, heat=0.9)
        case "fireball" if card.axis == "camera":
            return replace(card, colors=FROTH, glow=0.8, opacity=max(card.opacity, 3), heat=1, cool=0.2)
        case "fireball":
            return replace(card, kind="vortex", spin=card.spin or 3, glow=1.2, opacity=3, heat=1)
        case "orb":
            return replace(dulled(card, 1.4, 4), detail=3, heat=0.85)
        case "cut" | "crescent":
            return replace(dulled(card, 1.7, 2), heat=card.heat * 0.88)
    return card


def _style(layer: Layer) -> list[Layer]:
    """Nothing burns: it pours, falls and splashes."""
    match layer:
        case Particles():
            return [_particles(layer)]
        case Solids(kind="spike" | "crystal", planted=True, attached=False, held=False):
            # What would stab out of the ground spouts from it.
            shape = {name: getattr(layer, name) for name in ("volume", "radius", "focus", "spread", "rate")}
            spout = placed_like(layer, _DROP, count=layer.count * 5, window=0.15, life=(0.7, 1.1), opacity=4, **shape)
            reach = top(layer.size)
            return [replace(spout, size=times((0.035, 0.09), reach + 0.5), speed=times((3, 6.5), reach**0.5))]
        case Card(kind="ring") | Decal(kind="ring"):
            return [replace(layer, rough=layer.rough * 0.3, width=layer.width * 0.6)]
        case Card():
            return [doused(layer, _DROP, 0.45) or _card(layer)]
        case Strip() if is_main_arc(layer):
            return [replace(dulled(layer, 1.5, 2), detail=4, heat=0.92), *flung(layer, _CREST)]
        case Strip() if is_sheath(layer):
            return [replace(dulled(layer, 1.3, 1.2), heat=min(layer.heat, 0.5))]
        case Strip():
            return [poured(layer, _DROP)]
        case Shell(kind="flames"):
            is_veil = layer.axis == "up" and layer.length > 2 and layer.opacity < 0.7  # Someone may stand inside.
            sheet = replace(
                dulled(layer, 0.55, 0.3) if is_veil else dulled(layer, 1.3, 1.5),
                kind="water",
                colors=DEPTHS if top(layer.size) > 1.2 and not is_veil else None,
                heat=0.85,
                cool=0.1,
                detail=max(layer.detail // 2, 1),
            )
            foam = replace(_FOAM, life=(0.4, 0.8), size=(0.05, 0.18), speed=(1, 3))
            return [replace(sheet, rough=min(layer.rough, 0.5)), *given_off(layer, foam, 12)]
        case Shell(kind="bands") if layer.rough < 0.3:
            twist = layer.twist or 0.6
            return [replace(dulled(layer, 1.1, 3), kind="water", colors=DEPTHS, detail=2, twist=twist, heat=0.72)]
        case Decal(kind="scorch" | "scar" | "frost"):
            return [replace(layer, kind="puddle", glow=0.8, opacity=1, rough=0.3, flow=0.6)]
        case Light():
            return [replace(layer, glow=layer.glow * 0.55, flicker=0)]
    return [layer]


# fmt: off
WATER = Element(
    name="water",
    palette=SEA,
    circle_points=6,
    motif="waves",
    matter="stone",
    style=_style,
    gather=[
        replace(_ROPE, kind="ribbon", count=3, strands=3, orbit=0.42, revolve=9, tilt=0.8, length=0.3, size=0.05,
                rise=0.15, life=0.12),
        replace(_DROP, rate=25, life=0.8, radius=0.2, speed=0.4),
    ],
    head=[
        replace(_ROPE, kind="ribbon", site="head", life=0.3, size=0.24, length=0.32, flow=2, rough=0.6),
        replace(_SHEET, site="head", axis="back", held=True, life=0.06, lead=0.36, size=0.36, length=1.5,
                profile=(0, 1, 0.7), detail=1, flow=2.5, twist=0.4, rise=0.1, opacity=2),
        replace(_ROPE, kind="ribbon", site="head", count=2, strands=2, orbit=0.36, about="forward", revolve=19,
                length=0.24, size=0.06),
        Card("orb", site="head", held=True, life=0.05, size=0.27, detail=3, flow=1.5, glow=1.5, opacity=4, heat=0.9),
    ],
    trail=[
        replace(_DROP, site="head", rate=130, life=(0.7, 1.1), radius=0.16, speed=(0.4, 2), inherit=0.2),
        replace(_FOAM, site="head", rate=80, life=(0.2, 0.42), size=(0.07, 0.2), radius=0.12, speed=(0.2, 1),
                inherit=0.15),
    ],
    boulder=[
        Card("orb", site="head", held=True, life=0.05, size=0.85, detail=4, flow=1.2, colors=SEA, glow=1.3, opacity=14,
             heat=0.8),
        replace(_SHEET, site="head", axis="back", held=True, life=0.06, lead=1, size=0.98, length=4.2,
                profile=(0, 1, 0.6), flow=3, twist=0.4, rise=0.3, opacity=1.6),
        replace(_FOAM, site="head", axis="back", rate=110, life=(0.16, 0.36), size=(0.14, 0.36), volume="ring",
                radius=0.75, speed=(2, 5), focus=0.7),
    ],
    stream=[
        replace(_ROPE, count=2, size=0.13, radius=(0.24, 0.46), twist=0.4, spin=-13, flow=2.5, rise=0.12),
        replace(_DROP, site="line", axis="forward", rate=330, life=(0.7, 1), size=(0.02, 0.06), volume="ring",
                radius=0.25, speed=(2, 6), focus=0.6),
        replace(_FOAM, site="line", axis="forward", rate=130, life=(0.2, 0.4), size=(0.08, 0.2), volume="ring",
                radius=0.3, speed=(5, 9), focus=0.8, stretch=0.02),
    ],
    jet=[
        replace(_SHEET, axis="forward", held=True, life=0.3, size=1.2, length=0, profile=(0.07, 0.42, 1), flow=3.2,
                twist=0.4, rise=0.25),
        replace(_ROPE, kind="beam", size=0.42, profile=(0.3, 0.8, 1.3), throb=0.4, flow=4, rise=0.2),
        replace(_GUSH, axis="forward", rate=90, life=(0.4, 0.55), size=(0.45, 0.75), grow=(0.12, 1.2), ease=1,
                speed=(12, 16), focus=0.85, gravity=3, drag=0.8),
        replace(_FOAM, axis="forward", rate=70, life=(0.35, 0.55), size=(0.16, 0.42), grow=(0.15, 1.2), ease=1,
                speed=(12, 16), focus=1, spread=0.2, gravity=4, drag=0.8, stretch=0.015, opacity=5),
        replace(_DROP, axis="forward", rate=420, life=(0.7, 1.1), speed=(8, 16), focus=0.8, drag=1.3, gravity=9),
        replace(_MIST, site="cone", axis="forward", rate=16, life=(0.6, 1), size=(0.6, 0.9), speed=3, focus=0.8),
    ],
    aura=[
        replace(_SHEET, floor=True, held=True, life=0.4, size=1.3, length=0.6, profile=(1, 0.97, 1.08), detail=5,
                flow=0.6, spin=1.2, rough=0.9, rise=0.3, glow=0.9, opacity=0.6),
        Particles("bubble", floor=True, rate=26, life=(0.9, 1.6), size=(0.04, 0.12), volume="ring", radius=(0.8, 1.3),
                  gravity=-2, drag=1.2, curl=1, rise=0.1, fade=0.05, glow=1.6, opacity=0.3, cool=0),
        replace(_DROP, floor=True, offset=(0, 0.1, 0), rate=45, life=1.1, volume="ring", radius=1.3, speed=(2.5, 4.5),
                focus=0.85),
    ],
    weather=[
        replace(_DROP, site="fan", offset=(0, 4.5, 0), axis="down", rate=520, life=(0.75, 0.95), size=(0.012, 0.032),
                speed=(8, 11), focus=1, spread=0.03, stretch=0.03, rise=0.08),
        replace(_DROP, site="fan", floor=True, offset=(0, 0.06, 0), delay=0.35, rate=260, life=(0.25, 0.4),
                size=(0.01, 0.022), speed=(1.5, 3), focus=0.65, bounce=0),
        replace(_MIST, site="fan", floor=True, offset=(0, 0.25, 0), delay=0.3, rate=12, life=(1, 1.6), size=(0.6, 1)),
        Decal("puddle", held=True, delay=0.3, life=1.5, size=3.6, rise=1.2, flow=0.5, rough=0.3, glow=0.5, opacity=0.9),
    ],
    spray=[
        Card("splash", life=0.3, size=0.95, grow=(0.4, 1), ease=5, detail=4, fade=0.15, glow=1.3, opacity=1.4, cool=0),
        replace(_DROP, axis="forward", count=40, life=(0.7, 1.1), speed=(2, 7), focus=0.3),
        replace(_GUSH, count=5, life=(0.25, 0.45), size=(0.16, 0.3), speed=(1.5, 4), drag=4),
    ],
    burst=[
        replace(_SHEET, offset=(0, -0.5, 0), life=0.55, size=1.5, grow=(0.35, 1), ease=4, length=2.2,
                profile=(0.2, 0.45, 1.15), rise=0.2, flow=0.7),
        replace(_GUSH, count=14, life=(0.4, 0.7), size=(0.2, 0.4), radius=0.3, speed=(5, 9), focus=0.3, drag=3),
        replace(_FOAM, count=30, delay=0.08, life=(0.4, 0.8), size=(0.1, 0.26), radius=0.7, speed=(3, 7), focus=0.3),
        replace(_DROP, count=150, life=(1, 1.6), size=(0.022, 0.085), radius=0.3, speed=(4, 9), focus=0.38),
        Particles("mote", count=300, life=(0.5, 1.1), size=(0.005, 0.012), radius=0.3, speed=(2, 10), focus=0.3,
                  gravity=7, drag=2.5, glow=4, cool=0.2),
        replace(_MIST, count=6, life=(0.8, 1.3), size=(0.6, 0.9), speed=(1.5, 3), gravity=1),
    ],
    flourish=[
        replace(_SHEET, floor=True, life=0.7, size=2.1, grow=(0.3, 1), ease=4, length=1.3, profile=(0.72, 0.8, 1.15),
                rise=0.2, detail=2, flow=0.5),
        replace(_SHEET, floor=True, delay=0.1, life=0.95, size=0.6, grow=(0.6, 1.1), length=4.4,
                profile=(1, 0.65, 1.35), rise=0.35, detail=1, flow=1.8),
        replace(_GUSH, floor=True, count=24, delay=0.1, window=0.35, life=(0.7, 1.05), size=(0.3, 0.6), radius=0.25,
                speed=(8, 12), focus=0.9, gravity=13, drag=0.8),
        replace(_DROP, floor=True, offset=(0, 0.2, 0), count=150, delay=0.1, window=0.45, life=(1.6, 2.1),
                size=(0.018, 0.055), radius=0.2, speed=(7, 11), focus=0.8),
        Decal("ring", count=3, delay=0.2, window=0.75, life=1.1, size=3, grow=(0.25, 1), ease=2, width=0.05, rough=0.3),
    ],
    eruption=[
        replace(_SHEET, count=6, window=0.1, attached=False, life=0.7, size=0.5, grow=(0.7, 1.2), length=2.8,
                profile=(0.9, 0.55, 1.3), rise=0.18, detail=1, flow=1.6, rough=0.3, heat=0.75),
        replace(_GUSH, count=22, window=0.1, life=(0.5, 0.8), size=(0.18, 0.36), speed=(4, 10), focus=0.92, gravity=12),
        replace(_FOAM, count=60, window=0.2, life=(0.5, 0.9), size=(0.07, 0.22), speed=(2, 11), focus=0.85),
        replace(_DROP, count=230, window=0.25, life=(1, 1.6), size=(0.02, 0.06), length=0.2, speed=(4, 10), focus=0.8),
    ],
    mark=[Decal("puddle", life=4, size=1.7, rise=0.4, fade=0.3, flow=0.6, rough=0.3, glow=0.8, opacity=1, cool=0.2)],
)
# fmt: on

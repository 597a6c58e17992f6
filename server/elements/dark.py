"""Dark: black smoke, motes pulled inward, and a void that collapses."""

from dataclasses import replace
from typing import TypeVar

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .liquids import flung, is_dart
from .matte import is_loose
from .restyling import thinned, times, top

_L = TypeVar("_L", bound=Layer)

GLOOM = Palette("#ecc8ff", "#9426ec", "#2a0a6e")
# Shapes are coolest at their edges, so a palette that runs backward paints a lit rim, violet, then black.
ECLIPSE = Palette("#000000", "#12042a", "#b45cff")
# The same, but what is hottest shines too, as a blade's edge does.
OBSIDIAN = Palette("#d494ff", "#05010a", "#40107c")
SHADE = Palette("#040108", "#200846", "#9a48f0")  # A fainter rim, for small things that would be all rim.
JET = Palette("#a040f0", "#1a0a30", "#030108")  # Black glass.
PITCH = Palette("#46267c", "#120824", "#010003")


def _eclipsed(layer: _L, heat: float = 1.0) -> _L:
    """Black with a lit rim, which is thinner the greater the `heat`."""
    return replace(layer, colors=ECLIPSE, glow=4.5, opacity=6, heat=heat, cool=0.1)


# fmt: off
_WISP = _eclipsed(Particles("flame", grow=(0.8, 1), drag=3, curl=3, spin=1.5, fade=0.3), heat=1.28)
_THREAD = replace(_WISP, colors=SHADE, glow=1.8, opacity=2.5, heat=1.1, cool=0.2)
_SMOKE = Particles("smoke", grow=(0.6, 1.4), drag=2.5, curl=0.8, spin=0.7, rise=0.1, colors=PITCH, glow=0, opacity=2.5,
                   cool=0)
_MOTE = Particles("spark", size=(0.006, 0.015), stretch=0.03, rise=0.12, fade=0.15, colors=GLOOM, glow=6,
                  heat=0.85, cool=0)
_VOID = Card("void", spin=-5, flow=1.2, fade=0.1, glow=2.4, opacity=20, cool=0)
_SHROUD = _eclipsed(Shell("flames", detail=3, rough=0.9, fade=0.2))
_TENDRIL = _eclipsed(Strip("ribbon", held=True, life=0.3, flow=1.5, rough=0.7))
# fmt: on


def _particles(layer: Particles) -> Particles:
    match layer.kind:
        case "flame" if top(layer.size) < 0.3:
            # Small ones would be all rim, like crumbs: they become fewer, longer threads of shadow.
            thread = replace(thinned(layer, 0.6), size=times(layer.size, 1.3), stretch=max(layer.stretch, 0.11))
            return replace(thread, colors=SHADE, glow=1.8, opacity=2.5, heat=1.1, cool=0.2)
        case "flame":
            return _eclipsed(layer, heat=1.28)
        case "spark" | "mote" if is_loose(layer):
            # Thrown out, and drawn back by the end of their lives.
            pull = min(top(layer.speed) * 0.9 / top(layer.life), 60)
            return replace(thinned(layer, 0.55), gravity=0, bounce=0, attract=pull, swirl=pull * 0.3, heat=0.8)
        case "spark":
            return replace(thinned(layer, 0.6), heat=min(layer.heat, 0.8))
        case "smoke":
            return replace(layer, colors=PITCH, opacity=layer.opacity * 1.8)
        case "glow":
            return replace(layer, glow=layer.glow * 0.5)
    return layer


def _card(card: Card) -> Card:
    match card.kind:
        case _ if is_dart(card):
            return replace(card, kind="void", size=times(card.size, 0.7), spin=-5, glow=2.6, opacity=20, flicker=0)
        case "fireball" | "tongue":
            return replace(_eclipsed(card, heat=1.35), glow=3.5)
        case "orb":
            return replace(card, kind="void", size=times(card.size, 2), spin=-5, opacity=20)
        case "flash" if not card.stretch and top(card.size) > 0.7:
            return replace(_eclipsed(card, heat=0.42), size=times(card.size, 1.2), glow=9, cool=0)
        case "cut" if top(card.size) > 0.08:
            return replace(_eclipsed(card, heat=0.62), size=times(card.size, 1.1), glow=9, opacity=12, cool=0)
        case "star" | "figure" | "vortex":
            return replace(card, colors=OBSIDIAN, opacity=max(card.opacity, 4), heat=0.85)
        case "crescent":
            return replace(card, colors=OBSIDIAN, glow=2, opacity=5, heat=0.88, cool=0.1)
        case "glow":
            return replace(card, glow=card.glow * 0.5)
    return card


def _style(layer: Layer) -> list[Layer]:
    """What would shine is a hole in the light, which only its rim gives away."""
    match layer:
        case Particles():
            return [_particles(layer)]
        case Card():
            return [_card(layer)]
        case Solids(material="crystal"):
            return [replace(layer, colors=JET, glow=layer.glow * 1.5)]
        case Solids(kind="rock", material=None):
            return [replace(layer, material="crystal", colors=JET)]
        case Strip(kind="arc") if top(layer.size) > 0.3:
            wisps = replace(_THREAD, count=18, life=(0.2, 0.4), size=(0.14, 0.3), speed=1, inherit=0.12, stretch=0.12)
            arc = replace(layer, colors=OBSIDIAN, glow=2.6, opacity=6, heat=min(layer.heat, 0.78), cool=0.1)
            return [arc, *flung(layer, wisps)]
        case Strip(kind="ribbon" | "beam" | "helix", texture="flow") if top(layer.size) > 0.07:
            return [_eclipsed(layer, heat=0.85)]
        case Strip(texture="chain"):
            return [_eclipsed(layer, heat=0.55)]
        case Strip(kind="bolt") if top(layer.size) > 0.1:
            return [replace(_eclipsed(layer, heat=0.62), size=times(layer.size, 1.2), rough=layer.rough * 0.6)]
        case Shell(kind="flames"):
            # A sheer wall is probably round someone, who must show through it.
            depth = min(1 + layer.opacity * 4, 6)
            wall = replace(_eclipsed(layer, heat=1.35), glow=1.5 + depth / 2, opacity=depth)
            return [replace(wall, detail=max(layer.detail - 1, 1), rough=min(layer.rough, 0.65))]
        case Shell(kind="bands") if layer.rough < 0.8:
            return [_eclipsed(layer)]
        case Shell(kind="glass" | "streaks"):
            return [replace(layer, glow=layer.glow * 0.6, opacity=max(layer.opacity, 1.5))]
        case Decal(kind="scorch" | "scar" | "frost"):
            return [replace(layer, kind="stain", glow=1, opacity=1.2, detail=min(layer.detail, 3))]
        case Decal(kind="ring") if layer.importance != "essential":
            return [replace(layer, colors=OBSIDIAN, opacity=max(layer.opacity, 1), glow=layer.glow * 1.5)]
        case Light():
            return [replace(layer, glow=layer.glow * 0.7)]
    return [layer]


# fmt: off
DARK = Element(
    name="dark",
    palette=GLOOM,
    circle_points=3,
    motif="moons",
    matter="crystal",
    style=_style,
    gather=[
        replace(_THREAD, rate=30, life=(0.3, 0.4), size=(0.14, 0.24), grow=(1, 0.4), ease=1, radius=(0.6, 0.8),
                speed=-1, attract=9, swirl=6, drag=0, attached=True, stretch=0.12, rise=0.1),
    ],
    head=[
        replace(_TENDRIL, site="head", size=0.24, length=0.34),
        replace(_VOID, site="head", held=True, life=0.08, size=0.66),
    ],
    trail=[
        replace(_THREAD, site="head", rate=75, life=(0.25, 0.55), size=(0.2, 0.34), radius=0.1, speed=(0.2, 0.9),
                inherit=0.25, gravity=-1.5, stretch=0.16, rise=0.05),
        replace(_SMOKE, site="head", rate=26, life=(0.6, 1.1), size=(0.22, 0.36), speed=0.3, gravity=-0.5),
        replace(_MOTE, site="head", rate=220, life=(0.3, 0.55), radius=(0.4, 0.7), speed=-1, attract=9, drag=1),
    ],
    boulder=[
        replace(_VOID, site="head", held=True, life=0.06, size=1.75),
        replace(_SHROUD, site="head", axis="back", held=True, life=0.06, lead=-0.3, size=0.8, length=3.8,
                profile=(1, 0.9, 0.4), flow=2.5, rise=0.4),
        replace(_MOTE, site="head", rate=260, life=0.25, radius=(1.5, 2), speed=-4, swirl=20, attached=True),
    ],
    stream=[
        replace(_WISP, site="line", axis="forward", rate=130, life=(0.25, 0.5), size=(0.16, 0.32), volume="ring",
                radius=0.28, speed=(1.5, 4), focus=0.75, stretch=0.04),
        replace(_MOTE, site="line", axis="forward", rate=900, life=(0.25, 0.35), volume="ring", radius=(0.8, 1.3),
                speed=-1.5, attract=14, swirl=10),
        replace(_SMOKE, site="line", rate=26, life=(0.6, 1), size=(0.3, 0.5), speed=0.6, gravity=-1, opacity=1.4),
    ],
    jet=[
        replace(_WISP, axis="forward", rate=120, life=(0.45, 0.65), size=(0.55, 0.95), grow=(0.14, 1.2), ease=1.2,
                speed=(12, 16), focus=0.85, drag=1.2, stretch=0.02),
        replace(_TENDRIL, kind="helix", count=3, size=0.13, radius=(0.1, 1.3), twist=0.25, spin=7, flow=2.5, rise=0.3),
        replace(_SMOKE, site="cone", axis="forward", delay=0.2, rate=22, life=(0.7, 1.1), size=(0.5, 0.8), speed=2,
                focus=0.8, gravity=-1),
        replace(_MOTE, site="cone", axis="back", rate=600, life=(0.25, 0.45), radius=0.5, speed=(3, 7), focus=0.85),
    ],
    aura=[
        replace(_SHROUD, floor=True, held=True, life=0.4, size=1.35, length=0.65, profile=(1, 1, 0.85), detail=5,
                flow=0.5, spin=-0.8, rough=0.7, rise=0.3, heat=1.3),
        replace(_SMOKE, floor=True, offset=(0, 0.2, 0), rate=14, life=(0.8, 1.3), size=(0.2, 0.36), volume="ring",
                radius=1.3, gravity=-1.5, rise=0.25, opacity=1.6),
        replace(_MOTE, floor=True, offset=(0, 0.5, 0), rate=110, life=(0.6, 0.8), volume="ring", radius=(1.4, 1.9),
                length=1.3, attract=4, swirl=3),
    ],
    weather=[
        replace(_WISP, site="fan", offset=(0, 4.5, 0), axis="down", rate=46, life=(0.55, 0.7), size=(0.12, 0.24),
                speed=(6, 8), focus=1, gravity=4, drag=0, stretch=0.09, spin=0, rise=0.1),
        replace(_VOID, site="fan", offset=(0, 1.7, 0), held=True, count=5, window=0.9, life=0.8, size=(0.5, 0.9),
                radius=(0, 1.1), grow=(0.2, 1), rise=0.12),
        replace(_WISP, site="fan", floor=True, delay=0.4, rate=36, life=(0.5, 0.9), size=(0.2, 0.4), speed=(0.5, 2),
                focus=1, gravity=-2, stretch=0.08, rise=0.08),
        replace(_MOTE, site="fan", floor=True, rate=380, life=(0.7, 1.2), gravity=-5, curl=2),
        Decal("stain", held=True, life=1.2, size=3.8, rise=1, detail=3, glow=1, opacity=1.2),
    ],
    spray=[
        replace(_WISP, count=7, life=(0.25, 0.5), size=(0.2, 0.36), speed=(2.5, 6), attract=8, drag=5, stretch=0.04),
        replace(_VOID, life=0.32, size=0.6, grow=(0.5, 1), ease=8),
        replace(_MOTE, count=60, window=0.1, life=0.3, radius=(0.8, 1.3), speed=-1, attract=18, swirl=8, rise=0.05),
    ],
    burst=[
        replace(_VOID, life=0.6, size=1.9, grow=(0.45, 1), ease=9),
        replace(_WISP, count=20, life=(0.45, 0.65), size=(0.3, 0.55), grow=(1, 0.6), ease=1, radius=0.7, speed=(7, 12),
                attract=24, swirl=8, drag=5, stretch=0.045),
        replace(_SMOKE, count=9, delay=0.1, window=0.3, life=(0.9, 1.5), size=(0.5, 0.85), radius=0.8, speed=1,
                attract=2, gravity=-1),
        replace(_MOTE, count=360, window=0.25, life=(0.34, 0.42), radius=(1.6, 2.6), speed=-1, attract=22, swirl=10),
        Card("flash", delay=0.56, life=0.14, size=0.8, stretch=1.2, fade=0.8, colors=GLOOM, glow=3),
    ],
    flourish=[
        replace(_TENDRIL, held=False, count=6, strands=6, orbit=(2.7, 0.1), travel=0.56, pace="in", revolve=7, tilt=0.2,
                life=0.7, size=0.2, length=0.24, rise=0.05, fade=0.1),
        Card("ring", delay=0.2, life=0.36, size=2.8, grow=(1, 0.1), ease=0.6, rise=0.1, width=0.05, fade=0.1, glow=1.5),
        Decal("swirl", life=0.9, size=3.2, grow=(1, 0.5), ease=1, spin=-5, rise=0.1, glow=1.2),
        Card("rays", delay=0.56, life=0.3, size=2.6, grow=(0.5, 1), detail=11, width=0.04, fade=0.2, glow=2.2),
        replace(_WISP, count=14, delay=0.58, life=(0.4, 0.8), size=(0.2, 0.4), speed=(5, 10), drag=5, stretch=0.05),
        replace(_MOTE, count=240, delay=0.58, life=(0.4, 1.1), speed=(3, 11), drag=4, curl=3, rise=0, fade=0.5),
    ],
    eruption=[
        replace(_WISP, count=56, window=0.05, life=(0.4, 0.8), size=(0.22, 0.46), speed=(2, 15), focus=0.95, gravity=-2,
                drag=5, stretch=0.1, spin=0),
        replace(_SMOKE, count=16, delay=0.1, window=0.3, life=(0.8, 1.4), size=(0.4, 0.7), speed=(0.5, 3), focus=0.9),
        replace(_MOTE, count=380, delay=0.1, window=0.5, life=(0.4, 0.55), radius=(0.6, 1), length=2, attract=12),
    ],
    mark=[Decal("stain", life=4, size=1.7, rise=0.2, fade=0.2, detail=3, glow=1.3, opacity=1.2, cool=0.4)],
)
# fmt: on

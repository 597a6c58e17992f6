"""Arcane: circling runes, and circles that spin inside one another. It is drawn and written, never burnt."""

from dataclasses import replace
from typing import TypeVar

from emberwire.protocol.layers import Card, Decal, Layer, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .restyling import times, top
from .trimmings import alongside, as_kind, is_bold_cut, plenty, riding, scattered

Flat = TypeVar("Flat", Card, Decal)

_POINTS = 7
# The writing is a second, cold colour, so that it reads over the magenta.
_SCRIPT = Palette("#e6ffff", "#5cf0e6", "#2a70e0")
_SEAL = Card("plate", size=(0.1, 0.2), colors=_SCRIPT, glow=1.8, opacity=2, heat=0.85, cool=0.1)
_DUSK = Palette("#5a2064", "#2c1040", "#120820")


def _grains(layer: Particles) -> list[Layer]:
    if layer.kind == "flame":
        size = times(layer.size, 0.42, 0.26)
        return [as_kind(layer, "glyph", 0.7, size=size, stretch=0, spin=0.6, curl=0, glow=2.4, opacity=0.6, heat=0.8)]
    if layer.kind == "smoke":
        return [replace(layer, colors=_DUSK)]
    if layer.kind == "spark":
        dust = replace(layer, gravity=min(layer.gravity, layer.gravity * 0.3), curl=0)
        if plenty(layer) < 100:
            return [dust]
        runes = as_kind(dust, "glyph", 0.05, size=(0.06, 0.13), stretch=0, colors=_SCRIPT, glow=2.2, heat=0.8, cool=0.2)
        return [as_kind(dust, "spark", 0.65), replace(runes, importance="garnish")]
    return [layer]


def _circle(layer: Flat) -> Flat:
    glow = min(layer.glow * 1.2, 2.6)
    return replace(layer, kind="circle", motif="star", detail=_POINTS, spin=layer.spin or 2.5, glow=glow)


def _card(layer: Card) -> Layer:
    if layer.kind == "fireball":
        return replace(layer, kind="vortex", spin=7, flow=0.6, glow=min(layer.glow, 1.8), heat=min(layer.heat, 1))
    if layer.kind == "ring" and layer.count <= 3 and 0.7 <= top(layer.size) <= 2.6:
        return _circle(layer)
    if layer.kind == "ring":
        return replace(layer, rough=0, width=layer.width * 0.6)
    return layer


def _strip(layer: Strip) -> list[Layer]:
    if layer.kind == "helix" and layer.texture == "flow":
        size = min(max(top(layer.size), 0.1), 0.25)
        return [replace(layer, texture="runes", size=size, colors=_SCRIPT, glow=min(layer.glow, 1.8), opacity=0.6)]
    if layer.kind == "bolt" and not layer.length:
        # What leaps between two places is a line of writing, with a thread through it.
        thread = replace(layer, kind="beam", count=1, size=times(layer.size, 0.3, 10), rough=0.2, flow=1, throb=0)
        writing = replace(thread, texture="runes", size=0.2, colors=_SCRIPT, glow=1.6, opacity=1)
        return [thread, writing] if top(layer.size) >= 0.15 else [thread]
    if layer.kind == "bolt" and layer.focus < 0.7:
        return [scattered(layer, _SEAL)]
    return [replace(layer, rough=layer.rough * (0.8 if layer.kind == "arc" else 0.4))]


def _inscription(shell: Shell) -> Strip:
    """A line of writing wound round `shell`."""
    girth, (foot, waist, crown) = top(shell.size), shell.profile
    radius = girth * (foot + waist) * 0.55, girth * (waist + crown) * 0.55
    line = Strip("helix", texture="runes", size=0.12, spin=shell.spin * 0.4, colors=_SCRIPT, glow=1.4, opacity=0.6)
    timed = replace(line, life=shell.life, rise=shell.rise, window=shell.window, count=min(shell.count, 2))
    return replace(alongside(shell, timed), radius=radius, length=shell.length, twist=2 / shell.length)


def _style(layer: Layer) -> list[Layer]:
    if isinstance(layer, Particles):
        return _grains(layer)
    if isinstance(layer, (Card, Strip)) and is_bold_cut(layer):
        wheel = replace(_circle(_SEAL), size=times(layer.size, 0.55, 3), spin=7)
        return [layer, riding(layer, wheel if isinstance(layer, Card) else replace(_SEAL, count=8))]
    if isinstance(layer, Card):
        if layer.kind == "fireball" and layer.count > 1:
            # A heap of them is a dark cloud, with a circle turning in each billow.
            circles = _circle(replace(layer, glow=2, opacity=2, heat=1.1))
            return [replace(layer, heat=layer.heat * 0.5, glow=layer.glow * 0.5, opacity=layer.opacity * 0.1), circles]
        if layer.kind == "orb":
            halo = replace(layer, size=times(layer.size, 2, 1000), colors=_SCRIPT, glow=1.4, opacity=0, heat=1, spin=5)
            return [layer, _circle(replace(halo, importance="garnish"))]
        return [_card(layer)]
    if isinstance(layer, Strip):
        return _strip(layer)
    if isinstance(layer, Shell) and layer.kind in ("flames", "water"):
        # Bands are not clear in the middle as flames are, so they are parted and thinned to show what they wrap.
        layer = replace(layer, kind="bands", detail=3, rough=0.74, spin=layer.spin or 7, flow=layer.flow * 0.4)
        layer = replace(layer, glow=layer.glow * 0.8, opacity=layer.opacity * 0.4)
    if isinstance(layer, Shell) and layer.kind == "bands" and layer.form == "tube" and layer.length > 2.5:
        return [layer, _inscription(layer)]
    if isinstance(layer, Decal) and layer.kind in ("scorch", "scar"):
        return [_circle(replace(layer, spin=0.4, glow=min(layer.glow, 1.4)))]
    if isinstance(layer, Decal) and layer.kind == "ring":
        return [replace(layer, rough=0, width=layer.width * 0.35)]
    return [layer]


# fmt: off
_RUNES = Particles("glyph", size=(0.07, 0.15), colors=_SCRIPT, glow=2.2, opacity=0.5, heat=0.8, cool=0.2)
# One flat turn of a helix is a ring of writing.
_BAND = Strip("helix", texture="runes", length=0.02, twist=50, size=0.13, spin=2, colors=_SCRIPT, glow=1.8, cool=0.2)
# Each copy faces out from a tiny leaning orbit, so they tumble through one another like a gyroscope.
_GIMBALS = Card("circle", axis="out", count=3, strands=3, orbit=0.001, revolve=4, tilt=0.7, spin=3, glow=2)

ARCANE = Element(
    name="arcane",
    palette=Palette("#ffd6f6", "#ff4acb", "#7414b8"),
    circle_points=_POINTS,
    motif="star",
    matter="crystal",
    style=_style,
    gather=[
        replace(_BAND, held=True, life=0.15, size=0.07, radius=0.45, rise=0.25, spin=5),
        replace(_RUNES, rate=26, life=0.4, size=(0.05, 0.1), radius=0.75, attached=True, attract=7, swirl=9, rise=0.1),
    ],
    head=[
        Card("orb", site="head", held=True, life=0.06, size=0.24, flow=2, glow=2.6, opacity=4),
        replace(_GIMBALS, site="head", count=2, strands=2, held=True, life=0.08, size=0.58, revolve=9, glow=3),
        Strip("ribbon", site="head", held=True, life=0.25, size=0.14, length=0.24, glow=1.6, opacity=1.5, heat=0.9),
        Strip("ribbon", site="head", count=2, strands=2, orbit=0.34, about="forward", revolve=24, held=True, life=0.1,
              size=0.035, length=0.22, colors=_SCRIPT, rough=0.1, glow=2),
    ],
    trail=[
        replace(_RUNES, site="head", rate=46, life=(0.45, 0.85), size=(0.08, 0.18), radius=0.25, speed=0.5, drag=2),
        Particles("haze", site="head", rate=50, life=(0.3, 0.55), size=(0.25, 0.42), spin=3, glow=1.8, opacity=0.3),
        Particles("mote", site="head", rate=300, life=(0.4, 1), size=(0.006, 0.015), radius=0.2, speed=(0.2, 1.2),
                  drag=2, glow=6, flicker=0.5),
    ],
    boulder=[
        Solids("rock", material="crystal", site="head", axis="forward", count=1, held=True, attached=True, planted=True,
               size=0.62, focus=0.6, spin=6, glow=1.5),
        replace(_GIMBALS, site="head", held=True, life=0.08, size=1.2, revolve=6),
        Strip("helix", texture="runes", site="head", axis="back", held=True, life=0.1, count=2, size=0.15, length=3.6,
              radius=(0.9, 0.3), twist=0.35, spin=9, rise=0.4, colors=_SCRIPT, glow=1.5),
    ],
    stream=[
        Strip("helix", texture="runes", held=True, life=0.25, size=0.13, radius=0.55, twist=0.4, spin=-7, rise=0.15,
              colors=_SCRIPT, glow=2, opacity=1),
        Card("circle", site="head", axis="forward", held=True, count=4, window=0.9, life=0.9, travel=0.9, size=0.85,
             rise=0.08, fade=0.2, spin=5, glow=2.2),
        Particles("spark", site="line", axis="forward", rate=700, life=(0.3, 0.7), size=(0.005, 0.013), volume="ring",
                  radius=0.25, speed=(1, 5), focus=0.6, drag=2.5, stretch=0.02, glow=6),
    ],
    jet=[
        Shell("bands", axis="forward", held=True, life=0.25, size=1.2, length=0, profile=(0.08, 0.55, 1.1), rise=0.25,
              detail=3, flow=1.6, spin=9, rough=0.7, glow=1.4, opacity=0.8),
        Card("circle", axis="forward", lead=0.6, held=True, life=0.25, size=0.6, rise=0.12, spin=-4, glow=2.4),
        Card("circle", site="middle", axis="forward", held=True, life=0.25, size=1.15, rise=0.25, spin=3, glow=2.4),
        Strip("helix", texture="runes", held=True, life=0.25, size=0.13, radius=(0.15, 1.35), twist=0.4,
              spin=-8, rise=0.3, colors=_SCRIPT, glow=1.6),
        replace(_RUNES, axis="forward", rate=170, life=(0.5, 0.65), size=(0.14, 0.34), grow=(0.3, 1), ease=1,
                speed=(8, 12), focus=0.83, fade=0.25, colors=None),
        Particles("haze", axis="forward", rate=60, life=0.55, size=(0.6, 1), grow=(0.15, 1), ease=1, speed=(9, 12),
                  focus=0.89, spin=3, glow=1.8, opacity=0.4),
    ],
    aura=[
        replace(_BAND, floor=True, offset=(0, 0.35, 0), held=True, life=0.4, radius=1.35, rise=0.5, spin=1.2),
        replace(_RUNES, floor=True, rate=16, life=(1, 1.5), volume="ring", radius=1.3, gravity=-1.6, drag=1.5,
                attract=2.4, swirl=2.6, rise=0.2, colors=None),
        Particles("spark", floor=True, rate=80, life=(0.7, 1.2), size=(0.005, 0.012), volume="ring", radius=(1, 1.3),
                  gravity=-3, drag=1.5, attract=4, swirl=4, stretch=0.06, glow=6),
    ],
    weather=[
        Card("circle", site="fan", axis="up", offset=(0, 3.3, 0), held=True, count=4, window=1.2, life=1.1,
             size=(0.6, 1.1), grow=(0.6, 1), rise=0.2, spin=2, glow=2.2),
        Strip("beam", texture="runes", site="fan", axis="down", offset=(0, 4.3, 0), held=True, count=18, window=1,
              life=0.95, size=(0.1, 0.2), length=4.3, rise=0.3, glow=2.6),
        Strip("beam", site="fan", axis="down", offset=(0, 4.3, 0), held=True, count=6, window=0.7, life=0.3, size=0.12,
              length=4.4, profile=(0.2, 0.6, 1), rise=0.08, glow=2.2),
        replace(_RUNES, site="fan", axis="down", offset=(0, 4.3, 0), rate=50, life=(0.8, 1), size=(0.08, 0.2),
                speed=(4, 5.5), focus=1, rise=0.12, fade=0.2),
        Decal("circle", site="fan", held=True, count=5, window=0.9, life=0.8, size=(0.5, 0.9), grow=(0.5, 1), rise=0.15,
              spin=3, glow=2),
        Particles("mote", site="fan", rate=260, life=(0.4, 0.9), size=(0.006, 0.015), speed=(0.5, 3), focus=0.7, drag=2,
                  glow=6),
    ],
    spray=[
        Card("circle", life=0.32, size=0.7, grow=(0.4, 1), ease=5, spin=6, glow=2.4),
        replace(_RUNES, count=10, life=(0.35, 0.7), speed=(2.5, 5), drag=4.5),
        Particles("spark", axis="forward", count=70, life=(0.25, 0.6), size=(0.007, 0.016), speed=(3, 10), focus=0.3,
                  drag=4, stretch=0.02, glow=7),
    ],
    burst=[
        Card("vortex", life=0.45, size=0.95, grow=(0.45, 1), ease=6, fade=0.2, spin=9, glow=1.9, opacity=5, cool=0.2),
        replace(_GIMBALS, life=0.7, size=1.6, grow=(0.35, 1), ease=6, fade=0.4, glow=1.8),
        replace(_RUNES, count=30, life=(0.7, 1.3), size=(0.09, 0.22), radius=0.4, speed=(3, 7), drag=3, attract=3,
                swirl=7),
        Particles("haze", count=12, life=(0.5, 1), size=(0.6, 1), grow=(0.5, 1.2), speed=(2, 5), drag=4, spin=2,
                  glow=1.8, opacity=0.5),
        Particles("spark", count=420, window=0.12, life=(0.5, 1.4), size=(0.006, 0.016), radius=0.3, speed=(3, 9),
                  drag=2.6, attract=7, swirl=11, stretch=0.03, glow=7),
    ],
    flourish=[
        replace(_BAND, floor=True, offset=(0, 0.5, 0), life=1.2, size=0.22, radius=2.3, rise=0.2, fade=0.3, spin=1.6),
        Card("circle", floor=True, axis="out", offset=(0, 2.5, 0), count=5, strands=5, orbit=(0.6, 2), travel=0.3,
             pace="out", revolve=2.2, delay=0.06, life=1.1, size=0.95, grow=(0.5, 1), fade=0.3, spin=4, glow=3.2),
        Shell("streaks", floor=True, life=0.6, size=0.7, grow=(1.3, 0.4), length=5, rise=0.08, detail=2, glow=2),
        Strip("helix", texture="runes", floor=True, delay=0.08, count=2, life=1, size=0.13, length=3.2,
              radius=(1.5, 0.7), twist=0.3, spin=4, rise=0.3, fade=0.3, glow=2),
    ],
    eruption=[
        Strip("beam", texture="runes", count=12, window=0.1, life=(0.5, 0.85), size=(0.12, 0.2), length=3, rise=0.08,
              glow=2.4),
        Shell("bands", count=6, window=0.08, life=0.55, size=(0.3, 0.5), length=2, profile=(1, 0.8, 0.3), rise=0.1,
              detail=3, spin=9, glow=1.6, opacity=0.6),
        Card("circle", axis="up", offset=(0, 0.08, 0), count=7, window=0.15, life=0.7, size=(0.5, 0.9), grow=(0.4, 1),
             spin=4, glow=2.2),
        replace(_RUNES, count=70, window=0.15, life=(0.6, 1.2), size=(0.08, 0.22), speed=(1, 11), focus=0.95, drag=3.5),
        Particles("spark", count=420, window=0.3, life=(0.5, 1.3), size=(0.005, 0.013), speed=(1, 9), focus=0.88,
                  drag=2.6, stretch=0.025, glow=7),
    ],
    mark=[Decal("circle", life=3, size=1.5, rise=0.2, fade=0.5, spin=0.5, glow=1.6, opacity=0.6, cool=0.4)],
)
# fmt: on

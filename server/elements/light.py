"""Light: turning stars, clean halos, and straight shafts from above. Nothing in it is ragged or falls hard."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Palette, Particles, Shell, Strip

from ..recipe import Element
from .restyling import times, top
from .trimmings import as_kind, is_bold_cut, plenty, riding, scattered

_DAWN = Palette("#c8b48c", "#8c7860", "#4a4048")
_SKY = Palette("#f0f8ff", "#78b4ff", "#3048c8")  # Halos are cool, which parts them from the gold.
_GLINT = Card("star", size=(0.15, 0.4), detail=4, width=0.12, spin=4, glow=2.8, opacity=1.5, cool=0.1)


def _grains(layer: Particles) -> list[Layer]:
    if layer.kind == "flame":
        size = times(layer.size, 0.6, 0.42)
        return [as_kind(layer, "star", 0.7, size=size, stretch=0, spin=2.5, curl=0, glow=1.7, opacity=1, cool=0.5)]
    if layer.kind == "smoke":
        return [replace(layer, colors=_DAWN, opacity=layer.opacity * 0.5)]
    if layer.kind == "spark":
        dust = replace(layer, gravity=min(layer.gravity, layer.gravity * 0.25), curl=0, cool=min(layer.cool, 0.4))
        if plenty(layer) < 100:
            return [dust]
        stars = as_kind(dust, "star", 0.07, size=(0.05, 0.16), stretch=0, spin=3, glow=3, importance="garnish")
        return [as_kind(dust, "spark", 0.7), stars]
    return [layer]


def _card(layer: Card) -> Card:
    if layer.kind == "fireball" and layer.axis == "camera":
        size = times(layer.size, 1.25, 1000)
        star = replace(layer, kind="star", size=size, detail=12, width=0.16, spin=1.2)
        return replace(star, glow=min(layer.glow, 1.3), opacity=min(layer.opacity, 4), heat=min(layer.heat, 0.68))
    if layer.kind == "orb" and top(layer.size) < 0.5:
        return replace(layer, kind="star", size=times(layer.size, 2, 1), detail=8, width=0.17, spin=4)
    if layer.kind == "flash" and not layer.stretch and not layer.travel:
        return replace(layer, kind="star", detail=4, width=0.09, spin=2, angle=0, glow=min(layer.glow, 3))
    if layer.kind == "glow":
        return replace(layer, glow=layer.glow * 0.5, heat=min(layer.heat, 0.7))
    if layer.kind == "ring":
        return replace(layer, colors=_SKY, rough=0, width=layer.width * 0.6)
    return layer


def _style(layer: Layer) -> list[Layer]:
    if isinstance(layer, Particles):
        return _grains(layer)
    if isinstance(layer, (Card, Strip)) and is_bold_cut(layer):
        size = (0.1, 0.36) if isinstance(layer, Strip) else times(layer.size, 0.55, 2)
        return [replace(layer, rough=layer.rough * 0.6), riding(layer, replace(_GLINT, count=8, size=size))]
    if isinstance(layer, Strip) and layer.kind == "bolt" and layer.length and layer.focus < 0.7:
        return [scattered(layer, _GLINT)]
    if isinstance(layer, Strip) and layer.kind == "bolt" and not layer.length:
        return [replace(layer, kind="beam", count=1, size=times(layer.size, 0.6, 10), rough=0.1, flow=1, throb=0)]
    if isinstance(layer, Card):
        if layer.kind == "fireball" and layer.count > 1:
            # A heap of them is a sunlit cloud, with a star in each billow.
            stars = replace(layer, kind="star", detail=4, width=0.07, spin=1.5, glow=2.6, opacity=1, heat=1.1)
            return [replace(layer, heat=layer.heat * 0.75, opacity=layer.opacity * 0.3), stars]
        return [_card(layer)]
    if isinstance(layer, Shell) and layer.kind in ("flames", "water"):
        shafts = replace(layer, kind="streaks", length=min(layer.length * 1.25, 1000), rough=0.7, flow=layer.flow * 0.3)
        return [replace(shafts, glow=min(layer.glow * 1.3, 100), heat=min(layer.heat, 0.8))]
    if isinstance(layer, Shell) and layer.kind == "bands" and layer.form == "tube" and layer.length > 2:
        shafts = replace(layer, kind="streaks", twist=0, sway=0, flow=0.3, glow=1.6, opacity=0, heat=1)
        return [replace(layer, rough=min(layer.rough + 0.15, 4), opacity=layer.opacity * 0.4), shafts]
    if isinstance(layer, Strip):
        return [replace(layer, rough=layer.rough * (0.55 if layer.kind == "arc" else 0.3), throb=layer.throb * 0.3)]
    if isinstance(layer, Decal) and layer.kind in ("scorch", "scar"):
        return [replace(layer, kind="sunburst", detail=8, spin=0.2, glow=min(layer.glow, 2))]
    if isinstance(layer, Decal) and layer.kind == "ring":
        return [replace(layer, rough=0, width=layer.width * 0.35)]
    return [layer]


# fmt: off
# A shaft is a needle that drops from the sky, in a veil that is brightest where it lands.
_NEEDLE = Strip("beam", axis="down", offset=(0, 6, 0), length=6.1, size=(0.03, 0.07), profile=(0, 0.6, 1), throb=0,
                rough=0, rise=0.07, fade=0.7, glow=2.2, cool=0.3)
_VEIL = Shell("streaks", size=(0.25, 0.5), length=7, profile=(1, 0.75, 0.5), detail=1, flow=-0.3, rough=0.4, rise=0.06,
              fade=0.7, glow=1.8)
_STARS = Particles("star", size=(0.06, 0.2), spin=3, glow=3, cool=0.3, flicker=0.4)

LIGHT = Element(
    name="light",
    palette=Palette("#fffbe6", "#ffd45c", "#c4841c"),
    circle_points=12,
    motif="sun",
    matter="crystal",
    style=_style,
    gather=[
        Card("star", held=True, life=0.1, size=0.55, grow=(0.2, 1.3), rise=0.3, detail=4, width=0.06, spin=3, glow=2.4),
        replace(_STARS, rate=36, life=0.35, size=(0.04, 0.13), radius=0.75, speed=-1.9, attached=True, rise=0.1),
    ],
    head=[
        Card("star", site="head", held=True, life=0.06, size=0.6, detail=8, width=0.13, spin=7, glow=2.2, opacity=1),
        Card("ring", site="head", held=True, life=0.06, size=0.42, width=0.05, glow=1.8),
        Strip("ribbon", site="head", held=True, life=0.25, size=0.15, length=0.26, glow=1.6, opacity=0.6),
    ],
    trail=[
        replace(_STARS, site="head", rate=70, life=(0.35, 0.8), size=(0.07, 0.26), grow=(1, 0.4), ease=1, radius=0.2,
                speed=(0.2, 1), drag=3),
        Particles("mote", site="head", rate=380, life=(0.4, 1.1), size=(0.006, 0.016), radius=0.2, speed=(0.1, 0.8),
                  gravity=0.8, drag=2, glow=6, flicker=0.7),
    ],
    boulder=[
        Card("orb", site="head", held=True, life=0.06, size=0.6, flow=1.5, glow=1.6, opacity=4),
        Card("star", site="head", held=True, life=0.08, size=1.6, detail=12, width=0.13, spin=3, glow=1.6, opacity=0.6),
        Card("ring", site="head", held=True, life=0.08, size=1.15, width=0.05, glow=2),
        Shell("streaks", site="head", axis="back", held=True, life=0.08, size=0.8, length=5, profile=(0.8, 1, 0.7),
              detail=3, rise=0.5, glow=1.8),
    ],
    stream=[
        Card("ring", site="head", axis="forward", held=True, count=6, window=0.6, life=0.6, travel=0.6, size=0.7,
             rise=0.05, fade=0.2, width=0.2, glow=2.4),
        replace(_STARS, site="line", axis="forward", rate=110, life=(0.3, 0.6), size=(0.1, 0.38), volume="ring",
                radius=0.5, speed=(1, 3), focus=0.55, drag=2),
        Particles("mote", site="line", axis="forward", rate=900, life=(0.4, 0.9), size=(0.006, 0.015), volume="ring",
                  radius=0.25, speed=(0.5, 3), focus=0.5, drag=2, glow=6, flicker=0.6),
    ],
    jet=[
        Shell("streaks", axis="forward", held=True, life=0.25, size=1.3, length=0, profile=(0.06, 0.55, 1.1), rise=0.25,
              detail=4, flow=0.8, spin=0.8, rough=0.8, glow=2.4, opacity=0.3),
        Shell("streaks", axis="forward", held=True, life=0.2, size=0.6, length=0, profile=(0.08, 0.55, 1.1), rise=0.2,
              detail=2, flow=1.2, spin=-1.2, rough=0.9, glow=2.4, opacity=0.3),
        Card("star", held=True, life=0.15, size=0.8, grow=(0, 1), rise=0.1, detail=8, width=0.07, spin=2.5, glow=2.4),
        Card("ring", axis="forward", lead=1.3, held=True, life=0.2, size=0.62, rise=0.1, width=0.12, glow=2.2),
        replace(_STARS, axis="forward", rate=130, life=(0.45, 0.6), size=(0.14, 0.5), grow=(0.2, 1), ease=1,
                volume="ring", speed=(9, 13), focus=0.9, spread=0.12, fade=0.25, glow=2.2, opacity=0.4),
        Particles("spark", axis="forward", rate=600, life=(0.3, 0.45), size=(0.006, 0.016), speed=(12, 18), focus=0.83,
                  stretch=0.04, glow=6),
    ],
    aura=[
        Particles("mote", floor=True, rate=22, life=(0.7, 1.1), size=(0.03, 0.07), volume="ring", radius=(1.2, 1.4),
                  speed=(0.8, 1.4), focus=1, stretch=0.6, rise=0.25, glow=1.6),
        replace(_STARS, floor=True, rate=24, life=(0.8, 1.4), volume="ring", radius=(1.1, 1.45), speed=(0.8, 1.6),
                focus=1, rise=0.15),
        Particles("mote", floor=True, rate=110, life=(0.8, 1.5), size=(0.006, 0.014), volume="ring", radius=(0.6, 1.3),
                  speed=(0.5, 1.6), focus=1, glow=6, flicker=0.6),
    ],
    weather=[
        replace(_VEIL, site="fan", held=True, count=7, window=1.1, life=0.9, size=(0.35, 0.65), length=5),
        replace(_NEEDLE, site="fan", offset=(0, 4.6, 0), length=4.7, held=True, count=9, window=0.9, life=0.4),
        Decal("sunburst", site="fan", held=True, count=5, window=0.9, life=0.7, size=0.8, rise=0.12, detail=4, glow=2),
        replace(_STARS, site="fan", offset=(0, 4.4, 0), axis="down", rate=60, life=(0.9, 1.2), size=(0.08, 0.28),
                speed=(3, 4.5), focus=1, rise=0.15, fade=0.2),
        Particles("spark", site="fan", offset=(0, 4.4, 0), axis="down", rate=90, life=0.5, size=(0.006, 0.014),
                  speed=(8, 10), focus=1, stretch=0.06, rise=0.1, fade=0.15, glow=4),
        replace(_STARS, site="fan", offset=(0, 0.12, 0), rate=22, life=0.3, size=(0.2, 0.45), grow=(0.3, 1)),
    ],
    spray=[
        Card("star", life=0.28, size=0.85, grow=(0.4, 1), detail=8, width=0.08, spin=3, fade=0.3, glow=2.2),
        replace(_STARS, count=14, life=(0.3, 0.7), speed=(2, 6), drag=5),
        Particles("spark", axis="forward", count=70, life=(0.25, 0.6), size=(0.007, 0.016), speed=(3, 11), focus=0.3,
                  drag=4, stretch=0.025, glow=7),
    ],
    burst=[
        Card("star", life=0.42, size=1.9, grow=(0.45, 1), ease=6, detail=8, width=0.11, spin=1.4, fade=0.3, glow=1.6,
             opacity=3, heat=0.9),
        Card("ring", count=2, window=0.2, life=0.55, size=1.45, grow=(0.35, 1), ease=5, width=0.06, colors=_SKY,
             glow=2),
        replace(_STARS, count=36, life=(0.6, 1.3), size=(0.1, 0.42), grow=(1, 0.5), ease=1, speed=(3, 9), gravity=-0.6,
                drag=4, glow=2.4),
        Particles("spark", count=90, life=(0.25, 0.5), size=(0.01, 0.022), speed=(8, 17), drag=5, stretch=0.04, glow=7),
        Particles("mote", count=520, window=0.2, life=(0.8, 2), size=(0.006, 0.016), radius=0.4, speed=(1, 7),
                  gravity=-0.8, drag=3, glow=7, flicker=0.8),
    ],
    flourish=[
        replace(_NEEDLE, floor=True, offset=(0, 9, 0), length=9.1, life=0.4, size=0.26, grow=(1, 0.1), ease=1.5),
        Shell("streaks", floor=True, life=1, size=1.25, grow=(0.5, 1), length=8, profile=(1, 0.8, 0.7), rise=0.08,
              detail=3, flow=-0.3, spin=0.6, glow=1.3),
        replace(_VEIL, floor=True, count=5, strands=5, orbit=1.8, delay=0.14, window=0.3, life=0.6, size=0.2, length=5),
        Card("ring", floor=True, axis="up", offset=(0, 3, 0), delay=0.06, life=0.9, size=1.7, grow=(0.4, 1), ease=5,
             width=0.1, colors=_SKY, glow=2),
        replace(_STARS, floor=True, count=34, delay=0.2, window=0.9, life=(0.7, 1.3), volume="ring", radius=(0.3, 1.8),
                speed=(1, 3), focus=1, rise=0.1, importance="garnish"),
    ],
    eruption=[
        replace(_VEIL, count=8, window=0.2, life=(0.45, 0.8)),
        replace(_NEEDLE, count=12, window=0.2, life=(0.25, 0.5)),
        replace(_STARS, count=70, window=0.15, life=(0.5, 1.1), size=(0.1, 0.36), speed=(1, 11), focus=1, drag=3.5),
        Particles("spark", count=420, window=0.35, life=(0.5, 1.3), size=(0.005, 0.013), speed=(1, 9), focus=1,
                  drag=2.5, stretch=0.04, glow=6, flicker=0.5),
    ],
    mark=[Decal("sunburst", life=3, size=1.9, rise=0.2, fade=0.6, detail=8, spin=0.2, glow=2.2, cool=0.4)],
)
# fmt: on

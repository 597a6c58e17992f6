"""Thunder: forked bolts and very brief, very fast sparks."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .restyling import times, top
from .trimmings import alongside, as_kind, is_bold_cut, riding

# Lemon sparks over indigo bolts tell it from ice and water at a glance.
ARC = Palette("#ffffe0", "#fff04a", "#e0b410")
_LIT_CLOUD = Palette("#a8c4ff", "#3444b0", "#10123c")
_THUNDERHEAD = Palette("#3c4264", "#1e2238", "#0c0d1c")


def _bolts(layer: Card | Shell, count: int, length: float, window: float) -> Strip:
    """Short-lived bolts that crackle where and while `layer` shows."""
    bolt = Strip("bolt", life=(0.09, 0.16), fade=0.3, flow=26, rough=0.7, glow=3.5, opacity=1)
    length = min(length, 30)
    size = min(0.03 + length * 0.025, 0.16)
    if layer.travel > 0:
        # A copy that began later would set out on the journey again, so these last, and strike again in place.
        bolt = replace(bolt, life=layer.life, rise=layer.rise, fade=0.6, flicker=0.6)
        count, window = max(min(count // 2, 4), layer.strands), layer.window
    return replace(alongside(layer, bolt), count=count, length=length, size=size, window=window)


def _grains(layer: Particles) -> Layer:
    if layer.kind == "flame":
        # Threads of plasma, which writhe where flames would billow.
        life = times(layer.life, 0.7, 4)
        return as_kind(layer, "haze", 0.8, life=life, stretch=0, spin=6, glow=3, opacity=0.2, heat=1.25, flicker=0.6)
    if layer.kind == "smoke":
        return replace(layer, colors=_THUNDERHEAD)
    # Sparks that are drawn to something must live long enough to get there.
    if layer.kind == "spark" and layer.curl < 20 and not layer.attract and top(layer.speed) > 0:
        life, speed = times(layer.life, 0.5, 4), times(layer.speed, 1.3, 1000)
        jitter, stretch = min(layer.drag * 10, 30), min(layer.stretch, 0.018)
        return as_kind(layer, "spark", 0.6, life=life, speed=speed, curl=jitter, stretch=stretch, colors=ARC, cool=0.3)
    return layer


def _style(layer: Layer) -> list[Layer]:
    if isinstance(layer, Particles):
        return [_grains(layer)]
    if isinstance(layer, (Card, Strip)) and is_bold_cut(layer):
        length = 1.1 if isinstance(layer, Strip) else min(top(layer.size) * 1.8, 30)
        forks = Strip("bolt", count=7, size=0.07, length=length, flow=28, rough=0.8, colors=ARC, glow=2.8, opacity=1)
        forks = riding(layer, forks)
        return [replace(layer, flow=5), forks if isinstance(layer, Strip) else replace(forks, axis="back", focus=0.6)]
    lasting = 0.16 if layer.held else top(layer.life) * 0.7
    # Enough that several show at any moment.
    many = min(round(lasting * 30) + 2, 40)
    if isinstance(layer, Card) and layer.kind == "fireball":
        # A thunderhead, lit from within.
        bolts = _bolts(layer, many, top(layer.size) * 1.8, lasting)
        cloud = replace(layer, colors=_LIT_CLOUD, opacity=layer.opacity * 0.4, heat=min(layer.heat, 0.8))
        return [cloud, replace(bolts, radius=layer.radius, colors=ARC, glow=2.8)]
    if isinstance(layer, Card) and layer.kind == "orb" and not layer.flicker:
        bolts = _bolts(layer, min(layer.count * 3, 24), top(layer.size) * 3.2, lasting)
        return [layer, replace(bolts, colors=ARC, glow=2.8, importance="garnish")]
    if isinstance(layer, Card) and layer.kind == "rays" and layer.count == 1:
        return [_bolts(layer, 6, top(layer.size) * 0.85, 0.16 if layer.held else lasting * 0.4)]
    if isinstance(layer, (Card, Decal)) and layer.kind == "ring" and layer.rough:
        return [replace(layer, rough=min(layer.rough * 1.6, 4), width=layer.width * 0.6)]
    if isinstance(layer, Shell) and layer.kind in ("flames", "water") and layer.form == "tube":
        sheet = replace(layer, kind="streaks", flow=4, rough=0.6, opacity=min(layer.opacity, 0.3))
        bolts = _bolts(layer, many, layer.length * 1.1, lasting)
        return [sheet, replace(bolts, focus=0.8, radius=times(layer.size, 0.7, 1000))]
    if isinstance(layer, Shell) and layer.kind == "bands" and layer.form == "tube" and layer.length > 2:
        bolts = replace(_bolts(layer, many // 2, layer.length, lasting), focus=0.82, colors=ARC, glow=2.6)
        return [replace(layer, heat=layer.heat * 0.8), bolts]
    if isinstance(layer, Strip) and layer.kind == "helix" and layer.texture == "flow":
        return [replace(layer, kind="bolt", focus=1, radius=0, size=0.1, flow=22, rough=0.8, colors=ARC, glow=2.5)]
    if isinstance(layer, Decal) and layer.kind == "scorch":
        return [replace(layer, kind="scar", detail=1, glow=min(layer.glow * 1.8, 100), flicker=0.25)]
    return [layer]


# fmt: off
THUNDER = Element(
    name="thunder",
    palette=Palette("#eef2ff", "#5a84ff", "#1c24e8"),
    circle_points=7,
    motif="zigzag",
    matter="basalt",
    style=_style,
    gather=[
        Strip("bolt", held=True, count=4, window=0.13, life=0.09, size=0.035, length=0.75, flow=30, rough=0.8,
              fade=0.3, glow=4),
    ],
    head=[
        Strip("bolt", site="head", axis="back", held=True, life=0.08, size=0.13, length=2.3, focus=0.89, flow=26,
              rough=0.55, glow=3.5),
        Card("orb", site="head", held=True, life=0.05, size=0.2, flow=2, glow=5, opacity=0.8, cool=0.1, flicker=0.25),
        Strip("bolt", site="head", held=True, count=5, window=0.1, life=0.08, size=0.045, length=0.75, flow=30,
              rough=0.8, fade=0.2, colors=ARC, glow=3),
    ],
    trail=[
        Strip("bolt", site="head", axis="back", held=True, count=3, window=0.11, life=0.1, size=0.05, length=1.9,
              focus=0.82, flow=30, fade=0.3, glow=3.5),
        Particles("spark", site="head", rate=380, life=(0.08, 0.3), size=(0.005, 0.012), speed=(2, 9), drag=6,
                  curl=60, stretch=0.012, glow=9, cool=0.4),
        Particles("mote", site="head", rate=200, life=(0.3, 0.8), size=(0.005, 0.012), radius=0.25, speed=0.5, drag=3,
                  glow=6, heat=0.75, flicker=1, importance="garnish"),
    ],
    boulder=[
        Solids("rock", site="head", axis="forward", lead=0.4, count=1, held=True, attached=True, planted=True,
               size=0.75, focus=0.6, spin=8, glow=3),
        Strip("bolt", site="head", held=True, count=6, window=0.1, life=0.08, size=0.08, length=1.7, flow=30,
              rough=0.8, fade=0.2, colors=ARC, glow=3),
        Shell("streaks", site="head", axis="back", held=True, life=0.06, size=0.75, length=3.2,
              profile=(0.6, 1, 0.5), detail=2, flow=4, rise=0.8, glow=1.8, flicker=0.4),
    ],
    stream=[
        Strip("bolt", held=True, count=2, life=0.1, size=0.15, flow=22, rough=0.6, glow=3.5, flicker=0.4),
        Strip("bolt", held=True, life=0.1, size=0.11, flow=17, rough=0.7, colors=ARC, glow=2.8, opacity=1),
        Strip("bolt", site="line", held=True, count=7, window=0.16, life=0.1, size=0.04, length=1.2, flow=30,
              rough=0.7, fade=0.3, glow=3.5),
        Particles("spark", site="line", axis="forward", rate=900, life=(0.08, 0.3), size=(0.005, 0.012), volume="ring",
                  radius=0.15, speed=(3, 11), focus=0.35, spread=0.4, drag=6, curl=60, stretch=0.012, glow=9),
    ],
    jet=[
        Strip("bolt", axis="forward", held=True, count=7, window=0.17, life=0.17, size=0.15, length=6.4, focus=0.84,
              flow=20, rough=0.5, fade=0.2, glow=3.5),
        Strip("bolt", held=True, count=2, life=0.1, size=0.2, flow=18, rough=0.55, rise=0.08, colors=ARC, glow=2.6),
        Strip("bolt", site="cone", axis="forward", held=True, count=12, window=0.2, life=0.11, size=0.055, length=1.3,
              focus=0.5, flow=30, rough=0.8, fade=0.3, glow=3.5),
        Particles("haze", axis="forward", rate=70, life=0.36, size=(0.6, 1.1), grow=(0.15, 1), ease=1, speed=(14, 18),
                  focus=0.88, spin=6, glow=2, opacity=0.3, flicker=0.5),
        Particles("spark", site="cone", axis="forward", rate=900, life=(0.08, 0.25), size=(0.005, 0.013),
                  speed=(5, 16), focus=0.6, drag=5, curl=60, stretch=0.014, colors=ARC, glow=6),
    ],
    weather=[
        Strip("bolt", site="fan", held=True, count=7, window=0.73, life=0.3, size=0.22, length=4.7, focus=1, flow=14,
              rough=0.7, fade=0.5, glow=4),
        Strip("bolt", site="fan", held=True, count=2, window=0.45, life=0.2, size=0.14, length=4.7, focus=0.95,
              flow=18, rough=0.7, colors=ARC, glow=3),
        Strip("bolt", site="fan", floor=True, offset=(0, 0.06, 0), held=True, count=10, window=0.4, life=0.14,
              size=0.05, length=1.3, flow=24, rough=0.8, fade=0.3, glow=3.2),
        Decal("scar", site="fan", held=True, count=4, window=1.1, life=1, size=1, rise=0.06, detail=1, glow=5,
              opacity=0.6),
        Particles("mote", site="fan", axis="down", offset=(0, 4.4, 0), rate=520, life=0.32, size=(0.005, 0.009),
                  speed=(13, 15), focus=1, stretch=0.025, rise=0.06, fade=0.1, glow=2, heat=0.7),
        Particles("spark", site="fan", rate=380, life=(0.1, 0.35), size=(0.006, 0.014), speed=(3, 9), focus=0.55,
                  gravity=9, drag=4, stretch=0.014, colors=ARC, glow=6),
    ],
    aura=[
        Strip("bolt", floor=True, held=True, count=9, window=0.3, life=0.17, size=0.05, length=1.9, radius=(1.4, 1.8),
              focus=0.8, flow=24, rough=0.6, fade=0.3, glow=3.5),
        Particles("spark", floor=True, rate=130, life=(0.15, 0.4), size=(0.005, 0.011), volume="ring", radius=(0.7, 1),
                  speed=(3, 7), focus=1, drag=2, curl=25, stretch=0.016, glow=8),
    ],
    spray=[
        Strip("bolt", count=4, window=0.05, life=0.13, size=0.045, length=1.25, flow=30, rough=0.7, fade=0.3, glow=4),
        Particles("spark", axis="forward", count=80, life=(0.1, 0.35), size=(0.006, 0.015), speed=(5, 18), focus=0.3,
                  gravity=6, drag=5, bounce=0.5, stretch=0.014, colors=ARC, glow=7),
    ],
    burst=[
        Card("orb", life=0.2, size=0.62, grow=(0.6, 1), ease=5, flow=2, fade=0.7, glow=2.2, opacity=0.5, flicker=0.3),
        Strip("bolt", count=11, window=0.16, life=(0.16, 0.28), size=0.11, length=2.5, flow=24, rough=0.6, fade=0.4,
              glow=4, flicker=0.3),
        Strip("bolt", count=6, window=0.3, life=(0.1, 0.18), size=0.08, length=1.9, flow=24, rough=0.8, fade=0.3,
              colors=ARC, glow=3, opacity=1),
        Strip("bolt", count=22, delay=0.2, window=1.1, life=(0.09, 0.16), size=0.05, length=0.95, radius=(0.2, 0.8),
              flow=30, rough=0.9, fade=0.3, glow=3.5, importance="garnish"),
        Particles("spark", count=260, life=(0.14, 0.5), size=(0.007, 0.018), speed=(7, 24), gravity=8, drag=4.5,
                  bounce=0.5, stretch=0.014, colors=ARC, glow=7),
        Particles("spark", count=320, window=0.35, life=(0.25, 0.9), size=(0.005, 0.011), radius=(0.2, 1.3),
                  speed=(0.5, 3), drag=5, curl=22, stretch=0.012, glow=7, heat=0.8, flicker=1),
        Light(delay=0.15, life=0.8, size=5, glow=5, flicker=1, importance="garnish"),
    ],
    flourish=[
        Strip("bolt", floor=True, life=0.3, size=0.2, length=7.5, focus=1, flow=13, rough=0.8, fade=0.5, glow=4.5,
              cool=0.2, flicker=0.3),
        Strip("bolt", floor=True, count=3, delay=0.02, window=0.3, life=0.11, size=0.1, length=9, radius=(0.6, 1.2),
              focus=0.93, flow=16, rough=0.5, fade=0.3, glow=3.5),
        Strip("bolt", floor=True, offset=(0, 0.06, 0), count=16, delay=0.35, window=1.1, life=(0.1, 0.18), size=0.04,
              length=1.4, radius=(0.2, 0.8), flow=24, rough=0.8, fade=0.3, glow=3, importance="garnish"),
        Strip("bolt", floor=True, offset=(0, 0.08, 0), count=9, window=0.3, life=(0.16, 0.3), size=0.06, length=2.9,
              flow=20, rough=0.6, fade=0.4, glow=3.5),
    ],
    eruption=[
        Strip("bolt", count=6, window=0.14, life=(0.1, 0.26), size=0.13, length=7, focus=0.95, flow=14, rough=0.42,
              fade=0.4, glow=4),
        Strip("bolt", offset=(0, 0.06, 0), count=26, window=0.8, life=(0.1, 0.18), size=0.045, length=1.1, flow=24,
              rough=0.8, fade=0.3, glow=3.2),
        Particles("spark", count=380, window=0.28, life=(0.15, 0.5), size=(0.005, 0.013), speed=(3, 13), focus=0.6,
                  gravity=9, drag=4, bounce=0.5, stretch=0.014, colors=ARC, glow=7),
    ],
    mark=[
        Decal("scar", life=3.5, size=1.7, rise=0.08, fade=0.4, detail=1, glow=5, opacity=0.8, cool=0.1, flicker=0.25),
    ],
)
# fmt: on

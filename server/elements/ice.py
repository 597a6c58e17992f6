"""Ice: heavy shards, low fog, glints, and crystals that grow and shatter."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .liquids import flung
from .matte import is_loose, is_main_arc
from .restyling import placed_like, thinned, times, top

FOG = Palette("#b9d6e8", "#7fa6c8", "#41608f")
_STANDING = 1.25  # How long the crystals of a big hit stand before they shatter.


def _crystals(wall: Shell) -> list[Solids]:
    """A ring of crystals that grows along a large `wall`."""
    radius, height = top(wall.size) * wall.profile[0], min(wall.length, 6)
    if wall.form != "tube" or wall.count > 1 or not 0.6 < radius < 2.5 or height < 1.2 or wall.site == "head":
        return []
    ring = Solids("crystal", count=9, planted=True, held=wall.held, attached=wall.held, life=min(top(wall.life), 4),
                  size=times((0.35, 0.85), height), width=0.7, volume="ring", radius=radius * 0.9, focus=0.8, rise=0.1,
                  fade=0.25, glow=1.2)  # fmt: skip
    return [placed_like(wall, ring)]


def _style(layer: Layer) -> list[Layer]:
    """Nothing licks or boils: it is faceted, still, or falling."""
    match layer:
        case Particles(kind="spark") if not layer.attached and (layer.gravity > 0 or top(layer.speed) > 12):
            shards = replace(thinned(layer, 0.35), kind="shard", size=times(layer.size, 7), stretch=0.008)
            return [replace(shards, glow=1.1, opacity=0.9, cool=0.2, fade=0.25, flicker=0)]
        case Particles(kind="spark") if is_loose(layer):
            return [replace(layer, kind="mote", gravity=1.3, curl=layer.curl * 0.3, stretch=0.006, flicker=0.8)]
        case Particles(kind="flame"):
            shards = replace(layer, kind="shard", size=times(layer.size, 0.55), curl=0, glow=1, opacity=1, cool=0.2)
            fog = replace(thinned(layer, 0.4), kind="mist", colors=FOG, glow=0.1, opacity=0.3, importance="garnish")
            return [replace(each, gravity=abs(layer.gravity) * 0.5) for each in (shards, fog)]
        case Particles(kind="smoke"):
            return [replace(layer, kind="mist", colors=FOG, opacity=layer.opacity * 0.3)]
        case Card(kind="fireball") if layer.held or top(layer.life) > 0.8:
            return [replace(layer, colors=FOG, flow=layer.flow * 0.3, glow=0.7, opacity=max(layer.opacity, 2))]
        case Card(kind="flash" | "fireball", axis="camera", held=False, stretch=0):
            star = replace(layer, kind="star", detail=6 if layer.kind == "flash" else 12, width=0.13, cool=0.2)
            return [replace(star, glow=1.6, opacity=1.2, heat=1, fade=0.25)]
        case Card(kind="ring") | Decal(kind="ring") if layer.rough > 0.5:
            return [replace(layer, detail=min(layer.detail * 2, 24))]
        case Shell(kind="flames"):
            spiky = replace(layer, detail=min(layer.detail * 2, 12), flow=layer.flow * 0.25, sway=0)
            return [
                replace(spiky, sides=layer.sides or 9 * (layer.form == "tube"), glow=min(layer.glow, 0.7)),
                *_crystals(layer),
            ]
        case Strip() if is_main_arc(layer):
            icicles = Solids("crystal", count=18, planted=True, life=(0.3, 0.42), size=(0.3, 0.8), lead=-0.1, focus=0.8,
                             rise=0.03, fade=0.3, glow=1.6)  # fmt: skip
            return [replace(layer, detail=layer.detail * 0.5, flow=0), *flung(layer, icicles)]
        case Solids(kind="rock", material=None):
            return [replace(layer, material="crystal", glow=min(layer.glow, 1))]
        case Strip(kind="bolt"):
            return [replace(layer, flow=min(layer.flow, 2), rough=layer.rough * 0.6)]
        case Strip(kind="beam"):
            return [replace(layer, throb=0, glow=layer.glow * (0.5 if top(layer.size) > 0.5 else 1))]
        case Decal(kind="scorch" | "scar"):
            return [replace(layer, kind="frost", detail=5, glow=0.55, opacity=0.6)]
        case Light():
            return [replace(layer, glow=layer.glow * 0.75, flicker=0)]
    return [layer]


# fmt: off
ICE = Element(
    name="ice",
    palette=Palette("#f4fcff", "#7ccaff", "#2a4ad8"),
    circle_points=6,
    motif="flake",
    matter="crystal",
    style=_style,
    gather=[
        Particles("shard", rate=45, life=0.3, size=(0.05, 0.1), radius=(0.6, 0.8), speed=-2.2, attached=True,
                  stretch=0.01, rise=0.1, fade=0.2, glow=1.2, opacity=0.8, cool=0),
        Particles("mist", rate=14, life=(0.5, 0.8), size=(0.2, 0.35), radius=0.1, gravity=1.5, rise=0.15, spin=1,
                  colors=FOG, glow=0, opacity=0.3, importance="garnish"),
    ],
    head=[
        Strip("ribbon", site="head", held=True, life=0.3, size=0.24, length=0.34, flow=2, rough=0.9, glow=1.4),
        Solids("crystal", site="head", axis="forward", lead=-0.3, count=1, held=True, attached=True, planted=True,
               size=1.35, focus=1, spin=9, glow=2.4),
        Solids("crystal", site="head", axis="back", lead=0.15, count=5, held=True, attached=True, planted=True,
               size=(0.7, 1), volume="ring", focus=0.64, glow=1.2),
        Shell("streaks", site="head", axis="back", held=True, life=0.06, lead=0.2, size=0.42, length=1.7,
              profile=(0.4, 0.8, 1), detail=2, flow=2, rise=0.2, glow=1),
    ],
    trail=[
        Particles("shard", site="head", rate=75, life=(0.4, 0.9), size=(0.04, 0.11), radius=0.12, speed=(0.4, 1.8),
                  inherit=0.15, gravity=8, drag=1, bounce=0.3, spin=7, fade=0.25, glow=0.9, opacity=0.8, cool=0.2),
        Particles("mote", site="head", rate=420, life=(0.5, 1.3), size=(0.005, 0.013), radius=0.18, speed=(0.1, 1.1),
                  gravity=1.2, drag=2.5, curl=1.5, glow=6, cool=0.3, flicker=0.8),
        Particles("star", site="head", rate=26, life=(0.25, 0.6), size=(0.07, 0.17), radius=0.3, gravity=0.5,
                  rise=0.08, glow=3, cool=0.2, importance="garnish"),
        Particles("mist", site="head", rate=55, life=(0.5, 1), size=(0.22, 0.36), grow=(0.7, 1.5), speed=0.25,
                  gravity=1, drag=2, spin=1, rise=0.05, fade=0.9, colors=FOG, glow=0.05, opacity=0.22, cool=0.2),
    ],
    boulder=[
        Solids("crystal", site="head", axis="forward", lead=-0.8, count=1, held=True, attached=True, planted=True,
               size=2.6, focus=1, spin=4, glow=1.4),
        Solids("crystal", site="head", axis="back", lead=0.7, count=7, held=True, attached=True, planted=True,
               size=(1.3, 2), volume="ring", focus=0.66, glow=1.1),
        Shell("streaks", site="head", axis="back", held=True, life=0.06, size=0.7, length=3.6,
              profile=(0.4, 0.9, 1), detail=2, flow=2.5, rise=0.8, glow=1),
    ],
    stream=[
        Particles("shard", site="line", axis="forward", rate=190, life=(0.25, 0.6), size=(0.06, 0.15), volume="ring",
                  radius=0.28, speed=(4, 9), focus=0.82, gravity=7, drag=2, stretch=0.008, fade=0.3,
                  glow=0.9, opacity=0.8, cool=0.2),
        Particles("mote", site="line", axis="forward", rate=1300, life=(0.5, 1.4), size=(0.005, 0.012), volume="ring",
                  radius=0.25, speed=(0.5, 3), focus=0.55, gravity=1.8, drag=2.5, curl=2, glow=6, flicker=0.8),
        Particles("mist", site="line", rate=60, life=(0.7, 1.3), size=(0.35, 0.6), grow=(0.6, 1.4), speed=0.4,
                  gravity=2, drag=1.6, bounce=0.01, spin=1, rise=0.2, fade=0.8, colors=FOG, glow=0, opacity=0.16),
        Solids("crystal", site="line", floor=True, rate=55, planted=True, life=(0.7, 1.1), size=(0.2, 0.6),
               volume="ring", radius=(0, 0.3), focus=0.68, spread=0.2, rise=0.1, fade=0.15, glow=0.9),
    ],
    jet=[
        Shell("streaks", axis="forward", held=True, life=0.25, size=1.3, length=0, profile=(0.06, 0.5, 1), detail=3,
              flow=2.5, twist=0.3, rise=0.25, glow=2),
        Particles("mist", axis="forward", rate=45, life=(0.55, 0.85), size=(0.7, 1.1), grow=(0.12, 1.3), ease=1.5,
                  speed=(11, 16), focus=0.86, gravity=1.5, drag=1.7, spin=1.5, colors=FOG, glow=0, opacity=0.2),
        Particles("shard", axis="forward", rate=55, life=(0.36, 0.46), size=(0.25, 0.5), grow=(0.2, 1), ease=2,
                  speed=(13, 17), focus=0.85, stretch=0.012, fade=0.15, glow=1.3, opacity=5, cool=0),
        Particles("shard", axis="forward", rate=200, life=(0.35, 0.55), size=(0.08, 0.26), grow=(0.4, 1),
                  speed=(12, 19), focus=0.83, gravity=3, drag=1, stretch=0.01, fade=0.2, glow=1.1, opacity=1, cool=0.1),
        Particles("mote", axis="forward", rate=1100, life=(0.5, 1.1), size=(0.005, 0.014), speed=(8, 18), focus=0.8,
                  gravity=1.5, drag=2.2, curl=5, stretch=0.008, glow=6, flicker=0.7),
        Solids("crystal", site="cone", floor=True, axis="up", delay=0.2, rate=36, planted=True, life=(0.8, 1.2),
               size=(0.3, 0.95), focus=0.7, rise=0.12, fade=0.15, glow=0.9),
    ],
    weather=[
        Solids("crystal", site="fan", offset=(0, 4.5, 0), axis="down", rate=24, life=(0.8, 1.1), size=(0.25, 0.6),
               speed=(6, 9), focus=1, gravity=12, bounce=0.2, spin=3, rise=0.08, fade=0.2, glow=1.1),
        Particles("shard", site="fan", offset=(0, 4.5, 0), axis="down", rate=150, life=(0.55, 0.75), size=(0.06, 0.17),
                  speed=(7, 10), focus=1, spread=0.08, gravity=8, bounce=0.25, stretch=0.015, rise=0.08, fade=0.2,
                  glow=1, opacity=0.9, cool=0.1),
        Particles("mote", site="fan", offset=(0, 1, 0), rate=900, life=(0.8, 1.4), size=(0.006, 0.02), length=3.5,
                  gravity=4, drag=1.5, curl=5, stretch=0.015, rise=0.2, glow=4.5, cool=0.2, flicker=0.5),
        Solids("crystal", site="fan", floor=True, delay=0.4, rate=20, planted=True, life=(1.1, 1.6), size=(0.35, 1.1),
               focus=0.72, rise=0.08, fade=0.1, glow=0.9),
        Particles("mist", site="fan", floor=True, offset=(0, 0.3, 0), rate=14, life=(1.2, 1.8), size=(0.7, 1.1),
                  speed=0.6, spin=0.5, rise=0.4, colors=FOG, glow=0, opacity=0.2, importance="garnish"),
        Decal("frost", held=True, delay=0.2, life=1.5, size=3.7, rise=1.2, detail=7, glow=0.4, opacity=0.6),
    ],
    aura=[
        Solids("crystal", floor=True, rate=13, planted=True, life=1.4, size=(0.4, 0.85), volume="ring",
               radius=1.35, focus=0.68, spread=0.15, rise=0.15, fade=0.15, glow=1.1),
        Particles("star", floor=True, rate=30, life=(0.4, 0.8), size=(0.05, 0.13), volume="ring", radius=(0.5, 1),
                  length=2, gravity=-0.5, rise=0.15, glow=3),
        Particles("mist", floor=True, offset=(0, 0.15, 0), rate=14, life=(0.8, 1.2), size=(0.35, 0.55), volume="ring",
                  radius=0.7, speed=0.5, rise=0.3, spin=0.5, colors=FOG, glow=0, opacity=0.16, importance="garnish"),
    ],
    spray=[
        Particles("shard", axis="forward", count=22, life=(0.35, 0.8), size=(0.05, 0.15), speed=(2.5, 8), focus=0.3,
                  gravity=11, drag=1.5, bounce=0.3, stretch=0.008, fade=0.25, glow=1, opacity=0.9, cool=0.2),
        Particles("mote", count=90, life=(0.4, 1), size=(0.005, 0.013), speed=(1, 6), gravity=2, drag=4, glow=6,
                  flicker=0.7),
        Particles("mist", count=3, life=0.6, size=(0.3, 0.5), grow=(0.5, 1.4), speed=1.5, drag=4, spin=1, fade=0.9,
                  colors=FOG, glow=0.1, opacity=0.3),
    ],
    burst=[
        Solids("crystal", count=15, planted=True, life=(0.3, 0.42), size=(0.7, 1.45), grow=(0.4, 1), ease=9,
               fade=0.22, glow=1.8),
        Particles("shard", count=70, life=(0.5, 1.2), size=(0.06, 0.2), speed=(3.5, 11), focus=0.15, gravity=11,
                  drag=1.8, bounce=0.3, stretch=0.008, fade=0.2, glow=0.9, opacity=0.9, cool=0.3),
        Solids("crystal", count=16, delay=0.27, life=(1.2, 2), size=(0.14, 0.36), radius=(0.3, 0.8), speed=(1, 3.5),
               gravity=12, drag=0.4, bounce=0.3, spin=8, fade=0.15, glow=0.8),
        Particles("mote", count=520, life=(0.7, 2), size=(0.005, 0.014), radius=0.3, speed=(1, 9), gravity=1.3,
                  drag=3.6, curl=1.6, glow=6, cool=0.3, flicker=0.85),
        Particles("star", count=16, window=0.7, life=(0.2, 0.4), size=(0.1, 0.26), radius=(0.5, 1.5), rise=0.07,
                  glow=3.5, cool=0.2, importance="garnish"),
        Particles("mist", count=7, life=(0.5, 0.9), size=(0.6, 0.9), grow=(0.4, 1.3), speed=(2, 4), gravity=1.5,
                  drag=4, spin=1, fade=0.9, colors=FOG, glow=0.1, opacity=0.3),
        Particles("mist", floor=True, offset=(0, 0.2, 0), count=12, life=(1.2, 2), size=(0.5, 0.8), grow=(0.5, 1.4),
                  volume="ring", radius=0.4, speed=(2, 3.5), drag=2.2, spin=0.4, rise=0.15, fade=0.8,
                  colors=FOG, glow=0, opacity=0.18, importance="garnish"),
    ],
    flourish=[
        Solids("crystal", floor=True, count=13, window=0.06, planted=True, life=_STANDING, size=(0.7, 1.5),
               volume="ring", radius=(0.5, 0.85), focus=0.5, spread=0.14, rise=0.07, fade=0.03, glow=1.1),
        Solids("crystal", floor=True, count=4, planted=True, life=_STANDING, size=(1.5, 2.3), volume="ring",
               radius=0.3, focus=0.8, spread=0.08, rise=0.09, fade=0.03, glow=1.3),
        Solids("crystal", floor=True, count=30, delay=_STANDING - 0.02, life=(0.9, 1.5), size=(0.14, 0.4),
               volume="ring", radius=(0.2, 1), length=1.3, speed=(1, 3.5), focus=0.3, gravity=12, bounce=0.3, spin=8,
               fade=0.2, glow=0.9),
        Particles("mote", floor=True, count=320, delay=_STANDING - 0.02, life=(0.5, 1.3), size=(0.005, 0.014),
                  volume="ring", radius=(0, 1), length=1.6, speed=(0.5, 3), spread=0.7, gravity=2, drag=3, glow=6,
                  flicker=0.8),
    ],
    eruption=[
        Solids("crystal", count=46, window=0.03, planted=True, life=0.7, size=(0.55, 1.9), focus=0.78, rise=0.045,
               fade=0.05, glow=1.2),
        Solids("crystal", count=40, delay=0.68, life=(0.8, 1.4), size=(0.2, 0.55), length=1, speed=(0.5, 2.5),
               gravity=12, bounce=0.25, spin=6, fade=0.2, glow=0.9),
        Particles("shard", count=90, delay=0.68, window=0.1, life=(0.4, 0.8), size=(0.06, 0.17), length=1.2,
                  speed=(0.5, 3), gravity=11, bounce=0.3, spin=7, fade=0.25, glow=1, opacity=0.9, cool=0.2),
        Particles("mote", count=500, window=0.7, life=(0.5, 1.3), size=(0.005, 0.013), speed=(1, 7), focus=0.8,
                  gravity=1.5, drag=3.5, glow=6, flicker=0.8),
        Particles("mist", count=14, life=(0.9, 1.5), size=(0.5, 0.9), grow=(0.5, 1.3), speed=0.8, focus=0.6, drag=2,
                  spin=0.5, rise=0.1, fade=0.8, colors=FOG, glow=0, opacity=0.16, importance="garnish"),
    ],
    mark=[Decal("frost", life=4, size=1.6, rise=0.3, fade=0.2, detail=5, glow=0.55, opacity=0.6, cool=0.2)],
)
# fmt: on

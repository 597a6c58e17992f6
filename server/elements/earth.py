"""Earth: solid tumbling rocks, a ring of dust, and spikes."""

from dataclasses import replace
from functools import partial

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .matte import as_debris, as_dust, as_solid, dulled, is_ball, is_core, is_loose, is_main_arc, is_stray, shed_by
from .restyling import by_family, recast, thinned, times, top

DUST = Palette("#b8a684", "#564c40", "#121218")  # Paler and greyer than the rocks in it, with cold shadows.
SOIL = Palette("#3a2e22", "#1e1712", "#080604")
SAND = Palette("#dcc8a0", "#94805e", "#241e1c")
ORE = Palette("#ffd88a", "#f0962c", "#7a340c")  # What shows in the cracks of a rock.
DAYLIGHT = Palette("#fff4e0", "#f0dcb8", "#b09870")  # An amber light would turn dust to flame.

_dust = partial(Particles, "smoke", colors=DUST, glow=0, opacity=1.6, cool=0.1, spin=0.7, grow=(0.5, 1.3), rise=0.04)
_grit = partial(Particles, "chip", colors=SAND, glow=0, opacity=5, cool=0, spin=8, gravity=14, bounce=0.3, fade=0.15)
_rocks = partial(Solids, "rock", material="earth", spin=8, gravity=17, bounce=0.28, drag=0.2, fade=0.12)
_boulder = partial(Solids, "rock", material="earth", count=1, held=True, attached=True, planted=True)
_spikes = partial(Solids, "spike", floor=True, planted=True, rise=0.07, fade=0.14, glow=2, heat=0.6, cool=1.2)


def _particles(layer: Particles) -> list[Layer]:
    if layer.kind in ("flame", "smoke", "mist", "haze"):
        return [as_dust(layer, DUST, 1.3)]
    if layer.kind not in ("spark", "mote", "shard", "star", "flare"):
        return [replace(layer, glow=layer.glow * 0.3) if layer.kind == "glow" else dulled(layer, 1)]
    size = times(layer.size, 3) if top(layer.size) < 0.03 else times(layer.size, 0.6)
    chips = replace(thinned(layer, 0.45), kind="chip", size=size, stretch=0, spin=7, flicker=0, glow=0, opacity=4,
                    heat=0.9, cool=0.1)  # fmt: skip
    if not is_loose(layer):
        return [chips]
    chips = replace(chips, gravity=max(layer.gravity, 10), curl=0, bounce=0.3, drag=min(layer.drag, 2))
    if layer.count < 100:
        return [chips]
    rocks = recast(thinned(chips, 0.1, 9), Solids, "rock", material="stone", size=(0.05, 0.17), life=(0.8, 1.3),
                   speed=times(layer.speed, 0.65), gravity=16, fade=0.15, importance="garnish")  # fmt: skip
    return [chips, rocks]


def _card(layer: Card) -> list[Layer]:
    if is_ball(layer):
        return [as_solid(layer, "earth", colors=ORE, glow=2, heat=0.55)]
    if layer.kind in ("fireball", "orb"):
        cloud = replace(layer, kind="fireball", colors=DUST, glow=1.2, opacity=2.4, heat=layer.heat * 0.78, cool=0.2)
        size = top(layer.size)
        if layer.held or layer.count > 1 or size < 1:
            return [cloud]
        rocks = recast(layer, Solids, "rock", colors=ORE, attached=False, count=14, axis="up", life=(1.3, 1.9),
                       size=(size * 0.07, size * 0.2), grow=(1, 1), radius=size * 0.7, speed=(5, 11), focus=0.35,
                       stretch=0, width=1, gravity=17, bounce=0.28, spin=7, fade=0.12, glow=2.5, heat=0.6,
                       cool=0.9, flicker=0)  # fmt: skip
        return [cloud, rocks]
    if layer.kind == "glow":
        return [replace(layer, glow=layer.glow * 0.3)]
    if layer.kind == "rays" and layer.axis == "camera" and not layer.held:
        longest = min(top(layer.size) * 0.55, 3.2)
        return [recast(layer, Solids, "spike", planted=True, attached=False, count=11, size=(longest * 0.5, longest),
                       life=min(top(layer.life) * 1.2, 1), axis="up", radius=longest * 0.2, stretch=0, width=0.42,
                       spin=0, rise=0.02, fade=0.45, glow=0, flicker=0)]  # fmt: skip
    if layer.kind == "flash":
        return [replace(dulled(layer, 1.6), size=times(layer.size, 0.65))]
    if layer.kind in ("ring", "crescent"):
        return [replace(dulled(layer, 0.6, 1.2), rough=min(layer.rough + 0.3, 4), heat=layer.heat * 0.85)]
    if layer.kind in ("cut", "star", "lines", "rays"):
        return [replace(dulled(layer, 0.8, 1.5), heat=layer.heat * 0.88)]
    return [dulled(layer, 1.1)]


def _strip(layer: Strip) -> list[Layer]:
    if is_stray(layer):
        return [as_debris(layer, _rocks(life=(0.5, 0.8), size=(0.04, 0.13), speed=(2, 5), focus=0.3), layer.count + 2)]
    if layer.kind == "bolt":
        sand = replace(layer, kind="beam", glow=0, opacity=0.7, heat=0.7, rough=1.1, detail=20, flow=3, flicker=0)
        if layer.length or top(layer.size) < 0.12:
            return [sand]
        rocks = as_debris(layer, _rocks(life=(0.4, 0.6), size=(0.11, 0.28), radius=0.12, gravity=3, rise=0.03), 20)
        return [sand, replace(rocks, site="path" if layer.site == "path" else "line")]
    if layer.texture != "flow":
        return [replace(dulled(layer, 0.6, 1.5), heat=layer.heat * 0.8)]
    if is_core(layer):
        # A blast of sand, with a vein of ore glinting down its middle.
        vein = replace(layer, colors=ORE, size=times(layer.size, 0.45), glow=1.6, opacity=3, heat=1, rough=1.3)
        blast = replace(layer, colors=SAND, size=times(layer.size, 1.4), glow=0, opacity=3, heat=1, rough=0.8)
        return [replace(blast, detail=20), vein]
    if layer.kind != "arc" and top(layer.size) >= 0.12:
        # The wider it is, the thinner, so that the rocks inside it show.
        return [replace(layer, glow=0, opacity=min(0.22 / top(layer.size), 1.4), rough=min(layer.rough + 0.4, 4),
                        heat=layer.heat * 0.8, detail=max(layer.detail, 18))]  # fmt: skip
    sand = replace(dulled(layer, 0.6, 1.8), rough=min(layer.rough + 0.15, 4), heat=layer.heat * 0.75)
    if not is_main_arc(layer):
        return [sand]
    rocks = _rocks(count=round(8 + 8 * min(top(layer.size), 1.5)), life=(0.7, 1.1), size=(0.07, 0.22), radius=0.3,
                   speed=(1.5, 4.5), focus=0.55, gravity=13)  # fmt: skip
    return [sand, shed_by(layer, rocks)]


def _shell(layer: Shell) -> list[Layer]:
    if layer.kind == "flames":
        sheet = replace(layer, colors=SAND, glow=0, opacity=min(layer.opacity + 0.5, 3), heat=min(layer.heat, 0.75))
        if layer.held or layer.count > 1 or layer.length < 1.5 or layer.heat < 0.8:
            return [sheet]
        thrown = recast(layer, Solids, "rock", material="stone", attached=False, count=8, life=(0.9, 1.4), width=1,
                        size=(0.09, 0.26), grow=(1, 1), volume="ring", radius=top(layer.size) * layer.profile[1] * 0.7,
                        length=layer.length * 0.5, speed=(5, 10), focus=0.75, gravity=17, bounce=0.28, spin=8, rise=0,
                        fade=0.15, glow=0, flicker=0, importance="garnish")  # fmt: skip
        return [sheet, thrown]
    if layer.kind not in ("bands", "water"):
        return [dulled(layer, 0.7)]
    sand = replace(dulled(layer, 0.8, 2), heat=layer.heat * 0.85)
    if not (layer.held and layer.form == "tube" and layer.axis == "up" and layer.length >= 2.5 and layer.heat >= 0.8):
        return [sand]
    ahead, up, right = layer.offset
    rocks = recast(layer, Solids, "rock", material="earth", planted=True, attached=True, count=5, strands=5, window=0,
                   offset=(ahead, up + layer.length * 0.5, right), orbit=top(layer.size) * layer.profile[1] + 0.5,
                   revolve=min(2.5 + abs(layer.spin) * 0.25, 8), tilt=0.55, size=(0.14, 0.34), grow=(1, 1), life=0.5,
                   length=0, width=1, rise=0.3, spin=5, glow=0, flicker=0, importance="garnish")  # fmt: skip
    return [sand, rocks]


def _other(layer: Layer) -> list[Layer]:
    if isinstance(layer, Decal) and layer.kind in ("scorch", "scar", "frost"):
        return [replace(layer, kind="cracks", glow=0.45, opacity=1)]
    if isinstance(layer, Decal) and layer.kind == "fissure" and layer.held:
        teeth = _spikes(site="head", rate=36, delay=layer.delay, travel=layer.travel, scale=layer.scale, life=0.55,
                        size=(0.35, 0.95), radius=0.15, focus=0.72, fade=0.3, importance="garnish")  # fmt: skip
        return [layer, teeth]
    if isinstance(layer, Decal) and layer.kind in ("ring", "swirl", "sunburst") and layer.importance != "essential":
        return [dulled(layer, 0.45, 0.5)]
    if isinstance(layer, Solids) and layer.kind != "slab":
        rubble = layer.kind in ("rock", "spike") and layer.material is None
        return [replace(layer, material="earth" if rubble else layer.material, heat=min(layer.heat, 0.55))]
    if isinstance(layer, Light):
        return [replace(layer, colors=DAYLIGHT, glow=min(layer.glow * 0.3, 4), flicker=0)]
    return [layer]


# fmt: off
EARTH = Element(
    name="earth",
    palette=Palette("#f8ecd0", "#b89c70", "#2c2420"),
    circle_points=4,
    motif="squares",
    matter="earth",
    # Light becomes dust and sand, sparks become grit that falls, and orbs and rays become rock.
    style=by_family({Particles: _particles, Card: _card, Strip: _strip, Shell: _shell}, _other),
    gather=[
        _rocks(rate=26, life=0.38, size=(0.04, 0.09), radius=(0.6, 0.8), attached=True, gravity=0, attract=9, swirl=6,
               rise=0.1, fade=0.25),
        _grit(floor=True, rate=70, life=(0.35, 0.5), size=(0.012, 0.03), volume="ring", radius=(0.2, 0.6),
              speed=(1, 2), focus=1, gravity=-5),
    ],
    head=[
        _boulder(site="head", axis="forward", size=0.33, focus=0.55, spin=13, colors=ORE, glow=2, heat=0.5),
        _boulder(site="head", count=3, strands=3, orbit=0.46, about="forward", revolve=12, lead=-0.25,
                 size=(0.07, 0.12), spin=9),
        Strip("ribbon", site="head", held=True, life=0.3, size=0.27, length=0.22, flow=2, rough=0.7, colors=SAND,
              glow=0, opacity=1),
    ],
    trail=[
        _dust(site="head", rate=70, life=(0.35, 0.8), size=(0.18, 0.34), radius=0.1, speed=(0.2, 0.9), inherit=0.06,
              gravity=1.2, drag=3, opacity=1),
        _grit(site="head", rate=170, life=(0.5, 1), size=(0.012, 0.042), radius=0.2, speed=(0.3, 2), inherit=0.2),
        _rocks(site="head", rate=14, life=(0.7, 1), size=(0.04, 0.1), radius=0.15, speed=(0.5, 2), inherit=0.3),
    ],
    boulder=[
        _boulder(site="head", axis="forward", lead=0.2, size=0.88, focus=0.6, spin=6, colors=ORE, glow=2, heat=0.5),
        _boulder(site="head", count=5, strands=5, orbit=0.95, about="forward", revolve=5, tilt=0.4, lead=-0.9,
                 size=(0.14, 0.3), spin=7),
        Shell("flames", site="head", axis="back", held=True, life=0.1, lead=0.3, size=0.95, length=4,
              profile=(0.8, 1, 0.6), detail=5, flow=3.5, rough=1, rise=0.4, colors=SAND, glow=0, opacity=0.8),
    ],
    stream=[
        _rocks(site="line", axis="forward", rate=75, life=(0.25, 0.4), size=(0.16, 0.42), volume="ring", radius=0.46,
               speed=(4, 8), focus=0.9, gravity=3, rise=0.05, fade=0.3, colors=ORE, glow=2, heat=0.5, cool=0),
        _rocks(site="line", axis="forward", rate=45, life=(0.3, 0.45), size=(0.12, 0.3), volume="ring", radius=0.3,
               speed=(6, 10), focus=0.85, gravity=5, rise=0.05, fade=0.3, material="stone", importance="garnish"),
        _dust(site="line", axis="forward", rate=110, life=(0.3, 0.6), size=(0.18, 0.36), volume="ring", radius=0.2,
              speed=(2, 5), focus=0.75, gravity=2, drag=3, opacity=0.7),
        _grit(site="line", axis="forward", rate=450, life=(0.5, 0.9), size=(0.012, 0.04), volume="ring", radius=0.2,
              speed=(2, 7), focus=0.65, drag=1.5),
    ],
    jet=[
        _rocks(axis="forward", rate=62, life=(0.5, 0.62), size=(0.09, 0.32), grow=(0.3, 1.1), speed=(11, 15), focus=1,
               spread=0.2, gravity=3, spin=11, fade=0.2),
        _dust(axis="forward", rate=90, life=(0.5, 0.7), size=(0.6, 1), grow=(0.12, 1.2), ease=1.2, speed=(11, 15),
              focus=1, spread=0.19, drag=1, opacity=1.5, heat=1.1),
        _rocks(axis="forward", rate=35, life=(0.5, 0.62), size=(0.08, 0.24), grow=(0.3, 1.1), speed=(11, 15), focus=1,
               spread=0.2, gravity=3, spin=11, fade=0.2, material="basalt", colors=ORE, glow=2,
               heat=0.55, cool=0),
        _grit(axis="forward", rate=900, life=(0.45, 0.75), size=(0.012, 0.05), speed=(8, 15), focus=1, spread=0.22,
              gravity=5, stretch=0.004),
        _grit(site="cone", axis="forward", rate=260, life=(0.5, 0.9), size=(0.015, 0.05), speed=(1, 4), focus=0.7),
        Shell("streaks", axis="forward", held=True, life=0.2, size=1, length=4.5, profile=(0.08, 0.5, 0.95), rise=0.25,
              detail=5, flow=3, colors=SAND, glow=0, opacity=1.2),
    ],
    weather=[
        _rocks(site="fan", offset=(0, 4.5, 0), axis="down", rate=42, life=(0.9, 1.2), size=(0.13, 0.46),
               speed=(3, 6), focus=1, spread=0.08, bounce=0.22, spin=5, rise=0.08, colors=ORE, glow=2, heat=0.55,
               cool=1),
        _grit(site="fan", offset=(0, 4.5, 0), axis="down", rate=520, life=(0.7, 1), size=(0.012, 0.04), speed=(5, 9),
              focus=1, spread=0.05, stretch=0.008, rise=0.1),
        _dust(site="fan", floor=True, offset=(0, 0.15, 0), rate=34, delay=0.35, life=(0.6, 1.1), size=(0.35, 0.7),
              speed=(0.8, 2.5), focus=0.5, drag=3, opacity=0.9),
        _dust(site="fan", offset=(0, 4.4, 0), axis="down", rate=22, life=(0.5, 0.8), size=(0.2, 0.35), speed=(4, 7),
              focus=1, stretch=0.16, rise=0.15, opacity=0.6, heat=1.2),
        _spikes(site="fan", rate=7, delay=0.3, life=(0.8, 1.1), size=(0.5, 1.2), focus=0.8),
        Decal("cracks", site="fan", held=True, count=4, window=1.3, delay=0.35, life=1.2, size=1.1, rise=0.08, detail=3,
              glow=0.45, opacity=1, importance="garnish"),
    ],
    aura=[
        _rocks(floor=True, rate=8, life=(1.3, 1.8), size=(0.06, 0.17), volume="ring", radius=(1.1, 1.4),
               speed=(0.5, 1), focus=1, gravity=-0.3, spin=2, rise=0.15, fade=0.25),
        _grit(floor=True, rate=60, life=(0.8, 1.5), size=(0.012, 0.035), volume="ring", radius=(0.7, 1.4),
              speed=(0.3, 1), focus=1, gravity=-0.8, spin=3),
        _dust(floor=True, offset=(0, 0.1, 0), rate=14, life=(0.9, 1.4), size=(0.25, 0.4), volume="ring", radius=1.3,
              speed=0.25, focus=0.6, rise=0.3, opacity=0.6, importance="garnish"),
    ],
    spray=[
        _rocks(axis="forward", count=6, life=(0.8, 1.2), size=(0.05, 0.14), speed=(2.5, 6), focus=0.25),
        _grit(axis="forward", count=60, life=(0.5, 1), size=(0.014, 0.05), speed=(2, 9), focus=0.3, drag=1.2),
        _dust(count=6, life=(0.3, 0.6), size=(0.25, 0.42), speed=(1.5, 4), gravity=1, drag=6, opacity=1.2),
    ],
    burst=[
        _rocks(count=10, life=(1.3, 2), size=(0.1, 0.3), radius=0.45, speed=(5, 10), focus=0.3),
        _rocks(count=9, life=(1.2, 1.9), size=(0.08, 0.24), radius=0.45, speed=(5, 11), focus=0.25, material="basalt",
               colors=ORE, glow=2, heat=0.55, cool=1.2),
        Card("rays", life=0.26, size=2.3, grow=(0.6, 1), detail=13, width=0.06, fade=0.2, colors=SAND, glow=0,
             opacity=2, heat=0.85),
        _dust(count=5, life=(0.35, 0.75), size=(0.4, 0.7), radius=0.3, speed=(3, 7), focus=0.1, gravity=1.5, drag=5.5,
              glow=1.5, opacity=2.5),
        _dust(count=10, life=(0.5, 1.1), size=(0.45, 0.8), radius=0.4, speed=(2, 5), focus=0.2, gravity=2, drag=4,
              colors=SOIL, opacity=2),
        _grit(count=240, life=(0.7, 1.6), size=(0.014, 0.06), radius=0.2, speed=(3, 13), focus=0.25, drag=1.2),
    ],
    flourish=[
        _spikes(count=8, life=(1.3, 1.5), size=(1.2, 2.1), volume="ring", radius=(0.7, 1), focus=0.6, window=0.05,
                width=1.15),
        _spikes(count=13, delay=0.07, life=(1.1, 1.4), size=(0.45, 0.95), volume="ring", radius=(1.4, 1.8), focus=0.48,
                window=0.06, width=1.3),
        _dust(floor=True, offset=(0, 0.2, 0), count=28, life=(0.8, 1.4), size=(0.26, 0.42), volume="ring", radius=1.5,
              speed=(6, 7), drag=4, opacity=0.9, heat=1.2),
        _rocks(floor=True, offset=(0, 0.3, 0), count=9, life=(1.7, 2.3), size=(0.1, 0.28), radius=0.5, speed=(7, 11),
               focus=0.78),
    ],
    eruption=[
        _spikes(count=22, window=0.1, life=(0.9, 1.25), size=(0.6, 1.9), focus=0.8, width=1.15),
        _rocks(offset=(0, 0.15, 0), count=14, life=(1.1, 1.6), size=(0.06, 0.2), speed=(4, 10), focus=0.85),
        _dust(offset=(0, 0.15, 0), count=30, window=0.12, life=(0.5, 1.1), size=(0.3, 0.6), speed=(1, 6), focus=0.75,
              drag=5, gravity=1, opacity=1),
        _grit(count=320, window=0.12, life=(0.7, 1.4), size=(0.014, 0.05), speed=(3, 11), focus=0.82, drag=0.8),
    ],
    mark=[Decal("cracks", life=4, size=1.9, rise=0.1, fade=0.3, detail=3, glow=0.45, opacity=1, cool=0.1)],
)
# fmt: on

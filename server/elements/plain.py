"""Plain: steel and dust, for games without magic. Only struck sparks give off light."""

from dataclasses import replace
from functools import partial

from emberwire.protocol.layers import Card, Coat, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .matte import as_debris, as_dust, as_solid, dulled, is_ball, is_core, is_loose, is_stray
from .restyling import by_family, thinned, times, top

DUST = Palette("#928e86", "#52504e", "#1a1a1e")
STEEL = Palette("#e4e8ee", "#a2a9b4", "#474c56")
HOT = Palette("#fff3d0", "#ffbe5c", "#d2561a")

_dust = partial(Particles, "smoke", colors=DUST, glow=0, opacity=0.9, cool=0.1, spin=0.7, grow=(0.5, 1.4), rise=0.04)
_chips = partial(Particles, "chip", colors=STEEL, glow=0, opacity=5, cool=0, spin=9, gravity=12, bounce=0.4, fade=0.15)
_sparks = partial(Particles, "spark", colors=HOT, size=(0.004, 0.011), glow=5, cool=0.7, gravity=11, drag=1,
                  bounce=0.55, stretch=0.024, fade=0.3)  # fmt: skip
_ball = partial(Solids, "rock", material="metal", count=1, held=True, attached=True, planted=True)
_wake = partial(Strip, "ribbon", site="head", held=True, life=0.3, flow=2, colors=STEEL, glow=0, opacity=0.7)


def _particles(layer: Particles) -> list[Layer]:
    if layer.kind in ("spark", "mote"):
        if is_loose(layer):
            return [replace(thinned(layer, 0.45), colors=HOT, gravity=max(layer.gravity, 9), curl=0, bounce=0.5,
                            size=times(layer.size, 0.8), drag=min(layer.drag, 2), glow=min(layer.glow, 5))]  # fmt: skip
        if layer.gravity > 2:
            return [replace(thinned(layer, 0.55), colors=HOT)]
        return [replace(dulled(thinned(layer, 0.5), 1.6, 1), flicker=0)]
    if layer.kind in ("flame", "smoke", "mist", "haze"):
        return [as_dust(layer, DUST, 0.9)]
    if layer.kind == "glow":
        return [replace(layer, glow=layer.glow * 0.15)]
    return [dulled(layer, 0.8, 1.5)]


def _card(layer: Card) -> list[Layer]:
    if is_ball(layer):
        return [as_solid(layer, "metal", glow=0)]
    if layer.kind in ("fireball", "orb"):
        return [replace(layer, kind="fireball", colors=DUST, glow=1.2, opacity=2.4, heat=layer.heat * 0.78, cool=0.2)]
    if layer.kind == "glow":
        return [replace(layer, glow=layer.glow * 0.12)]
    if layer.kind == "flash":
        return [replace(dulled(layer, 1.8), size=times(layer.size, 0.55))]
    if layer.kind == "ring":
        return [replace(layer, glow=min(layer.glow * 0.3, 0.5), opacity=max(layer.opacity, 0.2))]
    if layer.kind == "rays":
        return [replace(dulled(layer, 0.6, 0.3), width=layer.width * 0.5)]
    return [replace(dulled(layer, 0.55, 0.4), heat=layer.heat * 0.9)]


def _strip(layer: Strip) -> list[Layer]:
    if is_stray(layer):
        return [as_debris(layer, _sparks(life=(0.3, 0.7), speed=(2, 7)), 8 * layer.count)]
    if layer.kind == "bolt":
        links = min(top(layer.size) * 0.6, 0.1)
        layer = replace(layer, kind="beam", texture="chain", count=layer.strands, size=links, flicker=0)
    if is_core(layer):
        # Torn air, with a tracer of hot metal down its middle.
        tracer = replace(layer, colors=HOT, size=times(layer.size, 0.3), glow=2.2, opacity=3, heat=1, rough=0.5)
        return [replace(layer, colors=STEEL, glow=0, opacity=1.2, heat=0.7, rough=1.1, detail=20), tracer]
    if layer.texture == "flow" and layer.kind != "arc" and top(layer.size) >= 0.12:
        return [replace(layer, glow=0, opacity=0.45, rough=min(layer.rough + 0.3, 4), heat=layer.heat * 0.8)]
    return [replace(layer, glow=min(layer.glow * 0.3, 0.65), opacity=min(max(layer.opacity, 0.35), 1))]


def _other(layer: Layer) -> list[Layer]:
    if isinstance(layer, Shell) and layer.kind == "flames":
        return [replace(layer, colors=DUST, glow=0, opacity=min(layer.opacity + 0.35, 1.5), heat=1.1)]
    if isinstance(layer, Shell):
        return [dulled(layer, 0.4, 0.25)]
    if isinstance(layer, Decal) and layer.kind in ("scorch", "scar", "frost"):
        return [replace(layer, kind="cracks", glow=0.25, opacity=1)]
    if isinstance(layer, Decal):
        return [dulled(layer, 1 if layer.importance == "essential" else 0.35)]
    if isinstance(layer, Solids):
        rubble = layer.kind in ("rock", "spike") and layer.material is None
        return [replace(layer, material="stone" if rubble else layer.material, glow=0 if rubble else layer.glow * 0.15)]
    if isinstance(layer, Coat) and layer.kind == "rim":
        return [replace(layer, glow=layer.glow * 0.35)]
    if isinstance(layer, Light):
        return [replace(layer, glow=min(layer.glow * 0.2, 3), flicker=0)]
    return [layer]


# fmt: off
PLAIN = Element(
    name="plain",
    palette=Palette("#f6f4ee", "#b4b8c0", "#565a64"),
    circle_points=8,
    motif="gear",
    matter="metal",
    # Flame becomes dust, energy becomes a pale blur of air, bolts chains, and loose sparks hot metal that bounces.
    style=by_family({Particles: _particles, Card: _card, Strip: _strip}, _other),
    gather=[
        _chips(rate=60, life=0.33, size=(0.015, 0.04), radius=(0.55, 0.8), attached=True, gravity=0, attract=12,
               swirl=6, rise=0.1),
        _sparks(axis="forward", rate=90, life=(0.3, 0.7), volume="ring", radius=0.14, speed=(1, 3.5)),
    ],
    head=[
        _ball(site="head", axis="forward", size=0.24, focus=0.6, spin=16),
        _wake(size=0.19, length=0.2, rough=0.6),
        _wake(size=0.025, length=0.26, count=2, strands=2, orbit=0.24, about="forward", revolve=18, rough=0.1,
              opacity=1.2),
        Card("crescent", site="head", axis="along", lead=-0.05, held=True, life=0.04, size=0.42, width=0.3, flow=3,
             glow=0.7, opacity=0.4),
    ],
    trail=[
        _dust(site="head", rate=50, life=(0.4, 0.9), size=(0.13, 0.26), radius=0.05, speed=(0.1, 0.6), inherit=0.04,
              gravity=-0.3, drag=3, opacity=0.45),
        _sparks(site="head", rate=130, life=(0.3, 0.85), radius=0.15, speed=(0.5, 3), inherit=0.3),
    ],
    boulder=[
        _ball(site="head", axis="forward", lead=0.2, size=0.78, focus=0.6, spin=6),
        Solids("spike", material="metal", site="head", axis="forward", lead=0.2, count=14, held=True, attached=True,
               planted=True, radius=0.6, size=0.6, width=1.3),
        Shell("streaks", site="head", axis="back", held=True, life=0.1, lead=0.5, size=0.95, length=4.5,
              profile=(0.8, 1, 0.7), detail=5, flow=3.5, rise=0.3, colors=STEEL, glow=0, opacity=1.2),
    ],
    stream=[
        Particles("shard", site="line", axis="forward", rate=210, life=(0.1, 0.2), size=(0.08, 0.2), volume="ring",
                  radius=(0.2, 0.5), speed=(9, 14), focus=1, stretch=0.012, colors=STEEL, glow=0, opacity=5, cool=0),
        _dust(site="line", axis="forward", rate=80, life=(0.3, 0.7), size=(0.18, 0.34), volume="ring", radius=0.2,
              speed=(2, 5), focus=0.75, drag=3, opacity=0.4),
        _sparks(site="line", axis="forward", rate=420, life=(0.4, 0.9), volume="ring", radius=0.15, speed=(2, 8),
                focus=0.65),
    ],
    jet=[
        _sparks(axis="forward", rate=650, life=(0.35, 0.8), speed=(8, 17), focus=1, spread=0.2, gravity=5),
        Particles("shard", axis="forward", rate=230, life=(0.38, 0.5), size=(0.07, 0.17), speed=(12, 16), focus=1,
                  spread=0.19, stretch=0.01, fade=0.15, colors=STEEL, glow=0, opacity=5, cool=0),
        _dust(axis="forward", rate=80, life=(0.55, 0.8), size=(0.5, 0.85), grow=(0.12, 1.25), ease=1.2, speed=(11, 15),
              focus=1, spread=0.19, drag=1.2, opacity=0.8),
        _chips(site="cone", axis="forward", rate=120, life=(0.5, 0.9), size=(0.015, 0.045), speed=(1, 4), focus=0.7),
    ],
    weather=[
        Particles("shard", site="fan", offset=(0, 4.5, 0), axis="down", rate=260, life=(0.29, 0.32), size=(0.08, 0.15),
                  speed=(14, 15), focus=1, spread=0.03, stretch=0.022, rise=0.05, fade=0.05, colors=STEEL, glow=0,
                  opacity=5, cool=0),
        Solids("blade", site="fan", floor=True, offset=(0, 0.8, 0), axis="down", rate=20, delay=0.3, life=(1.2, 1.6),
               planted=True, size=(1, 1.15), focus=0.85, width=1.6, fade=0.06),
        _sparks(site="fan", floor=True, rate=700, delay=0.3, life=(0.25, 0.6), speed=(1.5, 6), focus=0.5),
        _dust(site="fan", floor=True, offset=(0, 0.15, 0), rate=30, delay=0.3, life=(0.6, 1.1), size=(0.3, 0.6),
              speed=(0.8, 2), focus=0.5, drag=3, opacity=0.5),
    ],
    aura=[
        _dust(floor=True, offset=(0, 0.1, 0), rate=20, life=(0.9, 1.5), size=(0.25, 0.42), volume="ring", radius=1.25,
              speed=(0.2, 0.6), focus=0.7, swirl=1, rise=0.3, opacity=0.45),
        _chips(floor=True, rate=45, life=(0.8, 1.5), size=(0.012, 0.04), volume="ring", radius=(0.8, 1.4),
               speed=(0.4, 1.2), focus=1, gravity=-0.7, spin=3),
    ],
    spray=[
        _sparks(axis="forward", count=90, life=(0.3, 1), speed=(2, 11), focus=0.3),
        _chips(axis="forward", count=14, life=(0.6, 1.1), size=(0.02, 0.055), speed=(2, 6), focus=0.25),
        _dust(count=5, life=(0.3, 0.65), size=(0.22, 0.4), speed=(1.2, 3.5), drag=6, opacity=0.7),
    ],
    burst=[
        Card("star", life=0.13, size=1, grow=(0.6, 1), detail=10, width=0.1, angle=0.3, fade=0.2, glow=0.7, opacity=1),
        _sparks(count=200, life=(0.45, 1.5), size=(0.004, 0.014), speed=(3, 14), focus=0.2),
        _dust(count=14, life=(0.6, 1.4), size=(0.45, 0.8), radius=0.3, speed=(2.5, 6), focus=0.1, gravity=-0.5, drag=5,
              glow=1, opacity=1.6),
        _chips(count=60, life=(0.9, 1.7), size=(0.02, 0.075), speed=(3, 10), focus=0.25, drag=0.8),
    ],
    flourish=[
        _dust(floor=True, offset=(0, 0.2, 0), count=28, life=(0.8, 1.5), size=(0.3, 0.5), volume="ring", radius=0.8,
              speed=(6, 7.5), drag=3.4, opacity=0.7),
        _sparks(floor=True, offset=(0, 0.2, 0), count=170, window=0.1, life=(1, 2), speed=(4, 11), focus=0.62,
                drag=0.6),
        Solids("rock", floor=True, offset=(0, 0.2, 0), count=14, life=(1.5, 2.3), size=(0.05, 0.17), speed=(4, 8.5),
               focus=0.58, gravity=14, drag=0.3, bounce=0.35, spin=9, fade=0.12),
    ],
    eruption=[
        Solids("spike", floor=True, count=26, window=0.08, life=(0.7, 1), size=(1, 2.2), planted=True, focus=0.85,
               material="metal", width=0.35, rise=0.05, fade=0.12),
        _dust(offset=(0, 0.15, 0), count=22, window=0.08, life=(0.5, 1.1), size=(0.28, 0.55), speed=(1, 9), focus=0.88,
              drag=5, stretch=0.04, opacity=0.7),
        _chips(count=110, window=0.08, life=(0.8, 1.4), size=(0.016, 0.055), speed=(3, 9), focus=0.82),
        _sparks(count=260, window=0.15, life=(0.5, 1.4), speed=(2, 10), focus=0.78),
    ],
    mark=[Decal("cracks", life=4, size=1.4, rise=0.08, fade=0.3, detail=3, glow=0.25, opacity=1, cool=0.1)],
)
# fmt: on

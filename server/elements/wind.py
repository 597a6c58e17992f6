"""Wind: long circling streaks, crescents of air, and leaves."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from emberwire.protocol.layers import Card, Decal, Layer, Light, Palette, Particles, Shell, Solids, Strip

from ..recipe import Element
from .matte import dulled, is_ball, is_loose, is_main_arc, is_stray, shed_by
from .restyling import recast, thinned, times, top

LEAF = Palette("#cfd870", "#6f9a34", "#22421a")
DUST = Palette("#7d948c", "#465a56", "#1a2628")

_leaves = partial(Particles, "leaf", colors=LEAF, size=(0.06, 0.13), glow=0, opacity=5, cool=0, spin=6, gravity=0.8,
                  drag=2, curl=4, rise=0.04, fade=0.2)  # fmt: skip
_streaks = partial(Strip, "ribbon", size=0.06, length=0.22, rough=0.3, glow=1, opacity=0.5, cool=0.2)
_gust = partial(Shell, "bands", detail=3, rough=0.6, spin=14, glow=0.8, opacity=0.6, heat=0.9, cool=0.2)
# Bands wear thin as they age, so a brief one starts nearly whole.
_whirl = partial(_gust, rough=0.1, heat=0.7, fade=0.2)
_specks = partial(Particles, "spark", size=(0.004, 0.009), stretch=0.035, glow=2, cool=0.3)
_swirl = partial(Decal, "swirl", spin=5, glow=0.6)


def _particles(layer: Particles) -> list[Layer]:
    if layer.kind in ("spark", "mote") and layer.glow > 2.5:
        curled = replace(layer, gravity=layer.gravity * 0.15 if layer.gravity > 0 else layer.gravity, flicker=0)
        if is_loose(layer):
            curled = replace(curled, swirl=16, attract=5, drag=max(layer.drag, 2))
        streaks = replace(thinned(curled, 0.22), glow=2, size=times(layer.size, 0.75), stretch=layer.stretch + 0.01)
        if layer.count < 100 and layer.rate < 300:
            return [streaks]
        leaves = replace(thinned(curled, 0.04, 24), kind="leaf", colors=LEAF, size=(0.05, 0.11), stretch=0, spin=6,
                         glow=0, opacity=5, heat=1, cool=0, importance="garnish")  # fmt: skip
        return [streaks, leaves]
    if layer.kind == "flame":
        return [replace(thinned(layer, 0.5), kind="haze", glow=min(layer.glow, 1), opacity=0.15,
                        stretch=layer.stretch + 0.04, heat=1.1, cool=0.3)]  # fmt: skip
    if layer.kind == "smoke":
        return [replace(layer, colors=DUST, opacity=layer.opacity * 0.5)]
    if layer.kind in ("shard", "chip"):
        return [replace(layer, kind="leaf", colors=LEAF, size=times(layer.size, 0.17 / max(top(layer.size), 0.11)),
                        glow=0, opacity=5, heat=1, cool=0, gravity=min(layer.gravity, 2))]  # fmt: skip
    return [replace(layer, glow=layer.glow * 0.4)] if layer.kind == "glow" else [layer]


def _eddies(layer: Card) -> Strip:
    """Streaks that wind out to the card's radius, or in from it if it shrinks."""
    size = top(layer.size) * 0.55
    orbit = (size * 0.35, size) if layer.grow[1] >= layer.grow[0] else (size, size * 0.2)
    life = min(top(layer.life) * 1.5, 2)
    return recast(layer, Strip, "ribbon", axis="up", count=3, strands=3, life=life, orbit=orbit, revolve=17, tilt=0.85,
                  travel=life, pace="out", size=0.03 + size * 0.03, grow=(1, 1), length=0.17, radius=0, detail=6,
                  rough=0.25, fade=0.4, glow=1, opacity=0.5, heat=1)  # fmt: skip


def _card(layer: Card) -> list[Layer]:
    facing = layer.axis == "camera"
    if layer.kind in ("fireball", "orb") and facing and (layer.held or layer.count == 1) and not top(layer.radius):
        # A big one is mostly gaps, or it would be a flat disc.
        rough = 0.22 + min(top(layer.size) * (0.3 if layer.held else 0.1), 0.4)
        return [recast(layer, Shell, "bands", form="ball", axis="up", detail=3, spin=16, flow=1, rough=rough, glow=0.8,
                       opacity=0.7, heat=min(layer.heat, 0.7), cool=0.2)]  # fmt: skip
    if layer.kind in ("fireball", "orb"):
        return [replace(dulled(layer, 0.8), kind="vortex", size=times(layer.size, 0.8), spin=12, flow=1.5,
                        opacity=min(layer.opacity, 1.5), heat=0.85, cool=0.2)]  # fmt: skip
    if is_ball(layer):
        return [replace(dulled(layer, 1.4), kind="crescent", axis="along", width=0.45, detail=6, flow=3)]
    if layer.kind == "glow":
        return [replace(layer, glow=layer.glow * 0.3)]
    if layer.kind == "flash":
        return [replace(dulled(layer, 2), size=times(layer.size, 0.7))]
    stays = layer.site in ("source", "target", "middle") and not top(layer.orbit)
    if layer.kind == "rays" and facing and stays and not layer.held:
        return [_eddies(layer)]
    return [replace(dulled(layer, 1.1), heat=layer.heat * 0.88)]


def _strip(layer: Strip) -> list[Layer]:
    if is_stray(layer):
        count = min(layer.count, 3)
        return [replace(layer, kind="ribbon", count=count, strands=count, window=0, orbit=layer.length * 0.45, tilt=0.8,
                        revolve=16, size=0.05, length=0.18, rough=0.25, flow=1, glow=1, opacity=0.5)]  # fmt: skip
    if layer.kind == "bolt":
        layer = replace(layer, kind="beam", spiral=1.5, rough=0.7, detail=14, flow=3, flicker=0)
    air = replace(dulled(layer, 1), opacity=min(layer.opacity, 0.8), heat=layer.heat * 0.85)
    if is_main_arc(layer):
        leaves = _leaves(count=20, life=(0.6, 1.2), radius=0.3, speed=(1, 4), focus=0.5, drag=3)
        return [replace(air, rough=min(layer.rough + 0.25, 4), detail=max(layer.detail, 10)), shed_by(layer, leaves)]
    if layer.kind != "arc" and top(layer.size) >= 0.16:
        return [replace(air, glow=min(air.glow, 0.8), rough=min(layer.rough + 0.3, 4), heat=layer.heat * 0.7)]
    return [air]


def _style(layer: Layer) -> Iterable[Layer]:
    """Whatever burns or flies straight turns instead: walls become bands, and rays and sparks become eddies."""
    if isinstance(layer, Particles):
        return _particles(layer)
    if isinstance(layer, Card):
        return _card(layer)
    if isinstance(layer, Strip) and layer.texture == "flow":
        return _strip(layer)
    if isinstance(layer, Shell) and layer.kind in ("flames", "water"):
        return [replace(dulled(layer, 0.8, 0.4), kind="bands", detail=3, rough=0.62 if layer.held else 0.45,
                        heat=min(layer.heat, 0.8), spin=layer.spin or 12)]  # fmt: skip
    if isinstance(layer, Shell):
        return [dulled(layer, 0.9)]
    if isinstance(layer, Decal) and layer.kind in ("scorch", "scar", "frost"):
        return [replace(layer, kind="swirl", spin=2.5, glow=0.6)]
    if isinstance(layer, Decal) and layer.kind in ("ring", "swirl") and layer.importance != "essential":
        return [dulled(layer, 0.6)]
    if isinstance(layer, Solids) and layer.kind == "rock" and layer.material is None:
        return [replace(layer, material="stone", glow=0)]
    if isinstance(layer, Light):
        return [replace(layer, glow=min(layer.glow * 0.28, 5), flicker=0)]
    return [layer]


# fmt: off
WIND = Element(
    name="wind",
    palette=Palette("#f2fffa", "#9ce6cc", "#23706a"),
    circle_points=4,
    motif="spiral",
    matter="crystal",
    style=_style,
    gather=[
        _streaks(held=True, life=0.12, count=3, strands=3, orbit=(0.75, 0.3), revolve=15, tilt=0.8, size=0.03,
                 rise=0.1),
        _leaves(rate=18, life=0.45, size=(0.05, 0.09), radius=(0.6, 0.8), attached=True, attract=12, swirl=12, curl=0),
    ],
    head=[
        _gust(site="head", axis="forward", form="ball", held=True, life=0.06, size=0.3, rough=0.4, spin=22, glow=1.4),
        _streaks(site="head", held=True, life=0.25, count=3, strands=3, orbit=0.3, about="forward", revolve=24,
                 length=0.28),
        Card("crescent", site="head", axis="along", held=True, life=0.05, size=0.5, width=0.35, flow=3, glow=1.5,
             opacity=0.5),
        _gust(site="head", axis="back", held=True, life=0.08, size=0.34, length=1.7, profile=(0.9, 0.8, 0.2), spin=22,
              flow=2, rise=0.1),
    ],
    trail=[
        _leaves(site="head", rate=32, life=(0.6, 1.3), radius=0.25, speed=(0.5, 2), inherit=0.15),
        _specks(site="head", axis="forward", rate=170, life=(0.25, 0.55), volume="ring", radius=0.3, speed=0.8,
                inherit=0.3, drag=3, curl=7),
        Particles("haze", site="head", rate=45, life=(0.3, 0.55), size=(0.25, 0.4), grow=(0.8, 1.4), inherit=0.08,
                  spin=5, glow=0.6, opacity=0.1, importance="garnish"),
    ],
    boulder=[
        _gust(site="head", axis="forward", form="ball", held=True, life=0.08, size=0.8, rough=0.45, spin=18, heat=0.7),
        Card("vortex", site="head", held=True, life=0.05, size=0.62, spin=12, glow=0.9, opacity=4, heat=0.8),
        _gust(site="head", axis="back", held=True, life=0.1, size=0.95, length=4.2, profile=(0.9, 0.75, 0.15), spin=18,
              flow=2, sway=0.15, rise=0.3),
        _streaks(site="head", held=True, life=0.2, count=3, strands=3, orbit=1.05, about="forward", revolve=20,
                 size=0.08),
    ],
    stream=[
        Strip("helix", held=True, life=0.25, count=3, size=0.07, radius=(0.25, 0.55), twist=0.45, spin=-20, rise=0.12,
              rough=0.5, flow=3, glow=1.3, opacity=0.5),
        _gust(axis="forward", held=True, life=0.25, size=0.5, length=0, profile=(0.5, 0.9, 1.2), detail=7, flow=3,
              rough=0.8, rise=0.12),
        _leaves(site="line", axis="forward", rate=70, life=(0.4, 0.9), volume="ring", radius=0.4, speed=(3, 7),
                focus=0.7, curl=8),
    ],
    jet=[
        _gust(axis="forward", held=True, life=0.3, size=1.3, length=0, profile=(0.08, 0.55, 1.1), detail=6, flow=3,
              sway=0.12, rise=0.3, rough=0.45, heat=0.7),
        Strip("helix", held=True, life=0.25, count=2, size=0.17, radius=(0.1, 1.4), twist=0.35, spin=-16, rise=0.3,
              rough=0.85, flow=3, detail=14, opacity=0.5),
        _leaves(axis="forward", rate=110, life=(0.55, 0.9), speed=(10, 15), focus=1, spread=0.2, drag=1.3, curl=9),
        _specks(site="cone", axis="forward", rate=380, life=(0.15, 0.3), speed=(7, 13), focus=0.9, curl=10),
    ],
    weather=[
        _streaks(offset=(0, 0.9, 0), held=True, life=0.4, count=4, strands=4, orbit=2.9, revolve=5.5, tilt=0.2,
                 size=0.15, length=0.4, rise=0.3),
        _streaks(offset=(0, 2.8, 0), held=True, life=0.4, count=3, strands=3, orbit=2.4, revolve=7, tilt=0.3,
                 size=0.13, length=0.35, rise=0.3),
        _gust(floor=True, held=True, life=0.5, size=3.1, length=4.5, profile=(0.95, 0.85, 1.1), detail=5, rough=0.72,
              spin=6, sway=0.2, rise=0.5, glow=0.5, opacity=0.4, heat=0.75),
        _whirl(site="fan", floor=True, held=True, count=4, window=1.2, life=1.15, size=0.7, length=3.2,
               profile=(0.15, 0.45, 1.1), sway=0.2, rise=0.25),
        _leaves(floor=True, rate=120, life=(1.2, 1.9), size=(0.07, 0.16), volume="ring", radius=(1.2, 2.8), length=3,
                gravity=-1, drag=1.6, attract=13, swirl=10),
        _swirl(held=True, life=0.6, size=3.5, rise=0.4, spin=4),
    ],
    aura=[
        _streaks(floor=True, offset=(0, 0.45, 0), held=True, life=0.4, count=3, strands=3, orbit=1.25, revolve=5,
                 tilt=0.25, size=0.04, length=0.4, rise=0.3),
        _leaves(floor=True, rate=14, life=(1.3, 2), volume="ring", radius=(1, 1.3), gravity=-2, attract=4, swirl=4.5,
                curl=1),
    ],
    spray=[
        Card("crescent", count=2, window=0.06, life=0.24, size=(0.55, 0.85), grow=(0.5, 1.1), radius=0.25, width=0.3,
             angle=0.6, fade=0.3, glow=1.1, opacity=0.5),
        _streaks(count=3, strands=3, life=0.42, travel=0.4, pace="out", orbit=(0.3, 1), revolve=15, tilt=0.7,
                 length=0.18),
        _leaves(axis="forward", count=9, life=(0.6, 1.2), speed=(2, 7), focus=0.25, drag=3),
        _specks(count=22, life=(0.2, 0.45), speed=(3, 8), drag=3, swirl=25, attract=10),
    ],
    burst=[
        _whirl(form="ball", life=0.6, size=1.2, grow=(0.35, 1.15), ease=5, length=0.85, rough=0.3),
        _streaks(count=6, strands=6, life=0.8, travel=0.7, pace="out", orbit=(0.4, 2), revolve=11, tilt=0.75,
                 size=0.13, length=0.24),
        Card("crescent", count=3, window=0.1, life=0.3, size=(1.1, 1.7), grow=(0.5, 1.1), radius=0.4, width=0.3,
             fade=0.3, glow=1.1, opacity=0.5),
        _leaves(count=36, life=(1, 2.1), radius=0.3, speed=(3, 10), focus=0.15, drag=2.8, swirl=7, attract=2),
        _specks(count=70, life=(0.3, 0.8), radius=0.3, speed=(3, 10), drag=3, swirl=24, attract=10),
    ],
    flourish=[
        _whirl(floor=True, life=1.3, size=1.5, grow=(0.5, 1.15), length=4, profile=(0.35, 0.55, 1.15), detail=4,
               rough=0.25, sway=0.2, rise=0.25),
        _streaks(floor=True, offset=(0, 0.3, 0), count=4, strands=4, life=0.7, travel=0.7, pace="out", orbit=(0.8, 2.8),
                 revolve=8, tilt=0.06, size=0.13, length=0.25),
        _leaves(floor=True, count=40, window=0.35, life=(1.2, 2.2), volume="ring", radius=(0.5, 1.1), speed=(3, 8),
                focus=0.85, attract=9, swirl=11),
    ],
    eruption=[
        _whirl(count=7, window=0.12, life=1, size=(0.45, 0.7), grow=(0.6, 1.2), length=2.6, profile=(0.15, 0.45, 1.1),
               sway=0.18, rise=0.18),
        _leaves(count=70, window=0.2, life=(0.9, 1.7), speed=(2, 10), focus=0.85, drag=2.6, curl=6),
        _specks(count=120, window=0.25, life=(0.3, 0.7), speed=(3, 11), focus=0.9, drag=2.5, curl=12),
    ],
    mark=[_swirl(life=2.2, size=2, grow=(0.6, 1.1), rise=0.12, fade=0.6, spin=3)],
)
# fmt: on

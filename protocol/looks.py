"""Packs layers into the records that viewers copy to the GPU."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from . import checks
from .checks import BadInput
from .layers import (
    Card,
    Coat,
    Decal,
    Emitter,
    Field,
    Layer,
    Light,
    Limb,
    Palette,
    Particles,
    Screen,
    Shell,
    Solids,
    Strip,
)
from .layout import Layout
from .motifs import MOTIFS
from .records import HORIZON

FAMILIES = (Particles, Solids, Card, Strip, Shell, Decal, Coat, Limb, Field, Light, Screen)
POOLS = tuple(family.pool for family in FAMILIES)
_EVERY_FIELD = {name for family in FAMILIES for name in family.__dataclass_fields__}
CHOICES = {
    "importance": ("essential", "normal", "garnish"),
    "cue": ("start", "finish", "release"),
    "site": ("source", "target", "middle", "head", "line", "path", "blade", "sweep", "fan", "lane", "cone", "body"),
    "axis": ("up", "down", "forward", "back", "out", "in", "camera", "along", "swing"),
    "pace": ("steady", "in", "out", "smooth", "stall"),
    "about": ("up", "forward"),
    "volume": ("sphere", "ring"),
    "material": ("basalt", "crystal", "earth", "stone", "metal", "wood", "wax"),
    "texture": ("flow", "liquid", "chain", "runes"),
    "form": ("tube", "dome", "ball"),
}
FLAGS = ("held", "floor", "attached", "planted")

MAX_LOOK_LAYERS = 128
MAX_ROOM_LAYERS = 131_072
MAX_SHAPE_LIFE = 30.0
MAX_PARTICLES = 1 << 20
MAX_COPIES = 64
FLASH_GAP = 0.5  # Of the screen flashes that begin in each stretch this long, viewers show only the first.

_SMOKE = Palette("#5e5a60", "#39363d", "#1c1a20")
_SIDES = (0, 3, 4, 6, 9, 12, 18)  # Those whose corners fall on the mesh's vertices.
_MATERIALS = dict(zip(Solids.kinds, ("basalt", "crystal", "earth", "stone", "metal", "wood", "metal"), strict=True))

# Each numeric field with its range. Fields that a family lacks are packed as zero.
NUMBERS: dict[str, tuple[str, float, float]] = {
    "offset": ("f32x3", -1e3, 1e3),
    "delay": ("f32", 0, 30),
    "profile": ("f32x3", 0, 100),
    "window": ("f32", 0, 30),
    "life": ("f32x2", 1e-3, MAX_SHAPE_LIFE),
    "size": ("f32x2", 0, 1e3),
    "grow": ("f32x2", 0, 100),
    "radius": ("f32x2", 0, 1e3),
    "speed": ("f32x2", -1e3, 1e3),
    "run": ("f32x2", -4, 4),
    "orbit": ("f32x2", 0, 1e3),
    "travel": ("f32", -1, 30),
    "bend": ("f32", -1e3, 1e3),
    "roll": ("f32", -7, 7),
    "phase": ("f32", -100, 100),
    "revolve": ("f32", -100, 100),
    "tilt": ("f32", -4, 4),
    "throb": ("f32", 0, 1),
    "tighten": ("f32", 0, 10),
    "sides": ("f32", 0, 18),
    "sway": ("f32", 0, 100),
    "count": ("f32", 0, MAX_PARTICLES),
    "rate": ("f32", 0, MAX_PARTICLES / HORIZON),
    "strands": ("f32", 1, MAX_COPIES),
    "spiral": ("f32", -100, 100),
    "lead": ("f32", -1e3, 1e3),
    "rise": ("f32", -1, 30),
    "fade": ("f32", 0, 1),
    "scale": ("f32", 1e-3, 100),
    "ease": ("f32", 0.1, 20),
    "spin": ("f32", -100, 100),
    "glow": ("f32", 0, 100),
    "opacity": ("f32", 0, 20),
    "heat": ("f32", 0, 2),
    "cool": ("f32", 0, 2),
    "flicker": ("f32", 0, 1),
    "length": ("f32", 0, 1e3),
    "focus": ("f32", 0, 1),
    "spread": ("f32", 0, 2),
    "inherit": ("f32", -2, 2),
    "gravity": ("f32", -100, 100),
    "drag": ("f32", 0, 50),
    "curl": ("f32", 0, 200),
    "attract": ("f32", -500, 500),
    "swirl": ("f32", -200, 200),
    "bounce": ("f32", 0, 1),
    "stretch": ("f32", 0, 100),
    "width": ("f32", 0, 10),
    "detail": ("f32", 0, 256),
    "flow": ("f32", -100, 100),
    "rough": ("f32", 0, 4),
    "angle": ("f32", -7, 7),
    "twist": ("f32", -100, 100),
}

LAYER = Layout(
    "Layer",
    gpu=True,
    core="f32x3",
    pool="u32",
    main="f32x3",
    kind="u32",
    accent="f32x3",
    flags="u32",
    motif="u32x4",
    **dict.fromkeys(CHOICES, "u32"),
    **{field: kind for field, (kind, _, _) in NUMBERS.items()},
)
LOOK = Layout(
    "Look",
    first_layer="u32",
    layer_count="u32",
    importance="u32",
    # For each pool, a spawn shows until `span` after its start or `tail` after its hold ends.
    # A negative value says that no layer of that sort uses the pool.
    span=f"f32x{len(POOLS)}",
    tail=f"f32x{len(POOLS)}",
)


class PackedLook(NamedTuple):
    layers: bytes
    importance: int
    span: tuple[float, ...]
    tail: tuple[float, ...]

    def header(self, first_layer: int) -> bytes:
        count = len(self.layers) // LAYER.size
        return LOOK.pack(first_layer, count, self.importance, *self.span, *self.tail)


def adjust(layers: Iterable[Layer], *, scale: float = 1.0, delay: float = 0.0, **fields: Any) -> list[Layer]:
    """Copies of `layers`, `scale` times the size and `delay` later, with `fields` replaced where they have them."""
    checks.fields("layer field", fields, _EVERY_FIELD)

    def adjusted(layer: Layer) -> Layer:
        changes = {name: value for name, value in fields.items() if hasattr(layer, name)}
        return replace(layer, scale=layer.scale * scale, delay=layer.delay + delay, **changes)

    return [adjusted(layer) for layer in layers]


def pack_look(layers: Sequence[Layer], palette: Palette) -> PackedLook:
    """Check `layers` and pack them. Those without colours of their own take `palette`, but smoke is grey."""
    if not 1 <= len(layers) <= MAX_LOOK_LAYERS:
        raise BadInput(f"a look has 1 to {MAX_LOOK_LAYERS} layers, not {len(layers)}")
    rows = LAYER.zeros(len(layers))
    span, tail = [-1.0] * len(POOLS), [-1.0] * len(POOLS)
    for number, (row, layer) in enumerate(zip(rows, layers, strict=True), 1):
        try:
            _pack_layer(row, layer, palette)
        except BadInput as error:
            raise BadInput(f"layer {number}: {error}") from None
        pool, life = int(row["pool"]), float(row["life"].max())
        if _is_flash(layer):
            life = 2 * FLASH_GAP  # It goes on shutting out later ones.
        if row["flags"] & 1 << FLAGS.index("held"):
            tail[pool] = max(tail[pool], life)
        elif row["cue"]:
            tail[pool] = max(tail[pool], float(row["delay"] + row["window"]) + life)
        else:
            span[pool] = max(span[pool], float(row["delay"] + row["window"]) + life)
    return PackedLook(rows.tobytes(), int(rows["importance"].min()), tuple(span), tuple(tail))


def _pack_layer(row: Any, layer: Layer, palette: Palette) -> None:
    if not isinstance(layer, FAMILIES):
        hint = "; put * before it to unpack it" if isinstance(layer, (list, tuple)) else ""
        raise BadInput(f"a look is made of layers such as Particles and Card, not a {type(layer).__name__}{hint}")
    family, values = type(layer).__name__, dict(vars(layer))
    row["pool"] = POOLS.index(layer.pool)
    row["kind"] = layer.kinds.index(checks.one_of(f"{family} kind", layer.kind, layer.kinds))
    colors = layer.colors or (_SMOKE if layer.kind.strip().casefold() == "smoke" else palette)
    if not isinstance(colors, tuple) or len(colors) != 3:
        raise BadInput(f"{family} colors must be a Palette(core, main, accent), not {colors!r}")
    row["core"], row["main"], row["accent"] = map(_linear_color, colors)
    if isinstance(layer, Solids):
        values["material"] = layer.material or _MATERIALS[layer.kinds[row["kind"]]]
    row["motif"] = checks.lookup("motif", values.get("motif") or "star", MOTIFS).packed()
    for field, choices in CHOICES.items():
        chosen = values.get(field)
        row[field] = 0 if chosen is None else choices.index(checks.one_of(field, chosen, choices))
    for field, (_, low, high) in NUMBERS.items():
        if field in values:
            given = values[field] if isinstance(values[field], (tuple, list)) else [values[field]]
            if len(given) not in (1, row[field].size):
                wanted = "one number" if row[field].size == 1 else f"{row[field].size} numbers"
                raise BadInput(f"{family} {field} takes {wanted}, not {len(given)}")
            numbers = [checks.number(f"{family} {field}", each, low, high) for each in given]
            row[field] = numbers if len(numbers) > 1 else numbers[0]
    if isinstance(layer, Emitter):
        checks.number(f"{family} life", float(row["life"].max()), 0, HORIZON)
        if (layer.count > 0) == (layer.rate > 0):
            raise BadInput(f"{family} need either a count (a burst) or a rate (a stream), and not both")
        if layer.held and layer.count and not (layer.attached and values.get("planted")):
            raise BadInput("a burst can be held only if it is of solids that are attached and planted")
        values["held"] = layer.held or layer.rate > 0
    else:
        row["count"] = checks.whole(f"{family} count", values.get("count", 1), 1, MAX_COPIES)
    if _is_flash(layer):
        row["life"], values["held"] = min(row["life"].max(), FLASH_GAP), False
    if row["cue"] and values["held"]:
        raise BadInput(f"{family} cued by the spawn's {layer.cue} cannot be held or have a rate; use count and window")
    if isinstance(layer, Shell) and layer.sides not in _SIDES:
        raise BadInput(f"Shell sides must be one of {', '.join(map(str, _SIDES))}, not {layer.sides}")
    if isinstance(layer, Strip) and row["kind"] == Strip.kinds.index("ribbon"):
        checks.number("a ribbon's length in seconds", layer.length, 0, HORIZON)
    row["flags"] = sum(bool(values.get(flag)) << bit for bit, flag in enumerate(FLAGS))


def _is_flash(layer: Layer) -> bool:
    return isinstance(layer, Screen) and layer.kind.strip().casefold() == "flash"


@functools.lru_cache(maxsize=1024)
def _linear_color(css: str) -> checks.Point:
    return checks.color("a layer's colour", css)

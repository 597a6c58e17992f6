"""A checksum shows that a file is as it was written, and not that whoever wrote it meant well."""

from pathlib import Path

import numpy as np

from ..checks import MAX_NAME_BYTES, BadInput
from ..layers import Emitter, Layer
from ..layout import Rows
from ..live import NUMBERED_FIELDS, LiveSet
from ..looks import CHOICES, FAMILIES, LAYER, LOOK, MAX_COPIES, MAX_ROOM_LAYERS, NUMBERS
from ..messages import MAX_ROOM_MODEL_BYTES, Definitions, LookData
from ..records import (
    ACTORS,
    ARENA,
    BODY,
    CLOCK,
    END,
    GROUND,
    HIT,
    HOLD,
    HORIZON,
    MAX_HITSTOP,
    MAX_HOLDS,
    RAMP,
    REASONS,
    REEL,
    ROLES,
    SPAWN,
    TABLES,
    Commands,
)
from .container import Damage

MAX_WALL_MS = 10**13
MAX_DEFINED_BYTES = MAX_ROOM_LAYERS * LAYER.size + MAX_ROOM_MODEL_BYTES + 0xFFFF * MAX_NAME_BYTES
MAX_LIVE_BYTES = 128 << 20
LOST_NAME = "unknown"

_MAX_CLOCKS = 100_000
_LARGEST = 1e13
_RANGES = {
    table: {field: (-_LARGEST, _LARGEST) for field, kind in table.fields.items() if kind[0] == "f"} for table in TABLES
}
_RANGES[CLOCK]["rate"] = 0, 8
_RANGES[SPAWN]["duration"] = 0, np.inf
_RANGES[HOLD]["duration"] = 0, MAX_HITSTOP
_RANGES[RAMP] |= {"duration": (0, _LARGEST), "area": (-(_LARGEST**2), _LARGEST**2)}
_RANGES[END]["reason"] = 0, len(REASONS) - 1
_RANGES[BODY]["actor"] = 0, len(ACTORS) - 1
_RANGES[HIT]["role"] = 0, len(ROLES) - 1
_RANGES[ARENA]["scale"] = 1e-4, 1e4
_SLOWEST, _FINEST_GROUND = 1e-3, 1e-3  # Both are divided by.
_LONGEST_LOOK = sum(NUMBERS[field][2] for field in ("delay", "window", "life"))


def printable(text: str) -> str:
    """A file's words must not drive a terminal."""
    return "".join(filter(str.isprintable, text))


def check_commands(commands: Commands) -> None:
    for table, data in commands.items():
        rows = table.read(data)
        if table is REEL or not all(_within(rows[field], *limits) for field, limits in _RANGES[table].items()):
            raise Damage
        if table is CLOCK and not _within(rows["rate"][rows["rate"] > 0], _SLOWEST, np.inf):
            raise Damage
        if table is GROUND and not _within(rows["spacing"][rows["columns"] > 0], _FINEST_GROUND, np.inf):
            raise Damage


def check_size(path: Path, size: int) -> None:
    """`size` is the bytes of commands that a reader holds."""
    if size > MAX_LIVE_BYTES:
        raise BadInput(f"{path} cannot be played: it has over {MAX_LIVE_BYTES >> 20} MiB of commands alive at once")


def check_crowding(path: Path, live: LiveSet) -> None:
    """Refuses a live set that no room would have, and that would make each further step slow."""
    check_size(path, live.size)
    if len(live[CLOCK]) > _MAX_CLOCKS:
        raise BadInput(f"{path} cannot be played: it has over {_MAX_CLOCKS:,} changes of speed alive at once")
    # Shaders go through a play's holds for each particle.
    if len(holds := live[HOLD]) > MAX_HOLDS and np.unique(holds["play"], return_counts=True)[1].max() > MAX_HOLDS:
        raise BadInput(f"{path} cannot be played: it has a play with over {MAX_HOLDS} hit-stops")


def sound_part(definitions: Definitions) -> Definitions:
    """Without the names and looks that no room would make. A model is checked by whoever reads it."""
    return {number: each for number, each in definitions.items() if _is_sound(each)}


def defined_part(commands: Commands, definitions: Definitions) -> tuple[Commands, bool]:
    """Without what refers to a missing look or model, and whether anything was missing.

    A missing name is added to `definitions` as `LOST_NAME`, since the picture does not depend on it.
    """
    kept, whole = dict(commands), True
    for table, (kind, fields) in NUMBERED_FIELDS.items():
        for field in fields if table in commands else ():
            rows = table.read(kept[table])
            if missing := [n for n in set(rows[field].tolist()) if not isinstance(definitions.get(n), kind)]:
                if kind is str:
                    missing = [n for n in missing if not isinstance(definitions.setdefault(n, LOST_NAME), str)]
                kept[table], whole = table.select(rows, ~np.isin(rows[field], missing)).tobytes(), False
    return {table: data for table, data in kept.items() if data}, whole


def _within(values: Rows, low: float, high: float) -> bool:
    """False for NaN."""
    return not values.size or (low <= float(values.min()) and float(values.max()) <= high)


def _layer_limits() -> tuple[Rows, Rows]:
    """The least and the greatest layer of each pool. A field that a family lacks is zero."""
    lowest, highest = LAYER.zeros(len(FAMILIES)), LAYER.zeros(len(FAMILIES))
    for field, (_, low, high) in NUMBERS.items():
        lowest[field], highest[field] = min(low, 0), high
    for field, choices in CHOICES.items():
        highest[field] = len(choices) - 1
    for field in ("core", "main", "accent"):
        highest[field] = 1
    highest["flags"] = highest["motif"] = 0xFFFFFFFF
    families: tuple[type[Layer], ...] = FAMILIES
    for pool, family in enumerate(families):
        row = highest[pool]
        row["pool"], row["kind"] = pool, len(family.kinds) - 1
        field, most = ("life", HORIZON) if issubclass(family, Emitter) else ("count", MAX_COPIES)
        row[field] = most
    return _numbers(lowest), _numbers(highest)


def _numbers(layers: Rows) -> Rows:
    """Each layer's words as numbers, so that one comparison checks every field."""
    words = layers.view(np.uint32).reshape(len(layers), -1)
    with np.errstate(invalid="ignore"):  # Signalling NaNs.
        return np.where(_IS_FLOAT, words.view(np.float32), words)


def _float_words() -> Rows:
    layer = LAYER.zeros(1)
    for field, kind in LAYER.fields.items():
        layer[field] = kind[0] == "f"
    return layer.view(np.uint32).astype(bool)


_IS_FLOAT = _float_words()
_LOWEST, _HIGHEST = _layer_limits()


def _is_sound(definition: str | LookData | bytes) -> bool:
    if isinstance(definition, str):
        return len(definition) <= MAX_NAME_BYTES and definition.isprintable()
    if isinstance(definition, bytes):
        return True
    header, layers = LOOK.read(definition.header), LAYER.read(definition.layers)
    numbers, pools = _numbers(layers), np.minimum(layers["pool"], len(FAMILIES) - 1)
    timed = all(_within(header[field], -1, _LONGEST_LOOK) for field in ("span", "tail"))
    ranked = int(header["importance"][0]) < len(CHOICES["importance"])
    return timed and ranked and bool(((numbers >= _LOWEST[pools]) & (numbers <= _HIGHEST[pools])).all())

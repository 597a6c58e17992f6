"""A checksum shows that a file is as it was written, and not that whoever wrote it meant well."""

import numpy as np

from ..live import NUMBERED_FIELDS
from ..messages import Definitions
from ..records import ACTORS, BODY, CLOCK, END, HIT, REASONS, REEL, ROLES, SPAWN, TABLES, Commands
from .container import Damage

MAX_WALL_MS = 10**13
_LARGEST = np.float64(1e13)
_FLOATS = {table: [field for field, kind in table.fields.items() if kind[0] == "f"] for table in TABLES}
_FLOATS[SPAWN].remove("duration")
_RANGES = {
    CLOCK: ("rate", 0, 8),
    SPAWN: ("duration", 0, np.inf),
    END: ("reason", 0, len(REASONS) - 1),
    BODY: ("actor", 0, len(ACTORS) - 1),
    HIT: ("role", 0, len(ROLES) - 1),
}


def check_commands(commands: Commands) -> None:
    for table, data in commands.items():
        rows = table.read(data)
        if table is REEL or not all((np.abs(rows[field]) < _LARGEST).all() for field in _FLOATS[table]):
            raise Damage
        if table in _RANGES:
            field, low, high = _RANGES[table]
            if not ((rows[field] >= low) & (rows[field] <= high)).all():
                raise Damage


def defined_part(commands: Commands, definitions: Definitions) -> Commands:
    """`commands` itself if all that it refers to is defined, and otherwise a copy without what is not."""
    kept = commands
    for table, (kind, fields) in NUMBERED_FIELDS.items():
        for field in fields if table in commands else ():
            rows = table.read(kept[table])
            if missing := [n for n in set(rows[field].tolist()) if not isinstance(definitions.get(n), kind)]:
                kept = kept | {table: table.select(rows, ~np.isin(rows[field], missing)).tobytes()}
    return kept

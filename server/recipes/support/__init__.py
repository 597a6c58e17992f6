"""Moves that help the caster or an ally."""

from .barrier import barrier
from .buff import buff
from .heal import heal
from .ward import ward
from .warp import warp

RECIPES = (heal, buff, barrier, ward, warp)

"""Skies, seas, crowds, swarms and force fields. The server sends their dials, and viewers compute all their motion."""

from .crowd import crowd
from .field import field
from .ocean import ocean
from .sky import sky
from .swarm import swarm

RECIPES = (sky, ocean, crowd, swarm, field)

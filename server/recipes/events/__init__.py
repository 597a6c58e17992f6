"""Effects for moments that the game decides on by itself."""

from .finale import finale
from .fireworks import fireworks
from .impact import impact
from .muzzle import muzzle

RECIPES = (impact, muzzle, finale, fireworks)

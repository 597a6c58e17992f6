"""Moves that strike a stretch of ground."""

from .explosion import explosion
from .meteor import meteor
from .monoliths import monoliths
from .nova import nova
from .orbit import orbit
from .pillar import pillar
from .storm import storm
from .summon import summon
from .tornado import tornado

RECIPES = (explosion, pillar, meteor, nova, tornado, storm, summon, monoliths, orbit)

"""Things that fly from the caster to the target."""

from .drill import drill
from .gunshot import gunshot
from .lance import lance
from .missiles import missiles
from .projectile import projectile
from .shockwave import shockwave

RECIPES = (projectile, lance, missiles, shockwave, drill, gunshot)

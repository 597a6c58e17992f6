"""The recipes and elements that ship with Emberwire."""

from .elements.fire import FIRE
from .elements.ice import ICE
from .elements.thunder import THUNDER
from .recipe import Catalogue
from .recipes.beam import beam
from .recipes.heal import heal
from .recipes.meteor import meteor
from .recipes.projectile import projectile
from .recipes.slash import slash
from .recipes.telegraph import telegraph


def builtin_catalogue() -> Catalogue:
    """A new catalogue of everything built in, which a game can add to."""
    return Catalogue(FIRE, ICE, THUNDER, projectile, meteor, beam, slash, heal, telegraph)

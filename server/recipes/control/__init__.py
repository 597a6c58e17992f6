"""Moves that hold a target, or warn of a blow."""

from .bind import bind
from .prison import prison
from .telegraph import telegraph
from .tether import tether

RECIPES = (tether, bind, prison, telegraph)

"""Conditions that sit on a body until they are stopped."""

from .appear import appear
from .bless import bless
from .burn import burn
from .curse import curse
from .dissolve import dissolve
from .freeze import freeze
from .petrify import petrify
from .poison import poison
from .shield import shield
from .shock import shock
from .stun import stun

RECIPES = (burn, freeze, shock, poison, petrify, dissolve, appear, bless, curse, shield, stun)

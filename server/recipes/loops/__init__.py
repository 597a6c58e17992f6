"""Standing effects that last until they are stopped."""

from .aura import aura
from .beacon import beacon
from .campfire import campfire
from .candles import candles
from .dome import dome
from .portal import portal
from .savepoint import savepoint
from .sigil import sigil
from .torch import torch

RECIPES = (torch, campfire, candles, portal, sigil, savepoint, dome, aura, beacon)

from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

WATER = replace(FIRE, name="water", palette=Palette("#e8fbff", "#2fa0e8", "#0a3c9a"))

from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

WIND = replace(FIRE, name="wind", palette=Palette("#f2fff6", "#8fe8c0", "#2f9a7c"))

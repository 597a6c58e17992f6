from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

DARK = replace(FIRE, name="dark", palette=Palette("#f0b8ff", "#8a2be2", "#1a0630"))

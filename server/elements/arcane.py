from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

ARCANE = replace(FIRE, name="arcane", palette=Palette("#ffe6ff", "#ff4fd8", "#4a2ae0"))

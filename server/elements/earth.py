from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

EARTH = replace(FIRE, name="earth", palette=Palette("#ffe0a8", "#c98a45", "#5e3a1c"))

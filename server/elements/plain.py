from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

PLAIN = replace(FIRE, name="plain", palette=Palette("#fff4dc", "#c9c2b4", "#6b665e"))

from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

LIGHT = replace(FIRE, name="light", palette=Palette("#fffdf0", "#ffe28a", "#e89a2a"))

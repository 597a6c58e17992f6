from dataclasses import replace

from emberwire.server import Palette

from .fire import FIRE

POISON = replace(FIRE, name="poison", palette=Palette("#eaff8a", "#7ad420", "#3a1a5a"))

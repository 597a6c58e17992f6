"""Punches, kicks and charges."""

from .heel import heel
from .kick import kick
from .palm import palm
from .pound import pound
from .rush import rush
from .strike import strike
from .tackle import tackle
from .uppercut import uppercut

RECIPES = (strike, rush, uppercut, kick, heel, palm, tackle, pound)

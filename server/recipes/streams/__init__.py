"""Moves that join the caster to the target for a while."""

from .beam import beam
from .torrent import torrent

RECIPES = (beam, torrent)

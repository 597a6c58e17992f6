"""Moves that join the caster to the target for a while."""

from .beam import beam
from .chain import chain
from .torrent import torrent

RECIPES = (beam, torrent, chain)

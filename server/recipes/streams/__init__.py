"""Moves that join the caster to the target for a while."""

from .beam import beam

RECIPES = (beam,)

"""Moves that help the caster or an ally."""

from .heal import heal

RECIPES = (heal,)

"""Moves that strike a stretch of ground."""

from .meteor import meteor

RECIPES = (meteor,)

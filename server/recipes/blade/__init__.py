"""Sword moves."""

from .slash import slash

RECIPES = (slash,)

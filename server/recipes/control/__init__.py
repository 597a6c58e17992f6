"""Moves that hold a target, or warn of a blow."""

from .telegraph import telegraph

RECIPES = (telegraph,)

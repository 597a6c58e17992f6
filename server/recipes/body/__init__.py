"""Punches, kicks and charges."""

RECIPES = ()

"""Conditions that sit on a body until they are stopped."""

RECIPES = ()

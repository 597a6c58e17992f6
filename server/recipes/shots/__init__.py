"""Things that fly from the caster to the target."""

from .projectile import projectile

RECIPES = (projectile,)

"""The recipes and elements that ship with Emberwire."""

import importlib

from .recipe import Catalogue, Element, Recipe

FAMILIES = ("shots", "streams", "areas", "control", "blade", "body", "support", "events", "statuses", "loops", "world")
ELEMENTS = ("fire", "plain", "ice", "thunder", "wind", "earth", "water", "light", "dark", "poison", "arcane")


def family(name: str) -> tuple[Recipe, ...]:
    # Imported late, because recipes are written against the whole of `emberwire.server`, as users' are.
    recipes: tuple[Recipe, ...] = importlib.import_module(f".recipes.{name}", __package__).RECIPES
    return recipes


def element(name: str) -> Element:
    found: Element = getattr(importlib.import_module(f".elements.{name}", __package__), name.upper())
    return found


def builtin_catalogue() -> Catalogue:
    """A new catalogue of everything built in, which a game can add to."""
    return Catalogue.of_built_ins(*map(element, ELEMENTS), *(recipe for name in FAMILIES for recipe in family(name)))

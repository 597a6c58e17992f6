"""The recipes and elements that installed packages offer through entry points."""

import logging
from collections import defaultdict
from importlib.metadata import EntryPoint, entry_points
from types import ModuleType
from typing import Any

from emberwire.protocol.checks import BadInput

from .blame import describe
from .builtin import builtin_catalogue
from .recipe import Catalogue, Element, Recipe

GROUP = "emberwire.recipes"

logger = logging.getLogger("emberwire.server.loading")


def entries_of(catalogue: Catalogue) -> dict[str, Recipe | Element]:
    """Each entry, under a label such as "recipe 'spear'" that is unique and fit for messages."""
    recipes = {f"recipe {name!r}": each for name, each in catalogue.recipes.items()}
    return {**recipes, **{f"element {name!r}": each for name, each in catalogue.elements.items()}}


def installed_catalogue() -> Catalogue:
    """Everything built in or plugged in. A bad package is only logged, as whoever runs this may not use it."""
    entries = entries_of(builtin_catalogue())
    taken, offered_by = set(entries.values()), dict[str, str]()
    for package, points in sorted(_packages().items()):
        try:
            offered = _offered(points, taken)
        except BadInput as error:
            logger.warning("package %r is left out: %s", package, error)
            continue
        taken.update(offered.values())
        for label, entry in offered.items():
            if label in offered_by:
                logger.warning("%s of package %r is left out: package %r has one", label, package, offered_by[label])
                continue
            if label in entries:
                logger.warning("%s of package %r replaces the built-in one", label, package)
            entries[label], offered_by[label] = entry, package
    return Catalogue(*entries.values())


def _packages() -> dict[str, list[EntryPoint]]:
    packages = defaultdict(list)
    for point in entry_points(group=GROUP):
        packages[point.dist.name if point.dist else point.name].append(point)
    return packages


def _offered(points: list[EntryPoint], taken: set[Recipe | Element]) -> dict[str, Recipe | Element]:
    """All that one package offers, less what it has only imported from elsewhere."""
    catalogue = Catalogue()
    for point in points:
        try:
            known = taken.union(entries_of(catalogue).values())
            catalogue.add(*(entry for entry in dict.fromkeys(_named(point.load())) if entry not in known))
        except (Exception, SystemExit) as error:
            top_module = point.value.replace(":", ".").partition(".")[0]
            raise BadInput(describe(error, point.value, top_module)) from error
    return entries_of(catalogue)


def _named(value: object) -> list[Recipe | Element]:
    if isinstance(value, ModuleType):
        value = [each for each in vars(value).values() if isinstance(each, (Recipe, Element))]
    entries: list[Any] = list(value) if isinstance(value, (list, tuple)) else [value]
    if not entries:
        raise BadInput("it has no recipes or elements")
    for entry in entries:
        if not isinstance(entry, (Recipe, Element)):
            raise BadInput(f"it must be a module, a recipe, an element or a list of them, not a {type(entry).__name__}")
    return entries

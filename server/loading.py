"""Reads a game's own recipes and elements from Python files."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from types import ModuleType

from emberwire.protocol.checks import BadInput

from .blame import defined_at, describe
from .builtin import builtin_catalogue
from .plugins import entries_of, installed_catalogue, logger
from .recipe import Catalogue, Element, Recipe
from .sources import Sources, is_python

StrPath = str | os.PathLike[str]


def load_catalogue(*paths: StrPath) -> Catalogue:
    """A new catalogue of what is built in, what installed packages offer, and what `paths` define.

    A path is a .py file or a folder of them, and its top-level recipes and elements replace any of the same name.
    Raises `BadInput`, with the file and line, if a file is broken or two have one name. See docs/extending.md.
    """
    base = installed_catalogue()
    edition = Edition(paths, base)
    edition.load()
    edition.log_replacements()
    return edition.catalogue


class Edition:
    """What the game's files define at one moment, laid over `base`."""

    def __init__(self, paths: Iterable[StrPath], base: Catalogue) -> None:
        self.sources = Sources()
        self.entries: dict[str, Recipe | Element] = {}  # These two are keyed by label.
        self.places: dict[str, str] = {}
        self._paths = [Path(path) for path in paths]
        self._base = entries_of(base)

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue(*(self._base | self.entries).values())

    def load(self) -> None:
        # Files import these to build on them, which is not defining them again.
        imported = {*entries_of(builtin_catalogue()).values(), *self._base.values()}
        try:
            for path in self._paths:
                modules = [self._run(file) for file in self._files(path)]
                defined = [(module, variable) for module in modules for variable in _entry_variables(module)]
                if not defined:
                    raise BadInput(f"{path} defines no recipes or elements")
                for module, variable in defined:
                    if (entry := getattr(module, variable)) not in imported:
                        self._add(entry, defined_at(module, variable))
                        imported.add(entry)
        except BaseException:
            self.sources.close()
            raise

    def log_replacements(self, already_told: Collection[str] = ()) -> None:
        builtin = entries_of(builtin_catalogue())
        for label, place in self.places.items():
            if label in self._base and label not in already_told:
                whose = "built-in" if self._base[label] is builtin.get(label) else "installed"
                logger.warning("%s: %s replaces the %s one", place, label, whose)

    def _files(self, path: Path) -> list[Path]:
        found = self.sources.read(path.absolute())
        if isinstance(found, list):
            if files := [file for file in found if is_python(file) and not file.name.startswith("_")]:
                return files
        elif not os.path.exists(path):
            raise BadInput(f"there is no file or folder {path}")
        elif is_python(path):
            return [path.absolute()]
        elif found is None:
            raise BadInput(f"{path} cannot be read")
        raise BadInput(f"{path} is not a .py file or a folder with some in it")

    def _run(self, file: Path) -> ModuleType:
        try:
            return self.sources.run(file)
        except (Exception, SystemExit) as error:
            raise BadInput(describe(error, file) + _import_hint(error, file.parent)) from error

    def _add(self, entry: Recipe | Element, place: str) -> None:
        try:
            (label,) = entries_of(Catalogue(entry))
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from None
        if label in self.entries:
            raise BadInput(f"{place}: {label} is already defined at {self.places[label]}")
        self.entries[label], self.places[label] = entry, place


def _entry_variables(module: ModuleType) -> list[str]:
    return [variable for variable, value in vars(module).items() if isinstance(value, (Recipe, Element))]


def _import_hint(error: BaseException, folder: Path) -> str:
    if isinstance(error, ModuleNotFoundError) and os.path.exists(folder / f"{error.name}.py"):
        return f"; import a neighbour with a dot, as in `from .{error.name} import ...`"
    return ""

"""Reads a game's own recipes and elements from Python files."""

import importlib.util
import itertools
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType

from emberwire.protocol.checks import BadInput

from .builtin import builtin_catalogue
from .recipe import Catalogue, Element, Recipe

_packages = (f"_emberwire_recipes_{number}" for number in itertools.count())


def load_catalogue(*paths: str | os.PathLike[str]) -> Catalogue:
    """Everything built in, and the module-level recipes and elements of each .py file or folder of them.

    Files can import their neighbours, as in `from .shared import GLOW`. A folder's files that start with
    `_` or `.` run only if they are imported.
    """
    catalogue = builtin_catalogue()
    for path in map(Path, paths):
        files = _files(path)
        # A package of its own, so that a file called random.py hides nothing.
        package = ModuleType(next(_packages))
        package.__path__ = [str(files[0].absolute().parent)]
        sys.modules[package.__name__] = package
        defined = [(file, entry) for file in files for entry in _entries(file, package.__name__)]
        if not defined:
            raise BadInput(f"{path} defines no recipes or elements")
        for file, entry in defined:
            _add(catalogue, entry, file)
    return catalogue


def _files(path: Path) -> list[Path]:
    if os.path.isfile(path) and path.suffix == ".py":
        return [path]
    if not os.path.exists(path):
        raise BadInput(f"there is no file or folder {path}")
    if files := sorted(file for file in path.glob("*.py") if not file.name.startswith(("_", "."))):
        return files
    raise BadInput(f"{path} is not a .py file or a folder with some in it")


def _entries(file: Path, package: str) -> list[Recipe | Element]:
    name = f"{package}.{file.stem.replace('.', '-')}"
    if name not in sys.modules:  # A neighbour may have imported it.
        spec = importlib.util.spec_from_file_location(name, file.absolute())
        assert spec is not None
        assert spec.loader is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except (Exception, SystemExit) as error:
            raise BadInput(_describe(error, file)) from error
    return [value for value in vars(sys.modules[name]).values() if isinstance(value, (Recipe, Element))]


def _add(catalogue: Catalogue, entry: Recipe | Element, file: Path) -> None:
    if entry in (*catalogue.recipes.values(), *catalogue.elements.values()):
        return  # Imported from where it is defined.
    try:
        catalogue.add(entry)
    except BadInput as error:
        code = entry.timeline.__code__ if isinstance(entry, Recipe) else None
        raise BadInput(f"{code.co_filename}:{code.co_firstlineno}: {error}" if code else f"{file}: {error}") from None


def _describe(error: BaseException, file: Path) -> str:
    """The error, at the innermost line that is the user's own."""
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f"{frame.filename}:{frame.lineno}" for frame in frames if Path(frame.filename).parent == file.absolute().parent
    ]
    kind = "" if isinstance(error, BadInput) else f"{type(error).__name__}: "
    return f"{own[-1] if own else file}: {kind}{error}"

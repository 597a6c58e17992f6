"""Imports a game's files afresh, under names of their own, and remembers what it read."""

import importlib.util
import itertools
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

PACKAGE_PREFIX = "_emberwire_recipes_"

_package_names = (f"{PACKAGE_PREFIX}{number}" for number in itertools.count())
_owners: dict[str, "Sources"] = {}


class Saved(NamedTuple):
    """The text shows an edit that the clock is too coarse for, and the time lets `touch` count as one."""

    text: bytes
    modified_ns: int


Observed = Saved | list[Path] | None


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def observe(path: Path) -> Observed:
    """A file's contents, the parts of a folder that could be imported, or None if it cannot be read."""
    try:
        if not path.is_dir():
            return Saved(path.read_bytes(), path.stat().st_mtime_ns)
        visible = (each for each in path.iterdir() if not each.name.startswith((".", "__pycache__")))
        return sorted(each for each in visible if is_python(each) or os.path.isdir(each))
    except OSError:
        return None


class Sources:
    """One reading of the files. It shares no module with any other, and uses no .pyc, which could be stale."""

    def __init__(self) -> None:
        self.observed: dict[Path, Observed] = {}
        self.modules: dict[str, ModuleType] = {}
        self._packages: dict[Path, str] = {}

    def read(self, path: Path) -> Observed:
        if path not in self.observed:
            self.observed[path] = observe(path)
        return self.observed[path]

    def run(self, file: Path) -> ModuleType:
        name = f"{self._package(file.parent)}.{file.stem.replace('.', '-')}"
        if name not in sys.modules:  # A neighbour may have imported it.
            loader = _Loader(name, file, self)
            sys.modules[name] = importlib.util.module_from_spec(loader.spec())
            loader.exec_module(sys.modules[name])
        return sys.modules[name]

    def close(self) -> None:
        """Let the modules be freed. Code of theirs that still runs can no longer import its neighbours."""
        for name in list(sys.modules):
            if name.partition(".")[0] in self._packages.values():
                del sys.modules[name]
        for package in self._packages.values():
            del _owners[package]
        self._packages.clear()
        self.modules.clear()

    def find(self, name: str, folder: Path) -> ModuleSpec | None:
        stem = name.rpartition(".")[2]
        if file := self._file(folder, stem):
            return _Loader(name, file, self).spec()
        if not isinstance(self.read(folder / stem), list):
            return None
        init = self._file(folder / stem, "__init__")
        spec = _Loader(name, init, self).spec() if init else ModuleSpec(name, None)
        spec.submodule_search_locations = [str(folder / stem)]
        return spec

    def _file(self, folder: Path, stem: str) -> Path | None:
        listed = self.read(folder)
        files = listed if isinstance(listed, list) else []
        return next((file for file in files if file.stem == stem and is_python(file)), None)

    def _package(self, folder: Path) -> str:
        """A package for the folder, so that a file called random.py hides nothing."""
        if folder not in self._packages:
            name = self._packages[folder] = next(_package_names)
            spec = ModuleSpec(name, None)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[name], _owners[name] = importlib.util.module_from_spec(spec), self
            if _FINDER not in sys.meta_path:
                sys.meta_path.insert(0, _FINDER)
        return self._packages[folder]


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: Path, sources: Sources) -> None:
        super().__init__(name, str(file))
        self._sources = sources

    def spec(self) -> ModuleSpec:
        spec = ModuleSpec(self.name, self, origin=self.path)
        spec.has_location = True
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self._sources.modules[self.name] = module
        super().exec_module(module)

    def get_code(self, fullname: str | None) -> CodeType:
        saved = self._sources.read(Path(self.path))
        text = saved.text if isinstance(saved, Saved) else self.get_data(self.path)  # Which raises the reason.
        return self.source_to_code(text, self.path)


class _Finder:
    """Answers the relative imports of the game's files."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        sources = _owners.get(name.partition(".")[0])
        return sources.find(name, Path(path[0])) if sources and path else None


_FINDER = _Finder()

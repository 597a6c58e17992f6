"""Keeps a live catalogue in step with a game's files."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from emberwire.protocol.checks import BadInput

from .blame import describe
from .loading import Edition, StrPath
from .play import Play
from .plugins import entries_of, logger
from .recipe import Catalogue, Element, Recipe
from .sources import Observed, Saved, Sources, observe
from .vetting import find_faults, time_limit

# Polling a few small files is cheap, and unlike change notices it works on mounted volumes and on folders that vanish.
POLL_SECONDS = 0.2
GAP_SECONDS = 1.0  # How long a file may be missing or empty in the middle of a save.


class Reloader:
    """`catalogue` is `base` with the files laid over it. `plays` gives every live play that uses it."""

    def __init__(self, paths: Sequence[StrPath], base: Catalogue, plays: Callable[[], Iterable[Play]]) -> None:
        self._edition = Edition(paths, base)
        self._edition.load()
        self._edition.log_replacements()
        self.catalogue = self._edition.catalogue
        self._paths = [Path(path).absolute() for path in paths]  # The game may change its working folder.
        self._base = entries_of(base)
        self._plays = plays
        self._last_read = self._edition.sources
        self._faults: dict[str, str] = {}  # Those of the edition in use.
        self._complaint: str | None = None
        self._retired: dict[Edition, list[Play]] = {}

    async def prepare(self) -> None:
        """Note what is wrong from the start, so that it is not held against later edits."""
        self._note(await asyncio.to_thread(find_faults, self._edition))

    async def watch(self) -> None:
        """Reload after each save, until cancelled. Files are read and run on other threads."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._free_retired()
            if changes := await asyncio.to_thread(_changes, self._last_read):
                await asyncio.sleep(GAP_SECONDS if any(map(_is_gap, changes.values())) else POLL_SECONDS)
                if changes == await asyncio.to_thread(_changes, self._last_read):
                    await self._reload()

    async def _reload(self) -> None:
        edition = Edition(self._paths, Catalogue(*self._beneath_files().values()))
        try:
            faults = await asyncio.to_thread(_load_and_vet, edition)
            complaint = next((message for label, message in faults.items() if label not in self._faults), None)
        except Exception as error:  # Nothing that a file does may end the watch.
            faults, complaint = {}, str(error) if isinstance(error, BadInput) else describe(error, self._paths[0])
        if await asyncio.to_thread(_changes, edition.sources):  # It may be half of one save and half of the next.
            self._retired[edition] = []
            return
        self._last_read = edition.sources
        if complaint is None:
            self._adopt(edition)
            self._note(faults)
        else:
            self._retired[edition] = []
            if complaint != self._complaint:
                logger.error("%s; the last good version stays", complaint)
        self._complaint = complaint

    def _adopt(self, edition: Edition) -> None:
        old, merged = self._edition, Catalogue(*(self._beneath_files() | edition.entries).values())
        self.catalogue.recipes, self.catalogue.elements = merged.recipes, merged.elements
        self._edition = edition
        old_entries = set(old.entries.values())
        self._retired[old] = [play for play in self._plays() if play.recipe in old_entries]
        edition.log_replacements(already_told=old.entries)
        added = [f"; added {label}" for label in edition.entries if label not in old.entries]
        removed = [f"; removed {label}" for label in old.entries if label not in edition.entries]
        logger.info("reloaded%s", "".join(added + removed))

    def _beneath_files(self) -> dict[str, Recipe | Element]:
        """The base, and whatever the game has since added to the live catalogue by itself."""
        live, from_files = entries_of(self.catalogue), self._edition.entries
        return self._base | {label: entry for label, entry in live.items() if entry is not from_files.get(label)}

    def _note(self, faults: dict[str, str]) -> None:
        for label, message in faults.items():
            if message != self._faults.get(label):
                logger.warning("%s", message)
        self._faults = faults

    def _free_retired(self) -> None:
        """An edition's modules stay importable for as long as a play of its recipes runs."""
        for edition, plays in list(self._retired.items()):
            while plays and plays[-1].over:
                plays.pop()
            if not plays:
                del self._retired[edition]
                edition.sources.close()


def _load_and_vet(edition: Edition) -> dict[str, str]:
    with time_limit():
        edition.load()
    return find_faults(edition)


def _changes(sources: Sources) -> dict[Path, Observed]:
    then = sources.observed.copy()  # A running recipe may import one more file.
    return {path: now for path in then if (now := observe(path)) != then[path]}


def _is_gap(observed: Observed) -> bool:
    return not (observed.text if isinstance(observed, Saved) else observed)

"""Tries a game's looks, elements and recipes where no viewer can see them fail."""

import contextlib
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import FrameType
from typing import Any

from emberwire.protocol.checks import BadInput

from .blame import defined_at, describe, is_own
from .loading import Edition
from .recipe import Catalogue, Element, Look, Recipe
from .room import Room

DRY_RUN_SECONDS = 20.0  # Of room time.
TIME_LIMIT = 10.0  # Real seconds, for loading and for each trial.


def find_faults(edition: Edition) -> dict[str, str]:
    """A message with a file and line for each thing that fails. Causes come before what they would break."""
    faults = {}
    for label, place, trial in _trials(edition):
        try:
            with time_limit():
                trial()
        except (Exception, SystemExit) as error:
            notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
            faults[label] = describe(error, place) + notes
    return faults


@contextlib.contextmanager
def time_limit() -> Iterator[None]:
    """Break out of the game's code if it runs too long on this thread, as nothing else can stop an endless loop."""
    deadline, previous = time.monotonic() + TIME_LIMIT, sys.gettrace()

    def each_step(frame: FrameType, event: str, argument: object) -> Any:
        frame.f_trace_opcodes = True  # A bare `while True: pass` never starts a new line.
        if time.monotonic() > deadline:
            raise BadInput(f"still running after {TIME_LIMIT:g} s; does a loop never end, or never wait?")
        return each_step

    sys.settrace(lambda frame, event, argument: each_step if is_own(frame) else None)
    try:
        yield
    finally:
        sys.settrace(previous)


def _trials(edition: Edition) -> Iterator[tuple[str, str, Callable[[], None]]]:
    catalogue, tried = edition.catalogue, set[Look]()
    for label, entry in edition.entries.items():
        if isinstance(entry, Element):
            yield label, edition.places[label], partial(_pack_parts, entry)
    for module in list(edition.sources.modules.values()):
        for variable, value in list(vars(module).items()):
            if looks := [look for look in looks_in(value) if look not in tried]:
                tried.update(looks)
                label = f"look {variable} in {module.__file__}"
                yield label, defined_at(module, variable), partial(_pack_looks, looks, catalogue)
    for label, entry in edition.entries.items():
        if isinstance(entry, Recipe):
            yield label, edition.places[label], partial(_dry_run, entry, catalogue)


def looks_in(value: object) -> list[Look]:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else [value]
    return [item for item in items if isinstance(item, Look)]


def _pack_parts(element: Element) -> None:
    for part, layers in vars(element).items():
        if part != "palette" and isinstance(layers, (list, tuple)) and layers:
            _pack(Look(*layers), element, f"in the {part} of element {element.name!r}")


def _pack_looks(looks: Sequence[Look], catalogue: Catalogue) -> None:
    for look in looks:
        for name, element in catalogue.elements.items():
            _pack(look, element, f"in element {name!r}")


def _pack(look: Look, element: Element, note: str) -> None:
    try:
        look.packed(element)
    except Exception as error:
        # A look adds its own place to the cause, and the message already starts with one.
        cause = error.__context__ if isinstance(error.__context__, BadInput) else error
        cause.add_note(note)
        raise cause from None


def _dry_run(recipe: Recipe, catalogue: Catalogue) -> None:
    room = Room(catalogue=catalogue, scatter=0)
    caster, foe = room.anchor("caster", (0, 1, 0)), room.anchor("foe", (recipe.reach, 1, 0))
    with _logged_errors() as errors, contextlib.closing(room):
        play = room.play(recipe.name, source=caster, target=foe)
        room.advance(DRY_RUN_SECONDS)
        play.stop()
    if errors or (play.end and play.end.reason == "error"):
        error = errors[0] if errors else BadInput("it failed")  # The game may have silenced the log.
        error.add_note(f"in a dry run of {recipe.name!r}")
        raise error


@contextlib.contextmanager
def _logged_errors() -> Iterator[list[BaseException]]:
    """A room logs a recipe's error rather than raise it. This takes those of the current thread out of the log."""
    errors: list[BaseException] = []
    thread, room_logger = threading.get_ident(), logging.getLogger("emberwire.server")

    def divert(record: logging.LogRecord) -> bool:
        if threading.get_ident() == thread and record.exc_info and record.exc_info[1]:
            errors.append(record.exc_info[1])
            return False
        return True

    room_logger.addFilter(divert)
    try:
        yield errors
    finally:
        room_logger.removeFilter(divert)

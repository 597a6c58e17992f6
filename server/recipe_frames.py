"""Tells recipe code from the code around it, and words a failure with the line that caused it."""

import sys
import traceback
from pathlib import PurePath
from types import FrameType

from emberwire.protocol.checks import EmberwireError

MAX_EXPLANATION = 500
_BUILT_IN_RECIPES = ("emberwire.server.recipes.", "emberwire.server.elements.")


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def is_runtime(frame: FrameType) -> bool:
    module = module_of(frame)
    return module.startswith("emberwire.") and not module.startswith(_BUILT_IN_RECIPES)


def is_recipe_code(frame: FrameType, recipe_module: str) -> bool:
    """Not the runtime, Python's own library, or an installed package other than the recipe's."""
    package = module_of(frame).partition(".")[0]
    if is_runtime(frame):
        return False
    if package == recipe_module.partition(".")[0]:
        return True
    installed = not {"site-packages", "dist-packages"}.isdisjoint(PurePath(frame.f_code.co_filename).parts)
    generated = package.startswith("namedtuple_")
    return not (installed or generated or package in sys.stdlib_module_names)


def explain(error: BaseException, recipe_module: str) -> str:
    """One line for the game: the innermost line of recipe code, and what went wrong there."""
    where = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_recipe_code(frame, recipe_module):
            where = f"{PurePath(frame.f_code.co_filename).name}:{line or frame.f_code.co_firstlineno}: "
    what = str(error) if isinstance(error, EmberwireError) else traceback.format_exception_only(error)[0]
    # Any text must be able to travel as UTF-8.
    return " ".join(f"{where}{what}"[:MAX_EXPLANATION].split()).encode(errors="replace").decode()

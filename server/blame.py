"""Finds the file and line of a game's own code, for messages."""

import ast
import re
import traceback
from pathlib import Path
from types import FrameType, ModuleType

from emberwire.protocol.checks import EmberwireError

from .sources import PACKAGE_PREFIX


def is_own(frame: FrameType, prefix: str = PACKAGE_PREFIX) -> bool:
    """Whether `frame` runs one of the game's files."""
    return str(frame.f_globals.get("__name__")).startswith(prefix)


def describe(error: BaseException, fallback: object, prefix: str = PACKAGE_PREFIX) -> str:
    """The error, after the innermost line of the game's code that led to it, or else after `fallback`."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    place = fallback
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_own(frame, prefix):
            place = f"{frame.f_code.co_filename}:{line}"
    what = str(error) if isinstance(error, EmberwireError) else f"{type(error).__name__}: {error}"
    return f"{place}: " + re.sub(rf"{PACKAGE_PREFIX}\d+", "", what)


def defined_at(module: ModuleType, variable: str) -> str:
    """The file and line that give `variable` its value."""
    file = str(module.__file__)
    try:
        statements = ast.parse(Path(file).read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return file
    for statement in reversed(statements):
        if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)):
            if statement.name == variable:
                return f"{file}:{min(node.lineno for node in (statement, *statement.decorator_list))}"
        elif any(_binds(node, variable) for node in ast.walk(statement)):
            return f"{file}:{statement.lineno}"
    return file


def _binds(node: ast.AST, variable: str) -> bool:
    if isinstance(node, ast.alias):
        return (node.asname or node.name) == variable
    return isinstance(node, ast.Name) and node.id == variable and isinstance(node.ctx, ast.Store)

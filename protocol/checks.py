"""Turns what people send into clean values, or into an error that names the cause."""

import difflib
import math
import reprlib
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, TypeVar

T = TypeVar("T")
Point = tuple[float, float, float]

MAX_NAME_BYTES = 64
MAX_COORDINATE = 1e9


class EmberwireError(Exception):
    """Something went wrong that a person can put right; the message says what."""


class BadInput(EmberwireError, ValueError):
    """A request was refused. Nothing was changed."""


def name(what: str, value: object) -> str:
    """A name as it is stored: letter case and surrounding space do not count."""
    if not isinstance(value, str):
        raise BadInput(f"{what} must be a name, not {reprlib.repr(value)}")
    folded = value.strip().casefold()
    if not folded or not folded.isprintable() or len(folded.encode()) > MAX_NAME_BYTES:
        raise BadInput(f"{what} must be 1 to {MAX_NAME_BYTES} bytes of printable text, not {reprlib.repr(value)}")
    return folded


def unknown(what: str, value: str, valid: Iterable[str]) -> BadInput:
    """The error for a name that is not among `valid`, with the nearest one that is."""
    valid = list(valid)
    close = difflib.get_close_matches(value, valid, n=1)
    if close:
        return BadInput(f"unknown {what} {value!r}; did you mean {close[0]!r}?")
    nearest = difflib.get_close_matches(value, valid, n=8, cutoff=0)
    hint = f"the nearest are {', '.join(map(repr, nearest))}" if nearest else "there are none"
    return BadInput(f"unknown {what} {value!r}; {hint}")


def one_of(what: str, value: object, valid: Collection[str]) -> str:
    if type(value) is str and value in valid:
        return value
    folded = name(what, value)
    if folded not in valid:
        raise unknown(what, folded, valid)
    return folded


def lookup(what: str, value: object, table: Mapping[str, T]) -> T:
    return table[one_of(what, value, table)]


def fields(what: str, value: object, valid: Collection[str]) -> dict[str, Any]:
    """A mapping whose keys are all among `valid`, with the keys folded."""
    if not isinstance(value, Mapping):
        raise BadInput(f"{what}s must be a mapping of names to values, not {reprlib.repr(value)}")
    folded = {one_of(what, key, valid): item for key, item in value.items()}
    if len(folded) < len(value):
        raise BadInput(f"a {what} is given twice among {', '.join(map(repr, value))}")
    return folded


def number(what: str, value: Any, low: float, high: float) -> float:
    if (type(value) is float or _is_number(value)) and low <= value <= high:
        return float(value)
    raise BadInput(f"{what} must be a number from {low:.10g} to {high:.10g}, not {reprlib.repr(value)}")


def whole(what: str, value: Any, low: int, high: int) -> int:
    if _is_number(value) and low <= value <= high and value == int(value):
        return int(value)
    raise BadInput(f"{what} must be a whole number from {low} to {high}, not {reprlib.repr(value)}")


def flag(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"{what} must be true or false, not {reprlib.repr(value)}")
    return value


def point(what: str, value: Any, limit: float = MAX_COORDINATE) -> Point:
    try:
        if isinstance(value, (str, bytes, bytearray, dict, set, frozenset)):
            raise TypeError
        x, y, z = value
    except (TypeError, ValueError):
        raise BadInput(f"{what} must be three numbers (x, y, z), not {reprlib.repr(value)}") from None
    return number(what, x, -limit, limit), number(what, y, -limit, limit), number(what, z, -limit, limit)


def color(what: str, value: Any) -> Point:
    """Linear RGB from a CSS colour ('#ff8800', 'teal') or three sRGB numbers from 0 to 1."""
    if isinstance(value, str):
        from PIL import ImageColor  # Slow to import, and most plays keep their element's colours.

        try:
            value = [channel / 255 for channel in ImageColor.getrgb(value.strip())[:3]]
        except ValueError:
            raise BadInput(f"{what} must be a colour such as '#ff8800' or 'teal', not {reprlib.repr(value)}") from None
    red, green, blue = (_linear(number(what, channel, 0, 1)) for channel in point(what, value))
    return red, green, blue


def _is_number(value: object) -> bool:
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))


def _linear(encoded: float) -> float:
    return encoded / 12.92 if encoded <= 0.04045 else math.pow((encoded + 0.055) / 1.055, 2.4)

"""A recipe's typed, ranged parameters, and the controls that every play has."""

import math
import random
import reprlib
from collections.abc import Mapping, Set
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, ClassVar

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.requests import plain

from .anchor import Anchor
from .vec import Vec

MAX_PLACES = 1024
_LARGEST = 1e15


@dataclass(frozen=True)
class Param:
    """A number that callers may set from `low` to `high`.

    A seed picks from `vary`, which by default reaches a quarter of the way from `default` to each limit.
    """

    default: float
    low: float
    high: float
    _: KW_ONLY
    vary: tuple[float, float] | None = None
    doc: str = ""

    def __post_init__(self) -> None:
        checks.number("a parameter's low limit", self.low, -_LARGEST, _LARGEST)
        checks.number("a parameter's high limit", self.high, self.low, _LARGEST)
        self.check("a parameter's default", self.default)
        low, high = (self.check("a parameter's seeded range", each) for each in self.seeded_range)
        if low > high:
            raise BadInput(f"a parameter's seeded range must be (low, high), not {self.vary}")

    @property
    def seeded_range(self) -> tuple[float, float]:
        return self.vary or ((3 * self.default + self.low) / 4, (3 * self.default + self.high) / 4)

    def check(self, name: str, value: object) -> float:
        return checks.number(name, value, self.low, self.high)

    def pick(self, chance: float) -> float:
        low, high = self.seeded_range
        return low + (high - low) * chance

    def describe(self) -> dict[str, Any]:
        limits = {"min": self.low, "max": self.high, "vary": list(self.seeded_range)}
        return {"type": "number", "default": self.default, **limits, "doc": self.doc}


class Count(Param):
    """A whole number."""

    @property
    def seeded_range(self) -> tuple[float, float]:
        low, high = super().seeded_range
        return round(low), round(high)

    def check(self, name: str, value: object) -> int:
        return checks.whole(name, value, int(self.low), int(self.high))

    def pick(self, chance: float) -> int:
        low, high = self.seeded_range
        return min(math.floor(low + (high - low + 1) * chance), int(high))

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"type": "integer"}


class Choice:
    """One of some names; the first is the default. It changes a move's meaning, so seeds leave it alone."""

    def __init__(self, *options: str, doc: str = "") -> None:
        if not options:
            raise BadInput("a Choice needs at least one option")
        self.options = [checks.name("a choice", option) for option in options]
        self.default = self.options[0]
        self.doc = doc

    def check(self, name: str, value: object) -> str:
        return checks.one_of(name, value, self.options)

    def pick(self, chance: float) -> str:
        return self.default

    def describe(self) -> dict[str, Any]:
        return {"type": "choice", "default": self.default, "choices": self.options, "doc": self.doc}


class Places:
    """A list of up to `limit` points, anchors or anchor names. It is empty by default, and seeds leave it alone.

    As text, it is written `orc,troll` or `1,1,0;4,1,2`.
    """

    default = ()

    def __init__(self, limit: int, *, doc: str = "") -> None:
        self.limit = checks.whole("the limit of a list of places", limit, 1, MAX_PLACES)
        self.doc = doc

    def check(self, name: str, value: Any) -> tuple[Vec | Anchor | str, ...]:
        """The room looks up the names."""
        if isinstance(value, str):
            value = [place for part in value.split(";") if part.strip() for place in _written_places(part)]
        elif isinstance(value, Anchor):
            value = [value]
        try:
            if isinstance(value, (bytes, bytearray, Mapping, Set)):
                raise TypeError
            count = len(value)
        except TypeError:
            raise BadInput(f"{name} must be a list of points or anchors, not {reprlib.repr(value)}") from None
        if count == 3 and all(isinstance(each, Real) for each in value):
            value = [value]
        elif count > self.limit:
            raise BadInput(f"{name} takes at most {self.limit} places, not {count}")
        what = f"each point of {name}"
        return tuple(each if isinstance(each, (Anchor, str)) else Vec(*checks.point(what, each)) for each in value)

    def pick(self, chance: float) -> tuple[()]:
        return self.default

    def describe(self) -> dict[str, Any]:
        return {"type": "places", "default": [], "limit": self.limit, "doc": self.doc}


def _written_places(text: str) -> list[str] | list[list[float]]:
    """One point, or some names."""
    words = text.split(",")
    try:
        return [[float(word) for word in words]]
    except ValueError:
        return words


class Setting:
    """The base of parameters whose default is written as callers write it, and checked as theirs are."""

    kind: ClassVar[str]

    def __init__(self, default: object, *, doc: str = "") -> None:
        self.written = default
        self.doc = doc

    @property
    def default(self) -> Any:
        return self.check("a parameter's default", self.written)

    def check(self, name: str, value: object) -> Any:
        raise NotImplementedError

    def pick(self, chance: float) -> Any:
        return self.default

    def describe(self) -> dict[str, Any]:
        return {"type": self.kind, "default": plain(self.written), "doc": self.doc}


Parameter = Param | Choice | Places | Setting

# Every play has these. They are cosmetic, and can be ramped while it runs.
CONTROLS = {
    "intensity": Param(1, 0, 4, doc="brightness"),
    "density": Param(1, 0, 1, doc="the share of particles that are born"),
    "smoke": Param(1, 0, 2, doc="the thickness of smoke and mist"),
    "whiteness": Param(1, 0, 1, doc="how white the hottest parts are"),
    "progress": Param(0, 0, 1, doc="how far a status has got; `full` fires at 1"),
}
SETTABLE = (*CONTROLS, "color")


def resolve(
    declared: Mapping[str, Parameter], given: Mapping[str, object], variation: random.Random | None
) -> dict[str, Any]:
    """Each parameter's value: as given, else as the seed picks it, else its default."""
    values = {}
    for name, param in declared.items():
        # Drawn even when it is given, so that setting one parameter leaves the others as they were.
        picked = param.pick(variation.random()) if variation else param.default
        values[name] = param.check(name, given[name]) if name in given else picked
    return values


def channel_goals(given: Mapping[str, object]) -> dict[str, float]:
    """The ramp channels that the controls in `given` set."""
    goals = {name: CONTROLS[name].check(name, value) for name, value in given.items() if name in CONTROLS}
    if "color" in given:
        if given["color"] is None:
            goals["tint"] = 0.0
        else:
            goals["red"], goals["green"], goals["blue"] = checks.color("color", given["color"])
            goals["tint"] = 1.0
    return goals

"""The kinds of parameter that world systems need, beyond numbers and choices. Seeds leave them all alone."""

import reprlib
from collections.abc import Mapping
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput, Point
from emberwire.protocol.layout import Rows
from emberwire.protocol.requests import plain

from .params import Choice, Param, Setting
from .typesetting import checked_text, typeset
from .vec import Vec

_TRUTHS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class Preset(Choice):
    """A name for values of other parameters. Those given beside it win."""

    def __init__(self, values: Mapping[str, Mapping[str, object]], *, doc: str = "") -> None:
        super().__init__(*values, doc=doc)
        self.values = dict(zip(self.options, values.values(), strict=True))

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"values": plain(self.values)}


class Trigger(Param):
    """Something that happens once each time it is set, with that strength."""

    def __init__(self, high: float, *, doc: str = "") -> None:
        super().__init__(0, 0, high, vary=(0, 0), doc=doc)


class Color(Setting):
    """A CSS colour, or three sRGB numbers. The recipe gets linear RGB."""

    kind = "color"

    def check(self, name: str, value: object) -> Point:
        return checks.color(name, value)


class Direction(Setting):
    """Three numbers. The recipe gets them at length 1."""

    kind = "direction"

    def check(self, name: str, value: object) -> Vec:
        direction = Vec(*checks.point(name, value))
        if direction.length < 1e-6:
            raise BadInput(f"{name} must point somewhere, not {tuple(direction)}")
        return direction.unit()


class Switch(Setting):
    kind = "switch"

    def check(self, name: str, value: object) -> bool:
        if isinstance(value, str):
            return checks.lookup(name, value, _TRUTHS)
        if not isinstance(value, (bool, int, float)) or value not in (0, 1):
            raise BadInput(f"{name} must be on or off, true or false, or 1 or 0, not {reprlib.repr(value)}")
        return bool(value)


class Text(Setting):
    """Words that the server's fonts can draw."""

    kind = "text"

    def check(self, name: str, value: object) -> str:
        text = checked_text(name, value)
        typeset(text)
        return text

    def drawn(self, text: str) -> Rows:
        return typeset(text)

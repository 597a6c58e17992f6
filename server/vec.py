"""The little vector arithmetic that recipes need."""

import math
from typing import NamedTuple

from emberwire.protocol.checks import Point

_new = tuple.__new__  # Skips a Python call that the named tuple's own constructor makes.


class Vec(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, other: Point) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self[0] + other[0], self[1] + other[1], self[2] + other[2]))

    def __radd__(self, other: Point) -> "Vec":
        return self + other

    def __sub__(self, other: Point) -> "Vec":
        return _new(Vec, (self[0] - other[0], self[1] - other[1], self[2] - other[2]))

    def __rsub__(self, other: Point) -> "Vec":
        return -self + other

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self[0] * factor, self[1] * factor, self[2] * factor))

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec":
        return self * (1 / divisor)

    def __neg__(self) -> "Vec":
        return self * -1

    @property
    def length(self) -> float:
        return math.hypot(*self)

    def unit(self, otherwise: Point = (1.0, 0.0, 0.0)) -> "Vec":
        """This direction at length 1, or `otherwise` if it has none."""
        length = math.hypot(*self)
        return self * (1 / length) if length > 1e-6 else Vec(*otherwise)

    def at_height(self, y: float) -> "Vec":
        return Vec(self[0], y, self[2])


ORIGIN = Vec(0.0, 0.0, 0.0)
UP = Vec(0.0, 1.0, 0.0)

"""The drawings inside magic circles. Each is one half of one point, which the shader mirrors and repeats."""

from typing import NamedTuple

Spot = tuple[float, float]  # A radius, and a share of the way round from the point's middle to its edge.

MAX_TWIST = 4.0


class Motif(NamedTuple):
    lines: tuple[tuple[Spot, Spot], tuple[Spot, Spot], tuple[Spot, Spot]]
    circle: Spot
    radius: float
    twist: float = 0.0  # Radians from the centre to the rim.

    def packed(self) -> list[int]:
        """Four words of four bytes."""
        rows = [*((*start, *end) for start, end in self.lines), (*self.circle, self.radius, self.twist / MAX_TWIST)]
        return [int.from_bytes(bytes(round(255 * share) for share in row), "little") for row in rows]


def _joined(a: Spot, b: Spot, c: Spot, d: Spot) -> tuple[tuple[Spot, Spot], tuple[Spot, Spot], tuple[Spot, Spot]]:
    return (a, b), (b, c), (c, d)


MOTIFS = {
    "star": Motif((((0.7, 0), (0.33, 1)), ((0.33, 1), (0.22, 0)), ((0.7, 1), (0.5, 0.35))), (0.7, 0), 0.075),
    "gear": Motif(_joined((0.66, 0), (0.66, 0.4), (0.53, 0.55), (0.53, 1)), (0.36, 0), 0.06),
    "petals": Motif(_joined((0.7, 0), (0.52, 0.3), (0.38, 0.72), (0.2, 0.3)), (0.58, 1), 0.06, twist=1.1),
    "flake": Motif((((0.19, 0), (0.7, 0)), ((0.44, 0), (0.6, 0.5)), ((0.34, 0), (0.295, 1))), (0.5, 1), 0.03),
    "zigzag": Motif(_joined((0.7, 0), (0.5, 0.85), (0.44, 0.15), (0.2, 1)), (0.65, 1), 0.025),
    "spiral": Motif((((0.19, 0), (0.7, 0)), ((0.42, 1), (0.7, 1)), ((0.7, 1), (0.5, 0.6))), (0.3, 1), 0.02, twist=4),
    "squares": Motif(_joined((0.7, 0), (0.495, 1), (0.35, 0), (0.247, 1)), (0.6, 1), 0.06),
    "waves": Motif(_joined((0.68, 0), (0.6, 0.3), (0.58, 0.7), (0.7, 1)), (0.38, 0), 0.14, twist=1.4),
    "sun": Motif((((0.3, 0.7), (0.7, 0)), ((0.4, 1), (0.6, 1)), ((0.3, 0), (0.3, 1))), (0.66, 1), 0.015),
    "moons": Motif(_joined((0.7, 1), (0.36, 0.78), (0.2, 1), (0.2, 1)), (0.47, 0), 0.18, twist=2.6),
    "cells": Motif((((0.19, 1), (0.7, 1)), ((0.5, 1), (0.62, 0.8)), ((0.19, 0), (0.4, 0))), (0.42, 0), 0.27),
}

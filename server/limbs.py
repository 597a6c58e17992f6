"""Where a blade or a limb goes. The arithmetic mirrors shaders/lib/sites.wgsl, so that games see what viewers draw."""

import functools
import math
import struct

from emberwire.protocol import checks
from emberwire.protocol.checks import Point
from emberwire.protocol.layers import Limb, Palette

from .recipe import Look
from .vec import Vec

PATH_POINTS = 9

_SHARES = [number / (PATH_POINTS - 1) for number in range(PATH_POINTS)]
# A blade is fastest through the target. These are its angles from there, as shares of the sweep.
_BLADE_TURNS = [0.5 - (0.7 * share + 0.3 * share * share * (3 - 2 * share)) for share in _SHARES]
_BOWS = [(share, 4 * share * (1 - share)) for share in _SHARES]
_HALVES = struct.Struct("<ee")
_UNSTYLED = Palette("#000", "#000", "#000")  # An element remakes only layers that have no colours of their own.


@functools.lru_cache(maxsize=4096)
def with_limb(look: Look, limb: str, site: str) -> Look:
    """`look`, and a layer that draws the caster's stage actor along."""
    kind = checks.one_of("limb", limb, Limb.kinds)
    return look.plus(Limb(kind, site=site, held=True, life=0.3, colors=_UNSTYLED))


def swing_path(pivot: Vec, through: Vec, sweep: float, roll: float) -> tuple[Point, ...]:
    """The site `blade`."""
    sweep, roll = _as_sent(sweep, roll)
    (x, y, z), (run_x, run_y, run_z) = pivot, (run := through - pivot)
    bow_x, bow_y, bow_z = _bow_direction(run, roll) * run.length
    turns = [(math.cos(sweep * turn), math.sin(sweep * turn)) for turn in _BLADE_TURNS]
    return tuple([(x + run_x * c + bow_x * s, y + run_y * c + bow_y * s, z + run_z * c + bow_z * s) for c, s in turns])


def jab_path(start: Vec, end: Vec, bend: float, roll: float) -> tuple[Point, ...]:
    """The site `head`."""
    bend, roll = _as_sent(bend, roll)
    (x, y, z), (run_x, run_y, run_z) = start, (run := end - start)
    bow_x, bow_y, bow_z = _bow_direction(run, roll) * bend
    return tuple([(x + run_x * s + bow_x * b, y + run_y * s + bow_y * b, z + run_z * s + bow_z * b) for s, b in _BOWS])


def _as_sent(bend: float, roll: float) -> tuple[float, ...]:
    return _HALVES.unpack(_HALVES.pack(bend, roll))


def _bow_direction(run: Vec, roll: float) -> Vec:
    """Across `run`: upward at roll 0, and to its right at a quarter turn."""
    x, y, z = run.unit()
    level = math.hypot(x, z)
    right_x, right_z = (-z / level, x / level) if level > 1e-5 else (0.0, 1.0)
    up, right = math.cos(roll), math.sin(roll)
    return Vec(right_x * right - right_z * y * up, (right_z * x - right_x * z) * up, right_z * right + right_x * y * up)

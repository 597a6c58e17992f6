"""Retimes looks so that a film of them comes round to where it began. `Renderer.repeat` does so for particles."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from emberwire.protocol.layout import Rows
from emberwire.protocol.looks import FLAGS, LAYER, POOLS
from emberwire.protocol.messages import Definitions, LookData

from .offscreen import Shot

_FEWEST_TURNS = 2 / 3  # Anything slower would have to be hurried by more than half, and is left alone.
_RATES = {"spin": math.tau, "revolve": math.tau, "flow": 1.0}  # With what each counts as one turn.
_HELD = 1 << FLAGS.index("held")


def repeating(shots: Iterable[Shot], period: float) -> Iterator[Shot]:
    """What turns, flows or pulses does so a whole number of times in `period`, where that changes it little."""
    given: Definitions = {}
    retimed: Definitions = {}
    for shot in shots:
        live = shot.live.copy()
        if live.definitions is not given:
            given = live.definitions
            retimed = {
                key: _retimed(each, period) if isinstance(each, LookData) else each for key, each in given.items()
            }
        live.definitions = retimed
        yield shot._replace(live=live)


def _retimed(look: LookData, period: float) -> LookData:
    layers = LAYER.read(look.layers).copy()
    for field, turn in _RATES.items():
        layers[field] *= _haste(layers[field] / turn * period)
    pulses = (layers["flags"] & _HELD > 0) & (layers["window"] > 0) & (layers["pool"] > POOLS.index("solids"))
    haste = _haste(np.where(pulses, period / np.maximum(layers["window"], 1e-6), 0))
    layers["window"] /= haste
    layers["life"] /= haste[:, None]
    return look._replace(layers=layers.tobytes())


def _haste(turns: Rows) -> Rows:
    turns = np.abs(turns)
    haste: Rows = np.where(turns >= _FEWEST_TURNS, np.rint(turns) / np.maximum(turns, _FEWEST_TURNS), 1)
    return haste

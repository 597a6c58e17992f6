"""What the statuses share: how long they last, how they fill, and how they fit a body."""

import math
from dataclasses import replace

from emberwire.server import PROGRESS, Cast, Param, Solids, Staging

DURATION = Param(0, 0, 3600, vary=(0, 0), doc="seconds until it ends by itself; 0 is until it is stopped")
USUAL_HEIGHT = 1.8
# As `run`: where the edge of a dissolve is, in heights, when nothing and when everything is eaten.
EATEN_EDGE = (1.1, -0.08)


def close_up(moment: float, height: float = 2.5) -> Staging:
    return Staging(behind=1.15, beyond=1.15, height=height, moment=moment)


def spawnable(fx: Cast, scale: float) -> float:
    """The nearest scale that a spawn can take, whatever body the game has given."""
    return min(max(scale, 2e-3 / fx.scale), 999 / fx.scale)


def unearthed(layer: Solids, depth: float) -> Solids:
    """`layer`, standing for as long as the status does, and pushed up from `depth` below as `progress` grows."""
    # An orbit that leans straight down and shrinks.
    sunk = replace(layer, travel=PROGRESS, orbit=(depth, 0), tilt=-math.pi / 2)
    return replace(sunk, held=True, attached=True, planted=True)


def fill(fx: Cast, seconds: float) -> None:
    """Ramp `progress` to 1, unless the game drives it."""
    if not fx.given("progress"):
        fx.set(progress=1, seconds=seconds)


async def last(fx: Cast, duration: float) -> None:
    """End the play after `duration`, whatever its forks are waiting for; or never, if that is 0."""
    await (fx.wait(duration) if duration else fx.until_stopped())
    fx.finish()

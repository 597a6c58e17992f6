"""A stadium of glow sticks, and the plan of its stands."""

import math
from collections.abc import Mapping
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.systems import CROWD
from emberwire.server import Cast, Choice, Count, Dials, Param, Staging, recipe

_MORE_SEATS = 9  # In each row than in the one before it, as in shaders/lib/crowd_mesh.wgsl.
_PALETTES = {
    "neon": ("#ff3d9e", "#2fc4ff", "#8d55ff"),
    "gold": ("#ffb23d", "#ff7430", "#ffe0a8"),
    "ice": ("#3d8bff", "#5ff0ff", "#d4e6ff"),
    "carnival": ("#ff4560", "#ffcc33", "#2fe0b8"),
}
_PATTERNS = "sweep", "sections", "ripples"  # What is left of them is "mixed".


def _bowl(count: int) -> dict[str, float]:
    front_seats = round(50 + 0.4 * math.sqrt(count))
    middle = front_seats / _MORE_SEATS - 0.5
    rows = math.ceil(math.sqrt(middle**2 + 2 * count / _MORE_SEATS) - middle - 1e-9)
    tiers = 1 + (rows > 24) + (rows > 44) + (rows > 200)
    tier_rows = rows if rows < 16 else round(0.7 * rows / tiers)
    return {"front_seats": front_seats, "rows": rows, "pit_rows": rows - tiers * tier_rows, "tier_rows": tier_rows}


def _derived(params: Mapping[str, Any]) -> dict[str, Any]:
    colors = (checks.color("palette", color) for color in _PALETTES[params["palette"]])
    return {
        **_bowl(params["count"]),
        **dict(zip(("first", "second", "third"), colors, strict=True)),
        "patterns": [float(pattern == params["pattern"]) for pattern in _PATTERNS],
        "frequency": params["tempo"] / 120 or params["frequency"],  # A swing there and back is two beats.
    }


def _steady(default: float, low: float, high: float, doc: str) -> Param:
    return Param(default, low, high, vary=(default, default), doc=doc)


@recipe(
    "world",
    dials=Dials(CROWD, derive=_derived, instant=("count", "front_seats", "rows", "pit_rows", "tier_rows")),
    staging=Staging(
        camera=((5, 8.7, 32.5), (0, 10.5, 0), 55),
        at=(0, 0, 0),
        setting=(("sky", {"params": {"preset": "night"}}),),
        actors=False,
        moment=3.0,
    ),
    count=Count(20_000, 600, 1_000_000, vary=(20_000, 20_000), doc="glow sticks; the stadium is built to hold them"),
    frequency=_steady(0.6, 0, 4, "swings a second, there and back, while `tempo` is 0"),
    tempo=_steady(0, 0, 300, "beats a minute, with one stroke to a beat; 0 leaves the pace to `frequency`"),
    energy=_steady(0.6, 0, 1, "from sticks held still, to wide swings and jumping"),
    wave=_steady(0, 0, 1, "the strength of a wave that travels round the stands"),
    wave_rate=_steady(0.1, -1, 1, "laps that the wave makes in a second; below 0 it goes the other way"),
    palette=Choice(*_PALETTES, doc="the sticks' three colours, unless `color` gives them all one"),
    pattern=Choice(*_PATTERNS, "mixed", doc="colours that circle the bowl, go by block, spread in rings, or mingle"),
    beams=_steady(1, 0, 2, "the brightness of the searchlights round the floor and the spotlights on the rim"),
    floor=_steady(1, 0, 2, "the brightness of the pattern on the floor; 0 leaves the ground as it is"),
    haze=_steady(1, 0, 3, "how thick the lit air is"),
)
async def crowd(fx: Cast, **params: object) -> None:
    """A stadium round the target, full of people who swing glow sticks in time."""
    fx.present()
    await fx.until_stopped()

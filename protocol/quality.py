"""The quality tiers, and what a viewer reports so that the server can choose among them."""

from typing import NamedTuple


class Tier(NamedTuple):
    name: str
    density: float  # The share of particles kept. Essential layers keep all of theirs.
    resolution: float  # Of the whole picture, where the viewer draws its own stage.
    soft_divisor: int  # Large soft sprites are drawn this many times smaller.
    lights: int
    garnish: bool
    smooth_edges: bool


# From cheapest to best.
TIERS = {
    tier.name: tier
    for tier in (
        Tier("minimal", 0.2, 0.35, 4, 4, garnish=False, smooth_edges=False),
        Tier("low", 0.35, 0.5, 4, 8, garnish=False, smooth_edges=False),
        Tier("medium", 0.55, 0.75, 3, 16, garnish=True, smooth_edges=True),
        Tier("high", 0.8, 1.0, 3, 24, garnish=True, smooth_edges=True),
        Tier("ultra", 1.0, 1.0, 2, 32, garnish=True, smooth_edges=True),
    )
}
BEST = TIERS["ultra"]


class Report(NamedTuple):
    """The frames that a viewer has shown since its last report."""

    budget_ms: float
    frames_ms: tuple[float, ...]
    load: float  # The mean work per frame, as a share of the budget.
    hidden: bool  # The viewer was out of sight for some of this time.

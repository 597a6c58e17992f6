"""What a world system is on the wire: a name, and dials that ramps turn."""

import itertools
from collections.abc import Mapping

from ..records import CHANNELS


class System:
    """`dials` gives each one's width: 1 for a number, or 3 for a colour or a direction.

    `cycles` names the dials that are rates, with the amount after which what they drive repeats.
    """

    def __init__(self, name: str, *, cycles: Mapping[str, float] | None = None, **dials: int) -> None:
        self.name = name
        self.cycles = dict(cycles or {})
        self.dials = dials
        # Ramp channels: the controls that every play has, and then the dials.
        firsts = list(itertools.accumulate(dials.values(), initial=len(CHANNELS)))
        self.channels = dict(zip(dials, firsts, strict=False))
        self.channel_count = firsts[-1]

    def __repr__(self) -> str:
        return f"<System {self.name}>"

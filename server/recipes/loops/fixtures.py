"""What the loops share: props, real flames, and the way that they stand until stopped."""

from dataclasses import replace
from typing import Any

from emberwire.server import Card, Cast, Choice, Look, Palette, Particles, Solids

PROP = Choice("on", "off", doc="whether it brings its own scenery")

SETTLING = 0.8  # Props take this long to come and to go, so that they outlast their flames.

_SOOT = Palette("#5c5458", "#302a2e", "#141116")

# fmt: off
SMOKE = Particles("smoke", life=(1.6, 2.6), size=(0.12, 0.2), grow=(0.5, 2.2), ease=1.5, speed=(0.4, 0.7), focus=0.9,
                  gravity=-0.4, drag=0.6, curl=0.3, spin=0.6, rise=0.4, colors=_SOOT, glow=0, opacity=0.3, cool=0,
                  importance="garnish")
EMBERS = Particles("spark", life=(0.7, 2.2), size=(0.003, 0.009), speed=(0.4, 1.6), focus=0.75, gravity=-1.3, drag=1.3,
                   curl=2.2, stretch=0.025, glow=7, cool=0.7, flicker=0.5)
TONGUE = Card("tongue", held=True, life=0.25, grow=(0.1, 0.6), rise=0.4, flow=1.3, glow=1.5, opacity=2.5, cool=0.3)
# fmt: on


def fixture(kind: str, **fields: Any) -> Solids:
    """A piece of a prop, which grows into place, stays there and follows its anchor."""
    piece = Solids(kind, count=1, held=True, attached=True, planted=True, floor=True, focus=1, life=1, cool=0)
    return replace(piece, **{"rise": SETTLING, **fields})


def ring_of(count: int, kind: str, **fields: Any) -> Solids:
    return fixture(kind, count=count, strands=count, **fields)


async def stand(fx: Cast, effect: Look, scenery: Look, prop: str, *, scale: float = 1.0) -> None:
    """Show `effect` at the target, with its `scenery` if `prop` is on, until the play is stopped."""
    ahead = fx.beside(fx.target, fx.direction.at_height(0).unit())
    for shown in (effect, scenery) if prop == "on" else (effect,):
        fx.spawn(shown, fx.target, ahead, scale=scale)
    await fx.until_stopped()

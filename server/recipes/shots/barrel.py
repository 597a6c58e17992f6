"""What comes out of a barrel, for the `gunshot` move and the `muzzle` event."""

from dataclasses import replace

from emberwire.protocol.layers import Card, Layer, Light, Palette, Particles, Solids, Strip
from emberwire.server import Element, adjust

POWDER = Palette("#fff8e0", "#ffc45a", "#e8600e")  # The charge itself, which burns alike in any element.
_BRASS = Palette("#ffe9a8", "#d9a032", "#6b4410")

# fmt: off
CASING = Solids("rod", material="metal", lead=-0.25, count=1, life=1.6, size=0.13, width=3.2, speed=3.4, focus=0.75,
                gravity=11, bounce=0.45, spin=18, fade=0.1, colors=_BRASS, glow=1.5, importance="garnish")
# fmt: on


def barrel_flash(element: Element) -> list[Layer]:
    """A spearhead of flame with petals at its root, and then a smoke ring."""
    # fmt: off
    petals = Strip("beam", axis="out", lead=0.15, count=5, strands=5, orbit=0.01, about="forward", tilt=0.45, life=0.14,
                   size=0.14, length=0.75, profile=(0.6, 1, 0), throb=0, rough=1, detail=26, fade=0.3, glow=2,
                   opacity=1.5)
    return [
        petals,
        replace(petals, size=0.07, length=0.6, rough=0.2, colors=POWDER, glow=3),
        Strip("beam", axis="forward", life=0.16, size=0.22, grow=(1, 0.7), length=1.5, profile=(0.8, 1, 0), throb=0,
              rough=0.3, flow=4, detail=14, fade=0.3, colors=POWDER, glow=3, opacity=3, heat=1.2),
        Strip("beam", axis="forward", life=0.16, size=0.44, grow=(1, 0.7), length=2.2, profile=(0.5, 1, 0), throb=0,
              rough=0.8, flow=4, detail=14, fade=0.3, glow=1.8, opacity=1.5, heat=0.8),
        Particles("flame", axis="forward", count=9, life=(0.1, 0.24), size=(0.18, 0.34), grow=(0.8, 1.2), radius=0.12,
                  length=1.3, speed=(2, 6), focus=0.55, drag=8, spin=3, fade=0.2, glow=1.6, opacity=0.9, heat=1.1),
        Card("flash", lead=0.1, life=0.08, size=0.55, colors=POWDER, glow=4),
        Card("ring", axis="forward", lead=0.95, delay=0.02, life=0.25, size=0.62, grow=(0.4, 1), width=0.14, detail=2,
             glow=1.6),
        Particles("spark", axis="forward", count=70, life=(0.12, 0.45), size=(0.005, 0.012), speed=(5, 22), focus=0.75,
                  gravity=4, drag=5, stretch=0.018, glow=7),
        *adjust(element.spray, scale=0.45, lead=1.8),
        Particles("smoke", axis="forward", lead=0.6, count=9, delay=0.04, life=(0.6, 1), size=(0.12, 0.2),
                  grow=(0.6, 1.6), volume="ring", radius=0.12, speed=2.4, focus=0.6, gravity=-0.5, drag=3, spin=1,
                  rise=0.06, glow=0, opacity=0.9, cool=0, importance="garnish"),
        Light(lead=0.5, life=0.18, size=6, colors=POWDER, glow=12),
    ]
    # fmt: on

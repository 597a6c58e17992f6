from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Shell
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import level_direction
from .groundwork import DUST, QUAKE, footing

_USUAL_RADIUS = 4.0

# fmt: off
_INHALE = [
    Shell("bands", form="dome", held=True, life=0.04, size=1.15, grow=(2.6, 1), length=1.5, rise=WHOLE, ease=1.2,
          detail=3, spin=-12, rough=0.95, glow=1.3, opacity=0.3),
    Decal("swirl", held=True, life=0.1, size=2, grow=(2, 1), rise=WHOLE, ease=1, spin=-7, glow=1.6, opacity=0.7),
    Particles("spark", offset=(0, 0.1, 0), rate=600, life=0.35, size=(0.006, 0.014), volume="ring", radius=(2.5, 4),
              length=0.8, speed=-4, attract=26, swirl=16, stretch=0.03, rise=0.1, fade=0.2, glow=6, cool=0),
    Card("orb", offset=(0.3, 2.35, 0), held=True, life=0.03, size=0.26, grow=(0.1, 1), rise=WHOLE, ease=1, glow=2.6,
         opacity=1),
    Light(offset=(0, 2, 0), held=True, life=0.05, size=6, rise=WHOLE, glow=9),
    Limb("palm", offset=(0.3, 2.1, 0), held=True, life=0.05, rise=0.2),
]
_DOME = [
    Shell("glass", form="dome", life=0.6, size=3.8, grow=(0.5, 1), ease=7, length=0.85, detail=3, rough=0.8, fade=0.85,
          glow=1.5, cool=0.4),
    Shell("flames", form="dome", life=0.45, size=3.7, grow=(0.5, 1), ease=5.5, length=0.85, detail=4, flow=0.8,
          rough=0.7, fade=0.3, glow=0.7, opacity=0.25, heat=0.45),
    Shell("bands", form="dome", life=0.55, size=3.9, grow=(0.5, 1), ease=6.5, length=0.85, detail=5, spin=7, rough=0.55,
          fade=0.3, glow=2, opacity=0.8, heat=1.2),
    Shell("flames", life=0.7, size=4.2, grow=(0.35, 1), ease=5, length=1, profile=(0.92, 1, 1.18), detail=8, flow=1.4,
          rough=0.8, fade=0.2, glow=1.4, opacity=0.8, heat=1.1),
    Particles("flame", offset=(0, 0.3, 0), count=26, life=(0.22, 0.4), size=(0.3, 0.55), volume="ring", radius=2.2,
              speed=(14, 22), focus=0.25, spread=0.15, drag=6.5, stretch=0.07, fade=0.2, glow=1.5, opacity=1, heat=1.1),
    Card("ring", axis="up", offset=(0, 0.9, 0), life=0.3, size=5.4, grow=(0.3, 1), ease=5, width=0.1, rough=0.1,
         glow=2.2),
    Decal("ring", life=0.8, size=4.4, grow=(0.3, 1), ease=5, width=0.22, detail=9, rough=0.9, glow=1.3, opacity=0.6),
    Decal("circle", life=1.5, size=1.7, grow=(0.7, 1), spin=0.5, glow=1.5, opacity=0.5),
    Particles("spark", offset=(0, 0.2, 0), count=220, life=(0.4, 1.2), size=(0.006, 0.018), volume="ring", radius=2,
              speed=(7, 17), focus=0.2, spread=0.2, gravity=3, drag=3.6, bounce=0.4, stretch=0.025, glow=7),
    Card("flash", offset=(0.7, 0.2, 0), life=0.12, size=1.5, stretch=1.5, fade=0.8, glow=3.5),
    replace(DUST, count=24, delay=0.1, radius=3.4, speed=(4, 6)),
    Light(offset=(0, 2.2, 0), life=0.8, size=11, glow=16, importance="essential"),
    Screen("ripple", life=0.5, size=5.5, grow=(0.2, 1), importance="garnish"),
    *QUAKE,
    Limb("palm", offset=(0.7, 0.15, 0), life=1, fade=0.5),
    replace(FLINCH, size=_USUAL_RADIUS * 1.2, life=0.7, glow=1.3),
]
# fmt: on


@look
def dome(element: Element) -> list[Layer]:
    """From the caster's feet, level toward the target."""
    # The element breaks out of the floor all round the rim as the wall passes.
    rim = [replace(each, strands=min(getattr(each, "count", 1), 31)) for each in element.eruption]
    return [*_INHALE, *element.aura, *adjust([*_DOME, *adjust(rim, delay=0.1, orbit=3.5)], cue="finish")]


@recipe(
    element="ice",
    reach=3.1,
    staging=Staging(behind=6.4, beyond=3.0, height=3.7, moment=0.84),
    charge=Param(0.6, 0.05, 10, vary=(0.5, 0.75), doc="seconds of drawing in"),
    radius=Param(_USUAL_RADIUS, 1, 40, vary=(3.7, 4.4), doc="in metres at scale 1"),
)
async def nova(fx: Cast, charge: float, radius: float) -> None:
    """The caster draws everything in, and lets it out as a dome. The hit is at its centre."""
    foot = footing(fx, fx.source)
    fx.spawn(dome, foot, foot + level_direction(fx), seconds=charge, scale=radius / _USUAL_RADIUS)
    await fx.wait(charge)
    fx.emit("release")
    fx.hit(fx.source, power=1.6, hitstop=0.06)

from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Shell, Solids
from emberwire.server import Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, tinted

from .casting import level_direction
from .groundwork import DUST, QUAKE, THROWN, footing

_USUAL_RADIUS = 4.0

# fmt: off
_INHALE = [
    Shell("bands", form="dome", held=True, life=0.04, size=1.15, grow=(2.6, 1), length=1.5, rise=WHOLE, ease=1.2,
          detail=3, spin=-12, rough=0.95, glow=1.3, opacity=0.3),
    Decal("swirl", held=True, life=0.1, size=2, grow=(2, 1), rise=WHOLE, ease=1, spin=-7, glow=1.6, opacity=0.7),
    Particles("spark", offset=(0, 0.1, 0), rate=400, life=0.35, size=(0.006, 0.014), volume="ring", radius=(2.5, 4),
              length=0.8, speed=-4, attract=26, swirl=16, stretch=0.018, rise=0.1, fade=0.2, glow=6, cool=0),
    Card("orb", offset=(0.3, 2.35, 0), held=True, life=0.03, size=0.26, grow=(0.1, 1), rise=WHOLE, ease=1, glow=2.6,
         opacity=1),
    Light(offset=(0, 2, 0), held=True, life=0.05, size=6, rise=WHOLE, glow=9),
    Limb("palm", offset=(0.3, 2.1, 0), held=True, life=0.05, rise=0.2),
]
_SKIN = Shell("glass", form="dome", life=0.15, size=3.6, grow=(0.45, 1), ease=3, length=0.7, detail=3, rough=0.6,
              fade=0.9, glow=0.7, cool=0.2)
_BLAST = [
    Decal("ring", life=0.45, size=4.8, grow=(0.65, 1), ease=7, width=0.3, detail=9, rough=0.9, glow=2, opacity=0.8,
          heat=1.2),
    Shell("flames", life=0.5, size=4.2, grow=(0.7, 1), ease=7, length=1.1, profile=(0.8, 0.98, 1.3), detail=8, flow=1.4,
          rough=0.9, fade=0.2, glow=1.4, opacity=1, heat=0.95),
    Particles("flame", offset=(0, 0.3, 0), count=44, life=(0.22, 0.45), size=(0.3, 0.55), volume="ring", radius=3.2,
              speed=(10, 20), focus=0.22, spread=0.12, drag=7, stretch=0.06, fade=0.2, glow=1.5, opacity=1, heat=1.1),
    Particles("spark", offset=(0, 0.2, 0), count=900, life=(0.3, 1), size=(0.004, 0.011), volume="ring",
              radius=(2.6, 3.6), speed=(5, 18), focus=0.2, spread=0.2, gravity=3, drag=4.5, bounce=0.4, stretch=0.012,
              glow=7),
    Decal("cracks", life=2.2, size=3.8, rise=0.05, detail=3, glow=0.6, opacity=1),
    Card("glow", offset=(0.7, 0.2, 0), life=0.1, size=0.5, fade=0.8, glow=3.5, heat=1.4),
    replace(DUST, count=24, delay=0.1, radius=3.4, speed=(4, 6)),
    Light(offset=(0, 2.2, 0), life=0.7, size=11, glow=20, importance="essential"),
    Screen("ripple", life=0.5, size=5.5, grow=(0.2, 1), importance="garnish"),
    *QUAKE,
    Limb("palm", offset=(0.7, 0.15, 0), life=1, fade=0.5),
    replace(FLINCH, size=_USUAL_RADIUS * 1.2, life=0.7, glow=1.6),
    replace(THROWN, size=_USUAL_RADIUS * 1.2, glow=1.8),
]
_SPIKES = Solids("spike", floor=True, planted=True, count=17, life=(0.3, 0.45), size=(1.7, 2.7), grow=(0.8, 1), ease=8,
                 width=0.6, volume="ring", radius=1.9, focus=0.33, spread=0.08, rise=0.02, fade=0.3, glow=2.2, heat=0.8)
# fmt: on


@look
def dome(element: Element) -> list[Layer]:
    """From the caster's feet, level toward the target."""
    spikes = replace(_SPIKES, material=element.matter)
    # The element breaks out of the floor all round the rim as the wall passes.
    rim = [replace(each, strands=min(getattr(each, "count", 1), 31)) for each in element.eruption]
    blast = [
        *tinted([_SKIN], element),
        *_BLAST,
        spikes,
        *adjust(rim, delay=0.04, orbit=4, scale=0.75),
    ]
    return [*_INHALE, *element.aura, *adjust(blast, cue="finish")]


@recipe(
    element="ice",
    reach=3.1,
    staging=Staging(behind=5.5, beyond=2.2, height=3, aside=4, pitch=24, moment=0.66),
    charge=Param(0.6, 0.05, 10, vary=(0.5, 0.75), doc="seconds of drawing in"),
    radius=Param(_USUAL_RADIUS, 1, 40, vary=(3.7, 4.4), doc="in metres at scale 1"),
)
async def nova(fx: Cast, charge: float, radius: float) -> None:
    """The caster draws everything in, and lets it out as a ring of spikes. The hit is at its centre."""
    foot = footing(fx, fx.source)
    fx.spawn(dome, foot, foot + level_direction(fx), seconds=charge, scale=radius / _USUAL_RADIUS)
    await fx.wait(charge)
    fx.emit("release")
    fx.hit(fx.source, power=1.6, hitstop=0.06)

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Shell, Strip
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import tinted, unstyled

from .fixtures import PROP, fixture, ring_of

_LAMP = (0, 1.35, 0)


@look
def column(element: Element) -> list[Layer]:
    """The target is the top of the beam."""
    # fmt: off
    ray = [
        Strip("beam", held=True, delay=0.25, life=0.4, size=0.2, grow=(1, 0.1), profile=(1, 0.8, 0.1), rise=0.5,
              rough=0.3, flow=0.6, throb=0, glow=1.8, opacity=1),
        Shell("streaks", floor=True, offset=(0, 1.1, 0), held=True, delay=0.25, size=0.5, length=0, rise=0.8, detail=2,
              flow=0.4, spin=0.6, glow=1.2),
        Card("ring", site="head", axis="up", held=True, count=6, window=4.2, delay=0.4, life=4.2, travel=4.2, pace="in",
             size=1, grow=(1.1, 0.45), rise=0.3, width=0.14, rough=0, glow=2),
        Card("orb", floor=True, offset=_LAMP, held=True, life=0.4, size=0.3, grow=(0, 0), rise=0.35, glow=2, opacity=2),
        Card("flash", floor=True, offset=_LAMP, held=True, life=0.3, size=0.5, stretch=4, rise=0.4, glow=1.6),
        Card("glow", floor=True, offset=_LAMP, held=True, size=1.9, rise=0.4, glow=0.5, heat=0.7),
        Light(floor=True, offset=_LAMP, held=True, life=0.6, size=10, rise=0.4, glow=14),
    ]
    return [
        *tinted(ray, element),
        Strip("helix", floor=True, offset=_LAMP, held=True, delay=0.5, count=2, size=0.06, length=6, radius=(0.75, 0.3),
              twist=0.3, spin=-2.2, rise=0.8, glow=1.6),
        Particles("spark", floor=True, offset=_LAMP, rate=110, life=(1, 2.2), size=(0.007, 0.016), volume="ring",
                  radius=(0.2, 0.7), speed=(1, 4), focus=1, stretch=0.05, glow=6),
        Card("circle", floor=True, axis="up", offset=(0, 2.4, 0), held=True, delay=0.6, size=1.5, grow=(0.4, 1.2),
             rise=0.6, spin=0.5, glow=1.8),
        Decal("ring", held=True, count=2, window=2.8, life=2.4, size=3.4, grow=(0.25, 1), ease=1.8, rise=0.2, width=0.1,
              rough=0.2, glow=1.3),
        *adjust(element.gather, scale=1.6, floor=True, offset=_LAMP),
        *adjust(element.aura, scale=0.55, delay=0.5, floor=True, offset=_LAMP, importance="garnish"),
        Decal("sunburst", held=True, life=0.8, size=3.2, rise=0.8, detail=8, spin=0.1, colors=element.palette),
        *adjust(element.spray, scale=1.3, delay=0.25, floor=True, offset=_LAMP),
        *adjust(element.spray, cue="release", floor=True, offset=_LAMP),
    ]
    # fmt: on


# fmt: off
brazier = unstyled(
    ring_of(11, "rock", orbit=0.75, size=(0.15, 0.26), width=1.2),
    fixture("bowl", material="basalt", size=1.15, width=1.9, glow=1.2, heat=0.6),
    fixture("spike", material="metal", offset=(0, 1.05, 0), count=8, size=0.6, width=0.5, volume="ring", radius=0.68,
            focus=0.72, glow=0.5),
)
# fmt: on


@recipe(
    "loop",
    element="light",
    reach=0,
    staging=Staging(actors=False, behind=2.4, beyond=2.8, height=5.6),
    height=Param(14, 5, 200, vary=(14, 14), doc="of the beam, in metres"),
    prop=PROP,
)
async def beacon(fx: Cast, height: float, prop: str) -> None:
    """A column of light to be seen from far away, with rings that climb it."""
    fx.spawn(column, fx.target, fx.beside(fx.target, UP * (height * fx.scale)))
    if prop == "on":
        fx.spawn(brazier, fx.target)
    await fx.until_stopped()

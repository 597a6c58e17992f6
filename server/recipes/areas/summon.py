from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell, Solids
from emberwire.server import UP, Cast, Element, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .casting import level_direction, pointing
from .groundwork import DUST, HOOP, QUAKE, footing, rubble, shifted

_MOUTH = 2.1  # The height of its middle.
_LINGER = 0.6  # The gate stays open this long after it fires.

# fmt: off
_GATE = [
    Card("vortex", axis="forward", held=True, life=0.4, size=2.15, grow=(0.05, 0.1), delay=0.2, rise=0.6, ease=2,
         spin=4, flow=0.6, glow=1.5, opacity=5),
    Card("circle", axis="forward", lead=0.9, delay=0.6, held=True, life=0.25, size=1.3, grow=(1.8, 1.5), rise=0.25,
         spin=2, glow=1.2, importance="garnish"),
    replace(HOOP, axis="forward", lead=0.35, life=0.4, size=0.17, radius=2, rise=0.45),
    Particles("spark", axis="forward", lead=0.2, rate=300, life=(0.35, 0.6), size=(0.006, 0.015), volume="ring",
              radius=(1.5, 2.4), length=2, attract=16, swirl=10, drag=1.5, stretch=0.04, rise=0.15, glow=6),
    Decal("cracks", held=True, life=1.2, size=2.8, rise=0.3, detail=3, glow=1.6, opacity=1),
    replace(DUST, count=12, window=0.3, speed=(2, 4)),
    Light(lead=1.3, held=True, life=0.4, size=9, rise=0.6, glow=16),
]
_ARCH = Solids("rock", axis="forward", count=24, window=0.4, held=True, attached=True, planted=True, size=(0.4, 0.58),
               volume="ring", radius=2.3, rise=0.2, glow=2, heat=0.6)
_POST = Solids("slab", offset=(0, -_MOUTH, 2.9), count=1, held=True, attached=True, planted=True, size=3.9, width=0.65,
               focus=1, rise=0.3, glow=2.6)
_LAUNCH = [
    Card("ring", axis="forward", lead=0.4, count=2, window=0.1, life=0.22, size=3, grow=(0.6, 1), width=0.2, glow=1.6),
    Shell("streaks", axis="forward", life=0.35, size=1.6, length=4.5, profile=(1, 0.9, 0.8), rise=0.1, detail=5,
          flow=2, glow=1.8),
    Screen("shake", life=0.25, glow=0.5),
]
_RAM = [
    Shell("flames", axis="forward", lead=-0.4, life=0.45, size=2, grow=(0.5, 1), ease=5, length=3.8,
          profile=(0.3, 0.8, 1.15), rise=0.12, detail=5, flow=2, rough=0.95, fade=0.2, glow=1.4, opacity=1),
    Card("ring", axis="forward", life=0.4, size=3, grow=(0.35, 1), ease=5, width=0.25, detail=5, rough=0.9, glow=1.8),
    Card("ring", axis="forward", lead=1.5, delay=0.07, life=0.4, size=2.2, grow=(0.35, 1), ease=5, width=0.2, glow=1.5),
    Card("flash", life=0.1, size=2.4, angle=0.3, fade=0.8, glow=3.5),
    Particles("spark", axis="forward", count=300, life=(0.4, 1), size=(0.007, 0.02), speed=(6, 26), focus=0.6,
              gravity=7, drag=3, bounce=0.4, stretch=0.022, glow=7),
    Light(offset=(0, 0.6, 0), life=0.9, size=10, glow=30, importance="essential"),
    replace(FLINCH, life=0.8, glow=1.6),
    DUST,
    *QUAKE,
]
# fmt: on


@look
def gate(element: Element) -> list[Layer]:
    horns = replace(_ARCH, kind="spike", count=13, delay=0.25, window=0.2, size=(0.9, 1.5), radius=2.4)
    frame = [_ARCH, horns, _POST, replace(_POST, offset=(0, -_MOUTH, -2.9))]
    ruin = replace(rubble(element, count=22, size=0.45, speed=1.5, radius=2.3), cue="finish", axis="forward")
    return [*_GATE, *adjust(frame, material=element.matter), ruin]


@look
def mass(element: Element) -> list[Layer]:
    return [
        *_LAUNCH,
        *adjust(element.boulder, scale=1.5),
        *adjust(element.trail, scale=1.7, lead=-0.3),
        replace(DUST, site="head", count=0, rate=36, radius=0.5, speed=(2, 4)),
        Light(site="head", lead=1.5, held=True, life=0.06, size=9, glow=16),
    ]


@look
def ram(element: Element) -> list[Layer]:
    pieces = replace(rubble(element, count=18, size=0.34, speed=9), axis="forward", spread=0.4)
    return [*_RAM, pieces, *adjust(element.burst, scale=1.3), *shifted(adjust(element.mark, scale=1.4), ahead=0.8)]


@recipe(
    steerable=True,
    element="water",
    staging=Staging(behind=2.8, beyond=2.6, height=5.7, moment=1.34),
    charge=Param(1.1, 0.2, 10, vary=(1, 1.3), doc="seconds that the gate takes to open"),
    speed=Param(15, 1, 200, vary=(13, 18), doc="metres a second"),
    size=Param(1.0, 0.2, 5, vary=(0.9, 1.1), doc="of the gate and what comes out, as a multiple"),
)
async def summon(fx: Cast, charge: float, speed: float, size: float) -> None:
    """A great gate opens behind the caster and fires a huge mass."""
    ahead = level_direction(fx)
    # Off to one side, so that the mass clears the caster and a camera square on to the fight sees into the gate.
    aside = (Vec(ahead.z, 0, -ahead.x) * 3.4 - ahead * 0.9 + UP * _MOUTH) * (size * fx.scale)
    mouth = footing(fx, fx.source) + aside
    fx.spawn(pointing, fx.hand, fx.target, seconds=charge + _LINGER)
    fx.spawn(
        gate,
        mouth,
        mouth + (fx.where(fx.target) - mouth).at_height(0).unit(ahead),
        seconds=charge + _LINGER,
        scale=size,
    )
    await fx.wait(charge)
    fx.emit("release")
    if fx.follow is None:
        # The flight is timed from the caster, since where the gate stands depends on the scale.
        speed *= max((fx.where(fx.target) - mouth).length, 1e-3) / max(fx.distance, 3)
    point = await fx.missile(mouth, fx.target, speed=min(max(speed, 1e-3), 1e6), scale=size, look=mass)
    fx.impact(point, power=2.4, scale=size, look=ram)

from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Element, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH, tinted

from ..shots.flight import Shot
from .casting import calling_down, level_direction
from .groundwork import CLOUD, DUST, QUAKE, THROWN, footing, rubble, shed

_LENGTH = 5.2
_BITE = 1.1  # How far the point goes on past where it strikes.
_LOW = 0.6  # It strikes this far under the target's middle, and throws it up.
_STUCK = 0.75  # Seconds for which it stands in the floor.
_LINGER = 0.5  # The caster holds the pose this long after it is thrown.

# fmt: off
_GATE = [
    Card("circle", axis="forward", held=True, life=0.9, size=1.7, grow=(0.5, 1), rise=0.4, spin=1, glow=2, opacity=1),
    Particles("smoke", axis="forward", lead=-0.6, rate=34, life=(0.6, 0.9), size=(0.5, 0.85), grow=(0.6, 1.1),
              volume="ring", radius=(0.6, 1.6), swirl=5, drag=2, spin=1, rise=0.15, colors=CLOUD, glow=0, opacity=3,
              cool=0),
    Particles("spark", axis="forward", rate=500, life=(0.35, 0.6), size=(0.005, 0.013), volume="ring",
              radius=(1.2, 2), length=2, attract=16, swirl=10, drag=1.5, stretch=0.03, rise=0.15, glow=6),
    Light(lead=2, offset=(0, 0, 1), held=True, life=0.4, size=9, rise=0.6, glow=14),
]
_HALO = Solids("crystal", axis="out", about="forward", count=12, strands=12, orbit=1.65, revolve=0.7, window=0.35,
               held=True, attached=True, planted=True, size=0.75, width=0.8, focus=1, rise=0.15, glow=1.5)
_SWORD = Solids("blade", axis="forward", count=1, held=True, attached=True, planted=True, size=_LENGTH, width=2.1,
                focus=1, material="stone", glow=1, heat=0.25, cool=0)
# The element burns along both edges, and in the writing on both faces.
_EDGES = Strip("beam", axis="forward", count=2, strands=2, about="forward", orbit=0.46, phase=1.57, held=True,
               lead=_LENGTH * 0.2, life=0.02, size=0.15, length=_LENGTH * 0.7, profile=(1.3, 1, 0.6), throb=0, flow=-3,
               rough=0.4, glow=2.2, opacity=1.5)
_WRITING = replace(_EDGES, texture="runes", orbit=0.25, phase=0, lead=_LENGTH * 0.24, size=0.22,
                   length=_LENGTH * 0.58, profile=(1, 1, 0.8), glow=3)
_WAKE = Strip("ribbon", site="head", pace="in", lead=-_LENGTH * 0.8, count=2, strands=2, orbit=1.1, about="forward",
              phase=1.57, held=True, life=0.2, size=0.14, length=0.25, rough=0.1, glow=1.8, opacity=1)
_CROWN = Shell("flames", floor=True, offset=(1.1, 0, -0.8), life=0.5, size=2.4, grow=(0.7, 1.1), ease=6, length=4,
               profile=(0.45, 0.55, 1.3), detail=4, flow=1.6, rough=0.95, fade=0.2, glow=1.6, opacity=0.7, heat=1.05)
_CRATER = [
    Particles("spark", floor=True, offset=(0, 0.2, 0), count=650, life=(0.4, 1.3), size=(0.004, 0.011), volume="ring",
              radius=(1.6, 2.5), length=0.5, speed=(4, 24), focus=0.58, spread=0.25, gravity=9, drag=3, bounce=0.4,
              stretch=0.01, glow=7),
    Card("glow", offset=(0, -0.1, 0.6), life=0.12, size=1.2, fade=0.7, glow=4, heat=1.4),
    Decal("cracks", life=3, size=3.4, rise=0.04, detail=3, glow=2.4, opacity=1),
    Solids("slab", material="stone", floor=True, planted=True, count=11, life=(1.3, 1.6), size=(0.8, 1.5), width=1.4,
           volume="ring", radius=1.5, focus=0.48, spread=0.15, rise=0.03, fade=0.15, glow=0),
    Light(offset=(0, 1.2, 0.8), life=0.8, size=10, glow=30, importance="essential"),
    replace(FLINCH, life=0.8, glow=1.2),
    replace(THROWN, life=0.9, glow=2.4),
    DUST,
    *QUAKE,
]
# fmt: on


def _sword(element: Element, *, hilt: float) -> list[Layer]:
    """Its hilt is this many metres ahead of the site."""
    layers = [_SWORD, *tinted([_EDGES, _WRITING], element)]
    return [replace(layer, lead=layer.lead + hilt) for layer in layers]


@look
def gate(element: Element) -> list[Layer]:
    """The sword is drawn out of it in light, and then it is there."""
    sword, *lights = _sword(element, hilt=0)
    return [*_GATE, _HALO, replace(sword, delay=0.5, rise=0.02), *adjust(lights, delay=0.15, rise=0.35)]


@look
def mass(element: Element) -> list[Layer]:
    return [
        *adjust(_sword(element, hilt=-_LENGTH), site="head", pace="in"),
        *tinted([_WAKE], element),
        *adjust(shed(element), scale=1.3, lead=-_LENGTH * 0.6, pace="in"),
        Screen("shake", life=0.25, glow=0.5),
        Light(site="head", offset=(0, 0.6, 1), held=True, life=0.06, size=9, glow=16),
    ]


@look
def ram(element: Element) -> list[Layer]:
    """The sword stands in its crater, and then falls to pieces."""
    pieces = rubble(element, count=22, size=0.34, speed=2, radius=0.2)
    return [
        *adjust(_sword(element, hilt=_BITE - _LENGTH), held=False, life=_STUCK, fade=0.05),
        replace(pieces, delay=_STUCK - 0.04, axis="back", length=_LENGTH - _BITE, focus=0),
        _CROWN,
        # Some elements thin a wall almost to nothing, and this one must have a body.
        *tinted([replace(_CROWN, life=0.3, size=2, length=3.4, detail=3, glow=1.4, opacity=1.2)], element),
        *_CRATER,
        rubble(element, count=16, size=0.26, speed=10, radius=1),
        *adjust(element.eruption, floor=True, offset=(1.4, 0, -1.2), strands=7, orbit=1),
        *adjust(element.mark, scale=1.4),
    ]


_HURLED = Shot(mass, ram)


@recipe(
    steerable=True,
    element="light",
    staging=Staging(behind=3, beyond=3, height=6.4, moment=1.54),
    charge=Param(1.1, 0.2, 10, vary=(1, 1.3), doc="seconds that the gate takes to open"),
    speed=Param(15, 1, 200, vary=(13, 18), doc="metres a second"),
    size=Param(1.0, 0.2, 5, vary=(0.9, 1.1), doc="of the gate and what comes out, as a multiple"),
)
async def summon(fx: Cast, charge: float, speed: float, size: float) -> None:
    """A gate opens in the sky and hurls a colossal sword."""
    ahead, metre = level_direction(fx), size * fx.scale
    # Off to one side, so that a camera square on to the fight sees into the gate.
    mouth = footing(fx, fx.source) + (Vec(ahead.z, 0, -ahead.x) * 2.8 - ahead * 0.8 + UP * 4.4) * metre
    line = fx.where(fx.target) - UP * (_LOW * fx.scale) - mouth
    slant = line.unit(ahead)
    fx.spawn(calling_down, fx.hand, fx.target, seconds=charge + _LINGER)
    fx.spawn(gate, mouth, mouth + slant, seconds=charge, scale=size)
    await fx.wait(charge)
    fx.emit("release")
    tip = mouth + slant * min(_LENGTH * metre, line.length * 0.8)
    await _HURLED.fire(fx, tip, speed=speed, power=2.4, scale=size, lift=-_LOW)

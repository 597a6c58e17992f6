import math
from dataclasses import replace

from emberwire.protocol.layers import Card, Decal, Layer, Light, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, Vec, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..areas.casting import pointing
from ..areas.groundwork import DUST, HOOP, QUAKE, aimed, footing, shifted

_RADIUS, _HEIGHT, _BARS = 1.35, 2.4, 8
_ROOF = 0.9
_GAP = 1.4  # The bearing of a gap between bars, through which a camera beside the fight sees the target.
_SHUT = 0.75  # When the roof closes.
_AIM, _THRUST = 0.3, 0.09  # A round of blades hangs for this long, and then stabs.
_ROUND = 0.3
_TILTS = (math.pi - 0.12, 0.45, math.pi - 0.85)  # Of each round. One past a quarter turn comes in between the others.


def _bar(matter: str, number: int) -> list[Layer]:
    """A post that shoots up from the floor, and the rafter that then closes from its top."""
    bearing, delay = _GAP + math.tau * (number + 0.5) / _BARS, 0.12 + number * 0.04
    foot = Vec(math.cos(bearing), 0, math.sin(bearing)) * _RADIUS
    # fmt: off
    post = Solids("rod", material=matter, delay=delay, count=1, held=True, attached=True, planted=True, size=_HEIGHT,
                  width=0.5, focus=1, rise=0.08, glow=2)
    rafter = replace(post, kind="spike", axis="forward", delay=delay + 0.25, size=math.hypot(_RADIUS, _ROOF),
                     width=0.45)
    # fmt: on
    inward, pitch = bearing + math.pi, math.atan2(_ROOF, _RADIUS)
    return [
        replace(post, offset=foot),
        aimed(rafter, foot + UP * (_HEIGHT - 0.05), bearing=inward, pitch=pitch, height=_HEIGHT),
    ]


# fmt: off
_HOOP = replace(HOOP, radius=_RADIUS + 0.12)
_FITTINGS = [
    replace(_HOOP, offset=(0, 0.3, 0), delay=0.2),
    replace(_HOOP, offset=(0, _HEIGHT - 0.1, 0), delay=0.4, spin=-1),
    Shell("streaks", held=True, life=0.1, size=_RADIUS, length=_HEIGHT, rise=0.4, detail=3, flow=0.4, glow=0.8),
    Card("flash", offset=(0, _HEIGHT + _ROOF, 0), delay=_SHUT - 0.03, life=0.2, size=1.1, fade=0.8, glow=3.5),
    Decal("circle", held=True, life=0.7, size=_RADIUS + 0.5, grow=(0.8, 1.2), rise=0.25, glow=1.1, opacity=0.6),
    replace(DUST, delay=0.15, window=0.35, count=14, radius=_RADIUS, speed=(1, 2.5)),
    Light(offset=(0, 2.1, 0), held=True, life=0.1, size=7, rise=0.5, glow=10),
]
_BLADES = Solids("blade", axis="in", offset=(0, 1.1, 0), count=3, strands=3, orbit=(4.3, 2.9), travel=_AIM + _THRUST,
                 pace="in", held=True, attached=True, planted=True, size=3, width=0.7, focus=1, rise=0.08, glow=0.8)
_EDGES = Strip("beam", axis="in", offset=(0, 1.1, 0), count=3, strands=3, orbit=(3.7, 2.3), travel=_AIM + _THRUST,
               pace="in", held=True, life=0.05, size=0.05, length=2.3, rise=0.2, rough=0, throb=0, glow=2.5)
_THROUGH = replace(_EDGES, delay=_AIM + _THRUST, held=False, orbit=2.3, life=0.16, size=0.15, length=5, rise=0.02,
                   profile=(0.2, 1, 0.1))
_STAB = [
    Screen("shake", life=0.12, glow=0.25, importance="garnish"),
    replace(FLINCH, offset=(0, 1, 0), axis="down", life=0.3, glow=0.8),
]
_BURST = [
    # The ghost of the cage flies apart with it.
    Strip("beam", count=_BARS, strands=_BARS, orbit=(_RADIUS, 3.2), travel=0.3, pace="out", life=0.3, size=0.16,
          length=3.2, profile=(0.3, 1, 0.1), throb=0, glow=2.2, opacity=0.8),
    *(replace(_HOOP, offset=(0, up, 0), held=False, life=0.4, rise=0, travel=0.4, pace="out", tighten=2.4)
      for up in (0.3, _HEIGHT)),
    Light(offset=(0, 1.4, 0), life=0.7, size=9, glow=26, importance="essential"),
    replace(FLINCH, offset=(0, 1, 0), axis="up", life=0.7, glow=1.3),
    DUST,
    *QUAKE,
]
# fmt: on


@look
def cage(element: Element) -> list[Layer]:
    # fmt: off
    bars = Solids("rod", material=element.matter, count=20, life=(1.2, 1.8), size=(0.6, 1.3), width=0.9, volume="ring",
                  radius=_RADIUS, length=_HEIGHT, speed=(3, 8), focus=0.25, gravity=13, bounce=0.3, spin=9, fade=0.15,
                  glow=1.6, cool=1.2)
    # fmt: on
    ending = [*_BURST, bars, *shifted(adjust(element.burst, scale=0.9), up=1.1), *element.mark]
    standing = [layer for number in range(_BARS) for layer in _bar(element.matter, number)]
    return [*standing, *_FITTINGS, *adjust(ending, cue="finish")]


def _round(tilt: float) -> Look:
    @look
    def blades(element: Element) -> list[Layer]:
        wound = [*_STAB, *shifted(adjust(element.spray, scale=0.9), up=1.1)]
        return [*adjust([_BLADES, _EDGES, _THROUGH], tilt=tilt), *adjust(wound, delay=_AIM + _THRUST)]

    return blades


_ROUNDS = [_round(tilt) for tilt in _TILTS]


@recipe(
    element="ice",
    staging=Staging(beyond=2.8, height=4.0, moment=1.95),
    stabs=Count(3, 1, 3, vary=(2, 3), doc="rounds of blades"),
    hold=Param(0.45, 0.1, 60, vary=(0.4, 0.6), doc="seconds from the last stab until it bursts"),
    radius=Param(_RADIUS, 0.4, 15, vary=(1.35, 1.6), doc="of the cage, in metres at scale 1"),
)
async def prison(fx: Cast, stabs: int, hold: float, radius: float) -> None:
    """A cage assembles round the target, blades stab through its bars, and it bursts."""
    foot, size = footing(fx, fx.target), radius / _RADIUS
    left = _AIM + _THRUST + (stabs - 1) * _ROUND + hold
    fx.spawn(pointing, fx.hand, fx.target, seconds=_SHUT + left)
    fx.spawn(cage, foot, foot + UP * (_HEIGHT * size * fx.scale), seconds=_SHUT + left, scale=size)
    await fx.wait(_SHUT)
    fx.emit("release")

    async def stab(number: int) -> None:
        await fx.wait(number * _ROUND)
        fx.spawn(_ROUNDS[number], foot, seconds=left - number * _ROUND, scale=size)
        await fx.wait(_AIM + _THRUST)
        fx.hit(foot + UP, role="link" if number else "first", power=0.5, direction=-UP, hitstop=0 if number else 0.03)

    for number in range(stabs):
        fx.fork(stab(number))
    await fx.wait(left)
    fx.hit(foot + UP, power=1.6, direction=UP, hitstop=0.08)

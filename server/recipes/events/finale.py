import functools
from dataclasses import replace

from emberwire.protocol.layers import (
    WHOLE,
    Card,
    Decal,
    Layer,
    Light,
    Limb,
    Palette,
    Particles,
    Screen,
    Shell,
    Solids,
    Strip,
)
from emberwire.server import UP, Cast, Count, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from ..areas.blasting import BILLOW, LAUNCHED, SPARKS, crater, crust, jets, rolling, sooty, streamers
from ..areas.groundwork import rubble

_BETWEEN = 0.15  # Seconds between chained blasts.
_BLASTS = (
    (-2.0, 0.5, 1.2), (2.1, 1.3, -0.6), (-1.0, 2.4, -0.8), (1.5, 0.4, 1.8),
    (0.6, 2.4, 0.6), (-1.9, 0.7, -0.9), (2.2, 1.7, 0.9), (0.2, 0.3, -2.0),
)  # fmt: skip
_RAYS = ((3, 0.75), (3, -0.7), (4, 0.25), (2, -1.25), (5, -0.3), (2, 1.2))  # How many, and their lean.
_STILLNESS = 0.16  # Between the implosion and the blast.
_NIGHT = Palette("#0c0a12", "#060509", "#020203")
_WHITE = Palette("#f4f2ee", "#f4f2ee", "#f4f2ee")
# Rings of rays: how many, their lean above the level, their length, and how far the ring is turned.
_SUNBURST = ((6, 0.1, 5.8, 0.5), (5, 0.42, 6.0, 0.2), (6, 0.75, 6.6, 0.6), (3, 1.2, 5.8, 0.9))


def _rays(count: int, tilt: float, delay: float) -> list[Layer]:
    """Shafts that widen outward. The slightest orbit gives each its own direction."""
    # fmt: off
    shafts = [
        Strip("beam", size=0.15, length=6.5, profile=(0.2, 1, 0), throb=0, rough=0.1, glow=2.6, heat=1.1),
        Shell("streaks", size=0.9, length=8, profile=(0.03, 0.5, 1), detail=1, flow=0.4, rough=0.8, glow=3),
    ]
    return adjust(shafts, site="target", axis="out", count=count, strands=count, orbit=0.01, about="forward", tilt=tilt,
                  revolve=0.15, held=True, delay=delay, rise=0.1, life=0.45, grow=(1, 0.3))
    # fmt: on


@look
def sentence(element: Element) -> list[Layer]:
    """A great seal opens under the target, and rays break out of it one by one."""
    # fmt: off
    return [
        Decal("circle", site="target", held=True, life=1.1, size=4, grow=(0.7, 1.1), rise=0.6, spin=0.5, glow=1.6,
              opacity=0.7),
        *(layer for number, (count, tilt) in enumerate(_RAYS) for layer in _rays(count, tilt, 0.15 + 0.16 * number)),
        Card("flash", site="target", held=True, life=0.1, size=1.3, grow=(0.1, 1), rise=0.8, ease=1, glow=3.5),
        Particles("spark", site="target", floor=True, rate=700, life=(0.5, 1.1), size=(0.007, 0.016), volume="ring",
                  radius=(1, 4), speed=(0.5, 3), focus=1, gravity=-4, stretch=0.04, rise=0.1, glow=5),
        Solids("rock", material=element.matter, site="target", floor=True, rate=22, life=(1, 1.5), size=(0.06, 0.22),
               volume="ring", radius=(1.2, 3.8), gravity=-3, spin=3, rise=0.15, fade=0.25, glow=1.5,
               importance="garnish"),
        Decal("circle", held=True, life=0.5, size=1.2, rise=0.3, spin=-1, glow=1.4, opacity=0.4, importance="garnish"),
        *adjust(element.gather, offset=(0.3, 1.1, 0)),
        Light(site="target", offset=(-0.8, 1, 0.8), held=True, life=0.25, size=9, rise=0.8, glow=12),
        Limb("palm", offset=(0.3, 1.1, 0), held=True, life=0.3, rise=0.2),
        Limb("fist", cue="finish", offset=(0.8, 0.2, 0), life=2.6, rise=0.1, fade=0.3),
        replace(FLINCH, site="target", axis="up", held=True, rise=0.5, glow=0.6),
    ]
    # fmt: on


@functools.cache
def _chained(blasts: int) -> Look:
    def layers(element: Element) -> list[Layer]:
        # fmt: off
        blast = [
            *rolling(element, replace(BILLOW, count=15, life=(0.3, 0.55), size=(0.55, 0.9), radius=0.6, speed=(2, 7),
                                      drag=6), heat=1.35),
            replace(SPARKS, count=220, life=(0.2, 0.6), radius=(0.4, 1.3), speed=(4, 14)),
            *adjust(element.spray, scale=1.4),
        ]
        # fmt: on
        spots = enumerate(_BLASTS[:blasts])
        return [
            *(layer for number, spot in spots for layer in adjust(blast, delay=number * _BETWEEN, offset=spot)),
            Light(offset=(0, 1.5, 1), life=blasts * _BETWEEN + 0.2, size=10, glow=16, fade=0.3, flicker=0.2),
            Screen("shake", life=blasts * _BETWEEN + 0.1, glow=0.45, fade=0.2),
        ]

    return look(layers)


def _detonation(element: Element) -> list[Layer]:
    """A sunburst that is whole within the hit-stop, and then burns out from the middle to show the victim."""
    # fmt: off
    shell = replace(BILLOW, offset=(0, 0.5, 0), count=54, life=(0.22, 0.5), size=(0.7, 1.2), radius=(2, 3),
                    speed=(4, 10), focus=0.15, drag=5, stretch=0.03, heat=0.5)
    surge = replace(BILLOW, floor=True, offset=(0, 0.25, 0), count=64, life=(0.3, 0.7), size=(0.35, 0.7), volume="ring",
                    radius=(2.6, 3.6), speed=(2, 6), drag=5, cool=0.8)
    return [
        Card("fireball", life=0.036, size=2, fade=0.1, colors=_WHITE, glow=1.2, opacity=20, heat=2, cool=0),
        Card("rays", life=0.036, size=9, detail=26, width=0.022, fade=0.1, colors=_WHITE, glow=1.2, opacity=20, heat=2),
        Card("fireball", life=0.15, size=1.4, detail=4, fade=0.4, colors=element.palette, glow=2, opacity=12, heat=2,
             cool=0.1),
        Card("glow", life=0.25, size=6, glow=1.2),
        Card("flash", life=0.2, size=0.5, stretch=14, glow=3, fade=0.9),
        *(jets(count=count, tilt=tilt, length=length, width=1.05, life=0.3, phase=phase)
          for count, tilt, length, phase in _SUNBURST),
        sooty(element, shell),
        crust(element, Card("fireball", offset=(0, 0.3, 0), count=9, strands=9, orbit=(3, 4.3), tilt=0.6, travel=0.5,
                            pace="out", radius=0.7, life=(0.4, 0.7), size=(0.5, 0.95), grow=(0.9, 1.2), fade=0.3)),
        sooty(element, surge),
        streamers(element, count=7, tilt=0.45, reach=6.3),
        streamers(element, count=5, tilt=0.95, reach=5.6, phase=0.5),
        replace(SPARKS, count=2800, life=(0.4, 1.8), size=(0.005, 0.016), radius=(1, 5.2), speed=(3, 18), focus=0.2,
                drag=3),
        Particles("mote", offset=(0, 1.5, 0), count=1500, delay=0.25, window=0.5, life=(1, 2.2), size=(0.008, 0.022),
                  radius=(1, 4.5), speed=(0.2, 1.5), gravity=1.6, drag=1.5, curl=2.5, glow=6, flicker=0.7),
        replace(rubble(element, count=34, size=0.26, speed=9), radius=(2, 4), offset=(0, 1.2, 0), length=2.2),
        crater(element, radius=2.3, size=0.42),
        *adjust(element.burst, scale=1.1, offset=(0, 2.2, 0)),
        *adjust(element.flourish, scale=2),
        *adjust(element.mark, scale=2.4),
        Light(offset=(0, 1.5, 0), life=1.3, size=16, glow=40, importance="essential"),
        Screen("ripple", life=0.6, size=7, grow=(0.1, 1), glow=1.3),
        Screen("shake", life=0.8, glow=1.5),
        Screen("zoom", life=0.1, glow=0.4, importance="garnish"),
        Screen("fringe", life=0.2, glow=0.5, importance="garnish"),
        Screen("flash", life=0.045, fade=0.3, glow=0.45),
        replace(LAUNCHED, life=1.4),
        replace(FLINCH, life=1.5, glow=2.5),
    ]
    # fmt: on


@look
def implosion(element: Element) -> list[Layer]:
    """Everything falls into a hole that shrinks to nothing, and then comes back out."""
    # fmt: off
    return [
        Card("void", held=True, life=0.03, size=0.45, grow=(8, 1), rise=WHOLE, ease=0.5, spin=7, flow=2, glow=2.4,
             opacity=6),
        Card("glow", held=True, life=0.05, size=5.5, rise=0.15, colors=_NIGHT, glow=0, opacity=2.5),
        Card("ring", held=True, count=2, window=0.3, life=0.2, size=5, grow=(1, 0.08), ease=0.7, rise=0.15, fade=0.1,
             width=0.05, rough=0.6, glow=1.8),
        Decal("swirl", held=True, life=0.05, size=2, grow=(2.4, 1), rise=WHOLE, ease=1, spin=7, glow=1.8, opacity=1),
        Particles("spark", rate=1800, life=(0.14, 0.2), size=(0.006, 0.018), radius=(3.2, 5.5), speed=-7, attract=50,
                  swirl=25, attached=True, stretch=0.03, rise=0.06, fade=0.3, glow=6, cool=0),
        Light(held=True, life=0.05, size=6, glow=5),
        replace(FLINCH, axis="back", held=True, life=0.05, rise=0.2),
        Card("flash", cue="finish", life=_STILLNESS, size=0.3, stretch=2, grow=(0.5, 3), ease=0.4, fade=0,
             colors=element.palette, glow=30, opacity=20),
        # Only the air close by goes black round the cracks: a whole dark frame would get past the limit on flashes.
        Card("glow", cue="finish", life=_STILLNESS, size=4.5, fade=0, colors=_NIGHT, glow=0, opacity=12),
        Card("rays", cue="finish", delay=_STILLNESS - 0.05, life=0.05, size=6, detail=13, width=0.008, fade=0,
             colors=_WHITE, glow=10, opacity=20),
        *adjust(_detonation(element), cue="finish", delay=_STILLNESS),
    ]
    # fmt: on


@recipe(
    staging=Staging(behind=1.2, beyond=5.6, height=7.1, aside=4.4, pitch=8, moment=2.45),
    charge=Param(1.0, 0, 6, vary=(0.9, 1.2), doc="seconds in which the rays break out"),
    blasts=Count(4, 1, len(_BLASTS), vary=(4, 6), doc="chained blasts before the implosion"),
    collapse=Param(0.6, 0.1, 4, vary=(0.5, 0.75), doc="seconds that the implosion takes"),
)
async def finale(fx: Cast, charge: float, blasts: int, collapse: float) -> None:
    """Rays break out of the target, blasts chain round it, and all of it implodes and detonates."""
    fx.spawn(sentence, fx.source, fx.target, seconds=charge + _BETWEEN / 2)
    await fx.wait(charge)
    fx.emit("release")
    fx.spawn(_chained(blasts), fx.target, fx.beside(fx.target, fx.direction), seconds=0)
    for number in range(blasts):
        fx.hit(fx.target, role="link" if number else "first", power=0.4)
        await fx.wait(_BETWEEN)
    point = fx.where(fx.target)
    fx.spawn(implosion, point, point + fx.direction, seconds=collapse)
    await fx.wait(collapse + _STILLNESS)
    fx.hit(point, role="final", power=2.7, direction=fx.direction + UP * 0.8, hitstop=0.1)

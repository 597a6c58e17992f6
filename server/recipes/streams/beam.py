from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Screen, Shell, Strip
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

_REACH = 0.07  # Seconds for the ray to arrive, at any distance.
_LENSES = ((0.2, 0.95, 2), (0.75, 0.66, -3), (1.25, 0.42, 4))  # How far ahead of the hand, radius and spin.


@look
def focusing(element: Element) -> list[Layer]:
    """Lenses slide out like a telescope, and rays shrink into the palm."""
    # fmt: off
    return [
        *(Card("circle", axis="forward", lead=lead, held=True, delay=lead * 0.2, life=0.08, size=size, grow=(0.3, 1),
               rise=0.22, spin=spin, glow=2, opacity=0.6) for lead, size, spin in _LENSES),
        Card("rays", held=True, count=2, window=0.24, life=0.22, size=1.7, grow=(1, 0.15), ease=1, rise=0.08, detail=9,
             width=0.022, fade=0.2, glow=2.2),
        Card("orb", held=True, life=0.05, size=0.26, grow=(0.1, 1), rise=WHOLE, ease=1, glow=2.6, opacity=2),
        Strip("beam", held=True, delay=0.3, life=0.03, size=0.014, rise=0.15, throb=0, rough=0, glow=3),
        *element.gather,
        Light(held=True, life=0.1, size=5, rise=WHOLE, glow=8),
        Limb("palm", lead=-0.25, held=True, life=0.2, rise=0.15),
    ]
    # fmt: on


def _surge(element: Element) -> list[Layer]:
    """The ray swells for its last blow, swallows the target and runs on past it."""
    # fmt: off
    swell = Strip("beam", life=0.32, size=0.42, grow=(1, 0.1), ease=1.2, profile=(0.6, 1, 1.2), throb=0.4, rough=0.35,
                  flow=6, fade=0.2, glow=2.2, opacity=2, heat=1.05, cool=0.3)
    beyond = replace(swell, site="target", axis="forward", lead=-1.2, length=4.2, rise=0.05, profile=(1.3, 1.3, 0))
    return [
        swell,
        beyond,
        *adjust([swell, beyond], life=0.42, size=0.95, rough=1.5, detail=12, glow=1.1, opacity=1.4, heat=0.4),
        *(Card("ring", site="head", run=(share, share), axis="forward", delay=share * 0.06, life=0.42,
               size=0.7 + share, grow=(0.45, 1), width=0.16, detail=3, glow=2, opacity=0.6)
          for share in (0.2, 0.5, 0.8, 1.1)),
        Card("lines", site="middle", axis="along", life=0.3, size=1.3, stretch=2, detail=14, width=0.025, flow=-4,
             glow=2.2),
        Particles("spark", site="line", axis="forward", count=450, delay=0.1, life=(0.4, 1.1), size=(0.005, 0.013),
                  radius=0.4, speed=(1, 9), focus=0.6, drag=3, curl=4, stretch=0.025, glow=6, flicker=0.5),
        *adjust(element.burst, site="target", scale=0.85, delay=0.04),
        Light(site="target", lead=-1, life=0.7, size=9, glow=28, importance="essential"),
        Screen("shake", site="target", life=0.35, glow=0.9),
        Screen("zoom", site="target", life=0.12, glow=0.3, importance="garnish"),
        replace(FLINCH, site="target"),
    ]
    # fmt: on


@look
def ray(element: Element) -> list[Layer]:
    # fmt: off
    splash = [
        Card("flash", lead=-0.4, held=True, life=0.08, size=0.9, angle=0.2, glow=4, opacity=1.5, flicker=0.3),
        Shell("flames", axis="forward", lead=-0.55, held=True, life=0.1, size=1.35, length=1.9, profile=(0, 0.65, 1),
              rise=0.08, detail=4, flow=3.5, rough=0.9, glow=1.5, opacity=0.8),
        Particles("spark", axis="forward", lead=-0.4, rate=800, life=(0.25, 0.7), size=(0.006, 0.017), volume="ring",
                  speed=(4, 12), focus=0.42, spread=0.25, gravity=9, drag=2, bounce=0.4, stretch=0.018, glow=8,
                  cool=0.7),
        *adjust(element.mark, scale=0.9, rise=0.6, attached=False),
        Light(offset=(-0.9, 0.2, 0), held=True, life=0.15, size=7, glow=13, flicker=0.2),
        replace(FLINCH, held=True, life=0.1, glow=0.6),
    ]
    return [
        Strip("beam", held=True, life=0.14, size=0.21, grow=(1, 0.1), rise=_REACH, throb=0.4, rough=0.15, flow=5,
              glow=3, opacity=2, heat=1.1, cool=0),
        Strip("beam", held=True, life=0.22, size=0.52, grow=(1, 0.3), rise=_REACH, throb=0.5, rough=0.9, flow=4,
              detail=10, glow=1.1, opacity=1.4, heat=0.5),
        Strip("helix", held=True, count=2, life=0.14, size=0.055, rise=0.14, radius=(0.3, 0.5), twist=0.5, spin=-17,
              rough=0.6, flow=3, glow=2.2, heat=0.85),
        Card("ring", site="head", axis="forward", held=True, count=2, window=0.5, travel=0.4, life=0.4, size=0.62,
             fade=0.1, width=0.2, detail=2, rough=0.2, glow=2),
        *adjust(element.stream, scale=0.75),
        *(Card("circle", axis="forward", lead=lead, held=True, life=0.35, size=size, grow=(1, 1.5), spin=spin * 2,
               glow=2, opacity=0.6) for lead, size, spin in _LENSES),
        Card("flash", held=True, life=0.1, size=0.6, angle=0.785, glow=3, flicker=0.3),
        Decal("ring", offset=(-0.7, 0, 0), held=True, count=2, window=0.5, life=0.45, size=1.9, grow=(0.35, 1),
              width=0.2, rough=0.8, glow=1.1, importance="garnish"),
        Light(lead=1, held=True, life=0.15, size=6, glow=10, flicker=0.15),
        Limb("palm", lead=-0.1, held=True, life=0.8),
        Screen("shake", held=True, life=0.1, glow=0.22),
        *adjust(splash, site="target", delay=_REACH),
        *adjust(_surge(element), cue="finish"),
    ]
    # fmt: on


@recipe(
    element="light",
    staging=Staging(beyond=3, moment=1.05),
    charge=Param(0.55, 0, 5, vary=(0.45, 0.7), doc="seconds before the ray"),
    duration=Param(1.0, 0.2, 30, vary=(0.85, 1.25), doc="seconds that the ray is held"),
    ticks=Count(5, 1, 200, vary=(4, 6), doc="hits while it is held, before the closing blast"),
)
async def beam(fx: Cast, charge: float, duration: float, ticks: int) -> None:
    """A held ray that ticks on its target and closes with a blast."""
    fx.spawn(focusing, fx.hand, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    fx.spawn(ray, fx.hand, fx.target, seconds=duration)
    await fx.wait(_REACH)
    for tick in range(ticks):
        fx.hit(fx.target, role="tick" if tick else "first", power=0.25)
        await fx.wait((duration - _REACH) / ticks)
    fx.hit(fx.target, role="final", power=1.5, hitstop=0.07)

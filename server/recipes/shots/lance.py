from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Layer, Light, Limb, Particles, Screen, Shell, Solids, Strip
from emberwire.server import UP, Cast, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH

from .flight import Shot

_CHEST = 0.4  # Metres above the target's middle.
_OVERHEAD = 1.25  # Metres above the caster's middle.
_POINT = 1.5  # Metres from the spear's grip to its point.


def _spear(element: Element, *, rise: float = 0.0, site: str = "source") -> list[Layer]:
    # fmt: off
    blade = Solids("crystal", material=element.matter, site=site, axis="forward", lead=_POINT - 1.2, count=1, held=True,
                   attached=True, planted=True, focus=1, size=1.2, width=1.7, glow=2.5)
    return [
        replace(blade, rise=rise / 8, spin=9),
        replace(blade, rise=rise / 8, axis="back", size=2.1, width=0.3),
        replace(blade, rise=rise / 8, axis="back", lead=0.5, count=4, volume="ring", focus=0.66, size=0.7, width=0.8),
        Strip("beam", site=site, axis="back", lead=_POINT + 0.4, held=True, life=0.05, rise=rise, size=0.24, length=4.2,
              profile=(0.8, 0.7, 0.05), throb=0, rough=0.6, flow=3, glow=1.8, opacity=0.5),
    ]
    # fmt: on


@look
def forging(element: Element) -> list[Layer]:
    """The spear forms over the caster's head, behind a row of sights."""
    # fmt: off
    return [
        *_spear(element, rise=0.25),
        *adjust(element.gather, scale=0.6, lead=-1.1),
        *(Card("circle", axis="forward", lead=lead, held=True, delay=delay, life=0.25, size=size, grow=(1.8, 1.5),
               rise=0.14, spin=spin, glow=2)
          for lead, size, delay, spin in ((-0.7, 0.7, 0.05, 3), (1.5, 0.5, 0.14, -4), (2.2, 0.3, 0.23, 5))),
        Strip("helix", axis="forward", lead=-1.6, held=True, count=2, life=0.05, size=0.05, length=3.2, rise=0.2,
              radius=(0.9, 0.3), tighten=0.3, twist=0.55, spin=-16, glow=2.2),
        Particles("spark", axis="back", lead=1.8, rate=380, life=(0.16, 0.22), size=(0.005, 0.012), volume="ring",
                  radius=(0.5, 0.9), length=3.2, speed=-3.6, stretch=0.03, rise=0.08, glow=6, cool=0),
        Card("flash", lead=_POINT, held=True, life=0.05, size=0.75, grow=(0, 1), rise=WHOLE, ease=0.35, glow=4),
        Light(held=True, life=0.15, size=5, rise=WHOLE, glow=8),
        Limb("fist", lead=-0.15, offset=(0, -0.1, 0), held=True, life=0.1, rise=0.15),
        Limb("fist", cue="finish", lead=0.9, offset=(0, -0.8, 0), life=0.7, fade=0.5),
    ]
    # fmt: on


@look
def dart(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *_spear(element, site="head"),
        *(replace(layer, rate=layer.rate * 3, scale=layer.scale * 0.65) for layer in element.trail
          if isinstance(layer, Particles)),
        Strip("ribbon", site="head", held=True, life=0.3, size=0.2, length=0.3, flow=3, glow=1.8, opacity=1),
        Strip("beam", site="path", held=True, life=0.55, size=0.07, grow=(1, 0.4), profile=(0.1, 0.7, 1), throb=0,
              rough=0.7, glow=2.6, opacity=1),
        *(Card("ring", site="head", run=(share, share), axis="forward", attached=False, delay=share * 0.1, life=0.42,
               size=1.1 - share * 0.6, grow=(0.25, 1), width=0.25, detail=3, rough=0.5, glow=1.8, opacity=0.6)
          for share in (0.22, 0.45, 0.68)),
        Light(site="head", held=True, life=0.1, size=6, glow=10),
    ]
    # fmt: on


@look
def exit_wound(element: Element) -> list[Layer]:
    """Hardly anything on the near side; everything leaves by the far one."""
    # fmt: off
    return [
        Card("flash", lead=-0.35, life=0.14, size=0.26, stretch=3.5, angle=1.45, fade=0.8, glow=4),
        Strip("beam", axis="forward", lead=-1.5, life=0.36, size=0.17, grow=(1, 0.2), length=5.1, profile=(0.3, 1, 0),
              throb=0, rough=0.15, glow=3.2, opacity=2, heat=1.15),
        Strip("beam", axis="forward", lead=0.15, life=0.34, size=0.75, grow=(0.8, 1), length=3.5, rise=0.04,
              profile=(0.15, 1, 0.3), throb=0, rough=1.2, flow=3, detail=9, fade=0.2, glow=1.7, opacity=1.2, heat=0.9),
        Shell("flames", axis="forward", lead=0.2, life=0.36, size=1.3, grow=(0.7, 1), length=3.4, rise=0.05,
              profile=(0.08, 0.45, 1), detail=3, flow=1.2, rough=0.7, fade=0.2, glow=1.6, opacity=1.2),
        Shell("flames", axis="forward", lead=0.15, life=0.5, size=2.3, grow=(0.7, 1), length=2.6, rise=0.06,
              profile=(0.08, 0.5, 1), detail=3, flow=0.6, rough=0.9, fade=0.2, glow=1.2, opacity=2, heat=0.45),
        # Chevrons, since rings round the line would be edge on to anyone who sees the spear side on.
        *(Card("crescent", axis="along", lead=lead, delay=lead * 0.008, life=0.22, size=size, grow=(0.7, 1), ease=5,
               width=0.16, glow=2.2, opacity=1) for lead, size in ((0.4, 1.35), (1.7, 0.9), (2.8, 0.5))),
        Solids("crystal", material=element.matter, axis="forward", lead=0.2, count=9, planted=True, life=(0.3, 0.42),
               size=(1.1, 2.3), width=0.6, volume="ring", focus=0.68, spread=0.12, rise=0.04, fade=0.2, glow=2.5),
        Solids("crystal", material=element.matter, axis="forward", lead=0.8, count=16, delay=0.25, life=(0.9, 1.4),
               size=(0.12, 0.4), radius=0.3, length=1.2, speed=(1.5, 5), focus=0.45, gravity=12, bounce=0.3, spin=9,
               fade=0.2, glow=2, importance="garnish"),
        Particles("spark", axis="forward", count=520, window=0.06, life=(0.3, 1), size=(0.006, 0.016), speed=(3, 19),
                  focus=0.7, gravity=4, drag=3.8, bounce=0.4, stretch=0.02, glow=7),
        *adjust(element.spray, scale=1.1, lead=1.1, delay=0.03),
        *adjust(element.spray, scale=0.8, lead=2.6, delay=0.08),
        *adjust(element.mark, scale=0.7, lead=1.8, attached=False),
        Light(lead=1.2, life=0.6, size=8, glow=24, importance="essential"),
        Screen("shake", life=0.2, glow=0.7),
        Screen("fringe", life=0.14, glow=0.5, importance="garnish"),
        FLINCH,
    ]
    # fmt: on


_LANCE = Shot(dart, exit_wound)


@recipe(
    steerable=True,
    element="ice",
    staging=Staging(behind=1.6, beyond=4, height=3.2, moment=0.72),
    charge=Param(0.55, 0, 3, vary=(0.45, 0.7), doc="seconds in which the spear forms"),
    speed=Param(55, 5, 400, vary=(48, 64), doc="metres a second"),
)
async def lance(fx: Cast, charge: float, speed: float) -> None:
    """A very fast spear that bursts out of its target's far side."""
    grip = fx.beside(fx.source, UP * (_OVERHEAD * fx.scale))
    fx.spawn(forging, grip, fx.target, seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    await _LANCE.fire(fx, fx.where(grip), speed=speed, power=1.3, lift=_CHEST)

from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Layer, Light, Limb, Palette, Particles, Screen, Shell, Solids, Strip
from emberwire.server import Cast, Count, Element, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, tinted

from .flight import flight_time

_FRICTION = Palette("#fff6d8", "#ffb648", "#e0500c")  # Grinding is hot in any element.
_STEEL = Palette("#30343c", "#14161c", "#08090c")
_LENGTH = 2.2
_SKIN = 0.25  # The point stops this far short of the target's middle.
# fmt: off
_WASH = Shell("flames", axis="back", lead=-_LENGTH, held=True, life=0.06, size=0.6, length=1.7, rise=0.15, twist=0.5,
              profile=(1, 0.95, 0.5), spin=14, detail=3, flow=3, rough=0.7, glow=1.4, opacity=1)
# fmt: on


def _bit(element: Element, *, rise: float = 0.0) -> list[Layer]:
    """A spinning cone whose point is at the site."""
    # fmt: off
    # Several cones in one place, each turned its own way, make the flutes.
    cone = Solids("spike", material="metal", axis="forward", lead=-_LENGTH, count=5, strands=5, held=True,
                  attached=True, planted=True, focus=1, size=_LENGTH, width=1.25, spin=22, rise=rise / 8,
                  colors=_STEEL)
    thread = Strip("helix", axis="forward", lead=-_LENGTH, held=True, count=3, life=0.03, size=0.085, rise=rise,
                   length=_LENGTH, radius=(0.62, 0.03), twist=0.55, spin=-34, rough=0, glow=2, opacity=4, heat=0.7)
    return [
        replace(cone, material="crystal", colors=None, glow=0.5) if element.matter == "crystal" else cone,
        replace(cone, lead=-0.8, count=3, strands=3, size=0.88, width=1.5, colors=_FRICTION, glow=14,
                heat=1, cool=0),
        *tinted([thread], element),
        replace(thread, lead=-_LENGTH - 0.2, size=0.16, colors=_STEEL, glow=0, opacity=6),  # The flute behind it.
        Card("glow", lead=-0.15, held=True, life=0.05, size=0.55, rise=rise, colors=_FRICTION, glow=2),
    ]
    # fmt: on


@look
def spin_up(element: Element) -> list[Layer]:
    """The bit screws itself together out of flying scraps."""
    # fmt: off
    return [
        *(replace(layer, lead=layer.lead + _LENGTH + 0.45) for layer in _bit(element, rise=0.35)),
        Solids("rock", material=element.matter, count=9, strands=9, orbit=(1.5, 0.6), about="forward", revolve=11,
               lead=0.4, held=True, attached=True, planted=True, size=(0.07, 0.15), rise=0.08, glow=1.5),
        *element.gather,
        Light(lead=0.6, offset=(0, 0.9, 0.5), held=True, life=0.1, size=5, rise=WHOLE, glow=8),
        Limb("fist", lead=-0.3, held=True, life=0.1, rise=0.12),
        Limb("fist", cue="finish", lead=0.3, life=1.2, fade=0.3),
    ]
    # fmt: on


@look
def boring(element: Element) -> list[Layer]:
    # fmt: off
    return [
        *adjust([*_bit(element), _WASH], site="head"),
        *adjust(element.trail, lead=-_LENGTH),
        Light(site="head", lead=-1, offset=(0, 0.9, 1), held=True, life=0.05, size=6, glow=9),
    ]
    # fmt: on


def _pierce(element: Element) -> list[Layer]:
    """The bit goes through, and a whirl opens behind the target."""
    bit = [replace(layer, held=False, life=0.42, fade=0.3) for layer in _bit(element)]
    # fmt: off
    return [
        *adjust(bit, site="head", travel=0.36, run=(1.8, 3.6), pace="out"),
        Shell("bands", axis="forward", lead=0.1, life=0.5, size=1.5, grow=(0.7, 1), length=3, rise=0.05,
              profile=(0.2, 0.65, 1), spin=16, detail=3, rough=0.6, fade=0.2, glow=1.5, opacity=0.8),
        Strip("beam", axis="forward", lead=-2.4, life=0.24, size=0.16, grow=(1, 0.2), length=4, throb=0, rough=0.3,
              profile=(0, 1, 0.8), glow=3, opacity=1),
        Particles("spark", axis="forward", count=900, life=(0.25, 0.8), size=(0.005, 0.014), volume="ring", radius=0.3,
                  speed=(6, 18), focus=0.6, spread=0.1, swirl=50, gravity=7, drag=3, bounce=0.4, stretch=0.022,
                  glow=7),
        Card("flash", life=0.1, size=1.4, glow=3.5),
        Solids("rock", material=element.matter, axis="forward", count=18, life=(1, 1.7), size=(0.04, 0.15),
               volume="ring", speed=(3, 8), focus=0.5, spread=0.2, gravity=12, bounce=0.35, spin=10, fade=0.15, glow=2),
        *adjust(element.burst, scale=0.6, lead=0.6, delay=0.05),
        Light(lead=0.8, life=0.6, size=8, glow=24, importance="essential"),
        Screen("shake", life=0.3, glow=0.8),
        Screen("ripple", life=0.35, size=2.6, grow=(0.2, 1), importance="garnish"),
        replace(FLINCH, life=0.7, glow=1.7),
    ]
    # fmt: on


@look
def grinding(element: Element) -> list[Layer]:
    # fmt: off
    wheel = Particles("spark", axis="back", rate=1500, life=(0.18, 0.7), size=(0.004, 0.011), volume="ring",
                      radius=0.25, speed=(5, 15), focus=0.35, spread=0.15, swirl=45, gravity=7, drag=3, bounce=0.4,
                      stretch=0.016, glow=7, cool=0.7)
    return [
        *_bit(element),
        _WASH,
        wheel,
        replace(wheel, rate=750, life=(0.12, 0.35), speed=(7, 12), focus=0.38, colors=_FRICTION),
        Card("flash", held=True, life=0.05, size=0.6, colors=_FRICTION, heat=1.3, glow=4, opacity=1, flicker=0.4),
        Particles("chip", axis="back", rate=70, life=(0.4, 0.8), size=(0.03, 0.08), volume="ring", speed=(3, 7),
                  focus=0.3, gravity=12, bounce=0.3, spin=9, glow=0.6, opacity=3, importance="garnish"),
        *adjust(element.mark, scale=0.8, rise=0.4),
        Light(lead=-0.5, offset=(0, 0.3, 0.9), held=True, life=0.1, size=7, colors=_FRICTION, glow=22, flicker=0.2),
        Screen("shake", held=True, life=0.05, glow=0.3),
        replace(FLINCH, held=True, life=0.1, glow=0.6),
        *adjust(_pierce(element), cue="finish"),
    ]
    # fmt: on


@recipe(
    steerable=True,
    element="fire",
    staging=Staging(behind=1.1, beyond=3.2, height=3, moment=1.3),
    charge=Param(0.55, 0, 3, vary=(0.45, 0.65), doc="seconds in which it spins up"),
    speed=Param(16, 1, 200, vary=(14, 19), doc="metres a second"),
    grind=Param(0.55, 0.1, 10, vary=(0.45, 0.7), doc="seconds that it grinds before it pierces"),
    ticks=Count(3, 1, 100, vary=(3, 4), doc="hits while it grinds"),
)
async def drill(fx: Cast, charge: float, speed: float, grind: float, ticks: int) -> None:
    """A spinning cone grinds on its target, and then pierces it."""
    hand, ahead = fx.hand, fx.direction
    fx.spawn(spin_up, hand, fx.beside(hand, ahead), seconds=charge)
    await fx.wait(charge)
    fx.emit("release")
    struck = fx.target
    if fx.follow:
        start = fx.where(fx.follow)
        struck = await fx.missile(hand, fx.target, speed=speed, look=boring)
        ahead = (struck - start).unit(ahead)
    tip = fx.beside(struck, ahead * (-_SKIN * fx.scale))
    if not fx.follow:
        start, seconds = fx.where(hand) + ahead * min(_LENGTH * fx.scale, fx.distance / 3), flight_time(fx, speed)
        fx.spawn(boring, start, tip, seconds=seconds)
        await fx.wait(seconds)
    fx.spawn(grinding, tip, fx.beside(tip, ahead * fx.scale), seconds=grind)
    for tick in range(ticks):
        fx.hit(struck, role="tick" if tick else "first", power=0.2, direction=ahead)
        await fx.wait(grind / ticks)
    fx.hit(struck, role="final", power=1.2, direction=ahead, hitstop=0.06)

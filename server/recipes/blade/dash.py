import math
from dataclasses import replace

from emberwire.protocol.layers import WHOLE, Card, Decal, Layer, Light, Limb, Particles, Strip
from emberwire.server import Cast, Element, Look, Param, Staging, adjust, look, recipe
from emberwire.server.stock import FLINCH, JOLT

from ..debris import dust, shed
from .swordplay import EDGE, carried, on_the_spot, poised

_RUN = 0.2
_SWEEP, _ROLL = 3.4, -1.4
_GHOSTS = 0.03, 0.24, 0.45, 0.7  # Shares of the run at which he leaves an after-image.
_SEAMS = 3  # Cuts on each side of the mark when it detonates.

# fmt: off
blocks = Look(
    carried(0, -0.15, held=True, rise=0.12, life=0.02),
    *poised(-0.12, replace(EDGE, rise=0.15, delay=0.08)),
    Card("lines", axis="along", offset=(-0.8, -0.5, 0), held=True, life=0.1, size=0.9, stretch=0.7, rise=0.3, detail=13,
         width=0.014, flow=3, glow=1.8),
    Particles("spark", floor=True, axis="back", offset=(-0.4, 0.05, 0), rate=300, life=(0.2, 0.4), size=(0.005, 0.012),
              speed=(3, 8), focus=0.7, gravity=5, bounce=0.4, stretch=0.025, glow=6),
    Light(held=True, life=0.1, size=4, offset=(-0.5, -0.5, 0.5), rise=0.25, glow=5),
)
passing = Look(
    Strip("arc", held=True, life=0.14, size=0.6, twist=-0.7, rough=0.3, glow=2, opacity=0.5),
)
# fmt: on


@look
def run_past(element: Element) -> list[Layer]:
    """From where the swordsman starts to where he stops."""
    # fmt: off
    fuse = [
        *shed(element, 0.5, 0.9, site="line", window=0.08, speed=(1, 5)),
        Strip("beam", life=0.22, size=0.3, grow=(0.6, 1), profile=(0, 1, 0), rough=1.3, flow=3, throb=0, fade=0.3,
              glow=1.8, opacity=0.8),
        Particles("spark", site="line", axis="forward", count=220, life=(0.3, 0.9), size=(0.006, 0.015), volume="ring",
                  speed=(2, 12), focus=0.55, gravity=6, drag=3, bounce=0.4, stretch=0.022, glow=7),
    ]
    return [
        # He swerves round the target.
        Limb("body", site="head", travel=_RUN, bend=0.8, roll=math.pi / 2, offset=(0, -0.08, 0), held=True, life=1.1,
             fade=0.35),
        Limb("blade", site="blade", run=(1.05, 1.05), bend=_SWEEP, roll=_ROLL, delay=_RUN, held=True, life=0.9,
             fade=0.4),
        *(Card("figure", site="head", run=(share, share), bend=0.8, roll=math.pi / 2, offset=(0, -0.2, 0),
               delay=(share + 0.1) * _RUN, life=0.36 + 0.06 * share, size=0.85, stretch=0.18, angle=-0.17, detail=26,
               glow=2.4, opacity=2, heat=0.8 + 0.35 * share) for share in _GHOSTS),
        Strip("beam", site="path", travel=_RUN, bend=0.4, roll=math.pi / 2, life=0.42, size=0.6, profile=(0, 0.7, 1),
              rough=1.2, detail=3, flow=-4, throb=0, glow=1, opacity=0.3, heat=0.4),
        Card("lines", site="middle", axis="along", delay=_RUN / 2, life=0.35, size=1.2, stretch=1.6, detail=7,
             width=0.022, flow=2.5, glow=2),
        Strip("beam", held=True, life=0.03, size=0.035, profile=(0, 1.2, 0), rise=_RUN, rough=0, throb=0, glow=4,
              opacity=2, heat=1.2),
        Card("ring", axis="forward", lead=0.4, life=0.18, size=1.4, grow=(0.4, 1), width=0.2, rough=1, glow=1.6),
        Decal("fissure", travel=_RUN, life=2.2, size=0.25, glow=2.2, opacity=0.8),
        dust(18, site="head", travel=_RUN, window=_RUN, speed=0.8, inherit=0.04),
        *shed(element, 0.3, 0.6, site="head", travel=_RUN, window=_RUN, offset=(0, -0.7, 0), inherit=0.05),
        Light(site="head", travel=_RUN, life=0.5, size=6, glow=12),
        *adjust(fuse, cue="finish"),
    ]
    # fmt: on


@look
def hanging_mark(element: Element) -> list[Layer]:
    # fmt: off
    blast = [
        *(Card("cut", lead=0.65 * step, angle=-0.3, delay=0.012 * abs(step), life=0.32, size=0.5 - 0.11 * abs(step),
               stretch=3.6, grow=(0.6, 1), fade=0.3, glow=2.2, opacity=1.5, heat=0.9)
          for step in range(-_SEAMS, _SEAMS + 1)),
        Card("ring", axis="forward", count=2, window=0.07, life=0.35, size=(1.5, 2.1), grow=(0.2, 1), width=0.22,
             rough=1.2, glow=1.6, opacity=0.4),
        *adjust(element.burst, scale=0.7),
        *adjust(element.mark, scale=0.8),
        Light(life=0.55, size=9, offset=(0, 0.5, 0.5), glow=26, importance="essential"),
        *JOLT[:3],
        replace(FLINCH, glow=1.3),
    ]
    return [
        Card("cut", angle=-0.3, held=True, life=0.03, size=0.18, stretch=7, rise=0.05, glow=3.5, opacity=2,
             flicker=0.2),
        Card("flash", life=0.1, size=1.2, glow=4),
        Card("flash", held=True, life=0.03, size=0.8, grow=(0.1, 1), rise=WHOLE, ease=0.4, glow=4),
        replace(FLINCH, held=True, life=0.1, glow=0.4),
        *adjust(blast, cue="finish"),
    ]
    # fmt: on


@recipe(
    reach=5.0,
    element="thunder",
    staging=Staging(behind=1, beyond=2.2, height=2.8, moment=0.55, melee=True),
    windup=Param(0.3, 0, 2, vary=(0.24, 0.36), doc="seconds crouched before the run"),
    overrun=Param(2.7, 1, 12, vary=(2.4, 3), doc="metres past the target at which he stops"),
    hang=Param(0.55, 0.2, 5, vary=(0.48, 0.65), doc="seconds until the mark detonates"),
)
async def dash(fx: Cast, windup: float, overrun: float, hang: float) -> None:
    """A run past the target; the mark hangs, and then detonates."""
    fx.spawn(blocks, *on_the_spot(fx), seconds=windup, bend=_SWEEP, roll=_ROLL)
    await fx.wait(windup)
    fx.emit("release")
    ahead, point = fx.direction, fx.where(fx.target)
    meeting = _RUN * fx.distance / (fx.distance + overrun)
    fx.spawn(run_past, fx.where(fx.source), point + ahead * overrun, seconds=meeting + hang)
    lead = min(meeting, 0.05)
    await fx.wait(meeting - lead)
    fx.swing(passing, point - ahead * (1.5 * fx.scale), point, seconds=2 * lead, sweep=_SWEEP, roll=_ROLL)
    await fx.wait(lead)
    fx.spawn(hanging_mark, fx.target, fx.beside(fx.target, ahead), seconds=hang)
    fx.hit(fx.target, role="first", power=0.6, direction=ahead)
    await fx.wait(hang)
    fx.hit(fx.target, role="final", power=1.6, direction=ahead, hitstop=0.08)

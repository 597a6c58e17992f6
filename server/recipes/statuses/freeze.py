from emberwire.server import PROGRESS, Card, Cast, Coat, Decal, Light, Palette, Param, Particles, Solids, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, fill, last, unearthed

FOG = Palette("#b9d6e8", "#7fa6c8", "#41608f")

# fmt: off
FROZEN = unstyled(
    Coat("ice", held=True, travel=PROGRESS, life=0.22, fade=0, width=0.13, detail=7, flow=0.35, glow=1.6, opacity=1,
         cool=0),
    unearthed(Solids("crystal", floor=True, pace="out", count=8, size=(0.5, 0.9), volume="ring", radius=(0.3, 0.4),
                     focus=0.64, spread=0.12, rise=0.05, width=1.15, glow=0.8), 1),
    unearthed(Solids("crystal", floor=True, count=12, size=(0.2, 0.42), volume="ring", radius=(0.45, 0.65), focus=0.5,
                     spread=0.2, rise=0.05, width=1.3, glow=0.8), 0.4),
    unearthed(Solids("crystal", site="body", run=(0, 0.72), bend=-0.25, count=16, size=(0.35, 0.62), volume="ring",
                     focus=0.46, spread=0.2, rise=0.05, width=1.2, glow=0.8), 0.45),
    Particles("mote", site="head", strands=16, travel=PROGRESS, bend=-0.1, rate=420, life=(0.3, 0.8),
              size=(0.004, 0.01), radius=0.15, speed=(0.2, 1.2), gravity=1.2, drag=2.5, glow=6, flicker=0.7),
    Particles("star", site="body", travel=PROGRESS, rate=9, life=(0.3, 0.6), size=(0.06, 0.16), radius=0.12,
              rise=0.12, glow=3, cool=0.1),
    Particles("mote", site="body", travel=PROGRESS, rate=60, life=(0.9, 1.7), size=(0.003, 0.008), radius=0.2,
              speed=0.2, gravity=0.7, drag=1.5, curl=0.7, rise=0.2, glow=5, flicker=0.8),
    Particles("mist", site="body", travel=PROGRESS, run=(0, 0.5), rate=9, life=(1.3, 2), size=(0.25, 0.42),
              grow=(0.6, 1.5), volume="ring", speed=0.5, gravity=0.8, drag=1, bounce=0.01, spin=0.4, rise=0.4, fade=0.7,
              colors=FOG, glow=0, opacity=0.13, importance="garnish"),
    Decal("frost", held=True, rise=0.5, life=1.4, size=0.95, detail=5, glow=0.35, opacity=0.6, cool=0.2),
    Light(site="middle", held=True, rise=0.4, life=0.3, size=3.5, glow=1.5),
    # Only as much shatters as had frozen.
    Solids("crystal", cue="release", site="body", travel=PROGRESS, count=34, window=0.1, life=(1, 1.7),
           size=(0.13, 0.36), speed=(1.6, 4.2), focus=0.2, gravity=11, drag=0.4, bounce=0.3, spin=9, fade=0.2,
           width=1.5, glow=0.9),
    Solids("crystal", cue="release", site="body", travel=PROGRESS, run=(0, 0.3), count=12, life=(1, 1.6),
           size=(0.3, 0.55), volume="ring", radius=0.25, speed=(1.8, 3.6), focus=0.5, gravity=11, bounce=0.25, spin=6,
           fade=0.2, width=1.4, glow=0.8),
    Particles("shard", cue="release", site="body", travel=PROGRESS, count=110, window=0.08, life=(0.4, 1),
              size=(0.04, 0.15), speed=(2, 7), gravity=10, drag=1.5, bounce=0.3, spin=7, fade=0.25, glow=1.1,
              opacity=0.9, cool=0.2),
    Particles("mote", cue="release", site="body", travel=PROGRESS, count=420, life=(0.5, 1.5), size=(0.004, 0.011),
              speed=(0.5, 5), gravity=1.5, drag=3.5, glow=6, flicker=0.8),
    Light(cue="release", site="middle", life=0.3, size=5, glow=7),
)
LOCKED = unstyled(
    Coat("rim", life=0.3, fade=1, glow=1.6),
    Card("star", site="target", offset=(0, -0.25, 0), life=0.3, size=0.55, grow=(0.5, 1), detail=4, width=0.06,
         spin=2, glow=2.2),
    Particles("mist", floor=True, offset=(0, 0.15, 0), count=10, life=(0.5, 0.9), size=(0.3, 0.45), grow=(0.5, 1.3),
              volume="ring", radius=0.5, speed=(2, 3), drag=4, spin=1, fade=0.8, colors=FOG, glow=0, opacity=0.2),
)
# fmt: on


async def _lock(fx: Cast) -> None:
    await fx.until_full()
    fx.wear(LOCKED, seconds=0)


@recipe(
    "status",
    element="ice",
    staging=close_up(2.1),
    duration=DURATION,
    seconds=Param(1, 0, 600, vary=(1, 1), doc="how long the ice takes to climb, unless `progress` is given"),
)
async def freeze(fx: Cast, duration: float, seconds: float) -> None:
    """Ice climbs the body and locks it in, then shatters."""
    fill(fx, seconds)
    fx.wear(FROZEN)
    fx.fork(_lock(fx))
    await last(fx, duration)

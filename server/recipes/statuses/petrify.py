from emberwire.server import PROGRESS, Cast, Coat, Decal, Palette, Param, Particles, Solids, recipe
from emberwire.server.stock import unstyled

from .wearing import DURATION, close_up, fill, last, unearthed

DUST = Palette("#c2a578", "#8a6c44", "#46351f")
SANDSTONE = Palette("#e8c88a", "#c8964e", "#7a5226")

# fmt: off
PETRIFIED = unstyled(
    Coat("stone", held=True, travel=PROGRESS, life=0.4, fade=0, width=0.1, detail=6, glow=1.8, opacity=1, cool=0),
    # The stone alone is as grey as armour, so it is stained ochre and its seams glow.
    Coat("rim", held=True, travel=PROGRESS, life=0.1, width=0.01, colors=SANDSTONE, glow=0, opacity=0.55, cool=0),
    Coat("char", held=True, travel=PROGRESS, life=0.1, width=0.01, detail=6, rough=1, flow=0.2, glow=2, opacity=0.15,
         cool=0),
    Particles("chip", site="head", strands=16, travel=PROGRESS, bend=-0.12, rate=70, life=(0.6, 1), size=(0.012, 0.04),
              radius=0.12, speed=(0.4, 1.6), gravity=9, bounce=0.3, spin=8, fade=0.15, colors=DUST, glow=0, opacity=4),
    Particles("spark", site="head", strands=16, travel=PROGRESS, bend=-0.12, rate=130, life=(0.15, 0.45),
              size=(0.003, 0.008), radius=0.12, speed=(0.3, 1.6), gravity=3, drag=2, stretch=0.014, glow=5),
    Particles("mist", site="head", strands=7, travel=PROGRESS, rate=16, life=(0.6, 1.1), size=(0.14, 0.26),
              grow=(0.5, 1.4), speed=0.3, gravity=0.7, drag=2, spin=0.6, rise=0.15, colors=DUST, glow=0, opacity=0.22),
    unearthed(Solids("rock", floor=True, pace="out", count=12, size=(0.07, 0.19), volume="ring", radius=(0.35, 0.58),
                     spread=1, rise=0.25, material="earth"), 0.25),
    unearthed(Solids("spike", floor=True, pace="out", count=5, size=(0.3, 0.6), volume="ring", radius=0.48, focus=0.72,
                     rise=0.25, width=1.4, material="earth"), 0.6),
    # A statue does next to nothing: grit trickles off it.
    Particles("chip", site="body", travel=PROGRESS, rate=6, life=(0.9, 1.4), size=(0.008, 0.02), radius=0.08, gravity=6,
              bounce=0.25, spin=6, fade=0.15, colors=DUST, glow=0, opacity=4, importance="garnish"),
    Decal("cracks", held=True, rise=0.3, life=1.6, size=1.1, colors=DUST, glow=0.15, opacity=1),
    # It crumbles straight down, where ice flies apart.
    Solids("rock", cue="release", site="body", travel=PROGRESS, count=46, delay=0.05, window=0.33, life=(1.3, 2),
           size=(0.04, 0.13), speed=(0.2, 1.4), gravity=10, bounce=0.25, spin=6, fade=0.15, material="earth"),
    Particles("chip", cue="release", site="body", travel=PROGRESS, count=170, window=0.45, life=(0.7, 1.4),
              size=(0.01, 0.035), speed=(0.2, 1.8), gravity=9, bounce=0.3, spin=8, fade=0.15, colors=DUST, glow=0,
              opacity=4),
    Particles("smoke", cue="release", offset=(0, 0.15, 0), count=12, delay=0.3, window=0.3, life=(0.8, 1.4),
              size=(0.22, 0.4), grow=(0.5, 1.4), volume="ring", radius=0.3, speed=(0.8, 1.8), drag=2.5, spin=0.6,
              rise=0.12, colors=DUST, glow=0, opacity=0.5, cool=0),
)
# fmt: on


@recipe(
    "status",
    element="earth",
    staging=close_up(1.25),
    duration=DURATION,
    seconds=Param(1.6, 0, 600, vary=(1.6, 1.6), doc="how long the stone takes to climb, unless `progress` is given"),
)
async def petrify(fx: Cast, duration: float, seconds: float) -> None:
    """Stone creeps up the body and leaves a statue, then crumbles."""
    fill(fx, seconds)
    fx.wear(PETRIFIED)
    await last(fx, duration)

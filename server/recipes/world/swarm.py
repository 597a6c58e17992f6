from collections.abc import Mapping
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.systems.swarm import COLOR_DIALS, SHAPE_DIALS, SWARM
from emberwire.server import Cast, Choice, Count, Dials, Param, Staging, Text, Trigger, recipe
from emberwire.server.dials import Goals

# In the galaxy: the old stars of its heart, the young ones of its arms, glowing gas, and the faint outskirts.
PALETTES = {
    "nebula": ("#ffe4c4", "#a9c8ff", "#ff5f9a", "#7a78f0"),
    "wired": ("#c8fff0", "#20d8ff", "#ff38c8", "#5548ff"),
    "fire": ("#ffdc90", "#ff8c30", "#ff4a1c", "#c42a20"),
    "ice": ("#eaf8ff", "#8cd2ff", "#60ffe6", "#4270f0"),
}
_BLACK = dict.fromkeys(("zenith", "horizon", "glow"), "#03040b")
_DEEP_SPACE = {"preset": "night", "clouds": 0, "moon": 0, "shooting_stars": 0, "stars": 0.3, **_BLACK}
# Seen from below, so that there is only sky behind it.
IN_SPACE = Staging(
    camera=((0, 11.4, 12.4), (0, 20.3, 0), 23), at=(0, 20, 0), setting=(("sky", _DEEP_SPACE),), actors=False, moment=3
)


def shares_and_colors(params: Mapping[str, Any]) -> Goals:
    shares = {dial: float(shape == params["shape"]) for shape, dial in SHAPE_DIALS.items()}
    colors = (checks.color("a palette's colour", color) for color in PALETTES[params["palette"]])
    return {**shares, **dict(zip(COLOR_DIALS, colors, strict=True))}


@recipe(
    "world",
    dials=Dials(SWARM, derive=shares_and_colors, instant=("count",)),
    staging=IN_SPACE,
    count=Count(1_048_576, 16_384, 16_777_216, doc="grains; more are finer, not brighter"),
    shape=Choice(*SHAPE_DIALS, doc="what the grains gather into, centred on the target"),
    palette=Choice(*PALETTES, doc="four colours"),
    text=Text("Emberwire", doc="what the shape `text` spells, facing +Z"),
    burst=Trigger(10, doc="throws every grain outward, by about half a radius for each 1"),
    radius=Param(4, 0.05, 10_000, doc="of the galaxy, in metres at scale 1; the other shapes fit inside it"),
    spin=Param(0.01, -0.25, 0.25, doc="turns a second; text does not turn"),
    tilt=Param(0, -180, 180, doc="degrees that its axis leans toward +Z; text stays upright"),
    turbulence=Param(1, 0, 10, doc="how much the flow stirs the grains"),
    spring=Param(2.4, 0.5, 20, doc="how briskly grains go home: most of the way in 4 / `spring` seconds"),
    dust=Param(1, 0, 3, doc="the darkness of the galaxy's dust lanes"),
)
async def swarm(fx: Cast, **params: object) -> None:
    """A million grains of light that gather into a galaxy, a sphere, a ring, words or a vortex."""
    fx.present()
    await fx.until_stopped()

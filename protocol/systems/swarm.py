from .system import System

# Each shape's dial is the share of the grains that make it. The text's is `words`, since `text` is the string.
SHAPE_DIALS = {"galaxy": "galaxy", "sphere": "sphere", "ring": "ring", "text": "words", "vortex": "vortex"}
COLOR_DIALS = "core", "main", "accent", "deep"

SWARM = System(
    "swarm",
    cycles={"spin": 1},
    count=1,
    burst=1,
    radius=1,
    spin=1,
    tilt=1,
    turbulence=1,
    spring=1,
    dust=1,
    **dict.fromkeys(SHAPE_DIALS.values(), 1),
    **dict.fromkeys(COLOR_DIALS, 3),
)

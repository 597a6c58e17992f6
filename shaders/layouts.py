"""The records that a host writes for the shaders or must make room for, and the sizes of the pools.

GPU times are seconds from a recent `base` time, and GPU places are metres from a `reference` point near
the camera, so both stay small.
"""

from typing import NamedTuple

from emberwire.protocol.layout import Layout
from emberwire.protocol.looks import POOLS
from emberwire.protocol.records import CHANNELS
from emberwire.protocol.systems import OCEAN, SYSTEMS, System

NONE = 0xFFFFFFFF
NEVER = 1e9
PERIOD = 256  # Animation repeats exactly after this many seconds, and flow after this many metres.
REFERENCE_GRID = 40  # The stage's floor repeats at this spacing.
MAX_LIGHTS = 32
MAX_SCREENS = 32
NOISE_SIZE = 256
FIELD_SAMPLES = 400  # Of each field's history, which must span the longest that a particle is in the air.
MAX_FORCES = 24  # That act on the swarm at once: the fields, and then blasts.
ACTOR_PARTS = 48
ACTOR_THREADS = 64
FIGURE_HEIGHT = 1.8
MAX_MODEL_TRIANGLES = 900_000  # Of all loaded models together, which then fit one binding.
MAX_DRAWN_TRIANGLES = 8_000_000  # In a frame. Further actors keep their built-in figures.
ARENA_FIRST_VERTEX = 1 << 28  # More than actors ever draw, which is how the `models` pipeline tells an arena.


class Pools(NamedTuple):
    """How much a viewer can show at once. Past a limit, the least important goes first, and is counted."""

    particles: int = 262_144
    solids: int = 4096
    emitters: int = 8192  # Each for particles and for solids.
    cards: int = 2048
    strips: int = 2048
    shells: int = 512
    decals: int = 1024
    coats: int = 512
    limbs: int = 512
    fields: int = 64  # Those that have ended count for 6 s more.
    spawns: int = 4096
    keys: int = 131_072  # Anchor positions, ramps and hit-stops.
    actors: int = 1024

    @property
    def instances(self) -> tuple[int, ...]:
        """The instance limit of each of the looks' pools."""
        limits = {"particles": self.emitters, "solids": self.emitters, "lights": MAX_LIGHTS, "screens": MAX_SCREENS}
        return tuple(limits[pool] if pool in limits else getattr(self, pool) for pool in POOLS)


STEP = Layout(
    "Step",
    gpu=True,
    now="f32",
    spawn_count="u32",
    parity="u32",  # Which half of the state buffers this step writes.
    rebuilt="u32",  # Spawn rows have moved since the last step; see SpawnRow.previous.
    density="f32",
    garnish="u32",
    lights="u32",
    actor_count="u32",
    clock="f32",  # Room time, less whole periods.
    strobe="f32",  # From 0 to 1: how much may flicker.
    hurried="u32",  # The room runs faster than real time.
    repeat="f32",  # Seconds after which a stream emits the same particles again, or 0.
)
MAX_PATCHES = 320
# Of a window's overlay, in pixels. `stencil` is a place on the sheet, or negative for a plain box.
PATCH = Layout("Patch", gpu=True, bounds="f32x4", color="f32x4", window="f32x2", stencil="f32x2", radius="f32")

VIEW = Layout(
    "View",
    gpu=True,
    view_from_world="f32x16",  # A rotation: the eye is subtracted first.
    clip_from_view="f32x16",
    view_from_clip="f32x16",
    eye="f32x3",
    size="f32x2",
    soft_divisor="u32",
    splat_shift="u32",  # The splat grid is this many halvings smaller than the picture.
    transparent="u32",
    bloom="f32",
    ripple="f32",
    zoom="f32",
    fringe="f32",
    flash="f32",
    shake="f32",
    strobe="f32",
)
# Level ground is a heightfield of one flat cell.
TERRAIN = Layout(
    "Terrain",
    gpu=True,
    draw="u32x4",
    origin="f32x3",
    spacing="f32",
    cells="f32x2",
    lowest="f32",
    highest="f32",
    steepest="f32",
    uneven="u32",
)
# All zeros while there is none. `floor` is the height to which the built-in floor has made way.
ARENA = Layout("Arena", gpu=True, draw="u32x4", origin="f32x3", scale="f32", floor="f32", present="u32")
SPAWN_ROW = Layout(
    "SpawnRow",
    gpu=True,
    origin="f32x3",
    ground="f32",
    source="f32x3",
    start="f32",  # Play time, moved on by `skipped`.
    aim="f32x3",
    duration="f32",
    source_keys="u32x2",  # First and count, here and below.
    aim_keys="u32x2",
    holds="u32x2",
    ramps="u32x2",
    layers="u32x2",
    skipped="u32",  # Whole periods of the spawn's age, in seconds, kept out of f32.
    released="f32",
    stopped="f32",
    scale="f32",
    bend="f32",
    roll="f32",
    seed="u32",
    own_ground="u32",  # It keeps to `ground`, and not to the room's.
    caster="u32",  # The number of the play's source anchor.
    previous="u32",  # Its row at the last step, or NONE to simulate it from birth.
)
# An anchor's position and facing; a ramp's start, goal and duration; or a hit-stop's duration.
TIME_KEY = Layout("TimeKey", gpu=True, value="f32x4", time="f32", channel="u32")
ACTOR = Layout(
    "Actor",
    gpu=True,
    origin="f32x3",
    kind="u32",
    keys="u32x2",
    mesh="u32x2",  # Its model's vertices; none for a built-in figure.
    radius="f32",
    height="f32",
    anchor="u32",
    drawn_before="u32",  # The model vertices of all the actors before it.
)
MODEL_VERTEX = Layout(
    "ModelVertex",
    gpu=True,
    position="f32x3",  # On a figure FIGURE_HEIGHT tall, at the origin and facing along x; or in an arena.
    skin="u32",  # A layer of `skins`.
    normal="f32x3",
    finish="u32",  # Four bytes: the square roots of its emissive colour, and the least alpha that shows.
    uv="f32x2",
    color="u32x2",  # Linear RGBA, as four half floats.
)


def _system_layout(system: System) -> Layout:
    fields = {"place": "f32x3", "present": "u32", "seed": "u32", "scale": "f32", **dict.fromkeys(CHANNELS, "f32")}
    fields |= {dial: "f32" if width == 1 else f"f32x{width}" for dial, width in system.dials.items()}
    fields |= {f"{dial}_sum": "f32" for dial in system.cycles}  # Over time, less whole repeats.
    if system is OCEAN:
        fields["shift"] = "f32x2"  # The two waves' phases at the reference point.
    return Layout(system.name.capitalize(), gpu=True, **fields)


# The `world` buffer is one of each, in this order. One that is absent is all zeros.
WORLD = {system: _system_layout(system) for system in SYSTEMS}

# The rest are written by shaders alone.

FORCE = Layout(
    "Force", gpu=True, position="f32x3", radius="f32", swirl="f32x3", push="f32", velocity="f32x3", drag="f32"
)
FORCES_BYTES = 16 + FORCE.size * MAX_FORCES
MUSTERS = ("ocean", "crowd")  # The rows of the buffer of that name, each an indirect command.

INSTANCE = Layout(
    "Instance",
    gpu=True,
    position="f32x3",  # From the spawn's origin.
    row="u32",
    axis="f32x3",
    layer="u32",
    core="f32x3",
    copy="u32",
    main="f32x3",
    seed="u32",
    accent="f32x3",
    now="f32",  # Play time.
    first="u32",  # An emitter's particle slots, now and at the last step.
    count="u32",
    previous="u32",
    keep="f32",  # The share of its particles that the quality tier keeps; for a flash, whether it may show.
    aged="f32",  # From 0 to 1 over a shape's life.
    risen="f32",
    size="f32",
    alpha="f32",
    heat="f32",
    glow="f32",
    opacity="f32",
    born="f32",  # The play time at which this layer, or this copy or pulse of it, began.
    progress="f32",  # How far its head has travelled, from 0 to 1.
)
PARTICLE = Layout(
    "Particle",
    gpu=True,
    position="f32x3",
    number="u32",
    velocity="f32x3",
    steps="u32",
    instance="u32",  # NONE while the slot is empty.
    age="f32",
    life="f32",
    airborne="f32",  # Seconds in motion: a solid stops tumbling when it settles.
)
SPRITE = Layout(
    "Sprite",
    gpu=True,
    view_position="f32x3",
    radius="f32",
    reach="f32x2",  # Along its length, in the view plane.
    instance="u32",
    seed="u32",
    aged="f32",
    age="f32",
    alpha="f32",
    heat="f32",
)
FIGURE = Layout(
    "Figure",
    gpu=True,
    underfoot="f32x3",
    scale="f32",
    worn_at="f32x3",  # The feet and height of the body that a dissolve is eating.
    worn_height="f32",
    eaten="f32",
    darkness="f32",  # Of its shadow; 0 only while it is not there at all.
    lean="f32x2",  # These four pose a model.
    heading="f32",
    twist="f32",
    stature="f32",
)
# Two spheres and all between them, pressed along `normal` to `thickness` times their width.
PART = Layout("Part", gpu=True, start="f32x4", end="f32x4", normal="f32x3", thickness="f32", paint="f32x4")
SUMMARY_BYTES = 16 * len(POOLS) + 32 * (MAX_LIGHTS + MAX_SCREENS)

# The `work` buffer is rows of four u32: an indirect command or a set of counters each.
WORK_ROWS = (
    "resolve", "simulate", "route", "order", "solids", "cards", "strips", "shells", "decals", "coats", "counters",
)  # fmt: skip

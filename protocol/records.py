"""The packed records of the stream, and the limits that both ends rely on.

Times are seconds of room time, except those marked "play time": room time less the hit-stop that the
play has served. Places marked "relative" are measured from the play's origin, or from an anchor if one
is named beside them.
"""

from .layout import Layout

HORIZON = 4.0  # The longest that a particle lives, and so the furthest back that a frame looks.
MAX_HITSTOP = 2.0  # Per play, in all.
MAX_HOLDS = 32  # Per play.
HISTORY = HORIZON + MAX_HITSTOP
MAX_LAG = 1.0  # The furthest behind the server that a live viewer draws.
MAX_BACKDATE = 2.0
REST = 0.25  # An anchor that has not moved for this long is at rest.

NO_ANCHOR = 0
EVERY_SPAWN = 0xFFFF

CLOCK = Layout("Clock", wall="f64", time="f64", rate="f64")
PLAY = Layout(
    "Play",
    time="f64",
    play="u32",
    origin="f64x3",
    ground="f32",  # Relative.
    own_ground="u8",  # 0 if the room's heightfield takes its place.
    caster="u32",
    recipe="u16",
    element="u16",
)
SPAWN = Layout(
    "Spawn",
    time="f64",  # Play time.
    play="u32",
    index="u16",
    look="u16",
    source="f32x3",  # Relative.
    target="f32x3",  # Relative.
    source_anchor="u32",
    target_anchor="u32",
    duration="f32",  # Infinite until a stop arrives, for a lasting spawn.
    scale="f16",
    bend="f16",
    roll="f16",
    seed="u16",
)
STOP = Layout("Stop", time="f64", play="u32", index="u16")  # Play time.
HOLD = Layout("Hold", time="f64", play="u32", duration="f32")
# `area` is the channel summed over time up to the ramp, which makes a rate into a phase.
RAMP = Layout("Ramp", time="f64", play="u32", channel="u16", duration="f32", start="f32", goal="f32", area="f64")
END = Layout("End", time="f64", play="u32", reason="u8")
KEY = Layout("Key", time="f64", anchor="u32", position="f64x3", facing="f32")
BODY = Layout("Body", time="f64", anchor="u32", present="u8", actor="u8", radius="f32", height="f32", name="textx64")
HIT = Layout("Hit", time="f64", play="u32", point="f32x3", direction="i8x3", role="u8", index="u16", power="f16")
PHASE = Layout("Phase", time="f64", play="u32", name="u16")
GROUND = Layout("Ground", time="f64", ground="u32", origin="f64x3", spacing="f64", columns="u16", rows="u16")
HEIGHTS = Layout("Heights", ground="u32", values="f32x63")
SYSTEM = Layout("System", time="f64", play="u32", system="u8", seed="u16", place="f64x3", scale="f32")
LETTERS = Layout("Letters", time="f64", play="u32", width="u16", height="u16", part="u16", bits="u8x238")
MARK = Layout("Mark", wall="f64", time="f64", name="textx64")
SHOT = Layout("Shot", wall="f64", time="f64", position="f64x3", target="f64x3", fov="f32", cut="u8")
ARENA = Layout("Arena", time="f64", model="u16", origin="f64x3", scale="f32")
# From the connection's `wall` on, the recorded room's wall clock runs from `position`.
REEL = Layout(
    "Reel", wall="f64", position="f64", first="f64", last="f64", speed="f64", paused="u8", looping="u8", source="u8"
)

# A table's number on the wire is its place here.
TABLES = (
    *(CLOCK, PLAY, SPAWN, STOP, HOLD, RAMP, END, KEY, BODY, HIT, PHASE),
    *(GROUND, HEIGHTS, SYSTEM, LETTERS, MARK, SHOT, ARENA, REEL),
)
NEWS_TABLES = HIT, PHASE, MARK  # A live set keeps none of these.
STATE_TABLES = tuple(table for table in TABLES if table not in NEWS_TABLES)

Commands = dict[Layout, bytes]

ROLES = ("first", "link", "tick", "final")
REASONS = ("finished", "stopped", "error", "lost")
SOURCES = ("unrecorded", "live", "rewound", "file")
ACTORS = ("none", "mage", "knight", "brute")
# What a ramp can drive, with the value that holds until one does. A world system's dials come after these.
CHANNELS = {
    "intensity": 1.0,
    "density": 1.0,
    "smoke": 1.0,
    "whiteness": 1.0,
    "red": 0.0,
    "green": 0.0,
    "blue": 0.0,
    "tint": 0.0,
    "progress": 0.0,
}

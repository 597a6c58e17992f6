"""The building blocks of a look, as plain data. docs/looks.md describes every field.

Lengths are metres at scale 1, times are seconds and angles are radians. A `Range` is one number, or a
(low, high) pair that each particle or copy draws from.
"""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, NamedTuple

from .records import HISTORY

Range = float | tuple[float, float]

WHOLE = -1.0  # As `rise`: take the spawn's whole duration.
PROGRESS = -1.0  # As `travel`: go as far as the play's `progress` control says.


class Palette(NamedTuple):
    """CSS colours from hottest to coolest."""

    core: str
    main: str
    accent: str


@dataclass(frozen=True)
class Layer:
    pool: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]]

    kind: str
    _: KW_ONLY
    # When.
    cue: str = "start"
    delay: float = 0.0
    life: Range = 0.5
    held: bool = False
    rise: float = 0.0
    fade: float = 0.5
    # Where.
    site: str = "source"
    strands: int = 1
    spiral: float = 0.0
    floor: bool = False
    offset: tuple[float, float, float] = (0.0, 0.0, 0.0)
    lead: float = 0.0
    axis: str = "up"
    # How the site moves.
    travel: float = 0.0
    run: tuple[float, float] = (0.0, 1.0)
    pace: str = "steady"
    bend: float = 0.0
    roll: float = 0.0
    orbit: Range = 0.0
    about: str = "up"
    phase: float = 0.0
    revolve: float = 0.0
    tilt: float = 0.0
    # How big.
    scale: float = 1.0
    size: Range = 1.0
    grow: tuple[float, float] = (1.0, 1.0)
    ease: float = 3.0
    spin: float = 0.0
    # What it is made of.
    colors: Palette | None = None
    glow: float = 1.0
    opacity: float = 0.0
    heat: float = 1.0
    cool: float = 0.5
    flicker: float = 0.0
    importance: str = "normal"


@dataclass(frozen=True, kw_only=True)
class Emitter(Layer):
    """Things with state: born in a volume, thrown, and then pushed about by forces."""

    size: Range = 0.05
    count: int = 0
    window: float = 0.0
    rate: float = 0.0
    attached: bool = False
    volume: str = "sphere"
    radius: Range = 0.0
    length: float = 0.0
    speed: Range = 0.0
    focus: float = 0.0
    spread: float = 0.0
    inherit: float = 0.0
    gravity: float = 0.0
    drag: float = 0.0
    curl: float = 0.0
    attract: float = 0.0
    swirl: float = 0.0
    bounce: float = 0.0
    stretch: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Particles(Emitter):
    pool = "particles"
    kinds = (
        "spark", "mote", "glow", "flame", "smoke", "mist", "haze", "foam",
        "shard", "star", "flare", "plus", "glyph", "bubble", "drop", "leaf", "chip",
    )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Solids(Emitter):
    """Lit, opaque meshes. `planted` ones stay where they were born and point the way they were aimed."""

    pool = "solids"
    kinds = ("rock", "crystal", "spike", "slab", "blade", "rod", "bowl")

    glow: float = 0.0
    planted: bool = False
    material: str | None = None
    width: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Shape(Layer):
    """Things without state, which follow their site and erode as they age."""

    count: int = 1
    window: float = 0.0
    attached: bool = True
    width: float = 0.1
    detail: float = 6.0
    flow: float = 1.0
    rough: float = 0.5


@dataclass(frozen=True, kw_only=True)
class Card(Shape):
    pool = "cards"
    kinds = (
        "glow", "flash", "rays", "ring", "fireball", "orb", "cut", "circle",
        "crescent", "void", "vortex", "lines", "star", "splash", "plate", "tongue", "figure",
    )  # fmt: skip

    motif: str | None = None
    axis: str = "camera"
    radius: Range = 0.0
    stretch: float = 0.0
    angle: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Strip(Shape):
    pool = "strips"
    kinds = ("ribbon", "beam", "helix", "bolt", "arc")

    size: Range = 0.1
    length: float = 0.0
    radius: Range = 0.0
    focus: float = 0.0
    twist: float = 0.0
    texture: str = "flow"
    profile: tuple[float, float, float] = (1.0, 1.0, 1.0)
    throb: float = 1.0
    tighten: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Shell(Shape):
    """A surface of revolution about `axis`; `profile` is its radius at foot, waist and top."""

    pool = "shells"
    kinds = ("flames", "streaks", "bands", "water", "glass", "honeycomb", "pulse")

    form: str = "tube"
    sides: int = 0
    sway: float = 0.0
    length: float = 1.0
    profile: tuple[float, float, float] = (1.0, 1.0, 1.0)
    twist: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Decal(Shape):
    """Painted onto whatever the scene has near the floor."""

    pool = "decals"
    kinds = (
        "ring", "circle", "scorch", "frost", "scar", "cracks", "puddle", "swirl", "sunburst", "stain",
        "disc", "cone", "lane", "fissure",
    )  # fmt: skip

    floor: bool = True
    motif: str | None = None


@dataclass(frozen=True, kw_only=True)
class Coat(Shape):
    """Changes the surface of whatever the scene has inside a body, which `Cast.wear` measures."""

    pool = "coats"
    kinds = ("rim", "char", "ice", "static", "blight", "stone", "dissolve", "halo", "hex")


@dataclass(frozen=True, kw_only=True)
class Limb(Layer):
    """Shows nothing, but draws a part of the caster's stage actor to its site."""

    pool = "limbs"
    kinds = ("blade", "fist", "off_fist", "palm", "foot", "shoulder", "body", "flinch")

    fade: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Field(Layer):
    """A force at the spawn's source, set by the dials of its play."""

    pool = "fields"
    kinds = ("force",)

    kind: str = "force"
    held: bool = True
    life: Range = HISTORY  # What it has moved can stay in the air this long.
    importance: str = "essential"


@dataclass(frozen=True, kw_only=True)
class Light(Layer):
    """A point light; `size` is its reach."""

    pool = "lights"
    kinds = ("point",)

    kind: str = "point"
    heat: float = 0.6
    cool: float = 0.2
    fade: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Screen(Layer):
    """Acts on the finished picture, with strength `glow`, less with distance from the camera."""

    pool = "screens"
    kinds = ("ripple", "zoom", "fringe", "flash", "shake")

    fade: float = 1.0

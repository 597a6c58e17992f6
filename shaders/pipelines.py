"""Every buffer, pipeline and pass. A host builds what is listed here and adds no rules of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from emberwire.protocol.looks import LAYER, MAX_LOOK_LAYERS, MAX_ROOM_LAYERS

from . import layouts, swarm_layouts
from .layouts import ACTOR_PARTS, WORK_ROWS, Pools

MAX_BINDING_BYTES = 128 << 20
OUTPUT = "output"  # As a format: whichever the host's target has.
HDR = "rgba16float"


class Resource(NamedTuple):
    kind: str  # uniform, storage, sampler, texture or array; depth and bits are textures that cannot be filtered.
    wgsl: str
    written_as: str = ""


# A resource's binding number is its place here.
RESOURCES = {
    "tick": Resource("uniform", "Step"),
    "view": Resource("uniform", "View"),
    "terrain": Resource("uniform", "Terrain"),
    "arena": Resource("uniform", "Arena"),
    "world": Resource("uniform", "World"),
    "forces": Resource("uniform", "Forces"),
    "stir": Resource("uniform", "Stir"),
    "summary": Resource("uniform", "Summary"),
    "layers": Resource("storage", "array<Layer>"),
    "spawns": Resource("storage", "array<SpawnRow>"),
    "keys": Resource("storage", "array<TimeKey>"),
    "actors": Resource("storage", "array<Actor>"),
    "figures": Resource("storage", "array<Figure>"),
    "parts": Resource("storage", "array<Part>"),
    "model_vertices": Resource("storage", "array<ModelVertex>"),
    "allotments": Resource("storage", "array<vec2<u32>>"),
    "instances": Resource("storage", "array<Instance>"),
    "particles": Resource("storage", "array<Particle>"),
    "work": Resource("storage", "array<vec4<u32>>"),
    "sprites": Resource("storage", "array<Sprite>"),
    "marks": Resource("storage", "array<u32>", "array<atomic<u32>>"),
    "order": Resource("storage", "array<u32>"),
    "routed": Resource("storage", "array<vec4<u32>>"),
    "splats": Resource("storage", "array<u32>", "array<atomic<u32>>"),
    "field_history": Resource("storage", "array<Force>"),
    "patches": Resource("storage", "array<Patch>"),
    "musters": Resource("storage", "array<vec4<u32>>"),
    **{name: Resource("storage", *types) for name, types in swarm_layouts.BUFFERS.items()},
    "noise": Resource("texture", "texture_2d<f32>"),
    "source": Resource("texture", "texture_2d<f32>"),
    "glow": Resource("texture", "texture_2d<f32>"),
    "soft": Resource("texture", "texture_2d<f32>"),
    "bloom0": Resource("texture", "texture_2d<f32>"),
    "skins": Resource("array", "texture_2d_array<f32>"),
    "scene_depth": Resource("depth", "texture_2d<f32>"),
    "heights": Resource("depth", "texture_2d<f32>"),
    "distances": Resource("bits", "texture_2d<u32>"),
    "grain_light": Resource("bits", "texture_2d<u32>"),
    "tiled": Resource("sampler", "sampler"),
    "clamped": Resource("sampler", "sampler"),
}
# What is bound in place of the actors' models to draw the arena, so that neither takes room from the other.
AS_ARENA = {"model_vertices": "arena_vertices", "skins": "arena_skins"}


def buffer_sizes(pools: Pools) -> dict[str, int]:
    """The buffers that do not depend on the size of the picture, or on the models that are loaded."""
    return {
        "tick": layouts.STEP.size,
        "view": layouts.VIEW.size,
        "terrain": layouts.TERRAIN.size,
        "arena": layouts.ARENA.size,
        "world": sum(layout.size for layout in layouts.WORLD.values()),
        "forces": layouts.FORCES_BYTES,
        "field_history": layouts.FORCE.size * layouts.FIELD_SAMPLES * pools.fields,
        "musters": 16 * len(layouts.MUSTERS),
        "stir": swarm_layouts.STIR.size,
        "summary": layouts.SUMMARY_BYTES,
        "layers": LAYER.size * MAX_ROOM_LAYERS,
        "spawns": layouts.SPAWN_ROW.size * pools.spawns,
        "keys": layouts.TIME_KEY.size * pools.keys,
        "actors": layouts.ACTOR.size * pools.actors,
        "figures": layouts.FIGURE.size * pools.actors,
        "parts": layouts.PART.size * ACTOR_PARTS * pools.actors,
        "allotments": 2 * 8 * pools.spawns * MAX_LOOK_LAYERS,
        "instances": layouts.INSTANCE.size * sum(pools.instances),
        "particles": 2 * layouts.PARTICLE.size * (pools.particles + pools.solids),
        "work": 16 * len(WORK_ROWS),
        "sprites": layouts.SPRITE.size * pools.particles,
        "marks": 8 * -(-pools.particles // 32),
        "order": 4 * pools.particles,
        "routed": 32,
        "patches": layouts.PATCH.size * layouts.MAX_PATCHES,
    }


def splat_grid(width: int, height: int) -> tuple[int, int]:
    """How many times the splat grid is halved so that it fits one binding, and its size in bytes."""
    shift = 0
    while (size := 12 * ((width >> shift) + 1) * ((height >> shift) + 1)) > MAX_BINDING_BYTES:
        shift += 1
    return shift, size


def bloom_levels(height: int) -> int:
    return max(1, (height // 4 // 12).bit_length())


def texture_sizes(width: int, height: int, soft_divisor: int) -> dict[str, tuple[str, int, int]]:
    """The format, width and height of each texture that one picture needs."""

    def reduced(divisor: int) -> tuple[str, int, int]:
        return HDR, -(-width // divisor), -(-height // divisor)

    return {
        **dict.fromkeys(("scene", "lit", "smoothed", "glow"), reduced(1)),
        **dict.fromkeys(("scene_depth", "solid_depth"), ("depth32float", width, height)),
        "distances": ("r32uint", width, height),
        "composed": (OUTPUT, width, height),
        "soft": reduced(soft_divisor),
        **{f"bloom{level}": reduced(4 << level) for level in range(bloom_levels(height))},
    }


@dataclass(frozen=True)
class Pipeline:
    """Its entry points are `vertex` and `fragment`, or `compute` if it has no targets."""

    file: str
    reads: str
    writes: str = ""
    targets: tuple[tuple[str, str], ...] = ()  # Format, and one of replace, add, over or keep.
    fragment: str = "fragment"
    depth: str = ""  # How fragments compare with the depth attachment: always, greater, or ignore.
    strip: bool = False
    cull: str = "none"


_ADD, _REPLACE, _OUT = ((HDR, "add"),), ((HDR, "replace"),), ((OUTPUT, "replace"),)
_GROUND = "world terrain heights"
_SHAPES = f"view summary layers spawns keys instances noise tiled {_GROUND}"


def _surface(lit: str, glow: str, distances: str) -> tuple[tuple[str, str], ...]:
    return (HDR, lit), (HDR, glow), ("r32uint", distances)


PIPELINES = {
    "overlay": Pipeline("overlay", "source patches", targets=((OUTPUT, "over"),)),
    "noise": Pipeline("noise", "", targets=(("rgba8unorm", "replace"),)),
    "plan": Pipeline("plan", "tick layers spawns keys", "summary allotments instances work"),
    "resolve": Pipeline("resolve", f"tick layers spawns keys {_GROUND}", "summary instances"),
    "simulate": Pipeline("simulate", f"tick summary layers spawns keys instances field_history {_GROUND}", "particles"),
    "world": Pipeline("world", "tick summary world spawns keys instances", "forces field_history musters"),
    "swarm": Pipeline("swarm", "tick view world forces stir swarm_points scene_depth", "grains grain_sums"),
    "sky": Pipeline("sky", "tick view world terrain arena noise tiled", targets=_REPLACE, depth="always"),
    "swarm_light": Pipeline("swarm_light", "tick view world stir grain_light noise tiled", targets=_ADD),
    "ocean": Pipeline(
        "ocean", f"tick view summary noise tiled {_GROUND}", targets=_REPLACE, depth="greater", strip=True
    ),
    "crowd": Pipeline(
        "crowd",
        "tick view world scene_depth",
        targets=_surface("over", "over", "replace"),
        depth="ignore",
        strip=True,
    ),
    "pose": Pipeline("pose", f"tick summary layers spawns keys instances actors {_GROUND}", "figures parts"),
    "route": Pipeline(
        "route", "tick view summary layers spawns instances particles scene_depth", "sprites marks splats"
    ),
    "order": Pipeline("order", "summary marks", "order routed"),
    "backdrop": Pipeline("backdrop", "view world terrain arena noise tiled", targets=_REPLACE, depth="always"),
    "terrain": Pipeline("terrain", f"view noise tiled {_GROUND}", targets=_REPLACE, depth="greater", strip=True),
    "actors": Pipeline(
        "actors", f"tick view figures parts {_GROUND}", targets=((HDR, "over"),), depth="greater", strip=True
    ),
    "models": Pipeline(
        "models", "tick view world arena actors figures model_vertices skins tiled", targets=_REPLACE, depth="greater"
    ),
    "lighting": Pipeline(
        "lighting",
        "view world summary source scene_depth",
        targets=_surface("replace", "keep", "replace"),
        depth="ignore",
    ),
    "decals": Pipeline(
        "decals", f"{_SHAPES} scene_depth", targets=_surface("over", "add", "keep"), depth="ignore", cull="front"
    ),
    "coats": Pipeline(
        "coats", f"{_SHAPES} scene_depth", targets=_surface("over", "add", "keep"), depth="ignore", cull="front"
    ),
    "solids": Pipeline(
        "solids",
        f"tick {_SHAPES} particles scene_depth",
        targets=_surface("replace", "replace", "replace"),
        depth="greater",
        strip=True,
        cull="back",
    ),
    "sprites": Pipeline(
        "sprites", "view world summary layers instances sprites order noise tiled distances", targets=_ADD
    ),
    "gather": Pipeline("gather", "view splats soft distances", targets=_ADD),
    "cards": Pipeline("cards", f"{_SHAPES} distances", targets=_ADD, strip=True),
    "strips": Pipeline("strips", f"{_SHAPES} distances", targets=_ADD, strip=True),
    "shells": Pipeline("shells", f"{_SHAPES} distances", targets=_ADD, strip=True),
    "bloom": Pipeline("bloom", "source clamped", targets=_ADD),
    "antialias": Pipeline("antialias", "source clamped", targets=_REPLACE),
    "compose": Pipeline("compose", "view world source glow bloom0 clamped", targets=_OUT),
    "compose_plain": Pipeline("compose", "view source", targets=_OUT, fragment="plain"),
    "finish": Pipeline("finish", "view summary source clamped", targets=_OUT),
}


class Call(NamedTuple):
    """A draw or dispatch. Its size is `vertices` (or one workgroup), or else is read from `indirect`."""

    pipeline: str
    source: str = ""  # The texture to bind as `source`.
    vertices: int = 3
    indirect: tuple[str, int] | None = None  # A buffer and a byte offset.
    per_actor: int = 0  # Instances, or threads in workgroups of ACTOR_THREADS, for each actor on the stage.
    first_vertex: int = 0
    of_models: bool = False  # It has as many vertices as the actors' meshes have in all.
    of_arena: bool = False

    def bound_as(self, name: str) -> str:
        """The resource that it binds where its pipeline names `name`."""
        if self.of_arena:
            return AS_ARENA.get(name, name)
        return self.source if name == "source" else name


@dataclass(frozen=True)
class Pass:
    """A render pass, or a compute pass if it has no attachments."""

    name: str
    calls: tuple[Call, ...]
    attachments: Mapping[str, str] = field(default_factory=dict)  # Each texture, and clear or load.
    depth: str = ""
    cleared_buffers: tuple[str, ...] = ()
    copied: tuple[str, str] | None = None  # After the pass, a buffer to a texture of 16-byte texels that it fills.


class Needs(NamedTuple):
    """What a frame has in it. Passes and calls with nothing to do are left out."""

    pools: frozenset[str]
    smooth_edges: bool
    resized: bool  # The target is not the size of the picture.
    bloom_levels: int
    models: bool = False  # Some actor is a loaded model.
    uneven: bool = False  # The room has a heightfield.
    systems: frozenset[str] = frozenset()
    arena: bool = False

    @property
    def effects(self) -> bool:
        """Whether anything is drawn over the scene."""
        return bool(self.pools - {"limbs", "fields"} or self.systems & {"crowd", "swarm"})


def _planned(pipeline: str) -> Call:
    return Call(pipeline, indirect=("work", 16 * WORK_ROWS.index(pipeline)))


def _fullscreen(pipeline: str, source: str, target: str, load: str = "clear") -> Pass:
    return Pass(pipeline, (Call(pipeline, source),), {target: load})


def _bloom(job: int, source: str, target: str, load: str = "clear") -> Pass:
    return Pass("bloom", (Call("bloom", source, first_vertex=3 * job),), {target: load})


def _mustered(pipeline: str) -> Call:
    return Call(pipeline, indirect=("musters", 16 * layouts.MUSTERS.index(pipeline)))


# Software adapters read a texture several times faster than a buffer.
SWARM = Pass(
    "swarm",
    (Call("swarm", indirect=("stir", 0)),),
    cleared_buffers=("grain_sums",),
    copied=("grain_sums", "grain_light"),
)
BAKE = _fullscreen("noise", "", "noise")
OVERLAY = Pass("overlay", (Call("overlay", "overlay", vertices=6 * layouts.MAX_PATCHES),), {"target": "load"})


def step_pass(busy: bool, world: bool) -> Pass:
    """`busy` if any pool is; `world` if there is a world system or a field."""
    calls = {
        Call("plan"): busy,
        _planned("resolve"): busy,
        Call("world"): world,
        _planned("simulate"): busy,
        Call("pose", per_actor=1): True,
    }
    return Pass("step", tuple(call for call, needed in calls.items() if needed))


def stage_pass(needs: Needs) -> Pass:
    calls = {
        Call("sky" if "sky" in needs.systems else "backdrop"): True,
        Call("terrain", indirect=("terrain", 0)): needs.uneven and not needs.arena,
        Call("models", indirect=("arena", 0), of_arena=True): needs.arena,  # Before the shadows that fall on it.
        _mustered("ocean"): "ocean" in needs.systems,
        Call("actors", vertices=4, per_actor=1 + ACTOR_PARTS): True,  # A shadow, and the parts.
        Call("models", of_models=True): needs.models,
    }
    return Pass("stage", tuple(call for call, needed in calls.items() if needed), {"scene": "clear"}, "scene_depth")


def view_passes(needs: Needs) -> list[Pass]:
    """From `scene` and `scene_depth` to `target`, for one view of the last step."""
    passes, picture = _effect_passes(needs), "lit" if needs.effects else "scene"
    if needs.smooth_edges:
        passes.append(_fullscreen("antialias", picture, "smoothed"))
        picture = "smoothed"
    compose = "compose" if needs.effects else "compose_plain"
    if needs.resized or "screens" in needs.pools:
        return [*passes, _fullscreen(compose, picture, "composed"), _fullscreen("finish", "composed", "target")]
    return [*passes, _fullscreen(compose, picture, "target")]


def _effect_passes(needs: Needs) -> list[Pass]:
    if not needs.effects:
        return []

    def present(*pools: str) -> tuple[Call, ...]:
        return tuple(_planned(pool) for pool in pools if pool in needs.pools)

    surfaces = dict.fromkeys(("lit", "glow", "distances"), "clear")
    crowd = (_mustered("crowd"),) if "crowd" in needs.systems else ()
    on_surfaces = Call("lighting", "scene"), *crowd, *present("decals", "coats", "solids")
    passes = [Pass("surface", on_surfaces, surfaces, "solid_depth")]
    sharp = present("shells", "strips", "cards")
    if "particles" in needs.pools:
        passes.insert(0, Pass("route", (_planned("route"), _planned("order")), cleared_buffers=("marks", "splats")))
        passes.append(Pass("soft", (Call("sprites", indirect=("routed", 16)),), {"soft": "clear"}))
        sharp += (Call("sprites", indirect=("routed", 0)), Call("gather"))
    if "swarm" in needs.systems:
        passes.insert(0, SWARM)
        sharp += (Call("swarm_light"),)
    if sharp:
        passes.append(Pass("sharp", sharp, {"glow": "load"}))
    smaller = range(1, needs.bloom_levels)
    return [
        *passes,
        _bloom(0, "glow", "bloom0"),
        *(_bloom(1, f"bloom{level - 1}", f"bloom{level}") for level in smaller),
        *(_bloom(2, f"bloom{level}", f"bloom{level - 1}", "load") for level in reversed(smaller)),
    ]

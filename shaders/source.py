"""Assembles a pipeline's WGSL: generated constants, structs and bindings, then its files."""

import re
from collections.abc import Iterable
from importlib import resources

from emberwire.protocol.looks import CHOICES, FAMILIES, FLAGS, FLASH_GAP, LAYER, MAX_LOOK_LAYERS, POOLS
from emberwire.protocol.records import ACTORS, CHANNELS
from emberwire.protocol.systems import FIELD

from . import layouts, swarm_layouts
from .layouts import Pools
from .pipelines import RESOURCES, Pipeline

_USE = re.compile(r"^// uses: (.+)$", re.MULTILINE)
_LIMITS = "NONE", "MAX_LIGHTS", "MAX_SCREENS", "ACTOR_PARTS", "ACTOR_THREADS", "ARENA_FIRST_VERTEX"
_STRUCTS = (
    LAYER,
    layouts.STEP,
    layouts.VIEW,
    layouts.TERRAIN,
    layouts.ARENA,
    layouts.FORCE,
    *layouts.WORLD.values(),
    swarm_layouts.STIR,
    layouts.SPAWN_ROW,
    layouts.TIME_KEY,
    layouts.ACTOR,
    layouts.MODEL_VERTEX,
    layouts.INSTANCE,
    layouts.PARTICLE,
    layouts.SPRITE,
    layouts.FIGURE,
    layouts.PART,
    layouts.PATCH,
)


def wgsl(pipeline: Pipeline, pools: Pools) -> str:
    """A file's `// uses: a b` line brings in lib/a.wgsl and lib/b.wgsl."""
    files: dict[str, str] = {}

    def include(path: str) -> None:
        if path not in files:
            files[path] = resources.files(__package__).joinpath(f"{path}.wgsl").read_text(encoding="utf-8")
            for library in " ".join(_USE.findall(files[path])).split():
                include(f"lib/{library}")

    include(pipeline.file)
    include("lib/basics")
    generated = [*_constants(pools), *(layout.wgsl() for layout in _STRUCTS), *_bindings(pipeline)]
    return "\n".join([*files.values(), *generated])


def _constants(pools: Pools) -> Iterable[str]:
    numbered = {
        "pool": POOLS,
        "channel": CHANNELS,
        "actor": ACTORS,
        "work": layouts.WORK_ROWS,
        "muster": layouts.MUSTERS,
        **CHOICES,
        **{family.__name__: family.kinds for family in FAMILIES},
    }
    integers = {
        **{f"{group}_{name}": number for group, names in numbered.items() for number, name in enumerate(names)},
        **{f"flag_{name}": 1 << bit for bit, name in enumerate(FLAGS)},
        **{name: getattr(layouts, name) for name in _LIMITS},
        **{f"field_{dial}": channel for dial, channel in FIELD.channels.items()},
        **swarm_layouts.CONSTANTS,
        "field_samples": layouts.FIELD_SAMPLES,
        "max_forces": layouts.MAX_FORCES,
        "pool_count": len(POOLS),
        "max_look_layers": MAX_LOOK_LAYERS,
        "max_spawns": pools.spawns,
        "max_particles": pools.particles,
        "max_solids": pools.solids,
    }
    for name, value in integers.items():
        yield f"const {name.upper()} = {value}u;"
    for name in ("NEVER", "PERIOD", "REFERENCE_GRID", "NOISE_SIZE", "FIGURE_HEIGHT"):
        yield f"const {name} = {float(getattr(layouts, name))}f;"
    members = ", ".join(f"{system.name}: {layout.name}" for system, layout in layouts.WORLD.items())
    yield f"struct World {{ {members} }}"
    yield f"const FLASH_GAP = {FLASH_GAP}f;"
    yield f"const INSTANCE_LIMITS = array<u32, {len(POOLS)}>{pools.instances};"
    yield f"const CHANNEL_DEFAULTS = array<f32, {len(CHANNELS)}>{tuple(CHANNELS.values())};"


def _bindings(pipeline: Pipeline) -> Iterable[str]:
    # All are declared, so that a library may mention one that this pipeline never reaches.
    for binding, (name, resource) in enumerate(RESOURCES.items()):
        if name in pipeline.writes.split():
            declaration = f"var<storage, read_write> {name}: {resource.written_as or resource.wgsl}"
        else:
            space = f"<{resource.kind}>" if resource.kind in ("uniform", "storage") else ""
            declaration = f"var{space} {name}: {resource.wgsl}"
        yield f"@group(0) @binding({binding}) {declaration};"

"""Draws a live set: `step` once for a time, then `draw` any number of views of it."""

import dataclasses
import os
import time as clock
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from emberwire.protocol import checks
from emberwire.protocol.checks import EmberwireError, Point
from emberwire.protocol.heightfield import MAX_SIDE
from emberwire.protocol.live import LiveSet
from emberwire.protocol.quality import BEST, Tier
from emberwire.protocol.systems import SWARM
from emberwire.shaders import pipelines
from emberwire.shaders.layouts import NOISE_SIZE, VIEW, WORK_ROWS, Pools
from emberwire.shaders.pipelines import PIPELINES, Needs, Pass

from .arena import Arena
from .camera import Camera
from .gltf import Model, read_model
from .gpu import Gpu
from .passes import PreparedPass
from .patches import SHEET_SIZE, Patch, PatchTable
from .rehearsal import REHEARSAL_TIMES, rehearsal, rehearsal_models
from .simulation import Simulation
from .swarm import Swarm
from .wardrobe import EVERY_ACTOR, Wardrobe

_DEFAULT_POOLS = Pools()


@dataclasses.dataclass(frozen=True)
class ScreenEffects:
    """How strongly this viewer shows each; 0 turns one off."""

    bloom: float = 1.0
    ripple: float = 1.0
    zoom: float = 1.0
    fringe: float = 1.0
    flash: float = 1.0
    shake: float = 1.0
    strobe: float = 1.0  # Flicker, twinkling, bolts that strike again, and the sudden onset of lights.

    def __post_init__(self) -> None:
        for name, strength in vars(self).items():
            checks.number(name, strength, 0, 1 if name == "strobe" else 4)

    def reduced_motion(self) -> "ScreenEffects":
        """These without anything that shakes, warps, flashes or strobes."""
        return dataclasses.replace(self, ripple=0, zoom=0, fringe=0, flash=0, shake=0, strobe=0)


class Counters(NamedTuple):
    particles: int  # Slots in use, for particles and solids, and a swarm's grains.
    instances: int  # Emitters, shapes, lights and screen effects.
    dropped_particles: int
    dropped_instances: int  # With any spawns, keys, actors and models that did not fit.


class Renderer:
    """`target` views must have `output_format`, which is written as sRGB with premultiplied alpha."""

    def __init__(self, device: Any, output_format: str = "rgba8unorm", pools: Pools = _DEFAULT_POOLS) -> None:
        self.device = device
        self.tier = BEST
        self.effects = ScreenEffects()
        self.transparent = False  # Leave out the stage; the floor and an arena still catch marks and hide things.
        self.speed = 1.0  # Of a film against real time. One that runs fast shows no flashes.
        self.repeat = 0.0  # For a looping film: streams emit the same particles again after this many seconds.
        self.draw_calls = 0  # Since the last step.
        self.host_seconds = 0.0  # Python's time since the last step began, without `queue.submit`.
        self.gpu = Gpu(device, output_format, pools)
        self.resources = {name: self.gpu.buffer(name, size) for name, size in pipelines.buffer_sizes(pools).items()}
        self.resources |= {
            "noise": self.gpu.texture("noise", "rgba8unorm", NOISE_SIZE, NOISE_SIZE),
            "heights": self.gpu.texture("heights", "rgba32float", MAX_SIDE - 1, MAX_SIDE - 1),
            "overlay": self.gpu.texture("overlay", "r8unorm", *SHEET_SIZE),
            "tiled": self.gpu.sampler("repeat"),
            "clamped": self.gpu.sampler("clamp-to-edge"),
        }
        self._simulation = Simulation(device.queue, self.resources, pools)
        self._swarm = Swarm(self.gpu, self.resources)
        self._arena = Arena(self.gpu, self.resources)
        self._patches = PatchTable(device.queue, self.resources["patches"], self.resources["overlay"].texture)
        self._prewarmed_with: int | None = None
        self._sized_for = 0, 0, 0
        self._splat_shift = 0
        self._prepared: dict[object, tuple[list[PreparedPass], int]] = {}
        self._encoder: Any = None

    @property
    def pipelines(self) -> int:
        return self.gpu.pipelines_made

    @property
    def pipelines_after_prewarm(self) -> int:
        return self.gpu.pipelines_made - (self._prewarmed_with or 0)

    @property
    def swarm_middle(self) -> Point | None:
        """Where the last step's swarm is, if it had one."""
        shown = self._simulation.world.shown.get(SWARM)
        return shown.place if shown else None

    def prewarm(self) -> Iterator[tuple[int, int]]:
        """Build every pipeline and draw with it, yielding steps done and steps in all.

        `draw_overlay` works from the first yield on, so that a window can show the progress.
        """
        if self._prewarmed_with is not None:
            return
        steps = len(PIPELINES) + 1
        for done, name in enumerate(PIPELINES, 1):
            self.gpu.build(name)
            yield done, steps
        self._prewarmed_with = self.gpu.pipelines_made
        # Drivers finish compiling a pipeline when it first draws, so a scene with everything is drawn.
        target, tier, self.tier = self.gpu.texture("rehearsal", pipelines.OUTPUT, 192, 108), self.tier, BEST
        self._record("bake", [pipelines.BAKE])
        wardrobe = self._simulation.wardrobe
        self._wear(Wardrobe(rehearsal_models()))
        for live, time in (*((rehearsal(), time) for time in REHEARSAL_TIMES), (LiveSet(), 0)):
            self.step(live, time)
            self.draw(Camera((0, 2, 5), (0, 1, 0)), target)
        self.draw_overlay(target)
        self.counters()
        self.tier = tier
        self._wear(wardrobe)
        yield steps, steps

    def load_model(self, model: Model | str | os.PathLike[str], name: str = EVERY_ACTOR) -> None:
        """From the next step on, draw actors as a glTF or GLB file. `name` is an anchor's, or an actor kind."""
        name = checks.name("a model's anchor or actor kind", name)
        loaded = model if isinstance(model, Model) else read_model(model)
        self._wear(Wardrobe(self._simulation.wardrobe.models | {name: loaded}))

    def unload_models(self) -> None:
        """Go back to the built-in figures."""
        self._wear(Wardrobe({}))

    def step(self, live: LiveSet, time: float, near: Point = (0, 0, 0)) -> None:
        """Bring the effects to room time `time`. `near` is roughly where the cameras are."""
        if self._prewarmed_with is None:
            raise EmberwireError("run the renderer's prewarm() to its end before stepping it")
        if self._encoder:
            self._submit()
        began = clock.perf_counter()
        self.draw_calls = 0
        was_busy = self._simulation.busy
        self._simulation.upload(live, time, near, self.tier, self.effects.strobe, self.speed, self.repeat)
        busy, world = self._simulation.busy, self._simulation.world
        if self._swarm.step(world.shown.get(SWARM), live, time, self.tier):
            self._prepared.clear()
        if self._arena.step(live, time, self._simulation.tables.reference):
            self._prepared.clear()
        for name in ("summary", "work") if was_busy and not busy else ():
            self._commands().clear_buffer(self.resources[name])
        needs = bool(busy), bool(world.shown) or "fields" in busy
        self._record(needs, [] if needs in self._prepared else [pipelines.step_pass(*needs)])
        self.host_seconds = clock.perf_counter() - began

    def draw(self, camera: Camera, target: Any) -> None:
        """Draw the stage, and the last step's effects over it, into the texture view `target`."""
        began = clock.perf_counter()
        tier, tables = self.tier, self._simulation.tables
        full_width, full_height, _ = target.size
        width, height = max(round(full_width * tier.resolution), 1), max(round(full_height * tier.resolution), 1)
        self._resize(width, height, tier)
        if self._swarm.prepare_view(width, height):
            self._prepared.clear()
        eye = (coordinate - reference for coordinate, reference in zip(camera.position, tables.reference, strict=True))
        view = VIEW.pack(
            *camera.matrices(full_width / full_height),
            *(*eye, width, height, tier.soft_divisor, self._splat_shift, self.transparent),
            *vars(self.effects).values(),
        )
        self.device.queue.write_buffer(self.resources["view"], 0, view)
        resized = (width, height) != (full_width, full_height)
        stage = self._simulation.turnout.model_vertices > 0, self._simulation.terrain.field is not None
        scenery = self._simulation.world.names, self._arena.shown is not None
        levels = pipelines.bloom_levels(height)
        needs = Needs(self._simulation.busy, tier.smooth_edges, resized, levels, *stage, *scenery)
        passes = [] if needs in self._prepared else [pipelines.stage_pass(needs), *pipelines.view_passes(needs)]
        self._record(needs, passes, target)
        commands = self._finish()
        self.host_seconds += clock.perf_counter() - began
        self.device.queue.submit([commands])

    def set_overlay(self, patches: Sequence[Patch], size: tuple[int, int]) -> None:
        """For a target of `size`. Only a change is sent to the GPU."""
        self._patches.show(patches, size)

    def draw_overlay(self, target: Any) -> None:
        self._record("overlay", [pipelines.OVERLAY], target)
        self._submit()

    def counters(self) -> Counters:
        """Wait for the GPU to finish, and return what the last step counted."""
        if self._encoder:
            self._submit()
        data = self.device.queue.read_buffer(self.resources["work"], 16 * WORK_ROWS.index("counters"), 16)
        particles, instances, dropped_particles, dropped = np.frombuffer(data, np.uint32).tolist()
        particles, dropped_particles = particles + self._swarm.grains, dropped_particles + self._swarm.dropped
        return Counters(particles, instances, dropped_particles, dropped + self._simulation.tables.dropped)

    def _wear(self, wardrobe: Wardrobe) -> None:
        self.resources |= wardrobe.upload(self.gpu)
        self._simulation.wear(wardrobe)
        self._prepared.clear()

    def _resize(self, width: int, height: int, tier: Tier) -> None:
        if self._sized_for != (width, height, tier.soft_divisor):
            self._sized_for = width, height, tier.soft_divisor
            for name, shape in pipelines.texture_sizes(*self._sized_for).items():
                self.resources[name] = self.gpu.texture(name, *shape)
            self._splat_shift, size = pipelines.splat_grid(width, height)
            self.resources["splats"] = self.gpu.buffer("splats", size)
            self._prepared.clear()

    def _record(self, key: object, passes: list[Pass], target: Any = None) -> None:
        """Record the passes known as `key`, which need only be listed the first time."""
        if key not in self._prepared:
            draws = sum(len(each.calls) for each in passes if each.attachments)
            self._prepared[key] = [self.gpu.prepare(each, self.resources) for each in passes], draws
        prepared, draws = self._prepared[key]
        encoder, turnout = self._commands(), self._simulation.turnout
        for each in prepared:
            each.record(encoder, target, turnout)
        self.draw_calls += draws

    def _commands(self) -> Any:
        self._encoder = self._encoder or self.device.create_command_encoder()
        return self._encoder

    def _submit(self) -> None:
        self.device.queue.submit([self._finish()])

    def _finish(self) -> Any:
        encoder, self._encoder = self._encoder, None
        try:
            return encoder.finish()
        except Exception:
            # The step is lost with the rest, so what the GPU holds can no longer be built on.
            self._simulation.forget()
            raise

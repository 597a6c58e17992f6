"""A swarm stepped and drawn on the GPU, against a numpy step with an upload and instanced quads.

Both end with the grains' light in one HDR texture: the stage and the post-processing are left out.
"""

import json
import math
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import wgpu

from emberwire.client.render import Camera, Offscreen, Renderer, open_device
from emberwire.client.render.passes import Turnout
from emberwire.client.render.swarm import Swarm
from emberwire.client.render.world import World
from emberwire.protocol.layout import Rows
from emberwire.protocol.systems import SWARM
from emberwire.server import Room
from emberwire.shaders import pipelines
from emberwire.shaders.layouts import VIEW
from emberwire.shaders.pipelines import HDR, Call, Pass
from emberwire.shaders.swarm_layouts import BUFFERS, places_of

COUNT = 1_048_576
SIZE = 1280, 720
PLACE = 0, 4, 0
CAMERA = Camera((0, 9.4, 6.6), (0, 3.6, 0), 40)
FPS = 60
FRAMES = 12
MEMORY_COUNTS = 0, 16_384, 1_048_576, 4_194_304
RADIUS, SPIN, SPRING = 4.0, 0.01, 2.4

# A flat quad of one pixel, with no depth test: the cheapest that shows every grain.
QUADS = f"""
{VIEW.wgsl()}
@group(0) @binding(0) var<uniform> view: View;
struct Corner {{ @builtin(position) clip: vec4<f32>, @location(0) light: vec3<f32> }}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) grain: vec4<f32>, @location(1) color: vec4<f32>) -> Corner {{
    let offset = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let in_view = view.view_from_world * vec4(grain.xyz * {RADIUS} + vec3<f32>{PLACE} - view.eye, 0.0);
    let clip = view.clip_from_view * vec4(in_view.xyz, 1.0);
    return Corner(clip + vec4(offset / view.size * clip.w, 0.0, 0.0), color.rgb * grain.w * 0.1);
}}

@fragment
fn fragment(at: Corner) -> @location(0) vec4<f32> {{
    return vec4(at.light, 0.0);
}}
"""


class OnGpu:
    """The renderer's two swarm passes, by themselves."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer, self.room = renderer, Room()
        self.room.play("swarm", target=PLACE, seed=1, count=COUNT, radius=RADIUS, spin=SPIN, spring=SPRING)
        self.room.advance(0)
        self.room.drain()
        # A whole frame leaves the view and the scene's depth for both sides to use.
        Offscreen(renderer, SIZE).draw(self.room.live, 0, CAMERA)
        self.resources = dict(renderer.resources)
        self._world = World(renderer.device.queue, self.resources["world"])
        self._swarm = Swarm(renderer.gpu, self.resources)
        self._prepare(0)
        passes = pipelines.SWARM, Pass("sharp", (Call("swarm_light"),), {"glow": "clear"})
        self.passes = [renderer.gpu.prepare(each, self.resources) for each in passes]
        self._draw()

    def frame(self, now: float) -> None:
        self._prepare(now)
        self._draw()

    def places(self) -> Rows:
        return places_of(np.frombuffer(self.renderer.device.queue.read_buffer(self.resources["grains"]), np.uint32))

    def _prepare(self, now: float) -> None:
        self.renderer.step(self.room.live, now, CAMERA.position)
        self._world.upload(self.room.live, now, (0, 0, 0))
        self._swarm.step(self._world.shown[SWARM], self.room.live, now, self.renderer.tier)
        self._swarm.prepare_view(*SIZE)

    def _draw(self) -> None:
        encoder = self.renderer.device.create_command_encoder()
        for each in self.passes:
            each.record(encoder, None, Turnout())
        self.renderer.device.queue.submit([encoder.finish()])


class InNumpy:
    """The same spring and flow in float32, a row for each axis. Its homes and colours are worked out only once."""

    def __init__(self, device: Any, resources: dict[str, Any], homes: Rows) -> None:
        self.device, self.target, self.homes = device, resources["glow"], homes
        self.place, self.velocity = homes.copy(), np.zeros_like(homes)
        self.rows = np.empty((COUNT, 4), np.float32)
        usage = wgpu.BufferUsage.VERTEX | wgpu.BufferUsage.COPY_DST
        self.grains = device.create_buffer(size=self.rows.nbytes, usage=usage)
        self.colors = device.create_buffer_with_data(data=np.full((COUNT, 4), 200, np.uint8), usage=usage)
        module, add = device.create_shader_module(code=QUADS), {"src_factor": "one", "dst_factor": "one"}
        buffers = [
            {
                "array_stride": stride,
                "step_mode": "instance",
                "attributes": [{"format": kind, "offset": 0, "shader_location": location}],
            }
            for location, (stride, kind) in enumerate(((16, "float32x4"), (4, "unorm8x4")))
        ]
        self.pipeline = device.create_render_pipeline(
            layout="auto",
            vertex={"module": module, "buffers": buffers},
            fragment={"module": module, "targets": [{"format": HDR, "blend": {"color": add, "alpha": add}}]},
            primitive={"topology": "triangle-strip"},
        )
        self.bindings = device.create_bind_group(
            layout=self.pipeline.get_bind_group_layout(0), entries=[{"binding": 0, "resource": resources["view"]}]
        )

    def frame(self, now: float) -> None:
        self._step(now, 1 / FPS)
        self.device.queue.write_buffer(self.grains, 0, self.rows)
        encoder = self.device.create_command_encoder()
        drawing = encoder.begin_render_pass(
            color_attachments=[{"view": self.target, "load_op": "clear", "store_op": "store"}]
        )
        drawing.set_pipeline(self.pipeline)
        drawing.set_bind_group(0, self.bindings)
        drawing.set_vertex_buffer(0, self.grains)
        drawing.set_vertex_buffer(1, self.colors)
        drawing.draw(4, COUNT)
        drawing.end()
        self.device.queue.submit([encoder.finish()])

    def _step(self, now: float, seconds: float) -> None:
        cosine, sine = math.cos(math.tau * SPIN * now), math.sin(math.tau * SPIN * now)
        goal = np.array([[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]], np.float32) @ self.homes
        place, velocity, remaining = self.place, self.velocity, math.exp(-SPRING * seconds)
        offset = place - goal
        stirred = 0.004 + 0.2 * np.minimum(np.sqrt(np.einsum("ij,ij->j", offset, offset)), 0.8)
        beats = [math.tau * rate * now for rate in (0.05, -0.07, 0.06)]
        for axis in range(3):
            second, third = place[axis - 2], place[axis - 1]
            flow = np.sin(second * 3.1 + third * 2.3 + beats[axis])
            flow += 0.45 * np.sin(third * 8.3 - second * 5.9 + 2 * beats[axis - 2])
            goal[axis] += flow * stirred
        np.subtract(place, goal, out=offset)
        pull = (velocity + SPRING * offset) * seconds
        self.place, self.velocity = goal + (offset + pull) * remaining, (velocity - SPRING * pull) * remaining
        speed = np.sqrt(np.einsum("ij,ij->j", self.velocity, self.velocity))
        self.rows[:, :3], self.rows[:, 3] = self.place.T, 1 + 1.6 * speed / (speed + 0.8)


def timed(renderer: Renderer, frame: Callable[[float], None], now: float) -> tuple[float, float]:
    """Milliseconds on the wall, and of this process's CPU time, until the GPU has finished the frame."""
    wall, cpu = time.perf_counter(), time.process_time()
    frame(now)
    renderer.counters()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def megabytes(renderer: Renderer, count: int) -> float:
    """Its grains, and its sums for a picture of `SIZE`, as a buffer and as a texture."""
    room = Room()
    if count:
        room.play("swarm", target=PLACE, count=count)
    room.advance(0)
    room.drain()
    Offscreen(renderer, SIZE).draw(room.live, 0, CAMERA)
    sizes = {name: renderer.resources[name].size for name in BUFFERS}
    return float(sum(sizes.values()) + sizes["grain_sums"] * ("grain_light" in renderer.resources)) / 1e6


def measure() -> dict[str, Any]:
    renderer = Renderer(open_device())
    for _ in renderer.prewarm():
        pass
    ours = OnGpu(renderer)
    sides = {"swarm": ours.frame, "numpy": InNumpy(renderer.device, ours.resources, ours.places()).frame}
    # By turns, so that whatever else the machine is doing slows both. The first frame warms up.
    frames = [[timed(renderer, frame, number / FPS) for frame in sides.values()] for number in range(1, FRAMES + 2)]
    figures: dict[str, Any] = {"grains": COUNT}
    for side, name in enumerate(sides):
        for clock, figure in enumerate(("frame_ms", "cpu_ms")):
            figures[f"{name}_{figure}"] = statistics.median(frame[side][clock] for frame in frames[1:])
    for name, figure in (("times_faster", "frame_ms"), ("times_less_cpu", "cpu_ms")):
        figures[name] = figures[f"numpy_{figure}"] / figures[f"swarm_{figure}"]
    return figures | {"gpu_mb": {f"{count:,} grains": megabytes(renderer, count) for count in MEMORY_COUNTS}}


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))

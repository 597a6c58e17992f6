"""Builds what `emberwire.shaders` describes. Every pipeline is made here."""

from collections.abc import Mapping
from typing import Any

import wgpu

from emberwire.shaders import source
from emberwire.shaders.layouts import Pools
from emberwire.shaders.pipelines import OUTPUT, PIPELINES, RESOURCES, Call, Pass, Pipeline

from .passes import BoundCall, ComputePass, PreparedPass, RenderPass

_BINDINGS = {name: number for number, name in enumerate(RESOURCES)}
_ADD = {"src_factor": "one", "dst_factor": "one", "operation": "add"}
_OVER = {"src_factor": "one", "dst_factor": "one-minus-src-alpha", "operation": "add"}
_BLENDING: dict[str, dict[str, Any]] = {
    "replace": {},
    "keep": {"write_mask": 0},
    "add": {"blend": {"color": _ADD, "alpha": _ADD}},
    "over": {"blend": {"color": _OVER, "alpha": _OVER}},
}
_ENTRIES: dict[str, dict[str, Any]] = {
    "written": {"buffer": {"type": "storage"}},
    "uniform": {"buffer": {"type": "uniform"}},
    "storage": {"buffer": {"type": "read-only-storage"}},
    "texture": {"texture": {"sample_type": "float"}},
    "array": {"texture": {"sample_type": "float", "view_dimension": "2d-array"}},
    "depth": {"texture": {"sample_type": "unfilterable-float"}},
    "bits": {"texture": {"sample_type": "uint"}},
    "sampler": {"sampler": {"type": "filtering"}},
}


class Gpu:
    def __init__(self, device: Any, output_format: str, pools: Pools) -> None:
        self.device = device
        self.output_format = output_format
        self.pipelines_made = 0
        self._pools = pools
        self._pipelines: dict[str, tuple[Any, Any]] = {}

    def buffer(self, name: str, size: int) -> Any:
        usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_DST | wgpu.BufferUsage.COPY_SRC
        if RESOURCES[name].kind == "uniform":
            usage |= wgpu.BufferUsage.UNIFORM
        if name in ("work", "routed", "terrain", "arena", "musters", "stir"):
            usage |= wgpu.BufferUsage.INDIRECT
        return self.device.create_buffer(label=name, size=size, usage=usage)

    def texture(self, name: str, pixel_format: str, width: int, height: int) -> Any:
        usage = wgpu.TextureUsage.RENDER_ATTACHMENT | wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_SRC
        if pixel_format.startswith("rgba32"):
            usage &= ~wgpu.TextureUsage.RENDER_ATTACHMENT  # OpenGL adapters cannot all draw into these.
        if not pixel_format.startswith("depth"):
            usage |= wgpu.TextureUsage.COPY_DST
        return self.device.create_texture(
            label=name, size=(width, height, 1), format=self._format(pixel_format), usage=usage
        ).create_view()

    def sampler(self, address_mode: str) -> Any:
        return self.device.create_sampler(
            address_mode_u=address_mode, address_mode_v=address_mode, mag_filter="linear", min_filter="linear"
        )

    def build(self, name: str) -> None:
        pipeline, device = PIPELINES[name], self.device
        stages = wgpu.ShaderStage.VERTEX | wgpu.ShaderStage.FRAGMENT if pipeline.targets else wgpu.ShaderStage.COMPUTE
        kinds = {read: RESOURCES[read].kind for read in pipeline.reads.split()}
        kinds |= dict.fromkeys(pipeline.writes.split(), "written")
        bindings = device.create_bind_group_layout(
            entries=[
                {"binding": _BINDINGS[used], "visibility": stages, **_ENTRIES[kind]} for used, kind in kinds.items()
            ]
        )
        layout = device.create_pipeline_layout(bind_group_layouts=[bindings])
        module = device.create_shader_module(label=name, code=source.wgsl(pipeline, self._pools))
        if pipeline.targets:
            made = device.create_render_pipeline(label=name, layout=layout, **self._render_state(pipeline, module))
        else:
            made = device.create_compute_pipeline(
                label=name, layout=layout, compute={"module": module, "entry_point": "compute"}
            )
        self.pipelines_made += 1
        self._pipelines[name] = made, bindings

    def prepare(self, step: Pass, resources: Mapping[str, Any]) -> PreparedPass:
        """Bind a pass to its resources once, so that each frame only records it."""
        calls = [self._bound(call, resources) for call in step.calls]
        return (RenderPass if step.attachments else ComputePass)(step, calls, resources)

    def _bound(self, call: Call, resources: Mapping[str, Any]) -> BoundCall:
        described, (pipeline, layout) = PIPELINES[call.pipeline], self._pipelines[call.pipeline]
        entries = [
            {"binding": _BINDINGS[name], "resource": resources[call.bound_as(name)]}
            for name in f"{described.reads} {described.writes}".split()
        ]
        return BoundCall(call, pipeline, self.device.create_bind_group(layout=layout, entries=entries))

    def _render_state(self, pipeline: Pipeline, module: Any) -> dict[str, Any]:
        targets = [{"format": self._format(pixels), **_BLENDING[blend]} for pixels, blend in pipeline.targets]
        depth = {
            "format": "depth32float",
            "depth_write_enabled": pipeline.depth != "ignore",
            "depth_compare": "always" if pipeline.depth == "ignore" else pipeline.depth,
        }
        return {
            "vertex": {"module": module, "entry_point": "vertex"},
            "fragment": {"module": module, "entry_point": pipeline.fragment, "targets": targets},
            "primitive": {
                "topology": "triangle-strip" if pipeline.strip else "triangle-list",
                "cull_mode": pipeline.cull,
            },
            "depth_stencil": depth if pipeline.depth else None,
        }

    def _format(self, pixel_format: str) -> str:
        return self.output_format if pixel_format == OUTPUT else pixel_format

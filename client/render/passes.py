"""Records passes with wgpu-native's own functions, from descriptors that are built once.

wgpu-py builds each descriptor anew in Python, which for a frame's passes takes most of a millisecond. This
is the only module that goes beneath its public interface, and the reason that its version is pinned.
Nothing goes unchecked: wgpu validates a command encoder's passes when it is finished.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wgpu.backends.wgpu_native._ffi import ffi, lib

from emberwire.shaders.layouts import ACTOR_THREADS
from emberwire.shaders.pipelines import Call, Pass

_LOADS = {"clear": lib.WGPULoadOp_Clear, "load": lib.WGPULoadOp_Load}


class Turnout(NamedTuple):
    """How much there is on the stage."""

    actors: int = 0
    model_vertices: int = 0


class BoundCall(NamedTuple):
    call: Call
    pipeline: Any
    bind_group: Any


class PreparedPass:
    def __init__(self, described: Pass, calls: Sequence[BoundCall], resources: Mapping[str, Any]) -> None:
        self._owners = calls, dict(resources)  # The bare handles below live only as long as these.
        self._cleared = [resources[name]._internal for name in described.cleared_buffers]
        self._copied = described.copied and [resources[name] for name in described.copied]
        self._calls = [
            (
                pipeline._internal,
                bind_group._internal,
                call.indirect and (resources[call.indirect[0]]._internal, call.indirect[1]),
                None if call.of_models else call.vertices,
                call.per_actor,
                call.first_vertex,
            )
            for call, pipeline, bind_group in calls
        ]

    def record(self, encoder: Any, target: Any, turnout: Turnout) -> None:
        """`encoder` and `target` are wgpu-py's command encoder and texture view."""
        for buffer in self._cleared:
            lib.wgpuCommandEncoderClearBuffer(encoder._internal, buffer, 0, lib.WGPU_WHOLE_SIZE)
        self._record(encoder._internal, target, turnout)
        if self._copied:
            buffer, texture = self._copied[0], self._copied[1].texture
            rows = {"buffer": buffer, "bytes_per_row": 16 * texture.width}
            encoder.copy_buffer_to_texture(rows, {"texture": texture}, texture.size)

    def _record(self, encoder: Any, target: Any, turnout: Turnout) -> None:
        raise NotImplementedError


class ComputePass(PreparedPass):
    def _record(self, encoder: Any, target: Any, turnout: Turnout) -> None:
        recorder = lib.wgpuCommandEncoderBeginComputePass(encoder, ffi.NULL)
        for pipeline, bind_group, indirect, _, per_actor, _ in self._calls:
            lib.wgpuComputePassEncoderSetPipeline(recorder, pipeline)
            lib.wgpuComputePassEncoderSetBindGroup(recorder, 0, bind_group, 0, ffi.NULL)
            if indirect:
                lib.wgpuComputePassEncoderDispatchWorkgroupsIndirect(recorder, *indirect)
            else:
                groups = -(-per_actor * turnout.actors // ACTOR_THREADS) if per_actor else 1
                lib.wgpuComputePassEncoderDispatchWorkgroups(recorder, groups, 1, 1)
        lib.wgpuComputePassEncoderEnd(recorder)
        lib.wgpuComputePassEncoderRelease(recorder)


class RenderPass(PreparedPass):
    def __init__(self, described: Pass, calls: Sequence[BoundCall], resources: Mapping[str, Any]) -> None:
        super().__init__(described, calls, resources)
        self._to_target = "target" in described.attachments
        colors = [
            {
                "view": ffi.NULL if name == "target" else resources[name]._internal,
                "depthSlice": lib.WGPU_DEPTH_SLICE_UNDEFINED,
                "loadOp": _LOADS[load],
                "storeOp": lib.WGPUStoreOp_Store,
            }
            for name, load in described.attachments.items()
        ]
        self._colors, self._depth = ffi.new("WGPURenderPassColorAttachment[]", colors), ffi.NULL
        if described.depth:
            self._depth = ffi.new("WGPURenderPassDepthStencilAttachment *")
            self._depth.view = resources[described.depth]._internal
            self._depth.depthLoadOp, self._depth.depthStoreOp = lib.WGPULoadOp_Clear, lib.WGPUStoreOp_Store
        self._descriptor = ffi.new(
            "WGPURenderPassDescriptor *",
            {
                "colorAttachmentCount": len(colors),
                "colorAttachments": self._colors,
                "depthStencilAttachment": self._depth,
            },
        )

    def _record(self, encoder: Any, target: Any, turnout: Turnout) -> None:
        if self._to_target:
            self._colors[0].view = target._internal
        recorder = lib.wgpuCommandEncoderBeginRenderPass(encoder, self._descriptor)
        for pipeline, bind_group, indirect, vertices, per_actor, first_vertex in self._calls:
            lib.wgpuRenderPassEncoderSetPipeline(recorder, pipeline)
            lib.wgpuRenderPassEncoderSetBindGroup(recorder, 0, bind_group, 0, ffi.NULL)
            if indirect:
                lib.wgpuRenderPassEncoderDrawIndirect(recorder, *indirect)
            else:
                instances = per_actor * turnout.actors if per_actor else 1
                lib.wgpuRenderPassEncoderDraw(recorder, vertices or turnout.model_vertices, instances, first_vertex, 0)
        lib.wgpuRenderPassEncoderEnd(recorder)
        lib.wgpuRenderPassEncoderRelease(recorder)

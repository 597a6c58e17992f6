"""Calls a pipeline's own WGSL functions on the GPU, with whatever the last frame left in the buffers."""

import numpy as np
import wgpu

from emberwire.shaders import source
from emberwire.shaders.pipelines import PIPELINES, RESOURCES

_ENTRY = """
@group(1) @binding(0) var<storage, read_write> calls: array<vec4<f32>>;
@compute @workgroup_size(64)
fn call(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&calls) {
        let given = calls[id.x];
        calls[id.x] = EXPRESSION;
    }
}
"""


def shader_function(studio, pipeline, reads, expression):
    """`expression` makes a vec4 of the vec4 `given`, from the resources in `reads`. The result maps rows to rows."""
    device = studio.renderer.device
    code = source.wgsl(PIPELINES[pipeline], studio.pools) + _ENTRY.replace("EXPRESSION", expression)
    compiled = device.create_compute_pipeline(
        layout="auto", compute={"module": device.create_shader_module(code=code), "entry_point": "call"}
    )

    def call(rows):
        given = np.pad(np.asarray(rows, np.float32), ((0, 0), (0, 4 - len(rows[0]))))
        calls = device.create_buffer_with_data(data=given, usage=wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC)
        shared = {list(RESOURCES).index(name): studio.renderer.resources[name] for name in reads.split()}
        encoder = device.create_command_encoder()
        compute = encoder.begin_compute_pass()
        compute.set_pipeline(compiled)
        for group, bound in enumerate((shared, {0: calls})):
            entries = [{"binding": binding, "resource": resource} for binding, resource in bound.items()]
            layout = compiled.get_bind_group_layout(group)
            compute.set_bind_group(group, device.create_bind_group(layout=layout, entries=entries))
        compute.dispatch_workgroups(-(-len(given) // 64))
        compute.end()
        device.queue.submit([encoder.finish()])
        return np.frombuffer(device.queue.read_buffer(calls), np.float32).reshape(-1, 4)

    return call

// The sky, and the stage's floor beneath it where that is level and dry. It stands in for backdrop.wgsl.
// uses: daylight fullscreen

struct Backdrop { @location(0) color: vec4<f32>, @builtin(frag_depth) depth: f32 }

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> Backdrop {
    return Backdrop(vec4(sky_tone(UP), 1.0), 0.0);
}

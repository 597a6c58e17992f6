// uses: camera
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return NOWHERE;
}

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return vec4(0.0);
}

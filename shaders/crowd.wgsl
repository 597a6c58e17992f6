// uses: camera surface
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return NOWHERE;
}

@fragment
fn fragment() -> Surface {
    return Surface(vec4(0.0), vec4(0.0), 0u);
}

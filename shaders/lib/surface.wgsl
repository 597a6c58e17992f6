// The targets of the pass that changes the scene's surfaces.

struct Surface {
    @location(0) lit: vec4<f32>,
    @location(1) glow: vec4<f32>,
    // Along the view direction, whatever depth convention the host uses. It is stored as an f32's bits,
    // since OpenGL adapters cannot all draw into a 32-bit float texture.
    @location(2) distance: u32,
}

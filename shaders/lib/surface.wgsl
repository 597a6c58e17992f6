// The targets of the pass that changes the scene's surfaces.

struct Surface {
    @location(0) lit: vec4<f32>,
    @location(1) glow: vec4<f32>,
    @location(2) distance: f32, // Along the view direction, whatever depth convention the host uses.
}

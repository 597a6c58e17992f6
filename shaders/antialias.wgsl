// Smooths the stair-steps of the stage and of solids by blurring along each edge that it finds.
// uses: fullscreen

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

fn tap(pixel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(source, clamped, pixel / vec2<f32>(textureDimensions(source)), 0.0);
}

fn tone(color: vec4<f32>) -> f32 {
    return sqrt(dot(color.rgb, vec3(0.3, 0.5, 0.2)) + 1e-5);
}

@fragment
fn fragment(at: Covering) -> @location(0) vec4<f32> {
    let pixel = at.pixel.xy;
    let rising = tone(tap(pixel + vec2(0.5, -0.5))) - tone(tap(pixel + vec2(-0.5, 0.5)));
    let falling = tone(tap(pixel + 0.5)) - tone(tap(pixel - 0.5));
    let edge = vec2(falling - rising, -falling - rising);
    // The nearer an edge is to level or upright, the longer its steps. Faint edges are left alone.
    let steepness = min(abs(edge.x), abs(edge.y)) + 0.25 * length(edge) + 0.02;
    let reach = edge / steepness * 0.42;
    return (tap(pixel + reach) + tap(pixel - reach)) * 0.5;
}

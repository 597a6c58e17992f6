// Blurs the effects' light down a chain of halvings and back up. The scene never enters it.
// uses: fullscreen material

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

fn tap(uv: vec2<f32>, texels: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(source, clamped, uv + texels / vec2<f32>(textureDimensions(source)), 0.0);
}

// Dull things such as smoke give nothing, and nothing gives more than a limit. A NaN stops here.
fn bright(sum: vec4<f32>) -> vec3<f32> {
    let light = mixed(finite(sum)).rgb;
    let peak = largest(light);
    // Its colour is deepened, or a white-hot core would give a grey halo.
    return light * mix(vec3(1.0), light / max(peak, 1e-6), 0.6) * fade(0.08, 0.7, peak) / (1.0 + peak / 5.0);
}

fn square(uv: vec2<f32>, texels: f32) -> vec4<f32> {
    let rising = vec2(texels);
    let falling = vec2(texels, -texels);
    return (tap(uv, rising) + tap(uv, -rising) + tap(uv, falling) + tap(uv, -falling)) * 0.25;
}

@fragment
fn extract(at: Covering) -> @location(0) vec4<f32> {
    return vec4(bright(square(at.uv, 1.0)), 0.0);
}

@fragment
fn down(at: Covering) -> @location(0) vec4<f32> {
    return square(at.uv, 0.9);
}

@fragment
fn up(at: Covering) -> @location(0) vec4<f32> {
    return square(at.uv, 0.6) * 0.85;
}

// Blurs the effects' light down a chain of halvings and back up. The scene never enters it.
// uses: fullscreen material

struct Blurring {
    @builtin(position) pixel: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
    @location(1) @interpolate(flat) job: u32,
}

// One pipeline does all three jobs. A draw's first vertex says which: 0 extracts, 1 goes down and 2 comes up.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Blurring {
    let corner = covering(index % 3u);
    return Blurring(corner.pixel, corner.uv, index / 3u);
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
fn fragment(at: Blurring) -> @location(0) vec4<f32> {
    let blurred = square(at.uv, select(1.0 - 0.1 * f32(at.job), 0.6, at.job == 2u));
    return vec4(select(blurred.rgb * select(1.0, 0.85, at.job == 2u), bright(blurred), at.job == 0u), 0.0);
}

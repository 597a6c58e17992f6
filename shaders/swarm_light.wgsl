// Turns the swarm's sums into light in the effects layer, and draws the galaxy's dust across it.
// uses: fullscreen material swarm_frame swarm_galaxy

const EXPOSURE = 0.5;

struct Sight {
    @builtin(position) pixel: vec4<f32>,
    // In the galaxy's own frame, which leans and turns.
    @location(0) ray: vec3<f32>,
    @location(1) @interpolate(flat) eye: vec3<f32>,
    @location(2) @interpolate(flat) span: f32,
    @location(3) @interpolate(flat) haze_side: f32,
}

fn in_galaxy(offset: vec3<f32>) -> vec3<f32> {
    let upright = leaned(offset, -1.0);
    return vec3(rotated(upright.xz, turned(TAU * world.swarm.spin_sum)), upright.y).xzy;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Sight {
    let corner = covering(index);
    let ray = in_galaxy(world_direction_of(unproject(corner.uv * view.size, 1.0)));
    let eye = in_galaxy(view.eye - world.swarm.place) / swarm_radius();
    return Sight(corner.pixel, ray, eye, swarm_span(), haze_side());
}

fn sums_at(texel: vec2<i32>) -> vec4<f32> {
    return vec4<f32>(textureLoad(grain_light, texel, 0));
}

// One cell, chosen at random. That blends as four would, and leaves a fine grain where they leave blotches.
fn haze_at(pixel: vec2<f32>, side: f32) -> vec4<f32> {
    let dither = chance3(u32(i32(pixel.x)), u32(i32(pixel.y))).xy;
    let cell = vec2<i32>(pixel * (1.0 / (side * f32(stir.cell))) + 0.5 + dither);
    return sums_at(haze_texel(vec2<i32>(stir.grid), cell)) * (1.0 / (side * side));
}

// The optical depth of dust where a pixel's ray crosses the disc: lanes inside the arms, and feathers between them.
fn dust_at(at: Sight) -> f32 {
    let ray = normalize(at.ray);
    let slope = max(abs(ray.y), 1e-3);
    let far = -at.eye.y * sign(ray.y) / slope;
    let point = at.eye.xz + ray.xz * far;
    let radius = min(length(point), 2.0);
    let arm = arm_bearing(radius);
    // The noise is wound less tightly than the arms, so that its streaks cross them.
    let wound = rotated(point, circling(-0.55 * arm));
    let broad = noise_at(wound * 0.9 + chance3(world.swarm.seed, 0u).xy);
    let fine = noise_at(rotated(point, circling(-0.3 * arm)) * 2.3 + broad.ra * 0.05);
    let phase = 2.0 * (bearing(point) - arm) + (broad.r - 0.5) * 2.4 + (fine.r - 0.5) * 1.1;
    let lane = rough_decay(9.0 * (1.0 - wave(phase + 0.82))) + 0.45 * rough_decay(14.0 * (1.0 - wave(phase + 3.27)));
    let clumps = fade(0.25, 0.8, fine.a * 0.6 + broad.a * 0.4);
    let feathers = fade(0.5, 0.78, broad.a * 0.55 + fine.r * 0.45);
    let extent = fade(0.015, 0.14, radius) * fade(1.05, 0.45, radius) * f32(far > 0.0);
    // From afar or edge on, the pattern is finer than a pixel.
    let resolved = fade(8.0, 50.0, at.span * slope);
    return mix(0.3, lane * (0.5 + 2.6 * clumps) + 1.3 * feathers, resolved) * extent;
}

@fragment
fn fragment(at: Sight) -> @location(0) vec4<f32> {
    let swarm = world.swarm;
    let point = at.pixel.xy / f32(stir.cell);
    let unit = at.span * at.span * EXPOSURE * swarm.intensity / SWARM_LIGHT;
    let palette = mat4x3(stir.core, stir.main, stir.accent, stir.deep);
    let haze = palette * haze_at(at.pixel.xy, at.haze_side) * unit;
    let sharp = palette * sums_at(vec2<i32>(point)) * unit;
    if largest(haze + sharp) <= 0.0 {
        discard;
    }

    // Dust reddens what it dims. Most sharp grains are in front of it.
    let dust = dust_at(at) * swarm.dust * stir.galaxy;
    let clear = vec3(rough_decay(0.72 * dust), rough_decay(dust), rough_decay(1.3 * dust));
    var light = haze * mix(clear, vec3(1.0), 0.06) + sharp * mix(clear, vec3(1.0), 0.5);
    light = mix(light, vec3(swarm.red, swarm.green, swarm.blue) * largest(light), swarm.tint * 0.85);
    light /= 1.0 + largest(light) / 60.0;

    // It hides some of what is behind it, so that it shows against a bright sky.
    let cover = largest(haze + sharp) * 12.0;
    let depth = 2.5 * cover / (1.0 + cover);
    return vec4(light * (depth + 1e-3) / (1.0 - exp(-depth - 1e-3)), depth);
}

// Turns the swarm's sums into light in the effects layer, and draws the galaxy's dust across it.
// uses: fullscreen material swarm_frame swarm_galaxy

const EXPOSURE = 0.5;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

fn haze_at(point: vec2<f32>) -> vec4<f32> {
    let side = haze_side();
    let among = point / side + 0.5;
    let first = haze_index(vec2<u32>(among));
    let below = haze_index(vec2<u32>(among) + vec2(0u, 1u));
    let far = fract(among);
    let upper = mix(vec4<f32>(grain_sums[first]), vec4<f32>(grain_sums[first + 1u]), far.x);
    let lower = mix(vec4<f32>(grain_sums[below]), vec4<f32>(grain_sums[below + 1u]), far.x);
    return mix(upper, lower, far.y) / (side * side);
}

// The optical depth of dust where a pixel's ray crosses the disc: lanes inside the arms, and feathers between them.
fn dust_at(pixel: vec2<f32>) -> f32 {
    let eye = leaned(view.eye - world.swarm.place, -1.0) / swarm_radius();
    let ray = leaned(normalize(world_direction_of(unproject(pixel, 1.0))), -1.0);
    let slope = max(abs(ray.y), 1e-3);
    let far = -eye.y * sign(ray.y) / slope;
    let point = rotated(eye.xz + ray.xz * far, turned(TAU * world.swarm.spin_sum));
    let radius = min(length(point), 2.0);
    let arm = arm_bearing(radius);
    // The noise is wound less tightly than the arms, so that its streaks cross them.
    let wound = rotated(point, turned(-0.55 * arm));
    let broad = noise_at(wound * 0.9 + chance3(world.swarm.seed, 0u).xy);
    let fine = noise_at(rotated(point, turned(-0.3 * arm)) * 2.3 + broad.ra * 0.05);
    let phase = 2.0 * (bearing(point) - arm) + (broad.r - 0.5) * 2.4 + (fine.r - 0.5) * 1.1;
    let lane = exp(9.0 * (cos(phase - 0.75) - 1.0)) + 0.45 * exp(14.0 * (cos(phase + 1.7) - 1.0));
    let clumps = fade(0.25, 0.8, fine.a * 0.6 + broad.a * 0.4);
    let feathers = fade(0.5, 0.78, broad.a * 0.55 + fine.r * 0.45);
    let extent = fade(0.015, 0.14, radius) * fade(1.05, 0.45, radius) * f32(far > 0.0);
    // From afar or edge on, the pattern is finer than a pixel.
    let resolved = fade(8.0, 50.0, swarm_span() * slope);
    return mix(0.3, lane * (0.5 + 2.6 * clumps) + 1.3 * feathers, resolved) * extent;
}

@fragment
fn fragment(at: Covering) -> @location(0) vec4<f32> {
    let swarm = world.swarm;
    let point = at.pixel.xy / f32(stir.cell);
    let unit = swarm_span() * swarm_span() * EXPOSURE * swarm.intensity / SWARM_LIGHT;
    let palette = mat4x3(stir.core, stir.main, stir.accent, stir.deep);
    let haze = palette * haze_at(point) * unit;
    let sharp = palette * vec4<f32>(grain_sums[sharp_index(vec2<u32>(point))]) * unit;

    // Dust reddens what it dims. Most sharp grains are in front of it.
    let clear = exp(-dust_at(at.pixel.xy) * swarm.dust * stir.galaxy * vec3(0.72, 1.0, 1.3));
    var light = haze * mix(clear, vec3(1.0), 0.06) + sharp * mix(clear, vec3(1.0), 0.5);
    light = mix(light, vec3(swarm.red, swarm.green, swarm.blue) * largest(light), swarm.tint * 0.85);
    light /= 1.0 + largest(light) / 60.0;

    // It hides some of what is behind it, so that it shows against a bright sky.
    let cover = largest(haze + sharp) * 12.0;
    let depth = 2.5 * cover / (1.0 + cover);
    return vec4(light * (depth + 1e-3) / (1.0 - exp(-depth - 1e-3)), depth);
}

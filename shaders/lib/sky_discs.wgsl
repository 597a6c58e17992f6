// The sun and the moon, each laid over what is behind it. `pixel` is the angle that one pixel spans.
// uses: material

fn with_sun(behind: vec3<f32>, direction: vec3<f32>, pixel: f32) -> vec3<f32> {
    let toward = unit_or(world.sky.sun_direction, UP);
    let away = distance(direction, toward);
    // It looks larger when it is low.
    let high = saturate(toward.y * 2.5);
    let radius = mix(0.042, 0.02, high);
    let face = mix(world.sky.light, vec3(0.96, 0.94, 0.62 + 0.28 * high), 0.9);
    let beyond = max(away - radius, 0.0);
    let round_it = bearing((direction * frame_about(toward)).xz) / TAU;
    let rays = fade(0.35, 0.8, noise_at(vec2(round_it * 2.0, cycle(0.008, tick.clock))).r);
    let glare = exp(-beyond * 45.0) * mix(0.55, 0.95, high);
    let corona = mix(exp(-beyond * 8.0) * (0.2 + 0.2 * rays * fade(0.0, 0.05, beyond)), 1.0, glare) * world.sky.sun;
    let paint = mix(sqrt(behind + 1e-9), sqrt(mix(world.sky.glow, face, 0.2 + 0.8 * corona) + 1e-9), corona);
    return mix(paint * paint, face, fade(pixel, -pixel, away - radius) * world.sky.sun);
}

fn with_moon(behind: vec3<f32>, air: vec3<f32>, direction: vec3<f32>, pixel: f32) -> vec3<f32> {
    const RADIUS = 0.052;
    let toward = unit_or(world.sky.moon_direction, UP);
    let away = distance(direction, toward);
    let local = (direction * frame_about(toward)).xz / RADIUS;
    let normal = vec3(local, sqrt(saturate(1.0 - dot(local, local))));
    let ground = noise_at(local * 0.17 / (0.6 + 0.4 * normal.z) + 0.31);
    let seas = fade(0.5, 0.44, ground.r) * 0.7 + fade(0.5, 0.3, ground.a) * 0.3;
    let day = fade(-0.06, 0.3, dot(normal, normalize(vec3(0.62, -0.3, 0.72))) + (ground.g - 0.5) * 0.12);
    let face = mix(vec3(0.86, 0.88, 0.82), vec3(0.46, 0.54, 0.66), seas) * (0.8 + 0.2 * normal.z);
    let corona = exp(-max(away - RADIUS, 0.0) * 30.0) * 0.2 * world.sky.light * world.sky.moon;
    let disc = mix(air + corona + face * 0.015, face, day);
    return mix(behind + corona, disc, fade(pixel, -pixel, away - RADIUS) * world.sky.moon);
}

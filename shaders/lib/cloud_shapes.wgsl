// Where the clouds are. All the noise is 3D and is looked up by direction, so it has no seam and no pole.

const CLOUD_REPEAT = 64u; // Cells after which the noise repeats, and so how far the wind blows before its sum wraps.
const CLOUD_WIND_REPEAT = 8192.0;

// `octave` is whole and so is the matrix, which keeps the repeat. It also turns the cells out of line with the horizon.
fn cloud_lattice(point: vec3<f32>, octave: f32) -> vec3<f32> {
    const ASKEW = mat3x3<f32>(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);
    let blown = world.sky.wind_sum * (f32(CLOUD_REPEAT) / CLOUD_WIND_REPEAT);
    return ASKEW * (point / max(world.sky.scale, 0.1) - vec3(blown, 0.0, 0.0)) * octave;
}

// Random bits for the four corners of one face of a cell.
fn cloud_corners(cell: vec3<f32>, face: u32, octave: f32) -> vec4<u32> {
    let low = bitcast<vec3<u32>>(vec3<i32>(cell));
    let x = (low.x + vec4(0u, 1u, 0u, 1u)) % CLOUD_REPEAT;
    let y = (low.y + vec4(0u, 0u, 1u, 1u)) % CLOUD_REPEAT;
    let layer = (low.z + face) % CLOUD_REPEAT + u32(octave) * CLOUD_REPEAT;
    var bits = (x + (y + layer * CLOUD_REPEAT) * CLOUD_REPEAT) * 0x9e3779b1u + world.sky.seed;
    bits = (bits ^ (bits >> vec4(15u))) * 0x85ebca6bu;
    return (bits ^ (bits >> vec4(13u))) * 0xc2b2ae35u;
}

// Smooth, from 0 to 1.
fn cloud_noise(point: vec3<f32>, octave: f32) -> f32 {
    let place = cloud_lattice(point, octave);
    let cell = floor(place);
    let blend = smoothstep(vec3(0.0), vec3(1.0), place - cell);
    let near = vec4<f32>(cloud_corners(cell, 0u, octave) >> vec4(16u));
    let face = mix(near, vec4<f32>(cloud_corners(cell, 1u, octave) >> vec4(16u)), blend.z);
    let edge = mix(face.xy, face.zw, blend.y);
    return mix(edge.x, edge.y, blend.x) / 65535.0;
}

// Round heads with creases between them, about 0 on average.
fn cloud_puffs(point: vec3<f32>, octave: f32) -> f32 {
    const JITTER = 0.64;
    let place = cloud_lattice(point, octave);
    let cell = floor(place);
    let inside = place - cell + JITTER * 0.5;
    var nearest = vec4(0.6);
    for (var face = 0u; face < 2u; face++) {
        let bits = cloud_corners(cell, face, octave);
        let x = inside.x - vec4(0.0, 1.0, 0.0, 1.0) - vec4<f32>(bits >> vec4(24u)) * (JITTER / 255.0);
        let y = inside.y - vec4(0.0, 0.0, 1.0, 1.0) - vec4<f32>((bits >> vec4(16u)) & vec4(255u)) * (JITTER / 255.0);
        let z = inside.z - f32(face) - vec4<f32>((bits >> vec4(8u)) & vec4(255u)) * (JITTER / 255.0);
        nearest = min(nearest, x * x + y * y + z * z);
    }
    return 0.26 - min(min(nearest.x, nearest.y), min(nearest.z, nearest.w));
}

fn sky_light_direction() -> vec3<f32> {
    let sun = world.sky.sun_direction * (world.sky.sun + 1e-3);
    return unit_or(sun + world.sky.moon_direction * world.sky.moon, UP);
}

// Toward the brighter of the sun and the moon, and by how much it outshines the other, from 0 to 1.
// Haloes and glitter follow this, since in a cross-fade the light itself comes from the empty sky between the two.
fn brighter_disc() -> vec4<f32> {
    let sun = world.sky.sun + 1e-3;
    let moon = world.sky.moon * 0.5;
    let toward = select(world.sky.moon_direction, world.sky.sun_direction, sun > moon);
    return vec4(unit_or(toward, UP), abs(sun - moon) / (sun + moon));
}

fn cloud_cover() -> f32 {
    return saturate(world.sky.clouds * world.sky.density);
}

// Short of an overcast, clouds keep off the sun and the moon. From 1 on top of it, to 0.
fn cloud_clearing(direction: vec3<f32>) -> f32 {
    let disc = brighter_disc();
    return exp((dot(direction, disc.xyz) - 1.0) * 30.0) * disc.w * fade(0.95, 0.6, cloud_cover());
}

// Roughly how many radians a direction is inside a bank on the horizon. Rank 0 is the farthest and the tallest.
fn cloud_bank(direction: vec3<f32>, rank: f32) -> f32 {
    let spread = 1.0 + 0.45 * rank;
    let swell = cloud_noise(direction * vec3(spread, 0.7, spread) + UP * (7.0 + 3.3 * rank), 1.0);
    let cover = cloud_cover();
    let tower = fade(0.2, 0.95, swell) * 0.68 / (1.0 + rank * (0.55 + 0.6 * rank)) * cover + 0.02;
    return tower * (1.0 - cloud_clearing(direction)) - 0.12 * fade(0.15, 0.0, cover) - direction.y * 0.9;
}

// The same for the clouds that drift overhead, which flatten with distance.
fn cloud_drifts(direction: vec3<f32>) -> f32 {
    let height = max(direction.y, 0.0);
    let point = vec3(direction.x, 1.3, direction.z) / (height + 0.2) * 0.52;
    let mass = cloud_puffs(point, 1.0) * 1.25 + cloud_noise(point, 4.0) * 0.24 + 0.4;
    let cover = cloud_cover();
    let least = 0.86 - cover * (0.02 + 0.72 * cover) + 0.3 * fade(0.15, 0.0, cover) + 0.2 * fade(0.25, 0.06, height);
    return (mass - least - 0.35 * cloud_clearing(direction)) * 0.24;
}

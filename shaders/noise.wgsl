// Bakes the tiling noise texture, once. lib/material.wgsl says what each channel holds.
// uses: fullscreen

fn corner_chance(cell: vec2<f32>, cells: f32, seed: u32) -> vec3<f32> {
    let wrapped = vec2<u32>((cell + cells) % cells);
    return chance3(hash(seed), wrapped.x + wrapped.y * 256u);
}

fn gradient_noise(uv: vec2<f32>, cells: f32, seed: u32) -> f32 {
    let cell = floor(uv * cells);
    let inside = uv * cells - cell;
    let blend = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    var total = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let corner = vec2(f32(index & 1u), f32(index >> 1u));
        let weights = mix(1.0 - blend, blend, corner);
        let gradient = turned(corner_chance(cell + corner, cells, seed).x * TAU);
        total += weights.x * weights.y * dot(gradient, inside - corner);
    }
    return total;
}

fn fractal(uv: vec2<f32>, cells: f32, seed: u32) -> f32 {
    var total = 0.0;
    for (var octave = 0u; octave < 4u; octave++) {
        let frequency = f32(1u << octave);
        total += gradient_noise(uv, cells * frequency, seed + octave) * pow(frequency, -1.1);
    }
    return 0.5 + total * 0.62;
}

// The distances to the nearest and second nearest of a scatter of points.
fn nearest_two(uv: vec2<f32>, cells: f32, seed: u32) -> vec2<f32> {
    let point = fract(uv) * cells;
    var nearest = vec2(9.0);
    for (var index = 0u; index < 9u; index++) {
        let cell = floor(point) + vec2(f32(index % 3u), f32(index / 3u)) - 1.0;
        let away = distance(point, cell + 0.1 + 0.8 * corner_chance(cell, cells, seed).xy);
        nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
    }
    return nearest;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> @location(0) vec4<f32> {
    let flowing = fractal(at.uv, 4.0, 10u);
    let fine = fractal(at.uv, 8.0, 20u);
    // Billows are dragged round by eddies, or they would be a heap of balls.
    let eddy = vec2(gradient_noise(at.uv, 5.0, 50u), gradient_noise(at.uv, 5.0, 51u));
    let large = nearest_two(at.uv + eddy * 0.1, 6.0, 30u).x;
    let small = nearest_two(at.uv + eddy * 0.13, 14.0, 31u).x;
    let billows = 0.87 - 1.05 * large * large - 0.38 * small * small;
    let cracks = nearest_two(at.uv + (vec2(flowing, fine) - 0.5) * 0.035, 8.0, 40u);
    return vec4(flowing, billows, cracks.y - cracks.x, fine);
}

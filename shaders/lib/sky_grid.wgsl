// A ceiling of glowing lines that runs to the horizon.

const GRID_REPEAT = 64u; // Squares that scroll by before the speed's sum wraps.

// The share of a pixel that lines one apart cover. Where they crowd together it tends to their average.
fn grid_lines(place: vec2<f32>, blur: vec2<f32>, width: f32) -> vec2<f32> {
    let drawn = max(vec2(width), blur);
    let line = saturate((drawn * 0.5 - abs(fract(place + 0.5) - 0.5)) / blur + 0.5) * width / drawn;
    return mix(line, vec2(width), saturate(blur * 4.0 - 1.0));
}

// `right` and `down` are how the direction changes from one pixel to the next.
fn grid_light(direction: vec3<f32>, right: vec3<f32>, down: vec3<f32>) -> vec3<f32> {
    let squares = 3.6 / max(world.sky.scale, 0.1);
    let height = max(direction.y, 0.0) + 0.04;
    let ceiling = direction.xz / height;
    let sweep = (right.xz - ceiling * right.y) / height * squares;
    let fall = (down.xz - ceiling * down.y) / height * squares;
    let blur = sqrt(sweep * sweep + fall * fall) * 1.4 + 1e-5;
    let place = ceiling * squares - vec2(-0.5, world.sky.grid_speed_sum);
    let lines = grid_lines(place, blur, 0.012);
    let from_line = abs(fract(place + 0.5) - 0.5);
    let sharp = fade(0.3, 0.03, max(blur.x, blur.y));
    let halo = exp(-from_line * 26.0) * sharp;

    // Rings spread from overhead, and light up some of the squares that they cross.
    let wake = fract(length(ceiling) * 0.16 - cycle(0.25, tick.clock));
    let pulse = wake * wake * wake * wake * fade(1.0, 0.94, wake) * (0.4 + 0.6 * tick.strobe);
    let square = bitcast<vec2<u32>>(vec2<i32>(floor(place))) % GRID_REPEAT;
    let draws = chance3(world.sky.seed, square.x + square.y * GRID_REPEAT);
    let pane = fade(0.86, 1.0, draws.x) * saturate((min(from_line.x, from_line.y) - 0.07) / max(blur.x, blur.y) + 0.5);
    let node = exp(-length(from_line) * 40.0) * 2.0 * sharp;

    let wire = max(lines.x, lines.y) * 0.8 + (halo.x + halo.y) * 0.05 + node;
    let light = wire * (0.38 + 2.0 * pulse) + pane * sharp * (0.005 + 0.16 * pulse);
    return world.sky.grid_color * light * world.sky.grid * fade(0.0, 0.22, direction.y);
}

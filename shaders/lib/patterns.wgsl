// Drawings shared by cards, decals and sprites. Each returns coverage and heat for a point in the unit
// disc; `blur` is the width of a pixel there.

// A line of half-width `width`, which thins to a faint one rather than breaking up.
fn stroke(away: f32, width: f32, blur: f32) -> f32 {
    let drawn = max(width, blur * 0.6);
    return saturate((drawn - abs(away)) / blur + 0.5) * width / drawn;
}

fn from_segment(point: vec2<f32>, start: vec2<f32>, end: vec2<f32>) -> f32 {
    let run = end - start;
    return length(point - start - run * saturate(dot(point - start, run) / max(dot(run, run), 1e-6)));
}

// The distance from a made-up rune: a stem, and a bent branch chosen by the seed.
fn from_rune(point: vec2<f32>, seed: u32) -> f32 {
    let picks = vec4<f32>((vec4(seed) >> vec4(0u, 4u, 8u, 12u)) % vec4(3u)) - 1.0;
    let side = f32((seed >> 16u) & 1u) * 2.0 - 1.0;
    let stem = -0.3 * side * abs(picks.w);
    let elbow = vec2(0.45 * side, picks.y * 0.4);
    let branch = min(
        from_segment(point, vec2(stem, 0.35 + picks.x * 0.35), elbow),
        from_segment(point, elbow, vec2(stem - side * 0.4 * (1.0 - abs(picks.w)), picks.z * 0.35 - 0.35)),
    );
    return min(branch, from_segment(point, vec2(stem, -0.7), vec2(stem, 0.7)));
}

// Eats `field` away as `aged` grows. Returns what is left, and its freshly lit edge.
fn eroded(field: f32, aged: f32) -> vec2<f32> {
    let left = field - (aged * 1.1 - 0.1);
    return vec2(fade(0.0, 0.06, left), fade(0.16, 0.04, left) * fade(0.0, 0.1, aged));
}

// Rings, a band of runes and a star of `points`, which draw themselves round as `risen` grows.
fn magic_circle(radius: f32, angle: f32, spun: f32, points: f32, risen: f32, seed: u32, blur: f32) -> vec2<f32> {
    const RUNES = 30.0;
    const STAR = 0.7;
    var lines = stroke(radius - 0.965, 0.012, blur) + stroke(radius - 0.925, 0.004, blur);
    lines += stroke(radius - 0.745, 0.004, blur) + stroke(radius - STAR - 0.01, 0.008, blur);

    let around = fract(angle / TAU + spun) * RUNES;
    let in_cell = vec2((fract(around) - 0.5) * 2.0, (radius - 0.835) / 0.085);
    lines += stroke(from_rune(in_cell, mingle(seed, u32(around))) * 0.085, 0.006, blur) * step(abs(in_cell.y), 1.0);

    let sector = TAU / points;
    let folded = abs(fract((angle / TAU - spun) * points) - 0.5) * sector;
    let apothem = STAR * cos(sector);
    let chords = min(abs(radius * cos(folded) - apothem), abs(radius * cos(sector - folded) - apothem));
    let from_tip = length(radius * turned(folded) - vec2(STAR - 0.1, 0.0));
    let star = stroke(chords, 0.006, blur) * step(radius, STAR) * step(0.085, from_tip);
    let tips = stroke(from_tip - 0.085, 0.005, blur) + stroke(from_tip, 0.025, blur);
    let hub = stroke(radius - 0.19, 0.006, blur) + stroke(radius - 0.14, 0.012, blur) * step(sector * 0.16, folded);
    lines += (star + tips + hub) * fade(0.25, 0.7, risen);

    let to_draw = risen * 1.15 - fract(angle / TAU * 2.0 + radius * 0.35);
    let haze = fade(0.55, 0.96, radius) * fade(1.0, 0.95, radius) * 0.07;
    let drawn = fade(0.0, 0.03, to_draw);
    return vec2((min(lines, 1.0) + haze) * drawn, 0.3 + 0.42 * min(lines, 1.0) + fade(0.15, 0.0, to_draw) * 0.3);
}

// A hard front with a ragged wake of relative `width`, torn apart as it ages. `grain` is radial noise.
fn shock_ring(radius: f32, grain: vec4<f32>, width: f32, rough: f32, aged: f32, blur: f32) -> vec2<f32> {
    let behind = 0.97 - 0.025 * rough * grain.r - radius;
    let streak = fade(0.3, 0.75, grain.a);
    let wake = max(width * (1.0 - 0.6 * aged) * mix(1.0, 0.12 + 2.2 * streak * streak, min(rough * 1.6, 1.0)), blur);
    let body = saturate(1.0 - behind / wake);
    let toughness = mix(0.75, fade(0.2, 0.8, grain.r) * 0.8, min(rough * 2.0, 1.0));
    let left = eroded(toughness + body * 0.2, aged * 0.9 + 0.1 * rough);
    return vec2(saturate(behind / blur + 0.5) * body * body * left.x, 0.3 + 0.55 * body * body * body);
}

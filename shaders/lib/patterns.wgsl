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

// A hard front with a ragged wake of relative `width`, torn apart as it ages. `grain` is radial noise.
fn shock_ring(radius: f32, grain: vec4<f32>, width: f32, rough: f32, aged: f32, blur: f32) -> vec2<f32> {
    let behind = 0.97 - 0.025 * rough * grain.r - radius;
    let streak = fade(0.3, 0.75, grain.a);
    let wake = max(width * (1.0 - 0.6 * aged) * mix(1.0, 0.12 + 2.2 * streak * streak, min(rough * 1.6, 1.0)), blur * 2.2);
    let body = saturate(1.0 - behind / wake);
    let toughness = mix(0.75, fade(0.2, 0.8, grain.r) * 0.8, min(rough * 2.0, 1.0));
    let left = eroded(toughness + body * 0.2, aged * 0.9 + 0.1 * rough);
    return vec2(saturate(behind / blur + 0.5) * body * body * left.x, 0.3 + 0.55 * body * body * body);
}

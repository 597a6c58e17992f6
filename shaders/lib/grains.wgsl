// The drawings on sharp sprites. Each returns coverage and heat for a point from -1 to 1; y is the heading.
// uses: patterns

// How a flat thing that tumbles is turned, from -1 to 1.
fn tumble(seed: u32, age: f32) -> f32 {
    return sin(age * 11.0 + f32(seed & 255u));
}

// A splinter, with one facet in shadow and a glint when it faces the light.
fn shard(point: vec2<f32>, turn: f32, blur: f32) -> vec2<f32> {
    let half_width = 0.22 + 0.2 * abs(turn);
    let edge = half_width * min((1.0 - point.y) / 1.35, (1.0 + point.y) / 0.65) - abs(point.x);
    let facet = select(0.3, 0.7, point.x * turn > 0.0);
    return vec2(saturate(edge / blur + 0.3), facet + 0.45 * fade(0.8, 1.0, turn));
}

fn leaf(point: vec2<f32>, turn: f32, blur: f32) -> vec2<f32> {
    let aside = point.x - (point.y * point.y - 0.4) * 0.3 * turn;
    let edge = (0.2 + 0.3 * abs(turn)) * (1.0 - point.y * point.y) * (1.0 - 0.35 * point.y) - abs(aside);
    let side = select(0.35, 0.62, aside * turn > 0.0);
    return vec2(saturate(edge / blur + 0.3), side + 0.2 * fade(0.08, 0.0, abs(aside)));
}

// An angular crumb with a lit side.
fn chip(point: vec2<f32>, seed: u32, turn: f32, blur: f32) -> vec2<f32> {
    let skew = f32((seed >> 8u) & 15u) / 15.0 - 0.5;
    let squashed = point * vec2(1.0 + 0.8 * abs(turn), 1.0);
    let edge = 0.62 - max(abs(squashed.x + squashed.y * skew), abs(squashed.y) * 0.75 + squashed.x * 0.35);
    return vec2(saturate(edge / blur + 0.3), select(0.22, 0.6, point.x + point.y * skew > 0.1 * turn));
}

// A thin skin with a highlight. At the very end it bursts into a broken ring.
fn bubble(point: vec2<f32>, up: vec2<f32>, aged: f32, blur: f32) -> vec2<f32> {
    let burst = fade(0.88, 1.0, aged);
    let radius = length(point);
    let inside = 0.78 + 0.2 * burst - radius;
    let skin = saturate(inside / blur + 0.5) * mix(0.1 * (1.0 - burst), 1.0, fade(0.22 + blur, 0.02, inside));
    let glint = saturate((0.14 - distance(point, up * 0.4 + vec2(-up.y, up.x) * 0.25)) / blur + 0.5) * (1.0 - burst);
    return vec2(max(skin * step(burst, abs(point.x * point.y) * 2.6 + 0.01), glint), 0.5 + 0.5 * glint);
}

// A teardrop, or past an `aged` of 1, the ripple where it landed.
fn droplet(point: vec2<f32>, aged: f32, blur: f32) -> vec2<f32> {
    let edge = sqrt(saturate(1.0 - point.y * point.y)) * (0.55 + 0.35 * point.y) - abs(point.x);
    let glint = fade(0.45, 0.15, distance(point, vec2(-0.15, 0.45)));
    let falling = vec2(saturate(edge / blur + 0.3), 0.42 + 0.55 * glint + 0.2 * fade(0.3, 0.0, edge));
    let radius = length(point);
    let rings = stroke(radius - 0.88, 0.045, blur) + stroke(radius - 0.45, 0.03, blur) * 0.6;
    return select(falling, vec2(rings * saturate(2.0 - aged), 0.7), aged > 1.0);
}

// A lens flare: a long level streak, a bright point and a faint halo.
fn flare(point: vec2<f32>, ball: f32, blur: f32) -> vec2<f32> {
    let streak = stroke(point.y, 0.035 * ball * ball, blur) * ball;
    let heart = fade(0.22, 0.0, length(point));
    return vec2(streak + heart + fade(0.06, 0.0, abs(length(point) - 0.4)) * 0.12, 0.5 + 0.4 * streak + 0.5 * heart);
}

// Warning zones: a crisp border, and a fill that reaches it exactly at the deadline. Points are in metres.
// uses: patterns shape

// A lane is 2 * `half_length` long and 2 * `size` wide; a disc or cone has radius `size`.
struct Zone { kind: u32, size: f32, half_length: f32, angle: f32, progress: f32, fill: f32 }

// How far a point is inside the outline and behind the filling front, and which wave it lies on.
struct Placing { inside: f32, behind_front: f32, wave: f32 }

fn placing(zone: Zone, point: vec2<f32>) -> Placing {
    if zone.kind == DECAL_LANE {
        let inside = min(zone.half_length - abs(point.x), zone.size - abs(point.y));
        let along = point.x + zone.half_length;
        return Placing(inside, zone.progress * zone.half_length * 2.0 - along, along + abs(point.y) * 0.9);
    }
    let radius = length(point);
    let past_edge = clamp(abs(bearing(point)) - zone.angle * 0.5, -PI / 2.0, PI / 2.0);
    let inside = min(zone.size - radius, select(zone.size, -radius * sin(past_edge), zone.kind == DECAL_CONE));
    return Placing(inside, zone.progress * zone.size - radius, radius);
}

// Runes round the rim, or down both sides of a lane. Returns them, and how clear of them the point is.
fn rim_runes(zone: Zone, point: vec2<f32>, seed: u32, blur: f32) -> vec2<f32> {
    let band = min(0.13, zone.size * 0.12);
    let is_lane = zone.kind == DECAL_LANE;
    let along = select(bearing(point) / TAU * round(zone.size * 2.4 / band), point.x * 0.4 / band, is_lane) + 4096.0;
    let inward = (zone.size - select(length(point), abs(point.y), is_lane)) / band - 1.6;
    let rune = from_rune(vec2(fract(along) * 2.4 - 1.2, inward), mingle(seed, u32(along)));
    let lines = stroke(rune * band, band * 0.07, blur) + stroke((inward - 1.15) * band, 0.007, blur);
    return vec2(lines, fade(1.2, 2.2, inward));
}

// Plates, needles or forked veins, which widen as the deadline nears.
fn filling(zone: Zone, point: vec2<f32>, grain: vec4<f32>) -> f32 {
    let needles = 0.66 - noise_at(vec2(bearing(point) / TAU * 3.0, length(point) * 0.13)).a;
    let from_line = select(select(grain.b, needles, zone.fill > 0.5), abs(grain.a - 0.5) * 4.0, zone.fill > 1.5);
    let cracks = fade(0.05 + 0.07 * zone.progress, 0.0, from_line) * fade(0.35, 0.7, grain.r + 0.12 * zone.progress);
    return (cracks * 0.9 + grain.a * grain.r * 0.3) * zone.progress;
}

// Coverage and heat, then how much of the surface is hidden. As it ages only the filling remains, as a mark.
fn warning_zone(shape: Shape, point: vec2<f32>, grain: vec4<f32>, blur: f32) -> vec3<f32> {
    let zone = Zone(shape.identity.x, shape.life.z, shape.form.x, shape.form.y, shape.form.z, shape.form.w);
    let at = placing(zone, point);
    let covered = saturate(at.inside / blur + 0.5);
    let filled = saturate(at.behind_front / blur + 0.5);
    let fresh = fade(0.25, 0.0, shape.life.x);
    // The rim beats faster as the deadline nears.
    let beat = 0.5 + 0.5 * cos((1.0 - zone.progress * zone.progress) * TAU * 4.0);

    let border = stroke(at.inside, 0.022 + 0.022 * beat * zone.progress, blur);
    let rim = rim_runes(zone, point, shape.identity.y, blur);
    let runes = rim.x * fade(0.03, 0.08, at.inside) * (0.4 + 0.6 * filled);
    let front = stroke(at.behind_front, 0.018, blur) + filled * exp(-max(at.behind_front, 0.0) * 4.5) * 0.35;
    let lines = (border + runes + front * covered) * fresh + filling(zone, point, grain) * filled * covered * rim.y;

    let waves = fade(0.09 + blur, 0.07, abs(fract(at.wave * 1.4 - shape.life.w) - 0.5)) * 0.09 * (1.0 + filled);
    let wash = 0.02 + (0.1 + 0.16 * beat) * exp(-max(at.inside, 0.0) * 4.0) + filled * (0.08 + 0.1 * zone.progress);
    let haze = mix(fade(-0.28, 0.0, at.inside) * 0.05, wash + waves, covered) * fresh;
    let hidden = covered * 0.6 * mix(fade(0.0, 0.6, at.inside), 1.0, fresh);
    // It darkens for a breath before the deadline, so that the strike stands out.
    let breath = 1.0 - 0.7 * fade(0.9, 0.95, zone.progress) * f32(zone.progress < 1.0) * fade(0.03, 0.1, at.inside);
    return vec3((lines + haze) * breath, 0.34 + 0.42 * min(lines, 1.0), hidden);
}

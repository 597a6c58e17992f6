// The drawings on cards. Each returns coverage and heat for a point from -1 to 1; +x is forward.
// uses: circle

// Tapering rays of uneven length, each a hot spine in a feathered blade, which hollow out from the middle.
fn rays(radius: f32, angle: f32, shape: Shape, blur: f32) -> vec2<f32> {
    let count = max(round(shape.form.y), 1.0);
    let around = fract(angle / TAU + shape.form.w + noise_offset(shape).x) * count;
    let draws = chance3(shape.identity.y, u32(around));
    let reach = 0.4 + 0.6 * draws.x * draws.x;
    let root = reach * ease_out(shape.life.x, 1.5) * 0.9;
    let along = (radius - root) / (reach - root);
    let profile = min(along * 4.0, (1.0 - along) * 1.33);
    let away = abs(fract(around) - 0.3 - 0.4 * draws.y) * TAU / count * radius;
    let half_width = min(shape.form.x * (0.4 + draws.z) * profile, 0.3 * TAU / count * radius);
    let spine = saturate(1.0 - away / max(half_width * 1.3, blur * 1.5));
    let feather = min(spine * (2.0 - spine) * 1.2, 1.0) * saturate(2.6 - 2.4 * along);
    let coverage = stroke(away, max(half_width * 1.3, 0.0), blur) * feather;
    return vec2(coverage, (1.12 - 0.6 * along) * (0.55 + 0.5 * spine));
}

// A ball of rolling fire, in three bands that marble together. A crust closes over it, and it burns through in holes.
fn fireball(radius: f32, bulge: f32, grain: vec4<f32>, aged: f32, blur: f32) -> vec2<f32> {
    let outline = 0.72 + 0.22 * grain.g + (grain.r - 0.45) * 0.3 - radius;
    let body = grain.g * 0.42 + grain.r * 0.5 + bulge * 0.2;
    let left = eroded(body, aged * sqrt(aged));
    let fuel = bulge * 0.62 + (grain.g - 0.62) * 0.5 + (grain.r - 0.5) * 1.1 + (grain.a - 0.5) * 0.4 - 0.2 * aged;
    let sharpness = 1.0 / (0.015 + blur * 2.5);
    let bands = saturate((fuel - vec3(0.2, 0.44, 0.66)) * sharpness + 0.5);
    let heat = (0.1 + 0.16 * fuel + 0.22 * grain.g + dot(bands, vec3(0.2, 0.18, 0.17))) * (1.1 - 0.3 * aged);
    return vec2(saturate(min(outline, 1.0 - radius) / (blur + 0.012)) * left.x, heat + left.y * 0.25);
}

// A white heart, a deep mantle that currents of light wander over, and a bright rim.
fn orb(radius: f32, ball: f32, grain: vec4<f32>, blur: f32) -> vec2<f32> {
    let current = grain.r - 0.5 + (radius - 0.62) * 0.4;
    let threads = saturate(1.0 - abs(current) / (0.035 + blur));
    let mantle = 0.3 + 0.12 * saturate(-current * 14.0) + 0.3 * threads * threads;
    let rim = fade(0.72, 0.98, radius);
    let heart = fade(0.66, 0.02, radius + (grain.r - 0.5) * 0.5);
    return vec2(saturate((0.97 - radius) / (blur + 0.03)), mantle + 0.42 * rim * rim + 0.65 * heart + 0.12 * ball);
}

// A slit with one keen edge. The other bleeds away in fine teeth.
fn cut(point: vec2<f32>, aged: f32, risen: f32, blur: f32) -> vec2<f32> {
    let lens = (1.0 - point.x * point.x) * (1.0 - point.x * point.x) * (1.0 - aged * aged);
    let opened = fade(0.0, 0.2, risen * 2.4 - 1.2 + point.x);
    let half_width = lens * 0.5 * opened + 1e-4;
    let slant = point.x + point.y * 0.12;
    let teeth = abs(fract(slant * 5.3) - 0.5) + abs(fract(slant * 12.7) - 0.5);
    let reach = half_width * select(1.05, 1.2 + teeth * (0.5 + 0.3 * aged), point.y < 0.0);
    let spine = saturate(1.0 - abs(point.y) / max(reach, blur));
    let beside = 1.0 - min(abs(point.y), 0.999);
    let haze = lens * opened * beside * beside * beside * 0.2;
    let coverage = stroke(point.y, reach, blur) * min(spine * select(4.0, 1.6, point.y < 0.0), 1.0);
    return vec2(min(coverage + haze, 1.0), 0.33 + 0.9 * spine * (0.5 + 0.5 * spine) * (0.75 + 0.25 * lens));
}

// A razor edge in front, and a wake of streaks that burn away behind it.
fn crescent(point: vec2<f32>, shape: Shape, grain: vec4<f32>, blur: f32) -> vec2<f32> {
    let fullness = saturate(1.0 - point.y * point.y * 1.04);
    let behind = 1.45 * sqrt(fullness) - 0.5 - point.x;
    let body = 1.0 - behind / max(shape.form.x * fullness * 2.0, 1e-3);
    let left = body + (grain.r * 0.4 + grain.a * 0.8 - 0.68) * shape.form.z * 4.0 * (1.05 - body) - shape.life.x * 1.1;
    let coverage = saturate(behind / blur) * fade(0.0, 0.1, left) * fade(-1.0, -0.7, point.x) * fade(-0.9, -0.3, body);
    return vec2(coverage * fade(0.0, 0.04, fullness), 0.15 + saturate(left) * 0.55 + fade(0.78, 0.97, body) * 0.42);
}

// A black ball in an uneven corona, whose arms wind in over its limb. The third number is how lit it is.
fn void_hole(radius: f32, grain: vec4<f32>, aged: f32, blur: f32) -> vec3<f32> {
    let horizon = 0.46 * (1.0 - aged * aged) + 1e-3;
    let outside = saturate((radius - horizon) / blur + 0.5);
    let nearness = saturate((1.0 - radius) / (1.0 - horizon));
    let arms = fade(0.36, 0.68, grain.r * 0.65 + grain.a * 0.35);
    let wisps = fade(0.0, 0.3, nearness * 0.85 + arms * 0.55 - 0.68 - aged * 0.5) * nearness;
    let close = nearness * nearness * nearness;
    let corona = close * close * (0.25 + 0.75 * arms);
    let limb = fade(0.45, 1.05, radius / horizon);
    let coverage = mix(fade(1.0, 0.8, aged), max(wisps * (0.3 + 0.7 * nearness), close), outside);
    let heat = mix(0.2 + 0.3 * arms * limb, 0.22 + 0.3 * arms * nearness + 0.14 * close + 0.5 * corona, outside);
    return vec3(coverage, heat, max(outside, limb * limb * (0.06 + 0.5 * arms)));
}

// A whirlpool: a ragged bright lip, and arms that wind down into the dark.
fn vortex(radius: f32, grain: vec4<f32>, aged: f32, blur: f32) -> vec3<f32> {
    let inside = 0.84 + 0.2 * grain.r - radius;
    let lip = fade(0.13, 0.02, inside);
    let arms = fade(0.42, 0.72, grain.a * 0.75 + grain.r * 0.35) * (0.25 + radius * 0.75);
    let eye = fade(0.22, 0.0, radius);
    let coverage = saturate(inside / (blur + 0.015)) * fade(1.0, 0.97, radius) * eroded(grain.r, aged).x;
    return vec3(coverage, 0.14 + 0.5 * arms + 0.5 * lip + 0.7 * eye * eye, 0.15 + 0.85 * max(radius * radius, eye));
}

// Parallel streaks of uneven length, sliding backward.
fn speed_lines(point: vec2<f32>, shape: Shape, blur: f32) -> vec2<f32> {
    let count = max(round(shape.form.y), 1.0);
    let lane = (point.y * 0.5 + 0.5) * count;
    let draws = chance3(shape.identity.y, u32(lane));
    let along = fract(point.x * 0.4 + draws.x + shape.life.w) / (0.35 + 0.5 * draws.y);
    let lens = saturate(min(along * 1.2, (1.0 - along) * 6.0)) * (1.0 - shape.life.x);
    let room = saturate(1.0 - dot(point, point)) * 2.0;
    let half_width = min(shape.form.x * (0.3 + draws.z), 0.5 / count) * lens * min(room, 1.0);
    return vec2(stroke((fract(lane) - 0.3 - 0.4 * draws.z) * 2.0 / count, half_width, blur), 0.45 + 0.55 * lens);
}

// A faceted star whose points are long and short by turns. It hollows out as it ages.
fn star(radius: f32, angle: f32, shape: Shape, blur: f32) -> vec2<f32> {
    let points = max(round(shape.form.y), 2.0);
    let around = fract(angle / TAU + shape.form.w + 0.25) * points + 0.5;
    let aside = (fract(around) - 0.5) * TAU / points;
    let reach = select(0.98, 0.6, points > 6.0 && (u32(around) & 1u) == 1u);
    let flank = radius * turned(abs(aside));
    let inside = shape.form.x * (1.0 - flank.x / reach) - flank.y;
    let hollow = saturate((shape.form.x * (1.0 - shape.life.x) - inside) / blur + 0.5);
    let spine = saturate(inside / max(inside + flank.y, 1e-4));
    let heat = 0.92 - 0.5 * radius + 0.28 * spine - 0.12 * step(0.0, aside);
    return vec2(saturate(inside / blur + 0.5) * hollow, heat);
}

// A thrown liquid: fingers that end in beads, and a sheet that tears into lace.
fn splash(radius: f32, angle: f32, shape: Shape, lace: f32, blur: f32) -> vec2<f32> {
    let aged = shape.life.x;
    let count = max(round(shape.form.y), 1.0) * 2.0 + 1.0;
    // The fingers are unevenly spaced, and each curls its own way.
    let turn = angle / TAU + noise_offset(shape).x;
    let wander = abs(fract(turn * 3.0 + radius * 0.9) - 0.5) - 0.25;
    let around = fract(turn + wander * (0.5 - abs(wander)) * 0.4) * count;
    let draws = chance3(shape.identity.y, u32(around));
    let aside = abs(fract(around) - 0.5) * 2.0;
    let reach = 0.5 + 0.32 * draws.x;
    let pointed = (1.0 - aside) * (1.0 - aside);
    let outline = 0.36 + (reach - 0.36) * pointed * (0.4 + 0.6 * pointed) + lace * 0.06;
    let sheet = (outline - radius) * (1.0 - 0.8 * pointed);
    let from_bead = length(vec2(radius - reach - 0.1 * aged, aside * PI / count * radius));
    let bead = (0.025 + 0.035 * draws.y) * (1.0 - aged * aged) - from_bead;
    let left = max(min(sheet, (0.6 - lace) * 0.3 + radius * 0.25 - aged * 0.42 + 0.04), bead);
    // Deep in the middle, ribbed where it thickens toward each finger, and frothy only where it is thrown farthest.
    let rib = saturate((pointed * 0.35 + radius * 1.6 - lace * 0.9 - 0.4) / (0.05 + blur * 3.0));
    let froth = fade(0.05, 0.0, left) * saturate(radius * 3.0 - 0.6 - lace);
    return vec2(saturate(left / blur + 0.5), 0.27 + 0.42 * radius + 0.16 * rib + 0.28 * froth);
}

// A six-sided tablet with a rune.
fn plate(point: vec2<f32>, shape: Shape, grain: vec4<f32>, blur: f32) -> vec2<f32> {
    let folded = abs(point);
    let inside = 0.84 - max(folded.x, dot(folded, vec2(0.5, 0.866)));
    let lines = stroke(inside - 0.035, 0.035, blur) + stroke(inside - 0.17, 0.012, blur)
        + stroke(from_rune(point / 0.62, shape.identity.y) * 0.62, 0.05, blur);
    let left = eroded(grain.b * 1.6, shape.life.x);
    let face = saturate(inside / blur + 0.5) * 0.3;
    return vec2(min(face + lines, 1.0) * left.x, 0.3 + 0.6 * min(lines, 1.0) + left.y * 0.3);
}

// One standing flame, rooted at the card's foot.
fn tongue(point: vec2<f32>, grain: vec4<f32>, rough: f32, aged: f32, blur: f32) -> vec2<f32> {
    let height = saturate(point.y * 0.5 + 0.5);
    let aside = point.x + (grain.r - 0.5) * rough * height * 2.4;
    let outline = 1.15 * sqrt(height) * (1.0 - height) * (1.0 - 0.35 * height) * (1.0 - aged);
    let field = outline - abs(aside) - (0.55 - grain.a) * rough * height * 1.7 - 0.02;
    let heat = 0.3 + field * 1.9 + 0.2 * (1.0 - height) - 0.5 * fade(0.12, 0.0, height);
    return vec2(fade(0.0, 0.03 + blur, field) * fade(1.0, 0.9, height), heat);
}

// The distance outside a limb that tapers between two discs, each a point and a radius.
fn from_limb(point: vec2<f32>, start: vec3<f32>, end: vec3<f32>) -> f32 {
    let run = end - start;
    let nearest = start + run * saturate(dot(point - start.xy, run.xy) / dot(run.xy, run.xy));
    return distance(point, nearest.xy) - nearest.z;
}

// An after-image: someone in a low lunge, whose leading edge is bright and whose back smears away in streaks.
fn figure(sharp_point: vec2<f32>, grain: vec4<f32>, aged: f32, blur: f32) -> vec2<f32> {
    let trailing = fade(0.3, -0.7, sharp_point.x - sharp_point.y * 0.45);
    let point = sharp_point + vec2(fade(0.45, 0.75, grain.a) * trailing * (0.16 + 0.3 * aged), 0.0);
    let hip = vec3(-0.06, -0.24, 0.15);
    let chest = vec3(0.2, 0.2, 0.215);
    let knee = vec3(0.36, -0.42, 0.095);
    let back_knee = vec3(-0.34, -0.6, 0.09);
    let elbow = vec3(0.5, 0.1, 0.07);
    let front_leg = min(from_limb(point, hip, knee), from_limb(point, knee, vec3(0.3, -0.88, 0.06)));
    let back_leg = min(from_limb(point, hip, back_knee), from_limb(point, back_knee, vec3(-0.72, -0.86, 0.05)));
    let arm = min(from_limb(point, vec3(0.25, 0.28, 0.12), elbow), from_limb(point, elbow, vec3(0.8, 0.22, 0.07)));
    let head = from_limb(point, vec3(0.33, 0.42, 0.07), vec3(0.39, 0.56, 0.125));
    let cloak = from_limb(point, vec3(0.1, 0.3, 0.11), vec3(-0.62, 0.08, 0.2)) + (0.62 - grain.a) * 0.7 * trailing;
    let inside = -min(min(min(front_leg, back_leg), min(arm, head)), min(from_limb(point, hip, chest), cloak));
    let left = eroded(grain.a * 0.9 + 0.3 - trailing * 0.35, aged);
    let rim = fade(0.05, 0.0, inside) * (1.0 - trailing);
    let solidity = (0.75 + 0.25 * rim - 0.45 * trailing) * fade(-1.0, -0.8, sharp_point.x);
    let coverage = saturate(inside / blur + 0.5) * solidity;
    return vec2(coverage * left.x, 0.42 - 0.2 * trailing + 0.4 * rim + (grain.a - 0.5) * 0.4 + 0.15 * left.y);
}

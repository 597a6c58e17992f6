// Dresses a skeleton as a mage, a knight or a brute, by writing its parts.
// uses: skeleton

// Each is a colour and a gloss. A gloss below zero shines by itself.
const STEEL = vec4<f32>(0.36, 0.39, 0.45, 1.0);
const EDGE = vec4<f32>(0.62, 0.67, 0.75, 1.0);
const MAIL = vec4<f32>(0.1, 0.11, 0.14, 0.3);
const GOLD = vec4<f32>(0.55, 0.36, 0.1, 0.8);
const CRIMSON = vec4<f32>(0.36, 0.035, 0.04, 0.0);
const INDIGO = vec4<f32>(0.09, 0.13, 0.4, 0.0);
const MIDNIGHT = vec4<f32>(0.05, 0.06, 0.2, 0.0);
const LINEN = vec4<f32>(0.58, 0.56, 0.52, 0.0);
const SKIN = vec4<f32>(0.56, 0.36, 0.26, 0.1);
const HIDE = vec4<f32>(0.19, 0.28, 0.14, 0.25);
const LEATHER = vec4<f32>(0.15, 0.085, 0.05, 0.15);
const BONE = vec4<f32>(0.6, 0.54, 0.4, 0.3);
const SLIT = vec4<f32>(0.005, 0.005, 0.008, 0.0);
const GEM = vec4<f32>(0.25, 0.55, 0.8, -1.0);
const EMBER = vec4<f32>(0.9, 0.35, 0.03, -1.0);

var<private> next_part: u32;
var<private> placement: Frame; // From the figure's frame to the world, with its scale.

// A tapered capsule, pressed along `normal` to `thickness` times its width.
fn plate(
    start: vec3<f32>, end: vec3<f32>, radii: vec2<f32>, normal: vec3<f32>, thickness: f32, paint: vec4<f32>,
) {
    let size = radii * length(placement.axes[1]);
    parts[next_part] = Part(
        vec4(placement.origin + placement.axes * start, size.x), vec4(placement.origin + placement.axes * end, size.y),
        unit_or(placement.axes * normal, UP), thickness, paint,
    );
    next_part++;
}

fn rod(start: vec3<f32>, end: vec3<f32>, radii: vec2<f32>, paint: vec4<f32>) {
    plate(start, end, radii, UP, 1.0, paint);
}

fn ball(centre: vec3<f32>, radius: f32, paint: vec4<f32>) {
    rod(centre, centre, vec2(radius), paint);
}

// Pressed along its own length, which flattens its ends.
fn cone(start: vec3<f32>, end: vec3<f32>, radii: vec2<f32>, paint: vec4<f32>) {
    plate(start, end, radii, end - start, 0.2, paint);
}

// Square to the shin, so that it points when the leg kicks or trails.
fn foot(leg: Chain, side: f32, radius: f32, paint: vec4<f32>) {
    let shin = normalize(leg.end - leg.joint);
    let level = normalize(vec3(1.0, 0.0, 0.15 + 0.4 * side));
    let toes = unit_or(mix(level, shin + level * 0.5, fade(0.09, 0.4, leg.end.y)), level);
    plate(leg.end - UP * 0.025, leg.end - UP * 0.04 + toes * 0.17, vec2(radius, radius * 0.7), UP, 0.8, paint);
}

// Three overlapping strips that hang from the shoulders and stream in the `wind`.
fn cape(body: Skeleton, wind: vec3<f32>, drop: f32, paint: vec4<f32>) {
    let back = -body.chest.axes[0];
    for (var strip = -1.0; strip < 1.5; strip += 1.0) {
        let top = at(body.chest, -0.13 + 0.025 * abs(strip), 0.45, 0.11 * strip);
        let flare = body.chest.axes[2] * 0.13 * strip;
        let clear_of_back = back * 0.26 - body.chest.axes[1] * 0.6;
        let middle = top + normalize(clear_of_back + flare - UP * 0.4 + wind * 0.5) * drop * 0.45;
        let hem = middle + normalize(back * 0.18 + flare - UP + wind * (1.5 + 0.3 * strip)) * drop * 0.55;
        let outward = back + body.chest.axes[2] * 0.55 * strip;
        plate(top, middle, vec2(0.085, 0.125), square_to(outward, middle - top), 0.3, paint);
        plate(middle, hem, vec2(0.125, 0.15), square_to(outward, hem - middle), 0.28, paint);
    }
}

fn square_to(vector: vec3<f32>, run: vec3<f32>) -> vec3<f32> {
    return vector - run * dot(vector, run) / dot(run, run);
}

fn dress_knight(body: Skeleton, wind: vec3<f32>) {
    let chest = body.chest;
    let head = body.head;
    for (var side = -1.0; side < 2.0; side += 2.0) {
        let arm = chain_on(body.arms, side);
        let leg = chain_on(body.legs, side);
        rod(leg.root, leg.joint, vec2(0.105, 0.07), MAIL);
        cone(mix(leg.root, leg.joint, -0.08), mix(leg.root, leg.joint, 0.52), vec2(0.115, 0.122), STEEL);
        ball(leg.joint, 0.082, STEEL);
        rod(mix(leg.joint, leg.end, 0.3), leg.end, vec2(0.078, 0.052), STEEL);
        foot(leg, side, 0.062, STEEL);
        rod(arm.root, arm.joint, vec2(0.07, 0.056), MAIL);
        cone(mix(arm.joint, arm.end, 0.08), mix(arm.joint, arm.end, 0.85), vec2(0.072, 0.046), STEEL);
        ball(arm.end, 0.06, MAIL);
        let cap = mix(arm.root, arm.joint, 0.12) + chest.axes * vec3(0.0, 0.04, 0.025 * side);
        let slope = chest.axes * vec3(0.0, 1.0, 0.55 * side);
        plate(cap, cap, vec2(0.125), slope, 0.75, STEEL);
        plate(cap - slope * 0.03, cap - slope * 0.03, vec2(0.137), slope, 0.25, GOLD);
        rod(at(chest, 0.0, 0.1, 0.02 * side), at(chest, 0.025, 0.34, 0.06 * side), vec2(0.115, 0.155), STEEL);
        rod(at(head, 0.102, 0.012, 0.0), at(head, 0.062, 0.02, 0.078 * side), vec2(0.019), SLIT);
    }
    cone(at(body.pelvis, 0.0, 0.08, 0.0), at(body.pelvis, 0.0, 0.02, 0.0), vec2(0.148, 0.158), LEATHER);
    ball(at(body.pelvis, 0.14, 0.05, 0.0), 0.04, GOLD);
    let apron = mix(body.legs[0].joint, body.legs[1].joint, 0.5) + body.pelvis.axes[0] * 0.08 + wind * 0.1;
    plate(at(body.pelvis, 0.13, -0.04, 0.0), apron, vec2(0.075, 0.09), body.pelvis.axes[0], 0.25, CRIMSON);
    plate(at(chest, -0.02, 0.5, -0.05), at(chest, -0.02, 0.5, 0.05), vec2(0.125), chest.axes[1], 0.5, CRIMSON);
    rod(at(head, 0.0, 0.025, 0.0), at(head, 0.025, -0.055, 0.0), vec2(0.11, 0.092), STEEL);
    plate(at(head, -0.01, 0.045, 0.0), at(head, 0.06, -0.05, 0.0), vec2(0.115, 0.075), head.axes[2], 0.15, GOLD);
    let crest = at(head, -0.13, 0.19, 0.0) + wind * 0.03;
    plate(at(head, 0.0, 0.15, 0.0), crest, vec2(0.03, 0.065), head.axes[2], 0.55, CRIMSON);
    plate(crest, at(head, -0.33, 0.0, 0.0) + wind * 0.16, vec2(0.065, 0.012), head.axes[2], 0.55, CRIMSON);
    cape(body, wind, 0.86, CRIMSON);

    let sword = body.weapon;
    rod(at(sword, 0.0, -0.2, 0.0), at(sword, 0.0, 0.08, 0.0), vec2(0.02), LEATHER);
    ball(at(sword, 0.0, -0.22, 0.0), 0.035, GOLD);
    rod(at(sword, -0.14, 0.09, 0.0), at(sword, 0.14, 0.09, 0.0), vec2(0.023), GOLD);
    plate(at(sword, 0.0, 0.14, 0.0), at(sword, 0.0, 1.1, 0.0), vec2(0.052, 0.04), sword.axes[2], 0.35, EDGE);
    plate(at(sword, 0.0, 1.1, 0.0), at(sword, 0.0, 1.3, 0.0), vec2(0.04, 0.004), sword.axes[2], 0.35, EDGE);
}

fn dress_mage(body: Skeleton, wind: vec3<f32>) {
    let chest = body.chest;
    let head = body.head;
    for (var side = -1.0; side < 2.0; side += 2.0) {
        let arm = chain_on(body.arms, side);
        let leg = chain_on(body.legs, side);
        let hem = mix(leg.joint, leg.end, 0.72) + wind * 0.06;
        rod(leg.root, leg.joint, vec2(0.115, 0.135), INDIGO);
        cone(leg.joint, hem, vec2(0.135, 0.175), INDIGO);
        cone(mix(leg.joint, hem, 0.9), mix(leg.joint, hem, 1.02), vec2(0.176, 0.181), GOLD);
        rod(leg.joint, leg.end, vec2(0.05), LEATHER);
        foot(leg, side, 0.055, LEATHER);
        rod(arm.root, arm.joint, vec2(0.068, 0.06), INDIGO);
        cone(arm.joint, mix(arm.joint, arm.end, 0.72), vec2(0.06, 0.1), INDIGO);
        cone(mix(arm.joint, arm.end, 0.66), mix(arm.joint, arm.end, 0.76), vec2(0.1, 0.106), GOLD);
        ball(arm.end, 0.05, SKIN);
        let mantle = at(chest, 0.0, 0.49, 0.27 * side);
        plate(at(chest, -0.01, 0.45, 0.07 * side), mantle, vec2(0.15, 0.07), chest.axes[1], 0.55, MIDNIGHT);
        rod(at(chest, 0.0, 0.06, 0.015 * side), at(chest, 0.01, 0.34, 0.045 * side), vec2(0.115, 0.135), INDIGO);
        ball(at(head, 0.088, 0.005, 0.04 * side), 0.014, SLIT);
    }
    let knees = mix(body.legs[0].joint, body.legs[1].joint, 0.5);
    cone(body.pelvis.origin, knees - vec3(0.06, 0.22, 0.0) + wind * 0.1, vec2(0.15, 0.25), MIDNIGHT);
    cone(at(body.pelvis, 0.0, 0.12, 0.0), at(body.pelvis, 0.0, 0.05, 0.0), vec2(0.142, 0.152), GOLD);
    ball(head.origin, 0.1, SKIN);
    rod(at(head, 0.1, -0.005, 0.0), at(head, 0.118, -0.03, 0.0), vec2(0.014, 0.019), SKIN);
    rod(at(head, 0.055, -0.085, 0.0), at(chest, 0.19, 0.3, 0.0), vec2(0.072, 0.012), LINEN);
    rod(at(head, -0.035, -0.01, 0.0), at(head, -0.08, -0.12, 0.0), vec2(0.098, 0.07), LINEN);
    let crown = at(head, -0.015, 0.07, 0.0);
    let peak = at(head, -0.08, 0.29, 0.0) + wind * 0.02;
    plate(crown, crown, vec2(0.25), peak - crown, 0.09, INDIGO);
    cone(crown, peak, vec2(0.12, 0.045), INDIGO);
    cone(mix(crown, peak, 0.06), mix(crown, peak, 0.2), vec2(0.123, 0.112), GOLD);
    rod(peak, at(head, -0.22, 0.35, 0.0) + wind * 0.07, vec2(0.045, 0.008), INDIGO);
    cape(body, wind, 1.1, MIDNIGHT);

    let staff = body.weapon;
    rod(at(staff, 0.0, -1.05, 0.0), at(staff, 0.0, 0.62, 0.0), vec2(0.016, 0.024), LEATHER);
    cone(at(staff, 0.0, 0.58, 0.0), at(staff, 0.0, 0.7, 0.0), vec2(0.022, 0.062), GOLD);
    rod(at(staff, 0.0, 0.76, 0.0), at(staff, 0.0, 0.92, 0.0), vec2(0.05, 0.006), GEM);
}

fn dress_brute(body: Skeleton, wind: vec3<f32>) {
    let chest = body.chest;
    let head = body.head;
    for (var side = -1.0; side < 2.0; side += 2.0) {
        let arm = chain_on(body.arms, side);
        let leg = chain_on(body.legs, side);
        rod(leg.root, leg.joint, vec2(0.155, 0.105), HIDE);
        rod(leg.joint, leg.end, vec2(0.105, 0.075), HIDE);
        cone(mix(leg.joint, leg.end, 0.35), mix(leg.joint, leg.end, 0.95), vec2(0.125, 0.092), LEATHER);
        foot(leg, side, 0.088, LEATHER);
        rod(arm.root, arm.joint, vec2(0.135, 0.088), HIDE);
        rod(arm.joint, arm.end, vec2(0.1, 0.08), HIDE);
        cone(mix(arm.joint, arm.end, 0.3), mix(arm.joint, arm.end, 0.72), vec2(0.118, 0.102), LEATHER);
        ball(arm.end, 0.112, HIDE);
        rod(at(chest, 0.02, 0.12, 0.03 * side), at(chest, 0.04, 0.36, 0.13 * side), vec2(0.19, 0.205), HIDE);
        let cap = arm.root + chest.axes * vec3(0.0, 0.07, 0.03 * side);
        let slope = chest.axes * vec3(0.0, 1.0, 0.6 * side);
        plate(cap, cap, vec2(0.175), slope, 0.62, MAIL);
        rod(cap + slope * 0.07, cap + slope * 0.22, vec2(0.045, 0.005), BONE);
        let horn = at(head, -0.01, 0.1, 0.2 * side);
        rod(at(head, -0.01, 0.05, 0.08 * side), horn, vec2(0.048, 0.036), BONE);
        rod(horn, at(head, 0.08, 0.26, 0.21 * side), vec2(0.036, 0.005), BONE);
        rod(at(head, 0.135, -0.07, 0.058 * side), at(head, 0.17, 0.0, 0.075 * side), vec2(0.02, 0.005), BONE);
        ball(at(head, 0.098, 0.018, 0.048 * side), 0.017, EMBER);
        rod(at(head, 0.105, 0.036, 0.015 * side), at(head, 0.075, 0.062, 0.075 * side), vec2(0.024), HIDE);
        let flap = at(body.pelvis, 0.2 * side, -0.36, 0.0) + wind * 0.12;
        plate(at(body.pelvis, 0.19 * side, -0.06, 0.0), flap, vec2(0.13, 0.08), body.pelvis.axes[0], 0.25, CRIMSON);
    }
    rod(at(chest, -0.04, 0.46, 0.0), head.origin, vec2(0.18, 0.09), HIDE);
    ball(head.origin, 0.115, HIDE);
    rod(at(head, 0.06, -0.075, -0.03), at(head, 0.06, -0.075, 0.03), vec2(0.085), HIDE);
    cone(at(body.pelvis, 0.01, 0.05, 0.0), at(body.pelvis, 0.0, -0.17, 0.0), vec2(0.225, 0.3), LEATHER);
    plate(at(body.pelvis, 0.235, 0.02, 0.0), at(body.pelvis, 0.235, 0.02, 0.0), vec2(0.075), chest.axes[0], 0.5, BONE);
}

fn chain_on(pair: array<Chain, 2>, side: f32) -> Chain {
    if side < 0.0 {
        return pair[0];
    }
    return pair[1];
}

// Writes all the parts of actor `number`. Those that its kind does not use get no size.
fn dress(number: u32, kind: u32, body: Skeleton, frame: Frame, wind: vec3<f32>) {
    next_part = number * ACTOR_PARTS;
    placement = frame;
    switch kind {
        case ACTOR_MAGE: { dress_mage(body, wind); }
        case ACTOR_KNIGHT: { dress_knight(body, wind); }
        case ACTOR_BRUTE: { dress_brute(body, wind); }
        default: {}
    }
    for (; next_part < (number + 1u) * ACTOR_PARTS; next_part++) {
        parts[next_part].start.w = 0.0;
    }
}

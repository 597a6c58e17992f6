// The stage's figures. Each part is a tapered capsule, traced exactly inside one quad.
// uses: camera history

// Two spheres (forward, up, right, radius) of a figure 1.8 m tall, and which of its colours joins them.
struct Part { start: vec4<f32>, end: vec4<f32>, material: u32 }

const CLOTH = 0u;
const TRIM = 1u;
const SKIN = 2u;
const SHADOW = 3u;

// The parts that all kinds share come first, one for each side where they are paired.
fn part_of(kind: u32, index: u32) -> Part {
    let side = f32(index & 1u) * 2.0 - 1.0;
    let bulk = select(1.0, 1.4, kind == ACTOR_BRUTE);
    let robed = kind == ACTOR_MAGE;
    let hip = vec4(0.0, 0.93, 0.1 * side * bulk, 0.1 * bulk);
    let stride = side * select(0.45, -0.35, kind == ACTOR_BRUTE);
    let knee = vec4(0.06 - 0.15 * stride, 0.52, 0.18 * side * bulk, 0.07 * bulk);
    let ankle = vec4(-0.03 - 0.22 * stride, 0.07, 0.23 * side * bulk, 0.05 * bulk);
    let shoulder = vec4(0.02, 1.43, 0.22 * side * bulk, 0.085 * bulk);
    let collar = shoulder * vec4(1.0, 1.02, 0.5, 0.8);
    let sleeve = select(CLOTH, SKIN, kind == ACTOR_BRUTE);
    let leading = side > 0.0 && kind != ACTOR_BRUTE;
    let elbow = select(vec4(-0.04, 1.16, 0.32 * side * bulk, 0.052 * bulk), vec4(0.28, 1.3, 0.22, 0.052), leading);
    let hand = select(vec4(0.2, 1.02, 0.34 * side * bulk, 0.055 * bulk * bulk), vec4(0.55, 1.31, 0.08, 0.048), leading);
    let head = vec4(0.04 * bulk * bulk, 1.67 - 0.1 * (bulk - 1.0), 0.0, 0.112);

    switch index {
        case 0u, 1u: { return Part(hip, knee, CLOTH); }
        case 2u, 3u: { return Part(knee, ankle, select(TRIM, CLOTH, robed)); }
        case 4u, 5u: { return Part(ankle, ankle + vec4(0.14, -0.025, 0.02 * side, -0.008), TRIM); }
        case 6u, 7u: { return Part(shoulder - vec4(0.0, 0.0, 0.0, 0.02), elbow, sleeve); }
        case 8u, 9u: { return Part(elbow, hand, SKIN); }
        case 10u, 11u: { return Part(shoulder + vec4(0.0, 0.02, 0.03 * side, 0.01), collar, TRIM); }
        case 12u: { return Part(vec4(0.0, 1.02, 0.0, 0.125 * bulk), vec4(0.03, 1.33, 0.0, 0.18 * bulk), CLOTH); }
        case 13u: { return Part(head, head + vec4(0.02, -0.07, 0.0, -0.03), select(SKIN, TRIM, kind == ACTOR_KNIGHT)); }
        case 14u: { return Part(vec4(0.0, 0.98, -0.05, 0.125 * bulk), vec4(0.0, 0.98, 0.05, 0.125 * bulk), TRIM); }
        case 19u: { return Part(vec4(0.0), vec4(0.0), SHADOW); }
        default: {}
    }
    if kind == ACTOR_BRUTE {
        let horn = head + vec4(0.0, 0.08, 0.2 * side, -0.078);
        let root = select(horn, head + vec4(0.0, 0.03, 0.07 * side, -0.065), index < 17u);
        return Part(root, select(horn + vec4(0.06, 0.17, 0.02 * side, -0.028), horn, index < 17u), TRIM);
    }
    // A hood and a staff, or a crest and a cloak.
    var outfit = array(
        Part(head + vec4(-0.035, 0.015, 0.0, 0.016), head + vec4(-0.24, 0.12, 0.0, -0.095), CLOTH),
        Part(vec4(0.0, 0.9, 0.0, 0.16), vec4(-0.05, 0.5, 0.0, 0.25), CLOTH),
        Part(vec4(0.17, 0.02, -0.36, 0.016), vec4(0.22, 1.78, -0.33, 0.022), TRIM),
        Part(vec4(0.22, 1.82, -0.33, 0.055), vec4(0.225, 1.98, -0.33, 0.008), SKIN),
        Part(head + vec4(0.0, 0.12, 0.0, -0.07), head + vec4(-0.26, 0.03, 0.0, -0.095), CLOTH),
        Part(vec4(0.0, 0.92, 0.0, 0.15), vec4(0.0, 0.78, 0.0, 0.185), CLOTH),
        Part(vec4(-0.12, 1.38, 0.07, 0.11), vec4(-0.3, 0.62, 0.1, 0.13), CLOTH),
        Part(vec4(-0.12, 1.38, -0.07, 0.11), vec4(-0.3, 0.62, -0.1, 0.13), CLOTH),
    );
    return outfit[index - 15u + select(4u, 0u, robed)];
}

fn color_of(kind: u32, material: u32) -> vec3<f32> {
    var colors = array(
        vec3(0.05, 0.07, 0.17), vec3(0.2, 0.15, 0.07), vec3(0.26, 0.2, 0.17),
        vec3(0.15, 0.035, 0.035), vec3(0.17, 0.19, 0.22), vec3(0.11, 0.12, 0.14),
        vec3(0.06, 0.042, 0.032), vec3(0.17, 0.155, 0.13), vec3(0.075, 0.115, 0.07),
    );
    return colors[(kind - 1u) % 3u * 3u + material % 3u];
}

struct Traced {
    @builtin(position) pixel: vec4<f32>,
    @location(0) in_view: vec3<f32>,
    @location(1) floor_point: vec2<f32>,
    @location(2) @interpolate(flat) start: vec4<f32>,
    @location(3) @interpolate(flat) end: vec4<f32>,
    @location(4) @interpolate(flat) color: vec4<f32>, // With a shadow's darkness, or 0 for a part.
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Traced {
    let actor = actors[number / ACTOR_PARTS];
    // The shadow is drawn first, since it blends.
    let part = part_of(actor.kind, (number + ACTOR_PARTS - 1u) % ACTOR_PARTS);
    let pose = anchor_at(actor.keys, tick.now);
    let scale = actor.height / 1.8;
    var feet = actor.origin + pose.xyz - UP * actor.height * 0.5;
    // Anchors are rarely at the exact middle of a body, so feet that are near the floor stand on it.
    let lift = feet.y - view.floor_height;
    feet.y -= lift * fade(0.7 * scale, 0.35 * scale, abs(lift));

    let turn = turned(-pose.w);
    let body = mat3x3(vec3(turn.x, 0.0, turn.y), UP, vec3(-turn.y, 0.0, turn.x)) * scale;
    let start = vec4(view_position_of(feet + body * part.start.xyz), part.start.w * scale);
    let end = vec4(view_position_of(feet + body * part.end.xyz), part.end.w * scale);
    let corner = strip_corner(index);

    // The quad faces the eye from the near side of the part's bounding sphere, so it covers all of it.
    let centre = (start.xyz + end.xyz) * 0.5;
    let radius = max(start.w, end.w);
    let reach = distance(start.xyz, centre) + radius;
    let toward = unit_or(centre, UP);
    let across = unit_or(cross(end.xyz - start.xyz, toward), frame_about(toward)[0]);
    var in_view = centre + (cross(toward, across) * corner.y - toward) * reach + across * corner.x * radius * 1.05;
    var darkness = 0.0;
    if part.material == SHADOW {
        let underfoot = vec3(feet.x, view.floor_height + 0.004, feet.z);
        in_view = view_position_of(underfoot + vec3(corner.x, 0.0, corner.y) * 0.85 * scale);
        darkness = 0.85 / (1.0 + lift * lift);
    }
    let clip = select(clip_position_of(in_view), NOWHERE, view.transparent != 0u);
    return Traced(clip, in_view, corner, start, end, vec4(color_of(actor.kind, part.material), darkness));
}

// How far along `ray` it enters a sphere, or FAR.
fn entry(ray: vec3<f32>, sphere: vec4<f32>) -> f32 {
    let nearest = dot(ray, sphere.xyz);
    let miss = sphere.xyz - ray * nearest;
    let depth = sphere.w * sphere.w - dot(miss, miss);
    return select(FAR, nearest - sqrt(max(depth, 0.0)), depth > 0.0);
}

// Of all the spheres between the two ends, the one that the ray enters first.
fn first_sphere(ray: vec3<f32>, start: vec4<f32>, end: vec4<f32>) -> vec4<f32> {
    let run = end - start;
    let span = max(dot(run.xyz, run.xyz) - run.w * run.w, 1e-6);
    // Measured from the ray's nearest approach, which keeps the numbers small.
    let origin = ray * dot(ray, start.xyz) - start.xyz;
    let slope = dot(ray, run.xyz);
    let lead = dot(origin, run.xyz) + start.w * run.w;
    let a = max(1.0 - slope * slope / span, 1e-4);
    let b = -slope * lead / span;
    let c = dot(origin, origin) - start.w * start.w - lead * lead / span;
    let travel = (-b - sqrt(max(b * b - a * c, 0.0))) / a;
    return start + run * saturate((lead + slope * travel) / span);
}

struct Shaded { @location(0) color: vec4<f32>, @builtin(frag_depth) depth: f32 }

@fragment
fn fragment(traced: Traced) -> Shaded {
    let ray = normalize(traced.in_view);
    let sphere = first_sphere(ray, traced.start, traced.end);
    let travel = entry(ray, sphere);
    let is_shadow = traced.color.w > 0.0;
    if travel == FAR && !is_shadow {
        discard;
    }
    let point = select(ray * travel, traced.in_view, is_shadow);
    let in_view = (point - sphere.xyz) / max(sphere.w, 1e-4);
    let normal = world_direction_of(in_view);
    let key = saturate(dot(normal, normalize(vec3(-0.45, 0.75, 0.5))));
    let grazing = saturate(1.0 + dot(in_view, ray));
    let rim = vec3(0.05, 0.075, 0.13) * grazing * grazing * grazing * saturate(0.6 + normal.y);
    let color = traced.color.rgb * (0.14 + 0.07 * normal.y + 0.6 * key * key) * vec3(0.85, 0.92, 1.1) + rim;
    let shade = saturate(1.0 - dot(traced.floor_point, traced.floor_point));
    let clip = clip_position_of(point);
    let shadow = vec4(0.0, 0.0, 0.0, shade * shade * traced.color.w);
    return Shaded(select(vec4(color, 1.0), shadow, is_shadow), clip.z / clip.w);
}

// Long shapes: ribbons, beams, helixes, forked bolts and sword arcs.
// `place` is the share of the length, the distance across from -1 to 1, the depth, and metres along.
// uses: meshes patterns shape

const SEGMENTS = f32(STRIP_SEGMENTS);
// A bolt's strip is its trunk and then two forks, joined by triangles of no width.
const TRUNK = 38.0;
const FORK = 13.0;

// A point on the centre line, and the strip's relative width there.
struct Spine { position: vec3<f32>, tangent: vec3<f32>, width: f32, along: f32, metres: f32 }

fn ribbon(instance: Instance, along: f32) -> Spine {
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    // Its head halts when the spawn is released or its own journey ends, and its tail catches up.
    let arrival = select(NEVER, instance.born + (*layer).travel, (*layer).travel > 0.0 && (*layer).revolve == 0.0);
    let follows_spawn = ((*layer).flags & FLAG_HELD) != 0u && (*layer).revolve == 0.0;
    let newest = min(instance.now, min(arrival, select(NEVER, (*spawn).released, follows_spawn)));
    let oldest = min(max(instance.now - (*layer).length, instance.born), newest);
    let time = mix(newest, oldest, along);
    let pose = pose_at(mover_of(instance), time);
    let faded = (instance.now - time) / max((*layer).length, 1e-3);
    let width = sqrt(saturate(along * 12.0)) * (1.0 - along * along) * (1.0 - 0.55 * faded);
    return Spine(pose.position, pose.velocity, width, faded, (newest - time) * 9.0);
}

// A beam or helix runs from source to target, or along its axis if it has a length.
fn straight_run(instance: Instance, scale: f32) -> mat2x3<f32> {
    let length = layers[instance.layer].length * scale;
    let course = course_at(mover_of(instance), placed_at(instance));
    let start = select(course.source, instance.position, length > 0.0);
    let run = (course.aim - course.source) * select(1.0, course.reach, layers[instance.layer].site == SITE_PATH);
    return mat2x3(start, select(run, instance.axis * length, length > 0.0));
}

// How far a strip on the site `path` is bowed from its straight run, a share of the way along it.
fn bowed(instance: Instance, along: f32) -> vec3<f32> {
    let mover = mover_of(instance);
    let course = course_at(mover, placed_at(instance));
    let share = along * course.reach;
    let bow = on_path(course, share, mover.strand + share * layers[instance.layer].spiral);
    return (bow - mix(course.source, course.aim, share)) * f32(layers[instance.layer].site == SITE_PATH);
}

// The width at start, middle and end, joined smoothly.
fn profiled(layer: u32, along: f32) -> f32 {
    let profile = layers[layer].profile;
    let pull = 2.0 * profile.y - 0.5 * (profile.x + profile.z);
    return max(mix(mix(profile.x, pull, along), mix(pull, profile.z, along), along), 0.0);
}

fn beam(instance: Instance, share: f32, scale: f32) -> Spine {
    let line = straight_run(instance, scale);
    let run = line[1] * instance.risen;
    let along = fade(0.0, 1.0, share); // More vertices near the ends, where it is rounded.
    let metres = along * length(run) / scale;
    let from_end = (1.0 - along) * length(run) / scale;
    let wave = 0.5 + 0.5 * sin(metres * 1.7 - TAU * cycle(5.5, instance.now - spawns[instance.row].start));
    let throb = mix(1.0, 0.8 + 0.85 * wave * wave * wave * wave, layers[instance.layer].throb);
    let rounded = sqrt(saturate(metres / min(0.9, instance.size * 6.0 / scale))) * sqrt(saturate(from_end / 0.25));
    let width = select(rounded * throb, 1.0, layers[instance.layer].texture >= TEXTURE_CHAIN);
    let bow = bowed(instance, along * instance.risen);
    let tangent = line[1] + (bowed(instance, along * instance.risen + 0.01) - bow) * 100.0;
    return Spine(line[0] + run * along + bow, tangent, width * profiled(instance.layer, along), 0.0, metres);
}

fn helix(instance: Instance, along: f32, scale: f32) -> Spine {
    let layer = &layers[instance.layer];
    let line = straight_run(instance, scale);
    let span = length(line[1]);
    let frame = frame_about(unit_or(line[1], UP));
    let grown = along * instance.risen;
    let turns = clamp((*layer).twist * span / scale, -5.0, 5.0);
    let spun = cycle((*layer).spin / TAU, instance.now - spawns[instance.row].start);
    let turn = turned(TAU * (turns * grown + spun + f32(instance.copy) / (*layer).count));
    let radius = within((*layer).radius, grown) * scale * mix(1.0, (*layer).tighten, instance.progress);
    let position = line[0] + line[1] * grown + frame * vec3(turn.x, 0.0, turn.y) * radius;
    let tangent = line[1] + frame * vec3(-turn.y, 0.0, turn.x) * radius * turns * TAU;
    if (*layer).texture >= TEXTURE_CHAIN {
        return Spine(position, tangent, 1.0, 0.0, grown * length(tangent) / scale);
    }
    return Spine(position, tangent, sqrt(max(sin(along * PI), 0.0)), 0.2, grown * span / scale * 2.0);
}

// A zigzag in [-0.5, 0.5]³ with `kinks` corners between 0 and 1.
fn zigzag(seed: u32, along: f32, kinks: f32) -> vec3<f32> {
    let corner = u32(along * kinks);
    return mix(chance3(seed, corner), chance3(seed, corner + 1u), fract(along * kinks)) - 0.5;
}

fn crooked(run: vec3<f32>, seed: u32, along: f32, kinks: f32, rough: f32) -> vec3<f32> {
    let wander = zigzag(seed, along, floor(kinks / 9.0) + 1.0) + zigzag(seed + 1u, along, floor(kinks / 3.0)) * 0.5;
    let offset = (wander + zigzag(seed + 2u, along, kinks) * 0.16) * saturate(min(along, 1.0 - along) * 7.0);
    let direction = unit_or(run, UP);
    return run * along + (offset - direction * dot(offset, direction)) * rough * min(length(run) * 0.4, 2.4);
}

fn bolt(instance: Instance, joint: f32, scale: f32) -> Spine {
    let layer = &layers[instance.layer];
    let age = instance.now - spawns[instance.row].start;
    let strikes = max(round(abs((*layer).flow)), 1.0);
    let seed = mingle(instance.seed, u32(age * strikes * f32(view.strobe >= 0.5) + 0.381966) % u32(strikes * PERIOD));
    let grounded = ((*layer).flags & FLAG_FLOOR) != 0u && (*layer).focus == 0.0;
    let flatten = vec3(1.0, select(1.0, 0.12, grounded), 1.0);

    var line = straight_run(instance, scale);
    if (*layer).length > 0.0 {
        let draws = chance3(instance.seed, 11u);
        let outward = unit_or(on_sphere(draws.xy) * flatten * flatten, UP);
        let direction = unit_or(mix(outward, instance.axis, (*layer).focus), UP);
        line[0] += on_sphere(chance3(instance.seed, 12u).xy) * flatten * within((*layer).radius, draws.z) * scale;
        line[1] = direction * (*layer).length * scale * (0.6 + 0.4 * max(draws.z, (*layer).focus));
    }
    let rough = (*layer).rough;
    if joint <= TRUNK {
        let along = joint / TRUNK;
        // A bolt with a free end thins away to nothing there.
        let taper = select(1.0, 1.0 - along * select(0.8, along * along, (*layer).focus >= 0.9), (*layer).length > 0.0);
        let position = line[0] + crooked(line[1], seed, along, TRUNK, rough) * flatten + bowed(instance, along);
        return Spine(position, line[1], taper * f32(joint > 0.0 && joint < TRUNK), 0.0, 0.0);
    }
    let fork_seed = mingle(seed, 7u + u32((joint - TRUNK - 1.0) / FORK));
    let along = ((joint - TRUNK - 1.0) % FORK) / (FORK - 1.0);
    let draws = chance3(fork_seed, 100u);
    let rooted = floor(TRUNK * (0.2 + 0.5 * draws.z)) / TRUNK;
    let root = line[0] + crooked(line[1], seed, rooted, TRUNK, rough) * flatten + bowed(instance, rooted);
    let run = (unit_or(line[1], UP) * 0.8 + on_sphere(draws.xy) * 0.8) * min(length(line[1]) * 0.3, 2.0 * scale);
    let position = root + crooked(run, fork_seed, along, FORK - 1.0, rough * 1.4) * flatten;
    return Spine(position, run, 0.55 * (1.0 - along) * f32(along > 0.0), 0.0, 0.0);
}

// A crescent in the plane of the swing, from where the blade began to where it is.
fn arc(instance: Instance, share: f32, side: f32) -> Spine {
    let layer = &layers[instance.layer];
    let course = course_at(mover_of(instance), placed_at(instance));
    let reach = distance(course.source, course.aim) * select(1.0, (*layer).length, (*layer).length > 0.0);
    let along = mix((*layer).run.x, course.reach, share);
    let crescent = max(sin(PI * share * sqrt(share)), 0.0);
    let inward = min(instance.size, reach * 0.8) * crescent * (0.5 - 0.5 * side);
    // It is dished a little, so that it never vanishes when seen edge on.
    let dish = cross(course.forward, bow_direction(course, 0.0)) * inward * (*layer).twist;
    let position = course.source + blade_direction(course, along) * (reach - inward) + dish;
    let tangent = blade_direction(course, along + 0.01) - blade_direction(course, along - 0.01);
    return Spine(position, tangent, crescent, 1.0 - share, along * abs(course.bend));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_STRIPS, number);
    let kind = layers[instance.layer].kind;
    let scale = layers[instance.layer].scale * spawns[instance.row].scale;
    let joint = f32(index / 2u);
    let side = f32(index & 1u) * 2.0 - 1.0;

    var spine: Spine;
    switch kind {
        case STRIP_RIBBON: { spine = ribbon(instance, joint / SEGMENTS); }
        case STRIP_BEAM: { spine = beam(instance, joint / SEGMENTS, scale); }
        case STRIP_HELIX: { spine = helix(instance, joint / SEGMENTS, scale); }
        case STRIP_BOLT: { spine = bolt(instance, joint, scale); }
        default: { spine = arc(instance, joint / SEGMENTS, side); }
    }
    if kind != STRIP_RIBBON && kind != STRIP_ARC && layers[instance.layer].length > 0.0 {
        spine.position = draped(instance.row, instance.layer, instance.position, spine.position);
    }
    let centre = view_position_of(spawns[instance.row].origin + spine.position);
    let across = unit_or(cross(unit_or(view_direction_of(spine.tangent), UP), unit_or(centre, UP)), UP);
    // Never thinner than a few pixels, and dimmed to match, so that fine tips do not break into dots.
    let wanted = instance.size * spine.width * select(1.0, 0.5, kind == STRIP_ARC);
    let least = select(1.6, 3.0, kind == STRIP_BOLT) / pixels_per_metre(centre) * f32(spine.width > 0.0);
    let width = max(wanted, least);
    // An arc has its width already, in its own plane.
    let outward = view_direction_of(spine.position - course_at(mover_of(instance), placed_at(instance)).source);
    let spread = select(width, (width - wanted) * sign(dot(across, outward)), kind == STRIP_ARC);
    let in_view = centre + across * side * spread;
    var shape = shape_at(instance, in_view);
    shape.taper = vec2(width, wanted) + vec2(1e-5, 0.0);
    shape.motif.x = layers[instance.layer].texture;
    shape.extra.x = scale / max(instance.size, 1e-4);
    shape.place = vec4(spine.along, side * shape.taper.x, -in_view.z, spine.metres);
    return shape;
}

// Links that show their face and their edge by turns. `place` is in half-widths.
fn chain(place: vec2<f32>, blur: f32) -> vec2<f32> {
    let face = vec2(abs(fract(place.x / 5.2) - 0.5) * 5.2, place.y);
    let from_face = length(vec2(max(face.x - 0.8, 0.0), face.y)) - 0.68;
    let from_edge = length(vec2(max(1.15 - face.x, 0.0), face.y));
    let away = min(abs(from_face), from_edge);
    return vec2(stroke(away, 0.24, blur), 0.95 - away * 2.0);
}

// A written band between two rules.
fn script(place: vec2<f32>, seed: u32, blur: f32) -> vec2<f32> {
    let rune = from_rune(vec2(fract(place.x / 1.4) * 2.0 - 1.0, place.y / 0.7), mingle(seed, u32(place.x / 1.4)));
    let lines = min(stroke(rune * 0.7, 0.08, blur) + stroke(abs(place.y) - 0.85, 0.05, blur), 1.0);
    return vec2(lines + 0.1 * step(abs(place.y), 0.85), 0.35 + 0.5 * lines);
}

@fragment
fn fragment(shape: Shape) -> @location(0) vec4<f32> {
    let kind = shape.identity.x;
    let along = saturate(shape.place.x);
    // A sliver seen end on can be interpolated well past its corners.
    let width = max(shape.taper.x, 1e-5);
    let across = clamp(shape.place.y / width, -1.0, 1.0);
    let blur = max(fwidth(across), 1e-3);
    let aged = shape.life.x;
    let rough = shape.form.z;
    let streamed = shape.place.w * shape.form.y / 72.0 - shape.life.w;
    let stretched = vec2(streamed, across * select(0.17, 0.42, kind == STRIP_ARC));
    let grain = noise_at(stretched + noise_offset(shape));
    let middle = 1.0 - abs(across);

    // Ribbons, beams and helixes: a hot middle, with edges frayed by noise that streams along them.
    let fraying = rough * (0.28 + (0.5 - grain.r) * 1.1 + (0.5 - grain.a) * 1.3) * (0.9 + along);
    let field = middle - fraying - along * along * 0.5 - aged * aged * 0.7;
    var drawn = vec2(fade(0.0, 0.1 + blur, field) * saturate(middle / (blur + 0.1)), 0.25 + field * 0.95 - along * 0.3);
    let texture = shape.motif.x;
    if texture >= TEXTURE_CHAIN {
        let place = vec2(shape.place.w * shape.extra.x, across);
        drawn = select(chain(place, blur), script(place, shape.identity.y, blur), texture == TEXTURE_RUNES);
        drawn.x *= eroded(chance(shape.identity.y, u32(place.x / 2.6)) * 0.9, aged).x;
    } else if texture == TEXTURE_LIQUID {
        // A clear body between bright edges, which beads and parts as it ages.
        let body = middle - rough * (0.75 - grain.g) * 0.9 - (aged + along * along) * (1.5 - grain.g);
        let gloss = fade(0.58, 0.64, grain.a) * 0.45 + fade(0.22 + blur, 0.05, body) * 0.4;
        drawn = vec2(fade(0.0, 0.04 + blur, body), 0.3 + gloss);
    }
    if kind == STRIP_BOLT {
        let wire = saturate((0.2 - abs(across)) / blur + 0.5);
        drawn = vec2(wire + middle * middle * 0.9, 0.38 + 0.52 * wire);
    } else if kind == STRIP_ARC {
        // A razor edge outside; inside, streaks that burn away from the tail.
        let outer = across * 0.5 + 0.5;
        let streaks = outer * 0.75 + (grain.r * 0.4 + grain.a * 0.8 - 0.6) * rough * 3.6 + 0.14;
        let left = streaks - along * 0.2 - aged * aged * 0.7 - aged * along * 1.3;
        let edge = fade(0.8, 0.97, outer);
        let outline = saturate((1.0 - outer) * 1.4 / blur) * fade(0.0, 0.3, outer) * fade(1.0, 0.8, along);
        let coverage = fade(0.0, 0.1, left) * outline;
        drawn = vec2(coverage, 0.12 + left * 0.62 + edge * 0.45);
    }
    let softness = min(shape.life.z * 0.6, 0.25) + 0.02;
    let open = clearance(vec2<i32>(shape.pixel.xy), shape.place.z - softness, softness);
    return painted(shape, drawn.x * open * saturate(shape.taper.y / width), drawn.y);
}

// Surfaces of revolution: walls of flame, columns of light, whirlwinds, domes and shields.
// `place` is the turn, the height from 0 to 1, the depth, and how squarely the surface faces the eye.
// `taper` is the untwisted turn and the latitude. `extra` is 1 for an open foot, then the way to the target.
// uses: honeycomb meshes patterns shape

// A point on the outline: its radius and height, and how fast each changes.
struct Outline { radius: f32, height: f32, slope: vec2<f32> }

// The parabola through the radii at foot, waist and top; a closed foot swells like a nose instead.
fn tube_outline(profile: vec3<f32>, share: f32, size: f32, span: f32) -> Outline {
    let eased = select(share, sqrt(share), profile.x == 0.0);
    let curve = vec2(4.0 * profile.y - 3.0 * profile.x - profile.z, 2.0 * (profile.x + profile.z) - 4.0 * profile.y);
    let radius = (profile.x + eased * (curve.x + eased * curve.y)) * size;
    return Outline(radius, span * share, vec2((curve.x + 2.0 * eased * curve.y) * size, span));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_SHELLS, number);
    let layer = &layers[instance.layer];
    let scale = (*layer).scale * spawns[instance.row].scale;
    let course = course_at(mover_of(instance), placed_at(instance));
    let grid = vec2<f32>(tube_vertex(index, SHELL_SIDES)) / vec2(f32(SHELL_SIDES), f32(SHELL_RINGS));
    let is_tube = (*layer).form == FORM_TUBE;
    // More rings near a closed foot, where a cone is rounded.
    let height = select(grid.y, grid.y * grid.y, is_tube && (*layer).profile.x == 0.0);
    let latitude = PI * select(height - 0.5, height * 0.5, (*layer).form == FORM_DOME);

    let whole_span = select(distance(course.source, course.aim), (*layer).length * scale, (*layer).length > 0.0);
    var outline = tube_outline((*layer).profile, height, instance.size, whole_span * ease_out(instance.risen, 3.0));
    if !is_tube {
        let arc = turned(latitude) * instance.size;
        outline = Outline(arc.x, arc.y * (*layer).length, vec2(-arc.y, arc.x * (*layer).length));
    }
    // A prism turns bodily, where a round shell only lets its pattern turn.
    let sides = (*layer).sides;
    let spun = select(0.0, cycle((*layer).spin / TAU, course.clock) + 0.5 / max(sides, 1.0), sides > 0.0);
    let from_corner = (fract(grid.x * sides + 1e-4) - 0.5) * TAU / max(sides, 1.0);
    let flattened = select(1.0, cos(PI / max(sides, 1.0)) / cos(from_corner), sides > 0.0);
    let turn = turned((fract(grid.x) + spun) * TAU);
    let sway = turned(height * 4.0 - TAU * cycle(0.8, course.clock)) * (*layer).sway * scale * sqrt(height);

    let frame = frame_about(instance.axis);
    let outward = frame * vec3(turn.x, 0.0, turn.y);
    let on_ring = instance.position + frame * vec3(sway.x, 0.0, sway.y) + outward * outline.radius * flattened;
    // An upright wall follows the floor; a dome or a prism keeps its shape.
    let is_wall = is_tube && sides == 0.0 && (*layer).axis == AXIS_UP;
    let foot = select(on_ring, draped(instance.row, instance.layer, instance.position, on_ring), is_wall);
    let in_view = view_position_of(spawns[instance.row].origin + foot + instance.axis * outline.height);
    let normal = view_direction_of(unit_or(outward * outline.slope.y - instance.axis * outline.slope.x, outward));
    var shape = shape_at(instance, in_view);
    let facing = select(dot(normal, unit_or(in_view, UP)), 0.7, sides > 0.0);
    shape.place = vec4(grid.x + (*layer).twist * height, height, -in_view.z, facing);
    shape.taper = vec2(grid.x, latitude);
    shape.extra = vec4(f32(is_tube && (*layer).profile.x > 0.0), course.forward * frame);
    shape.motif = vec4(u32(sides), (*layer).form, 0u, 0u);
    shape.form.w *= f32(sides == 0.0);
    return shape;
}

// Tongues reach up from the foot as far as the noise lets them.
fn flames(shape: Shape, grain: vec4<f32>, facing: f32) -> vec2<f32> {
    let height = shape.place.y;
    let aged = shape.life.x;
    let torn = (grain.r * 0.7 + grain.a * 0.5 - 0.6) * shape.form.z * 3.2;
    let field = 0.62 - height * 0.9 - fade(0.6, 1.0, height) * 0.45 + torn - aged * aged * 0.95;
    let drawn = vec2(fade(0.0, 0.07, field) * fade(1.0, 0.85, height), 0.2 + field * 1.1);
    // A wall is thin where it faces the eye, so whatever it wraps shows through.
    return drawn * (1.0 - vec2(0.95, 0.3) * fade(0.4, 0.8, facing) * fade(0.5, 0.1, height));
}

fn streaks(shape: Shape, grain: vec4<f32>, facing: f32) -> vec2<f32> {
    let shafts = fade(0.45, 0.75, grain.a - shape.life.x * 0.2) * shape.form.z * 2.0;
    let thinning = (1.0 - shape.place.y) * (1.0 - shape.place.y);
    return vec2((0.12 + shafts) * thinning * (1.15 - facing), 0.35 + 0.35 * thinning + 0.2 * shafts);
}

// Hard-edged ribbons that wind round it. The rougher, the wider the gaps between them.
fn bands(shape: Shape, grain: vec4<f32>, facing: f32) -> vec2<f32> {
    let ends = fade(0.7, 1.0, shape.place.y) * f32(shape.motif.y == FORM_TUBE);
    let field = grain.r * 0.65 + grain.a * 0.45 - 0.3 - 0.42 * shape.form.z - 0.45 * (shape.life.x + ends);
    return vec2(fade(0.0, 0.035, field), 0.22 + field * 2.6 + 0.22 * (1.0 - facing));
}

// A sheet with glossy streaks, which foams and tears into lace toward its top.
fn water(shape: Shape, grain: vec4<f32>, facing: f32) -> vec2<f32> {
    let height = shape.place.y;
    let thickness = 0.75 - height * 0.85 - fade(0.7, 1.0, height) * 0.4 + (grain.r - 0.5) * shape.form.z * 2.0
        - shape.life.x * 0.9;
    let field = thickness + (0.2 - grain.b) * 0.75;
    let foam = fade(0.16, 0.06, field) * 0.5 + fade(0.6, 0.66, grain.a) * 0.35 + fade(0.07, 0.02, grain.b) * 0.12;
    return vec2(fade(0.0, 0.03, field) * fade(1.0, 0.92, height), 0.24 + foam + 0.2 * (1.0 - facing) + height * 0.1);
}

// Clear in the middle and bright at the rim, with drifting veins. A prism has bright edges instead.
fn glass(shape: Shape, grain: vec4<f32>, facing: f32, contact: f32, blur: vec2<f32>) -> vec2<f32> {
    let sides = f32(shape.motif.x);
    let from_corner = (0.5 - abs(fract(shape.taper.x * sides) - 0.5)) / max(sides, 1.0);
    let edges = (stroke(from_corner, 0.003, blur.x) + fade(0.03, 0.0, from_corner) * 0.25
        + stroke(shape.place.y, 0.015, blur.y)) * f32(sides > 0.0);
    let rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    let veins = fade(0.1, 0.0, grain.b) * fade(0.4, 0.7, grain.r) * shape.form.z;
    let left = eroded(grain.r * 0.6 + grain.g * 0.4, shape.life.x);
    let lines = min(edges + contact + left.y, 1.0);
    return vec2(min(0.035 + rim * 1.4 + veins * 0.6 + lines, 1.0) * left.x, 0.35 + 0.35 * rim + 0.45 * lines);
}

// Cells that lock in from the foot up, glint in turn, and drop out one by one. A `pulse` lights only those
// on a ring that spreads from the side toward the target.
fn honeycomb(shape: Shape, facing: f32, contact: f32, blur: f32) -> vec2<f32> {
    let around = turned(shape.taper.x * TAU) * cos(shape.taper.y);
    let divisions = max(round(shape.form.y), 1.0);
    let cell = cell_at(vec3(around.x, sin(shape.taper.y), around.y), divisions);
    let draw = chance(u32(dot(round(cell.middle * 37.0), vec3(1.0, 101.0, 10201.0)) + 1e6), 0u);
    let border = stroke(cell.inside, 0.025, min(blur * divisions * 4.0, 0.3)) + fade(0.25, 0.0, cell.inside) * 0.16;
    if shape.identity.x == SHELL_PULSE {
        let behind = ease_out(shape.life.x, 1.6) * 2.4 + 0.25 - distance(cell.middle, shape.extra.yzw);
        let lit = fade(0.0, 0.08, behind) * fade(0.75, 0.1, behind);
        return vec2(lit * (border + 0.3), 0.45 + 0.5 * lit * border);
    }
    let placed = shape.life.y * 1.5 - (cell.middle.y * 0.5 + 0.5) - draw * 0.2;
    let kept = draw * 0.8 + 0.2 - shape.life.x;
    let flash = fade(0.3, 0.0, placed) + fade(0.2, 0.0, kept) * f32(shape.life.x > 0.0);
    let glint = fade(0.1, 0.0, abs(fract(draw * 7.0 + shape.life.w) - 0.5)) * step(0.6, draw);
    let rim = (1.0 - facing) * (1.0 - facing);
    let coverage = border * (0.22 + rim + flash) + rim * rim * 0.9 + glint * 0.1 + flash * 0.35 + contact + 0.015;
    return vec2(coverage * step(0.0, min(placed, kept)), 0.36 + 0.25 * border + 0.2 * rim + 0.35 * (flash + contact));
}

@fragment
fn fragment(shape: Shape) -> @location(0) vec4<f32> {
    let kind = shape.identity.x;
    let height = shape.place.y;
    let facing = min(abs(shape.place.w), 1.0);
    let blur = max(fwidth(vec2(shape.taper.x, height)), vec2(1e-5));
    let turn = shape.place.x + shape.form.w;
    let detail = max(round(shape.form.y), 1.0);
    var noise_place = vec2(turn * detail, height * select(0.3, 0.07, kind == SHELL_STREAKS));
    if kind == SHELL_BANDS {
        noise_place = vec2(sin(turn * TAU) * 0.1, turn + height * detail * 0.5);
    } else if kind >= SHELL_WATER {
        noise_place.y = height * select(0.6, detail * 0.35, kind == SHELL_GLASS);
    }
    let grain = noise_at(noise_place - vec2(0.0, shape.life.w) + noise_offset(shape));
    let pixel = vec2<i32>(shape.pixel.xy);
    let contact = fade(0.16, 0.0, distance_at(pixel) - shape.place.z) * 0.7;

    var drawn: vec2<f32>;
    switch kind {
        case SHELL_FLAMES: { drawn = flames(shape, grain, facing); }
        case SHELL_STREAKS: { drawn = streaks(shape, grain, facing); }
        case SHELL_BANDS: { drawn = bands(shape, grain, facing); }
        case SHELL_WATER: { drawn = water(shape, grain, facing); }
        case SHELL_GLASS: { drawn = glass(shape, grain, facing, contact, blur); }
        default: { drawn = honeycomb(shape, facing, contact, min(length(blur), blur.y * 2.0)); }
    }
    let is_skin = kind >= SHELL_GLASS;
    let softness = select(vec2(0.12, 0.22), vec2(0.02, 0.1), is_skin);
    let open = clearance(pixel, shape.place.z, softness.x) * fade(0.0, softness.y, facing);
    let ragged = shape.extra.x * f32(!is_skin);
    let foot = fade(0.0, 0.03, height - saturate(0.62 - grain.r) * 0.3 * ragged + 0.03 * (1.0 - ragged));
    // The far side of a skin is dimmer, which is what makes it look round.
    let side = select(1.0, 1.0 - 0.6 * fade(0.0, 0.4, shape.place.w), is_skin && shape.motif.x == 0u);
    return painted(shape, drawn.x * open * foot * side, drawn.y);
}

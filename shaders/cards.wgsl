// Flat shapes in the air. lib/emblems.wgsl has most of the drawings.
// `place` is the point on the card, then its depth.
// uses: emblems

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_CARDS, number);
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    let kind = (*layer).kind;
    let draws = chance3(instance.seed, 10u);
    let scatter = on_sphere(draws.xy) * within((*layer).radius, draws.z) * (*layer).scale * (*spawn).scale;
    let centre = view_position_of((*spawn).origin + instance.position + scatter);
    let mover = mover_of(instance);
    let bowed = view_direction_of(bow_direction(course_at(mover, placed_at(instance)), 0.0));
    let axis = view_direction_of(instance.axis);
    let point = strip_corner(index);

    // Copies are turned apart, unless they have a way up. A cut lies the way that the blade moved.
    let upright = (*layer).axis >= AXIS_ALONG || kind >= CARD_PLATE;
    var angle = (*layer).angle + select(f32(instance.copy) * 2.4, 0.0, upright);
    angle += select(0.0, bearing(bowed.xy), kind == CARD_CUT && (*layer).axis == AXIS_CAMERA);
    let flat_offset = rotated(point * vec2(1.0 + (*layer).stretch, 1.0), turned(angle));
    var size = instance.size;
    var offset = view_direction_of(frame_about(instance.axis) * vec3(flat_offset.x, 0.0, flat_offset.y));
    if (*layer).axis == AXIS_CAMERA {
        size = min(size, 0.35 * max(view.size.x, view.size.y) / pixels_per_metre(centre));
        offset = vec3(flat_offset * vec2(select(1.0, -1.0, kind == CARD_FIGURE && axis.x < 0.0), 1.0), 0.0);
    } else if (*layer).axis >= AXIS_ALONG {
        let facing_eye = unit_or(cross(axis, centre), UP);
        let in_swing = unit_or(bowed - axis * dot(bowed, axis), facing_eye);
        offset = axis * flat_offset.x + select(facing_eye, in_swing, (*layer).axis == AXIS_SWING) * flat_offset.y;
    }
    let in_view = centre + offset * size;
    var shape = shape_at(instance, in_view);
    shape.place = vec4(point, -in_view.z, 0.0);
    shape.extra.x = select(0.0, size * (1.0 + (*layer).stretch * 0.6), (*layer).axis == AXIS_CAMERA);
    shape.extra.x *= select(1.0, 0.3, kind >= CARD_PLATE);
    return shape;
}

// Balls wrap the noise round themselves, rings read it in polar form, and fast things draw it out.
fn noise_place(shape: Shape, radius: f32, turn: f32, bulge: f32) -> vec2<f32> {
    let kind = shape.identity.x;
    let point = shape.place.xy;
    let detail = shape.form.y;
    if kind == CARD_RING {
        return vec2(turn * round(detail), radius * 0.1 - shape.life.x * 0.05);
    }
    if kind == CARD_VOID || kind == CARD_VORTEX {
        return vec2(turn + shape.form.w + radius * 0.75, radius * 0.5 + shape.life.w + turn);
    }
    if kind == CARD_CRESCENT || kind == CARD_FIGURE {
        return vec2(point.x * 0.06 + shape.life.w, point.y * detail / 12.0);
    }
    let zoom = select(vec2(0.42 - 0.16 * bulge), vec2(0.2, 0.13), kind == CARD_TONGUE);
    return point * zoom * detail / 6.0 + vec2(0.0, -shape.life.w);
}

@fragment
fn fragment(shape: Shape) -> @location(0) vec4<f32> {
    let kind = shape.identity.x;
    let point = shape.place.xy;
    let pixel_size = max(fwidth(point), vec2(1e-4));
    let blur = length(pixel_size) * 0.6;
    let radius = length(point);
    let angle = bearing(point);
    let aged = shape.life.x;
    let ball = saturate(1.0 - radius * radius);
    let bulge = sqrt(ball);
    let grain = noise_at(noise_place(shape, radius, angle / TAU, bulge) + noise_offset(shape));

    var drawn = vec2(ball * ball * ball / (1.0 + 9.0 * radius * radius), 0.35 + 0.65 * ball * ball * ball * ball);
    var lit = 1.0;
    switch kind {
        case CARD_FLASH: {
            let arms = saturate(1.0 - sqrt(abs(point.x)) - sqrt(abs(point.y)));
            drawn = vec2(saturate(arms * arms * 14.0) + drawn.x * 0.12, 0.42 + 1.5 * arms);
        }
        case CARD_RAYS: { drawn = rays(radius, angle, shape, blur); }
        case CARD_RING: { drawn = shock_ring(radius, grain, shape.form.x, shape.form.z, aged, blur); }
        case CARD_FIREBALL: { drawn = fireball(radius, bulge, grain, aged, blur); }
        case CARD_ORB: { drawn = orb(radius, ball, grain, blur); }
        case CARD_CUT: { drawn = cut(point, aged, shape.life.y, pixel_size.y); }
        case CARD_CIRCLE: { drawn = magic_circle(radius, angle, shape, blur) * vec2(eroded(grain.r, aged).x, 1.0); }
        case CARD_CRESCENT: { drawn = crescent(point, shape, grain, blur); }
        case CARD_VOID, CARD_VORTEX: {
            let swirling = vortex(radius, grain, aged, blur);
            let hole = select(void_hole(radius, grain, aged, blur), swirling, kind == CARD_VORTEX);
            drawn = hole.xy;
            lit = hole.z;
        }
        case CARD_LINES: { drawn = speed_lines(point, shape, pixel_size.y); }
        case CARD_STAR: { drawn = star(radius, angle, shape, blur); }
        case CARD_SPLASH: { drawn = splash(radius, angle, shape, grain.b, blur); }
        case CARD_PLATE: { drawn = plate(point, shape, grain, blur); }
        case CARD_TONGUE: { drawn = tongue(point, grain, shape.form.z, aged, blur); }
        case CARD_FIGURE: { drawn = figure(point, grain, aged, blur); }
        default: {}
    }

    // A facing card stands for something round, so it reaches toward the camera.
    let depth_reach = shape.extra.x;
    // The rest stand a little proud, so that one lying on the floor still shows.
    let depth = shape.place.z - max(depth_reach * 0.9 * bulge, 0.06);
    let open = clearance(vec2<i32>(shape.pixel.xy), depth, 0.05 + depth_reach * 0.35);
    return painted(shape, drawn.x * open, drawn.y) * vec4(lit, lit, lit, 1.0);
}

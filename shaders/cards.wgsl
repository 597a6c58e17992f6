// Flat shapes in the air: flashes, rays, rings, fireballs, cuts and magic circles.
// `place` is the point on the card, then its depth.
// uses: shape patterns

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_CARDS, number);
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    let draws = chance3(instance.seed, 10u);
    let scatter = on_sphere(draws.xy) * within((*layer).radius, draws.z) * (*layer).scale * (*spawn).scale;
    let centre = view_position_of((*spawn).origin + instance.position + scatter);
    let point = strip_corner(index);

    var angle = (*layer).angle + f32(instance.copy) * 2.4;
    if (*layer).kind == CARD_CUT {
        // A cut lies the way that the blade moved, as this camera sees it.
        angle += bearing(view_direction_of(bow_direction(course_at(mover_of(instance), instance.now), 0.0)).xy);
    }
    let flat_offset = rotated(point * vec2(1.0 + (*layer).stretch, 1.0), turned(angle));
    var size = instance.size;
    var offset = view_direction_of(frame_about(instance.axis) * vec3(flat_offset.x, 0.0, flat_offset.y));
    if (*layer).axis == AXIS_CAMERA {
        size = min(size, 0.35 * max(view.size.x, view.size.y) / pixels_per_metre(centre));
        offset = vec3(flat_offset, 0.0);
    }
    let in_view = centre + offset * size;
    var shape = shape_at(instance, in_view);
    shape.place = vec4(point, -in_view.z, 0.0);
    shape.extra.x = select(0.0, size * (1.0 + (*layer).stretch * 0.6), (*layer).axis == AXIS_CAMERA);
    return shape;
}

// Hard, tapering rays of uneven length, which hollow out from the middle.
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
    return vec2(stroke(away, max(half_width, 0.0), blur), 1.05 - 0.65 * along);
}

// A ball with a boiling surface, seen from anywhere. It cools from the rim and burns through in holes.
fn fireball(radius: f32, bulge: f32, grain: vec4<f32>, aged: f32, blur: f32) -> vec2<f32> {
    let outline = 0.7 + 0.3 * grain.g - radius;
    let body = grain.g * 0.62 + grain.r * 0.25 + bulge * 0.2;
    let left = eroded(body, aged * sqrt(aged));
    let heat = (0.1 + 0.35 * grain.g + 0.75 * bulge * grain.g * grain.g + 0.14 * bulge) * (1.15 - 0.6 * aged);
    return vec2(saturate(outline / (blur + 0.02)) * left.x, heat + left.y * 0.22);
}

@fragment
fn fragment(shape: Shape) -> @location(0) vec4<f32> {
    let kind = shape.identity.x;
    let point = shape.place.xy;
    let pixel_size = fwidth(point);
    let blur = max(length(pixel_size) * 0.6, 1e-4);
    let radius = length(point);
    let angle = bearing(point);
    let aged = shape.life.x;
    let ball = saturate(1.0 - radius * radius);
    let bulge = sqrt(ball);

    // Rings read the noise in polar form; balls wrap it round themselves.
    let polar = vec2(angle / TAU * round(shape.form.y), radius * 0.1 - aged * 0.05);
    let wrapped = point * (0.42 - 0.16 * bulge) * shape.form.y / 6.0 + vec2(0.0, -shape.life.w);
    let grain = noise_at(select(wrapped, polar, kind == CARD_RING) + noise_offset(shape));

    var drawn = vec2(ball * ball * ball / (1.0 + 9.0 * radius * radius), 0.35 + 0.65 * ball * ball * ball * ball);
    if kind == CARD_FLASH {
        let folded = abs(point);
        let arms = saturate(1.0 - sqrt(folded.x) - sqrt(folded.y));
        drawn = vec2(saturate(arms * arms * 14.0) + drawn.x * 0.12, 0.42 + 1.5 * arms);
    } else if kind == CARD_RAYS {
        drawn = rays(radius, angle, shape, blur);
    } else if kind == CARD_RING {
        drawn = shock_ring(radius, grain, shape.form.x, shape.form.z, aged, blur);
    } else if kind == CARD_FIREBALL {
        drawn = fireball(radius, bulge, grain, aged, blur);
    } else if kind == CARD_ORB {
        // A white heart, a darker veined mantle, and a bright rim.
        let veins = fade(0.22, 0.0, grain.b) * 0.45 + grain.r * 0.3;
        let rim = fade(0.75, 0.98, radius) * 0.4;
        drawn = vec2(saturate((0.97 - radius) / (blur + 0.03)), 0.15 + veins + rim + ball * ball * ball * 0.9);
    } else if kind == CARD_CUT {
        let lens = (1.0 - point.x * point.x) * (1.0 - point.x * point.x) * (1.0 - aged * aged);
        let opened = fade(0.0, 0.2, shape.life.y * 2.4 - 1.2 + point.x);
        let half_width = lens * 0.5 * opened + 1e-4;
        let blade = stroke(point.y, half_width, max(pixel_size.y, 1e-4));
        let haze = lens * opened * pow(1.0 - min(abs(point.y), 0.999), 3.0) * 0.2;
        drawn = vec2(blade + haze, 1.15 - 0.8 * min(abs(point.y) / half_width, 1.0));
    } else if kind == CARD_CIRCLE {
        drawn = magic_circle(radius, angle, shape.form.w, shape.form.y, shape.life.y, shape.identity.y, blur);
        drawn.x *= eroded(grain.r, aged).x;
    }

    // A facing card stands for something round, so it reaches toward the camera.
    let depth_reach = shape.extra.x;
    // The rest stand a little proud, so that one lying on the floor still shows.
    let depth = shape.place.z - max(depth_reach * 0.9 * bulge, 0.06);
    let open = clearance(vec2<i32>(shape.pixel.xy), depth, 0.05 + depth_reach * 0.35);
    return painted(shape, drawn.x * open, drawn.y);
}

// Changes the surface of whatever the scene has inside a body, knowing only its depth.
// Each is drawn as the inside of a box. `extra` is the feet, from the eye, and the body's height. `place` is its
// reach and radius, in heights. `motif` is the bits of its facing, the level that it stands on, how far the coat has
// spread, and the share that is eaten.
// uses: box finishes surface

// Times the body's radius: enough for arms, and too little for someone standing at arm's length.
const ARMS_REACH = 2.1;
// The box's bottom and top, in heights.
const SPAN = vec2(-0.22, 1.35);

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_COATS, number);
    let spawn = &spawns[instance.row];
    let course = course_at(mover_of(instance), instance.now);
    let height = max(distance(course.source, course.aim), 1e-3);
    let feet = (*spawn).origin + course.source;
    let reach = course.bend * ARMS_REACH;
    let corner = box_corner(index);
    let offset = vec3(corner.x * reach, within(SPAN, corner.y * 0.5 + 0.5) * height, corner.z * reach);

    // Anchors are rarely at the exact middle of a body, so feet that are near the ground stand on it.
    let ground = floor_at(instance.row, course.source) - course.source.y;
    let standing = ground * fade(0.39, 0.2, abs(ground) / height);
    let facing = anchor_at((*spawn).source_keys, room_time_at(instance.row, instance.now)).w;
    let spread = select(course.reach, 1.0, layers[instance.layer].travel == 0.0);

    var shape = shape_at(instance, view_position_of(feet + offset));
    shape.extra = vec4(feet - view.eye, height);
    shape.place = vec4(reach, course.bend, 0.0, 0.0) / height;
    shape.motif = bitcast<vec4<u32>>(vec4(facing, standing, spread, eaten_by(instance)));
    return shape;
}

// 1 where the scene goes on in the same plane for `metres`, both sideways and up or down, as walls and ground do.
fn broadness(here: vec3<f32>, normal: vec3<f32>, pixel: vec2<i32>, metres: f32) -> f32 {
    let pixels = i32(clamp(metres * pixels_per_metre(here), 2.0, 512.0));
    var off_plane = vec2(FAR);
    for (var side = -pixels; side <= pixels; side += 2 * pixels) {
        let beside = scene_position_at(pixel + vec2(side, 0)) - here;
        let above = scene_position_at(pixel + vec2(0, side)) - here;
        off_plane = min(off_plane, abs(vec2(dot(beside, normal), dot(above, normal))));
    }
    return fade(0.08, 0.03, max(off_plane.x, off_plane.y) / metres);
}

// How much of a point belongs to the body. `place` is from its soles, in heights.
fn on_body(place: vec3<f32>, normal: vec3<f32>, reach: f32, radius: f32, broad: f32) -> f32 {
    let away = length(place.xz);
    let outside = fade(1.15, 1.45, away / max(radius, 1e-4));
    // The margin is wider outside the trunk, since the crease where a wall meets the ground has no true normal.
    let off_ground = fade(0.006, 0.014, place.y - 0.012 * outside);
    let in_box = fade(reach, reach * 0.9, away) * fade(SPAN.y, SPAN.y - 0.1, place.y) * off_ground;
    // Broad things are scenery if they are outside the trunk, or underfoot.
    let underfoot = fade(0.14, 0.1, place.y) * fade(0.5, 0.7, normal.y);
    return in_box * (1.0 - broad * max(outside, underfoot));
}

@fragment
fn fragment(shape: Shape) -> Surface {
    let pixel = vec2<i32>(shape.pixel.xy);
    let state = bitcast<vec4<f32>>(shape.motif);
    let height = shape.extra.w;
    let here = scene_position_at(pixel);
    let normal_in_view = scene_normal_at(pixel, here);
    let normal = world_direction_of(normal_in_view);
    let from_eye = world_direction_of(here);
    let local = from_eye - shape.extra.xyz;
    let place = (local - UP * state.y) / height;
    let broad = broadness(here, normal_in_view, pixel, height * 0.14);
    let inside = on_body(place, normal, shape.place.x, shape.place.y, broad);
    if inside <= 0.0 {
        discard;
    }

    let toward_eye = -normalize(from_eye);
    let light = light_on(view.eye + from_eye, normal, toward_eye, 0.5);
    let blur = FIGURE_HEIGHT / (height * pixels_per_metre(here));
    let skin = skin_at(shape, place * FIGURE_HEIGHT, normal, toward_eye, state.x, light, blur);
    var finish: Finish;
    switch shape.identity.x {
        case COAT_CHAR: { finish = charred(shape, skin); }
        case COAT_ICE: { finish = iced(shape, skin); }
        case COAT_STATIC: { finish = crackling(shape, skin); }
        case COAT_BLIGHT: { finish = blighted(shape, skin); }
        case COAT_STONE: { finish = stony(shape, skin); }
        case COAT_DISSOLVE: { finish = dissolving(shape, skin, dissolve_field(local, height), state.w); }
        case COAT_HALO: { finish = hallowed(shape, skin); }
        case COAT_HEX: { finish = hexed(shape, skin); }
        default: { finish = rimmed(shape, skin); }
    }
    if shape.identity.x != COAT_DISSOLVE {
        finish = climbing(shape, skin, finish, state.z);
    }
    let heat = finish.heat * shape.accent.w;
    let glowing = shade(shape, heat) * radiance(heat) * shape.core.w * finish.glow * inside;
    let hidden = saturate(finish.cover * shape.main.w) * inside;
    return Surface(vec4(min(finish.color, vec3(0.9)) * hidden, hidden), vec4(glowing, 0.0), 0u);
}

// Paints marks, circles and warning zones onto whatever the scene has near the floor.
// Each is drawn as the inside of a low box. `extra` is its centre and heading; `place` is the view ray, then
// which of the surfaces below it follows.
// uses: box circle marks surface swell zone

const HALF_HEIGHT = 0.3;
const ON_GROUND = 1u;
const ON_SEA = 2u;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_DECALS, number);
    let kind = layers[instance.layer].kind;
    let course = course_at(mover_of(instance), placed_at(instance));
    let run = (course.aim - course.source).xz;
    let heading = bearing(run);

    // Zones take their measurements from the spawn: they reach its target, and its roll is their spread.
    let is_zone = kind >= DECAL_DISC;
    let zone_size = max(length(run) * select(1.0, course.roll * 0.5, kind == DECAL_LANE), 1e-3);
    let size = select(instance.size, zone_size, is_zone && kind != DECAL_FISSURE);
    let half_length = select(size, length(run) * 0.5, kind >= DECAL_LANE);
    var centre = spawns[instance.row].origin + instance.position;
    centre += vec3(run.x, 0.0, run.y) * select(0.0, 0.5, kind >= DECAL_LANE);

    let corner = box_corner(index);
    let lies_on_floor = (layers[instance.layer].flags & FLAG_FLOOR) != 0u;
    let level = rotated(corner.xz * (vec2(half_length, size) + select(0.0, 0.3, is_zone)), turned(heading));
    // On uneven ground the box is as tall as the ground under it could be.
    let follows_ground = terrain.uneven != 0u && spawns[instance.row].own_ground == 0u && lies_on_floor;
    let relief = ground_at(centre.xz).x + corner.y * terrain.steepest * length(level);
    var height = select(centre.y, clamp(relief, terrain.lowest, terrain.highest), follows_ground);
    // On the sea it spans the waves. A play with a ground of its own rides them only if that is among them.
    let among_waves = abs(centre.y - world.ocean.place.y) < world.ocean.amplitude + HALF_HEIGHT;
    let afloat = world.ocean.present != 0u && lies_on_floor && (spawns[instance.row].own_ground == 0u || among_waves);
    let wave = world.ocean.place.y + corner.y * world.ocean.amplitude;
    height = select(height, select(wave, max(wave, height), follows_ground), afloat);
    let in_view = view_position_of(vec3(centre.x + level.x, height + corner.y * HALF_HEIGHT, centre.z + level.y));

    var shape = shape_at(instance, in_view);
    shape.place = vec4(world_direction_of(in_view), f32(u32(follows_ground) * ON_GROUND + u32(afloat) * ON_SEA));
    shape.extra = vec4(centre - view.eye, heading);
    shape.life.z = size;
    if is_zone {
        shape.form = vec4(half_length, course.roll, course.progress, shape.form.z);
    }
    return shape;
}

// The ground or the sea, whichever is on top, as `ground_at` gives it.
fn surface_under(position: vec3<f32>, surfaces: u32) -> vec3<f32> {
    let ground = ground_at(position.xz);
    var sea = sea_at(position.xz);
    // Distant waves are drawn lower than they are, so any height from theirs to the sea's level is on the water.
    sea.x = clamp(position.y, min(sea.x, world.ocean.place.y), max(sea.x, world.ocean.place.y));
    return select(ground, sea, surfaces == ON_SEA || (surfaces > ON_SEA && sea.x > ground.x));
}

@fragment
fn fragment(shape: Shape) -> Surface {
    let kind = shape.identity.x;
    let aged = shape.life.x;
    let from_eye = world_direction_of(scene_position_at(vec2<i32>(shape.pixel.xy)));
    let surfaces = u32(shape.place.w + 0.5);
    let follows_ground = surfaces != 0u;
    let ground = surface_under(view.eye + from_eye, surfaces);
    var offset = from_eye - shape.extra.xyz;
    offset.y = select(offset.y, view.eye.y + from_eye.y - ground.x, follows_ground);
    let metres = rotated(offset.xz, turned(-shape.extra.w));
    let point = metres / shape.life.z;
    let radius = length(point);
    let angle = bearing(point);

    // A pixel's width is measured on the level plane, where it does not jump at the edges of objects.
    let descent = select(shape.place.y, 1e-6, abs(shape.place.y) < 1e-6);
    let on_plane = select(shape.place.xz * shape.extra.y / descent, from_eye.xz, follows_ground);
    let outward = unit_or(vec3(offset.x, 0.0, offset.z), vec3(1.0, 0.0, 0.0)).xz;
    let per_pixel = mat2x2(dpdx(on_plane), dpdy(on_plane));
    let blur = clamp(mix(length(outward * per_pixel), length(per_pixel[1]), 0.35), 1e-4, 0.5);
    // Walls and legs are left alone. The nearer to the floor, the less their slope matters.
    let facing = unit_or(cross(dpdx(from_eye), dpdy(from_eye)) * 1e4, UP);
    let upright = abs(dot(facing, normal_of_slope(ground.yz * f32(follows_ground))));
    let level = max(fade(0.5, 0.8, upright), fade(0.03, 0.01, abs(offset.y)));
    let on_floor = fade(HALF_HEIGHT, HALF_HEIGHT * 0.5, abs(offset.y)) * level;

    let outward_share = select(radius * 0.22, radius * 0.1 - aged * 0.05, kind == DECAL_RING);
    let wound = vec2(sin(angle + shape.form.w * TAU) * 0.12, angle / TAU + shape.form.w + radius * 1.1);
    let polar = select(vec2(angle / TAU * round(shape.form.y), outward_share), wound, kind == DECAL_SWIRL);
    let radial = noise_at(polar + noise_offset(shape));
    let grain = noise_at(select(point * 0.45, metres * 0.16, kind >= DECAL_DISC) + noise_offset(shape).yx);

    var drawn = vec3(0.0);
    if kind == DECAL_RING {
        drawn = shock_ring(radius, radial, shape.form.x, shape.form.z, aged, blur / shape.life.z).xyx;
    } else if kind == DECAL_CIRCLE {
        let circle = magic_circle(radius, angle, shape, blur / shape.life.z);
        drawn = vec3(circle, fade(1.0, 0.9, radius) * shape.life.y) * vec3(eroded(grain.r, aged).x, 1.0, 1.0 - aged);
    } else if kind < DECAL_DISC {
        drawn = mark(shape, radius, angle, radial, grain, blur / shape.life.z);
    } else if kind == DECAL_FISSURE {
        drawn = fissure(shape, metres, grain, blur);
    } else {
        drawn = warning_zone(shape, metres, grain, blur);
    }
    let light = color_at(shape.core.rgb, shape.main.rgb, shape.accent.rgb, drawn.y * shape.accent.w);
    let glowing = light * radiance(drawn.y * shape.accent.w) * shape.core.w * drawn.x * on_floor;
    let hidden = saturate(drawn.z * shape.main.w) * on_floor;
    return Surface(vec4(shape.accent.rgb * 0.004 * hidden, hidden), vec4(glowing, 0.0), 0u);
}

// Surfaces of revolution: walls of flame, columns of light, and the cones ahead of fast things.
// `place` is the turn, the height from 0 to 1, the depth, and how squarely the surface faces the eye.
// uses: shape meshes

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_SHELLS, number);
    let layer = &layers[instance.layer];
    let grid = vec2<f32>(tube_vertex(index, SHELL_SIDES)) / vec2(f32(SHELL_SIDES), f32(SHELL_RINGS));
    let height = grid.y * grid.y; // More rings near the foot, where a cone is rounded.

    // The parabola through the radii at foot, waist and top; a closed foot swells like a nose instead.
    let profile = (*layer).profile;
    let eased = select(height, sqrt(height), profile.x == 0.0);
    let curve = vec2(4.0 * profile.y - 3.0 * profile.x - profile.z, 2.0 * (profile.x + profile.z) - 4.0 * profile.y);
    let radius = (profile.x + eased * (curve.x + eased * curve.y)) * instance.size;
    let span = (*layer).length * (*layer).scale * spawns[instance.row].scale * ease_out(instance.risen, 3.0);
    let slope = (curve.x + 2.0 * eased * curve.y) * instance.size;

    let frame = frame_about(instance.axis);
    let turn = turned(fract(grid.x) * TAU);
    let outward = frame * vec3(turn.x, 0.0, turn.y);
    let foot = spawns[instance.row].origin + instance.position;
    let in_view = view_position_of(foot + outward * radius + instance.axis * span * height);
    let normal = view_direction_of(unit_or(outward * span - instance.axis * slope, outward));
    var shape = shape_at(instance, in_view);
    shape.place = vec4(grid.x + (*layer).twist * height, height, -in_view.z, dot(normal, unit_or(in_view, UP)));
    shape.extra.x = f32(profile.x > 0.0); // An open foot is ragged.
    return shape;
}

@fragment
fn fragment(shape: Shape) -> @location(0) vec4<f32> {
    let streaked = shape.identity.x == SHELL_STREAKS;
    let height = shape.place.y;
    let aged = shape.life.x;
    let facing = abs(shape.place.w);
    let around = (shape.place.x + shape.form.w) * max(round(shape.form.y), 1.0);
    let grain = noise_at(vec2(around, height * select(0.3, 0.07, streaked) - shape.life.w) + noise_offset(shape));

    // Tongues reach up from the foot as far as the noise lets them.
    let field = 0.62 - height * 0.9 + (grain.r * 0.7 + grain.a * 0.5 - 0.6) * shape.form.z * 3.2 - aged * aged * 0.95;
    var drawn = vec2(fade(0.0, 0.07, field) * fade(1.0, 0.85, height), 0.2 + field * 1.1);
    // A wall is thin where it faces the eye, so whatever it wraps shows through.
    drawn *= 1.0 - vec2(0.95, 0.3) * fade(0.4, 0.8, facing) * fade(0.5, 0.1, height);
    if streaked {
        let shafts = fade(0.45, 0.75, grain.a - aged * 0.2) * shape.form.z * 2.0;
        let thinning = (1.0 - height) * (1.0 - height);
        drawn = vec2((0.12 + shafts) * thinning * (1.15 - facing), 0.35 + 0.35 * thinning + 0.2 * shafts);
    }
    let open = clearance(vec2<i32>(shape.pixel.xy), shape.place.z, 0.12) * fade(0.0, 0.22, facing);
    let foot = fade(0.0, 0.03, height - saturate(0.62 - grain.r) * 0.3 * shape.extra.x + 0.03 * (1.0 - shape.extra.x));
    return painted(shape, drawn.x * open * foot, drawn.y);
}

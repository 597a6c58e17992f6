// Changes the surface of whatever the scene has inside a body, knowing only its depth.
// Each is drawn as the inside of a box. `extra` is the feet, from the eye, and the body's height.
// uses: box shape surface

const ARMS_REACH = 2.2; // Times the body's radius.

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Shape {
    let instance = instance_of(POOL_COATS, number);
    let course = course_at(mover_of(instance), instance.now);
    let height = max(distance(course.source, course.aim), 1e-3);
    let feet = spawns[instance.row].origin + course.source;
    let half_size = vec3(course.bend * ARMS_REACH, height * 0.7, course.bend * ARMS_REACH);
    var shape = shape_at(instance, view_position_of(feet + UP * height * 0.5 + box_corner(index) * half_size));
    shape.extra = vec4(feet - view.eye, height);
    shape.life.z = half_size.x;
    shape.form.x = course.reach;
    return shape;
}

@fragment
fn fragment(shape: Shape) -> Surface {
    let in_view = scene_position_at(vec2<i32>(shape.pixel.xy));
    let local = world_direction_of(in_view) - shape.extra.xyz;
    let normal = unit_or(cross(dpdy(in_view), dpdx(in_view)) * 1e5, UP);
    let inside = f32(length(local.xz) < shape.life.z && local.y > 0.0 && local.y < shape.extra.w * 1.2);
    let grazing = saturate(1.0 + dot(normal, normalize(in_view)));
    return Surface(vec4(0.0), vec4(painted(shape, grazing * inside, 0.7).rgb, 0.0), 0u);
}

// Draws the parts that the pose pass wrote. Each is a tapered capsule, traced exactly inside one quad.
// uses: daylight figure ground

struct Traced {
    @builtin(position) pixel: vec4<f32>,
    @location(0) in_view: vec3<f32>,
    @location(1) floor_point: vec2<f32>,
    @location(2) @interpolate(flat) start: vec4<f32>,
    @location(3) @interpolate(flat) end: vec4<f32>,
    @location(4) @interpolate(flat) press: vec4<f32>, // A direction, and how much to swell space along it.
    @location(5) @interpolate(flat) paint: vec4<f32>,
    @location(6) @interpolate(flat) wear: vec4<f32>,
    @location(7) @interpolate(flat) state: vec2<f32>, // The share eaten; a shadow's darkness, or 0 for a part.
}

// In swollen space, a part that was pressed flat is round again.
fn swollen(vector: vec3<f32>, press: vec4<f32>) -> vec3<f32> {
    return vector + press.xyz * dot(vector, press.xyz) * press.w;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Traced {
    // All the shadows come first, since they blend.
    let is_shadow = number < tick.actor_count;
    let part_number = select(number - tick.actor_count, 0u, is_shadow);
    let figure = figures[select(part_number / ACTOR_PARTS, number, is_shadow)];
    let part = parts[part_number];
    let start = view_position_of(part.start.xyz);
    let end = view_position_of(part.end.xyz);
    let corner = strip_corner(index);

    // The quad faces the eye from the near side of the part's bounding sphere, so it covers all of it.
    let centre = (start + end) * 0.5;
    let radius = max(part.start.w, part.end.w);
    let reach = distance(start, centre) + radius;
    let toward = unit_or(centre, UP);
    let across = unit_or(cross(end - start, toward), frame_about(toward)[0]);
    var in_view = centre + (cross(toward, across) * corner.y - toward) * reach + across * corner.x * radius * 1.05;
    if is_shadow {
        let place = figure.underfoot.xz + corner * 0.9 * figure.scale;
        let proud = 0.004 + 0.06 * min(terrain.steepest, 1.0);
        in_view = view_position_of(vec3(place.x, ground_at(place).x + proud, place.y));
    }
    let darkness = select(0.0, 0.85 * figure.darkness, is_shadow);
    let shown = view.transparent == 0u && select(part.start.w, darkness, is_shadow) > 0.0;
    let press = vec4(view_direction_of(part.normal), 1.0 / max(part.thickness, 0.01) - 1.0);
    return Traced(
        select(NOWHERE, clip_position_of(in_view), shown), in_view, corner,
        vec4(swollen(start, press), part.start.w), vec4(swollen(end, press), part.end.w),
        press, part.paint, wear_from_eye(figure), vec2(figure.eaten, darkness),
    );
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
    let swollen_ray = swollen(ray, traced.press);
    let probe = normalize(swollen_ray);
    let sphere = first_sphere(probe, traced.start, traced.end);
    let travel = entry(probe, sphere);
    let is_shadow = traced.state.y > 0.0;
    let point = select(ray * travel / length(swollen_ray), traced.in_view, is_shadow);
    if !is_shadow && (travel == FAR || is_eaten(point, traced.wear, traced.state.x)) {
        discard;
    }
    let normal = unit_or(swollen(probe * travel - sphere.xyz, traced.press) / max(sphere.w, 1e-6), -ray);
    let shade = saturate(1.0 - dot(traced.floor_point, traced.floor_point));
    let shadow = vec4(0.0, 0.0, 0.0, shade * shade * traced.state.y);
    let clip = clip_position_of(point);
    let stage_color = stage_lit(traced.paint, normal, ray);
    let color = select(in_daylight(stage_color, world_direction_of(normal)), stage_color, traced.paint.w < 0.0);
    return Shaded(select(vec4(color, 1.0), shadow, is_shadow), clip.z / clip.w);
}

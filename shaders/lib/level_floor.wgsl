// The stage's floor where it is level and dry, traced for each pixel of whatever is behind everything.
// uses: flagstones

struct Backdrop { @location(0) color: vec4<f32>, @builtin(frag_depth) depth: f32 }

struct FloorHit {
    ray: vec3<f32>,
    found: bool,
    travel: f32,
    place: vec2<f32>,
    blur: f32, // The size of a pixel there.
    depth: f32,
}

fn floor_at(pixel: vec2<f32>) -> FloorHit {
    let in_view = normalize(unproject(pixel, 1.0));
    let ray = world_direction_of(in_view);
    // An arena takes the place of a heightfield, and the floor lies beneath it.
    let height = view.eye.y - select(terrain.origin.y, arena.floor, arena.present != 0u);
    let is_level = terrain.uneven == 0u || arena.present != 0u;
    let found = ray.y < -1e-4 && height > 0.0 && is_level && world.ocean.present == 0u;
    let travel = select(0.0, height / max(-ray.y, 1e-4), found);
    let blur = max(travel / (0.5 * view.size.y * view.clip_from_view[1][1] * sqrt(max(-ray.y, 1e-4))), 1e-4);
    let clip = clip_position_of(in_view * travel);
    let depth = select(0.0, saturate(clip.z / max(clip.w, 1e-6)), found);
    return FloorHit(ray, found, travel, view.eye.xz + ray.xz * travel, blur, depth);
}

// The stage's night sky, and its floor where that is level.
// uses: flagstones fullscreen

const ZENITH = vec3<f32>(0.0016, 0.002, 0.0052);

struct Backdrop { @location(0) color: vec4<f32>, @builtin(frag_depth) depth: f32 }

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> Backdrop {
    let in_view = normalize(unproject(at.pixel.xy, 1.0));
    let ray = world_direction_of(in_view);
    let height = view.eye.y - terrain.origin.y;
    let on_floor = ray.y < -1e-4 && height > 0.0 && terrain.uneven == 0u;
    let travel = select(0.0, height / max(-ray.y, 1e-4), on_floor);
    let blur = max(travel / (0.5 * view.size.y * view.clip_from_view[1][1] * sqrt(max(-ray.y, 1e-4))), 1e-4);

    let sky = mix(HAZE, ZENITH, sqrt(saturate(ray.y * 2.2)));
    let floor_color = hazed(flagstones(view.eye.xz + ray.xz * travel, blur), travel);
    let clip = clip_position_of(in_view * travel);
    let color = staged(select(sky, floor_color, on_floor), at.uv);
    return Backdrop(color, select(0.0, saturate(clip.z / max(clip.w, 1e-6)), on_floor));
}

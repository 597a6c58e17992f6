// The stage's night sky, and its floor where that is level.
// uses: fullscreen level_floor

const ZENITH = vec3<f32>(0.0016, 0.002, 0.0052);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> Backdrop {
    let hit = floor_at(at.pixel.xy);
    let sky = mix(HAZE, ZENITH, sqrt(saturate(hit.ray.y * 2.2)));
    let floor_color = hazed(flagstones(hit.place, hit.blur), hit.travel);
    return Backdrop(staged(select(sky, floor_color, hit.found), at.uv), hit.depth);
}

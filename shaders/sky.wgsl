// The sky, and the stage's floor beneath it where that is level and dry. It stands in for backdrop.wgsl.
// uses: fullscreen level_floor sunlit_paving

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> Backdrop {
    let hit = floor_at(at.pixel.xy);
    var color: vec3<f32>;
    if hit.found {
        color = sunlit_paving(flagstones(hit.place, hit.blur), UP, hit.ray, hit.travel);
    } else {
        color = sky_tone(hit.ray);
    }
    return Backdrop(vec4(color, 1.0) * f32(view.transparent == 0u), hit.depth);
}

// Adds a grain's light to the grids.
// uses: swarm_frame

// `share` is of the swarm's light, and `gain` is how much brighter than usual this grain is.
fn splat_grain(place: vec3<f32>, color: u32, share: f32, gain: f32, hazy: bool, jitter: vec3<f32>) {
    let in_view = view_direction_of(world.swarm.place - view.eye + place * swarm_radius());
    let clip = clip_position_of(in_view);
    let pixel = pixel_of(clip);
    if clip.w < 0.1 || any(pixel < vec2(0.0)) || any(pixel >= view.size) {
        return;
    }
    if clip.z < textureLoad(scene_depth, vec2<i32>(pixel), 0).x * clip.w {
        return;
    }
    let nearness = swarm_distance() / clip.w;
    let light = share * min(gain * nearness * nearness, MAX_GRAIN_GAIN);
    let point = pixel / f32(stir.cell);

    // One too bright for a pixel is drawn larger, or the display would cut its light off.
    let fierceness = light * swarm_span() * swarm_span();
    let reach = select(min(i32(sqrt(fierceness * 0.3) + 0.4), 4), 0, hazy);
    let spread = f32(reach) + 0.5;
    let falloff = 1.0 / (spread * spread);
    let nudge = select(jitter.xy - 0.5, vec2(0.0), reach > 0);
    let centre = vec2<i32>(floor(select(point + nudge * 0.6, point / haze_side() + 1.0 + nudge * 0.7, hazy)));
    var offset = vec2(-reach);
    loop {
        let cell = vec2<u32>(centre + offset);
        let miss = vec2<f32>(centre + offset) + 0.5 - point;
        let bell = saturate(1.0 - dot(miss, miss) * falloff);
        let weight = select(1.0, bell * bell * bell * falloff * (4.0 / PI), reach > 0);
        if hazy || all(cell < sharp_grid()) {
            let index = select(sharp_index(cell), haze_index(cell), hazy);
            atomicAdd(&grain_sums[4u * index + color], u32(i32(light * weight * SWARM_LIGHT + jitter.z)));
        }
        continuing {
            offset = select(offset + vec2(1, 0), vec2(-reach, offset.y + 1), offset.x == reach);
            break if offset.y > reach;
        }
    }
}

// Adds a grain's light to the grids.
// uses: swarm_frame swarm_shapes

// `share` is of the swarm's light, and `gain` is how much brighter than usual this grain is.
fn splat_grain(lot: Lot, place: vec3<f32>, share: f32, gain: f32, hazy: bool) {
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
    let jitter = chance3(lot.seed, 3u);

    // One too bright for a pixel is drawn larger, or the display would cut its light off.
    let fierceness = light * swarm_span() * swarm_span();
    let reach = select(min(i32(sqrt(fierceness * 0.3) + 0.4), 4), 0, hazy);
    let softness = 0.36 * f32(reach) + 0.2;
    let falloff = 0.5 / (softness * softness);
    let nudge = select(jitter.xy - 0.5, vec2(0.0), reach > 0);
    let centre = vec2<i32>(floor(select(point + nudge * 0.6, point / haze_side() + 1.0 + nudge * 0.4, hazy)));
    var offset = vec2(-reach);
    loop {
        let cell = vec2<u32>(centre + offset);
        let miss = vec2<f32>(centre + offset) + 0.5 - point;
        let weight = select(1.0, exp(-dot(miss, miss) * falloff) * falloff / PI, reach > 0);
        if hazy || all(cell < sharp_grid()) {
            let index = select(sharp_index(cell), haze_index(cell), hazy);
            atomicAdd(&grain_sums[4u * index + lot.color], u32(light * weight * SWARM_LIGHT + jitter.z));
        }
        continuing {
            offset = select(offset + vec2(1, 0), vec2(-reach, offset.y + 1), offset.x == reach);
            break if offset.y > reach;
        }
    }
}

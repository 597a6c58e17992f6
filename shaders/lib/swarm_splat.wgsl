// Adds a grain's light to the grids.
// uses: swarm_frame

// What is the same for every grain.
struct Lens {
    clip_from_swarm: mat4x4<f32>,
    distance: f32,
    area: f32, // Of a square radius, in cells.
    to_sharp: f32, // From pixels.
    to_haze: f32, // From cells.
    grid: vec2<i32>,
}

struct Spark {
    place: vec3<f32>,
    color: u32,
    share: f32, // Of the swarm's light.
    gain: f32, // How much brighter than usual it is.
    hazy: bool,
}

fn swarm_lens() -> Lens {
    let turn = view.clip_from_view * mat4x4(
        vec4(view.view_from_world[0].xyz, 0.0),
        vec4(view.view_from_world[1].xyz, 0.0),
        vec4(view.view_from_world[2].xyz, 0.0),
        vec4(0.0),
    ) * swarm_radius();
    let matrix = mat4x4(turn[0], turn[1], turn[2], clip_position_of(view_position_of(world.swarm.place)));
    let span = swarm_span();
    return Lens(matrix, swarm_distance(), span * span, 1.0 / f32(stir.cell), 1.0 / haze_side(), vec2<i32>(stir.grid));
}

fn splat(lens: Lens, spark: Spark, jitter: vec3<f32>) {
    let hazy = spark.hazy;
    let clip = lens.clip_from_swarm * vec4(spark.place, 1.0);
    let per_metre = 1.0 / clip.w;
    let pixel = (clip.xy * per_metre * vec2(0.5, -0.5) + 0.5) * view.size;
    let outside = clip.w < 0.1 || any(pixel < vec2(0.0)) || any(pixel >= view.size);
    if outside || clip.z < textureLoad(scene_depth, vec2<i32>(pixel), 0).x * clip.w {
        return;
    }
    let nearness = lens.distance * per_metre;
    let light = spark.share * min(spark.gain * nearness * nearness, MAX_GRAIN_GAIN);
    let point = pixel * lens.to_sharp;

    // One too bright for a pixel is drawn larger, or the display would cut its light off.
    let fierceness = light * lens.area;
    let reach = select(min(i32(sqrt(fierceness * 0.3) + 0.4), 4), 0, hazy);
    let spread = f32(reach) + 0.5;
    let falloff = 1.0 / (spread * spread);
    let nudge = select(jitter.xy - 0.5, vec2(0.0), reach > 0);
    let centre = vec2<i32>(floor(select(point + nudge * 0.6, point * lens.to_haze + 1.0 + nudge * 0.7, hazy)));
    var offset = vec2(-reach);
    loop {
        let cell = centre + offset;
        let miss = vec2<f32>(cell) + 0.5 - point;
        let bell = saturate(1.0 - dot(miss, miss) * falloff);
        let weight = select(1.0, bell * bell * bell * falloff * (4.0 / PI), reach > 0);
        if hazy || all(vec2<u32>(cell) < vec2<u32>(lens.grid)) {
            let texel = select(cell, haze_texel(lens.grid, cell), hazy);
            let word = 4u * u32(texel.y * lens.grid.x + texel.x) + spark.color;
            atomicAdd(&grain_sums[word], u32(i32(light * weight * SWARM_LIGHT + jitter.z)));
        }
        continuing {
            offset = select(offset + vec2(1, 0), vec2(-reach, offset.y + 1), offset.x == reach);
            break if offset.y > reach;
        }
    }
}

// Draws routed particles as quads, into the sharp layer or the soft one.
// uses: camera grains material

struct Quad {
    @builtin(position) pixel: vec4<f32>,
    @location(0) point: vec2<f32>, // From -1 to 1; y runs along the sprite's heading.
    @location(1) @interpolate(flat) core: vec4<f32>, // With glow.
    @location(2) @interpolate(flat) main: vec4<f32>, // With opacity.
    @location(3) @interpolate(flat) accent: vec4<f32>, // With heat.
    @location(4) @interpolate(flat) life: vec4<f32>, // Aged, age, depth and radius.
    @location(5) @interpolate(flat) form: vec4<f32>, // Screen up in the sprite's own axes, blur and prominence.
    @location(6) @interpolate(flat) identity: vec3<u32>, // Kind, seed and the layer's divisor.
}

// What has no light of its own takes the colour of the lights near it.
fn light_around(position: vec3<f32>, lights: u32) -> vec3<f32> {
    var total = vec3(0.0);
    for (var index = 0u; index < lights; index++) {
        let light = summary.lights[index];
        total += light.color * falloff(light, light.position - position);
    }
    return total / (1.0 + 0.12 * largest(total));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Quad {
    let is_soft = index >= 6u * MAX_PARTICLES;
    let sprite = sprites[order[select(index / 6u, 2u * MAX_PARTICLES - 1u - index / 6u, is_soft)]];
    let instance = &instances[sprite.instance];
    let kind = layers[(*instance).layer].kind;
    let point = quad_corner(index) * 2.0 - 1.0;
    let heading = normalize(sprite.reach);
    let offset = sprite.reach * point.y + vec2(heading.y, -heading.x) * sprite.radius * point.x;
    var clip = clip_position_of(sprite.view_position + vec3(offset, 0.0));

    // The soft layer's size is rounded up, so it covers a little more than the picture.
    let divisor = select(1u, view.soft_divisor, is_soft);
    let covered = view.size / (ceil(view.size / f32(divisor)) * f32(divisor));
    clip = vec4((clip.xy + vec2(clip.w, -clip.w)) * covered - vec2(clip.w, -clip.w), clip.zw);

    let smoky = kind == PARTICLES_SMOKE || kind == PARTICLES_MIST || kind >= PARTICLES_LEAF;
    let position = world_direction_of(sprite.view_position) + view.eye;
    let lit = light_around(position, select(0u, summary.pools[POOL_LIGHTS].count, smoky));
    let blur = f32(divisor) / (sprite.radius * pixels_per_metre(sprite.view_position));
    // Some flames are far denser than others, so in a crowd they seem to stand in front.
    let prominence = select(1.0, exp2(chance(sprite.seed, 30u) * 5.0 - 1.0), kind == PARTICLES_FLAME);
    return Quad(
        clip,
        point,
        vec4((*instance).core * (1.0 + lit * 0.4), (*instance).glow * sprite.alpha),
        vec4((*instance).main * (1.0 + lit * 0.9), (*instance).opacity * sprite.alpha),
        vec4((*instance).accent * (1.0 + lit * 2.5), sprite.heat),
        vec4(sprite.aged, sprite.age, -sprite.view_position.z, sprite.radius),
        vec4(-heading.x, heading.y, blur, prominence),
        vec3(kind, sprite.seed, divisor),
    );
}

// Flame, smoke, mist, haze and foam: a ball torn by drifting noise, and eaten from the outside as it ages.
fn cloud(quad: Quad) -> vec2<f32> {
    let kind = quad.identity.x;
    let aged = quad.life.x;
    let up = quad.form.xy;
    let offset = vec2<f32>(vec2(quad.identity.y, quad.identity.y >> 8u) & vec2(255u)) / 256.0;
    let burning = kind == PARTICLES_FLAME;
    let drift = up * quad.life.y * select(0.05, 0.3, burning);
    let swirl = noise_at(quad.point * 0.13 + offset.yx - drift);
    let warped = quad.point + (swirl.ra - 0.5) * select(vec2(0.5, 0.2), vec2(1.9, 1.0) * (0.7 + aged), burning);
    let grain = noise_at(warped * select(0.17, 0.14, burning) + offset - drift * 0.4);
    let ball = 1.0 - dot(quad.point, quad.point);

    if burning {
        let lump = 1.0 - length(mix(quad.point, warped, 0.7));
        let torn = (grain.g - 0.62) * (0.55 + aged * 0.7) + (grain.b - 0.3) * 0.25;
        let field = min(lump * 0.8 + torn, ball * 1.3) - 0.06 - 0.42 * aged * aged;
        return vec2(fade(0.0, 0.05 + quad.form.z * 0.6, field), 0.26 + field * 1.2);
    }
    if kind == PARTICLES_SMOKE {
        let field = min(ball * 0.62 + (grain.g - 0.7) * 0.9 + (swirl.a - 0.5) * 0.4, ball) - 0.05 - 0.45 * aged;
        return vec2(fade(0.0, 0.12 + 0.3 * aged, field), 0.05 + 0.65 * grain.g + 0.35 * dot(quad.point, up));
    }
    if kind == PARTICLES_FOAM {
        let field = min(ball * 0.5 + (grain.g - 0.72) * 0.8, ball) - aged * (0.1 + grain.b * 1.1);
        return vec2(saturate(field / quad.form.z), 0.45 + 0.4 * fade(0.12, 0.04, field) + 0.2 * dot(quad.point, up));
    }
    if kind == PARTICLES_HAZE {
        let threads = fade(0.16, 0.0, abs(grain.r - 0.5 + (swirl.a - 0.5) * 0.6));
        return vec2(saturate(ball) * saturate(ball) * (0.15 + threads * threads), 0.3 + 0.4 * threads * ball);
    }
    return vec2(saturate(ball) * saturate(ball) * fade(0.25, 0.85, grain.r * 0.6 + swirl.a * 0.5), 0.3 + 0.5 * grain.g);
}

@fragment
fn fragment(quad: Quad) -> @location(0) vec4<f32> {
    let kind = quad.identity.x;
    let blur = quad.form.z;
    let folded = abs(quad.point);
    let turn = tumble(quad.identity.y, quad.life.y);
    let ball = saturate(1.0 - dot(quad.point, quad.point));

    var shape = vec2(ball * ball, 0.55 + 0.45 * ball);
    if kind == PARTICLES_SPARK {
        shape *= vec2(1.0 + 0.7 * quad.point.y, 1.0 + 0.15 * quad.point.y);
    } else if kind == PARTICLES_GLOW {
        shape.x *= ball * ball * 1.6667;
    } else if kind >= PARTICLES_FLAME && kind <= PARTICLES_FOAM {
        shape = cloud(quad);
    } else if kind == PARTICLES_SHARD {
        shape = shard(quad.point, turn, blur);
    } else if kind == PARTICLES_LEAF {
        shape = leaf(quad.point, turn, blur);
    } else if kind == PARTICLES_CHIP {
        shape = chip(quad.point, quad.identity.y, turn, blur);
    } else if kind == PARTICLES_BUBBLE {
        shape = bubble(quad.point, quad.form.xy, quad.life.x, blur);
    } else if kind == PARTICLES_DROP {
        shape = droplet(quad.point, quad.life.x, blur);
    } else if kind == PARTICLES_FLARE {
        shape = flare(quad.point, ball, blur);
    } else if kind == PARTICLES_STAR {
        let arms = saturate(1.0 - sqrt(folded.x) - sqrt(folded.y) + min(blur, 0.3));
        shape = vec2(saturate(arms * 4.0) * ball + pow(ball, 8.0) * 0.25, 0.5 + arms);
    } else if kind == PARTICLES_PLUS {
        let inside = min(0.72 - max(folded.x, folded.y), 0.24 - min(folded.x, folded.y));
        shape = vec2(saturate(inside / blur + 0.5) + ball * ball * 0.15, 0.5 + 2.2 * max(inside, 0.0));
    } else if kind == PARTICLES_GLYPH {
        shape = vec2(stroke(from_rune(quad.point, quad.identity.y), 0.08, blur), 0.9);
    }

    // Large sprites are balls, not cards: their middles stand nearer, so they wrap round what they meet.
    let radius = quad.life.w;
    let pixel = vec2<i32>(quad.pixel.xy) * i32(quad.identity.z);
    let open = clearance(pixel, quad.life.z - radius * 0.5 * ball, radius * 0.7 + 0.01);
    let strength = vec3(quad.core.w, quad.main.w, mix(quad.form.w, 1.0, saturate(quad.life.x)));
    return emitted(quad.core.rgb, quad.main.rgb, quad.accent.rgb, shape * vec2(open, quad.accent.w), strength);
}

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
    @location(7) @interpolate(flat) key: vec2<f32>, // The way to the light, in the sprite's own axes.
}

struct Lighting {
    color: vec3<f32>,
    toward: vec3<f32>, // Longer, the stronger and more one-sided the light is.
}

// What has no light of its own takes some colour from the lights near it.
fn light_around(position: vec3<f32>, lights: u32) -> Lighting {
    var total = vec3(0.0);
    var toward = vec3(0.0);
    for (var index = 0u; index < lights; index++) {
        let light = summary.lights[index];
        let offset = light.position - position;
        let arriving = light.color * falloff(light, offset);
        total += arriving;
        toward += offset * inverseSqrt(dot(offset, offset) + 0.1) * largest(arriving);
    }
    return Lighting(total / (1.0 + 0.45 * largest(total)), toward);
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
    let lighting = light_around(position, select(0u, summary.pools[POOL_LIGHTS].count, smoky));
    let lit = lighting.color;
    // Smoke is lit from the sky until a fire outshines it, and only its lit side takes much of the fire's colour.
    let key = normalize(view_direction_of(lighting.toward).xy * 3.0 + vec2(-0.3, 0.8));
    let tint = select(vec3(0.5, 1.1, 2.8), vec3(1.7, 0.5, 0.5), kind == PARTICLES_SMOKE);
    let blur = f32(divisor) / (sprite.radius * pixels_per_metre(sprite.view_position));
    // Some flames and thick puffs are far denser than others, so in a crowd they seem to stand in front.
    let draw = chance(sprite.seed, 30u);
    let rank = draw * draw;
    // The densest is limited, so that a sum stays well inside half precision.
    let ranks = 7.5 - log2(max((*instance).opacity, 1.0)) * 0.8;
    let thick = f32(kind == PARTICLES_SMOKE || kind == PARTICLES_FOAM) * fade(0.5, 1.4, (*instance).opacity);
    let prominence = exp2(select((rank * 4.0 - 0.8) * thick, rank * ranks - 1.0, kind == PARTICLES_FLAME));
    return Quad(
        clip,
        point,
        vec4((*instance).core * (1.0 + lit * tint.x), (*instance).glow * sprite.alpha),
        vec4((*instance).main * (1.0 + lit * tint.y), (*instance).opacity * sprite.alpha),
        vec4((*instance).accent * (1.0 + lit * tint.z), sprite.heat),
        vec4(sprite.aged, sprite.age, -sprite.view_position.z, sprite.radius),
        vec4(-heading.x, heading.y, blur, mix(prominence, 1.0, fade(0.3, 0.95, sprite.aged))),
        vec3(kind, sprite.seed, divisor),
        vec2(dot(key, vec2(heading.y, -heading.x)), dot(key, heading)),
    );
}

// A step at `level` that is `width` wide on either side.
fn band(level: f32, width: f32, value: f32) -> f32 {
    return saturate((value - level) * (0.5 / width) + 0.5);
}

// Flame, smoke, mist, haze and foam: a ball torn by drifting noise, and eaten from the outside as it ages.
// The third number is its share of its prominence, which grows from the edge so that the edge is not jagged.
fn cloud(quad: Quad) -> vec3<f32> {
    let kind = quad.identity.x;
    let aged = quad.life.x;
    let up = quad.form.xy;
    let blur = quad.form.z;
    let offset = vec2<f32>(vec2(quad.identity.y, quad.identity.y >> 8u) & vec2(255u)) / 256.0;
    let burning = kind == PARTICLES_FLAME;
    let lumpy = kind == PARTICLES_SMOKE || kind == PARTICLES_FOAM;
    let drift = up * quad.life.y * select(0.05, 0.3, burning);
    let rise = dot(quad.point, up);
    // A flame's noise is drawn out upward, into tongues.
    let drawn_out = quad.point - up * rise * select(0.0, 0.4, burning);
    let swirl = noise_at(drawn_out * 0.15 + offset - drift);
    let warped = drawn_out + (swirl.ra - 0.5) * select(vec2(0.5, 0.2), vec2(1.9, 1.0) * (0.7 + aged), burning);
    // Lumps are read again a step toward the light: where they fall away, they face it.
    let beside = (quad.point + quad.key * 0.16) * 0.15 + offset - drift;
    let grain = noise_at(select(warped * 0.16 + offset.yx - drift * 0.5, beside, lumpy));
    let ball = 1.0 - dot(quad.point, quad.point);
    let facing = (swirl.g - grain.g) * 1.5 + dot(quad.point, quad.key) * 0.62 + (swirl.g - 0.65) * 0.45;

    if burning {
        let lump = 1.0 - length(quad.point + (warped - drawn_out) * 0.7);
        let torn = (grain.g - 0.62) * (0.5 + aged * 0.7) + (grain.b - 0.3) * (0.34 + 0.35 * rise);
        let field = min(lump * 0.8 + torn, ball * 1.3) - 0.05 - 0.42 * aged * aged;
        // A skin, a body and a heart that sits low in it.
        let width = 0.008 + blur * 0.55;
        let body = band(0.1 + width, width, field - 0.06 * rise + (swirl.b - 0.3) * 0.12);
        let heart = band(0.33, width, field - 0.12 * rise + (swirl.a - 0.5) * 0.3);
        // Its skin counts for more, so that it stands out from those behind.
        let inward = saturate(field / (width * 4.0));
        let firmness = inward * inward * inward * (2.6 - 1.1 * body - 0.5 * heart);
        let skin = 0.26 - 0.13 * rise * (1.0 - body);
        return vec3(band(width, width, field), skin + field * 0.55 + 0.17 * body + 0.25 * heart, firmness);
    }
    let width = 0.035 + blur * 1.2;
    if kind == PARTICLES_SMOKE {
        let field = min(ball * 0.62 + (swirl.g - 0.7) * 0.8 + (swirl.a - 0.5) * 0.3, ball) - 0.05 - 0.45 * aged;
        let shade = 0.33 + 0.1 * facing + 0.2 * band(-0.16, width, facing) + 0.24 * band(0.2, width, facing);
        let coverage = fade(0.0, 0.05 + blur * 1.8 + 0.26 * aged, field);
        return vec3(coverage, shade, coverage * coverage);
    }
    if kind == PARTICLES_FOAM {
        let field = min(ball * 0.5 + (swirl.g - 0.76) * 0.6, ball) - aged * (0.1 + swirl.b * 1.1);
        let shade = 0.33 + 0.2 * band(-0.22, width, facing) + 0.3 * band(0.12, width, facing);
        return vec3(saturate(field / blur), shade + 0.1 * saturate(1.0 - field * 12.0), saturate(field / blur - 0.7));
    }
    let veil = saturate(ball) * saturate(ball);
    if kind == PARTICLES_HAZE {
        let threads = fade(0.16, 0.0, abs(grain.r - 0.5 + (swirl.a - 0.5) * 0.6));
        return vec3(veil * (0.15 + threads * threads), 0.3 + 0.4 * threads * ball, 1.0);
    }
    return vec3(veil * fade(0.25, 0.85, grain.r * 0.6 + swirl.a * 0.5), 0.3 + 0.5 * grain.g, 1.0);
}

@fragment
fn fragment(quad: Quad) -> @location(0) vec4<f32> {
    let kind = quad.identity.x;
    let blur = quad.form.z;
    let folded = abs(quad.point);
    let turn = tumble(quad.identity.y, quad.life.y);
    let ball = saturate(1.0 - dot(quad.point, quad.point));

    var shape = vec2(ball * ball, 0.55 + 0.45 * ball);
    var firmness = 1.0;
    if kind == PARTICLES_SPARK {
        shape *= vec2(1.0 + 0.7 * quad.point.y, 1.0 + 0.15 * quad.point.y);
    } else if kind == PARTICLES_GLOW {
        shape.x *= ball * ball * 1.6667;
    } else if kind >= PARTICLES_FLAME && kind <= PARTICLES_FOAM {
        let puff = cloud(quad);
        shape = puff.xy;
        firmness = puff.z;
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
    let strength = vec3(quad.core.w, quad.main.w, mix(min(quad.form.w, 1.0), quad.form.w, firmness));
    let light = emitted(quad.core.rgb, quad.main.rgb, quad.accent.rgb, shape * vec2(open, quad.accent.w), strength);
    // A flame that has cooled turns to soot from its skin inward, and so its last heat shows as embers.
    let cold = saturate((0.26 - shape.y * quad.accent.w) * 14.0) * saturate(quad.life.x * 3.0 - 0.6);
    let soot = (quad.main.rgb * 0.022 + 0.017) * (0.75 + 0.9 * shape.y - 0.65 * dot(quad.point, quad.form.xy));
    return vec4(mix(light.rgb, soot * light.a, select(0.0, cold, kind == PARTICLES_FLAME)), light.a);
}

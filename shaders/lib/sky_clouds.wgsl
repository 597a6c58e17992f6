// Paints the clouds: a crisp outline, and broad light and shade with a scalloped edge between them.
// uses: daylight material

// The heads that a cloud is made of, in radians. Low tiers drop the finest.
fn cloud_billows(direction: vec3<f32>, octaves: u32) -> f32 {
    const OCTAVES = vec4(3.0, 7.0, 16.0, 35.0);
    const HEIGHTS = vec4(0.085, 0.046, 0.02, 0.007);
    // Bent, so that the cells do not line up in rows, and smaller toward the horizon.
    let bend = sin(direction.yzx * 19.0 + direction.zxy * 8.0) * 0.013 + sin(direction.zxy * 37.0) * 0.005;
    let point = (direction * vec3(1.0, 1.15, 1.0) + bend) / (0.9 + 0.5 * max(direction.y, 0.0));
    var total = 0.0;
    for (var index = 0u; index < octaves; index++) {
        total += cloud_puffs(point, OCTAVES[index]) * HEIGHTS[index];
    }
    return total * min(world.sky.scale, 1.5);
}

// `exposed` is above zero on the lit side. `inside` is radians from the edge.
fn cloud_paint(exposed: f32, inside: f32, near_light: f32, pixel: f32) -> vec3<f32> {
    let soft = pixel * 22.0 + 0.015;
    let lit = 0.3 * fade(-soft, soft, exposed) + 0.12 * fade(-soft, soft, exposed - 0.5)
        + 0.42 * fade(-1.0, 0.9, exposed) + 0.16 * fade(-3.5, 0.0, exposed);
    let bright = sqrt(world.sky.cloud_color + 1e-9);
    let glow = sqrt(world.sky.glow + 1e-9);
    // The half-light takes the colour of the horizon.
    let half_light = mix(sqrt(world.sky.horizon + 1e-9), bright, 0.3);
    let body = mix(mix(sqrt(world.sky.cloud_shade + 1e-9), bright, lit), half_light, 1.1 * lit * (1.0 - lit));
    // Thin edges let the light through.
    let lining = exp(-max(inside, 0.0) * 120.0) * near_light;
    let warmed = mix(body, max(body, glow), near_light * 0.45);
    let paint = mix(warmed, min(max(bright, glow) + 0.3 * lining * world.sky.light, vec3(0.97)), lining);
    return paint * paint;
}

// High, thin strokes behind the rest: how much they cover, and their grain, about 0.
fn cloud_wisps(direction: vec3<f32>) -> vec2<f32> {
    let blown = world.sky.wind_sum * (16.0 / CLOUD_WIND_REPEAT);
    let ceiling = direction.xz / (direction.y + 0.22) * 0.16 - vec2(blown, 0.0);
    let broad = noise_at(ceiling + chance3(world.sky.seed, 0u).xy);
    let strokes = noise_at(vec2(ceiling.x, 2.0 * ceiling.x + 5.0 * ceiling.y) + broad.r * 0.2);
    let fibres = noise_at(vec2(2.0 * ceiling.x, 5.0 * ceiling.x + 11.0 * ceiling.y) + strokes.r * 0.2).a - 0.5;
    let wisps = fade(0.5, 0.8, broad.r * 0.4 + strokes.r * 0.3 + strokes.a * 0.3 + fibres * 0.16);
    return vec2(wisps * saturate(cloud_cover() * 1.6) * fade(0.02, 0.25, direction.y), strokes.a - 0.5 + fibres * 0.5);
}

fn with_clouds(behind: vec3<f32>, air: vec3<f32>, direction: vec3<f32>, pixel: f32) -> vec3<f32> {
    let light = sky_light_direction();
    let disc = brighter_disc();
    let near_light = disc.w / (1.0 + 14.0 * max(1.0 - dot(direction, disc.xyz), 0.0));
    let toward = light * 0.8 + UP * (0.25 + max(light.y, 0.0));
    let across = toward - direction * dot(toward, direction);
    let lightward = across * inverseSqrt(dot(across, across) + 0.06);

    let octaves = 2u + u32(tick.density > 0.3) + u32(tick.garnish != 0u);
    let billows = cloud_billows(direction, octaves);
    let relief = billows - cloud_billows(normalize(direction + lightward * 0.016), 2u);
    let heads = billows * 14.0 + relief * 16.0;
    let sunward = normalize(direction + lightward * 0.035);
    let wisps = cloud_wisps(direction);
    let wisp_color = mix(world.sky.horizon, world.sky.cloud_color, 0.6);
    let brushed = mix(sqrt(behind + 1e-9), sqrt(wisp_color + 1e-9), wisps.x);
    var color = brushed * brushed;

    // A drifting cloud is a flat, shaded base with two narrowing storeys piled on it.
    let storey = UP * (0.012 + 0.075 * direction.y) * min(world.sky.scale, 1.5);
    let base = cloud_drifts(direction) + wisps.y * 0.05;
    let middle = cloud_drifts(normalize(direction - storey));
    let top = cloud_drifts(normalize(direction - storey * 2.0)) - 0.028;
    let pile = max(middle - 0.008, top) + billows * 0.85;
    let drift = max(base + billows * 0.3, pile);
    let slope = clamp((base - cloud_drifts(sunward)) * 12.0, -0.5, 0.5);
    let under = fade(-0.03, 0.02, base - billows * 0.8);
    // Overhead the base is all that shows, so it keeps more of its light and its modelling.
    let shaded = under * (1.0 - 0.6 * fade(0.55, 0.95, direction.y));
    let exposed = 0.5 + slope + heads * (1.0 - 0.6 * shaded) - shaded * 0.95 - max(base, 0.0) * 9.0;
    let drift_paint = cloud_paint(exposed, drift + under * 0.03, near_light, pixel);
    // Tops are crisp, while bases and stray scraps melt into the air.
    let edge = pixel * 1.3 + 0.009 * fade(0.0, -0.02, pile);
    let solid = fade(-edge, edge, drift) * fade(-0.026, -0.002, max(base, max(middle, top)));
    color = mix(color, mix(drift_paint, air, 0.7 * exp(-direction.y * 6.0)), solid);

    // Each rank is bright along its top and sinks into shade, against which the next stands out.
    for (var rank = 0.0; rank < 2.0 + f32(tick.garnish != 0u); rank += 1.0) {
        let body = cloud_bank(direction, rank);
        let bank = body + billows * (1.0 - 0.22 * rank);
        let facing = (body - cloud_bank(sunward, rank)) * 20.0;
        let sunk = 0.2 * rank + body * (8.0 + 10.0 * rank);
        let paint = cloud_paint(0.15 + facing + heads - sunk, bank, near_light, pixel);
        let haze = exp(-direction.y * (13.0 + 11.0 * rank));
        color = mix(color, mix(paint, air, haze), fade(-pixel, pixel, bank));
    }
    return color;
}

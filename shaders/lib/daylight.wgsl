// How the sky lights the stage. None of this needs more than the `world` uniform.
// uses: cloud_shapes

// Toward the sun or the moon, and its colour, which is black where there is no sky.
struct Luminary { toward: vec3<f32>, color: vec3<f32> }

fn luminary() -> Luminary {
    return Luminary(sky_light_direction(), sky_graded(world.sky.light));
}

// Applies the play's `color` and `intensity`.
fn sky_graded(color: vec3<f32>) -> vec3<f32> {
    let dyed = mix(vec3(world.sky.red, world.sky.green, world.sky.blue), vec3(1.0), 0.12) * largest(color);
    let bright = mix(color, dyed, world.sky.tint * 0.8) * world.sky.intensity;
    // However intense, it tends to the brightest that the sky has anyway.
    return bright / (1.0 + max(world.sky.intensity - 1.0, 0.0) * largest(color));
}

// Clear air, before grading. Colours are mixed as paint is, by their square roots, which keeps the blends rich.
fn sky_air(direction: vec3<f32>) -> vec3<f32> {
    let height = max(direction.y, 0.0);
    let toward = sky_light_direction();
    let away = max(1.0 - dot(direction, toward), 0.0);
    let low = exp(-height * 4.2) * (1.0 - height * height);
    let beneath = exp(-height * 7.0) / (1.0 + 3.5 * away);
    let disc = brighter_disc();
    let shining = disc.w * saturate(world.sky.sun + world.sky.moon);
    let halo = 0.5 * shining / (1.0 + 70.0 * max(1.0 - dot(direction, disc.xyz), 0.0));
    let plain = mix(sqrt(world.sky.zenith + 1e-9), sqrt(world.sky.horizon + 1e-9), low);
    let paint = mix(plain, sqrt(world.sky.glow + 1e-9), 1.0 - (1.0 - beneath) * (1.0 - halo));
    return paint * paint;
}

// What distant things fade into. The direction is left short, or every bearing's colour would meet at the nadir.
fn sky_haze(direction: vec3<f32>) -> vec3<f32> {
    return sky_graded(sky_air(direction * vec3(1.0, 0.0, 1.0)));
}

// The sky's colour in a direction, without its sharp details: for reflections and for distant haze.
fn sky_tone(direction: vec3<f32>) -> vec3<f32> {
    if world.sky.present == 0u {
        return mix(vec3(0.0075, 0.0098, 0.0195), vec3(0.0016, 0.002, 0.0052), sqrt(saturate(direction.y * 2.2)));
    }
    var color = sky_air(direction);
    if cloud_cover() > 0.0 {
        let inside = fade(-0.03, 0.05, max(cloud_bank(direction, 0.0), cloud_drifts(direction)));
        let cloud = mix(world.sky.cloud_shade, world.sky.cloud_color, 0.55);
        color = mix(color, cloud, inside * 0.7 * fade(0.0, 0.12, direction.y));
    }
    return sky_graded(color);
}

// Multiplies the colour of a surface on the stage. It is 1 where there is no sky.
fn daylight_on(normal: vec3<f32>) -> vec3<f32> {
    if world.sky.present == 0u {
        return vec3(1.0);
    }
    let air = mix(world.sky.horizon, world.sky.zenith, 0.35 + 0.25 * normal.y);
    // The eye adapts: a dim sky lights more than its share, and its colour is partly discounted.
    let ambient = sqrt(sky_graded(mix(air, vec3(largest(air)), 0.2)) + 1e-9) * 1.4 + 0.2;
    let light = luminary();
    return ambient + light.color * (1.15 + 1.3 * fade(-0.25, 0.75, dot(normal, light.toward)));
}

// A colour from the dark stage, relit. Pale things roll off short of white.
fn in_daylight(color: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let daylight = daylight_on(normal);
    return color * daylight / (1.0 + 1.15 * max(largest(daylight) - 1.0, 0.0) * largest(color));
}

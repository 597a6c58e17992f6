// The lit ocean: the colour of its depths, its foam, and what it mirrors.
// uses: daylight ground lace swell

// With no sky, the sea brings its own moonlight.
const STAGE_MOON = vec3<f32>(-0.29, 0.26, -0.921);
const STAGE_HAZE = vec3<f32>(0.0075, 0.0098, 0.0195);
const STAGE_MOONLIGHT = vec3<f32>(0.2, 0.28, 0.44);

struct SeaLight {
    source: vec4<f32>,  // Toward the sun or the moon, and how much it glitters.
    key: vec3<f32>,  // Toward the diffuse light.
    color: vec3<f32>,
    ambient: vec3<f32>,
}

fn sea_light() -> SeaLight {
    let has_sky = world.sky.present != 0u;
    let above = luminary();
    let swing = turned(radians(world.ocean.light_angle));
    let toward = select(STAGE_MOON, above.toward, has_sky);
    let swung = rotated(toward.xz, swing);
    let key = unit_or(vec3(swung.x, max(toward.y, 0.3), swung.y), UP);
    let ambient = select(vec3(0.0), sky_graded(mix(world.sky.zenith, world.sky.horizon, 0.5)), has_sky);
    let color = select(STAGE_MOONLIGHT, above.color, has_sky);
    // Even the darkest night leaves enough to see the waves by.
    return SeaLight(select(vec4(key, 1.0), brighter_disc(), has_sky), key, color, ambient + vec3(0.05, 0.085, 0.15));
}

// Without the clouds, which a rough sea does not show.
fn clear_sky(direction: vec3<f32>) -> vec3<f32> {
    let lit_night = STAGE_MOONLIGHT * vec3(0.1, 0.2, 0.26) * exp(-max(direction.y, 0.0) * 3.0);
    return select(lit_night, sky_graded(sky_air(direction)), world.sky.present != 0u);
}

fn sea_haze(ray: vec3<f32>) -> vec3<f32> {
    return select(STAGE_HAZE, sky_haze(ray), world.sky.present != 0u);
}

// The play's `color` takes the place of the water's hue.
fn dyed(color: vec3<f32>) -> vec3<f32> {
    let dye = vec3(world.ocean.red, world.ocean.green, world.ocean.blue);
    return mix(color, dye * largest(color), world.ocean.tint);
}

// How much water there is over the heightfield. Beyond the field's edge, the bed falls away.
fn sounding(position: vec3<f32>) -> f32 {
    let half_size = terrain.cells * terrain.spacing * 0.5;
    let outside = length(max(abs(position.xz - terrain.origin.xz - half_size) - half_size, vec2(0.0)));
    let depth = max(position.y - ground_at(position.xz).x, 0.0);
    return select(1e3, depth * (1.0 + outside * outside * 0.05), terrain.uneven != 0u);
}

// The sun's image in facets of this slope, spread by the ripples that are too small to draw.
fn glitter(slope: vec2<f32>, roughness: f32, ray: vec3<f32>, toward: vec3<f32>) -> f32 {
    let halfway = toward - ray;
    let wanted = -halfway.xz / max(halfway.y, 0.02);
    // A true path is a thin line under a low sun. This one is broader, as a painter would have it.
    let heading = unit_or(ray * vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0)).xz;
    let miss = rotated(slope - wanted, heading * vec2(1.0, -1.0)) * vec2(1.0, mix(0.22, 1.0, saturate(halfway.y)));
    // With reduced motion, it is a sheen that does not sparkle.
    let spread = mix(0.012, 0.0024, tick.strobe) + roughness * 0.4;
    return exp(-dot(miss, miss) / spread) * pow(0.012 / spread, 0.9) * fade(-0.03, 0.02, toward.y);
}

// Each colour has its own soft limit, so that glints pale as the sun's disc does.
fn burnt_out(color: vec3<f32>) -> vec3<f32> {
    let excess = max(color - 0.6, vec3(0.0));
    return min(color, vec3(0.6)) + 0.38 * excess / (excess + 0.38);
}

fn seawater(position: vec3<f32>, spot: Footprint) -> vec3<f32> {
    let ray = unit_or(position - view.eye, -UP);
    let light = sea_light();
    let ripples = ripples_at(spot);
    let detail = saturate(world.ocean.ripples);

    // The two waves would rule the distance like corduroy, so there the ripples take over from them.
    let steps = (abs(spot.across) + abs(spot.down)) * world.ocean.frequency * vec2(1.0, 0.7);
    let waves_away = distance(position, view.eye) * world.ocean.frequency / TAU;
    let presence = mix(1.0, 1.0 / (1.0 + waves_away * waves_away * (0.012 + 0.07 * abs(ray.y))), detail);
    let kept = vec2(fade(2.0, 0.4, steps.x), fade(2.0, 0.4, steps.y));
    let swell = unit_swell(position.xz, kept);
    let pixel_angle = 2.0 / (view.size.y * view.clip_from_view[1][1]);
    let tilt = sqrt(ripples.roughness);
    let chop = distant_chop(ray, pixel_angle) * tilt * 2.0 * fade(0.2, 0.04, abs(ray.y));
    let slope = swell.yz * world.ocean.amplitude * presence + ripples.slope + rotated(chop, ray.xz);
    let normal = normal_of_slope(slope);
    let crest = swell.x * presence * fade(0.0, 0.3, world.ocean.amplitude);

    let depth = sounding(position);
    let shoal = exp(-depth * 0.55);
    let diffuse = saturate(dot(normal, light.key));
    let falling = light.ambient * 0.9 + light.color * diffuse * 0.9;
    let lighting = mix(falling, vec3(dot(falling, vec3(0.3, 0.45, 0.25))), 0.35);
    // Light comes through the tops of waves, most of all on faces that lean toward the eye.
    let leaning = dot(slope, ray.xz);
    let backlit = 0.85 + 0.15 * dot(ray.xz, light.key.xz);
    let thin = saturate(0.27 + crest * 0.28 + ripples.crest * 0.22 + leaning * 0.9) * backlit;
    var color = dyed(mix(world.ocean.deep, world.ocean.shallow, max(thin * thin * 0.9, shoal))) * lighting;

    // Ripples that lean away are hidden behind others, so a rough sea mirrors the sky from higher up.
    let facing = saturate(dot(normal, ray) * sign(ray.y) + tilt * 0.9);
    let bounce = reflect(ray, normal);
    let skyward = normalize(vec3(bounce.x, max(bounce.y, 0.0) + 0.02 + tilt * 0.8, bounce.z));
    let mirrored = mix(clear_sky(skyward), sky_tone(skyward), fade(0.16, -0.1, tilt) * f32(world.sky.present));
    let fresnel = 0.025 + 0.8 * pow(1.0 - facing + 1e-6, 4.5);
    // The backs of ripples take a crisp glaze of sky even from above, where true water would mirror almost none.
    let turned_away = -dot(ripples.slope, unit_or(ray * vec3(1.0, 0.0, 1.0) + light.key * 0.3, UP).xz);
    let soft = 0.012 + tilt * 0.5;
    let glaze = 0.07 * fade(-soft, soft, turned_away - 0.045) + 0.09 * fade(-soft, soft, turned_away - 0.17);
    color = mix(color, mix(mirrored, dyed(world.ocean.shallow) * lighting, 0.3), glaze * 1.3);
    color = mix(color, mirrored, fresnel);

    let specular = world.ocean.specular * light.source.w;
    if specular > 0.0 {
        let shine = glitter(slope, ripples.roughness, ray, light.source.xyz);
        let spangles = mix(1.0, 0.1 + 2.4 * fade(0.05, 0.45, ripples.finest), tick.strobe * detail);
        let halo = glitter(slope, ripples.roughness + 0.12, ray, light.source.xyz);
        let low_sun = mix(0.9, 0.15, saturate(light.source.y * 2.2));
        let sparkle = (shine * spangles + halo * low_sun) * (0.25 + fresnel * 2.6) * specular;
        // The brightest glints burn out toward the colour of the sun's own disc.
        color += light.color * sparkle + sqrt(light.color + 1e-9) * vec3(0.5, 0.9, 0.6) * max(sparkle - 0.35, 0.0);
    }

    // Surf runs up a shore in bands.
    let bands = 0.5 + 0.5 * sin(depth * 7.0 + world.ocean.speed_sum * 2.0 + ripples.crest * 2.0);
    let surf = (fade(0.35, 0.0, depth) + fade(1.1, 0.2, depth) * bands * 0.6) * foaming();
    var foam = saturate(foam_share(swell.x) + surf);
    var sunny = 0.55 + dot(normal - UP, light.key) * 2.5;
    if detail > 0.0 {
        // Only some crests break, and the more of them are in view the fewer, or they would show their rows.
        let luck = noise_at(spot.at / 160.0).a + (ripples.gust - 0.5) * 0.2 + ripples.crest * 0.06;
        let needed = mix(0.65, 0.36, presence * presence);
        let breaking = fade(needed - 0.14, needed + 0.1, luck);
        let lace = lace_at(spot, ripples);
        let stirred = (fade(-0.3, 0.8, crest) * (0.35 + 0.65 * breaking) + shoal * 0.8) * foaming();
        let shallow = dyed(world.ocean.shallow);
        color += mix(shallow, vec3(0.8), 0.3) * lighting * veins(stirred, lace) * 0.4 * detail;
        let froth = max(whitecaps(position.xz, swell.x, kept, ripples) * breaking, surf * 1.5);
        // Bubbles under the surface brighten the water round the foam, so that the two run together.
        color = mix(color, shallow * lighting, saturate(froth * (0.5 + lace.clumps * 0.5)) * 0.4 * detail);
        foam = mix(foam, laced(froth, lace), detail);
        sunny += (lace.bubbles - 0.25) * detail;
    }
    sunny = saturate(sunny);
    color = mix(color, mix(lighting, falling, 0.6) * (0.8 + 0.35 * sunny) + light.color * 0.25 * sunny, foam);

    // With no sky to stand against, the sea fades into the stage's dark.
    let air = select(vec2(0.05, 1.0), vec2(0.0025, 0.6), world.sky.present != 0u);
    let haze = (1.0 - exp(-air.x / max(abs(ray.y), 1e-4))) * air.y;
    return mix(burnt_out(color * world.ocean.intensity), sea_haze(ray), haze);
}

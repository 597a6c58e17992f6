// The lit ocean: the colour of its depths, its foam, and what it mirrors.
// uses: daylight ground ripples swell

// With no sky, the sea brings its own moonlight.
const STAGE_MOON = vec3<f32>(-0.29, 0.26, -0.921);
const STAGE_HAZE = vec3<f32>(0.0075, 0.0098, 0.0195);
const STAGE_MOONLIGHT = vec3<f32>(0.2, 0.28, 0.44);

struct SeaLight {
    source: vec3<f32>,  // Toward the sun or the moon.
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
    return SeaLight(select(key, toward, has_sky), key, color, ambient + vec3(0.05, 0.075, 0.13));
}

// Without the clouds, which a rough sea does not show.
fn clear_sky(direction: vec3<f32>) -> vec3<f32> {
    let lit_night = STAGE_MOONLIGHT * 0.17 * exp(-max(direction.y, 0.0) * 3.0);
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

// Foam that covers `share` of the water: a net of threads where it is thin, and a sheet with holes where it is thick.
fn lace(share: f32, spot: Footprint, ripples: Ripples) -> f32 {
    let blur = max(length(spot.across), length(spot.down) * 0.6);
    let at = spot.at + ripples.slope * 0.1;
    let broad = noise_at(at / vec2(10.0, 16.0));
    let net = noise_at(at / vec2(4.0, 5.0) + broad.ra * 0.3);
    let fine = noise_at(at / 1.6 + net.ra * 0.2);
    let threads = mix(0.27, net.b, fade(0.3, 0.08, blur)) + mix(0.27, fine.b, fade(0.1, 0.025, blur)) * 0.45;
    let clumps = (broad.a - 0.5) * 2.2 * fade(1.0, 0.3, blur);
    let thickness = share * (0.62 + clumps + ripples.crest * 0.5) - 0.03;
    let edge = 0.04 + min(blur * 2.0, 0.3);
    let sheet = fade(-edge, edge, thickness - threads) * fade(0.0, 0.25, share);
    return max(sheet, saturate(thickness) * 0.22);
}

// The sun's image in facets of this slope, spread by the ripples that are too small to draw.
fn glitter(slope: vec2<f32>, roughness: f32, ray: vec3<f32>, toward: vec3<f32>) -> f32 {
    let halfway = toward - ray;
    let wanted = -halfway.xz / max(halfway.y, 0.02);
    // A true path is a thin line under a low sun. This one is broader, as a painter would have it.
    let heading = unit_or(ray * vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0)).xz;
    let miss = rotated(slope - wanted, heading * vec2(1.0, -1.0)) * vec2(1.0, mix(0.22, 1.0, saturate(halfway.y)));
    // With reduced motion, it is a sheen that does not sparkle.
    let spread = mix(0.012, 0.0016, tick.strobe) + roughness * 0.4;
    return exp(-dot(miss, miss) / spread) * pow(0.012 / spread, 0.9) * fade(-0.03, 0.02, toward.y);
}

fn seawater(position: vec3<f32>, spot: Footprint) -> vec3<f32> {
    let ray = unit_or(position - view.eye, -UP);
    let light = sea_light();
    let ripples = ripples_at(spot);
    let detail = saturate(world.ocean.ripples);

    // The two waves would rule the distance like corduroy, so there the ripples take over from them.
    let steps = (abs(spot.across) + abs(spot.down)) * world.ocean.frequency * vec2(1.0, 0.7);
    let waves_away = distance(position, view.eye) * world.ocean.frequency / TAU;
    let presence = mix(1.0, 1.0 / (1.0 + waves_away * waves_away * 0.012), detail);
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
    let lighting = mix(falling, vec3(dot(falling, vec3(0.3, 0.45, 0.25))), 0.5);
    // Light comes through the tops of waves, most of all on faces that lean toward the eye.
    let leaning = dot(slope, ray.xz);
    let thin = saturate(0.25 + crest * 0.3 + ripples.crest * 0.22 + leaning * 0.9);
    var color = dyed(mix(world.ocean.deep, world.ocean.shallow, max(thin * thin * 0.9, shoal))) * lighting;

    // Ripples that lean away are hidden behind others, so a rough sea mirrors the sky from higher up.
    let facing = saturate(dot(normal, ray) * sign(ray.y) + tilt * 0.9);
    let bounce = reflect(ray, normal);
    let skyward = normalize(vec3(bounce.x, max(bounce.y, 0.0) + 0.02 + tilt * 0.8, bounce.z));
    let mirrored = mix(sky_tone(skyward), clear_sky(skyward), fade(-0.1, 0.16, tilt));
    let fresnel = 0.025 + 0.9 * pow(1.0 - facing + 1e-6, 4.5);
    color = mix(color, mirrored, fresnel);

    let shine = glitter(slope, ripples.roughness, ray, light.source) * world.ocean.specular;
    let halo = glitter(slope, ripples.roughness + 0.12, ray, light.source) * world.ocean.specular;
    let sparkle = (shine + halo * 0.35) * (0.2 + fresnel * 1.6);
    // The brightest glints burn out toward the colour of the sun's own disc.
    color += light.color * sparkle + sqrt(light.color + 1e-9) * vec3(0.3, 0.3, 0.2) * max(sparkle - 0.5, 0.0);

    // Only some crests break. Surf runs up a shore in bands.
    let breaking = mix(0.62, 1.0, fade(0.35, 0.7, ripples.gust)) * mix(1.0, presence, 0.5);
    let bands = 0.5 + 0.5 * sin(depth * 7.0 + world.ocean.speed_sum * 2.0 + ripples.crest * 2.0);
    let surf = (fade(0.35, 0.0, depth) + fade(1.1, 0.2, depth) * bands * 0.6) * fade(0.0, 0.05, world.ocean.amplitude);
    let whitecap = foam_share(swell.x);
    let foam = mix(saturate(whitecap + surf), lace(max(whitecap * breaking, surf), spot, ripples), detail);
    color = mix(color, mix(lighting, falling, 0.6) * 1.1 + light.color * 0.15, foam);

    let haze = 1.0 - exp(-0.0025 / max(abs(ray.y), 1e-4));
    return mix(capped(color * world.ocean.intensity), sea_haze(ray), haze * 0.6);
}

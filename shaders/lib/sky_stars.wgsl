// Stars, the Milky Way and shooting stars. `pixel` is the angle that one pixel spans.
// uses: material

// One star at most in each cell of a cube round the eye. None reaches its cell's edge, so the cube does not show.
fn star_layer(direction: vec3<f32>, pixel: f32, cells: f32, share: f32, radius: f32) -> vec3<f32> {
    let lean = abs(direction);
    let longest = largest(lean);
    let on_face = lean >= vec3(longest);
    let cell = floor(select(direction / longest * cells, sign(direction) * (cells + 0.5), on_face));
    let whole = vec3<u32>(cell + 256.0);
    let seed = mingle(world.sky.seed + u32(cells), whole.x + (whole.y + whole.z * 512u) * 512u);
    let draws = chance3(seed, 1u);
    let spot = select(cell + 0.25 + 0.5 * chance3(seed, 0u), sign(direction) * cells, on_face);
    let offset = direction - normalize(spot);
    let away = length(offset);
    let beat = sin(TAU * (cycle(0.2 + 0.9 * draws.z, tick.clock) + draws.y * 17.0));
    let twinkle = 1.0 + beat * (0.15 + 0.4 * tick.strobe);
    let size = radius * (0.45 + 0.75 * draws.y * draws.y * draws.y);
    // A star smaller than a pixel is spread over one, so that it does not flicker as the camera turns.
    let spread = size * size + 0.4 * pixel * pixel;
    var light = exp(-away * away / spread) * size * size / spread * 1.6;
    if radius > 0.001 {
        let arms = abs(view_direction_of(offset).xy);
        let thin = min(arms.x, arms.y) / (0.0003 + 0.5 * pixel);
        let flare = exp(-thin * thin - away / (size * 3.2 * twinkle)) * 0.8 + exp(-away / (size * 3.0)) * 0.12;
        light += flare * fade(0.16, 0.05, away * cells);
    }
    let hue = mix(vec3(0.55, 0.72, 1.0), vec3(1.0, 0.78, 0.55), fade(0.55, 1.0, fract(draws.z * 7.0)));
    return hue * light * twinkle * saturate((share - draws.x) * 12.0);
}

fn starlight(direction: vec3<f32>, pixel: f32) -> vec3<f32> {
    const POLE = normalize(vec3(0.62, 0.68, 0.42));
    const ALONG = normalize(cross(POLE, UP));
    let latitude = dot(direction, POLE);
    // A whole number of tiles goes round the band, and it is dark long before its poles.
    let longitude = bearing(vec2(dot(direction, ALONG), dot(direction, cross(POLE, ALONG)))) / TAU;
    let dust = noise_at(vec2(longitude * 5.0, latitude * 1.2));
    let grain = noise_at(vec2(longitude * 13.0, latitude * 2.3) + dust.ra * 0.06);
    let across = (latitude + (dust.r - 0.5) * 0.16) / 0.15;
    let band = exp(-across * across);
    let rift = fade(0.6, 0.0, abs(across + (grain.r - 0.5) * 1.8 - 0.1)) * fade(0.3, 0.6, dust.a);
    let milk = band * (0.25 + 1.5 * grain.a * dust.a + band * 0.5) * (1.0 - 0.8 * rift);
    var light = mix(vec3(0.016, 0.026, 0.075), vec3(0.06, 0.075, 0.13), milk * 0.8) * milk;

    let share = min(world.sky.density, 2.0);
    light += star_layer(direction, pixel, 7.0, 0.4 * share, 0.0015);
    light += star_layer(direction, pixel, 28.0, 0.5 * share, 0.0008) * 0.8;
    if tick.garnish != 0u {
        light += star_layer(direction, pixel, 80.0, (0.14 + 0.7 * milk) * share, 0.0006) * 0.4;
    }
    return light * world.sky.stars * fade(0.0, 0.3, direction.y);
}

// Each fifth of the compass has its own, which stay inside it, so a pixel need look at only one.
fn shooting_star(direction: vec3<f32>, pixel: f32) -> vec3<f32> {
    const SECTORS = 5.0;
    const GAP = 4.0;
    const TAIL = 0.26;
    let sector = (round(bearing(vec2(-direction.z, direction.x)) / TAU * SECTORS) + SECTORS) % SECTORS;
    let beats = tick.clock / GAP + sector * 0.4 + 0.7;
    let seed = hash(u32(beats) % u32(PERIOD / GAP) * 8u + u32(sector));
    let draws = chance3(seed, 2u);
    let life = fract(beats) * GAP / 1.3;

    let side = select(-1.0, 1.0, draws.x < 0.5);
    let heading = turned(sector * TAU / SECTORS - side * (0.02 + 0.3 * fract(draws.x * 2.0)));
    let height = turned(0.42 + 0.3 * draws.y);
    let start = vec3(heading.y * height.x, height.y, -heading.x * height.x);
    let level = vec3(heading.x, 0.0, heading.y);
    let dip = turned(0.4 + 0.4 * draws.z);
    let course = level * side * dip.x + cross(start, level) * dip.y;

    let head = 0.48 * ease_out(saturate(life), 1.4);
    let behind = head - dot(direction, course);
    let aside = dot(direction, cross(start, course));
    let along = saturate(1.0 - behind / min(TAIL, head + 1e-3));
    let width = 0.0011 * along + 0.6 * pixel;
    let streak = exp(-aside * aside / (width * width)) * along * along * fade(-width, width, behind) * 0.0022 / width;
    let from_head = length(vec2(behind, aside));
    let halo = exp(-abs(aside) * 220.0) * along * along * fade(-0.004, 0.01, behind) * 0.12;
    let light = mix(vec3(0.3, 0.35, 1.0), vec3(0.7, 1.0, 1.0), along) * (streak + halo)
        + vec3(0.7, 0.9, 1.0) * (exp(-from_head * 520.0) * 5.0 + exp(-from_head * 90.0) * 0.15);
    let happens = saturate((world.sky.shooting_stars * 0.55 - chance(seed, 3u)) * 8.0);
    return light * happens * fade(0.0, 0.12, life) * fade(1.0, 0.65, life);
}

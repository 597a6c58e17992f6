// Where each grain belongs in each shape, from its number alone.
// uses: swarm_frame swarm_galaxy

// Grains take these parts in turn. A part has one colour in every shape, so that none changes as they morph.
const PARTS = 16u;
const FIRST_MAIN = 5u;
const FIRST_ACCENT = 12u;
const FIRST_DEEP = 14u;

struct Lot {
    part: u32,
    color: u32,
    seed: u32,
    even: vec2<f32>, // Covers the unit square evenly however many grains there are, so that a glow is smooth.
    dice: vec3<f32>,
    blur: vec3<f32>, // Roughly normal, with a deviation of 1.
}

struct Home {
    place: vec3<f32>,
    light: f32,
    hazy: bool,
    stirred: f32, // How far the flow carries it.
}

fn lot_of(index: u32) -> Lot {
    let part = index % PARTS;
    let color = u32(part >= FIRST_MAIN) + u32(part >= FIRST_ACCENT) + u32(part >= FIRST_DEEP);
    let seed = mingle(world.swarm.seed, index);
    let lattice = (index / PARTS) * vec2(0xc13fa9a9u, 0x91e10da6u) + hash(part) * vec2(1u, 0x2c1b3c6du);
    let even = (vec2<f32>(lattice >> vec2(9u)) + 0.5) / 8388608.0;
    let spread = chance3(seed, 1u) * 2.0 - 1.0;
    return Lot(part, color, seed, even, chance3(seed, 2u), spread * 1.2 * inverseSqrt(1.0 - spread * spread * 0.86));
}

fn on_disc(radius: f32, angle: f32, height: f32) -> vec3<f32> {
    let level = radius * turned(angle);
    return vec3(level.x, height, level.y);
}

// A bulge and an old disc; smooth arms, with clouds and clusters of young stars along them; knots of gas; outskirts.
fn galaxy_home(lot: Lot, turn: f32) -> Home {
    let bulge = lot.part < 2u;
    let old = lot.color == 0u;
    let gas = lot.part == FIRST_ACCENT;
    let outskirts = lot.color == 3u;
    let cloud = lot.part == 8u || lot.part == 9u || lot.part == 13u;
    let cluster = lot.part == 10u || gas;
    let loose = lot.part == 11u || lot.part == 4u;

    // Clusters and gas lie within the first of the clouds.
    let group = mingle(world.swarm.seed, u32(lot.even.x * select(700.0, select(520.0, 230.0, gas), cluster)));
    let knot = chance3(group, 3u + lot.part + 16u * u32(lot.even.y * 3.0));
    let grouped = cloud || cluster;
    let drawn = select(lot.even, chance3(group, 1u).xy, grouped);
    let arm = fract(drawn.y * 2.0) * 0.998 + 0.001;
    let astray = log(arm / (1.0 - arm));

    let tail = -log(1.0 - drawn.x * 0.995);
    let young = 0.13 + 0.62 * drawn.x + 0.062 * tail;
    var radius = select(young, 0.2 * sqrt(tail) + 0.11 * tail, old);
    radius = select(radius, 0.3 + 0.5 * sqrt(drawn.x) + 0.07 * tail, outskirts);
    let width = select(select(0.24, 0.15, grouped) + 0.16 * f32(loose), 0.5, old || outskirts);
    // A share of the clouds break away from the arms as spurs.
    let spur = f32(grouped && (group & 3u) == 0u) * (0.5 + 1.3 * fract(radius * 3.1));
    let angle = arm_bearing(radius) + PI * floor(drawn.y * 2.0) + astray * width + spur - turn;
    let thickness = select(select(0.011, 0.004, grouped), 0.02, old || outskirts);
    var place = on_disc(radius, angle, lot.blur.y * thickness);

    let size = select(0.008 + 0.02 * knot.z, (0.0012 + 0.004 * knot.z * knot.z) * (0.4 + 2.4 * lot.dice.x), cluster);
    let aside = rotated((knot.xy - 0.5) * select(0.07, 0.035, cluster), turned(-turn));
    let scatter = vec3(aside.x, 0.0, aside.y) + lot.blur * vec3(size, size * 0.4, size);
    place += select(lot.blur * 0.002, scatter, grouped);

    let reach = 0.004 + 0.062 * tail * (0.75 + 0.1 * tail);
    let ball = on_sphere(vec2(lot.dice.y, lot.even.y - turn / PI)) * vec3(reach, reach * 0.62, reach);
    var light = select(select(0.62, 0.3, outskirts), select(1.9, 2.3, bulge), old);
    light = select(light, 0.5 * knot.x * knot.x * knot.x * 4.0 * select(0.6, 0.75, gas), cluster);
    light = select(light, select(0.5, 0.16, lot.color == 2u), cloud);
    let sparkle = lot.dice.z * lot.dice.z * lot.dice.z;
    light = select(light, 0.1 + 1.3 * sparkle * sparkle * sparkle, loose);
    return Home(select(place, ball, bulge), light, !(cluster || loose), 0.004);
}

// Waves run over the shell and crowd its grains into bright folds.
fn sphere_home(lot: Lot, turn: f32, clock: f32) -> Home {
    let inside = lot.color == 3u || lot.part == 0u;
    let threaded = lot.color == 0u || lot.color == 2u;
    let band = (floor(lot.even.x * 22.0) + 0.3 + 0.2 * f32(lot.color)) / 22.0 + lot.blur.x * 0.0007;
    let toward = on_sphere(vec2(select(lot.even.x, band, threaded && !inside), lot.even.y - turn / TAU));
    let beat = TAU * vec3(cycle(0.11, clock), cycle(0.07, clock), cycle(-0.09, clock));
    let folds = sin(toward.yzx * 4.3 + toward.zxy * 2.1 + toward * 2.6 + beat);
    let folded = normalize(toward + 0.16 * folds);
    let ripple = sin(folded.y * 11.0 + folds.x * 1.6 - 3.0 * beat.x);
    let shell = 0.6 + 0.018 * ripple + 0.02 * folds.y * folds.z;
    let depth = select(0.55 * sqrt(lot.dice.x), 0.3 * lot.dice.x + 0.01, lot.color == 0u);
    let crest = 0.5 + 0.5 * select(ripple, -ripple, lot.color == 2u);
    let light = select(select(0.12, 0.1, threaded) + 0.75 * crest * crest, 0.5, inside);
    return Home(folded * select(shell, depth, inside), light * 0.85, inside || lot.part % 3u == 2u && !threaded, 0.008);
}

// A ribbon of threads, with bright hems, that twists one and a half times.
fn ring_home(lot: Lot, turn: f32, clock: f32) -> Home {
    let around = lot.even.y * TAU * 2.0;
    let hem = lot.part < 2u;
    let aura = lot.part == 15u || lot.part == 2u;
    let spans = select(select(vec2(0.0, 0.3), vec2(0.25, 0.95), lot.color == 1u), vec2(0.62, 1.0), lot.color == 3u);
    let lane = within(select(spans, vec2(0.8, 0.97), lot.color == 0u), lot.even.x);
    let sheer = lot.part % 3u == 2u || lot.color == 3u;
    let across = select(select((floor(lane * 13.0) + 0.5) / 13.0, lane, sheer), 1.0, hem) * 0.17;
    let twist = turned(1.5 * around + TAU * cycle(0.04, clock));
    let place = on_disc(0.72 + across * twist.x, around - turn, across * twist.y);
    let pulse = 0.65 + 0.35 * sin(around * 2.5 + floor(lane * 13.0) * 2.4 - TAU * cycle(0.3, clock));
    let loose = select(0.0011, 0.05 * lot.dice.x, aura);
    return Home(place + lot.blur * loose, pulse * select(0.5, 0.2, aura || lot.part == 3u), sheer && !aura, 0.012);
}

// Each colour is brightest at its own height in the letters, and a few grains drift round them.
fn text_home(lot: Lot) -> Home {
    let size = max(stir.text_size, vec2(1.0));
    let along = lot.even.x * f32(stir.ink);
    let number = f32(swarm_points[u32(along)]);
    let row = floor((number + 0.5) / size.x);
    let pixel = vec2(number - row * size.x, row) + vec2(lot.even.y, fract(along));
    let pitch = min(2.1 / size.x, 0.9 / size.y);
    let flat = (pixel - size * 0.5) * vec2(pitch, -pitch);
    let aura = lot.part >= 13u && lot.part != 14u;
    let loose = select(vec3(0.0, 0.0, 0.002), vec3(0.07 * lot.dice.x * lot.dice.x + 0.008), aura);
    let height = pixel.y / size.y - select(select(0.1, 0.55, lot.color == 1u), 1.0, lot.color > 1u);
    let band = exp(-height * height * 9.0) * select(1.0, 4.0, lot.color > 1u);
    let light = f32(stir.ink) * pitch * pitch * select(2.2 * band + 0.1, 1.2, aura);
    return Home(vec3(flat, 0.0) + lot.blur * loose, light, lot.part == 15u, select(0.0012, 0.015, aura));
}

// Where each brood of grains belongs in each shape, from its number alone.
// uses: swarm_frame swarm_galaxy

// Broods take these parts in turn. A part has one colour in every shape, so that none changes as they morph.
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
}

// Shapes work about the axis and leave the turn into x and z to their caller, which does it once for all of them.
struct Home {
    about: vec3<f32>, // The distance from the axis, the angle round it, and the height.
    aside: vec2<f32>, // Outward and round.
    spread: vec3<f32>, // How far its grains are scattered.
    light: f32,
    hazy: bool,
    stirred: f32, // How far the flow carries it.
}

fn lot_of(index: u32) -> Lot {
    let part = index % PARTS;
    let color = u32(part >= FIRST_MAIN) + u32(part >= FIRST_ACCENT) + u32(part >= FIRST_DEEP);
    let seed = mingle(world.swarm.seed, index);
    let lattice = (index / PARTS) * vec2(0xc13fa9a9u, 0x91e10da6u) + part * part * vec2(0x9e3779b1u, 0x2c1b3c6du);
    let even = (vec2<f32>(lattice >> vec2(9u)) + 0.5) / 8388608.0;
    return Lot(part, color, seed, even, chance3(seed, 2u));
}

fn place_of(home: Home) -> vec3<f32> {
    let level = rotated(vec2(home.about.x, 0.0) + home.aside, circling(home.about.y));
    return vec3(level.x, home.about.z, level.y);
}

// The distance from the axis and the height, spread evenly over a sphere.
fn latitude(share: f32) -> vec2<f32> {
    return vec2(2.0 * sqrt(share - share * share), share * 2.0 - 1.0);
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
    let group = u32(i32(lot.even.x * select(700.0, select(520.0, 230.0, gas), cluster)));
    let site = chance3(world.swarm.seed, group);
    let knot = chance3(group, lot.part + 16u * u32(i32(lot.even.y * 3.0)));
    let grouped = cloud || cluster;
    let drawn = select(lot.even, site.xy, grouped);
    let arm = fract(drawn.y * 2.0) * 0.998 + 0.001;
    let astray = rough_log(arm / (1.0 - arm));

    // The glow ends by dimming, since one that thinned out would break into blotches.
    let rim = 1.0 - drawn.x;
    let span = select(select(vec2(0.13, select(1.1, 0.96, grouped)), vec2(0.03, 0.98), old), vec2(0.3, 1.1), outskirts);
    let radius = within(span, drawn.x);
    let width = select(select(0.22, 0.14, grouped) + 0.16 * f32(loose), 0.5, old || outskirts);
    // A share of the clouds break away from the arms as spurs.
    let spur = f32(grouped && site.z < 0.25) * (0.5 + 1.3 * fract(radius * 3.1));
    let angle = arm_bearing(radius) + PI * floor(drawn.y * 2.0) + astray * width + spur;

    let size = select(0.008 + 0.02 * knot.z, (0.001 + 0.003 * knot.z * knot.z) * (0.4 + 2.4 * lot.dice.x), cluster);
    let aside = (knot.xy - 0.5) * select(0.07, 0.035, cluster) * f32(grouped);
    let spread = select(vec3(select(0.009, 0.016, loose)), vec3(size, size * 0.5, size), grouped);

    let depth = 0.3 * drawn.x * (0.3 + 0.7 * drawn.x);
    let ball = latitude(lot.dice.y) * depth;
    let about = select(vec3(radius, angle, 0.0), vec3(ball.x, lot.even.y * TAU, ball.y * 0.62), bulge);

    let sparkle = lot.dice.z * lot.dice.z * lot.dice.z;
    var light = select(1.25 * saturate(rim * 1.6), 3.0 * drawn.x * rim * rim + 0.1 * rim, outskirts);
    light = select(light, select(27.0 * rim * rim, 22.0, bulge) * drawn.x * rim * rim, old);
    light = select(light, knot.x * knot.x * knot.x * select(2.2, 1.1, gas), cluster);
    light = select(light, select(0.7, 0.14, lot.color == 2u), cloud);
    light = select(light, (0.1 + 1.5 * sparkle * sparkle * sparkle) * saturate(rim * 4.0), loose);
    // Between the arms, where the glow is thin, it resolves into faint stars.
    let thin = lot.color == 1u && !cloud && abs(astray) > 2.4 + 2.0 * lot.dice.x;
    let hazy = !(cluster || loose || thin);
    return Home(about - vec3(0.0, turn, 0.0), aside, spread, light, hazy, 0.004);
}

// Ripples run over the shell, which shines along their crests. A glow fills it, warm at the heart.
fn sphere_home(lot: Lot, turn: f32, clock: f32) -> Home {
    let inside = lot.color == 3u || lot.part < 2u || lot.part == FIRST_MAIN;
    let level = latitude(lot.even.x);
    let angle = lot.even.y * TAU;
    let beat = TAU * cycle(0.11, clock);
    let fold = level.x * wave(angle * 2.0 + level.y * 3.0 + beat);
    let crease = level.x * level.x * wave(angle * 5.0 - level.y * 4.0 - beat);
    let ripple = wave(level.y * 19.0 + fold * 3.0 + crease - 3.0 * beat);
    let shell = 0.6 + 0.013 * ripple + 0.014 * fold + 0.008 * crease;
    let depth = select(0.62, 0.4, lot.color == 0u) * lot.dice.x;
    let crest = 0.5 + 0.5 * select(ripple, -ripple, lot.color == 2u);
    let ridge = crest * crest * crest * crest;
    let on_shell = select(0.03 + 1.1 * ridge, 2.0 * ridge * ridge * ridge * ridge, lot.color != 1u);
    let light = select(on_shell, select(5.0, 2.4, lot.color == 0u) * lot.dice.x * (1.0 - lot.dice.x), inside);
    let spread = vec3(select(0.0035, 0.03, inside));
    let placed = level * select(shell, depth, inside);
    return Home(vec3(placed.x, angle - turn, placed.y), vec2(0.0), spread, light, inside, 0.008);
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
    let twist = circling(1.5 * around + TAU * cycle(0.04, clock));
    let about = vec3(0.72 + across * twist.x, around - turn, across * twist.y);
    let pulse = 0.65 + 0.35 * wave(around * 2.5 + floor(lane * 13.0) * 2.4 - TAU * cycle(0.3, clock));
    let loose = select(0.0011, 0.05 * lot.dice.x, aura);
    let light = pulse * select(0.5, 0.2, aura || lot.part == 3u);
    return Home(about, vec2(0.0), vec3(loose), light, sheer && !aura, 0.012);
}

// Most grains gather into beads, which twinkle, over a faint fill. Each colour is brightest at its own height in the
// letters, and a few grains drift round them.
fn text_home(lot: Lot, clock: f32) -> Home {
    let size = max(stir.text_size, vec2(1.0));
    let pitch = min(2.1 / size.x, 0.9 / size.y);
    let area = f32(stir.ink) * pitch * pitch;
    let aura = lot.part == 13u || lot.part == 15u;
    let beaded = lot.part % 4u != 2u && !aura;
    let beads = 120.0 + 1100.0 * area;
    let bead = floor(lot.even.x * beads);
    let luck = chance3(lot.part, u32(i32(bead)));
    let along = select(lot.even.x, min((bead + luck.x) / beads, 0.9999), beaded) * f32(stir.ink);
    let number = f32(i32(swarm_points[i32(along)]));
    let row = floor((number + 0.5) / size.x);
    let pixel = vec2(number - row * size.x, row) + vec2(select(lot.even.y, luck.y, beaded), fract(along));
    let flat = (pixel - size * 0.5) * vec2(pitch, -pitch);
    let loose = select(0.0003 + 0.0009 * luck.z, 0.07 * lot.dice.x * lot.dice.x + 0.006, aura);
    let height = pixel.y / size.y - select(select(0.1, 0.55, lot.color == 1u), 1.0, lot.color > 1u);
    let band = fade(0.65, 0.0, abs(height)) * select(1.0, 3.0, lot.color > 1u);
    let twinkle = (0.3 + 2.6 * luck.z * luck.z * luck.z) * (1.0 + 0.4 * wave(TAU * (luck.y + cycle(0.4, clock))));
    let light = area * select((2.4 * band + 0.1) * select(0.8, twinkle, beaded), 0.9, aura);
    let stirred = select(0.0012, 0.015, aura);
    return Home(vec3(flat.x, 0.0, flat.y), vec2(0.0), vec3(loose), light, lot.part == 15u, stirred);
}

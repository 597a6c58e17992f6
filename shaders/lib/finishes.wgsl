// The drawings of coats. Lengths are metres on a body FIGURE_HEIGHT tall, in its own space, so they ride with it.
// uses: dissolve patterns shape

// A point on a body, with what every drawing wants to know about it.
struct Skin {
    place: vec3<f32>,
    across: f32, // Along whichever level axis lies flatter on the surface.
    normal: vec3<f32>, // This and the next are along the world's axes.
    toward_eye: vec3<f32>,
    grazing: f32,
    light: vec3<f32>,
    blur: f32, // The width of a pixel.
    grain: vec4<f32>, // Noise that stays put.
    stream: vec4<f32>, // Noise that rises with the layer's `flow`.
    plate: Plate,
}

// The body is broken into plates. `seam` is the distance to the edge of this one, and `hub` to its middle.
struct Plate { draws: vec3<f32>, seam: f32, hub: f32 }

// `color` is laid over the scene by `cover`, and light of this `heat` is added by `glow`.
struct Finish { color: vec3<f32>, cover: f32, glow: f32, heat: f32 }

const KEY_LIGHT = vec3<f32>(-0.3, 0.72, 0.626);

fn triplanar(point: vec3<f32>, weights: vec3<f32>) -> vec4<f32> {
    let sum = noise_at(point.zy) * weights.x + noise_at(point.xz + 0.37) * weights.y + noise_at(point.xy) * weights.z;
    // Averaging flattens noise, so its contrast is put back.
    return 0.5 + (sum - 0.5) * inverseSqrt(dot(weights, weights));
}

fn plate_at(place: vec3<f32>, fineness: vec3<f32>) -> Plate {
    // Leaning the lattice keeps its rows from lining up with the body.
    let point = (place + place.yzx * 0.35) * fineness;
    var nearest = vec4(9.0);
    var second = vec4(9.0);
    var draws = vec3(0.0);
    for (var index = 0u; index < 8u; index++) {
        let corner = floor(point) + vec3<f32>((vec3(index) >> vec3(0u, 1u, 2u)) & vec3(1u));
        let own = chance3(dot(bitcast<vec3<u32>>(vec3<i32>(corner)), vec3(1u, 157u, 7919u)), 0u);
        let offset = corner + (own - 0.5) * 0.62 - point;
        let found = vec4(offset, dot(offset, offset));
        second = select(select(second, found, found.w < second.w), nearest, found.w < nearest.w);
        draws = select(draws, own, found.w < nearest.w);
        nearest = select(nearest, found, found.w < nearest.w);
    }
    let seam = (second.w - nearest.w) * 0.5 / max(distance(second.xyz, nearest.xyz), 1e-3);
    return Plate(fract(draws * 31.0), seam / fineness.x, sqrt(nearest.w));
}

fn skin_at(
    shape: Shape, place: vec3<f32>, normal: vec3<f32>, toward_eye: vec3<f32>, facing: f32, light: vec3<f32>, blur: f32,
) -> Skin {
    let level = rotated(place.xz, turned(facing));
    let own = vec3(level.x, place.y, level.y);
    let leaning = rotated(normal.xz, turned(facing));
    let squared = vec3(leaning.x, normal.y, leaning.y) * vec3(leaning.x, normal.y, leaning.y);
    let weights = (squared * squared + 1e-6) / (dot(squared, squared) + 3e-6);
    let fineness = max(shape.form.y, 0.1);
    let point = own * fineness / 12.0 + noise_offset(shape).xyx;
    let grain = triplanar(point, weights);
    // Sparks jump from place to place, where everything else slides.
    let jump = chance3(u32(shape.life.w * 64.0 + 0.381966) % 64u, 0u);
    let drifted = point * vec3(1.0, 0.55, 1.0) - UP * shape.life.w;
    let stream = triplanar(select(drifted, point + jump, shape.identity.x == COAT_STATIC), weights);
    // Ice breaks into long, straight facets, blisters are round, and the rest are ragged lumps.
    let is_ice = shape.identity.x == COAT_ICE;
    let is_ragged = !is_ice && shape.identity.x != COAT_BLIGHT;
    let warp = (grain.raa - vec3(0.5, 0.5, grain.r)) * select(0.0, 0.7 / fineness, is_ragged);
    let plate = plate_at(own + warp, fineness * vec3(1.0, select(1.0, 0.55, is_ice), 1.0));
    let grazing = saturate(1.0 - dot(normal, toward_eye));
    let across = select(own.x, own.z, weights.x > weights.z);
    return Skin(own, across, normal, toward_eye, grazing, light / (1.0 + largest(light)), blur, grain, stream, plate);
}

fn shade(shape: Shape, heat: f32) -> vec3<f32> {
    return color_at(shape.core.rgb, shape.main.rgb, shape.accent.rgb, heat);
}

// The light on something matte.
fn lit_by(skin: Skin, normal: vec3<f32>) -> vec3<f32> {
    let fill = vec3(0.8, 0.92, 1.25) * (0.1 + 0.22 * saturate(dot(normal, skin.toward_eye)));
    return fade(0.0, 1.1, dot(normal, KEY_LIGHT)) * vec3(1.0, 0.94, 0.84) + fill + skin.light * 0.7;
}

fn gleam(skin: Skin, normal: vec3<f32>) -> f32 {
    return fade(0.8, 0.97, dot(reflect(-skin.toward_eye, normal), KEY_LIGHT));
}

// Plates drop off one by one as the coat ages. Returns what is left, and how brightly its seams have opened.
fn crumbled(skin: Skin, aged: f32) -> vec2<f32> {
    let opened = stroke(skin.plate.seam, 0.004 + 0.012 * aged, skin.blur) * saturate(aged * 20.0);
    return vec2(step(aged, 0.15 + 0.8 * skin.plate.draws.z), opened);
}

// Covers the body from the feet up as `spread` goes from 0 to 1, behind a lit front.
fn climbing(shape: Shape, skin: Skin, finish: Finish, spread: f32) -> Finish {
    let ragged = (skin.plate.draws.y - 0.5) * 0.16 + (skin.grain.a - 0.5) * 0.3;
    // It keeps pace with the site `head`, but hurries at the end, to take in whatever is held overhead.
    let front = FIGURE_HEIGHT * (spread + 0.55 * fade(0.85, 1.0, spread)) - 0.2 * fade(0.1, 0.0, spread);
    let behind = front - skin.place.y + ragged;
    let covered = saturate(behind / skin.blur + 0.5);
    let lit = fade(max(shape.form.x, 1e-3), 0.0, behind) * f32(spread < 1.0);
    let glow = (finish.glow + lit * lit * 2.0) * covered;
    return Finish(finish.color, finish.cover * covered, glow, mix(finish.heat, 0.4 + 0.5 * lit, min(lit * 2.0, 1.0)));
}

// A glow at the edges. With opacity, the whole body takes the colour, as in a hit flash.
fn rimmed(shape: Shape, skin: Skin) -> Finish {
    let edge = fade(0.1, 0.85, skin.grazing);
    return Finish(shade(shape, 0.6 * shape.accent.w) * (0.25 + 0.3 * edge), 0.65, 0.04 + edge, 0.5 + 0.3 * edge);
}

// Black crust, with embers in its cracks that brighten as draughts pass up the body.
fn charred(shape: Shape, skin: Skin) -> Finish {
    let burnt = skin.grain.r - 0.62 + 0.5 * shape.form.z - 0.55 * shape.life.x - 0.55 * (1.0 - shape.life.y);
    let crust = fade(0.0, 0.04, burnt);
    let fanned = fade(0.3, 0.72, skin.stream.r);
    let crack = stroke(skin.plate.seam, 0.001 + 0.005 * fanned, skin.blur) * (0.1 + 0.9 * fanned * fanned);
    let bed = fade(0.05, 0.0, skin.plate.seam) * fanned * fanned * 0.3;
    let smoulder = fade(0.035, 0.0, abs(burnt)) * (0.3 + fanned);
    let ember = (crack + bed) * crust + smoulder;
    let color = vec3(0.016, 0.013, 0.012) * (0.4 + skin.grain.a * 1.5) * lit_by(skin, skin.normal);
    let rim = skin.grazing * skin.grazing * skin.grazing;
    return Finish(color, fade(-0.12, 0.03, burnt), ember + rim * 0.7, 0.25 + 0.45 * min(ember, 1.0) + 0.15 * rim);
}

// Deep and clear where it faces the eye, and frosted at the edges. Each facet catches the light its own way.
fn iced(shape: Shape, skin: Skin) -> Finish {
    let facet = unit_or(skin.normal + (skin.plate.draws - 0.5) * 1.3, UP);
    let key = saturate(dot(facet, KEY_LIGHT));
    let frost = fade(0.55, 1.1, skin.grazing * 0.75 + max(skin.normal.y, 0.0) * 0.6 + (skin.grain.a - 0.5) * 0.9);
    let edge = stroke(skin.plate.seam, 0.002, skin.blur) * fade(0.3, 0.6, skin.grain.r);
    let flaws = fade(0.07, 0.0, skin.grain.b) * 0.1;
    let tone = 0.2 + 0.36 * key * key + 0.35 * frost + 0.3 * gleam(skin, facet) + 0.4 * edge + flaws;
    let color = shade(shape, tone) * (0.1 + 0.85 * tone * tone + 0.15 * tone + 0.06 * skin.light);
    let glint = fade(0.05, 0.0, abs(fract(shape.life.w - skin.place.y * 0.2 + skin.plate.draws.x * 0.15) - 0.5));
    let left = crumbled(skin, shape.life.x);
    let glow = edge * 0.2 + glint * skin.plate.draws.y * 0.3 + frost * 0.05 + left.y * 1.5;
    return Finish(color, (0.8 + 0.3 * tone) * left.x, glow * left.x, 0.7);
}

// Arcs that crawl over a darkened body, whose outline flares with each surge.
fn crackling(shape: Shape, skin: Skin) -> Finish {
    let live = fade(0.34, 0.5, skin.stream.g * 0.3 + skin.stream.a * 0.7);
    let away = abs(skin.stream.r + skin.grain.a * 0.4 - 0.7) * 1.6 / max(shape.form.y, 0.1);
    let arc = stroke(away, 0.004, skin.blur) * live;
    let corona = fade(0.04, 0.0, away) * live * 0.22;
    let surge = chance(u32(shape.life.w * 32.0 + 0.381966) % 32u, 1u);
    let rim = fade(0.35, 0.9, skin.grazing) * (0.25 + surge * surge);
    let color = shape.accent.rgb * 0.02 * lit_by(skin, skin.normal);
    return Finish(color, 0.7 + 0.3 * surge, arc * 1.6 + corona + rim, 0.42 + 0.5 * arc + 0.12 * rim);
}

// A bruised skin with wet slime running down it, and blisters that swell and burst.
fn blighted(shape: Shape, skin: Skin) -> Finish {
    let wet = skin.stream.r - 0.74 + 0.4 * shape.form.z - 0.4 * shape.life.x - 0.4 * (1.0 - shape.life.y);
    let slime = fade(0.0, 0.015 + skin.blur, wet);
    let lip = fade(0.06, 0.0, wet) * slime;
    let swelling = fract(skin.plate.draws.x - shape.life.w * 3.0);
    let radius = 0.5 * sqrt(swelling) * fade(1.0, 0.94, swelling) * step(0.35, skin.plate.draws.y);
    let blister = saturate((radius - skin.plate.hub) / (skin.blur * shape.form.y) + 0.5) * step(0.01, radius);
    let membrane = fade(0.72, 0.95, skin.plate.hub / max(radius, 1e-3));
    let veins = fade(0.1, 0.02, skin.grain.b) * (1.0 - slime);
    let light = lit_by(skin, skin.normal);
    let bruise = vec3(0.075, 0.014, 0.12) * light * (1.0 - 0.85 * veins);
    let ooze = shade(shape, 0.3 + wet) * 0.22 * light + shape.core.rgb * gleam(skin, skin.normal) * 0.4;
    let glow = lip * 0.7 * (1.0 - blister) + blister * (0.25 + membrane * 1.3) + skin.grazing * skin.grazing * 0.3;
    let cover = max(max(0.8, veins), max(slime, blister));
    return Finish(mix(bruise, ooze, max(slime, blister)), cover, glow, 0.48 + 0.25 * blister * membrane);
}

// Chiselled and weathered. It keeps its own grey, with only a trace of the layer's colour.
fn stony(shape: Shape, skin: Skin) -> Finish {
    let hewn = unit_or(skin.normal + (skin.plate.draws - 0.5) * 0.55 + (skin.grain.rag - 0.5) * 0.5, UP);
    let broken = fade(0.42, 0.6, skin.grain.r);
    let crack = stroke(skin.plate.seam, 0.005 * broken, skin.blur);
    let hollow = fade(0.03, 0.0, skin.plate.seam) * broken;
    let pits = fade(0.4, 0.28, skin.grain.a);
    let lichen = fade(0.6, 0.66, skin.grain.a * 0.7 + skin.grain.g * 0.2 + skin.normal.y * 0.12);
    let rock = mix(vec3(0.235, 0.23, 0.225), shape.main.rgb * 0.25, 0.24 + 0.4 * lichen);
    let worn = (0.6 + 0.4 * skin.plate.draws.z + 1.3 * (skin.grain.a - 0.5)) * (1.0 - 0.4 * pits - 0.35 * hollow);
    let sky = vec3(0.025, 0.032, 0.05) * skin.grazing * skin.grazing;
    let left = crumbled(skin, shape.life.x);
    let color = (rock * max(worn, 0.1) * lit_by(skin, hewn) + sky) * (1.0 - 0.9 * crack);
    return Finish(color, left.x, left.y * left.x, 0.65);
}

// The edge of what is eaten. A rough one scorches ahead of itself, and a smooth one is ruled with lines of light.
// A host that has not hidden what is eaten sees it black.
fn dissolving(shape: Shape, skin: Skin, field: f32, eaten: f32) -> Finish {
    let showing = fade(0.0, 0.04, eaten) * f32(eaten < 1.0);
    let ahead = (field - eaten) / max(shape.form.x, 1e-3);
    let edge = fade(0.3, 0.08, abs(ahead));
    let near = fade(1.6, 0.0, ahead) * step(0.0, ahead);
    let rough = saturate(shape.form.z);
    let cracks = stroke(skin.plate.seam, 0.005 * near, skin.blur);
    let rules = stroke((fract(skin.place.y * 22.0) - 0.5) / 22.0, 0.006, skin.blur) + skin.grazing * 0.8 + 0.1;
    let glow = edge * 1.5 + mix(rules * fade(3.0, 0.0, ahead) * step(0.0, ahead) * 0.6, cracks * near, rough);
    let color = shape.accent.rgb * mix(0.1, 0.006, rough);
    return Finish(color, fade(2.2, 0.7, ahead) * showing, glow * showing, 0.35 + 0.15 * near + 0.42 * edge);
}

// Gilded from above, with a band of sheen that rises over it.
fn hallowed(shape: Shape, skin: Skin) -> Finish {
    let phase = fract(skin.place.y * 0.4 + skin.place.z * 0.2 - shape.life.w);
    let sheen = fade(0.8, 0.97, phase) * fade(1.0, 0.97, phase);
    let rim = fade(0.3, 0.9, skin.grazing) * (0.7 + 0.5 * skin.normal.y);
    let glitter = fade(0.2, 0.08, skin.plate.hub) * fade(0.55, 0.7, skin.stream.a);
    let shine = gleam(skin, skin.normal);
    let color = shade(shape, 0.35 + 0.4 * shine) * (0.3 * lit_by(skin, skin.normal) + 0.4 * shine);
    let glow = rim + sheen * sheen * 0.5 + glitter * 1.5;
    return Finish(color, 0.5 + 0.5 * max(rim, sheen), glow, 0.5 + 0.2 * rim + 0.2 * sheen + 0.3 * glitter);
}

// Ink that creeps up the body, and rows of runes branded on it that throb in turn.
fn hexed(shape: Shape, skin: Skin) -> Finish {
    const ROW = 0.19;
    let inked = skin.stream.r - 0.22 - skin.place.y * 0.2 - 0.7 * shape.life.x - 0.7 * (1.0 - shape.life.y);
    let ink = fade(0.0, 0.02, inked);
    let lip = fade(0.012, 0.0, abs(inked));
    let row = floor(skin.place.y / ROW);
    let along = abs(skin.across / (ROW * 0.7) + row * 0.37 + 64.0);
    let point = vec2(fract(along), fract(skin.place.y / ROW)) * 2.0 - 1.0;
    let seed = mingle(u32(along), u32(max(row, 0.0)));
    let throb = fract(shape.life.w * 2.0 + row * 0.13);
    let rune = stroke(from_rune(point, seed) * ROW * 0.5, 0.008, skin.blur) * fade(0.85, 0.6, abs(skin.normal.y));
    let brand = rune * ink * (0.15 + (1.0 - throb) * (1.0 - throb) * fade(0.0, 0.06, throb) * 1.6);
    let rim = fade(0.35, 0.95, skin.grazing);
    let shine = shape.main.rgb * gleam(skin, skin.normal) * 0.1;
    let color = (shape.accent.rgb * 0.1 + 0.022) * lit_by(skin, skin.normal) + shine;
    let glow = brand + lip * 0.3 + rim * 0.7;
    return Finish(color, 0.5 + 0.5 * ink, glow, 0.5 + 0.3 * min(brand + rim * 0.6, 1.0));
}

// The small waves that shade the ocean without moving it: octaves of crossing wavelets, bent and bunched by noise.
// uses: material

// Everything drawn on the water repeats after this many metres.
const SEA_TILE = 2560.0;
// The slope of each octave. The first has waves some 130 m long, and each is 2.24 times finer than the last.
const RIPPLE_SLOPES = array<f32, 10>(0.022, 0.034, 0.055, 0.08, 0.105, 0.105, 0.095, 0.085, 0.07, 0.05);

// A place on the water, and the steps from it to the next pixels across and down. In metres, or in tiles.
struct Footprint { at: vec2<f32>, across: vec2<f32>, down: vec2<f32> }

struct Ripples {
    slope: vec2<f32>,
    crest: f32,  // From about -1 in the troughs of the middling waves to 1 on their tops.
    finest: f32,  // The same for the smallest waves that the pixels can show.
    roughness: f32,  // The mean square slope of the waves that are too small to draw.
    gust: f32,  // From 0 to 1, in patches some tens of metres wide.
}

// Measured from the play's target, less whole tiles, so that it is as fine 100 km out.
fn on_water(place: vec2<f32>) -> vec2<f32> {
    let target_place = world.ocean.place.xz;
    return place - (target_place - SEA_TILE * round(target_place / SEA_TILE));
}

// Far off, a wave's height shows for long after its length has shrunk to nothing, and the sea is a field of dashes.
// They come and go too fast to be followed, so they are laid out by the angles of the ray, not on the water.
fn distant_chop(ray: vec3<f32>, pixel_angle: f32) -> vec2<f32> {
    let dip = sqrt(abs(ray.y) + 0.002);
    let around = bearing(ray.xz) / TAU;
    let drift = world.ocean.speed_sum / (5.0 * TAU);
    let near = noise_at(vec2(around * 36.0 + drift, dip * 17.0 - drift * 2.0));
    let far = noise_at(vec2(around * 61.0 - drift * 2.0, dip * 23.0 + drift * 3.0));
    return (near.ar + far.ra - 1.0) * fade(0.007, 0.002, pixel_angle * 0.17 / dip);
}

fn ripples_at(spot: Footprint) -> Ripples {
    // Waves to a tile, along each axis, for three wavelets.
    const ALONG = vec3(17.0, 9.0, 20.0);
    const ASIDE = vec3(7.0, 19.0, -16.0);
    // The phase wraps after five turns, so every rate is a whole number of fifths.
    let fifths = world.ocean.speed_sum / (5.0 * TAU);
    var tile = Footprint(spot.at / SEA_TILE, spot.across / SEA_TILE, spot.down / SEA_TILE);
    tile.at += chance3(world.ocean.seed, 0u).xy;
    var heading = vec2(1.0, 0.0);
    var rates = vec3(1.0, 1.2, 1.4);
    var found = Ripples(vec2(0.0), 0.0, 0.0, 0.0, 0.5);
    var bend = vec2(0.0);
    var slopes = RIPPLE_SLOPES;
    let octaves = select(0u, 7u + u32(3.9 * tick.density), world.ocean.ripples > 0.0);
    for (var octave = 0u; octave < octaves; octave++) {
        let grain = noise_at(tile.at + bend);
        let width = sqrt(dot(tile.across, tile.across) + dot(tile.down, tile.down));
        let kept = fade(0.032, 0.01, width);
        let bent = vec3(grain.r, grain.a, grain.r - grain.a) * vec3(4.2, 2.6, 2.4);
        let turns = ALONG * tile.at.x + ASIDE * tile.at.y + bent - round(rates) * fifths * vec3(1.0, -1.0, 1.0);
        let phases = (turns - round(turns)) * TAU;
        // Peaked tops and broad troughs.
        let tops = 0.5 + 0.5 * sin(phases);
        let bunched = saturate(0.6 + (vec3(grain.a, grain.g, grain.r) - 0.5) * vec3(2.6, 1.2, -2.6));
        let climbs = cos(phases) * (0.35 + 1.3 * tops) * bunched;
        let strength = slopes[octave] * select(1.0, 0.6 + 0.8 * saturate(found.gust), octave > 3u);
        let slope = vec2(dot(climbs, ALONG), dot(climbs, ASIDE)) / 21.0;
        found.slope += rotated(slope, vec2(heading.x, -heading.y)) * strength * kept;
        found.roughness += strength * strength * (1.0 - kept * kept) * 0.5;
        let crest = dot(tops * tops - 0.375, bunched);
        found.crest += crest * kept * strength * 5.0 * f32(octave < 6u);
        found.finest = mix(found.finest, crest, kept);
        found.gust += (grain.r - 0.5) * kept * 1.3 * f32(octave < 4u);

        // Whole numbers keep the tile's repeat. The turn goes to and fro, so that the wind has a direction.
        let finer = vec2(2.0, select(1.0, -1.0, ((0x0b6u >> octave) & 1u) == 1u));
        tile = Footprint(fract(rotated(tile.at, finer)), rotated(tile.across, finer), rotated(tile.down, finer));
        heading = rotated(heading, finer / sqrt(5.0));
        bend = (grain.ra - 0.5) * 0.11;
        rates *= 1.42;
    }
    let amount = world.ocean.ripples;
    found.slope *= amount;
    found.crest *= amount;
    found.roughness *= amount * amount;
    return found;
}

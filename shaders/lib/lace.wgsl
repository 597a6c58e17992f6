// Breaks the ocean's foam into a net of threads.
// uses: ripples swell

struct Lace {
    threads: f32,  // How far it is to the nearest thread, up to about 0.7.
    bubbles: f32,  // The same, for a finer net.
    clumps: f32,  // About 0: where foam gathers, and where it tears.
    blur: f32,  // A pixel's width, in metres.
}

fn lace_at(spot: Footprint, ripples: Ripples) -> Lace {
    let blur = max(length(spot.across), length(spot.down) * 0.6);
    // Drawn out along the ripples' crests, and jostled by them. Whole numbers keep the tile's repeat.
    let at = rotated(spot.at + ripples.slope * 0.16, vec2(2.0, -1.0));
    let broad = noise_at(at / vec2(20.0, 64.0));
    let net = noise_at(at / vec2(5.0, 10.0) + broad.ra * 0.6);
    let fine = noise_at(at / vec2(1.6, 2.5) + net.ra * 0.35);
    let specks = (fine.a - 0.5) * fade(0.06, 0.015, blur);
    let clumps = (broad.a - 0.5) * 2.6 * fade(1.0, 0.3, blur) + (net.a - 0.5) * 1.8 * fade(0.25, 0.06, blur) + specks;
    let threads = mix(0.3, net.b, fade(0.35, 0.08, blur));
    return Lace(threads, mix(0.28, fine.b, fade(0.08, 0.015, blur)), clumps + ripples.crest * 0.6, blur);
}

// Foam rides the ripples on a crest, and thins out in a wake where the crest has just been.
fn whitecaps(place: vec2<f32>, crest: f32, kept: vec2<f32>, ripples: Ripples) -> f32 {
    let ahead = vec2(1.0, -0.8 / 0.7) * clamp(world.ocean.speed, -1.0, 1.0) / max(world.ocean.frequency, 0.05);
    let wake = unit_swell(place + ahead * 0.8, kept).x;
    let lift = ripples.crest * 0.6;
    return max(foam_share(crest + lift), 0.5 * foam_share(max(wake, crest) + lift + 0.2));
}

// How white the water is where foam would cover `share` of it. Even the thickest has holes.
fn laced(share: f32, lace: Lace) -> f32 {
    let wanted = max(share * (0.62 + lace.clumps), 0.0);
    let thickness = wanted / (1.0 + wanted * 1.2);
    let spare = thickness - lace.threads * 0.65 - lace.bubbles * 0.5;
    let edge = 0.06 + min(lace.blur * 1.6, 0.25);
    let sheet = fade(-edge, edge, spare) * fade(0.0, 0.35, thickness);
    // Between the threads, the water is milky with bubbles.
    let milk = thickness * (0.3 - 0.45 * min(lace.bubbles, 0.6));
    return mix(milk, 0.42 + 0.58 * saturate(spare * 3.2), sheet);
}

// Pale veins of stirred water, which tie the patches of foam into the sea round them.
fn veins(share: f32, lace: Lace) -> f32 {
    let width = saturate(share * (0.6 + lace.clumps)) * 0.17;
    let edge = 0.03 + lace.blur * 1.5;
    return fade(-edge, edge, width - lace.threads * 0.8 - lace.bubbles * 0.15) * saturate(width * 8.0);
}

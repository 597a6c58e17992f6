// Breaks the ocean's foam into a net of threads.
// uses: ripples

struct Lace {
    threads: f32,  // How far it is to the nearest thread, up to about 0.7.
    bubbles: f32,  // The same, for a finer net.
    clumps: f32,  // About 0: where foam gathers, and where it tears.
    blur: f32,  // A pixel's width, in metres.
}

fn lace_at(spot: Footprint, ripples: Ripples) -> Lace {
    let blur = max(length(spot.across), length(spot.down) * 0.6);
    let at = spot.at + ripples.slope * 0.1;
    let broad = noise_at(at / vec2(12.8, 25.6));
    let net = noise_at(at / vec2(4.0, 6.4) + broad.ra * 0.55);
    let fine = noise_at(at / 1.6 + net.ra * 0.25);
    let clumps = (broad.a - 0.5) * 2.4 * fade(1.0, 0.3, blur) + (net.a - 0.5) * fade(0.25, 0.06, blur);
    let threads = mix(0.3, net.b, fade(0.5, 0.12, blur));
    return Lace(threads, mix(0.28, fine.b, fade(0.12, 0.025, blur)), clumps + ripples.crest * 0.6, blur);
}

// How white the water is where foam would cover `share` of it. Even the thickest has holes.
fn laced(share: f32, lace: Lace) -> f32 {
    let wanted = max(share * (0.62 + lace.clumps), 0.0);
    let thickness = wanted / (1.0 + wanted * 1.3);
    let spare = thickness - lace.threads * 0.75 - lace.bubbles * 0.42;
    let edge = 0.035 + min(lace.blur * 1.6, 0.3);
    let sheet = fade(-edge, edge, spare) * fade(0.0, 0.25, thickness);
    // Between the threads, the water is milky with bubbles.
    let milk = thickness * (0.42 - 0.6 * min(lace.bubbles, 0.6));
    return mix(milk, 0.6 + 0.4 * saturate(spare * 4.0), sheet);
}

// Pale veins of stirred water, which tie the patches of foam into the sea round them.
fn veins(share: f32, lace: Lace) -> f32 {
    let width = saturate(share * (0.6 + lace.clumps)) * 0.17;
    let edge = 0.03 + lace.blur * 1.5;
    return fade(-edge, edge, width - lace.threads * 0.8 - lace.bubbles * 0.15) * saturate(width * 8.0);
}

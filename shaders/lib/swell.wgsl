// The ocean's two waves. protocol/systems/ocean.py has the same formula.

fn swell_phases(place: vec2<f32>) -> vec2<f32> {
    return world.ocean.frequency * vec2(1.0, 0.7) * place + world.ocean.shift + vec2(-1.0, 0.8) * world.ocean.speed_sum;
}

// For an amplitude of 1: the height, and how fast it climbs along x and along z. `kept` weighs each wave.
fn unit_swell(place: vec2<f32>, kept: vec2<f32>) -> vec3<f32> {
    // Adapters promise an accurate sine only within half a turn of 0.
    let turns = swell_phases(place) / TAU;
    let phases = (turns - round(turns)) * TAU;
    let shares = kept * vec2(1.0, 0.5) / 1.5;
    return vec3(dot(shares, sin(phases)), shares * cos(phases) * vec2(1.0, 0.7) * world.ocean.frequency);
}

// As `ground_at` gives the ground.
fn sea_at(place: vec2<f32>) -> vec3<f32> {
    return vec3(world.ocean.place.y, 0.0, 0.0) + world.ocean.amplitude * unit_swell(place, vec2(1.0));
}

// The last few centimetres of a ramp to calm take all foam away.
fn foaming() -> f32 {
    return fade(0.0, 0.05, world.ocean.amplitude);
}

// `crest` is the height over the amplitude.
fn foam_share(crest: f32) -> f32 {
    return smoothstep(0.65, 0.95, crest) * foaming();
}

// Sines to within 0.001 and logarithms to within 0.006. On a software adapter they cost a third of the built-in ones.

fn wave(angle: f32) -> f32 {
    let turns = angle * (1.0 / TAU);
    let near = turns - round(turns);
    let squared = near * near;
    return near * (0.25 - squared) * (25.1160 + squared * (-63.9530 + squared * 56.1653));
}

fn waves(angles: vec3<f32>) -> vec3<f32> {
    return vec3(wave(angles.x), wave(angles.y), wave(angles.z));
}

// Cosine and sine.
fn circling(angle: f32) -> vec2<f32> {
    return vec2(wave(angle + 0.5 * PI), wave(angle));
}

fn rough_log(value: f32) -> f32 {
    let octaves = f32(bitcast<i32>(value) - bitcast<i32>(1.0f)) * (1.0 / 8388608.0);
    let part = fract(octaves);
    return (octaves + 0.3466 * part * (1.0 - part)) * 0.6931472;
}

// exp(-value) to within 0.02.
fn rough_decay(value: f32) -> f32 {
    let sixteenth = max(1.0 - value * (1.0 / 16.0), 0.0);
    let quarter = sixteenth * sixteenth * sixteenth * sixteenth;
    return quarter * quarter * quarter * quarter;
}

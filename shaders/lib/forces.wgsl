// What a force field does to a moving point.

const FIELD_RATE = 64.0; // Samples a second in the fields' history.

// The velocity after `seconds` in the field. Everything fades smoothly to nothing at its radius.
fn forced(force: Force, position: vec3<f32>, velocity: vec3<f32>, seconds: f32) -> vec3<f32> {
    let offset = position - force.position;
    let area = max(force.radius * force.radius, 1e-6);
    let inside = saturate(1.0 - dot(offset, offset) / area);
    let felt = inside * inside * seconds;
    // It eases off near the centre, so that what is pulled in orbits there.
    let outward = offset * inverseSqrt(dot(offset, offset) + 0.04 * area);
    let pushed = velocity + (outward * force.push + cross(force.swirl, outward)) * felt;
    return mix(force.velocity, pushed, 1.0 / (1.0 + force.drag * felt));
}

// Where in `field_history` a field's sample for a recent room time is.
fn field_sample(field: u32, room_time: f32) -> u32 {
    let back = floor(tick.now * FIELD_RATE) - floor(room_time * FIELD_RATE);
    return field * FIELD_SAMPLES + u32(clamp(back, 0.0, f32(FIELD_SAMPLES - 1u)));
}

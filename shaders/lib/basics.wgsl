// Hashes, easing and safe vector arithmetic, for every shader.

const PI = 3.14159265;
const TAU = 6.28318531;
const UP = vec3<f32>(0.0, 1.0, 0.0);

struct PoolUse { first: u32, count: u32, slots: u32, unused: u32 }
struct PointLight { position: vec3<f32>, reach: f32, color: vec3<f32> }
struct ScreenEffect { position: vec3<f32>, kind: u32, aged: f32, size: f32, strength: f32, age: f32 }

// What a step found. Later passes read it as a uniform, which is the fastest kind of buffer to loop over.
struct Summary {
    pools: array<PoolUse, POOL_COUNT>,
    lights: array<PointLight, MAX_LIGHTS>,
    screens: array<ScreenEffect, MAX_SCREENS>,
}

// The forces that act just now.
struct Forces { count: u32, each: array<Force, MAX_FORCES> }

// Integers only, so that every adapter agrees.
fn hash(value: u32) -> u32 {
    var bits = value * 0x9e3779b1u + 0x7f4a7c15u;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

fn mingle(seed: u32, value: u32) -> u32 {
    return hash(seed ^ (value * 0x27d4eb2fu));
}

// The `draw`th random number of a seed, in [0, 1).
fn chance(seed: u32, draw: u32) -> f32 {
    return f32(mingle(seed, draw) >> 8u) / 16777216.0;
}

fn chance3(seed: u32, draw: u32) -> vec3<f32> {
    let bits = vec3(mingle(seed, draw)) >> vec3(0u, 10u, 20u);
    return (vec3<f32>(bits & vec3(1023u)) + 0.5) / 1024.0;
}

fn within(range: vec2<f32>, share: f32) -> f32 {
    return mix(range.x, range.y, share);
}

fn on_sphere(shares: vec2<f32>) -> vec3<f32> {
    let height = shares.x * 2.0 - 1.0;
    let around = turned(shares.y * TAU) * sqrt(max(1.0 - height * height, 0.0));
    return vec3(around.x, height, around.y);
}

fn turned(angle: f32) -> vec2<f32> {
    return vec2(cos(angle), sin(angle));
}

fn rotated(point: vec2<f32>, turn: vec2<f32>) -> vec2<f32> {
    return vec2(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
}

// atan2 is undefined at the origin.
fn bearing(point: vec2<f32>) -> f32 {
    return atan2(point.y, point.x + 1e-12);
}

fn unit_or(vector: vec3<f32>, otherwise: vec3<f32>) -> vec3<f32> {
    let squared = dot(vector, vector);
    return select(otherwise, vector * inverseSqrt(max(squared, 1e-20)), squared > 1e-10);
}

// Columns: a level direction across `axis`, then `axis`, then the third, which points upward if it can.
fn frame_about(axis: vec3<f32>) -> mat3x3<f32> {
    let across = unit_or(cross(axis, UP), vec3(0.0, 0.0, 1.0));
    return mat3x3(across, axis, cross(across, axis));
}

fn ease_out(share: f32, power: f32) -> f32 {
    return 1.0 - pow(max(1.0 - share, 1e-6), power);
}

// Like smoothstep, but `low` may be above `high`.
fn fade(low: f32, high: f32, value: f32) -> f32 {
    let share = saturate((value - low) / (high - low));
    return share * share * (3.0 - 2.0 * share);
}

// The fraction of a turn after `age`, at the nearest rate that repeats exactly every PERIOD.
fn cycle(rate: f32, age: f32) -> f32 {
    return fract(round(rate * PERIOD) * (age / PERIOD));
}

// Wanders smoothly between 0 and 1 about `rate` times a second, and repeats every PERIOD.
fn waver(seed: u32, rate: f32, age: f32) -> f32 {
    let beat = max(age, 0.0) * rate;
    let beats = u32(rate * PERIOD);
    let whole = u32(beat);
    return mix(chance(seed, whole % beats), chance(seed, (whole + 1u) % beats), fade(0.0, 1.0, fract(beat)));
}

fn largest(color: vec3<f32>) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// NaN becomes 0 and infinity the largest half float. It tests bits, as compilers may assume `x == x`.
fn finite(color: vec4<f32>) -> vec4<f32> {
    let not_a_number = (bitcast<vec4<u32>>(color) & vec4(0x7fffffffu)) > vec4(0x7f800000u);
    return clamp(select(color, vec4(0.0), not_a_number), vec4(0.0), vec4(65504.0));
}

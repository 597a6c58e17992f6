// The Aizawa attractor, upright. Grains ride it for a lifetime and then start again, which draws it as threads,
// frees any that have stuck on its axis, and gives every viewer the same density whenever they joined.
// uses: swarm_shapes

const VORTEX_LIFE = 16.0;
const VORTEX_PACE = 0.55; // Of the attractor's own time, in a second.
const VORTEX_SIZE = 0.44; // Radii to one of its units.
const VORTEX_MIDDLE = vec3(0.0, 0.7, 0.0);
const VORTEX_ESCAPE = 3.0; // Radii.

fn vortex_age(lot: Lot) -> f32 {
    return fract(tick.clock / VORTEX_LIFE + lot.even.x) * VORTEX_LIFE;
}

// The start of the grain's thread, low on the attractor. Each colour has its own distances from the axis.
fn vortex_home(lot: Lot, turn: f32, age: f32) -> Home {
    let thread = chance3(world.swarm.seed, lot.part * 8u + u32(i32(lot.even.y * 4.0)));
    let out = 0.06 + 0.9 * (f32(lot.part) + thread.x) / f32(PARTS);
    let hazy = lot.dice.y < 0.3;
    let fray = select(0.0012 + 0.004 * lot.dice.x * lot.dice.x, 0.03, hazy) * VORTEX_SIZE;
    let height = -0.36 + 0.1 * thread.z - VORTEX_MIDDLE.y;
    let light = 0.6 * saturate(min(age / 0.8, (VORTEX_LIFE - age) / 3.0));
    let about = vec3(out * VORTEX_SIZE, thread.y * TAU - turn, height * VORTEX_SIZE);
    return Home(about, vec2(0.0), vec3(fray), light, hazy, 0.0);
}

// The attractor's flow, less its steady turn about the axis. It is limited, so that no step can overshoot far.
fn aizawa_drift(at: vec3<f32>) -> vec3<f32> {
    let height = at.y;
    let sinking = dot(at.xz, at.xz) * (1.0 + 0.25 * max(height, -2.0)) - 0.1 * height * at.x * at.x * at.x;
    let rising = 0.6 + 0.95 * height - height * height * height * (1.0 / 3.0) - sinking;
    let drift = vec3((height - 0.7) * at.x, rising, (height - 0.7) * at.z);
    return clamp(drift, vec3(-4.0), vec3(4.0));
}

// The turn keeps its distance from the axis exactly and the rest is a midpoint step, so that long steps follow
// the same threads as short ones.
fn carried_by_vortex(place: vec3<f32>, seconds: f32) -> vec3<f32> {
    let span = seconds * VORTEX_PACE;
    let quarter = -0.875 * span;
    let tangent = quarter + quarter * quarter * quarter * (1.0 / 3.0);
    let half_turn = vec2(1.0 - tangent * tangent, 2.0 * tangent) * (1.0 / (1.0 + tangent * tangent));
    var at = leaned(place, -1.0) * (1.0 / VORTEX_SIZE) + VORTEX_MIDDLE;
    at = vec3(rotated(at.xz, half_turn), at.y).xzy;
    at += aizawa_drift(at + aizawa_drift(at) * span * 0.5) * span;
    at = vec3(rotated(at.xz, half_turn), at.y).xzy;
    return leaned((at - VORTEX_MIDDLE) * VORTEX_SIZE, 1.0);
}

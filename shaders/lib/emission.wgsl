// What the passes that plan, move and draw particles must agree on.

const STEP_SECONDS = 1.0 / 60.0;
const LANDED = 0xffffu; // As `steps`: a drop that has reached the ground.
const STATE_SLOTS = MAX_PARTICLES + MAX_SOLIDS;

fn scaled_count(count: f32, scale: f32) -> u32 {
    return u32(clamp(round(count * scale), 1.0, 16777216.0));
}

// A whole number, so that emission numbers stay exact however long a stream runs.
fn stream_rate(row: u32, layer: u32) -> u32 {
    return scaled_count(layers[layer].rate, layers[layer].scale * spawns[row].scale);
}

// A live particle as it looks now: between two steps, and part way through its life.
struct Appearance { position: vec3<f32>, seed: u32, aged: f32, radius: f32, alpha: f32, heat: f32 }

fn appearance(particle: Particle) -> Appearance {
    let instance = &instances[particle.instance];
    let layer = &layers[(*instance).layer];
    let spawn = &spawns[(*instance).row];
    let seed = mingle((*instance).seed, particle.number);
    let aged = particle.age / particle.life;
    var position = particle.position;
    if ((*layer).flags & FLAG_PLANTED) == 0u {
        position += particle.velocity * (particle.age - f32(particle.steps) * STEP_SECONDS);
        position += (*instance).position * f32(((*layer).flags & FLAG_ATTACHED) != 0u);
    }
    let draws = chance3(seed, 20u);
    let growth = within((*layer).grow, ease_out(aged, (*layer).ease));
    // A bigger effect has more sparks, but hardly thicker ones.
    let scale = (*layer).scale * (*spawn).scale;
    let is_fine = (*layer).pool == POOL_PARTICLES && (*layer).kind <= PARTICLES_MOTE;
    let radius = within((*layer).size, draws.x * draws.x) * growth * select(scale, sqrt(scale), is_fine);
    let twinkle = 0.5 + 0.5 * tick.strobe * sin(particle.age * (18.0 + 20.0 * draws.y) + draws.z * TAU);
    // A held solid goes the way that it came.
    let kept_for = select(NEVER, (*spawn).released + (*layer).rise - (*instance).now, particle.life >= NEVER);
    let risen = select(1.0, fade(0.0, max((*layer).rise, 1e-4), min(particle.age, kept_for)), (*layer).rise > 0.0);
    let alpha = risen * fade(1.0001, 1.0 - (*layer).fade, aged) * (1.0 - (*layer).flicker * twinkle);
    let heat = (*layer).heat * (1.0 - (*layer).cool * aged) * (0.85 + 0.15 * draws.y);
    return Appearance(position + (*spawn).origin, seed, aged, radius, alpha, heat);
}

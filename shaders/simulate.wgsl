// Brings every particle up to now, in fixed steps from its exact time of birth.
//
// The state from the last step is only a cache. A slot that holds the wrong particle, or one from the
// future, is simulated again from birth, and that is all there is to joining late or seeking.
// uses: emission forces sites

// Births fall between round numbers, so that rounding never decides whether one happens.
const BIRTH_PHASE = 0.381966;
// A step is taken as it begins, and drawing goes back along it, which is smooth however sharply it turns.
// Just short of 1, so that no step begins at a round age.
const STEP_LEAD = 0.99;

fn emitter_of(pool: PoolUse, slot: u32) -> u32 {
    var first = pool.first;
    var count = pool.count;
    while count > 1u {
        let half_count = count / 2u;
        first += select(0u, half_count, instances[first + half_count].first <= slot);
        count -= half_count;
    }
    return first;
}

// Which particle a slot holds now, and its age, which is negative if there is none.
struct Occupant { number: u32, age: f32 }

fn occupant(instance: Instance, slot: u32) -> Occupant {
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    let age = instance.now - instance.born;
    if (*layer).rate == 0.0 {
        // Its whole count, so that births keep their times when a full pool cuts it short.
        let count = scaled_count((*layer).count, burst_scale(instance.row, instance.layer));
        let own_age = age - (*layer).window * f32(slot) / f32(count);
        let born = instance.now - own_age <= last_birth(instance.row, instance.layer) + 1e-4;
        let let_go = ((*layer).flags & FLAG_HELD) != 0u && instance.now > (*spawn).released + max((*layer).rise, 0.0);
        return Occupant(slot, select(-1.0, own_age, born && !let_go));
    }
    // A stream's slots form a ring.
    let rate = stream_rate(instance.row, instance.layer);
    let emitted = age * f32(rate) - BIRTH_PHASE;
    let recent = u32(max(emitted, 0.0));
    let newest = (*spawn).skipped * rate + recent;
    let back = (newest % instance.count + instance.count - slot) % instance.count;
    let own_age = age - (f32(recent) - f32(back) + BIRTH_PHASE) / f32(rate);
    let born = back <= recent && instance.now - own_age <= (*spawn).released;
    let repeats_after = u32(round(f32(rate) * tick.repeat));
    let number = select(newest - back, (newest - back) % max(repeats_after, 1u), repeats_after > 0u);
    return Occupant(number, select(-1.0, own_age, born));
}

fn particle_mover(instance: Instance, seed: u32, number: u32) -> Mover {
    let strands = layers[instance.layer].strands;
    return Mover(instance.row, instance.layer, instance.born, chance(seed, 3u), f32(number % u32(strands)) / strands);
}

fn newborn(instance: Instance, seed: u32, number: u32, birth: f32) -> Particle {
    let layer = &layers[instance.layer];
    let scale = (*layer).scale * spawns[instance.row].scale;
    let draws = chance3(seed, 1u);
    let more = chance3(seed, 2u);
    let planted = ((*layer).flags & FLAG_PLANTED) != 0u;
    let attached = ((*layer).flags & FLAG_ATTACHED) != 0u;
    let pose = pose_at(particle_mover(instance, seed, number), select(birth, instance.now, planted && attached));
    let frame = frame_about(pose.axis);

    // Successive particles go round a ring by the golden angle, so that a few already fill it evenly.
    let around = turned(TAU * (f32((number * 40503u + instance.seed) & 0xffffu) / 65536.0 + draws.y * 0.06));
    let on_ring = (*layer).volume == VOLUME_RING;
    let outward = frame * select(on_sphere(draws.xy), vec3(around.x, 0.0, around.y), on_ring);
    let scatter = on_sphere(chance3(seed, 4u).xy) * (*layer).spread;
    let direction = unit_or(mix(outward, pose.axis, (*layer).focus) + scatter, pose.axis);

    var particle: Particle;
    let radius = within((*layer).radius, sqrt(draws.z));
    let speed = within((*layer).speed, more.y * sqrt(more.y));
    particle.position = (outward * radius + pose.axis * (*layer).length * more.x) * scale;
    particle.position = draped(instance.row, instance.layer, pose.position, pose.position + particle.position);
    particle.position -= select(vec3(0.0), pose.position, attached && !planted);
    particle.velocity = direction * speed * scale + pose.velocity * (*layer).inherit;
    // The slight lean tells an upright slab which way to face.
    particle.velocity = select(particle.velocity, direction + pose.facing * 0.004, planted);
    return particle;
}

// Two octaves of swirling flow. No component depends on its own coordinate, so it has no divergence.
// It repeats every PERIOD metres and seconds.
fn flow_at(position: vec3<f32>, time: f32) -> vec3<f32> {
    const UNIT = TAU / PERIOD;
    let slow = position * (83.0 * UNIT) + time * UNIT * vec3(61.0, 47.0, 73.0);
    let quick = position * (211.0 * UNIT) - time * UNIT * vec3(131.0, 163.0, 109.0);
    return sin(slow.yzx) + cos(slow.zxy) + 0.6 * (sin(quick.zxy) + cos(quick.yzx));
}

fn advanced(start: Particle, instance: Instance, seed: u32, birth: f32, steps: u32) -> Particle {
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    let scale = (*layer).scale * (*spawn).scale;
    let attached = ((*layer).flags & FLAG_ATTACHED) != 0u;
    let gravity = (*layer).gravity * scale;
    let curl = (*layer).curl * scale;
    let attract = (*layer).attract * scale;
    let swirl = (*layer).swirl * scale;
    let bounce = (*layer).bounce;
    let kept = exp(-(*layer).drag * (0.75 + 0.5 * chance(seed, 5u)) * STEP_SECONDS);
    let clearance = select((*layer).size.x * scale * 0.7, -NEVER, bounce == 0.0 || attached);
    let splashes = (*layer).pool == POOL_PARTICLES && (*layer).kind == PARTICLES_DROP;
    let fields = select(summary.pools[POOL_FIELDS].count, 0u, attached);
    // A particle that is repeated meets the same flow again.
    let laps = select(0.0, floor((birth - (*spawn).start) / max(tick.repeat, 1e-3)), tick.repeat > 0.0);
    let spawn_start = (*spawn).start + laps * tick.repeat;

    // Each feels the flow from a little way off, so that neighbours swirl together but not in lockstep.
    let stray = (chance3(seed, 7u) - 0.5) * 1.6;

    let mover = particle_mover(instance, seed, 0u);

    var particle = start;
    for (; particle.steps < steps; particle.steps++) {
        let time = birth + f32(particle.steps) * STEP_SECONDS;
        var force = flow_at(particle.position + stray, time - spawn_start) * curl - UP * gravity;
        if attract != 0.0 || swirl != 0.0 {
            var centre = vec3(0.0);
            var axis = UP;
            if !attached {
                let course = course_at(mover, time);
                centre = centre_on(course, mover);
                axis = select(course.forward, UP, (*layer).axis == AXIS_UP);
            }
            let inward = centre - particle.position;
            let toward = inward * inverseSqrt(dot(inward, inward) + 0.02 * scale * scale);
            force += toward * attract + cross(toward, axis) * swirl;
        }
        particle.velocity = particle.velocity * kept + force * STEP_SECONDS;
        for (var field = 0u; field < fields; field++) {
            let felt = field_history[field_sample(field, room_time_at(instance.row, time))];
            particle.velocity = forced(felt, (*spawn).origin + particle.position, particle.velocity, STEP_SECONDS);
        }
        particle.position += particle.velocity * STEP_SECONDS;
        let ground = floor_under(instance.row, particle.position);
        let floor_height = ground.x + clearance;
        let normal = normal_of_slope(ground.yz);
        let closing = -dot(particle.velocity, normal);
        var resting = false;
        if particle.position.y < floor_height && closing > 0.0 {
            // Mirrored, not clamped, so that a step's rounding cannot change the next bounce.
            resting = closing < 3.0 * abs(gravity) * STEP_SECONDS;
            particle.position.y = floor_height + min(floor_height - particle.position.y, 0.1) * bounce;
            particle.velocity = (particle.velocity + normal * closing) * 0.7 + normal * closing * bounce;
            if splashes {
                // It stays here, and the time since `airborne` stopped counting drives its ripple.
                particle.position.y = floor_height;
                particle.velocity = vec3(0.0);
                particle.steps = LANDED;
                break;
            }
        }
        particle.airborne += select(STEP_SECONDS, 0.0, resting);
    }
    return particle;
}

@compute @workgroup_size(64)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    let particle_slots = summary.pools[POOL_PARTICLES].slots;
    let solid = thread.x >= particle_slots;
    let pool = summary.pools[select(POOL_PARTICLES, POOL_SOLIDS, solid)];
    let pool_slot = thread.x - select(0u, particle_slots, solid);
    if pool_slot >= pool.slots {
        return;
    }
    let region = select(0u, MAX_PARTICLES, solid);
    let emitter = emitter_of(pool, pool_slot);
    let instance = instances[emitter];
    let slot = pool_slot - instance.first;
    let written = tick.parity * STATE_SLOTS + region + pool_slot;

    let now = occupant(instance, slot);
    let seed = mingle(instance.seed, now.number);
    let held_burst = (layers[instance.layer].flags & FLAG_HELD) != 0u && layers[instance.layer].rate == 0.0;
    let life = select(within(layers[instance.layer].life, chance(seed, 0u)), NEVER, held_burst);
    let birth = instance.now - now.age;
    let density = instance.keep * control_at(instance.row, CHANNEL_DENSITY, room_time_at(instance.row, birth) + 1e-3);
    // A burst's first two are never thinned out, since a lone sprite is usually a flash.
    var thinned = chance(seed, 6u) >= density && (now.number >= 2u || density == 0.0);
    if layers[instance.layer].travel < 0.0 && layers[instance.layer].site == SITE_HEAD && !held_burst {
        // A front that follows the play's progress sheds nothing once it has reached either end.
        let progress = control_at(instance.row, CHANNEL_PROGRESS, room_time_at(instance.row, birth));
        thinned = thinned || progress <= 0.0 || progress >= 1.0;
    }
    if slot >= instance.count || now.age < 0.0 || now.age >= life || thinned {
        particles[written].instance = NONE;
        return;
    }

    let planted = (layers[instance.layer].flags & FLAG_PLANTED) != 0u;
    let steps = select(u32(now.age / STEP_SECONDS + STEP_LEAD), 0u, planted);
    let has_past = instance.previous != NONE;
    let past_slot = select(0u, instance.previous + slot, has_past);
    var particle = particles[(1u - tick.parity) * STATE_SLOTS + region + past_slot];
    let landed = particle.steps == LANDED && particle.airborne + STEP_SECONDS * 0.5 < f32(steps) * STEP_SECONDS;
    let too_far = particle.steps > steps && !landed;
    if !has_past || particle.instance == NONE || particle.number != now.number || too_far || planted {
        particle = newborn(instance, seed, now.number, birth);
    }
    particle = advanced(particle, instance, seed, birth, steps);
    particle.number = now.number;
    particle.instance = emitter;
    particle.age = now.age;
    particle.life = life;
    particles[written] = particle;
}

// Moves each of the swarm's grains, and adds its light to the grids.
// uses: forces swarm_shapes swarm_splat swarm_vortex

const FASTEST = 24.0; // Radii a second.
const PLACE_STEPS = f32(1u << (31u - GRAIN_VELOCITY_BITS));
const SPEED_STEPS = f32(1u << (GRAIN_VELOCITY_BITS - 1u));
const SETTLING_STEPS = 40u;
// The first grains are bright stars, with a light of their own that does not depend on the count.
const STARS = 1536u;

// In the vortex, the velocity is what the grain has beyond the flow's.
struct Grain { place: vec3<f32>, velocity: vec3<f32> }

fn unpacked(words: vec3<u32>) -> Grain {
    let place = vec3<f32>(words >> vec3(GRAIN_VELOCITY_BITS)) / PLACE_STEPS - 1.0;
    let root = vec3<f32>(words & vec3((1u << GRAIN_VELOCITY_BITS) - 1u)) / SPEED_STEPS - 1.0;
    return Grain(place * f32(GRAIN_RANGE), root * abs(root) * FASTEST);
}

// Rounded at random, so that changes too small for the bits still add up.
fn packed(grain: Grain, dither: vec3<f32>) -> vec3<u32> {
    let place = clamp(grain.place / f32(GRAIN_RANGE), vec3(-0.999), vec3(0.999));
    let root = sign(grain.velocity) * min(sqrt(abs(grain.velocity) / FASTEST), vec3(0.999));
    let high = vec3<u32>(floor(place * PLACE_STEPS + dither) + PLACE_STEPS);
    return (high << vec3(GRAIN_VELOCITY_BITS)) | vec3<u32>(floor(root * SPEED_STEPS + dither.yzx) + SPEED_STEPS);
}

// Two octaves. No component depends on its own axis, so there is no divergence and grains never bunch.
fn flow_at(place: vec3<f32>, clock: f32) -> vec3<f32> {
    let beat = TAU * vec3(cycle(0.05, clock), cycle(-0.07, clock), cycle(0.06, clock));
    let broad = sin(place.yzx * 3.1 + place.zxy * 2.3 + beat);
    return broad + 0.45 * sin(place.zxy * 8.3 - place.yzx * 5.9 + 2.0 * beat.yzx);
}

@compute @workgroup_size(SWARM_THREADS)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    let index = thread.x;
    if index >= stir.count {
        return;
    }
    let swarm = world.swarm;
    let lot = lot_of(index);
    let settling = index >= stir.kept;
    let spring = max(swarm.spring, 0.1);
    let radius = swarm_radius();

    // A spring trails what it follows, so it is aimed that far ahead.
    let lead = select(2.0 / spring - 0.5 * stir.seconds, 0.0, settling);
    let clock = tick.clock + lead;
    let turn = TAU * (swarm.spin_sum + swarm.spin * lead);
    let choice = chance(lot.seed, 4u) * (stir.galaxy + stir.sphere + stir.ring + stir.words + stir.vortex);
    var home = galaxy_home(lot, turn);
    var whirling = false;
    if choice >= stir.galaxy {
        home = sphere_home(lot, turn, clock);
    }
    if choice >= stir.galaxy + stir.sphere {
        home = ring_home(lot, turn, clock);
    }
    home.place = leaned(home.place, 1.0);
    let age = vortex_age(lot);
    if choice >= stir.galaxy + stir.sphere + stir.ring + stir.words {
        whirling = true;
        let source = leaned(vortex_source(lot, TAU * (swarm.spin_sum - swarm.spin * age)), 1.0);
        home = Home(source, 0.5 * fade(0.0, 0.8, age) * fade(VORTEX_LIFE, VORTEX_LIFE - 3.0, age), vortex_hazy(lot), 0.0);
    } else if choice >= stir.galaxy + stir.sphere + stir.ring {
        home = text_home(lot);
    }

    var grain = unpacked(vec3(grains[3u * index], grains[3u * index + 1u], grains[3u * index + 2u]));
    let escaped = dot(grain.place, grain.place) > VORTEX_ESCAPE * VORTEX_ESCAPE;
    let reborn = whirling && stir.seconds > 0.0 && (age < stir.seconds || escaped);
    if settling || reborn {
        grain = Grain(home.place, vec3(0.0));
    }
    // Away from home the flow is stronger, which curls a morph or a wake into wisps.
    let astray = select(min(distance(grain.place, home.place), 0.8), 0.0, whirling);
    let flow = flow_at(grain.place, clock);
    let goal = home.place + flow * (home.stirred * swarm.turbulence + astray * 0.2 * min(swarm.turbulence, 1.5));
    if settling {
        grain.place = goal;
    } else {
        let outward = unit_or(grain.place, UP) * (0.55 + 0.6 * lot.dice.z * lot.dice.z) + flow * 0.22 + lot.blur * 0.05;
        grain.velocity += outward * stir.burst * spring * 1.7;
    }

    var steps = u32(stir.seconds > 0.0) + u32(stir.seconds > 0.025);
    var seconds = min(stir.seconds, select(stir.seconds, age, reborn && !escaped)) / f32(max(steps, 1u));
    if settling {
        steps = select(0u, SETTLING_STEPS, whirling || forces.count > 0u);
        seconds = select(1.2, age, whirling) / f32(SETTLING_STEPS);
    }
    let remaining = exp(-spring * seconds);
    for (var step = 0u; step < steps; step++) {
        var velocity = grain.velocity * radius;
        let position = swarm.place + grain.place * radius;
        for (var force = 0u; force < forces.count; force++) {
            velocity = forced(forces.each[force], position, velocity, min(seconds, 0.05));
        }
        velocity = clamp(velocity / radius, vec3(-FASTEST), vec3(FASTEST));
        if whirling {
            let carried = carried_by_vortex(grain.place, min(seconds, 0.5));
            grain = Grain(carried + velocity * (1.0 - remaining) / spring, velocity * remaining);
        } else {
            // A critically damped spring, solved exactly, so that it is stable over any time.
            let offset = grain.place - goal;
            let pull = (velocity + spring * offset) * seconds;
            grain = Grain(goal + (offset + pull) * remaining, (velocity - spring * pull) * remaining);
        }
    }

    let words = packed(grain, chance3(lot.seed, bitcast<u32>(tick.clock)));
    if settling || steps > 0u {
        grains[3u * index] = words.x;
        grains[3u * index + 1u] = words.y;
        grains[3u * index + 2u] = words.z;
        grain = unpacked(words);
    }

    // Glow that is disturbed breaks up into sparks, which are brighter the faster they go.
    let upset = select(distance(grain.place, home.place) - 2.0 * home.stirred * swarm.turbulence, 0.0, whirling);
    let speed = max(length(grain.velocity) - TAU * abs(swarm.spin) - 0.05, 0.0);
    let gain = home.light * (1.0 + 1.6 * speed / (speed + 0.8));
    let star = index < STARS;
    let fame = lot.dice.y * lot.dice.y * lot.dice.y;
    let share = 1.0 / f32(stir.count) + select(0.0, 1.6e-4 * fame * fame * fame * fame + 4e-6, star);
    splat_grain(lot, grain.place, share, gain, home.hazy && !star && upset < 0.03 + 0.25 * lot.dice.x);
}

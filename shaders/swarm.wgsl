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
    let broad = waves(place.yzx * 3.1 + place.zxy * 2.3 + beat);
    return broad + 0.45 * waves(place.zxy * 8.3 - place.yzx * 5.9 + 2.0 * beat.yzx);
}

fn forced_velocity(grain: Grain, seconds: f32) -> vec3<f32> {
    let radius = swarm_radius();
    let position = world.swarm.place + grain.place * radius;
    var velocity = grain.velocity * radius;
    var force = 0u;
    loop {
        velocity = select(velocity, forced(forces.each[force], position, velocity, seconds), force < forces.count);
        continuing {
            force++;
            break if force >= forces.count;
        }
    }
    return clamp(velocity * (1.0 / radius), vec3(-FASTEST), vec3(FASTEST));
}

// The buffer holds whole workgroups. Grains past the count move like the rest, and give no light.
@compute @workgroup_size(SWARM_THREADS)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    let index = thread.x;
    let swarm = world.swarm;
    let lot = lot_of(index);
    let settling = index >= stir.kept;
    let spring = max(swarm.spring, 0.1);

    // A spring trails what it follows, so it is aimed that far ahead.
    let lead = select(2.0 / spring - 0.5 * stir.seconds, 0.0, settling);
    let clock = tick.clock + lead;
    let turn = TAU * (swarm.spin_sum + swarm.spin * lead);
    let luck = chance3(lot.seed, 3u);
    let choice = luck.z * (stir.galaxy + stir.sphere + stir.ring + stir.words + stir.vortex);
    let whirling = choice >= stir.galaxy + stir.sphere + stir.ring + stir.words;
    let spelling = choice >= stir.galaxy + stir.sphere + stir.ring && !whirling;
    let age = vortex_age(lot);
    var home: Home;
    if whirling {
        home = vortex_home(lot, TAU * (swarm.spin_sum - swarm.spin * age), age);
    } else if spelling {
        home = text_home(lot, clock);
    } else if choice >= stir.galaxy + stir.sphere {
        home = ring_home(lot, turn, clock);
    } else if choice >= stir.galaxy {
        home = sphere_home(lot, turn, clock);
    } else {
        home = galaxy_home(lot, turn);
    }
    let upright = place_of(home);
    let home_place = select(leaned(upright, 1.0), upright, spelling);

    let stored = vec3(grains[3u * index], grains[3u * index + 1u], grains[3u * index + 2u]);
    var grain = unpacked(stored);
    let escaped = dot(grain.place, grain.place) > VORTEX_ESCAPE * VORTEX_ESCAPE;
    let reborn = whirling && stir.seconds > 0.0 && (age < stir.seconds || escaped);
    if settling || reborn {
        grain = Grain(home_place, vec3(0.0));
    }
    // Away from home the flow is stronger, which curls a morph or a wake into wisps.
    let astray = select(min(distance(grain.place, home_place), 0.8), 0.0, whirling);
    let flow = flow_at(grain.place, clock);
    let goal = home_place + flow * (home.stirred * swarm.turbulence + astray * 0.2 * min(swarm.turbulence, 1.5));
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
    // Loops here test at their end: a software adapter would otherwise run each body once more, for nothing.
    var step = 0u;
    loop {
        let velocity = forced_velocity(grain, min(seconds, 0.05));
        if whirling {
            let carried = carried_by_vortex(grain.place, min(seconds, 0.5));
            grain = Grain(carried + velocity * (1.0 - remaining) / spring, velocity * remaining);
        } else {
            // A critically damped spring, solved exactly, so that it is stable over any time.
            let offset = grain.place - goal;
            let pull = (velocity + spring * offset) * seconds;
            grain = Grain(goal + (offset + pull) * remaining, (velocity - spring * pull) * remaining);
        }
        continuing {
            step++;
            break if step >= steps;
        }
    }

    // A grain that has not moved is drawn from the same bits, so that paused frames are equal.
    let words = select(stored, packed(grain, chance3(lot.seed, bitcast<u32>(tick.clock))), settling || steps > 0u);
    grains[3u * index] = words.x;
    grains[3u * index + 1u] = words.y;
    grains[3u * index + 2u] = words.z;
    grain = unpacked(words);

    // Glow that is disturbed breaks up into sparks, which are brighter the faster they go.
    let upset = select(distance(grain.place, home_place) - 2.0 * home.stirred * swarm.turbulence, 0.0, whirling);
    let speed = max(length(grain.velocity) - TAU * abs(swarm.spin) - 0.05, 0.0);
    let gain = home.light * (1.0 + 1.6 * speed / (speed + 0.8));
    let star = index < STARS;
    let fame = lot.dice.y * lot.dice.y * lot.dice.y;
    let share = 1.0 / f32(stir.count) + select(0.0, 1.6e-4 * fame * fame * fame * fame + 4e-6, star);
    let hazy = home.hazy && !star && upset < 0.03 + 0.25 * lot.dice.x;
    splat_grain(grain.place, lot.color, select(0.0, share, index < stir.count), gain, hazy, vec3(luck.xy, lot.dice.z));
}

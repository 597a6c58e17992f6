// Moves each of the swarm's grains, and adds its light to the grids.
// uses: forces swarm_shapes swarm_splat swarm_vortex

const FASTEST = 24.0; // Radii a second.
const PLACE_STEPS = f32(1u << (31u - GRAIN_VELOCITY_BITS));
const SPEED_STEPS = f32(1u << (GRAIN_VELOCITY_BITS - 1u));
const SETTLING_STEPS = 40u;
// The first broods have a bright star each, with a light of their own that does not depend on the count.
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
    let root = sign(grain.velocity) * min(sqrt(abs(grain.velocity) * (1.0 / FASTEST)), vec3(0.999));
    let high = vec3<u32>(floor(place * PLACE_STEPS + dither) + PLACE_STEPS);
    return (high << vec3(GRAIN_VELOCITY_BITS)) | vec3<u32>(floor(root * SPEED_STEPS + dither.yzx) + SPEED_STEPS);
}

// Two octaves. No component depends on its own axis, so there is no divergence and grains never bunch.
fn flow_at(place: vec3<f32>, clock: f32) -> vec3<f32> {
    let beat = TAU * vec3(cycle(0.05, clock), cycle(-0.07, clock), cycle(0.06, clock));
    let broad = waves(place.yzx * 3.1 + place.zxy * 2.3 + beat);
    return broad + 0.45 * waves(place.zxy * 8.3 - place.yzx * 5.9 + 2.0 * beat.yzx);
}

fn spring_rate() -> f32 {
    return max(world.swarm.spring, 0.1);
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

// What the grains of a brood have in common. The shapes are the dearest part of a step, and are worked out only here.
struct Brood {
    lot: Lot,
    home: Home,
    place: vec3<f32>,
    ahead: vec3<f32>,
    whirling: bool,
    age: f32, // In the vortex.
}

fn brood_of(number: u32, settling: bool) -> Brood {
    let swarm = world.swarm;
    let lot = lot_of(number);
    let clock = tick.clock;
    let turn = TAU * swarm.spin_sum;
    let choice = chance(lot.seed, 3u) * (stir.galaxy + stir.sphere + stir.ring + stir.words + stir.vortex);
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
    // A spring trails what it follows, so it is aimed that far ahead of the spin.
    let lead = select(2.0 / spring_rate() - 0.5 * stir.seconds, 0.0, settling || spelling || whirling);
    let ahead = rotated(upright.xz, turned(-TAU * swarm.spin * lead)) - upright.xz;
    let place = select(leaned(upright, 1.0), upright, spelling);
    return Brood(lot, home, place, leaned(vec3(ahead.x, 0.0, ahead.y), 1.0), whirling, age);
}

// Loops here test at their end: a software adapter would otherwise run each body once more, for nothing.
fn stepped(start: Grain, goal: vec3<f32>, whirling: bool, steps: u32, seconds: f32) -> Grain {
    let spring = spring_rate();
    let remaining = exp(-spring * seconds);
    var grain = start;
    var step = 0u;
    loop {
        let velocity = forced_velocity(grain, min(seconds, 0.05));
        if whirling {
            let carried = carried_by_vortex(grain.place, min(seconds, 0.5));
            grain = Grain(carried + velocity * ((1.0 - remaining) / spring), velocity * remaining);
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
    return grain;
}

fn move_and_splat(index: u32, brood: Brood, settling: bool, star: bool, lens: Lens) {
    let swarm = world.swarm;
    let whirling = brood.whirling;
    let seed = brood.lot.seed + index;
    let dice = chance3(seed, 0u);
    let scatter = chance3(seed, 1u) * 2.0 - 1.0;
    let squared = scatter * scatter;
    let blur = scatter * (1.25 + 1.75 * squared * squared * squared); // Roughly normal.
    let home = brood.place + blur * brood.home.spread;

    let stored = vec3(grains[3u * index], grains[3u * index + 1u], grains[3u * index + 2u]);
    var grain = unpacked(stored);
    let escaped = dot(grain.place, grain.place) > VORTEX_ESCAPE * VORTEX_ESCAPE;
    let reborn = whirling && stir.seconds > 0.0 && (brood.age < stir.seconds || escaped);
    if settling || reborn {
        grain = Grain(home, vec3(0.0));
    }
    // Away from home the flow is stronger, which curls a morph or a wake into wisps.
    let astray = select(min(distance(grain.place, home), 0.8), 0.0, whirling);
    let flow = flow_at(grain.place, tick.clock);
    let stirred = brood.home.stirred * swarm.turbulence;
    let goal = home + brood.ahead + flow * (stirred + astray * 0.2 * min(swarm.turbulence, 1.5));
    if settling {
        grain.place = goal;
    } else {
        let outward = unit_or(grain.place, UP) * (0.55 + 0.6 * dice.z * dice.z) + flow * 0.22 + blur * 0.05;
        grain.velocity += outward * (stir.burst * spring_rate() * 1.7);
    }

    var steps = 1u + u32(stir.seconds > 0.025);
    var seconds = min(stir.seconds, select(stir.seconds, brood.age, reborn && !escaped)) / f32(steps);
    if settling {
        steps = select(1u, SETTLING_STEPS, whirling || forces.count > 0u);
        seconds = select(2.0, brood.age, whirling) / f32(SETTLING_STEPS);
    }
    grain = stepped(grain, goal, whirling, steps, seconds);

    // It is drawn from its bits, and they stay as they are while no time passes, so that paused frames are equal.
    let words = select(stored, packed(grain, chance3(seed, bitcast<u32>(tick.clock))), settling || stir.seconds > 0.0);
    grains[3u * index] = words.x;
    grains[3u * index + 1u] = words.y;
    grains[3u * index + 2u] = words.z;
    grain = unpacked(words);

    // Glow that is disturbed breaks up into sparks, which are brighter the faster they go.
    let upset = select(distance(grain.place, home) - 2.0 * stirred, 0.0, whirling);
    let speed = max(length(grain.velocity) - TAU * abs(swarm.spin) - 0.05, 0.0);
    let gain = brood.home.light * (1.0 + 1.6 * speed / (speed + 0.8));
    let fame = brood.lot.dice.y * brood.lot.dice.y * brood.lot.dice.y;
    let share = 1.0 / f32(stir.count) + select(0.0, 1.6e-4 * fame * fame * fame * fame + 4e-6, star);
    let hazy = brood.home.hazy && !star && upset < 0.03 + 0.25 * dice.z;
    splat(lens, Spark(grain.place, brood.lot.color, select(0.0, share, index < stir.count), gain, hazy), dice);
}

// The buffer holds whole workgroups. Grains past the count move like the rest, and give no light.
@compute @workgroup_size(SWARM_THREADS)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    let first = thread.x * stir.brood;
    let settling = first >= stir.kept;
    let brood = brood_of(thread.x, settling);
    let lens = swarm_lens();
    var index = first;
    loop {
        move_and_splat(index, brood, settling, thread.x < STARS && index == first, lens);
        continuing {
            index++;
            break if index >= first + stir.brood;
        }
    }
}

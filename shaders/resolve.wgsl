// Works out, once for each planned instance, what all its particles or vertices share: where it is,
// how far through its life, and its colours.
// uses: material sites

const CALM_PULSE = 0.7; // With strobing off, nothing pulses more often than once in this many seconds.

// Recolours toward the play's tint, keeping how bright the colour is and how near to white.
// `depth` is below 1 for a paler shade of the tint and above 1 for a richer one.
fn tinted(color: vec3<f32>, tint: vec4<f32>, depth: f32) -> vec3<f32> {
    let white = min(color.r, min(color.g, color.b));
    let shade = mix(pow(tint.rgb + 1e-6, vec3(depth)), vec3(1.0), saturate(0.6 - depth)) * min(1.0, 1.5 / depth);
    return mix(color, white + shade * (largest(color) - white), tint.a);
}

struct Timing { age: f32, aged: f32, risen: f32, growth: f32, seed: u32 }

fn timing(instance: Instance, seed: u32) -> Timing {
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    let held = ((*layer).flags & FLAG_HELD) != 0u;
    let turn = f32(instance.copy) / max((*layer).count, 1.0);
    let rise = select((*layer).rise, (*spawn).duration - (*layer).delay, (*layer).rise < 0.0);
    var age = layer_age(instance.row, instance.layer, instance.now) - turn * (*layer).window;
    var own_seed = seed;

    if held && (*layer).window == 0.0 {
        let released = max(instance.now - (*spawn).released, 0.0);
        let aged = released / within((*layer).life, chance(seed, 1u));
        let risen = select(1.0, saturate((age - released) / max(rise, 1e-4)), rise > 0.0);
        let swelling = mix((*layer).grow.x, 1.0, ease_out(risen, (*layer).ease));
        return Timing(age, aged, risen, swelling * mix(1.0, (*layer).grow.y, ease_out(aged, 2.0)), seed);
    }
    if held && age >= 0.0 {
        // It starts again once in each window, for as long as the spawn is held.
        let slowed = mix(max(CALM_PULSE / (*layer).window, 1.0), 1.0, tick.strobe);
        let pulses = max(round(PERIOD / ((*layer).window * slowed)), 1.0);
        let since_start = instance.now - (*spawn).start - (*layer).delay - turn * (*layer).window;
        let beats = since_start * pulses / PERIOD + turn * (1.0 - 1.0 / slowed);
        own_seed = mingle(seed, u32(beats) % u32(pulses));
        age = fract(beats) * PERIOD / pulses / slowed;
    }
    let born = age >= 0.0 && age >= instance.now - last_birth(instance.row, instance.layer) - 1e-4;
    let aged = select(1.0, age / within((*layer).life, chance(own_seed, 1u)), born);
    let risen = select(1.0, saturate(age / max(rise, 1e-4)), rise > 0.0);
    return Timing(age, aged, risen, within((*layer).grow, ease_out(aged, (*layer).ease)), own_seed);
}

@compute @workgroup_size(64)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    let last_pool = summary.pools[POOL_COUNT - 1u];
    if thread.x >= last_pool.first + last_pool.count {
        return;
    }
    var instance = instances[thread.x];
    let layer = &layers[instance.layer];
    let spawn = &spawns[instance.row];
    let row = instance.row;
    let pool = (*layer).pool;
    let age = instance.now - (*spawn).start;

    let layer_seed = mingle((*spawn).seed, instance.layer - (*spawn).layers.x);
    let time = timing(instance, mingle(layer_seed, instance.copy));
    instance.seed = select(time.seed, layer_seed, pool <= POOL_SOLIDS);
    instance.born = select(instance.now - time.age, layer_start(row, instance.layer), pool <= POOL_SOLIDS);
    let course = course_at(mover_of(instance), placed_at(instance));
    let pose = pose_at(mover_of(instance), placed_at(instance));
    instance.progress = course.progress;
    instance.position = pose.position;
    instance.axis = pose.axis;
    instance.aged = saturate(time.aged);
    instance.risen = time.risen;
    instance.size = within((*layer).size, chance(instance.seed, 3u)) * time.growth * (*layer).scale * (*spawn).scale;
    instance.heat = (*layer).heat * (1.0 - (*layer).cool * instance.aged);
    let flickering = 1.0 - (*layer).flicker * mix(0.5, waver(instance.seed, 24.0, age), tick.strobe);
    // What happens high in the air leaves the floor alone.
    let aloft = bare_site(course, (*layer).site, 0.5, 0.0);
    let height = aloft.y - floor_at(row, aloft);
    let on_floor = ((*layer).flags & FLAG_FLOOR) != 0u;
    let in_reach = select(1.0, fade(4.0, 2.5, abs(height) / max((*spawn).scale, 1.0)), on_floor);
    let showing = f32(time.aged < 1.0 && instance.size > 0.0) * in_reach;
    instance.alpha = showing * fade(1.0001, 1.0 - (*layer).fade, time.aged) * saturate(time.risen * 4.0) * flickering;

    var controls = CHANNEL_DEFAULTS;
    for (var channel = 0u; channel <= CHANNEL_TINT && (*spawn).ramps.y > 0u; channel++) {
        controls[channel] = control_at(row, channel, tick.now);
    }
    let tint = vec4(controls[CHANNEL_RED], controls[CHANNEL_GREEN], controls[CHANNEL_BLUE], controls[CHANNEL_TINT]);
    instance.main = tinted((*layer).main, tint, 1.0);
    instance.core = mix(instance.main, tinted((*layer).core, tint, 0.35), controls[CHANNEL_WHITENESS]);
    instance.accent = tinted((*layer).accent, tint, 2.0);
    let smoky = pool == POOL_PARTICLES && (*layer).kind >= PARTICLES_SMOKE && (*layer).kind <= PARTICLES_HAZE;
    let thickness = select(1.0, controls[CHANNEL_SMOKE], smoky);
    instance.glow = (*layer).glow * controls[CHANNEL_INTENSITY] * thickness * instance.keep;
    instance.opacity = (*layer).opacity * min(controls[CHANNEL_INTENSITY], 1.0) * thickness;
    instance.keep = select(tick.density, 1.0, (*layer).importance == IMPORTANCE_ESSENTIAL) * in_reach;
    instances[thread.x] = instance;

    let place = thread.x - summary.pools[pool].first;
    let position = (*spawn).origin + instance.position;
    let strength = instance.glow * instance.alpha;
    if pool == POOL_LIGHTS {
        let color = color_at(instance.core, instance.main, instance.accent, instance.heat);
        // With strobing off, a light swells gently, and one that is soon gone hardly shows.
        let gentle = mix(fade(0.0, 0.4, time.age), 1.0, tick.strobe);
        summary.lights[place] = PointLight(position, max(instance.size, 1e-2), color * strength * gentle);
    } else if pool == POOL_SCREENS {
        summary.screens[place] = ScreenEffect(position, (*layer).kind, instance.aged, instance.size, strength, age);
    }
}

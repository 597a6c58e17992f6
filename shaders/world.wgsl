// Samples the force fields: their recent history for effect particles, and the present for the swarm.
// It also writes the draw commands of the world systems.
// uses: crowd_mesh forces history ocean_mesh

const THREADS = 256u;
// The jolt of a heavy hit scatters a swarm, as a brief field of this radius and push.
const BLAST = vec2(5.0, 420.0);

fn force_at(instance: Instance, room_time: f32) -> Force {
    const GLANCE = 1.0 / 16.0;
    let row = instance.row;
    let spawn = &spawns[row];
    let play_time = play_time_at(row, room_time);
    let acting = age_at(row, play_time) >= 0.0 && play_time < (*spawn).released;
    let strength = control_at(row, CHANNEL_INTENSITY, room_time) * f32(acting);
    let moved = anchor_at((*spawn).source_keys, room_time).xyz;
    // The slower of two recent spans, since a teleport is in only one of them.
    let between = anchor_at((*spawn).source_keys, room_time - GLANCE * 0.5).xyz;
    let late = moved - between;
    let early = between - anchor_at((*spawn).source_keys, room_time - GLANCE).xyz;
    let velocity = select(late, early, dot(early, early) < dot(late, late)) * 2.0 / GLANCE;
    let axis = vec3(
        control_at(row, FIELD_AXIS, room_time),
        control_at(row, FIELD_AXIS + 1u, room_time),
        control_at(row, FIELD_AXIS + 2u, room_time),
    );
    return Force(
        (*spawn).origin + (*spawn).source + moved, control_at(row, FIELD_RADIUS, room_time) * (*spawn).scale,
        unit_or(axis, UP) * control_at(row, FIELD_SWIRL, room_time) * strength,
        control_at(row, FIELD_PUSH, room_time) * strength,
        velocity, control_at(row, FIELD_DRAG, room_time) * strength,
    );
}

fn gather_present(fields: PoolUse) {
    var count = 0u;
    for (var field = 0u; field < fields.count && count < MAX_FORCES; field++) {
        let force = force_at(instances[fields.first + field], tick.now);
        forces.each[count] = force;
        count += u32(force.push != 0.0 || force.drag != 0.0 || any(force.swirl != vec3(0.0)));
    }
    for (var screen = 0u; screen < summary.pools[POOL_SCREENS].count && count < MAX_FORCES; screen++) {
        let jolt = summary.screens[screen];
        let radius = BLAST.x * sqrt(jolt.size);
        forces.each[count] = Force(jolt.position, radius, vec3(0.0), BLAST.y * jolt.strength, vec3(0.0), 0.0);
        count += u32(jolt.kind == SCREEN_SHAKE && jolt.strength > 0.3);
    }
    forces.count = count;
}

@compute @workgroup_size(THREADS)
fn compute(@builtin(local_invocation_index) thread: u32) {
    let fields = summary.pools[POOL_FIELDS];
    for (var index = thread; index < fields.count * FIELD_SAMPLES; index += THREADS) {
        let room_time = (floor(tick.now * FIELD_RATE) - f32(index % FIELD_SAMPLES)) / FIELD_RATE;
        field_history[index] = force_at(instances[fields.first + index / FIELD_SAMPLES], room_time);
    }
    if thread == 0u {
        gather_present(fields);
        musters[MUSTER_OCEAN] = vec4(ocean_draw(), 0u, 0u);
        musters[MUSTER_CROWD] = vec4(crowd_draw(), 0u, 0u);
    }
}

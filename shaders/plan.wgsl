// Finds the layers that are alive and gives each its place in a pool.
//
// Places go by importance, then in the order that the server issued the spawns, so what a full pool
// leaves out follows from the live set alone. Nothing is allocated or freed: the layout is made afresh
// each step, and each emitter is told where its particles were at the last one.
// uses: history emission meshes

const THREADS = 96u; // As many as leave room for the tallies in workgroup memory.
const RANKS = 3u;
// For each rank, a tally of instances for every pool, then of slots for particles and for solids.
const TALLIES = POOL_COUNT + 2u;
const CEILING = 1u << 30u;

var<workgroup> tallies: array<array<u32, RANKS * TALLIES>, THREADS>;
var<workgroup> totals: array<u32, TALLIES>;
// When the first flash began in this stretch of FLASH_GAP, and in the one before. Only those two may show,
// so that any one second has at most three.
var<workgroup> first_flashes: array<atomic<u32>, 2>;

// How many stretches ago a flash began, and when in its stretch. Anything else gives a stretch of NONE.
fn flash_moment(row: u32, index: u32) -> vec2<u32> {
    const PHASE = 0.381966; // Keeps round times clear of the borders.
    let start = layer_start(row, index);
    let began = room_time_at(row, start) / FLASH_GAP + PHASE;
    let ago = floor(tick.now / FLASH_GAP + PHASE) - floor(began);
    let is_flash = layers[index].pool == POOL_SCREENS && layers[index].kind == SCREEN_FLASH;
    let counts = is_flash && start <= last_birth(row, index) && ago >= 0.0 && ago <= 1.0;
    return vec2(select(NONE, u32(ago), counts), u32(fract(began) * 64.0));
}

fn came_first(flash: vec2<u32>) -> bool {
    return flash.y == atomicLoad(&first_flashes[flash.x & 1u]);
}

// A blast whose flash was refused is subdued for a moment too, or its shapes would flash in its place.
fn brightness_allowed(row: u32) -> f32 {
    var allowed = 1.0;
    let span = spawns[row].layers;
    for (var index = span.x; index < span.x + span.y; index++) {
        let flash = flash_moment(row, index);
        let age = tick.now - room_time_at(row, layer_start(row, index));
        if flash.x != NONE && !came_first(flash) && age > -1e-4 {
            allowed = min(allowed, mix(0.3, 1.0, fade(0.2, FLASH_GAP, age)));
        }
    }
    return allowed;
}

// How many instances and particle slots a layer wants now.
fn demand(row: u32, index: u32, now: f32) -> vec2<u32> {
    let layer = &layers[index];
    let age = layer_age(row, index, now);
    let life = max((*layer).life.x, (*layer).life.y);
    let held = ((*layer).flags & FLAG_HELD) != 0u;
    let ends = last_birth(row, index);
    let began = age >= 0.0 && age >= now - ends - 1e-4;
    let lingers = select(age < (*layer).window + life, now - ends < life, held);
    if !began || !lingers || ((*layer).importance == IMPORTANCE_GARNISH && tick.garnish == 0u) {
        return vec2(0u);
    }
    if (*layer).pool > POOL_SOLIDS {
        return vec2(u32((*layer).count), 0u);
    }
    let streamed = u32(min(ceil(f32(stream_rate(row, index)) * life), 16777216.0)) + 1u;
    let burst = scaled_count((*layer).count, burst_scale(row, index));
    return vec2(1u, select(burst, streamed, (*layer).rate > 0.0));
}

// Adds to one of this thread's tallies, and returns what it was.
fn take(thread: u32, tally: u32, amount: u32) -> u32 {
    let before = tallies[thread][tally];
    tallies[thread][tally] = min(before + amount, CEILING);
    return before;
}

fn instance_limit(pool: u32) -> u32 {
    var limits = INSTANCE_LIMITS;
    return min(limits[pool], select(CEILING, tick.lights, pool == POOL_LIGHTS));
}

fn slot_limit(pool: u32) -> u32 {
    return select(MAX_PARTICLES, MAX_SOLIDS, pool == POOL_SOLIDS);
}

fn first_instance(pool: u32) -> u32 {
    var first = 0u;
    for (var earlier = 0u; earlier < pool; earlier++) {
        first += min(totals[earlier], instance_limit(earlier));
    }
    return first;
}

fn allotment_index(parity: u32, row: u32, layer: u32) -> u32 {
    return (parity * MAX_SPAWNS + row) * MAX_LOOK_LAYERS + layer;
}

fn publish() {
    var dropped = vec2(0u);
    for (var pool = 0u; pool < POOL_COUNT; pool++) {
        let wanted = vec2(totals[pool], select(0u, totals[POOL_COUNT + (pool & 1u)], pool <= POOL_SOLIDS));
        let admitted = min(wanted, vec2(instance_limit(pool), slot_limit(pool)));
        dropped += wanted - admitted;
        summary.pools[pool] = PoolUse(first_instance(pool), admitted.x, admitted.y, 0u);
    }
    let particle_slots = summary.pools[POOL_PARTICLES].slots;
    let solid_slots = summary.pools[POOL_SOLIDS].slots;
    let instance_count = first_instance(POOL_COUNT);
    work[WORK_RESOLVE] = vec4((instance_count + 63u) / 64u, 1u, 1u, 0u);
    work[WORK_SIMULATE] = vec4((particle_slots + solid_slots + 63u) / 64u, 1u, 1u, 0u);
    work[WORK_ROUTE] = vec4((particle_slots + 63u) / 64u, 1u, 1u, 0u);
    work[WORK_ORDER] = vec4(max(particle_slots + 2047u, 2048u) / 2048u, 1u, 1u, 0u);
    work[WORK_SOLIDS] = vec4(SOLID_VERTICES, solid_slots, 0u, 0u);
    work[WORK_CARDS] = vec4(4u, summary.pools[POOL_CARDS].count, 0u, 0u);
    work[WORK_STRIPS] = vec4(STRIP_VERTICES, summary.pools[POOL_STRIPS].count, 0u, 0u);
    work[WORK_SHELLS] = vec4(SHELL_VERTICES, summary.pools[POOL_SHELLS].count, 0u, 0u);
    work[WORK_DECALS] = vec4(36u, summary.pools[POOL_DECALS].count, 0u, 0u);
    work[WORK_COATS] = vec4(36u, summary.pools[POOL_COATS].count, 0u, 0u);
    work[WORK_COUNTERS] = vec4(particle_slots + solid_slots, instance_count, dropped.y, dropped.x);
}

@compute @workgroup_size(THREADS)
fn compute(@builtin(local_invocation_index) thread: u32) {
    let share = (tick.spawn_count + THREADS - 1u) / THREADS;
    let first_row = thread * share;
    let end_row = min(first_row + share, tick.spawn_count);
    // WGSL promises zeroed workgroup memory, but some Vulkan drivers do not deliver it.
    for (var tally = 0u; tally < RANKS * TALLIES; tally++) {
        tallies[thread][tally] = 0u;
    }
    atomicStore(&first_flashes[thread & 1u], NONE);
    workgroupBarrier();

    for (var row = first_row; row < end_row; row++) {
        let now = play_time_at(row, tick.now);
        let span = spawns[row].layers;
        for (var index = span.x; index < span.x + span.y; index++) {
            let wanted = demand(row, index, now);
            let tally = layers[index].importance * TALLIES + layers[index].pool;
            let flash = flash_moment(row, index);
            if flash.x != NONE {
                atomicMin(&first_flashes[flash.x], flash.y);
            }
            take(thread, tally, wanted.x);
            take(thread, tally + select(0u, POOL_COUNT, wanted.y > 0u), wanted.y);
        }
    }
    workgroupBarrier();

    // Each tally becomes the number that come before it.
    if thread < TALLIES {
        var total = 0u;
        for (var place = 0u; place < RANKS * THREADS; place++) {
            let tally = place / THREADS * TALLIES + thread;
            let amount = tallies[place % THREADS][tally];
            tallies[place % THREADS][tally] = total;
            total = min(total + amount, CEILING);
        }
        totals[thread] = total;
    }
    workgroupBarrier();

    if thread == 0u {
        publish();
    }
    storageBarrier();

    for (var row = first_row; row < end_row; row++) {
        let brightness = brightness_allowed(row);
        let now = play_time_at(row, tick.now);
        let span = spawns[row].layers;
        let previous_row = select(row, spawns[row].previous, tick.rebuilt != 0u);
        for (var index = span.x; index < span.x + span.y; index++) {
            let wanted = demand(row, index, now);
            let pool = layers[index].pool;
            let tally = layers[index].importance * TALLIES + pool;
            let place = take(thread, tally, wanted.x);
            let first = min(take(thread, tally + select(0u, POOL_COUNT, wanted.y > 0u), wanted.y), slot_limit(pool));
            let room = summary.pools[pool].count;
            let count = select(0u, min(wanted.y, slot_limit(pool) - first), place < room);

            let before = allotments[allotment_index(1u - tick.parity, previous_row % MAX_SPAWNS, index - span.x)];
            allotments[allotment_index(tick.parity, row, index - span.x)] = vec2(first, count);
            let flash = flash_moment(row, index);
            let is_flash = layers[index].pool == POOL_SCREENS && layers[index].kind == SCREEN_FLASH;
            let allowed = select(brightness, f32(flash.x != NONE && came_first(flash) && tick.hurried == 0u), is_flash);
            for (var copy = 0u; copy < wanted.x && place + copy < room; copy++) {
                let instance = &instances[summary.pools[pool].first + place + copy];
                (*instance).row = row;
                (*instance).layer = index;
                (*instance).copy = copy;
                (*instance).now = now;
                (*instance).keep = allowed; // Until `resolve` has used it.
                (*instance).first = first;
                (*instance).count = count;
                (*instance).previous = select(NONE, before.x, previous_row != NONE && before.y == count);
            }
        }
    }
}

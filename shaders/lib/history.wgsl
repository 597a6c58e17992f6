// Where anchors were, what a play's controls were, and how old its layers were, at any recent time.

// The last of `span`'s keys that is not after (`channel`, `time`), or its first if all are.
fn key_before(span: vec2<u32>, channel: u32, time: f32) -> u32 {
    var first = span.x;
    var count = span.y;
    while count > 1u {
        let half_count = count / 2u;
        let key = &keys[first + half_count];
        let reached = (*key).channel < channel || ((*key).channel == channel && (*key).time <= time);
        first += select(0u, half_count, reached);
        count -= half_count;
    }
    return first;
}

// An anchor's position and facing, or zero for an empty span.
fn anchor_at(span: vec2<u32>, room_time: f32) -> vec4<f32> {
    if span.y == 0u {
        return vec4(0.0);
    }
    let index = key_before(span, 0u, room_time);
    let before = keys[index];
    let after = keys[min(index + 1u, span.x + span.y - 1u)];
    let share = saturate((room_time - before.time) / max(after.time - before.time, 1e-6));
    var change = after.value - before.value;
    change.w -= TAU * round(change.w / TAU);
    return before.value + change * share;
}

fn control_at(row: u32, channel: u32, room_time: f32) -> f32 {
    let ramps = spawns[row].ramps;
    let ramp = keys[key_before(ramps, channel, room_time)];
    var defaults = CHANNEL_DEFAULTS;
    let started = ramps.y > 0u && ramp.channel == channel && ramp.time <= room_time;
    let done = select(1.0, saturate((room_time - ramp.time) / max(ramp.value.z, 1e-6)), ramp.value.z > 0.0);
    // The last control is 0 until it is set, and so are the dials that come after it.
    return select(defaults[min(channel, CHANNEL_PROGRESS)], mix(ramp.value.x, ramp.value.y, done), started);
}

// All through a hold it gives the very same number, so that rounding cannot make a frozen play flicker.
fn play_time_at(row: u32, room_time: f32) -> f32 {
    let holds = spawns[row].holds;
    var served = 0.0;
    for (var index = holds.x; index < holds.x + holds.y; index++) {
        let hold = keys[index];
        if room_time < hold.time + hold.value.x {
            return min(room_time, hold.time) - served;
        }
        served += hold.value.x;
    }
    return room_time - served;
}

fn room_time_at(row: u32, play_time: f32) -> f32 {
    let holds = spawns[row].holds;
    var time = play_time;
    for (var index = holds.x; index < holds.x + holds.y; index++) {
        // The margin keeps a held play on the near side of its hold, whatever the rounding.
        time += select(0.0, keys[index].value.x, keys[index].time < time - 2e-4);
    }
    return time;
}

fn age_at(row: u32, play_time: f32) -> f32 {
    return play_time - spawns[row].start + f32(spawns[row].skipped);
}

// A bigger burst has more particles, unless it is only a flash or two, or solids that are built into something.
fn burst_scale(row: u32, layer: u32) -> f32 {
    let flags = layers[layer].flags;
    let is_built = (flags & FLAG_PLANTED) != 0u && (layers[layer].strands > 1.0 || (flags & FLAG_HELD) != 0u);
    return select(1.0, layers[layer].scale * spawns[row].scale, layers[layer].count > 2.0 && !is_built);
}

// A play time. A layer that waits for a finish never starts if its spawn is stopped first.
fn layer_start(row: u32, layer: u32) -> f32 {
    let cue = layers[layer].cue;
    let cut_short = cue == CUE_FINISH && spawns[row].stopped <= spawns[row].released;
    let cued = select(spawns[row].released, NEVER, cut_short);
    return select(cued, spawns[row].start, cue == CUE_START) + layers[layer].delay;
}

fn layer_age(row: u32, layer: u32, play_time: f32) -> f32 {
    return play_time - layer_start(row, layer) + select(0.0, f32(spawns[row].skipped), layers[layer].cue == CUE_START);
}

// The play time after which a layer begins no more copies or particles.
fn last_birth(row: u32, layer: u32) -> f32 {
    let held = (layers[layer].flags & FLAG_HELD) != 0u;
    return select(select(spawns[row].stopped, spawns[row].released, held), NEVER, layers[layer].cue == CUE_RELEASE);
}

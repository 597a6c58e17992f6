// Where a spawn was, and what its play's controls were, at any recent time.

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
    return select(defaults[channel], mix(ramp.value.x, ramp.value.y, done), started);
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

// A bigger burst has more particles, unless it is only a flash or two.
fn burst_scale(row: u32, layer: u32) -> f32 {
    return select(1.0, layers[layer].scale * spawns[row].scale, layers[layer].count > 2.0);
}

// A spawn at one moment. `progress` runs from 0 to 1 over its duration, and halts at a stop.
struct Course { source: vec3<f32>, aim: vec3<f32>, forward: vec3<f32>, progress: f32, bend: f32, roll: f32 }

fn course_at(row: u32, play_time: f32) -> Course {
    let spawn = &spawns[row];
    // Never before its start, so that what a viewer remembers from earlier cannot matter.
    let room_time = room_time_at(row, max(play_time, (*spawn).start));
    let source = (*spawn).source + anchor_at((*spawn).source_keys, room_time).xyz;
    let aim = (*spawn).aim + anchor_at((*spawn).aim_keys, room_time).xyz;
    let progress = saturate(age_at(row, min(play_time, (*spawn).stopped)) / max((*spawn).duration, 1e-4));
    return Course(source, aim, unit_or(aim - source, vec3(1.0, 0.0, 0.0)), progress, (*spawn).bend, (*spawn).roll);
}

// The way that the path bows or the blade swings. Strands share a full turn between them.
fn bow_direction(course: Course, strand: f32) -> vec3<f32> {
    let frame = frame_about(course.forward);
    let turn = turned(course.roll + strand * TAU);
    return frame[2] * turn.x + frame[0] * turn.y;
}

// How far a blade has swung: fastest through the target at half time.
fn swung(progress: f32) -> f32 {
    return mix(progress, fade(0.0, 1.0, progress), 0.3);
}

fn blade_direction(course: Course, along: f32) -> vec3<f32> {
    let turn = turned(course.bend * (0.5 - along));
    return course.forward * turn.x + bow_direction(course, 0.0) * turn.y;
}

// A site, from the spawn's origin. `along` places it on a line; `strand` is in [0, 1).
fn bare_site(course: Course, site: u32, along: f32, strand: f32) -> vec3<f32> {
    let share = select(select(f32(site == SITE_TARGET), along, site == SITE_LINE), course.progress, site == SITE_HEAD);
    var position = mix(course.source, course.aim, share);
    if site == SITE_HEAD {
        position += bow_direction(course, strand) * course.bend * 4.0 * share * (1.0 - share);
    } else if site == SITE_BLADE {
        position += blade_direction(course, swung(course.progress)) * distance(course.source, course.aim);
    } else if site == SITE_FAN || site == SITE_LANE {
        // The spawn's roll is a fan's angle, or a lane's width over its length.
        let across = (fract(along * 1021.0) - 0.5) * course.roll;
        let reach = select(vec2(along, across), turned(across) * sqrt(along), site == SITE_FAN);
        let run = rotated((course.aim - course.source).xz, reach);
        position += vec3(run.x, 0.0, run.y);
    }
    return position;
}

// Where a layer sits: its site, dropped to the floor if it asks, and then offset.
fn site_on(course: Course, row: u32, layer_index: u32, along: f32, strand: f32) -> vec3<f32> {
    let layer = &layers[layer_index];
    var position = bare_site(course, (*layer).site, along, strand + course.progress * (*layer).spiral);
    if ((*layer).flags & FLAG_FLOOR) != 0u {
        position.y = spawns[row].ground;
    }
    let ahead = unit_or(course.forward * vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0));
    let offset = (*layer).offset * (*layer).scale * spawns[row].scale;
    return position + ahead * offset.x + UP * offset.y + cross(ahead, UP) * offset.z;
}

struct Pose { position: vec3<f32>, velocity: vec3<f32>, axis: vec3<f32> }

fn pose_at(row: u32, layer: u32, play_time: f32, along: f32, strand: f32) -> Pose {
    const GLANCE = 1.0 / 64.0;
    let course = course_at(row, play_time);
    let position = site_on(course, row, layer, along, strand);
    let velocity = (position - site_on(course_at(row, play_time - GLANCE), row, layer, along, strand)) / GLANCE;
    let travelling = layers[layer].site == SITE_HEAD && dot(velocity, velocity) > 0.01;
    let blade = blade_direction(course, swung(course.progress));
    let pointing = select(course.forward, blade, layers[layer].site == SITE_BLADE);
    let forward = select(pointing, unit_or(velocity, course.forward), travelling);
    let axis = layers[layer].axis;
    let lead = forward * layers[layer].lead * layers[layer].scale * spawns[row].scale;
    return Pose(position + lead, velocity, select(select(forward, -forward, axis == AXIS_BACK), UP, axis == AXIS_UP));
}

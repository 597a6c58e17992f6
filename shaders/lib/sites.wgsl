// Where a layer is, and which way it points, at any recent time. Places are from the spawn's origin.
// uses: ground history

// The height of a play's ground under a point, and its slope.
fn floor_under(row: u32, position: vec3<f32>) -> vec3<f32> {
    let origin = spawns[row].origin;
    let of_room = ground_at(origin.xz + position.xz) - vec3(origin.y, 0.0, 0.0);
    return select(of_room, vec3(spawns[row].ground, 0.0, 0.0), spawns[row].own_ground != 0u || terrain.uneven == 0u);
}

fn floor_at(row: u32, position: vec3<f32>) -> f32 {
    return floor_under(row, position).x;
}

// A point of a layer that lies on the floor, raised by as much as the floor climbs from `middle` to there.
fn draped(row: u32, layer: u32, middle: vec3<f32>, position: vec3<f32>) -> vec3<f32> {
    let lies = f32((layers[layer].flags & FLAG_FLOOR) != 0u);
    return position + UP * (floor_at(row, position) - floor_at(row, middle)) * lies;
}

// One copy or particle of a layer. `along` picks its place on a line or area; `strand` is in [0, 1).
struct Mover { row: u32, layer: u32, born: f32, along: f32, strand: f32 }

fn mover_of(instance: Instance) -> Mover {
    let strand = fract(f32(instance.copy) / layers[instance.layer].strands);
    return Mover(instance.row, instance.layer, instance.born, chance(instance.seed, 2u), strand);
}

// A shape that is not attached stays where its site was when it began.
fn placed_at(instance: Instance) -> f32 {
    let layer = &layers[instance.layer];
    let is_shape = (*layer).pool > POOL_SOLIDS && (*layer).pool < POOL_LIMBS;
    return select(instance.now, instance.born, is_shape && ((*layer).flags & FLAG_ATTACHED) == 0u);
}

// A layer's view of its spawn at one moment. `progress` runs from 0 to 1, and `reach` is the share of the
// path that it stands for. `clock` repeats every PERIOD.
struct Course {
    source: vec3<f32>, aim: vec3<f32>, forward: vec3<f32>,
    progress: f32, reach: f32, bend: f32, roll: f32, clock: f32,
}

fn paced(share: f32, pace: u32) -> f32 {
    let stalling = 0.3 * ease_out(saturate(share / 0.55), 3.0) + 0.7 * pow(saturate(share * 2.0 - 1.0) + 1e-9, 2.5);
    var paces = array(share, share * share * sqrt(share), ease_out(share, 3.0), fade(0.0, 1.0, share), stalling);
    return paces[pace];
}

fn course_at(mover: Mover, play_time: f32) -> Course {
    let spawn = &spawns[mover.row];
    let layer = &layers[mover.layer];
    // Never before its start, so that what a viewer remembers from earlier cannot matter.
    let room_time = room_time_at(mover.row, max(play_time, (*spawn).start));
    let source = (*spawn).source + anchor_at((*spawn).source_keys, room_time).xyz;
    let aim = (*spawn).aim + anchor_at((*spawn).aim_keys, room_time).xyz;
    var share = age_at(mover.row, min(play_time, (*spawn).stopped)) / max((*spawn).duration, 1e-4);
    // An area is covered whole from the start, unless the layer has a `travel` of its own.
    share += f32((*layer).site >= SITE_CONE);
    if (*layer).travel > 0.0 {
        share = (play_time - mover.born) / (*layer).travel;
    } else if (*layer).travel < 0.0 {
        share = control_at(mover.row, CHANNEL_PROGRESS, room_time);
    }
    let progress = paced(saturate(share), (*layer).pace);
    let swings = (*layer).site == SITE_BLADE || (*layer).site == SITE_SWEEP;
    let is_arc = (*layer).pool == POOL_STRIPS && (*layer).kind == STRIP_ARC;
    // A blade is fastest through the target, at half time.
    let eased = mix(progress, fade(0.0, 1.0, progress), select(0.0, 0.3, swings || is_arc));
    let bend = (*spawn).bend + (*layer).bend * select((*layer).scale * (*spawn).scale, 1.0, swings || is_arc);
    return Course(
        source, aim, unit_or(aim - source, vec3(1.0, 0.0, 0.0)),
        progress, within((*layer).run, eased), bend, (*spawn).roll + (*layer).roll, play_time - (*spawn).start,
    );
}

// The way that the path bows or the blade swings. Strands share a full turn between them.
fn bow_direction(course: Course, strand: f32) -> vec3<f32> {
    let frame = frame_about(course.forward);
    let turn = turned(course.roll + strand * TAU);
    return frame[2] * turn.x + frame[0] * turn.y;
}

fn on_path(course: Course, share: f32, strand: f32) -> vec3<f32> {
    let bow = course.bend * 4.0 * saturate(share) * saturate(1.0 - share);
    return mix(course.source, course.aim, share) + bow_direction(course, strand) * bow;
}

fn blade_direction(course: Course, along: f32) -> vec3<f32> {
    let turn = turned(course.bend * (0.5 - along));
    return course.forward * turn.x + bow_direction(course, 0.0) * turn.y;
}

fn bare_site(course: Course, site: u32, along: f32, strand: f32) -> vec3<f32> {
    let across = fract(along * 1021.0) - 0.5;
    let run = course.aim - course.source;
    let covered = course.reach * select(1.0, along, site == SITE_PATH || site == SITE_SWEEP);
    if site == SITE_HEAD || site == SITE_PATH {
        return on_path(course, covered, strand);
    }
    if site == SITE_BLADE || site == SITE_SWEEP {
        return course.source + blade_direction(course, covered) * length(run);
    }
    if site == SITE_FAN || site == SITE_LANE {
        // The spawn's roll is a fan's angle, or a lane's width over its length.
        let spread = across * course.roll;
        let level = rotated(run.xz, select(vec2(along, spread), turned(spread) * sqrt(along), site == SITE_FAN));
        return course.source + vec3(level.x, 0.0, level.y);
    }
    if site == SITE_CONE || site == SITE_BODY {
        // The spawn's bend is a cone's radius at the target, or a body's at its widest.
        let share = select(along, sqrt(along), site == SITE_CONE) * course.reach;
        let waist = 0.3 + 0.9 * sqrt(saturate(share * (1.0 - share)));
        let girth = select(waist, share * sqrt(fract(along * 97.0)), site == SITE_CONE);
        return course.source + run * share + bow_direction(course, across) * course.bend * girth;
    }
    let fixed_share = select(f32(site == SITE_TARGET), 0.5, site == SITE_MIDDLE);
    return course.source + run * select(fixed_share, along, site == SITE_LINE);
}

// From the middle of a layer's orbit toward this copy. Each strand's orbit leans its own way.
fn orbit_direction(course: Course, mover: Mover) -> vec3<f32> {
    let layer = &layers[mover.layer];
    let around = turned(TAU * cycle((*layer).revolve / TAU, course.clock));
    let lean = turned((*layer).tilt);
    let level = rotated(around * vec2(lean.x, 1.0), turned(mover.strand * TAU + (*layer).phase));
    let pole = select(UP, course.forward, (*layer).about == ABOUT_FORWARD);
    return frame_about(pole) * vec3(level.x, around.x * lean.y, level.y);
}

// Its site, dropped to the floor if it asks, and then offset.
fn centre_on(course: Course, mover: Mover) -> vec3<f32> {
    let layer = &layers[mover.layer];
    let strand = select(mover.strand, 0.0, any((*layer).orbit > vec2(0.0))) + course.progress * (*layer).spiral;
    let ahead = unit_or(course.forward * vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0));
    let offset = (*layer).offset * (*layer).scale * spawns[mover.row].scale;
    var position = bare_site(course, (*layer).site, mover.along, strand);
    position += ahead * offset.x + cross(ahead, UP) * offset.z;
    if ((*layer).flags & FLAG_FLOOR) != 0u {
        position.y = floor_at(mover.row, position);
    }
    return position + UP * offset.y;
}

fn site_on(course: Course, mover: Mover) -> vec3<f32> {
    let layer = &layers[mover.layer];
    let radius = within((*layer).orbit, course.progress) * (*layer).scale * spawns[mover.row].scale;
    let centre = centre_on(course, mover);
    return draped(mover.row, mover.layer, centre, centre + orbit_direction(course, mover) * radius);
}

// `facing` is outward from an orbit, or else forward.
struct Pose { position: vec3<f32>, velocity: vec3<f32>, axis: vec3<f32>, facing: vec3<f32> }

fn pose_at(mover: Mover, play_time: f32) -> Pose {
    const GLANCE = 1.0 / 64.0;
    let layer = &layers[mover.layer];
    let course = course_at(mover, play_time);
    let position = site_on(course, mover);
    let velocity = (position - site_on(course_at(mover, play_time - GLANCE), mover)) / GLANCE;
    let orbiting = any((*layer).orbit > vec2(0.0));
    let travels = (*layer).site == SITE_HEAD || (orbiting && (*layer).revolve != 0.0);
    let travelling = travels && dot(velocity, velocity) > 0.01;
    let swings = (*layer).site == SITE_BLADE || (*layer).site == SITE_SWEEP;
    let blade = blade_direction(course, course.reach * select(1.0, mover.along, (*layer).site == SITE_SWEEP));
    let forward = select(select(course.forward, blade, swings), unit_or(velocity, course.forward), travelling);
    let facing = select(forward, orbit_direction(course, mover), orbiting);
    var axes = array(UP, -UP, forward, -forward, facing, -facing, forward, forward, forward);
    let lead = forward * (*layer).lead * (*layer).scale * spawns[mover.row].scale;
    return Pose(position + lead, velocity, axes[(*layer).axis], facing);
}

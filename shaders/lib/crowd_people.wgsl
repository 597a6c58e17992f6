// Who sits where, how each one moves, and their quads: a stick, and near the eye an arm and a body too.
// uses: crowd_bowl

const STICK_RADIUS = 0.017;
const STICK_HALF = 0.12;
const STICK_GLOW = 4.6;
const LEAST_BLUR = 0.62;  // In pixels. Any sharper, and a stick would sparkle as it crossed them.
const ARM = 0.56;

struct Seat { row: u32, number: u32 }

fn seats_before(row: u32) -> u32 {
    return row * u32(world.crowd.front_seats) + MORE_SEATS * (row * (row - 1u) / 2u);
}

// The back row has whoever is left over.
fn seats_in(row: u32) -> u32 {
    return min(u32(world.crowd.front_seats) + MORE_SEATS * row, u32(world.crowd.count) - seats_before(row));
}

// The tier keeps one stick at random from each run of seats, since an even stride would show as spirals.
fn far_seat(stick: u32) -> Seat {
    let spare = 1.0 / sticks_kept() - 1.0;
    let index = stick + u32((f32(stick) + f32(hash(stick) >> 24u) / 256.0) * spare);
    let middle = world.crowd.front_seats / f32(MORE_SEATS) - 0.5;
    var row = u32(sqrt(middle * middle + (f32(index) + 0.5) * (2.0 / f32(MORE_SEATS))) - middle);
    row -= u32(seats_before(row) > index);
    return Seat(row, index - seats_before(row));
}

// People are painted from back to front. A line of sight crosses rows inward and then outward, so first come those who
// face the eye, from the back row down, and then those with their backs to it, from the front row up.
fn near_seat(person: u32) -> Seat {
    let window = people_window();
    let eye = eye_in_bowl().xz;
    let line = i32(person / window.x);
    let side = i32(window.y);
    let eye_row = clamp(i32(round((length(eye) - front_radius()) / ROW_DEPTH)), 0, i32(world.crowd.rows) - 1);
    let facing = line < 2 * side;
    let row = eye_row + select(line - 3 * side + 1, side - 1 - line, facing);
    let seats = seats_in(u32(row));
    let rank = window.x - 1u - person % window.x;
    let aside = select(-i32(rank / 2u), i32(rank / 2u) + 1, (rank & 1u) == 1u);
    let nearest = fract(bearing(eye) / TAU) * f32(seats);
    let angle = (floor(nearest) + f32(aside) + 0.5 - nearest) * TAU / f32(seats);
    let faces = row_radius(f32(row)) > length(eye) * cos(angle) || row > eye_row;
    let taken = row >= 0 && row < i32(world.crowd.rows) && rank < seats && faces == facing;
    return Seat(select(NONE, u32(row), taken), u32(i32(nearest) + aside + i32(seats)) % max(seats, 1u));
}

fn bytes_of(bits: u32) -> vec4<f32> {
    return vec4<f32>((vec4(bits) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}

// `part` is a kind of piece. Only those who are `near` have more than a stick.
fn person_piece(seat: Seat, near: bool, part: f32, corner: vec2<f32>) -> Piece {
    let bits = mingle(world.crowd.seed, seat.row * 8192u + seat.number);
    let build = bytes_of(bits);  // Offsets along and across the row, height, and which hand.
    let manner = bytes_of(hash(bits));  // Phase, drift, easing and reach.
    let taste = bytes_of(hash(bits + 1u));  // Colour, tint, brightness and tilt.

    let row = f32(seat.row);
    let number = level_of(row);
    let level = level_at(number);
    let radius = row_radius(row + (build.y - 0.5) * select(0.9, 0.4, number > 0.5));
    let blocks = (f32(seat.number) + 0.2 + 0.6 * build.x) / f32(max(seats_in(seat.row), 1u)) * level.sections;
    let section = floor(blocks);
    let seated = 1.0 - (AISLE + 0.4) * level.sections / (TAU * radius);
    let lap = (section + 0.5 + (blocks - section - 0.5) * seated) / level.sections;

    let lift = wave_at(lap);
    let energy = world.crowd.energy;
    let drift = sway(tick.clock * (8.0 + floor(manner.y * 24.0)) / PERIOD + manner.x * 17.0);
    let phase = world.crowd.frequency_sum + (manner.x - 0.5) * 0.2 + drift * 0.09;
    let stroke = sway(phase);
    let eased = mix(stroke, stroke * (1.5 - 0.5 * stroke * stroke), manner.z);
    let swing = eased * mix(0.3, 1.0, manner.w) * sqrt(energy) * (1.0 - 0.7 * lift);
    let hop = max(sway(2.0 * phase), 0.0) * energy * energy * energy * 0.2 * manner.z + lift * 0.55;
    let shoulders = slope_height(level, row) + 0.33 + 0.24 * build.z + hop;
    let around = turned(lap * TAU) * radius;
    let place = vec3(around.x, shoulders, around.y);
    let offset = place - eye_in_bowl();
    let in_view = view_direction_of(offset);
    let metres = length(offset);
    let nearness = fade(people_reach(), people_reach() * 0.72, metres);
    let shown = select(1.0 - nearness, nearness * fade(0.7, 1.1, metres), near);
    // How far the eye is above the slope of shoulders that this person is on.
    let above = dot(around, offset.xz) / radius * level.rise / ROW_DEPTH - offset.y;
    let absent = seat.row == NONE || fract(build.w * 37.3) >= world.crowd.density;
    if absent || shown <= 0.0 || in_view.z > -0.2 || above < -1.6 || behind_balcony(place + UP * ARM, number) {
        return NO_PIECE;
    }

    // From here on, lengths are on an upright card through the shoulders.
    let hand = select(1.0, -1.0, build.w < 0.25);
    let angle = swing * 0.85 + (taste.w - 0.5) * 0.4 + hand * 0.12;
    let arm = vec2(sway(angle / TAU), sway(angle / TAU + 0.25));
    let lean = swing * 0.05;
    let pivot = vec2(hand * 0.17 + lean, -0.03);
    let wrist = pivot + arm * ARM * (0.8 + 0.25 * build.y + 0.1 * lift);
    // The stick trails the arm, and whips on at the end of the stroke.
    var along = normalize(arm + vec2(arm.y, -arm.x) * (swing * 0.4 - sway(phase + 0.25) * 0.3 * energy * manner.w));
    var middle = wrist + along * (STICK_HALF + 0.04);

    // While one pattern fades to another, people change over one by one.
    let patterns = world.crowd.patterns;
    let hues = pattern_hues(lap, row, section, number) + (taste.x - 0.5) * vec3(0.3, 0.0, 0.15);
    let vote = fract(taste.y * 23.7) * 1.1;
    let planned = select(select(hues.z, hues.y, vote < patterns.x + patterns.y), hues.x, vote < patterns.x);
    let plain = conducted(palette_at(select(taste.x, planned, vote < dot(patterns, vec3(1.0)))));
    let tinted = mix(plain, select(plain.gbr, plain.brg, taste.y < 0.5), abs(taste.y - 0.5) * 0.16);
    // A few are far brighter and paler than the rest, and flash as they turn, which makes a distant crowd glitter.
    let glint = 1.0 + 0.7 * stroke * sqrt(energy) * (manner.y * 2.0 - 1.0);
    let rare = min(0.2 / (1.002 - taste.z), 1.2 + metres * 0.15) * glint;
    let paleness = max(saturate(taste.z * 25.0 - 24.0) * 0.4, lift * 0.22);
    let color = mix(tinted, vec3(1.0, 0.85, 0.7) * largest(plain), paleness);
    let fervour = ardour(lap, row, lift);
    let power = fervour * (0.4 + rare) * clearness(metres) * (1.0 - 0.3 * daytime());

    let pixel = -in_view.z * 2.0 / (view.size.y * view.clip_from_view[1][1]);
    let boost = select(1.0 / sticks_kept(), 1.0, near);
    let girth = STICK_RADIUS * sqrt(boost);
    let spread = sqrt(0.5 * girth * girth + LEAST_BLUR * LEAST_BLUR * pixel * pixel);
    // Seen along a row or across the pit, most sticks are behind other people.
    let unhidden = select(clamp(0.15 + 2.6 * above / metres, 0.15, 1.0), 1.0, near);
    // However far it is blurred, it gives the same light in all.
    let peak = boost * STICK_RADIUS * STICK_HALF * 1.6 / (spread * (STICK_HALF + 1.25 * spread));
    let halo = select(0.0, 0.16, near);
    var half_size = vec2(0.0, STICK_HALF) + 2.6 * spread + halo;
    var shape = vec4(1.0 / spread, halo, 0.0, part);
    var light = vec4(color * power * STICK_GLOW * peak * unhidden * shown, 0.0);
    if part != PIECE_STICK {
        let is_arm = part == PIECE_ARM;
        let half_arm = 0.5 * distance(wrist, pivot);
        along = select(normalize(vec2(lean * 2.0, 1.0)), arm, is_arm);
        middle = select(vec2(lean * 0.6, -0.12), 0.5 * (pivot + wrist), is_arm);
        half_size = select(vec2(0.3, 0.5), vec2(0.07, half_arm + 0.07), is_arm) + pixel;
        shape = vec4(pixel, select(build.x, half_arm, is_arm), manner.y, part);
        light = vec4(mix(plain, mean_color(), 0.4) * fervour, shown);
    }

    let local = corner * half_size;
    let on_card = middle + along * local.y + vec2(along.y, -along.x) * local.x;
    let upward = view_direction_of(UP);
    let up = normalize(upward.xy - in_view.xy * upward.z / in_view.z + vec2(0.0, 0.05));
    let spot = vec3(in_view.xy + up * on_card.y + vec2(up.y, -up.x) * on_card.x, in_view.z);
    return Piece(clip_position_of(spot * world.crowd.scale), vec3(local, 0.0), shape, light, daylight_in_bowl(UP));
}

fn stick_light(at: Piece) -> vec3<f32> {
    let apart = length(vec2(at.local.x, max(abs(at.local.y) - STICK_HALF, 0.0)));
    let spreads = apart * at.shape.x;
    // Nearly a bell curve, which ends at 2.6 spreads.
    let bell = saturate(1.0 - spreads * spreads / 6.76);
    let core = bell * bell * bell;
    let aura = saturate(1.0 - apart / (at.shape.y + 1e-6));
    let white_hot = core * core * core * saturate(at.shape.x * 0.03 - 0.7) * 0.3;
    return at.light.rgb * (core + 0.05 * aura * aura * aura) + largest(at.light.rgb) * white_hot;
}

fn joined(first: f32, second: f32, softness: f32) -> f32 {
    let overlap = max(softness - abs(first - second), 0.0);
    return min(first, second) - overlap * overlap / (4.0 * softness);
}

// A silhouette, edged with the light of the sticks about it. It is not yet multiplied by its alpha.
fn person_color(at: Piece) -> vec4<f32> {
    let here = at.local.xy;
    let size = at.shape.y;
    let up_arm = clamp(here.y, -size, size);
    let fist = length(here - vec2(0.0, size + 0.01)) - 0.04;
    let arm = joined(length(here - vec2(0.0, up_arm)) - 0.039 + 0.055 * up_arm, fist, 0.02);

    let head = length((here - vec2((size - 0.5) * 0.04, 0.3)) * vec2(1.0, 0.84)) - 0.082 - 0.014 * at.shape.z;
    let hair = length(vec2(here.x, here.y - clamp(here.y, 0.1, 0.24))) - select(0.045, 0.088, at.shape.z > 0.62);
    let chest = vec2(abs(here.x) - 0.1 - 0.04 * size, here.y + 0.01 + 0.25 * abs(here.x));
    let trunk = length(max(chest, vec2(0.0))) + min(max(chest.x, chest.y), 0.0) - 0.12;
    let is_arm = at.shape.w == PIECE_ARM;
    let outside = select(joined(joined(head, hair, 0.02), trunk, 0.05), arm, is_arm);

    let rooted = select(fade(-0.5, -0.3, here.y), fade(-size - 0.04, -size + 0.08, here.y), is_arm);
    let height = saturate(select(here.y * 1.7 + 0.35, here.y * 1.8 + 0.45, is_arm));
    let edge = saturate(1.0 + outside / (0.022 + at.shape.x));
    let skin = select(fade(0.14, 0.2, here.y) * size * size, 0.7, is_arm);
    let cloth = mix(clothing(at.shape.z), vec3(0.016, 0.009, 0.006), skin) * (0.25 + 0.75 * height);
    let rim = at.light.rgb * height * height * (0.014 + 0.075 * edge * edge);
    return vec4(cloth * at.daylight * 0.6 + rim, saturate(0.5 - outside / at.shape.x) * rooted * at.light.a);
}

fn clothing(choice: f32) -> vec3<f32> {
    let dyes = fract(choice * vec3(7.0, 19.0, 43.0));
    return 0.002 + 0.016 * dyes.x * dyes.x * mix(vec3(1.0), dyes.yxz * vec3(1.3, 0.7, 1.3), 0.65);
}

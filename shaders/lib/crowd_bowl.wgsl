// The plan of the stadium, and the light and air in it. Lengths are metres at scale 1, from the middle of the floor.
// uses: camera crowd_mesh daylight

const AISLE = 1.5;
// The stands are drawn at the height of the waist, and stand in for the mass of bodies below it.
const WAIST = 0.95;

const PIECE_STICK = 0.0;
const PIECE_ARM = 1.0;
const PIECE_BODY = 2.0;
const PIECE_SEATS = 3.0;
const PIECE_WALL = 4.0;
const PIECE_FLOOR = 5.0;
const PIECE_MIST = 6.0;
const PIECE_GLOW = 7.0;

// A corner of a quad. What `local` and `shape` hold depends on the piece, whose kind is `shape.w`.
struct Piece {
    @builtin(position) position: vec4<f32>,
    @location(0) local: vec3<f32>,
    @location(1) @interpolate(flat) shape: vec4<f32>,
    @location(2) light: vec4<f32>,  // What it gives off, or the crowd's light on it; and its opacity.
    @location(3) daylight: vec3<f32>,
}

const NO_PIECE = Piece(NOWHERE, vec3(0.0), vec4(0.0), vec4(0.0), vec3(0.0));

// The pit, which is level 0, or a tier.
struct Level { first_row: f32, rows: f32, base: f32, rise: f32, sections: f32 }

fn eye_in_bowl() -> vec3<f32> {
    return (view.eye - world.crowd.place) / world.crowd.scale;
}

fn clip_from_bowl(place: vec3<f32>) -> vec4<f32> {
    return clip_position_of(view_direction_of(place - eye_in_bowl()) * world.crowd.scale);
}

fn row_radius(row: f32) -> f32 {
    return front_radius() + row * ROW_DEPTH;
}

fn wall_height() -> f32 {
    return 0.5 + world.crowd.rows * 0.028;
}

fn level_of(row: f32) -> f32 {
    return max(floor((row + 0.5 - world.crowd.pit_rows) / world.crowd.tier_rows) + 1.0, 0.0);
}

// Each tier is steeper than the one below, so from the floor none hides another.
fn level_at(number: f32) -> Level {
    const RISE = 0.4;
    const STEEPER = 0.09;
    let below = max(number - 1.0, 0.0);
    let seated = min(number, 1.0);
    let first_row = seated * world.crowd.pit_rows + below * world.crowd.tier_rows;
    let climbed = world.crowd.tier_rows * below * (RISE + STEEPER * 0.5 * (below - 1.0));
    let walls = (number - f32(world.crowd.pit_rows < 0.5)) * wall_height();
    // A power of two times 6, so that sections end where the stands' segments do.
    let doubled = bitcast<f32>(bitcast<u32>(row_radius(first_row) * 0.115) & 0x7f800000u);
    return Level(
        first_row, select(world.crowd.pit_rows, world.crowd.tier_rows, number > 0.5), climbed + max(walls, 0.0),
        seated * (RISE + STEEPER * below), 6.0 * clamp(doubled, 1.0, 16.0),
    );
}

// The height of the waists in a row, which need not be a whole one.
fn slope_height(level: Level, row: f32) -> f32 {
    return level.base + (row - level.first_row) * level.rise + WAIST;
}

// The top of the back wall, as a radius and a height.
fn rim_edge() -> vec2<f32> {
    let row = world.crowd.rows - 0.5;
    return vec2(row_radius(row), slope_height(level_at(level_of(row - 0.5)), row) + wall_height() + 1.6);
}

// 0 at night or with no sky, and 1 in full sun.
fn daytime() -> f32 {
    return fade(0.08, 0.5, largest(sky_graded(world.sky.zenith)));
}

// The building and the clothes are dark for the night's sake, so the sun has to count for more on them.
fn daylight_in_bowl(normal: vec3<f32>) -> vec3<f32> {
    return daylight_on(normal) * (1.0 + 2.2 * daytime());
}

// How much of a pixel `blur` wide is on a stripe, at `apart` from its middle.
fn stripe(apart: f32, half_width: f32, blur: f32) -> f32 {
    return saturate((min(apart + 0.5 * blur, half_width) - max(apart - 0.5 * blur, -half_width)) / blur);
}

// Close to the sine of so many turns, for far less work.
fn sway(turns: f32) -> f32 {
    let share = 1.0 - 2.0 * fract(turns);
    return 4.0 * share * (1.0 - abs(share));
}

// How far the wave has lifted those who are `lap` of the way round.
fn wave_at(lap: f32) -> f32 {
    let behind = fract(world.crowd.wave_rate_sum - lap + 0.5) - 0.5;
    return world.crowd.wave * fade(0.075, 0.0, abs(behind));
}

fn palette_at(turns: f32) -> vec3<f32> {
    let apart = abs(fract(turns - vec3(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5);
    let weights = saturate(1.5 - 6.0 * apart);
    return world.crowd.first * weights.x + world.crowd.second * weights.y + world.crowd.third * weights.z;
}

fn conducted(color: vec3<f32>) -> vec3<f32> {
    return mix(color, vec3(world.crowd.red, world.crowd.green, world.crowd.blue), world.crowd.tint);
}

// Where in the palette each pattern puts a place: the sweep, the sections and the ripples.
fn pattern_hues(lap: f32, row: f32, section: f32, level: f32) -> vec3<f32> {
    let outward = row / world.crowd.rows;
    let swings = world.crowd.frequency_sum;
    return vec3(2.0 * lap + 0.55 * outward - swings / 32.0, (section + 2.0 * level) / 3.0, outward - swings / 4.0);
}

// Whether a tier that the eye is behind hides a place on the level `number`, further in.
fn behind_balcony(place: vec3<f32>, number: f32) -> bool {
    let eye = eye_in_bowl();
    let row = (length(eye.xz) - front_radius()) / ROW_DEPTH;
    let own = level_of(min(row, world.crowd.rows - 1.0));
    let next = level_at(number + 1.0);
    let last = level_at(own);
    let radii = row_radius(-0.5) + vec2(next.first_row, last.first_row) * ROW_DEPTH;
    let sight = eye - place;
    let squared = dot(sight.xz, sight.xz) + 1e-6;
    let outward = dot(place.xz, sight.xz);
    let room = max(radii * radii - dot(place.xz, place.xz), vec2(0.0));
    let crossings = (sqrt(outward * outward + squared * room) - outward) / squared;
    // From underneath, the stands are not drawn, and so hide nothing.
    let beneath = row < world.crowd.rows - 0.5 && eye.y < slope_height(last, row);
    return own > number && !beneath && any(place.y + sight.y * crossings < vec2(next.base, last.base) + WAIST);
}

fn mean_color() -> vec3<f32> {
    return conducted((world.crowd.first + world.crowd.second + world.crowd.third) / 3.0);
}

// How brightly the sticks burn `lap` of the way round: they pulse with the beat, and flare in the wave.
fn ardour(lap: f32, row: f32, lift: f32) -> f32 {
    let outward = row / world.crowd.rows;
    let beat = sway(2.0 * world.crowd.frequency_sum - outward) * 0.2 * world.crowd.energy * tick.strobe;
    let swell = sway(5.0 * lap - outward + tick.clock * (24.0 / PERIOD)) * 0.35;
    return world.crowd.intensity * (1.0 + beat + swell - 0.45 * world.crowd.wave + 4.0 * lift);
}

// The share of light that gets through so much air. A larger stadium has clearer air, or its far side would be lost.
fn clearness(metres: f32) -> f32 {
    let span = row_radius(world.crowd.rows) + 25.0;
    return 1.0 / (1.0 + world.crowd.haze * 0.45 * min(metres / span, 3.0));
}

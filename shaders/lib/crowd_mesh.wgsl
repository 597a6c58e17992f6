// The size of the crowd's one draw, which is a list of quads: the stands, the lights, the far sticks, the people
// near the eye, and the outer wall.

const ROW_DEPTH = 0.86;
const MORE_SEATS = 9u;  // In each row than in the one before it.
const SEAT_WIDTH = TAU * ROW_DEPTH / f32(MORE_SEATS);
const BOWL_SEGMENTS = 96u;
const BOWL_LEVELS = 5u;  // The pit, and at most four tiers.
// The floor, a wall and a slope for each level, the back wall, and the lit air above it.
const BOWL_QUADS = (2u * BOWL_LEVELS + 3u) * BOWL_SEGMENTS;
const SEARCHLIGHTS = 12u;
const SPOTLIGHTS = 6u;
const LAMPS = SEARCHLIGHTS + SPOTLIGHTS;
const LIGHT_QUADS = 2u * LAMPS + 1u;
const PERSON_QUADS = 3u;
// Adapters are slow at tiny instances, so a strip is many quads, joined by repeating their first and last corners.
const STRIP_QUADS = 64u;

// The share of the far sticks that the tier keeps. A small crowd is cheap, and would look bare if thinned.
fn sticks_kept() -> f32 {
    return min(max(tick.density, 3000.0 / world.crowd.count), 1.0);
}

fn far_sticks() -> u32 {
    return u32(world.crowd.count * sticks_kept());
}

// People are drawn within this distance of the eye.
fn people_reach() -> f32 {
    return 9.0 + 8.0 * tick.density;
}

fn front_radius() -> f32 {
    return world.crowd.front_seats * SEAT_WIDTH / TAU;
}

// The most seats of one row that can be within reach, and the most rows on one side of the eye.
fn people_window() -> vec2<u32> {
    let arc = select(PI, TAU, front_radius() < people_reach()) * people_reach() / SEAT_WIDTH + 4.0;
    return vec2<u32>(vec2(arc, min(people_reach() / ROW_DEPTH + 2.0, world.crowd.rows)));
}

fn people_quads() -> u32 {
    return people_window().x * 3u * people_window().y * PERSON_QUADS;
}

// The vertices of a triangle strip, and how many strips.
fn crowd_draw() -> vec2<u32> {
    let quads = BOWL_QUADS + LIGHT_QUADS + far_sticks() + people_quads() + BOWL_SEGMENTS;
    return vec2(6u * STRIP_QUADS, (quads + STRIP_QUADS - 1u) / STRIP_QUADS);
}

// Where the swarm is, and the two grids that its light is summed into. Its places are in radii from its centre.
//
// A cell has a sum for each of the palette's colours. The sharp grid shows grains one by one; the haze grid after it
// is coarser, and blends them into a glow.
// uses: camera swarm_waves

// A grain adds its share of this, times at most MAX_GRAIN_GAIN. The shares come to under 2, so no sum can wrap.
const SWARM_LIGHT = 67108864.0;
const MAX_GRAIN_GAIN = 28.0;

fn swarm_radius() -> f32 {
    return max(world.swarm.radius * world.swarm.scale, 1e-4);
}

// Leans a point of a shape toward +Z, or with `sense` -1 back again.
fn leaned(point: vec3<f32>, sense: f32) -> vec3<f32> {
    return vec3(point.x, rotated(point.yz, stir.lean * vec2(1.0, sense)));
}

// The distance at which a grain has its usual weight.
fn swarm_distance() -> f32 {
    return max(distance(world.swarm.place, view.eye), swarm_radius());
}

// How many cells of the sharp grid a radius spans there.
fn swarm_span() -> f32 {
    return 0.5 * view.size.y * view.clip_from_view[1][1] * swarm_radius() / (swarm_distance() * f32(stir.cell));
}

// In sharp cells: wide enough to hold a crowd of grains.
fn haze_side() -> f32 {
    return max(11.0 * swarm_span() * inverseSqrt(f32(max(stir.count, 1u))), 2.0);
}

// Where a cell of the haze grid is kept, for a sharp grid of this size. It has a margin of one cell.
fn haze_texel(grid: vec2<i32>, cell: vec2<i32>) -> vec2<i32> {
    return vec2(cell.x + (cell.y & 1) * (grid.x >> 1u), grid.y + (cell.y >> 1u));
}

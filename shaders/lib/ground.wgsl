// The room's ground: its heightfield, or else the plane y = 0. protocol/heightfield.py has the same rule.

// The height at a level position, and how fast it climbs along x and along z.
fn ground_at(place: vec2<f32>) -> vec3<f32> {
    let wanted = (place - terrain.origin.xz) / terrain.spacing;
    let inside = clamp(wanted, vec2(0.0), terrain.cells);
    let cell = min(floor(inside), terrain.cells - 1.0);
    // A texel holds its cell's four corners. The far triangle is the near one turned round.
    let corners = textureLoad(heights, vec2<i32>(cell), 0);
    let share = inside - cell;
    let is_far = share.x + share.y > 1.0;
    let triangle = select(corners.xyz, corners.wzy, is_far);
    let climb = triangle.yz - triangle.x;
    let slope = select(climb, -climb, is_far) * vec2<f32>(wanted == inside) / terrain.spacing;
    return vec3(terrain.origin.y + triangle.x + dot(climb, select(share, 1.0 - share, is_far)), slope);
}

fn normal_of_slope(slope: vec2<f32>) -> vec3<f32> {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

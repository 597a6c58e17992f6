// The inside of a box, for what is painted onto the scene from its depth.

// One of 36 vertices, from -1 to 1.
fn box_corner(index: u32) -> vec3<f32> {
    let face = index / 6u;
    let side = f32(face & 1u) * 2.0 - 1.0;
    let corner = vec3((quad_corner(index) * 2.0 - 1.0) * vec2(side, 1.0), side);
    return select(select(corner, corner.zxy, face / 2u == 1u), corner.yzx, face / 2u == 2u);
}

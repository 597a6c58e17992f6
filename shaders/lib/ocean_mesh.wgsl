// The size of the ocean's one draw.

// The vertices of a triangle strip, and how many strips.
fn ocean_draw() -> vec2<u32> {
    return vec2(4u, 1u);
}

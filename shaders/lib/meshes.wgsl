// The sizes of the meshes that vertex shaders make up, which the plan needs for its draw commands.

const STRIP_SEGMENTS = 64u;
const SHELL_SIDES = 36u;
const SHELL_RINGS = 14u;
const SOLID_SIDES = 9u;
const SOLID_RINGS = 6u;

const STRIP_VERTICES = 2u * (STRIP_SEGMENTS + 1u);
const SHELL_VERTICES = 2u * (SHELL_SIDES + 1u) * SHELL_RINGS;
const SOLID_VERTICES = 2u * (SOLID_SIDES + 1u) * SOLID_RINGS;

// The side (0 to `sides`) and ring of a vertex in one triangle strip that winds up a tube. Each band ends
// on the point where the next begins, so the triangles between them have no area.
fn tube_vertex(index: u32, sides: u32) -> vec2<u32> {
    return vec2(index / 2u % (sides + 1u), index / 2u / (sides + 1u) + (index & 1u));
}

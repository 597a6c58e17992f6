// The sizes of the meshes that vertex shaders make up, which the plan needs for its draw commands.

const STRIP_SEGMENTS = 64u;
const SHELL_SIDES = 28u;
const SHELL_RINGS = 12u;
const SOLID_SIDES = 9u;
const SOLID_RINGS = 6u;

const STRIP_VERTICES = 2u * (STRIP_SEGMENTS + 1u);
const SHELL_VERTICES = 6u * SHELL_SIDES * SHELL_RINGS;
const SOLID_VERTICES = 6u * SOLID_SIDES * SOLID_RINGS;

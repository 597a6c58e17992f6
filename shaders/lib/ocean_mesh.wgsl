// The ocean's grid: nested squares about the eye, each with cells twice as wide as the last, and a strip for each row.
// Vertices keep to a lattice that is fixed in the world, so the surface does not swim as the eye moves.

const OCEAN_LEVELS = 4u;

// From the middle of a square to its side. It is a multiple of 4, so that each square ends on the next one's lattice.
fn ocean_cells() -> u32 {
    return 4u * u32(4.5 + 12.0 * tick.density);
}

// The width of the finest cells: about a 28th of a wave, and a whole fraction of REFERENCE_GRID.
fn ocean_cell() -> f32 {
    let halvings = round(log2(REFERENCE_GRID * max(world.ocean.frequency, 0.05) * 28.0 / TAU));
    return REFERENCE_GRID / f32(1u << u32(halvings));
}

// The vertices of a triangle strip, and how many strips.
fn ocean_draw() -> vec2<u32> {
    return vec2(2u * (2u * ocean_cells() + 1u), 2u * ocean_cells() * OCEAN_LEVELS);
}

// A vertex's level position, and the share of the waves' height that cells so far out can carry.
fn ocean_node(index: u32, strip: u32, eye: vec3<f32>) -> vec3<f32> {
    let cells = f32(ocean_cells());
    let level = strip / (2u * ocean_cells());
    let cell = ocean_cell() * f32(1u << level);
    let middle = 2.0 * round(eye.xz / cell * 0.5);
    let corner = middle - cells + vec2(f32(index / 2u), f32(strip % (2u * ocean_cells())));
    var node = corner + vec2(0.0, f32(index & 1u));

    // Where the finer square lies, the strip shrinks to a point at either side, and so covers nothing.
    let hole = round(eye.xz / cell);
    let from_hole = corner - hole;
    if level > 0u && abs(from_hole.x) < cells * 0.5 && abs(from_hole.y + 0.5) < cells * 0.5 {
        node = vec2(hole.x, corner.y) + select(vec2(cells * 0.5, 0.0), vec2(-cells * 0.5, 1.0), from_hole.x < 0.0);
    }

    // Toward a square's side, odd vertices slide onto even ones, so that it meets the next without a crack.
    let from_eye = abs(node - eye.xz / cell);
    let outermost = level == OCEAN_LEVELS - 1u;
    let merged = fade(cells * 0.75, cells - 1.5, max(from_eye.x, from_eye.y)) * f32(!outermost);
    var place = (node - 2.0 * fract(node * 0.5) * merged) * cell;

    let reach = (cells - 3.0) * ocean_cell() * f32(1u << (OCEAN_LEVELS - 1u));
    let carried = fade(reach, reach * 0.45, distance(place, eye.xz));
    // The rim is thrown so far out that it is within a pixel of the horizon.
    if outermost && any(abs(node - middle) == vec2(cells)) {
        place += (node - middle) / cells * (2e4 + 3e3 * abs(eye.y - world.ocean.place.y));
    }
    return vec3(place, carried);
}

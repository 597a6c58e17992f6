// The meshes of solids, each made from a seed. All but rocks stand on y = 0 and are 1 long.
// uses: meshes

// A boulder is roundish; a `chipped` piece is a jagged slab.
fn rock_point(seed: u32, side: u32, ring: u32, chipped: f32) -> vec3<f32> {
    let at_pole = ring == 0u || ring == SOLID_RINGS;
    let jitter = chance3(seed, 40u + ring * SOLID_SIDES + select(side, 0u, at_pole)) - 0.5;
    let latitude = turned(PI * (f32(ring) + select(jitter.x * 0.5, 0.0, at_pole)) / f32(SOLID_RINGS));
    let around = turned(TAU * (f32(side) + f32(ring) * 0.5 + jitter.y * 0.5) / f32(SOLID_SIDES)) * latitude.y;
    let proportions = (0.85 + 0.2 * chance3(seed, 39u)) * mix(vec3(1.0), vec3(1.45, 0.5, 0.9), chipped);
    return vec3(around.x, -latitude.x, around.y) * (1.0 + jitter.z * mix(0.3, 0.7, chipped)) * proportions;
}

// The radius and height of rings 1 to 5, and then the heights of the two poles.
struct Lathe { rings: array<vec2<f32>, 5>, poles: vec2<f32>, sides: u32, thickness: f32, rough: f32 }

fn lathe_of(kind: u32) -> Lathe {
    switch kind {
        case SOLIDS_CRYSTAL: {
            let rings = array(vec2(0.1, 0.0), vec2(0.125, 0.3), vec2(0.115, 0.56), vec2(0.09, 0.66), vec2(0.0, 1.0));
            return Lathe(rings, vec2(-0.25, 1.0), 6u, 1.0, 0.0);
        }
        case SOLIDS_SPIKE: {
            let rings = array(vec2(0.22, 0.0), vec2(0.18, 0.2), vec2(0.13, 0.42), vec2(0.09, 0.62), vec2(0.045, 0.82));
            return Lathe(rings, vec2(-0.25, 1.0), 6u, 0.85, 0.5);
        }
        case SOLIDS_SLAB: {
            let rings = array(vec2(0.24, 0.0), vec2(0.27, 0.08), vec2(0.26, 0.5), vec2(0.25, 0.92), vec2(0.2, 1.0));
            return Lathe(rings, vec2(0.0, 1.0), 4u, 0.42, 0.07);
        }
        case SOLIDS_BLADE: {
            let rings = array(vec2(0.02, 0.0), vec2(0.02, 0.16), vec2(0.15, 0.19), vec2(0.05, 0.21), vec2(0.04, 0.86));
            return Lathe(rings, vec2(-0.03, 1.0), 4u, 0.45, 0.0);
        }
        case SOLIDS_ROD: {
            let rings = array(vec2(0.058, 0.0), vec2(0.06, 0.03), vec2(0.06, 0.5), vec2(0.06, 0.97), vec2(0.052, 1.0));
            return Lathe(rings, vec2(0.0, 0.99), 9u, 1.0, 0.1);
        }
        default: {
            let rings = array(vec2(0.24, 0.0), vec2(0.06, 0.1), vec2(0.05, 0.66), vec2(0.24, 0.78), vec2(0.34, 1.0));
            return Lathe(rings, vec2(0.0, 0.9), 9u, 1.0, 0.0);
        }
    }
}

fn lathe_point(kind: u32, seed: u32, side: u32, ring: u32) -> vec3<f32> {
    var lathe = lathe_of(kind);
    let at_pole = ring == 0u || ring == SOLID_RINGS;
    let outline = select(lathe.rings[clamp(ring, 1u, 5u) - 1u], vec2(0.0, lathe.poles[min(ring, 1u)]), at_pole);
    let edge = min(side, lathe.sides) % lathe.sides; // The mesh's spare sides fold away to nothing.
    // A crystal's faces are flat, so each edge is moved whole.
    let grown = f32(kind == SOLIDS_CRYSTAL);
    let by_edge = (chance3(seed, 40u + edge) - 0.5) * grown;
    let jitter = (chance3(seed, 50u + ring * SOLID_SIDES + edge) - 0.5) * lathe.rough * f32(!at_pole);
    let turn = (f32(edge) + by_edge.x * 0.5 + jitter.x + 0.5 * f32(kind == SOLIDS_SLAB)) / f32(lathe.sides);
    let around = turned(TAU * turn) * outline.x * (1.0 + jitter.z + grown * (0.5 * chance(seed, 39u) - 0.2));
    let height = outline.y + by_edge.y * 0.2 * f32(ring == 3u || ring == 4u) + jitter.y * 0.25 * outline.y;
    let point = vec3(around.x, height, around.y * lathe.thickness);
    // A level blade stands on its edge.
    return select(point, vec3(-point.z, point.y, point.x), kind == SOLIDS_BLADE);
}

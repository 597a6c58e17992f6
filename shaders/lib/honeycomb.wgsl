// Tiles a sphere with hexagons, and twelve pentagons, by laying a lattice on each face of an icosahedron.

const GOLDEN = 1.618034;

// A cell's middle, and how far inside its border a point is, from 0 to 0.5.
struct Cell { middle: vec3<f32>, inside: f32 }

fn weights_in(corners: mat3x3<f32>, direction: vec3<f32>) -> vec3<f32> {
    let weights = direction * mat3x3(
        cross(corners[1], corners[2]), cross(corners[2], corners[0]), cross(corners[0], corners[1]),
    );
    return weights / (weights.x + weights.y + weights.z);
}

fn cell_at(direction: vec3<f32>, divisions: f32) -> Cell {
    // One octant holds a whole face and halves of its three neighbours.
    let folded = abs(direction);
    var corners = mat3x3(vec3(0.0, 1.0, GOLDEN), vec3(1.0, GOLDEN, 0.0), vec3(GOLDEN, 0.0, 1.0));
    let first = weights_in(corners, folded);
    corners[0] = select(corners[0], vec3(GOLDEN, 0.0, -1.0), first.x < 0.0);
    corners[1] = select(corners[1], vec3(0.0, -1.0, GOLDEN), first.y < 0.0);
    corners[2] = select(corners[2], vec3(-1.0, GOLDEN, 0.0), first.z < 0.0);

    let place = weights_in(corners, folded) * divisions;
    var nearest = round(place);
    let error = abs(nearest - place);
    let worst = vec2<f32>(vec2(error.x >= error.y && error.x >= error.z, error.y > error.x && error.y >= error.z));
    nearest += vec3(worst, 1.0 - worst.x - worst.y) * (divisions - nearest.x - nearest.y - nearest.z);
    let off = place - nearest;
    let middle = normalize(corners * nearest) * select(vec3(-1.0), vec3(1.0), direction >= vec3(0.0));
    return Cell(middle, 0.5 - 0.5 * largest(abs(off - off.yzx)));
}

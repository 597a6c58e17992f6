// Lists the sprites of each route in slot order, and writes the two draw commands.
//
// Appending with an atomic counter would be simpler, but half-float blending rounds differently in each
// order, so the same frame would not come out the same twice.

const THREADS = 64u;

// Sharp and soft sprites: in this thread's own word of marks, then in its share of the earlier groups'.
var<workgroup> counts: array<vec4<u32>, THREADS>;

fn marks_in(word: u32) -> vec2<u32> {
    let inside = 32u * word < MAX_PARTICLES;
    return select(vec2(0u), vec2(marks[2u * word], marks[2u * word + 1u]), inside);
}

@compute @workgroup_size(THREADS)
fn compute(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(local_invocation_index) thread: u32,
    @builtin(workgroup_id) group: vec3<u32>,
) {
    let own = marks_in(id.x);
    var earlier = vec2(0u);
    for (var other = 0u; other < group.x; other++) {
        earlier += countOneBits(marks_in(other * THREADS + thread));
    }
    counts[thread] = vec4(countOneBits(own), earlier);
    workgroupBarrier();

    var next = vec2(0u);
    for (var other = 0u; other < THREADS; other++) {
        next += counts[other].zw + counts[other].xy * u32(other < thread);
    }
    // The two lists grow toward each other from the ends of one array.
    for (var left = own.x | own.y; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let soft_bit = (own.y >> bit) & 1u;
        order[select(next.x, MAX_PARTICLES - 1u - next.y, soft_bit == 1u)] = 32u * id.x + bit;
        next += vec2(1u - soft_bit, soft_bit);
    }
    if id.x == (max(summary.pools[POOL_PARTICLES].slots, 1u) - 1u) / 32u {
        // The soft draw starts past the sharp one's vertices, which is how the vertex shader tells them apart.
        routed[0] = vec4(6u * next.x, 1u, 0u, 0u);
        routed[1] = vec4(6u * next.y, 1u, 6u * MAX_PARTICLES, 0u);
    }
}

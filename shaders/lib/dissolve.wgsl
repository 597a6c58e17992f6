// How a dissolve eats a body. The stage cuts its actors by it, and a coat draws the burning edge from it.

// Smooth noise from 0 to 1, with a bump in each unit cell.
fn lumps(point: vec3<f32>) -> f32 {
    let cell = bitcast<vec3<u32>>(vec3<i32>(floor(point)));
    let share = smoothstep(vec3(0.0), vec3(1.0), fract(point));
    let corners = dot(cell, vec3(1u, 157u, 7919u)) + vec4(0u, 1u, 157u, 158u);
    let square = mix(corner_heights(corners), corner_heights(corners + 7919u), share.z);
    let edge = mix(square.xy, square.zw, share.y);
    return mix(edge.x, edge.y, share.x);
}

fn corner_heights(corners: vec4<u32>) -> vec4<f32> {
    let bits = corners * 0x9e3779b1u;
    return vec4<f32>(((bits ^ (bits >> vec4(15u))) * 0x85ebca6bu) >> vec4(8u)) / 16777216.0;
}

// A point is gone once the share that is eaten passes this, which is always strictly between 0 and 1.
// `local` is measured from the feet, along the world's axes.
fn dissolve_field(local: vec3<f32>, height: f32) -> f32 {
    let point = local / height;
    let noise = 0.7 * lumps(point * 9.0) + 0.3 * lumps(point.zxy * 27.0);
    return 0.01 + 0.72 * saturate(1.0 - point.y / 1.03) + 0.26 * saturate(noise * 1.6 - 0.3);
}

// How much a dissolve coat has eaten. The body comes back as the coat ages.
fn eaten_by(coat: Instance) -> f32 {
    return within(layers[coat.layer].run, coat.progress) * (1.0 - coat.aged);
}

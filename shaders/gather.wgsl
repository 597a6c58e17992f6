// Adds the soft layer and the splat grid into the sharp layer.
// uses: camera fullscreen splat

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

// One of the four soft texels round a pixel, weighted down if it was drawn against another surface.
struct Tap { sum: vec4<f32>, weight: f32 }

fn tap(texel: vec2<i32>, nearness: f32, depth: f32) -> Tap {
    let inside = clamp(texel, vec2(0), vec2<i32>(textureDimensions(soft)) - 1);
    let mismatch = abs(distance_at(inside * i32(view.soft_divisor)) - depth) / depth;
    let weight = (nearness + 1e-3) / (1.0 + min(mismatch * mismatch * 2500.0, 1e4));
    return Tap(textureLoad(soft, inside, 0) * weight, weight);
}

@fragment
fn fragment(at: Covering) -> @location(0) vec4<f32> {
    let depth = max(distance_at(vec2<i32>(at.pixel.xy)), 1e-3);
    let point = at.pixel.xy / f32(view.soft_divisor) - 0.5;
    let corner = vec2<i32>(floor(point));
    let far = fract(point);
    let near = 1.0 - far;
    let a = tap(corner, near.x * near.y, depth);
    let b = tap(corner + vec2(1, 0), far.x * near.y, depth);
    let c = tap(corner + vec2(0, 1), near.x * far.y, depth);
    let d = tap(corner + vec2(1, 1), far.x * far.y, depth);

    let first = splat_index(vec2<u32>(at.pixel.xy) >> vec2(view.splat_shift));
    var specks = vec3<f32>(vec3(splats[first], splats[first + 1u], splats[first + 2u])) / SPLAT_UNIT;
    specks *= min(1.0, 1e4 / max(largest(specks), 1.0));
    return (a.sum + b.sum + c.sum + d.sum) / (a.weight + b.weight + c.weight + d.weight) + vec4(specks, 0.0);
}

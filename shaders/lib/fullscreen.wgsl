// One triangle that covers the target.

struct Covering { @builtin(position) pixel: vec4<f32>, @location(0) @interpolate(linear) uv: vec2<f32> }

fn covering(index: u32) -> Covering {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Covering(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

// Lays a window's panel and scrub bar over the target: a quad for each rounded box or stencil.

struct Laid {
    @builtin(position) pixel: vec4<f32>,
    @location(0) offset: vec2<f32>,  // In pixels, from the patch's top left.
    @location(1) @interpolate(flat) color: vec4<f32>,
    @location(2) @interpolate(flat) shape: vec3<f32>,  // Width, height and radius.
    @location(3) @interpolate(flat) stencil: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Laid {
    let row = patches[index / 6u];
    let corner = vec2<f32>((vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u));
    // A pixel to spare all round, for the soft edge. An unused row gets no area.
    let offset = (corner * (row.bounds.zw + 2.0) - 1.0) * f32(row.color.a > 0.0);
    let share = (row.bounds.xy + offset) / max(row.window, vec2(1.0));
    let color = vec4(row.color.rgb / 255.0, 1.0) * row.color.a;
    let pixel = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
    return Laid(pixel, offset, color, vec3(row.bounds.zw, row.radius), row.stencil);
}

@fragment
fn fragment(at: Laid) -> @location(0) vec4<f32> {
    let middle = at.shape.xy / 2.0;
    let radius = min(at.shape.z, min(middle.x, middle.y));
    let beyond = abs(at.offset - middle) - middle + radius;
    let outside = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    let inked = textureLoad(source, vec2<u32>(max(at.stencil + at.offset, vec2(0.0))), 0).r;
    return at.color * saturate(0.5 - outside) * select(inked, 1.0, at.stencil.x < 0.0);
}

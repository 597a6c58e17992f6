// Copies a panel of premultiplied text onto the top left of the target.
// uses: fullscreen

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> @location(0) vec4<f32> {
    let pixel = vec2<u32>(at.pixel.xy);
    let size = textureDimensions(source);
    return textureLoad(source, min(pixel, size - 1u), 0) * f32(all(pixel < size));
}

// Lays the effects and their bloom over the lit scene, and encodes the result for display.
// uses: fullscreen material

const BLOOM = 0.12;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

fn displayed(color: vec4<f32>, pixel: vec2<f32>) -> vec4<f32> {
    let light = saturate(color.rgb);
    let encoded = select(1.055 * pow(light + 1e-9, vec3(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3(0.0031308));
    // Under half a level of dither hides banding, and leaves exact values as they are.
    let dither = (fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
    // On a transparent background, light has to bring the alpha that carries it.
    return vec4(encoded + dither, saturate(max(color.a, largest(encoded))));
}

// As on film, faint light is richer and fierce light paler, which keeps the shading that the cap would flatten.
// The shift is bounded, so no amount of fire turns white.
fn developed(light: vec3<f32>) -> vec3<f32> {
    let peak = max(largest(light), 1e-6);
    let shade = pow(light / peak + 1e-9, vec3(1.3 - 0.55 * peak / (peak + 1.2)));
    return peak * mix(shade, vec3(1.0), 0.07 * fade(1.0, 8.0, peak));
}

@fragment
fn fragment(at: Covering) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(at.pixel.xy);
    let scene = finite(textureLoad(source, pixel, 0));
    let effects = mixed(finite(textureLoad(glow, pixel, 0)));
    // Less of it falls on dense things, or it would flatten their shading.
    let halo = textureSampleLevel(bloom0, clamped, at.uv, 0.0).rgb * BLOOM * view.bloom * (1.0 - 0.7 * effects.a);
    let behind = scene * (1.0 - effects.a);
    // Light fills only the room that the scene leaves, so the sum never clips.
    let color = behind.rgb + saturate(1.0 - behind.rgb) * capped(developed(effects.rgb + halo));
    return displayed(vec4(color, behind.a + effects.a), at.pixel.xy);
}

@fragment
fn plain(at: Covering) -> @location(0) vec4<f32> {
    return displayed(finite(textureLoad(source, vec2<i32>(at.pixel.xy), 0)), at.pixel.xy);
}

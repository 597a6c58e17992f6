// How an arena is lit: more dimly than the actors, so that they and the effects stand out against it.
// uses: sunlit_paving

// In a transparent picture it is clear, and only its depth remains.
fn arena_lit(paint: vec3<f32>, glow: vec3<f32>, normal: vec3<f32>, from_eye: vec3<f32>, uv: vec2<f32>) -> vec4<f32> {
    const KEY = normalize(vec3(-0.55, 0.6, 0.58));
    let ray = normalize(from_eye);
    let metres = length(from_eye);
    // Nothing casts shadows, so this is all that tells one shaded face from the next.
    let fill = 0.65 + 0.3 * normal.y + 0.3 * saturate(-dot(normal, ray)) + 0.12 * dot(normal, KEY);
    if world.sky.present == 0u {
        let light = vec3(0.034, 0.042, 0.064) * fill + vec3(0.085, 0.085, 0.1) * saturate(dot(normal, KEY));
        // Through less haze than the floor, or the far side of a large arena would be lost.
        return staged(hazed(mix(paint * light, vec3(1.0), glow), metres * 0.45), uv);
    }
    let sun = luminary();
    let direct = sun.color * fade(-0.05, 0.8, dot(normal, sun.toward));
    let lit = paint * (daylight_on(normal) * fill * 0.075 + direct * 0.4);
    return vec4(sky_hazed(mix(lit, vec3(1.0), glow), ray, metres), 1.0) * f32(view.transparent == 0u);
}

// What built-in figures and loaded models share: the stage's light, and being eaten by a dissolve.
// uses: camera dissolve

// `wear` is the feet, from the eye, and the height of the body that is being eaten.
fn is_eaten(in_view: vec3<f32>, wear: vec4<f32>, eaten: f32) -> bool {
    return dissolve_field(world_direction_of(in_view) - wear.xyz, wear.w) < eaten;
}

fn wear_from_eye(figure: Figure) -> vec4<f32> {
    return vec4(figure.worn_at - view.eye, figure.worn_height);
}

// `paint` is a colour and a gloss, which is below zero for what shines by itself. Directions are in view space.
fn stage_lit(paint: vec4<f32>, normal_in_view: vec3<f32>, ray: vec3<f32>) -> vec3<f32> {
    const KEY = vec3<f32>(-0.3, 0.72, 0.626);
    let normal = world_direction_of(normal_in_view);
    let mirrored = world_direction_of(reflect(ray, normal_in_view));
    let facing = saturate(-dot(normal_in_view, ray));
    let gloss = saturate(paint.w);
    let key = fade(-0.15, 0.95, dot(normal, KEY)) * vec3(0.38, 0.36, 0.35) * (1.0 - 0.45 * gloss);
    let fill = (0.06 + 0.04 * normal.y + 0.06 * facing) * vec3(0.8, 0.92, 1.25);
    let glint = fade(0.86, 0.98, dot(mirrored, KEY)) * 0.55 + fade(0.0, 0.35, mirrored.y) * 0.12;
    let grazing = 1.0 - facing;
    let rim = vec3(0.07, 0.1, 0.17) * grazing * grazing * grazing * saturate(0.6 + normal.y);
    return paint.rgb * select(key + fill + glint * gloss, vec3(0.4 + 0.6 * facing), paint.w < 0.0) + rim;
}

// Lights the host's scene with the effects' lights, knowing only its colour and depth.
// uses: camera fullscreen material surface

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

@fragment
fn fragment(at: Covering) -> Surface {
    let pixel = vec2<i32>(at.pixel.xy);
    let scene = finite(textureLoad(source, pixel, 0));
    let here = scene_position_at(pixel);
    let normal = world_direction_of(scene_normal_at(pixel, here));
    let offset = world_direction_of(here);

    // A surface's colour stands in for its albedo, evened out so that dark scenes still take light.
    let albedo = scene.rgb / (dot(scene.rgb, vec3(0.3, 0.5, 0.2)) + 0.06);
    let neutral = mix(albedo, vec3(dot(albedo, vec3(0.333))), 0.45);
    let light = light_on(view.eye + offset, normal, -normalize(offset), 1.3) * neutral * 0.21;
    let lit = scene.rgb + saturate(1.0 - scene.rgb) * 0.75 * light / (1.0 + 1.2 * largest(light));
    return Surface(vec4(lit, scene.a), vec4(0.0), bitcast<u32>(-here.z));
}

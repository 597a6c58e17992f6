// How the sky lights the stage. Other shaders use only these three functions.

// The sky's colour in a direction, without its sharp details: for reflections and for distant haze.
fn sky_tone(direction: vec3<f32>) -> vec3<f32> {
    let night = mix(vec3(0.0075, 0.0098, 0.0195), vec3(0.0016, 0.002, 0.0052), sqrt(saturate(direction.y * 2.2)));
    return select(night, mix(world.sky.horizon, world.sky.zenith, sqrt(saturate(direction.y))), world.sky.present != 0u);
}

// Toward the sun or the moon, and its colour, which is black where there is no sky.
struct Luminary { toward: vec3<f32>, color: vec3<f32> }

fn luminary() -> Luminary {
    return Luminary(normalize(vec3(-0.45, 0.3, -0.8)), world.sky.horizon);
}

// Multiplies the colour of a surface on the stage. It is 1 where there is no sky.
fn daylight_on(normal: vec3<f32>) -> vec3<f32> {
    return vec3(1.0);
}

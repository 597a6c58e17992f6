// The flagstones under a sky.
// uses: daylight flagstones

fn sunlit_paving(stones: vec3<f32>, normal: vec3<f32>, ray: vec3<f32>, metres: f32) -> vec3<f32> {
    let light = luminary();
    let daylight = daylight_on(normal);
    // Paler by day, but always much darker than the sky, so that effects stand out against it.
    let pallor = stones.g / 0.0122;
    // Sunlight brings out their colours: moss in the joints, and sandstone.
    let mineral = mix(vec3(2.35, 1.68, 0.88), vec3(3.15, 2.0, 0.78), fade(0.6, 1.3, pallor));
    let sunlit = mix(vec3(1.5, 2.6, 0.35), mineral, fade(0.3, 0.7, pallor));
    let hue = mix(vec3(1.15, 1.1, 0.8), sunlit, fade(0.3, 0.85, light.color.g));
    let matte = stones * hue * daylight * (0.4 + 0.52 * largest(daylight));
    // Joints and worn patches reflect less.
    let polish = min(pallor, 1.6);
    let mirrored = reflect(ray, normal);
    let grazing = 1.0 - saturate(-dot(ray, normal));
    let squared = grazing * grazing;
    let fresnel = 0.025 + 0.3 * squared * squared * squared * squared;
    // On rough stone the sun is drawn out toward the eye.
    let disc = brighter_disc();
    let miss = (mirrored - disc.xyz) * vec3(1.0, 0.3, 1.0);
    let glint = 1.0 / (1.0 + 45.0 * dot(miss, miss));
    let shine = light.color * glint * glint * 1.3 * disc.w * saturate(world.sky.sun + world.sky.moon * 0.6);
    let near = matte + (sky_graded(sky_air(normalize(mirrored + normal * 0.25))) + shine) * fresnel * polish;
    return sky_hazed(near, ray, metres);
}

fn sky_hazed(near: vec3<f32>, ray: vec3<f32>, metres: f32) -> vec3<f32> {
    let thickness = metres / (metres + 95.0);
    // Thin haze has the colour of the upper air, which keeps the middle distance from turning to mud.
    let haze = sky_air(unit_or(vec3(ray.x, 0.3 * (1.0 - thickness), ray.z), UP));
    return mix(near, sky_graded(haze), thickness * thickness);
}

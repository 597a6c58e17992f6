// The sky, and the stage's floor beneath it where that is level and dry. It stands in for backdrop.wgsl.
// uses: fullscreen level_floor sky_clouds sky_discs sky_grid sky_stars sunlit_paving

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

// Light fills only the room that the sky leaves, so the sum never clips.
fn brightened(color: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    return color + saturate(0.95 - color) * capped(light);
}

// From back to front. The branches are on uniforms, so a GPU skips a layer at zero altogether.
fn painted_sky(direction: vec3<f32>, right: vec3<f32>, down: vec3<f32>) -> vec3<f32> {
    let pixel = max(length(down), 1e-6);
    let air = sky_air(direction);
    var color = air;
    if world.sky.stars > 0.0 {
        // They come out only as the air darkens.
        color = brightened(color, starlight(direction, pixel) * fade(0.4, 0.03, largest(air)));
    }
    if world.sky.moon > 0.0 {
        color = with_moon(color, air, direction, pixel);
    }
    if world.sky.sun > 0.0 {
        color = with_sun(color, direction, pixel);
    }
    if world.sky.shooting_stars > 0.0 {
        color = brightened(color, shooting_star(direction, pixel));
    }
    if world.sky.grid > 0.0 {
        color = brightened(color, grid_light(direction, right, down));
    }
    if cloud_cover() > 0.0 {
        color = with_clouds(color, air, direction, pixel);
    }
    return sky_graded(mix(air, color, fade(0.0, 0.012, direction.y)));
}

@fragment
fn fragment(at: Covering) -> Backdrop {
    let hit = floor_at(at.pixel.xy);
    let right = dpdx(hit.ray);
    let down = dpdy(hit.ray);
    var color: vec3<f32>;
    if hit.found {
        color = sunlit_paving(flagstones(hit.place, hit.blur), UP, hit.ray, hit.travel);
    } else if hit.ray.y > 0.0 {
        color = painted_sky(hit.ray, right, down);
    } else {
        color = sky_haze(hit.ray);
    }
    return Backdrop(vec4(color, 1.0) * f32(view.transparent == 0u), hit.depth);
}

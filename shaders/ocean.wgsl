// Draws the ocean on the stage: lit, or as the plain diagram that `stage` and `wireframe` ask for.
// uses: camera ocean_mesh seawater

struct Water { @builtin(position) pixel: vec4<f32>, @location(0) from_eye: vec3<f32> }

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) strip: u32) -> Water {
    let node = ocean_node(index, strip, view.eye);
    let position = vec3(node.x, mix(world.ocean.place.y, sea_at(node.xy).x, node.z), node.y);
    return Water(clip_position_of(view_position_of(position)), position - view.eye);
}

// Lines at whole values, which fade out before they can crowd together.
fn ruled(values: vec3<f32>, per_pixel: vec3<f32>, pixels: f32) -> vec3<f32> {
    let away = abs(values - round(values)) / max(per_pixel, vec3(1e-6));
    return saturate(pixels * 0.5 + 0.5 - away) * saturate(1.25 - per_pixel * 5.0);
}

// The finest cells with their diagonals, and every fourth and sixteenth line, which carry farther.
fn wires(place: vec2<f32>, spot: Footprint) -> f32 {
    let axes = mat2x3(1.0, 0.0, 1.0, 0.0, 1.0, 1.0) * (1.0 / ocean_cell());
    let per_pixel = abs(axes * spot.across) + abs(axes * spot.down);
    let fine = ruled(axes * place, per_pixel, 1.0) * vec3(0.3, 0.3, 0.1);
    let middling = ruled(axes * place / 4.0, per_pixel / 4.0, 1.3) * vec3(0.7, 0.7, 0.0);
    let coarse = ruled(axes * place / 16.0, per_pixel / 16.0, 1.5) * vec3(0.8, 0.8, 0.0);
    return largest(max(fine, max(middling, coarse)));
}

// No light at all: the colour is the height, with a contour at every quarter of the amplitude.
fn height_chart(position: vec3<f32>, spot: Footprint) -> vec3<f32> {
    let steps = (abs(spot.across) + abs(spot.down)) * world.ocean.frequency;
    let raised = fade(0.0, 0.1, world.ocean.amplitude);
    let swell = unit_swell(position.xz, vec2(fade(1.6, 0.2, steps.x), fade(1.6, 0.2, steps.y))) * raised;
    let per_pixel = abs(dot(swell.yz, spot.across)) + abs(dot(swell.yz, spot.down));
    let contour = ruled(vec3(swell.x * 4.0 + 0.5), vec3(per_pixel * 4.0), 1.0).x * fade(0.3, 0.1, steps.x + steps.y);
    let share = 0.5 + 0.5 * swell.x;
    let color = dyed(mix(world.ocean.deep * 0.7, world.ocean.shallow, share * share));
    let ray = unit_or(position - view.eye, -UP);
    let haze = 1.0 - exp(-0.025 / max(abs(ray.y), 1e-4));
    let charted = color * (1.0 + 0.5 * contour * (1.0 - world.ocean.wireframe)) * world.ocean.intensity;
    return mix(charted, sea_haze(ray), haze);
}

@fragment
fn fragment(water: Water) -> @location(0) vec4<f32> {
    let position = view.eye + water.from_eye;
    let spot = Footprint(on_water(position.xz), dpdx(water.from_eye.xz), dpdy(water.from_eye.xz));
    var color = vec3(0.0);
    if world.ocean.lit > 0.0 {
        color += seawater(position, spot) * world.ocean.lit;
    }
    if world.ocean.lit < 1.0 {
        color += height_chart(position, spot) * (1.0 - world.ocean.lit);
    }
    if world.ocean.wireframe > 0.0 {
        let wire = mix(dyed(world.ocean.shallow), vec3(1.0), 0.45) * world.ocean.intensity;
        color = mix(color, mix(color * 0.55, wire, wires(position.xz, spot)), world.ocean.wireframe);
    }
    return vec4(color, 1.0) * f32(view.transparent == 0u);
}

// What is left on the floor. Each returns coverage and heat, then how much of the surface is hidden.
// `radial` is noise in polar form, and `grain` is plain noise.
// uses: patterns shape

fn frost(radius: f32, extent: f32, radial: vec4<f32>, grain: vec4<f32>, aged: f32) -> vec3<f32> {
    let left = eroded(saturate(extent * 1.6) * 0.7 + grain.r * 0.4, aged * aged).x * fade(0.0, 0.05, extent);
    let needles = fade(0.45, 0.7, radial.a) * (0.3 + radius);
    let veins = fade(0.06, 0.0, grain.b) * 0.35 + fade(0.1, 0.0, extent) * 0.6 + needles * 0.6;
    let rime = 0.22 + 0.4 * grain.r * grain.a + veins * 0.55;
    return vec3(rime * left, 0.4 + 0.45 * veins, left * 0.5);
}

// Scorches crack into plates; scars branch out from the middle.
fn scorch(radius: f32, extent: f32, from_crack: f32, grain: vec4<f32>, aged: f32) -> vec3<f32> {
    let inside = fade(0.0, 0.3, extent) * fade(1.0, 0.85, radius);
    let cooling = (1.0 - aged) * (1.0 - aged);
    let still_hot = fade(0.05, 0.4, extent + grain.r * 0.3 - 0.15 - aged * 0.5);
    let crack = fade(0.03 + 0.16 * inside * cooling, 0.0, from_crack) * still_hot;
    let coals = fade(0.55, 0.8, grain.a * inside + fade(0.45, 0.0, radius) * 0.35 * cooling) * 0.25;
    return vec3((crack + coals) * cooling, (0.25 + 0.6 * crack * inside) * (1.0 - 0.6 * aged), inside);
}

// Black cracks between plates that are pale with dust.
fn cracks(radius: f32, extent: f32, radial: vec4<f32>, grain: vec4<f32>) -> vec3<f32> {
    let inside = fade(0.0, 0.35, extent);
    let gap = fade(0.1 * inside + 0.02, 0.06 * inside, min(radial.b * (0.6 + radius), grain.b * 1.3 + 0.12 * radius));
    let dust = inside * (0.25 + 0.9 * grain.a * radial.r) * fade(0.0, 0.4, radius);
    return vec3(dust * (1.0 - gap), 0.3 + 0.25 * grain.r, max(gap * fade(-0.1, 0.1, extent), fade(0.4, 0.1, radius)));
}

// A pool with a bright lip, rings that spread across it, and if it is rough, blisters.
fn puddle(radius: f32, shape: Shape, grain: vec4<f32>, blur: f32) -> vec3<f32> {
    let depth = ease_out(shape.life.y, 3.0) * (0.3 + grain.r * 1.05) - radius - shape.life.x * shape.life.x * 0.6;
    let wet = saturate(min(depth, 0.97 - radius) / blur + 0.5);
    let rings = fade(0.12, 0.02, abs(fract((radius + grain.a * 0.05) * 4.0 - shape.life.w) - 0.5)) * (1.0 - radius);
    let blisters = fade(0.07, 0.0, abs(grain.g - 0.74 - 0.05 * sin(TAU * (shape.life.w + grain.r * 3.0))));
    let lines = fade(0.05, 0.0, depth) * 0.7 + mix(rings, blisters * 0.8, saturate(shape.form.z * 2.0 - 1.0));
    return vec3((0.22 + 0.2 * grain.a + lines) * wet, 0.25 + 0.5 * lines, wet * 0.8);
}

fn sunburst(radius: f32, angle: f32, shape: Shape, blur: f32) -> vec3<f32> {
    let around = (angle / TAU + shape.form.w) * round(shape.form.y) * 2.0 + 512.0;
    let reach = select(0.98, 0.66, (u32(around) & 1u) == 1u) * ease_out(shape.life.y, 3.0);
    let away = abs(fract(around) - 0.5) * PI / max(round(shape.form.y), 1.0) * radius;
    let ray = stroke(away, max(0.05 * (reach - radius), 0.0) * (1.0 - shape.life.x), blur) * step(0.3, radius);
    let lines = ray + stroke(radius - 0.26, 0.012, blur) + stroke(radius - 0.55 * shape.life.y, 0.004, blur);
    return vec3(lines + fade(0.7, 0.0, radius) * 0.12, 0.4 + 0.45 * lines * (1.0 - radius), 0.0);
}

fn mark(shape: Shape, radius: f32, angle: f32, radial: vec4<f32>, grain: vec4<f32>, blur: f32) -> vec3<f32> {
    let kind = shape.identity.x;
    let aged = shape.life.x;
    let extent = ease_out(shape.life.y, 3.0) * (0.5 + 0.75 * radial.a) * 0.85 - radius;
    var drawn = scorch(radius, extent, select(grain.b, radial.b * (0.5 + radius), kind == DECAL_SCAR), grain, aged);
    switch kind {
        case DECAL_FROST: { drawn = frost(radius, extent, radial, grain, aged); }
        case DECAL_CRACKS: { drawn = cracks(radius, extent, radial, grain); }
        case DECAL_PUDDLE: { drawn = puddle(radius, shape, grain, blur); }
        case DECAL_SUNBURST: { drawn = sunburst(radius, angle, shape, blur); }
        case DECAL_SWIRL: {
            let streaks = radial.a * 0.8 + radial.r * 0.3 - 0.58 - aged * 0.25 - fade(0.5, 1.0, radius) * 0.25;
            drawn = vec3(fade(0.0, 0.08, streaks) * fade(0.05, 0.35, radius) * shape.life.y, 0.3 + streaks * 2.5, 0.0);
        }
        case DECAL_STAIN: {
            // Black tendrils with a smouldering outline, which draw back into the middle.
            let depth = extent + (radial.a - 0.5) * 0.9 + (grain.a - 0.5) * 0.3 - aged * aged;
            let edge = fade(0.09, 0.0, abs(depth)) + fade(-0.3, 0.0, depth) * step(depth, 0.0) * 0.2;
            drawn = vec3(edge, 0.25 + 0.4 * edge, fade(-0.02, 0.03, depth));
        }
        default: {}
    }
    return drawn * fade(1.0, 0.9, radius);
}

// A jagged split that runs as far as the layer's head has come. `point` is in metres from its middle.
fn fissure(shape: Shape, point: vec2<f32>, grain: vec4<f32>, blur: f32) -> vec3<f32> {
    let width = shape.life.z;
    let along = point.x + shape.form.x;
    let opened = fade(0.0, 1.2, shape.form.z * shape.form.x * 2.0 + 0.25 - along) * fade(-0.25, 0.5, along);
    let kinks = along / max(width, 0.05) * 1.3 + 64.0;
    let wander = mix(chance(shape.identity.y, u32(kinks)), chance(shape.identity.y, u32(kinks) + 1u), fract(kinks));
    let away = abs(point.y / width - (wander - 0.5) * 0.55);
    let split = saturate((opened * (0.04 + 0.2 * grain.a * grain.a * 2.0) - away) * width / blur + 0.5) * opened;
    let branches = fade(0.09 * saturate(opened - away * 1.4), 0.0, grain.b + 1e-3) * step(away * 1.4, opened);
    let cooling = (1.0 - shape.life.x) * (1.0 - shape.life.x);
    let heat = 0.3 + split * (0.65 - away * 2.0) * cooling + branches * 0.15;
    return vec3((split + branches * 0.5) * cooling, heat, max(split, fade(0.8, 0.1, away) * opened * 0.8));
}

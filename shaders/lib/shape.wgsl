// What cards, strips, shells and decals hand from their vertex shader to their fragment shader.
// uses: camera material sites

struct Shape {
    @builtin(position) pixel: vec4<f32>,
    @location(0) place: vec4<f32>, // Each family says what its four numbers are.
    @location(1) @interpolate(flat) core: vec4<f32>, // With glow.
    @location(2) @interpolate(flat) main: vec4<f32>, // With opacity.
    @location(3) @interpolate(flat) accent: vec4<f32>, // With heat.
    @location(4) @interpolate(flat) life: vec4<f32>, // Aged, risen, size and flow phase.
    @location(5) @interpolate(flat) form: vec4<f32>, // Width, detail, rough and spin phase.
    @location(6) @interpolate(flat) extra: vec4<f32>,
    @location(7) @interpolate(flat) identity: vec2<u32>, // Kind and seed.
    @location(8) taper: vec2<f32>, // A strip's width, which weights `place` so that it does not kink; its dimming.
    @location(9) @interpolate(flat) motif: vec4<u32>,
}

fn instance_of(pool: u32, index: u32) -> Instance {
    return instances[summary.pools[pool].first + index];
}

fn shape_at(instance: Instance, in_view: vec3<f32>) -> Shape {
    let layer = &layers[instance.layer];
    let age = instance.now - spawns[instance.row].start;
    var shape: Shape;
    shape.pixel = select(NOWHERE, clip_position_of(in_view), instance.alpha > 0.0);
    shape.core = vec4(instance.core, instance.glow * instance.alpha);
    shape.main = vec4(instance.main, instance.opacity * instance.alpha);
    shape.accent = vec4(instance.accent, instance.heat);
    shape.life = vec4(instance.aged, instance.risen, instance.size, cycle((*layer).flow, age));
    shape.form = vec4((*layer).width, (*layer).detail, (*layer).rough, cycle((*layer).spin / TAU, age));
    shape.identity = vec2((*layer).kind, instance.seed);
    shape.motif = (*layer).motif;
    return shape;
}

// Where in the noise this shape looks, so that no two are alike.
fn noise_offset(shape: Shape) -> vec2<f32> {
    return vec2<f32>(vec2(shape.identity.y, shape.identity.y >> 8u) & vec2(255u)) / 256.0;
}

fn painted(shape: Shape, coverage: f32, heat: f32) -> vec4<f32> {
    let strength = vec3(shape.core.w, shape.main.w, 1.0);
    return emitted(shape.core.rgb, shape.main.rgb, shape.accent.rgb, vec2(coverage, heat * shape.accent.w), strength);
}

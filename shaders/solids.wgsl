// Rocks, crystals, slabs and props: faceted, lit and opaque. Each mesh is made from its particle's seed.
// uses: camera daylight emission lathe material patterns surface

struct Facet {
    @builtin(position) pixel: vec4<f32>,
    @location(0) in_view: vec3<f32>,
    @location(1) local: vec4<f32>, // With an offset into the noise.
    @location(2) @interpolate(flat) core: vec4<f32>, // With glow.
    @location(3) @interpolate(flat) main: vec4<f32>, // With 1 for something glossy.
    @location(4) @interpolate(flat) accent: vec4<f32>, // With heat.
    @location(5) @interpolate(flat) identity: vec3<u32>, // Kind, material and seed.
}

fn tumbled(point: vec3<f32>, axis: vec3<f32>, angle: f32) -> vec3<f32> {
    let turn = turned(angle);
    return point * turn.x + cross(axis, point) * turn.y + axis * dot(axis, point) * (1.0 - turn.x);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> Facet {
    let particle = particles[tick.parity * STATE_SLOTS + MAX_PARTICLES + slot];
    var facet: Facet;
    facet.pixel = NOWHERE;
    if particle.instance == NONE {
        return facet;
    }
    let instance = &instances[particle.instance];
    let layer = &layers[(*instance).layer];
    let look = appearance(particle);
    let side = tube_vertex(index, SOLID_SIDES).x % SOLID_SIDES;
    let ring = tube_vertex(index, SOLID_SIDES).y;
    let kind = (*layer).kind;
    let chipped = f32(((*layer).flags & FLAG_ATTACHED) == 0u);
    let local = select(
        lathe_point(kind, look.seed, side, ring), rock_point(look.seed, side, ring, chipped), kind == SOLIDS_ROCK,
    );
    let widened = local * vec3((*layer).width, 1.0, (*layer).width);

    let draws = chance3(look.seed, 38u);
    let planted = ((*layer).flags & FLAG_PLANTED) != 0u;
    let tumble = (*layer).spin * (0.5 + draws.z) * min(particle.airborne, particle.age);
    let about_middle = widened - UP * select(0.0, 0.5, kind >= SOLIDS_SLAB);
    var offset = tumbled(about_middle, on_sphere(draws.xy), draws.z * TAU + tumble);
    if planted {
        let has_face = kind == SOLIDS_SLAB || kind == SOLIDS_BLADE;
        let twisted = tumbled(widened, UP, TAU * (draws.z * f32(!has_face) + cycle((*layer).spin / TAU, particle.age)));
        offset = frame_about(unit_or(particle.velocity, UP)) * twisted;
    }
    // Solids cannot fade, so they shrink.
    facet.in_view = view_position_of(look.position + offset * look.radius * look.alpha);
    facet.pixel = clip_position_of(facet.in_view);
    // Their own depth buffer is reversed, whatever the host's is.
    facet.pixel.z = 0.05 * facet.pixel.w / select(-facet.in_view.z, 1e-6, abs(facet.in_view.z) < 1e-6);
    // A pebble has fewer cracks than a boulder.
    facet.local = vec4(local * select(min(0.35 + look.radius * 0.7, 1.0), 1.0, kind != SOLIDS_ROCK), draws.x);
    let material = (*layer).material;
    facet.core = vec4((*instance).core, (*instance).glow);
    facet.main = vec4((*instance).main, f32(material == MATERIAL_CRYSTAL || material == MATERIAL_METAL));
    facet.identity = vec3(kind, material, look.seed);
    facet.accent = vec4((*instance).accent, look.heat);
    return facet;
}

fn albedo_of(material: u32) -> vec3<f32> {
    switch material {
        case MATERIAL_EARTH: { return vec3(0.135, 0.078, 0.038); }
        case MATERIAL_STONE: { return vec3(0.07, 0.068, 0.075); }
        case MATERIAL_METAL: { return vec3(0.2, 0.22, 0.26); }
        case MATERIAL_WOOD: { return vec3(0.055, 0.028, 0.013); }
        case MATERIAL_WAX: { return vec3(0.26, 0.21, 0.14); }
        default: { return vec3(0.028, 0.02, 0.019); }
    }
}

// A column of runes in a frame, on each broad face of a slab.
fn carving(local: vec3<f32>, seed: u32, blur: f32) -> f32 {
    let row = clamp((local.y - 0.17) / 0.17, 0.0, 3.999);
    let rune = from_rune(vec2(local.x / 0.09, fract(row) * 2.0 - 1.0), mingle(seed, u32(row))) * 0.09;
    let frame = max(abs(local.x) - 0.125, abs(local.y - 0.51) - 0.38);
    return min(stroke(rune, 0.008, blur) + stroke(frame, 0.004, blur), 1.0);
}

@fragment
fn fragment(facet: Facet) -> Surface {
    let blur = max(length(fwidth(facet.local.xy)) * 0.6, 1e-4);
    let normal = world_direction_of(unit_or(cross(dpdy(facet.in_view), dpdx(facet.in_view)) * 1e5, UP));
    if facet.in_view.z < scene_position_at(vec2<i32>(facet.pixel.xy)).z {
        discard;
    }
    let from_eye = world_direction_of(facet.in_view);
    let toward_eye = -normalize(from_eye);
    let grazing = 1.0 - saturate(dot(normal, toward_eye));
    let key = saturate(dot(normal, normalize(vec3(-0.45, 0.75, 0.5))));
    let light = light_on(view.eye + from_eye, normal, toward_eye, facet.main.w);
    // The noise is projected from whichever of three sides stretches it least.
    let lean = abs(facet.local.xyz);
    let sideways = select(facet.local.yz, facet.local.xz, lean.y > lean.x);
    let flattened = select(sideways, facet.local.xy, lean.z > max(lean.x, lean.y));
    let material = facet.identity.y;
    let is_long = facet.identity.x != SOLIDS_ROCK;
    let fineness = select(0.24, 0.7, is_long && material != MATERIAL_CRYSTAL);
    let zoom = select(vec2(fineness), vec2(2.0, 0.3), material == MATERIAL_WOOD);
    let grain = noise_at(select(flattened, facet.local.xy + facet.local.zz, is_long) * zoom + facet.local.w);
    let heat = facet.accent.w;

    // Heat shows through the cracks of a rough material.
    let stone = albedo_of(material) * select(0.2 + grain.a + grain.g * 0.6, 1.0, material >= MATERIAL_WAX);
    let sheen = pow(saturate(dot(reflect(-toward_eye, normal), normalize(vec3(-0.3, 0.5, 0.8)))) + 1e-6, 10.0);
    // Warm on the lit side and cool in the shade, and darker toward the root of something that stands.
    let daylight = vec3(0.16, 0.19, 0.3) + vec3(1.75, 1.65, 1.5) * key * sqrt(key) + grazing * grazing * grazing * 0.5;
    let rooted = select(1.0, 0.35 + 0.65 * fade(-0.1, 0.55, facet.local.y), facet.identity.x == SOLIDS_SPIKE);
    var color = stone * (daylight * daylight_on(normal) * rooted + light / (1.0 + 0.9 * largest(light)));
    let crack = fade(0.04 + 0.2 * saturate(heat), 0.0, grain.b) * fade(0.38, 0.6, grain.r) * saturate(heat * 3.0);
    let molten = fade(0.45, 0.1, grain.g) * 0.5 + grazing * grazing * grazing * 0.6;
    var shape = vec2(crack + molten * saturate(heat * 2.0 - 1.0), heat * (0.25 + 0.65 * crack + 0.2 * molten));
    if material == MATERIAL_METAL {
        let alloy = albedo_of(material) * mix(vec3(1.0), facet.main.rgb * 1.6, 0.5);
        color = alloy * (0.25 + key * key + 2.0 * sheen + 0.6 * capped(light)) * (0.8 + 0.4 * grain.a);
        color = in_daylight(color, normal);
        shape = vec2(0.12 + grazing * grazing * 0.8 + sheen * 0.3, heat * (0.45 + 0.4 * grazing));
    } else if material == MATERIAL_WAX {
        shape = vec2(fade(0.4, 1.1, facet.local.y), heat * 0.6);
    } else if material == MATERIAL_CRYSTAL {
        // A crystal is deep at the root and pale at the tip, and each facet catches the light its own way.
        let tip = saturate(facet.local.y) * select(1.0, 0.6, facet.identity.x == SOLIDS_SLAB);
        let flaws = fade(0.1, 0.0, grain.b) * 0.18;
        let tone = 0.02 + 0.3 * tip * tip + 0.42 * key + 0.3 * grazing * grazing + 0.35 * sheen + flaws;
        let brightness = 0.1 + 0.6 * tone + 0.12 * capped(light);
        color = color_at(facet.core.rgb, facet.main.rgb, facet.accent.rgb, tone) * brightness;
        shape = vec2(tone * tone, tone * heat);
    }
    if facet.identity.x == SOLIDS_SLAB {
        let carved = carving(facet.local.xyz, facet.identity.z, blur);
        shape = mix(shape * vec2(0.25, 1.0), vec2(1.0, heat * 0.8), carved);
        color *= 1.0 - 0.6 * carved;
    }
    let glowing = emitted(facet.core.rgb, facet.main.rgb, facet.accent.rgb, shape, vec3(facet.core.w, 0.0, 1.0));
    return Surface(vec4(min(color, vec3(0.9)), 1.0), glowing, bitcast<u32>(-facet.in_view.z));
}

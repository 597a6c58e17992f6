// Rocks and crystals: faceted, lit and opaque. Each mesh is made from its particle's seed.
// uses: camera emission material meshes surface

struct Facet {
    @builtin(position) pixel: vec4<f32>,
    @location(0) in_view: vec3<f32>,
    @location(1) local: vec4<f32>, // With an offset into the noise.
    @location(2) @interpolate(flat) core: vec4<f32>, // With glow.
    @location(3) @interpolate(flat) main: vec4<f32>, // With 1 for a crystal.
    @location(4) @interpolate(flat) accent: vec4<f32>, // With heat.
}

// A boulder is roundish; a `chipped` piece is a jagged slab.
fn rock_point(seed: u32, side: u32, ring: u32, chipped: f32) -> vec3<f32> {
    let at_pole = ring == 0u || ring == SOLID_RINGS;
    let jitter = chance3(seed, 40u + ring * SOLID_SIDES + select(side, 0u, at_pole)) - 0.5;
    let latitude = turned(PI * (f32(ring) + select(jitter.x * 0.5, 0.0, at_pole)) / f32(SOLID_RINGS));
    let around = turned(TAU * (f32(side) + f32(ring) * 0.5 + jitter.y * 0.5) / f32(SOLID_SIDES)) * latitude.y;
    let proportions = (0.85 + 0.2 * chance3(seed, 39u)) * mix(vec3(1.0), vec3(1.45, 0.5, 0.9), chipped);
    return vec3(around.x, -latitude.x, around.y) * (1.0 + jitter.z * mix(0.3, 0.7, chipped)) * proportions;
}

// A six-sided shaft from y = -0.25 to a point at y = 1.
fn crystal_point(seed: u32, side: u32, ring: u32) -> vec3<f32> {
    var heights = array(-0.25, 0.0, 0.3, 0.56, 0.66, 1.0, 1.0);
    var radii = array(0.0, 0.1, 0.125, 0.115, 0.09, 0.0, 0.0);
    let edge = min(side, 6u) % 6u; // The mesh's spare sides fold away to nothing.
    let jitter = chance3(seed, 40u + edge) - 0.5;
    let around = turned(TAU * (f32(edge) + jitter.x * 0.5) / 6.0) * radii[ring] * (0.8 + 0.5 * chance(seed, 39u));
    return vec3(around.x, heights[ring] + jitter.y * 0.2 * f32(ring == 3u || ring == 4u), around.y);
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
    let is_crystal = (*layer).kind == SOLIDS_CRYSTAL;
    let chipped = f32(((*layer).flags & FLAG_ATTACHED) == 0u);
    let local = select(rock_point(look.seed, side, ring, chipped), crystal_point(look.seed, side, ring), is_crystal);

    let draws = chance3(look.seed, 38u);
    let planted = ((*layer).flags & FLAG_PLANTED) != 0u;
    let tumble = (*layer).spin * (0.5 + draws.z) * min(particle.airborne, particle.age);
    var offset = tumbled(local, on_sphere(draws.xy), draws.z * TAU + tumble);
    if planted {
        let twisted = tumbled(local, UP, draws.z * TAU + (*layer).spin * particle.age);
        offset = frame_about(unit_or(particle.velocity, UP)) * twisted;
    }
    // Solids cannot fade, so they shrink.
    facet.in_view = view_position_of(look.position + offset * look.radius * look.alpha);
    facet.pixel = clip_position_of(facet.in_view);
    // Their own depth buffer is reversed, whatever the host's is.
    facet.pixel.z = 0.05 * facet.pixel.w / select(-facet.in_view.z, 1e-6, abs(facet.in_view.z) < 1e-6);
    // A pebble has fewer cracks than a boulder.
    facet.local = vec4(local * select(min(0.35 + look.radius * 0.7, 1.0), 1.0, is_crystal), draws.x);
    facet.core = vec4((*instance).core, (*instance).glow);
    facet.main = vec4((*instance).main, f32(is_crystal));
    facet.accent = vec4((*instance).accent, look.heat);
    return facet;
}

@fragment
fn fragment(facet: Facet) -> Surface {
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
    let grain = noise_at(select(flattened, facet.local.xy + facet.local.zz, facet.main.w > 0.0) * 0.24 + facet.local.w);
    let heat = facet.accent.w;

    // A rock is dark, with heat showing through its cracks.
    let stone = vec3(0.028, 0.02, 0.019) * (0.2 + grain.a + grain.g * 0.6);
    var color = stone * (0.35 + 1.5 * key + light / (1.0 + 0.9 * largest(light)));
    let crack = fade(0.04 + 0.2 * saturate(heat), 0.0, grain.b) * fade(0.38, 0.6, grain.r) * saturate(heat * 3.0);
    let molten = fade(0.45, 0.1, grain.g) * 0.5 + grazing * grazing * grazing * 0.6;
    var shape = vec2(crack + molten * saturate(heat * 2.0 - 1.0), heat * (0.25 + 0.65 * crack + 0.2 * molten));
    if facet.main.w > 0.0 {
        // A crystal is deep at the root and pale at the tip, and each facet catches the light its own way.
        let tip = saturate(facet.local.y);
        let sheen = pow(saturate(dot(reflect(-toward_eye, normal), normalize(vec3(-0.3, 0.5, 0.8)))) + 1e-6, 10.0);
        let flaws = fade(0.1, 0.0, grain.b) * 0.18;
        let tone = 0.02 + 0.3 * tip * tip + 0.42 * key + 0.3 * grazing * grazing + 0.35 * sheen + flaws;
        let brightness = 0.1 + 0.6 * tone + 0.12 * capped(light);
        color = color_at(facet.core.rgb, facet.main.rgb, facet.accent.rgb, tone) * brightness;
        shape = vec2(tone * tone, tone * heat);
    }
    let glowing = emitted(facet.core.rgb, facet.main.rgb, facet.accent.rgb, shape, vec3(facet.core.w, 0.0, 1.0));
    return Surface(vec4(min(color, vec3(0.9)), 1.0), glowing, bitcast<u32>(-facet.in_view.z));
}

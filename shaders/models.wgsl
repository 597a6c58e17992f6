// Draws every actor that is a loaded model, in one call. A model has no joints: it bends and turns as a whole.
// Another call draws the room's arena.
// uses: arena_light figure skeleton

const WHITEST = 0.8; // Leaves room for the effects' light.

struct Skinned {
    @builtin(position) pixel: vec4<f32>,
    @location(0) in_view: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) @interpolate(flat) skin: u32,
    @location(5) @interpolate(flat) wear: vec4<f32>,
    @location(6) @interpolate(flat) finish: vec4<f32>, // The emissive colour, and the least alpha that shows.
    @location(7) @interpolate(flat) state: vec2<f32>, // The share eaten, and 1 for the arena.
}

// The call draws each actor's mesh after the last one's.
fn actor_of(drawn: u32) -> u32 {
    var first = 0u;
    var count = tick.actor_count;
    while count > 1u {
        let half_count = count / 2u;
        first += select(0u, half_count, actors[first + half_count].drawn_before <= drawn);
        count -= half_count;
    }
    return first;
}

fn skinned_at(place: vec3<f32>, normal: vec3<f32>, corner: ModelVertex) -> Skinned {
    let in_view = view_position_of(place);
    let finish = unpack4x8unorm(corner.finish);
    return Skinned(
        clip_position_of(in_view), in_view, view_direction_of(normal),
        vec4(unpack2x16float(corner.color.x), unpack2x16float(corner.color.y)), corner.uv, corner.skin,
        vec4(0.0, 0.0, 0.0, 1.0), vec4(finish.rgb * finish.rgb, finish.a), vec2(0.0, 1.0),
    );
}

@vertex
fn vertex(@builtin(vertex_index) drawn: u32) -> Skinned {
    if drawn >= ARENA_FIRST_VERTEX {
        let corner = model_vertices[drawn - ARENA_FIRST_VERTEX];
        return skinned_at(arena.origin + corner.position * arena.scale, corner.normal, corner);
    }
    let number = actor_of(drawn);
    let figure = figures[number];
    let corner = model_vertices[actors[number].mesh.x + drawn - actors[number].drawn_before];
    // The bend grows with height, so that the feet stay flat on the floor.
    let bent = fade(0.0, FIGURE_HEIGHT, corner.position.y);
    let axes = yawed(figure.heading) * tipped(figure.lean * bent) * yawed(figure.twist * bent);
    let place = figure.underfoot + axes * (corner.position * vec3(1.0, figure.stature, 1.0)) * figure.scale;
    var skinned = skinned_at(place, axes * corner.normal, corner);
    skinned.pixel = select(NOWHERE, skinned.pixel, view.transparent == 0u && figure.darkness > 0.0);
    skinned.wear = wear_from_eye(figure);
    skinned.state = vec2(figure.eaten, 0.0);
    return skinned;
}

@fragment
fn fragment(skinned: Skinned, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let color = skinned.color * textureSample(skins, tiled, skinned.uv, skinned.skin);
    let is_arena = skinned.state.y > 0.0;
    if color.a < skinned.finish.a || (!is_arena && is_eaten(skinned.in_view, skinned.wear, skinned.state.x)) {
        discard;
    }
    let ray = normalize(skinned.in_view);
    let normal = unit_or(select(-skinned.normal, skinned.normal, front), -ray);
    let glow = skinned.finish.rgb * WHITEST;
    if is_arena {
        let from_eye = world_direction_of(skinned.in_view);
        return arena_lit(color.rgb, glow, world_direction_of(normal), from_eye, skinned.pixel.xy / view.size);
    }
    let lit = in_daylight(stage_lit(vec4(color.rgb * WHITEST, 0.12), normal, ray), world_direction_of(normal));
    return vec4(mix(lit, vec3(1.0), glow), 1.0);
}

// Draws every actor that is a loaded model, in one call. A model has no joints: it bends and turns as a whole.
// uses: daylight figure skeleton

const WHITEST = 0.8; // Leaves room for the effects' light.

struct Skinned {
    @builtin(position) pixel: vec4<f32>,
    @location(0) in_view: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) @interpolate(flat) skin: u32,
    @location(5) @interpolate(flat) wear: vec4<f32>,
    @location(6) @interpolate(flat) cuts: vec2<f32>, // The share eaten, and the least alpha that shows.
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

@vertex
fn vertex(@builtin(vertex_index) drawn: u32) -> Skinned {
    let number = actor_of(drawn);
    let figure = figures[number];
    let corner = model_vertices[actors[number].mesh.x + drawn - actors[number].drawn_before];
    // The bend grows with height, so that the feet stay flat on the floor.
    let bent = fade(0.0, FIGURE_HEIGHT, corner.position.y);
    let axes = yawed(figure.heading) * tipped(figure.lean * bent) * yawed(figure.twist * bent);
    let place = figure.underfoot + axes * (corner.position * vec3(1.0, figure.stature, 1.0)) * figure.scale;
    let in_view = view_position_of(place);
    return Skinned(
        select(NOWHERE, clip_position_of(in_view), view.transparent == 0u && figure.darkness > 0.0),
        in_view, view_direction_of(axes * corner.normal),
        vec4(unpack2x16float(corner.color.x), unpack2x16float(corner.color.y)), corner.uv, corner.skin,
        wear_from_eye(figure), vec2(figure.eaten, corner.cutoff),
    );
}

@fragment
fn fragment(skinned: Skinned, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let color = skinned.color * textureSample(skins, tiled, skinned.uv, skinned.skin);
    if color.a < skinned.cuts.y || is_eaten(skinned.in_view, skinned.wear, skinned.cuts.x) {
        discard;
    }
    let ray = normalize(skinned.in_view);
    let normal = unit_or(select(-skinned.normal, skinned.normal, front), -ray);
    return vec4(in_daylight(stage_lit(vec4(color.rgb * WHITEST, 0.12), normal, ray), world_direction_of(normal)), 1.0);
}

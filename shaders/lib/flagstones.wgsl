// The stage's paving of dark six-sided flagstones, and the haze that it fades into.
// uses: camera material

// Both divide REFERENCE_GRID, so the floor does not jump when the reference point does.
const TILE = vec2<f32>(1.25, REFERENCE_GRID / 18.0);
const HAZE = vec3<f32>(0.0075, 0.0098, 0.0195);

fn flagstones(place: vec2<f32>, blur: f32) -> vec3<f32> {
    let even = (fract(place / TILE) - 0.5) * TILE;
    let odd = (fract(place / TILE + 0.5) - 0.5) * TILE;
    let local = select(odd, even, dot(even, even) < dot(odd, odd));
    let stone = vec2<u32>(fract((place - local) / REFERENCE_GRID + 0.001) * 2.0 * REFERENCE_GRID / TILE);
    let draws = chance3(stone.x, stone.y + 1u);
    let corner = normalize(TILE);
    let from_joint = min(TILE.x * 0.5 - abs(local.x), length(TILE) * 0.25 - dot(abs(local), corner));

    let grain = noise_at(local * 0.3 + draws.xy);
    let sharp = fade(0.12, 0.02, blur);
    let crack = fade(0.05, 0.0, grain.b) * fade(0.55, 0.7, grain.r);
    let worn = 1.0 + ((grain.r - 0.5) * 0.7 + (grain.a - 0.5) * 0.6 - crack * 0.5) * sharp;
    let joint = saturate((0.014 + grain.a * 0.012 - from_joint) / blur + 0.5) * min(1.0, 0.04 / blur);
    let bevel = fade(0.07, 0.02, from_joint) * sharp * dot(local, vec2(-0.35, 0.45));
    let shade = 1.0 + (draws.z - 0.5) * 0.45 * fade(1.0, 0.2, blur);
    return vec3(0.0105, 0.0122, 0.018) * shade * (worn + bevel * 1.6) * (1.0 - 0.8 * joint);
}

fn hazed(color: vec3<f32>, metres: f32) -> vec3<f32> {
    return mix(HAZE, color, exp(-metres * metres * 0.0007));
}

// A pool of light in the middle of the picture draws the eye.
fn staged(color: vec3<f32>, uv: vec2<f32>) -> vec4<f32> {
    return vec4(color * (1.15 - 1.25 * dot(uv - 0.5, uv - 0.5)), 1.0) * f32(view.transparent == 0u);
}

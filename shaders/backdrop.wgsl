// The stage's floor of dark six-sided flagstones, fading into a night sky.
// uses: camera fullscreen material

// Both divide REFERENCE_GRID, so the floor does not jump when the reference point does.
const TILE = vec2<f32>(1.25, REFERENCE_GRID / 18.0);
const HAZE = vec3<f32>(0.0075, 0.0098, 0.0195);
const ZENITH = vec3<f32>(0.0016, 0.002, 0.0052);

struct Backdrop { @location(0) color: vec4<f32>, @builtin(frag_depth) depth: f32 }

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Covering {
    return covering(index);
}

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

@fragment
fn fragment(at: Covering) -> Backdrop {
    let in_view = normalize(unproject(at.pixel.xy, 1.0));
    let ray = world_direction_of(in_view);
    let height = view.eye.y - view.floor_height;
    let on_floor = ray.y < -1e-4 && height > 0.0;
    let travel = select(0.0, height / max(-ray.y, 1e-4), on_floor);
    let blur = max(travel / (0.5 * view.size.y * view.clip_from_view[1][1] * sqrt(max(-ray.y, 1e-4))), 1e-4);

    let sky = mix(HAZE, ZENITH, sqrt(saturate(ray.y * 2.2)));
    let floor_color = mix(HAZE, flagstones(view.eye.xz + ray.xz * travel, blur), exp(-travel * travel * 0.0007));
    // A pool of light in the middle of the picture draws the eye.
    let spot = 1.15 - 1.25 * dot(at.uv - 0.5, at.uv - 0.5);
    let clip = clip_position_of(in_view * travel);
    let color = vec4(select(sky, floor_color, on_floor) * spot, 1.0) * f32(view.transparent == 0u);
    return Backdrop(color, select(0.0, saturate(clip.z / max(clip.w, 1e-6)), on_floor));
}

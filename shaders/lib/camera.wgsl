// Between world places (measured from the reference point), view space and pixels.

const FAR = 1e6;
// A vertex here is clipped away.
const NOWHERE = vec4<f32>(2.0, 2.0, 2.0, 1.0);

fn view_direction_of(world: vec3<f32>) -> vec3<f32> {
    return (view.view_from_world * vec4(world, 0.0)).xyz;
}

fn world_direction_of(in_view: vec3<f32>) -> vec3<f32> {
    return (vec4(in_view, 0.0) * view.view_from_world).xyz;
}

fn view_position_of(world: vec3<f32>) -> vec3<f32> {
    return view_direction_of(world - view.eye);
}

fn clip_position_of(in_view: vec3<f32>) -> vec4<f32> {
    return view.clip_from_view * vec4(in_view, 1.0);
}

fn pixel_of(clip: vec4<f32>) -> vec2<f32> {
    return (clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * view.size;
}

fn pixels_per_metre(in_view: vec3<f32>) -> f32 {
    return 0.5 * view.size.y * view.clip_from_view[1][1] / max(clip_position_of(in_view).w, 1e-3);
}

fn unproject(pixel: vec2<f32>, depth: f32) -> vec3<f32> {
    let point = view.view_from_clip * vec4((pixel / view.size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    return point.xyz / max(point.w, 1.0 / FAR);
}

// The view-space position of whatever the host's scene has at a pixel.
fn scene_position_at(pixel: vec2<i32>) -> vec3<f32> {
    let inside = clamp(pixel, vec2(0), vec2<i32>(view.size) - 1);
    return unproject(vec2<f32>(pixel) + 0.5, textureLoad(scene_depth, inside, 0).x);
}

// The smaller of the steps to either side, since the larger may cross to another object.
fn scene_step(here: vec3<f32>, pixel: vec2<i32>, side: vec2<i32>) -> vec3<f32> {
    let after = scene_position_at(pixel + side) - here;
    let before = here - scene_position_at(pixel - side);
    return select(before, after, abs(after.z) < abs(before.z));
}

// In view space. `here` is the scene's position at the pixel.
fn scene_normal_at(pixel: vec2<i32>, here: vec3<f32>) -> vec3<f32> {
    let tangents = cross(scene_step(here, pixel, vec2(0, 1)), scene_step(here, pixel, vec2(1, 0)));
    return tangents * inverseSqrt(max(dot(tangents, tangents), 1e-30));
}

// How far away the nearest solid thing is, once the surface pass has run.
fn distance_at(pixel: vec2<i32>) -> f32 {
    return bitcast<f32>(textureLoad(distances, min(pixel, vec2<i32>(view.size) - 1), 0).x);
}

// 1 in open air, falling to 0 where something `depth` away meets the scene or comes up to the camera.
fn clearance(pixel: vec2<i32>, depth: f32, softness: f32) -> f32 {
    let behind = distance_at(pixel) - depth;
    return saturate(behind / softness) * fade(0.15, 0.9, depth);
}

// The corner of a four-vertex strip, from -1 to 1.
fn strip_corner(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

// The corner of a quad drawn as six vertices, from 0 to 1, wound anticlockwise.
fn quad_corner(vertex: u32) -> vec2<f32> {
    return vec2<f32>((vec2(0x1au, 0x34u) >> vec2(vertex % 6u)) & vec2(1u));
}

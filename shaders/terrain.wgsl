// Draws the room's heightfield on the stage, as a strip for each row, with a skirt that runs to the horizon.
// uses: ground sunlit_paving

const SKIRT = 400.0;

struct Slope {
    @builtin(position) pixel: vec4<f32>,
    @location(0) from_eye: vec3<f32>,
    @location(1) slope: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Slope {
    let node = vec2(f32(index / 2u), f32(row + (index & 1u))) - 1.0;
    let inside = clamp(node, vec2(0.0), terrain.cells);
    let edge = terrain.origin.xz + inside * terrain.spacing;
    let place = edge + (node - inside) * (SKIRT + distance(edge, view.eye.xz));
    let beside = vec2(terrain.spacing, 0.0);
    let climb = vec2(
        ground_at(place + beside).x - ground_at(place - beside).x,
        ground_at(place + beside.yx).x - ground_at(place - beside.yx).x,
    );
    let position = vec3(place.x, ground_at(place).x, place.y);
    return Slope(clip_position_of(view_position_of(position)), position - view.eye, climb * 0.5 / terrain.spacing);
}

@fragment
fn fragment(ground: Slope) -> @location(0) vec4<f32> {
    let blur = max(sqrt(length(dpdx(ground.from_eye.xz)) * length(dpdy(ground.from_eye.xz))), 1e-4);
    const KEY = normalize(vec3(-0.6, 0.6, 0.5));
    let normal = normal_of_slope(ground.slope);
    let stones = flagstones(view.eye.xz + ground.from_eye.xz, blur);
    let metres = length(ground.from_eye);
    if world.sky.present != 0u {
        let color = sunlit_paving(stones, normal, unit_or(ground.from_eye, -UP), metres);
        return vec4(color, 1.0) * f32(view.transparent == 0u);
    }
    let sunned = 0.3 + 0.7 * pow(saturate(dot(normal, KEY)) / KEY.y + 1e-6, 2.5);
    return staged(hazed(stones * sunned, metres), ground.pixel.xy / view.size);
}

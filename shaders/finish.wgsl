// The screen effects: ripples, zoom blur, colour fringing, flash and shake. It also scales to the target.
// The vertex shader reduces them all to a few numbers, so that no pixel loops over effects.
// uses: camera fullscreen

const RIPPLES = 4u;
const BLUR_TAPS = 6;
// Nearer than this, an effect has its full strength.
const NEAR_METRES = 9.0;

struct Lens {
    @builtin(position) pixel: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
    @location(1) @interpolate(flat) focus: vec4<f32>, // The centre of the zoom, then zoom and fringe.
    @location(2) @interpolate(flat) flash: f32,
    @location(3) @interpolate(flat) ripple0: vec4<f32>, // Centre, radius and height, in screen heights.
    @location(4) @interpolate(flat) ripple1: vec4<f32>,
    @location(5) @interpolate(flat) ripple2: vec4<f32>,
    @location(6) @interpolate(flat) ripple3: vec4<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Lens {
    var ripples: array<vec4<f32>, RIPPLES>;
    var centre = vec3(0.5, 0.5, 1.0) * 1e-6;
    var blur = vec2(0.0);
    var shake = vec2(0.0);
    var flash = 0.0;
    for (var number = 0u; number < summary.pools[POOL_SCREENS].count; number++) {
        let effect = summary.screens[number];
        let in_view = view_position_of(effect.position);
        let clip = clip_position_of(in_view);
        let uv = pixel_of(vec4(clip.xyz, max(clip.w, 1e-3))) / view.size;
        let felt = effect.strength * min(1.0, NEAR_METRES * NEAR_METRES / max(dot(in_view, in_view), 1e-3));
        let in_sight = fade(0.2, 1.0, -in_view.z) * fade(0.9, 0.5, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
        if effect.kind == SCREEN_RIPPLE {
            let radius = min(effect.size * pixels_per_metre(in_view) / view.size.y, 2.0);
            // Kept in order of height, so that the weakest is the one left out.
            var ripple = vec4(uv, radius, effect.strength * in_sight * min(radius, 0.25) * 0.035 * view.ripple);
            for (var place = 0u; place < RIPPLES; place++) {
                let other = ripples[place];
                ripples[place] = select(other, ripple, ripple.w > other.w);
                ripple = select(ripple, other, ripple.w > other.w);
            }
        } else if effect.kind == SCREEN_SHAKE {
            shake += felt * sin(TAU * vec2(cycle(11.0, effect.age), cycle(14.5, effect.age) + 0.25));
        } else if effect.kind == SCREEN_FLASH {
            flash = max(flash, felt * in_sight);
        } else {
            let wanted = select(vec2(0.0, view.fringe), vec2(view.zoom, 0.0), effect.kind == SCREEN_ZOOM);
            let amount = felt * in_sight * wanted;
            blur = max(blur, amount);
            centre += vec3(uv, 1.0) * (amount.x + amount.y);
        }
    }
    shake *= view.shake * 0.008 / max(1.0, length(shake) / 1.5);
    let corner = covering(index);
    // It leans in as it shakes, so that the picture's edge never shows.
    let uv = (corner.uv - 0.5) * (1.0 - 2.0 * length(shake)) + 0.5 + shake * vec2(view.size.y / view.size.x, 1.0);
    let focus = vec4(centre.xy / centre.z, min(blur, vec2(2.0)) * vec2(0.022, 0.006));
    return Lens(corner.pixel, uv, focus, min(flash * view.flash, 1.0), ripples[0], ripples[1], ripples[2], ripples[3]);
}

fn refraction(uv: vec2<f32>, ripple: vec4<f32>) -> vec2<f32> {
    let offset = uv - ripple.xy;
    let away = length(offset * vec2(view.size.x / view.size.y, 1.0)) + 1e-5;
    let across = clamp((away / max(ripple.z, 1e-5) - 0.8) / 0.2, -1.0, 1.0);
    return offset / away * ripple.w * across * (1.0 - across * across) * (1.0 - across * across) * 3.0;
}

@fragment
fn fragment(lens: Lens) -> @location(0) vec4<f32> {
    let bend = refraction(lens.uv, lens.ripple0) + refraction(lens.uv, lens.ripple1)
        + refraction(lens.uv, lens.ripple2) + refraction(lens.uv, lens.ripple3);
    // Ripples die away at the picture's edge, beyond which there is nothing to show.
    let bent = lens.uv + bend * saturate(min(lens.uv, 1.0 - lens.uv) * 10.0);
    let inward = lens.focus.xy - bent;
    let reach = lens.focus.z + lens.focus.w;
    let taps = select(1, BLUR_TAPS, reach > 1e-4);
    let parting = 1.9 * lens.focus.w / max(reach, 1e-6);
    var sum = vec4(0.0);
    var weights = vec4(0.0);
    for (var tap = 0; tap < taps; tap++) {
        let along = (f32(tap) + 0.5) / f32(taps);
        // Red leans to one end of the streak and blue to the other.
        let weight = 1.0 + vec4(1.0, 0.0, -1.0, 0.0) * (along - 0.5) * parting;
        let shift = lens.focus.z * along + lens.focus.w * (along - 0.5);
        sum += textureSampleLevel(source, clamped, bent + inward * shift, 0.0) * weight;
        weights += weight;
    }
    // A flash lifts what is there toward white, without ever reaching it.
    let color = sum / weights;
    let lifted = color.rgb + (1.0 - color.rgb) * (color.rgb * 0.7 + 0.1 * color.a) * lens.flash * 0.6;
    return vec4(lifted, max(color.a, largest(lifted)));
}

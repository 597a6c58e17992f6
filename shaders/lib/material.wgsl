// The one material of every see-through effect.
//
// A fragment adds its light to rgb and its optical depth to alpha. `mixed` then treats a pixel's sum as
// one evenly mixed medium. Sums do not depend on order, so nothing is sorted and nothing flickers.

// r: flowing fractal noise. g: billows. b: distance from a crack. a: a second, finer fractal.
fn noise_at(uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(noise, tiled, uv, 0.0);
}

fn color_at(core: vec3<f32>, main: vec3<f32>, accent: vec3<f32>, heat: f32) -> vec3<f32> {
    let warm = saturate(heat * 2.4 - 0.2);
    let hot = saturate(heat * 2.6 - 1.3);
    let color = mix(mix(accent, main, warm * warm), core, hot * hot);
    // Past its core it pales, by as much as the core is already white.
    let paleness = min(min(core.r, min(core.g, core.b)) * 4.0, 0.8);
    // The very hottest is nearly white, unless the core has been made the same as the rest.
    let blaze = fade(0.98, 1.4, heat) * saturate(distance(core, main) * 3.0) * 0.85;
    return mix(color, vec3(largest(core)), max(saturate(heat * 4.0 - 3.5) * paleness, blaze));
}

fn radiance(heat: f32) -> f32 {
    let level = saturate(heat);
    return 0.025 + level * (0.3 + level * (1.1 + 0.9 * level));
}

// `shape` is coverage and heat; `strength` is glow, opacity and a weight in mixtures.
fn emitted(core: vec3<f32>, main: vec3<f32>, accent: vec3<f32>, shape: vec2<f32>, strength: vec3<f32>) -> vec4<f32> {
    // Hot parts are denser, so that they win in a mixture and overlapping flames keep their shapes.
    let luminous = saturate(strength.x / max(strength.y, 1e-3) * 2.0);
    let squared = min(shape.y * shape.y, 1.2);
    let full_depth = strength.y * strength.z * (1.0 + 10.0 * luminous * squared * squared);
    // Half a pixel of something dense hides half the background, which keeps its edges smooth.
    let coverage = min(shape.x, 1.0);
    let depth = full_depth * coverage / (1.0 + full_depth * (1.0 - coverage));
    // Undoes a fragment's own absorption, so that alone it shows as bright as its glow.
    let unabsorbed = (depth + 1e-3) / (1.0 - exp(-depth - 1e-3));
    let light = strength.x * radiance(shape.y) * shape.x * unabsorbed + (1.0 - luminous) * depth;
    // Faint light takes a cooler colour, since a dim yellow or white looks like dirt.
    let heat = shape.y * (1.0 - 0.38 * luminous * saturate(1.0 - strength.x * shape.x));
    return vec4(color_at(core, main, accent, heat) * light, depth);
}

// The light that gets out of a sum of fragments, and how much of the background it hides.
fn mixed(sum: vec4<f32>) -> vec4<f32> {
    let depth = max(sum.a, 1e-3);
    let hidden = 1.0 - exp(-depth);
    return vec4(sum.rgb * hidden / depth, hidden * step(1e-3, sum.a));
}

// Limits brightness without changing hue, with a soft knee.
fn capped(color: vec3<f32>) -> vec3<f32> {
    const KNEE = 0.58;
    const ROOM = 0.4;
    let peak = max(largest(color), 1e-6);
    let excess = max(peak - KNEE, 0.0);
    return color * (min(peak, KNEE) + ROOM * excess / (excess + ROOM)) / peak;
}

fn falloff(light: PointLight, offset: vec3<f32>) -> f32 {
    let share = dot(offset, offset) / (light.reach * light.reach);
    let window = saturate(1.0 - share);
    return window * window / (1.0 + 55.0 * share);
}

// The effects' lights on a surface: matte in rgb, with a highlight of strength `gloss` added.
// At a grazing angle the highlight is stronger and drawn out toward the eye, as on wet stone.
fn light_on(position: vec3<f32>, normal: vec3<f32>, toward_eye: vec3<f32>, gloss: f32) -> vec3<f32> {
    let grazing = 1.0 - saturate(dot(normal, toward_eye));
    let sheen = gloss * (0.5 + 11.0 * grazing * grazing * grazing);
    var total = vec3(0.0);
    for (var index = 0u; index < summary.pools[POOL_LIGHTS].count; index++) {
        let light = summary.lights[index];
        let offset = light.position - position;
        let toward = offset * inverseSqrt(dot(offset, offset) + 1e-4);
        let halfway = toward + toward_eye;
        let miss = 1.0 - dot(normal, halfway) * inverseSqrt(dot(halfway, halfway) + 1e-6);
        let highlight = sheen / (1.0 + miss * (90.0 + 9000.0 * miss));
        // Effects are not points: close up, their light wraps round a body, even from inside it.
        let wrap = 0.04 + 0.36 / (1.0 + 2.0 * dot(offset, offset));
        total += light.color * falloff(light, offset) * (saturate(mix(dot(normal, toward), 1.0, wrap)) + highlight);
    }
    return total;
}

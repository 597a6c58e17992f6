// Sends each particle the cheapest way that suits its size on screen: specks are added straight into
// a grid, sharp sprites become full-resolution quads, and large soft ones go to a smaller layer.
// uses: camera emission material splat

const SPECK_RADIUS = 1.0;
const SPECK_LENGTH = 1.5;
const RIPPLE_SECONDS = 0.4;
const SOFT_RADIUS = 9.0; // In the soft layer's own pixels.

fn splat(pixel: vec2<f32>, light: vec3<f32>) {
    let cell_size = f32(1u << view.splat_shift);
    let point = pixel / cell_size - 0.5;
    let corner = floor(point);
    // No sum can wrap, even with the whole pool on one pixel. Scaling all channels alike keeps the hue.
    let amount = light * (SPLAT_UNIT / (cell_size * cell_size));
    let limited = amount * min(1.0, f32(0xffffffffu / MAX_PARTICLES - 1u) / max(largest(amount), 1.0));
    for (var index = 0u; index < 4u; index++) {
        let side = vec2(f32(index & 1u), f32(index >> 1u));
        let weights = mix(1.0 - (point - corner), point - corner, side);
        let cell = corner + side;
        if all(cell >= vec2(0.0)) && all(cell * cell_size < view.size) {
            let first = splat_index(vec2<u32>(cell));
            let share = vec3<u32>(limited * weights.x * weights.y + 0.5);
            atomicAdd(&splats[first], share.r);
            atomicAdd(&splats[first + 1u], share.g);
            atomicAdd(&splats[first + 2u], share.b);
        }
    }
}

// A drop that has landed is a ring that spreads on the floor.
fn ripple_of(particle: Particle, look: Appearance, in_view: vec3<f32>) -> Sprite {
    let spread = saturate((particle.age - particle.airborne) / RIPPLE_SECONDS);
    let radius = look.radius * (2.0 + 7.0 * ease_out(spread, 2.0));
    let up = view_direction_of(UP);
    let foreshortened = max(abs(dot(up, normalize(in_view))), 0.1) * normalize(up.xy + vec2(0.0, 1e-4));
    // Brought nearer, so that the floor does not hide its front half.
    let nearer = max(1.0 - radius * 1.6 / length(in_view), 0.5);
    let size = radius * nearer;
    let alpha = look.alpha * (1.0 - spread);
    return Sprite(
        in_view * nearer, size, foreshortened * size, particle.instance, look.seed, 1.001 + spread * 0.5, 0.0, alpha,
        look.heat,
    );
}

@compute @workgroup_size(64)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    let particle = particles[tick.parity * STATE_SLOTS + thread.x];
    if thread.x >= summary.pools[POOL_PARTICLES].slots || particle.instance == NONE {
        return;
    }
    let instance = &instances[particle.instance];
    let layer = &layers[(*instance).layer];
    let kind = (*layer).kind;
    let look = appearance(particle);
    let in_view = view_position_of(look.position);
    let pixel = pixel_of(clip_position_of(in_view));
    let zoom = pixels_per_metre(in_view);

    let draws = chance3(look.seed, 21u);
    // Most sparks are short, and a few are long streaks.
    let drawn_out = select(1.0, 0.45 + 2.6 * pow(draws.z, 5.0), kind == PARTICLES_SPARK);
    let motion = view_direction_of(particle.velocity).xy * (*layer).stretch * drawn_out;
    let spun = (*layer).spin * ((draws.y * 2.0 - 1.0) * particle.age + draws.x * TAU / max(abs((*layer).spin), 1e-3));
    let turning = rotated(vec2(0.0, 1.0), turned(spun));
    let heading = select(turning, normalize(motion + vec2(0.0, 1e-6)), (*layer).stretch > 0.0);
    // Nothing may cover more than half the screen.
    let radius = min(look.radius, 0.25 * max(view.size.x, view.size.y) / zoom);
    let streak = min(length(motion), 0.25 * view.size.y / zoom);

    let margin = (radius + streak) * zoom * 2.0 + 2.0;
    let landed = particle.steps == LANDED;
    let spent = look.alpha <= 0.0 || (landed && particle.age > particle.airborne + RIPPLE_SECONDS);
    if -in_view.z < 0.15 || spent || any(abs(pixel - view.size * 0.5) > view.size * 0.5 + margin) {
        return;
    }
    let round_light = kind <= PARTICLES_GLOW && (*instance).opacity == 0.0;
    if round_light && radius * zoom < SPECK_RADIUS && streak * zoom < SPECK_LENGTH {
        let heat = look.heat * select(SPECK_HEAT, GLOW_SPECK_HEAT, kind == PARTICLES_GLOW);
        let color = color_at((*instance).core, (*instance).main, (*instance).accent, heat) * radiance(heat);
        let area = SPECK_AREA * radius * (radius + streak) * zoom * zoom;
        let visible = f32(in_view.z > scene_position_at(vec2<i32>(pixel)).z) * fade(0.15, 0.9, -in_view.z);
        splat(pixel, color * (*instance).glow * look.alpha * area * visible);
        return;
    }

    // A sprite is drawn at least a pixel wide, and dimmed to match, so that it does not sparkle.
    let drawn = max(radius, SPECK_RADIUS / zoom);
    let alpha = look.alpha * radius * (radius + streak) / (drawn * (drawn + streak));
    let cloudy = kind >= PARTICLES_GLOW && kind <= PARTICLES_HAZE;
    let is_soft = cloudy && radius * zoom > SOFT_RADIUS * f32(view.soft_divisor);
    // For every 32 slots there is a word of marks for each of the two routes.
    atomicOr(&marks[thread.x / 32u * 2u + u32(is_soft)], 1u << (thread.x % 32u));
    sprites[thread.x] = Sprite(
        in_view - vec3(heading * streak * f32(kind == PARTICLES_SPARK), 0.0),
        drawn, heading * (drawn + streak), particle.instance, look.seed, look.aged, particle.age, alpha, look.heat,
    );
    if landed {
        sprites[thread.x] = ripple_of(particle, look, in_view);
    }
}

// The light show: searchlights round the floor, spotlights on the rim, their glare, and the pattern on the floor.
// uses: crowd_bowl

struct Lamp { foot: vec3<f32>, toward: vec3<f32>, reach: f32, spread: f32, thinning: f32, color: vec3<f32> }

// The searchlights open and close like a fan, and the spotlights wander over the floor.
fn lamp_at(number: f32) -> Lamp {
    let on_rim = number >= f32(SEARCHLIGHTS);
    let lap = (number + 0.5) / f32(select(SEARCHLIGHTS, SPOTLIGHTS, on_rim));
    let outward = turned(lap * TAU);
    let bars = world.crowd.frequency_sum / 8.0;
    let rim = rim_edge();
    let color = mix(conducted(palette_at(number / 3.0)), vec3(0.75, 0.85, 1.0), select(0.06, 0.4, on_rim));
    if on_rim {
        let foot = vec3(outward.x * rim.x * 0.99, rim.y, outward.y * rim.x * 0.99);
        let aim = rotated(vec2(0.35, 0.45 * sway(bars + number * 0.5)), outward) * front_radius();
        let throw_to = vec3(aim.x, 0.0, aim.y) - foot;
        let reach = length(throw_to);
        return Lamp(foot, throw_to / reach, reach, 0.3 * front_radius(), 9.0, color * 0.7);
    }
    let lean = rotated(vec2(0.5 + 0.28 * sway(bars + number * 0.5), 0.4 * sway(bars * 0.5 + lap * 2.0)), outward);
    // On top of the barrier, since light behind it would show through.
    let foot = vec3(outward.x, 0.0, outward.y) * (row_radius(-0.5) - 0.1) + UP * WAIST;
    let reach = rim.x * 1.7 + 8.0;
    return Lamp(foot, normalize(vec3(lean.x, 1.0, lean.y)), reach, 0.052 * reach, 42.0, color * 2.2);
}

// First each lamp's beam, then the glare of each, and last the glow that hangs over the floor.
fn light_piece(quad: u32, corner: vec2<f32>) -> Piece {
    let lamp = lamp_at(f32(quad % LAMPS));
    let eye = eye_in_bowl();
    let strength = world.crowd.beams * world.crowd.intensity * (1.0 - 0.96 * daytime());
    if strength <= 0.0 {
        return NO_PIECE;
    }
    if quad < LAMPS {
        let up = corner.y * 0.5 + 0.5;
        let half_width = lamp.spread * mix(0.035, 1.0, up);
        let normal = cross(lamp.toward, lamp.foot - eye);
        let across = unit_or(normal, vec3(1.0, 0.0, 0.0));
        let place = lamp.foot + lamp.toward * lamp.reach * up + across * half_width * corner.x;
        // From within the beam, its flat quad would show.
        let outside = fade(0.1, 0.9, length(normal) / lamp.spread);
        return Piece(
            clip_from_bowl(place), vec3(corner.x * half_width, half_width, up),
            vec4(0.0, f32(quad), lamp.thinning, PIECE_MIST), vec4(lamp.color * strength * outside, 0.0), vec3(0.0),
        );
    }
    let is_glare = quad < 2u * LAMPS;
    let middle = select(UP * 0.3 * front_radius(), lamp.foot, is_glare);
    let metres = distance(middle, eye);
    let facing = saturate(dot(lamp.toward, eye - middle) / (metres + 1e-3));
    let radius = select(2.0 * front_radius(), lamp.spread * (0.16 + 0.3 * facing * facing), is_glare);
    let air = mean_color() * 0.16 * world.crowd.haze;
    let color = select(air, (lamp.color + 0.5 * largest(lamp.color)) * 2.0, is_glare);
    // Drawn nearer than it is, so that the floor does not cut it.
    let nearer = max(1.0 - radius / (metres + 1e-3), 0.3);
    let spot = (view_direction_of(middle - eye) + vec3(corner * radius, 0.0)) * nearer;
    let sharpness = select(3.0, 160.0, is_glare);
    return Piece(
        clip_position_of(spot * world.crowd.scale), vec3(corner, 0.0), vec4(0.0, 0.0, sharpness, PIECE_GLOW),
        vec4(color * strength * fade(0.6, 1.6, metres / radius), 0.0), vec3(0.0),
    );
}

fn mist_light(at: Piece) -> vec3<f32> {
    let aside = at.local.x / at.local.y;
    let across = saturate(1.0 - aside * aside);
    let along = saturate(at.local.z);
    let left = 1.0 - along;
    // A beam has rays in it, and catches drifting smoke.
    let smoke = sway(along * 5.0 + aside * 0.2 + at.shape.y * 0.37 - tick.clock * (32.0 / PERIOD));
    let rays = sway(aside * 1.7 + at.shape.y * 0.61);
    let beam = (1.0 + 0.16 * rays + 0.3 * smoke * along) * (0.5 + 0.5 * across * across * across) * (1.0 + along);
    let thinning = select(left * left, beam / (1.0 + at.shape.z * along), at.shape.z > 0.0);
    return at.light.rgb * across * across * left * thinning * select(1.0, min(left * 3.0, 1.0), at.shape.z > 0.0);
}

fn glow_light(at: Piece) -> vec3<f32> {
    let squared = dot(at.local.xy, at.local.xy);
    let left = saturate(1.0 - squared);
    return at.light.rgb * left * left / (1.0 + at.shape.z * squared);
}

// A dark screen with petals that spread from the middle in time. It is multiplied by its alpha.
fn floor_color(at: Piece, blur: vec3<f32>) -> vec4<f32> {
    let outward = at.local.z;
    let lap = at.shape.x + at.local.x / (at.local.y * TAU + 1e-4);
    let swings = world.crowd.frequency_sum;
    let petal = abs(sway(lap * 6.0 + swings / 16.0));
    let ripple = outward * (3.6 - 1.1 * petal) - swings * 0.5;
    let crest = fract(ripple);
    let trail = crest * crest * crest * saturate((1.0 - crest) / (0.02 + 6.0 * blur.z));
    let screen = fade(0.88, 0.8, outward) * fade(0.1, 0.2, outward);
    let rings = stripe(abs(outward - 0.9), 0.008, blur.z) + stripe(abs(outward - 0.1), 0.005, blur.z);
    let pattern = conducted(palette_at(floor(ripple) * 0.3125)) * (0.012 + 1.1 * trail * crest) * screen;
    let light = pattern + mix(at.light.rgb, vec3(largest(at.light.rgb)), 0.2) * (rings * 1.2 + 0.03);
    let shown = light * world.crowd.intensity * world.crowd.floor * at.light.a;
    return vec4(shown / max(largest(shown) / 0.85, 1.0), 0.65 * min(world.crowd.floor, 1.0));
}

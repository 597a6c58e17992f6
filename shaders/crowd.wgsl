// The crowd and its stadium, painted from back to front in one draw.
// uses: camera crowd_lights crowd_people crowd_stands surface

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) strip: u32) -> Piece {
    let corner = strip_corner(clamp(index % 6u, 1u, 4u) - 1u);
    let quad = strip * STRIP_QUADS + index / 6u;
    let lights_first = length(eye_in_bowl().xz) > row_radius(-0.5);  // From the floor, nobody is in front of them.
    // Each of these wraps round to a huge number for the quads before its own.
    let stick = quad - BOWL_QUADS - select(0u, LIGHT_QUADS, lights_first);
    let person = stick - far_sticks();
    let light = select(person - people_quads(), quad - BOWL_QUADS, lights_first);
    let outer = quad - BOWL_QUADS - LIGHT_QUADS - far_sticks() - people_quads();

    if quad < BOWL_QUADS || outer < BOWL_SEGMENTS {
        let number = select(OUTER_WALL * BOWL_SEGMENTS + outer, quad, quad < BOWL_QUADS);
        return stands_piece(number / BOWL_SEGMENTS, f32(number % BOWL_SEGMENTS), corner);
    }
    if light < LIGHT_QUADS {
        return light_piece(light, corner);
    }
    let near = person < people_quads();
    var seat = Seat(NONE, 0u);
    if near {
        seat = near_seat(person / PERSON_QUADS);
    } else if stick < far_sticks() {
        seat = far_seat(stick);
    }
    return person_piece(seat, near, select(PIECE_STICK, PIECE_BODY - f32(person % PERSON_QUADS), near), corner);
}

@fragment
fn fragment(at: Piece) -> Surface {
    let across = dpdx(at.local);
    let down = dpdy(at.local);
    let blur = sqrt(across * across + down * down) + 1e-5;
    let kind = at.shape.w;
    let depth = 1.0 / at.position.w;
    let scene = -scene_position_at(vec2<i32>(at.position.xy)).z;

    // The glow's alpha is optical depth, so to cover the sticks behind it a thing has to dim itself.
    var lit = vec4(0.0);
    var glow = vec4(0.0);
    var solid = true;
    if kind == PIECE_STICK {
        glow = vec4(stick_light(at), 0.0);
        solid = at.shape.y == 0.0 || abs(at.local.x) * at.shape.x < 1.5;
    } else if kind >= PIECE_MIST {
        glow = vec4(select(mist_light(at), glow_light(at), kind == PIECE_GLOW) * saturate((scene - depth) * 2.0), 0.0);
        solid = false;
    } else if kind == PIECE_FLOOR {
        lit = floor_color(at, blur);
        solid = false;
    } else if kind <= PIECE_BODY {
        let person = person_color(at);
        lit = vec4(person.rgb * exp(person.a), 1.0) * person.a;
        glow.a = person.a;
    } else {
        let finish = stands_finish(at, blur);
        let covers = f32(at.shape.y < 0.0 && length(eye_in_bowl().xz) > at.local.y);
        lit = vec4(finish.color * exp(covers), 1.0);
        glow = vec4(finish.glow, covers);
    }
    if depth > scene || lit.a + largest(glow.rgb) < 1e-4 {
        discard;
    }
    return Surface(lit, glow, bitcast<u32>(select(scene, depth, solid)));
}

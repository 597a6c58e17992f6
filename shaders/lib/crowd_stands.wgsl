// The building: slopes of seats, walls with ribbons of light, the floor, and the lit air.
// uses: crowd_bowl crowd_people

const OUTER_WALL = 2u * BOWL_LEVELS + 3u;

// One segment of a band round the bowl. The bands go outward, since from the stands the outer hide the inner.
fn stands_piece(band: u32, segment: f32, corner: vec2<f32>) -> Piece {
    let top = level_of(world.crowd.rows - 1.0);
    let number = min(f32((max(band, 1u) - 1u) / 2u), top);
    let level = level_at(number);
    let front = vec2(row_radius(level.first_row - 0.5), slope_height(level, level.first_row - 0.5));
    let back = front + level.rows * vec2(ROW_DEPTH, level.rise);
    let rim = rim_edge();

    // Its lower and upper edges, each as a radius and a height.
    var edges = vec4(front, back);
    var kind = PIECE_SEATS;
    var wanted = band > 2u * BOWL_LEVELS || (f32(band) < 2.0 * top + 2.5 && level.rows > 0.5);
    if band == 0u {
        edges = vec4(0.0, 0.02, row_radius(-0.5), 0.02);
        kind = PIECE_FLOOR;
        wanted = true;
    } else if band == OUTER_WALL {
        edges = vec4(rim, rim.x, 0.0);
        kind = PIECE_WALL;
    } else if band == OUTER_WALL - 1u {
        edges = vec4(rim, rim + vec2(0.0, 0.45 * rim.x));
        kind = PIECE_MIST;
    } else if band == OUTER_WALL - 2u {
        edges = vec4(back, rim);
        kind = PIECE_WALL;
    } else if (band & 1u) == 1u {
        let foot = select(front.y - wall_height() + 0.045 * f32(number > 1.5), 0.0, level.first_row < 0.5);
        edges = vec4(front.x, foot - select(0.1, 0.0, level.first_row < 0.5), front);
        kind = PIECE_WALL;
    }
    let eye = eye_in_bowl();
    let middle = (segment + 0.5) / f32(BOWL_SEGMENTS);
    let run = edges.zw - edges.xy;
    let toward_eye = vec2(dot(eye.xz, turned(middle * TAU)), eye.y) - edges.xy;
    if !wanted || run.x * toward_eye.y < run.y * toward_eye.x || view.transparent != 0u {
        return NO_PIECE;
    }

    let up = corner.y * 0.5 + 0.5;
    let edge = select(edges.xy, edges.zw, corner.y > 0.0);
    let lap = fract((segment + 0.5 + 0.5 * corner.x) / f32(BOWL_SEGMENTS));
    let outward = turned(lap * TAU);
    let place = vec3(outward.x * edge.x, edge.y, outward.y * edge.x);
    let row = (edge.x - front_radius()) / ROW_DEPTH;
    let fervour = ardour(lap, row, wave_at(lap));
    let hues = pattern_hues(lap, row, floor(middle * level.sections), number);
    let planned = mat3x3(palette_at(hues.x), palette_at(hues.y), palette_at(hues.z)) * world.crowd.patterns;
    let spill = conducted(planned * 0.7 + mean_color() * (1.0 - 0.7 * dot(world.crowd.patterns, vec3(1.0)))) * fervour;
    let normal = normalize(vec3(-outward.x * run.y, run.x, -outward.y * run.y));
    let clear = clearness(distance(place, eye));
    let aside = corner.x * edge.x * PI / f32(BOWL_SEGMENTS);

    var piece = Piece(
        clip_from_bowl(place), vec3(aside, edge.x, row + 0.5), vec4(middle, level.sections, number, kind),
        vec4(spill, clear), daylight_in_bowl(normal),
    );
    if kind == PIECE_WALL {
        let ribbon = conducted(palette_at(hues.x + 0.33));
        piece.local.z = select(up, 1.0 - up, band == OUTER_WALL);
        piece.shape.z = abs(run.y);
        piece.shape.y = select(level.sections, -level.sections, band > 2u * BOWL_LEVELS);
        piece.light = vec4(ribbon * fervour, clear);
    } else if kind == PIECE_MIST {
        let below = mix(mean_color(), conducted(palette_at(hues.x)), 0.6 * world.crowd.patterns.x);
        piece.local = vec3(0.0, 1.0, up);
        piece.shape.z = 0.0;
        // Seen edge on from outside, it would end in a line.
        let facing = fade(0.1, 0.75, dot(unit_or((eye - place) * vec3(1.0, 0.0, 1.0), normal), normal));
        piece.light = vec4(below * world.crowd.intensity * world.crowd.haze * 0.17 * facing * (1.0 - daytime()), 0.0);
    } else if kind == PIECE_FLOOR {
        piece.local.z = up;
        piece.light = vec4(conducted(palette_at(hues.x)), sqrt(clear));
    }
    return piece;
}

struct Finish { color: vec3<f32>, glow: vec3<f32> }

// `blur` is how far `local` changes across a pixel.
fn stands_finish(at: Piece, blur: vec3<f32>) -> Finish {
    let radius = at.local.y;
    let lap = at.shape.x + at.local.x / (radius * TAU);
    let sections = abs(at.shape.y);
    let from_aisle = abs(fract(lap * sections + 0.5) - 0.5) * TAU * radius / sections;
    let aisle = stripe(from_aisle, 0.5 * AISLE, blur.x);

    // Far people are a pattern of heads and shoulders.
    let row = floor(at.local.z);
    let seats = lap * (world.crowd.front_seats + f32(MORE_SEATS) * row) + row * 0.37;
    let own = f32(hash(u32(row) * 8192u + u32(seats)) >> 16u) / 65536.0;
    let within = vec2(fract(seats) - 0.5, fract(at.local.z));
    let sharp = fade(1.3, 0.4, max(blur.x / SEAT_WIDTH, blur.z));
    let head = fade(0.24, 0.15, length(within - vec2(own * 0.2 - 0.1, 0.72)));
    let trunk = fade(0.5, 0.36, length(within - vec2(0.0, 0.2)));
    let figure = mix(clothing(own) * trunk * 1.5, vec3(0.02, 0.012, 0.008) * fract(own * 91.0), head) + 0.001;
    // They give way to real ones near the eye.
    let painted = fade(0.45, 0.9, 1.0 / (at.position.w * world.crowd.scale * people_reach()));
    let mass = mix(vec3(0.0052, 0.0042, 0.0046), figure, sharp) * mix(0.15, 1.0, painted) + 0.0008 * (1.0 - painted);
    let tread = mix(0.08, stripe(abs(within.y - 0.8), 0.04, blur.z), sharp);
    var color = mix(mass, vec3(0.004 + 0.006 * within.y * sharp + 0.003 * (1.0 - sharp)), aisle);
    var light = at.light.rgb * mix(3.0, 1.5, aisle);
    var glow = vec3(1.0, 0.62, 0.3) * stripe(from_aisle, 0.5, blur.x) * tread * 0.6 * f32(at.shape.z > 0.5);

    if at.shape.w == PIECE_WALL {
        let up = at.local.z;
        let tall = at.shape.z;
        let is_rim = at.shape.y < 0.0;
        let ribbon = stripe(abs(up - 0.8), min(0.03, 0.2 / tall), blur.z);
        let chase = fract(lap * 24.0 - world.crowd.frequency_sum * 0.5);
        let from_lamp = abs(fract(lap * f32(BOWL_SEGMENTS)) - 0.5) * TAU * radius / f32(BOWL_SEGMENTS);
        let lamp = stripe(from_lamp, 0.004 * radius, blur.x) * stripe(abs(up - 0.93), 0.002 * radius / tall, blur.z);
        let lintel = min(0.55, 2.4 / tall);
        let doorway = aisle * stripe(up, lintel, blur.z);
        let wash = 1.0 / (1.0 + 60.0 * (up - 0.8) * (up - 0.8));
        let joint = stripe(from_lamp, 0.002 * radius, blur.x);
        color = vec3(0.008, 0.0085, 0.011) * (0.6 + 0.4 * up) * (1.0 - 0.9 * doorway) * (1.0 - 0.5 * joint);
        light = at.light.rgb * 5.0 * wash;
        glow = at.light.rgb * ribbon * (0.45 + 2.5 * chase * chase * chase * fade(1.0, 0.93, chase));
        glow += vec3(1.0, 0.5, 0.2) * aisle * stripe(abs(up - lintel), 0.025 / tall, blur.z) * 0.8;
        glow += vec3(3.0, 2.7, 2.3) * lamp * f32(is_rim);
    }
    let air = at.daylight * vec3(0.003, 0.004, 0.007) + mean_color() * world.crowd.intensity * 0.03;
    // The more air there is before them, the more the stands glow with their own colour.
    let scattered = at.light.rgb * (1.0 - at.light.a) * select(0.085, 0.03, at.shape.w == PIECE_WALL);
    return Finish(mix(air, color * (at.daylight + light), at.light.a) + scattered, glow * at.light.a);
}

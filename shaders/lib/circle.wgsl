// Magic circles, for cards and decals.
// uses: patterns shape

fn motif_spot(spot: vec2<f32>, sector: f32) -> vec2<f32> {
    return spot.x * turned(spot.y * sector * 0.5);
}

fn from_motif_line(point: vec2<f32>, packed: u32, sector: f32) -> f32 {
    let ends = unpack4x8unorm(packed);
    return from_segment(point, motif_spot(ends.xy, sector), motif_spot(ends.zw, sector));
}

// Rings, a band of runes and a motif of `detail` points, which draw themselves round as the shape rises.
fn magic_circle(radius: f32, angle: f32, shape: Shape, blur: f32) -> vec2<f32> {
    const RUNES = 30.0;
    const INNER = 0.71;
    let spun = shape.form.w;
    let risen = shape.life.y;
    var lines = stroke(radius - 0.965, 0.012, blur) + stroke(radius - 0.925, 0.004, blur);
    lines += stroke(radius - 0.745, 0.004, blur) + stroke(radius - INNER, 0.008, blur);

    let around = fract(angle / TAU + spun) * RUNES;
    let in_cell = vec2((fract(around) - 0.5) * 2.0, (radius - 0.835) / 0.085);
    let rune = from_rune(in_cell, mingle(shape.identity.y, u32(around)));
    lines += stroke(rune * 0.085, 0.006, blur) * step(abs(in_cell.y), 1.0);

    let points = max(round(shape.form.y), 2.0);
    let sector = TAU / points;
    let circle = unpack4x8unorm(shape.motif.w);
    let folded = abs(fract(((angle + radius * circle.w * 4.0) / TAU - spun) * points) - 0.5) * sector;
    let point = radius * turned(folded);
    let from_circle = abs(distance(point, motif_spot(circle.xy, sector)) - circle.z);
    let from_lines = min(from_motif_line(point, shape.motif.x, sector), from_motif_line(point, shape.motif.y, sector));
    let away = min(min(from_lines, from_circle), from_motif_line(point, shape.motif.z, sector));
    let hub = stroke(radius - 0.19, 0.006, blur) + stroke(radius - 0.14, 0.012, blur) * step(sector * 0.16, folded);
    lines += (stroke(away, 0.008, blur) * step(radius, INNER) * step(0.19, radius) + hub) * fade(0.25, 0.7, risen);

    let to_draw = risen * 1.15 - fract(angle / TAU * 2.0 + radius * 0.35);
    let haze = fade(0.55, 0.96, radius) * fade(1.0, 0.95, radius) * 0.07;
    let drawn = fade(0.0, 0.03, to_draw);
    return vec2((min(lines, 1.0) + haze) * drawn, 0.3 + 0.42 * min(lines, 1.0) + fade(0.15, 0.0, to_draw) * 0.3);
}

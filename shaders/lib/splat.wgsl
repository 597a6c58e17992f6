// The grid that pixel-sized particles are summed into: three fixed-point channels a cell.

const SPLAT_UNIT = 1024.0;
// The area and mean heat of the round sprite that a speck stands in for, so that the two routes match.
const SPECK_AREA = 1.0472;
const SPECK_HEAT = 0.87;
const GLOW_SPECK_HEAT = 0.92;

fn splat_index(cell: vec2<u32>) -> u32 {
    return 3u * (cell.y * ((u32(view.size.x) >> view.splat_shift) + 1u) + cell.x);
}

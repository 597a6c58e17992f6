// The galaxy's spiral, which its stars and its dust both follow.
// uses: swarm_waves

// The bearing of one arm at a radius. The other is opposite. The curve winds on into the bulge, so there is no bar.
fn arm_bearing(radius: f32) -> f32 {
    return 2.9 * rough_log(radius + 0.045) + 0.07 * wave(radius * 13.0) + 0.9;
}

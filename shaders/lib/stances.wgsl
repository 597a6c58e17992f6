// How a figure stands at rest, and for each kind of limb. Places are in the figure's own frame.
// uses: skeleton

const AHEAD = vec3<f32>(1.0, 0.0, 0.0);
const MAX_LUNGE = 1.3;
const SWORD = 1.3; // From the grip to the tip.
const GUARD = mat2x3<f32>(0.3, 0.42, -0.13, 0.24, 0.4, 0.15);

// A stance; the places that it holds hands and feet to, as `skeleton_of` takes them; and the step that it needs.
struct Action { stance: Stance, holds: mat4x4<f32>, lunge: vec3<f32> }

fn rest_stance(kind: u32) -> Stance {
    let feet = mat2x3(0.2, ANKLE_HEIGHT, -0.17, -0.22, ANKLE_HEIGHT, 0.2);
    if kind == ACTOR_BRUTE {
        let wide = mat2x3(0.3, ANKLE_HEIGHT, -0.27, -0.34, ANKLE_HEIGHT, 0.28);
        let hands = mat2x3(0.36, -0.06, -0.5, 0.32, -0.08, 0.52);
        return Stance(vec3(-0.05, 0.88, 0.0), -0.2, vec2(0.2, 0.0), vec2(0.0), hands, wide, AHEAD, 0.0);
    }
    if kind == ACTOR_KNIGHT {
        let hands = mat2x3(0.2, 0.02, -0.33, 0.24, -0.02, 0.33);
        return Stance(vec3(0.0, 0.92, 0.0), -0.35, vec2(0.05, 0.0), vec2(0.0), hands, feet, vec3(0.72, 0.66, 0.2), 0.0);
    }
    let hands = mat2x3(0.26, 0.1, -0.22, 0.3, 0.16, 0.3);
    return Stance(vec3(0.0, 0.93, 0.0), -0.3, vec2(0.02, 0.0), vec2(0.0), hands, feet, vec3(0.04, 1.0, 0.04), 0.0);
}

// The left foot steps out and the hips sink, while the right foot stays where it was.
fn braced(kind: u32) -> Stance {
    var stance = rest_stance(kind);
    stance.hips = vec3(0.12, 0.84, 0.0);
    stance.feet[0].x = 0.52;
    stance.feet[1].x -= 0.08;
    return stance;
}

// The step after which `goal` is within `span` of `root`.
fn step_toward(goal: vec3<f32>, root: vec3<f32>, span: f32) -> vec3<f32> {
    let run = goal - root;
    let spare = length(run.xz) - sqrt(max(span * span - run.y * run.y, 0.04));
    // A hand that is drawn back to strike does not drag the body after it.
    return unit_or(run * vec3(1.0, 0.0, 1.0), AHEAD) * clamp(spare, 0.0, MAX_LUNGE) * fade(-0.2, 0.2, run.x);
}

// `side` is -1 for the left hand and 1 for the right.
fn hand_action(kind: u32, goal: vec3<f32>, side: f32) -> Action {
    let build = build_of(kind);
    let extended = fade(-0.1, 0.9, goal.x);
    let low = fade(1.0, 0.1, goal.y);
    let high = fade(1.6, 2.2, goal.y);
    var stance = braced(kind);
    stance.twist = side * mix(mix(-0.75, 0.8, extended), 0.5, max(low, high));
    stance.lean = vec2(mix(-0.08, 0.34, fade(0.4, 1.4, goal.x)) * (1.0 - high) - 0.1 * high + 0.8 * low, 0.0);
    stance.lean.y = -0.2 * side * (high - low);
    stance.nod.x = 0.3 * low - 0.4 * high;
    // Only a blow that is well ahead leaves the floor, so a spell cast overhead does not.
    let jump = clamp(goal.y - 2.0, 0.0, 0.6) * fade(0.7, 1.2, goal.x);
    stance.hips.y += 0.1 * high - 0.36 * low + jump;
    stance.feet += mat2x3(vec3(-0.3, 1.6, 0.0) * jump, vec3(0.3, 1.0, 0.0) * jump);
    stance.hands = GUARD;
    stance.stowed = 1.0;
    let shoulder = shoulder_of(chest_of(stance), build, side);
    let hold = vec4(goal, 1.0);
    let holds = mat4x4(hold * f32(side < 0.0), hold * f32(side > 0.0), vec4(0.0), vec4(0.0));
    return Action(stance, holds, step_toward(goal, shoulder, build.arm * 1.04));
}

// The free hand leads, so the weapon stays in the other and swings clear.
fn palm_action(kind: u32, goal: vec3<f32>) -> Action {
    var action = hand_action(kind, goal, -1.0);
    action.stance.hands[1] = vec3(0.12, 0.14, build_of(kind).shoulders + 0.36);
    action.stance.weapon = select(vec3(-0.8, -0.35, 0.45), vec3(-0.28, 0.95, 0.15), kind == ACTOR_MAGE);
    action.stance.stowed = 0.0;
    return action;
}

fn thrust_action(kind: u32, tip: vec3<f32>, along: vec3<f32>) -> Action {
    let grip = tip - along * select(SWORD, 0.0, kind == ACTOR_BRUTE);
    var action = hand_action(kind, grip + vec3(0.0, 0.0, 0.28 * fade(0.5, 0.0, grip.x)), 1.0);
    action.stance.hands[0] = mix(vec3(0.25, 0.42, -0.6), vec3(-0.1, 0.35, -0.75), fade(0.0, 0.8, grip.x));
    action.stance.weapon = along;
    action.stance.stowed = 0.0;
    return action;
}

// `upright` is 1 for a chop, which takes both hands, and 0 for a level cut.
fn swing_action(kind: u32, pivot: vec3<f32>, along: vec3<f32>, radius: f32, upright: f32) -> Action {
    let build = build_of(kind);
    var stance = braced(kind);
    stance.twist = 0.3 * along.x * (1.0 - upright) - 1.05 * along.z;
    stance.lean = vec2(0.16 - 0.42 * along.y + 0.14 * along.x, -0.22 * along.y * along.z);
    stance.hips = vec3(0.02 + 0.08 * along.x, 0.82 + 0.1 * along.y, 0.0);
    stance.hands[0] = vec3(-0.05, 0.25, -0.48 - build.shoulders);
    // A cut that is centred far away is mimed on the spot.
    let centre = pivot * vec3(1.0, 0.0, 1.0);
    let lunge = at_most(centre, MAX_LUNGE) * fade(2.4, 1.6, length(centre));
    let own_pivot = lunge + UP * clamp(pivot.y, 0.9, 1.7);
    let breast = at(chest_of(stance), 0.0, 0.42, 0.08) + lunge;
    let wanted = own_pivot + along * 0.75 + AHEAD * 0.22 * (1.0 - abs(along.x));
    let grip = breast + unit_or(wanted - breast, along) * build.arm * mix(1.0, 0.84, upright);
    stance.weapon = unit_or(own_pivot + along * max(radius, 1.6) - grip, along);
    let second_hand = vec4(grip - stance.weapon * 0.13, 1.0) * upright;
    return Action(stance, mat4x4(second_hand, vec4(grip, 1.0), vec4(0.0), vec4(0.0)), lunge);
}

fn kick_action(kind: u32, goal: vec3<f32>) -> Action {
    let raised = fade(0.2, 1.5, goal.y);
    var stance = rest_stance(kind);
    stance.stowed = 1.0;
    let hop = 0.4 * fade(1.7, 2.5, goal.y);
    stance.hips = vec3(0.12, 0.93 + hop, 0.0);
    stance.feet[0] = vec3(0.02, ANKLE_HEIGHT + hop, -0.06);
    stance.twist = 0.35 - 0.6 * clamp(goal.z, -1.0, 1.0);
    stance.lean = -0.62 * raised * unit_or(goal * vec3(1.0, 0.0, 1.0) + AHEAD * 0.3, AHEAD).xz;
    stance.hands = mat2x3(GUARD[0], vec3(-0.3, 0.08, 0.5));
    stance.weapon = vec3(-0.85, 0.1, 0.5);
    let lunge = step_toward(goal, stance.hips, LEG + 0.1);
    // The standing foot goes with the hips.
    let standing = vec4(stance.feet[0] + lunge, 1.0);
    return Action(stance, mat4x4(vec4(0.0), vec4(0.0), standing, vec4(goal, 1.0)), lunge);
}

fn shoulder_action(kind: u32, goal: vec3<f32>) -> Action {
    var stance = braced(kind);
    stance.twist = -1.2;
    stance.lean.x = 0.62;
    stance.hips.y = clamp(goal.y - 0.32, 0.7, 0.86);
    stance.hands = mat2x3(0.28, 0.2, 0.02, 0.2, 0.08, 0.3);
    stance.stowed = 1.0;
    return Action(stance, mat4x4<f32>(), step_toward(goal, shoulder_of(chest_of(stance), build_of(kind), -1.0), 0.2));
}

// Breathing and a slow shift of weight.
fn idling(still: Stance, seed: u32, clock: f32, amount: f32) -> Stance {
    let breath = amount * sin(TAU * (cycle(0.33, clock) + chance(seed, 1u)));
    let shift = amount * sin(TAU * (cycle(0.14, clock) + chance(seed, 2u)));
    var stance = still;
    stance.hips += vec3(0.012 * shift, 0.011 * breath, 0.025 * shift);
    stance.lean += vec2(-0.022 * breath, -0.03 * shift);
    stance.twist += 0.05 * shift;
    stance.hands += mat2x3(0.0, 0.014, -0.01, 0.0, 0.014, 0.01) * breath;
    stance.weapon.y += 0.035 * breath;
    return stance;
}

// Steps come at a fixed rate and lengthen with speed, so that no distance has to be remembered.
fn striding(still: Stance, velocity: vec3<f32>, seed: u32, clock: f32) -> Stance {
    const STRIDES_A_SECOND = 1.5;
    let level = velocity * vec3(1.0, 0.0, 1.0);
    let moving = fade(0.05, 0.7, length(level));
    let running = fade(1.5, 6.0, length(level));
    let beat = turned(TAU * (cycle(STRIDES_A_SECOND, clock) + chance(seed, 3u)));
    let swing = at_most(level / (4.5 * STRIDES_A_SECOND), 0.55) * beat.y;
    let lift = (0.07 * moving + 0.22 * running) * saturate(vec2(beat.x, -beat.x));
    var stance = still;
    stance.feet[0] += swing + vec3(-0.85 * moving * still.feet[0].x, lift.x, 0.05 * moving);
    stance.feet[1] += -swing + vec3(-0.85 * moving * still.feet[1].x, lift.y, -0.05 * moving);
    stance.hands += mat2x3(-swing * 0.5, swing * 0.25);
    stance.hips.y -= (0.02 * moving + 0.09 * running) * beat.y * beat.y;
    stance.lean += at_most(level * 0.05, 0.3).xz;
    return stance;
}

// The weapon and the arms trail behind a runner, until a limb takes them.
fn sprinting(still: Stance, velocity: vec3<f32>) -> Stance {
    let rush = fade(1.0, 7.0, velocity.x);
    var stance = still;
    stance.hands += mat2x3(0.05, 0.2, 0.05, -0.5, 0.08, 0.12) * rush;
    stance.weapon = mix(stance.weapon, vec3(-0.9, -0.1, 0.45), rush);
    return stance;
}

// Carried along by a `body` limb: stretched out in a dash, and with the knees up in a leap.
fn flying(still: Stance, velocity: vec3<f32>, height: f32) -> Stance {
    let rush = at_most(velocity * vec3(1.0, 0.0, 1.0) / 7.0, 1.0);
    let aloft = fade(0.05, 0.6, height);
    var stance = still;
    stance.lean += rush.xz * select(0.3, 0.55, rush.x > 0.0) * fade(0.9, 0.2, length(still.lean));
    stance.hips.y = max(stance.hips.y - 0.12 * length(rush) + min(height, 0.0), 0.42);
    stance.feet[0] += rush * 0.1 + UP * (0.1 * length(rush) + 0.36 * aloft);
    stance.feet[1] += -rush * 0.42 + UP * (0.14 * length(rush) + 0.16 * aloft) - AHEAD * 0.12 * aloft;
    return stance;
}

// The trunk goes with the blow and the arms are left behind. The far foot steps back to take the weight.
fn recoiling(still: Stance, blow: vec3<f32>) -> Stance {
    let force = length(blow);
    let level = blow * vec3(1.0, 0.0, 1.0);
    let lift = max(blow.y, 0.0) * (0.1 + 0.3 * blow.y); // A hard blow from below launches it.
    var stance = still;
    stance.hips += level * 0.34 + UP * (lift + 0.1 * blow.y - 0.05 * length(level));
    stance.lean += level.xz * 0.72 - vec2(0.36 * blow.y, 0.0);
    stance.nod += level.xz * 0.5 - vec2(0.4 * blow.y, 0.0);
    stance.twist -= 0.28 * force;
    stance.hands += mat2x3(vec3(0.0, 0.3, -0.14) * force - level * 0.1, vec3(0.0, 0.16, 0.2) * force - level * 0.1);
    let lifted = UP * lift * 1.1;
    let front = fade(-0.3, 0.3, level.x);
    stance.feet += mat2x3(level * mix(0.12, 0.52, front) + lifted, level * mix(0.52, 0.12, front) + lifted);
    return stance;
}

// The front foot goes the whole way. The back one stays planted until the legs can stretch no further.
fn lunging(still: Stance, lunge: vec3<f32>) -> Stance {
    let trailing = at_most(lunge, 0.3);
    var stance = still;
    stance.hips += lunge - UP * 0.2 * length(trailing) * fade(0.5, 0.8, still.hips.y);
    stance.feet += mat2x3(lunge, lunge - trailing + UP * 0.15 * length(trailing));
    return stance;
}

// From a stance to joints. A figure is 1.8 m tall and stands at the origin, with x ahead and z to its right.
// Pairs are listed left, then right.

const ANKLE_HEIGHT = 0.08;
const LEG = 0.89;
const STRETCH = 1.12; // A limb grows by this much rather than miss its mark.

struct Frame { origin: vec3<f32>, axes: mat3x3<f32> }
// `sling` is 1 for a weapon that is carried on the back with its tip up, and -1 with its tip down.
struct Build { shoulders: f32, hips: f32, arm: f32, sling: f32, neck: vec3<f32> }

// Angles are radians. A lean tips toward x and z, and a twist brings the right shoulder forward.
struct Stance {
    hips: vec3<f32>,
    twist: f32,
    lean: vec2<f32>,
    nod: vec2<f32>,
    hands: mat2x3<f32>, // In the chest's frame.
    feet: mat2x3<f32>,
    weapon: vec3<f32>, // The way that it points.
    stowed: f32, // At 1 the weapon is slung on the back.
}

// Shoulder, elbow and hand; or hip, knee and ankle.
struct Chain { root: vec3<f32>, joint: vec3<f32>, end: vec3<f32> }

struct Skeleton {
    pelvis: Frame, chest: Frame, head: Frame,
    weapon: Frame, // From the grip, with y toward the tip and z out of the blade's flat.
    arms: array<Chain, 2>, legs: array<Chain, 2>,
}

fn build_of(kind: u32) -> Build {
    if kind == ACTOR_BRUTE {
        return Build(0.35, 0.15, 0.74, 1.0, vec3(0.15, 0.6, 0.0));
    }
    let is_knight = kind == ACTOR_KNIGHT;
    return Build(select(0.2, 0.235, is_knight), 0.1, 0.63, select(1.0, -1.0, is_knight), vec3(0.025, 0.645, 0.0));
}

fn at(frame: Frame, x: f32, y: f32, z: f32) -> vec3<f32> {
    return frame.origin + frame.axes * vec3(x, y, z);
}

// Turns x about y, as an anchor's facing does.
fn yawed(angle: f32) -> mat3x3<f32> {
    let turn = turned(angle);
    return mat3x3(vec3(turn.x, 0.0, -turn.y), UP, vec3(turn.y, 0.0, turn.x));
}

fn tipped(lean: vec2<f32>) -> mat3x3<f32> {
    let toward = unit_or(vec3(lean.x, 0.0, lean.y), vec3(1.0, 0.0, 0.0));
    let turn = turned(length(lean));
    let dip = toward * (turn.x - 1.0) - UP * turn.y;
    let up = UP * turn.x + toward * turn.y;
    return mat3x3(vec3(1.0, 0.0, 0.0) + dip * toward.x, up, vec3(0.0, 0.0, 1.0) + dip * toward.z);
}

fn at_most(vector: vec3<f32>, longest: f32) -> vec3<f32> {
    return vector * min(longest / max(length(vector), 1e-6), 1.0);
}

fn blended(old: Stance, next: Stance, share: f32) -> Stance {
    return Stance(
        mix(old.hips, next.hips, share), mix(old.twist, next.twist, share),
        mix(old.lean, next.lean, share), mix(old.nod, next.nod, share),
        old.hands + (next.hands - old.hands) * share, old.feet + (next.feet - old.feet) * share,
        mix(old.weapon, next.weapon, share), mix(old.stowed, next.stowed, share),
    );
}

fn chest_of(stance: Stance) -> Frame {
    return Frame(stance.hips + UP * 0.05, tipped(stance.lean) * yawed(stance.twist));
}

fn shoulder_of(chest: Frame, build: Build, side: f32) -> vec3<f32> {
    return at(chest, 0.0, 0.44, build.shoulders * side);
}

// Two bones of equal length, `span` in all, whose joint bends toward `bend`.
fn reaching(root: vec3<f32>, goal: vec3<f32>, span: f32, bend: vec3<f32>) -> Chain {
    let run = at_most(goal - root, span * STRETCH);
    let along = unit_or(run, -UP);
    let outward = unit_or(bend - along * dot(bend, along), UP);
    return Chain(root, root + (run + outward * sqrt(max(span * span - dot(run, run), 0.0))) * 0.5, root + run);
}

fn weapon_frame(stance: Stance, build: Build, chest: Frame, hand: vec3<f32>) -> Frame {
    let slung = stance.stowed;
    // It swings out to the side on the way, so that it never has to flip over.
    let swept = mix(unit_or(stance.weapon, UP), chest.axes * vec3(0.12, 0.88, 0.46) * build.sling, slung);
    let along = unit_or(swept + chest.axes[2] * 3.0 * slung * (1.0 - slung), UP);
    let facing = mix(chest.axes[2], chest.axes[0], slung) + UP * 0.4;
    let edge = unit_or(cross(along, facing), chest.axes[0]);
    let on_back = at(chest, -0.24, 0.45 - 0.15 * build.sling, 0.14 - 0.08 * build.sling);
    return Frame(mix(hand, on_back, slung), mat3x3(edge, along, cross(edge, along)));
}

// `holds` are places that the hands and then the feet are drawn to, each multiplied by its weight in w.
fn skeleton_of(stance: Stance, build: Build, holds: mat4x4<f32>) -> Skeleton {
    var body: Skeleton;
    body.chest = chest_of(stance);
    body.pelvis = Frame(stance.hips, tipped(stance.lean * 0.3) * yawed(stance.twist * 0.45 - 0.15));
    let gaze = tipped(stance.lean * 0.3 + stance.nod) * yawed(stance.twist * 0.15);
    body.head = Frame(body.chest.origin + body.chest.axes * build.neck, gaze);
    for (var pair = 0u; pair < 2u; pair++) {
        let side = f32(pair) * 2.0 - 1.0;
        let right = pair == 1u;
        let grip = select(holds[0], holds[1], right);
        let free_hand = body.chest.origin + body.chest.axes * select(stance.hands[0], stance.hands[1], right);
        let elbow_bend = body.chest.axes * vec3(-0.45, -0.7, 0.65 * side);
        let hand = free_hand * (1.0 - grip.w) + grip.xyz;
        body.arms[pair] = reaching(shoulder_of(body.chest, build, side), hand, build.arm, elbow_bend);

        let tread = select(holds[2], holds[3], right);
        let foot = select(stance.feet[0], stance.feet[1], right) * (1.0 - tread.w) + tread.xyz;
        let knee_bend = vec3(1.0 - 0.9 * tread.w, 0.25 + tread.w, 0.35 * side);
        body.legs[pair] = reaching(at(body.pelvis, 0.0, -0.02, build.hips * side), foot, LEG, knee_bend);
    }
    body.weapon = weapon_frame(stance, build, body.chest, body.arms[1].end);
    return body;
}

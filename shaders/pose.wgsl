// Poses each of the stage's actors from its anchor, the limbs of its plays and the coats that it wears.
// Nothing is remembered between steps, so a pose follows from the time alone.
// uses: dissolve outfits sites stances

const BLENDED_LIMBS = 6u; // The newest of an actor's; any older ones are hidden beneath them.
const SNAP = 0.05; // Seconds in which a limb with no `rise` takes hold.

// An actor at its anchor. Below, places are measured from `feet` along the world's axes, in units of `scale`.
struct Stand { actor: Actor, feet: vec3<f32>, middle: vec3<f32>, scale: f32, facing: f32 }

fn stand_of(actor: Actor) -> Stand {
    let anchor = anchor_at(actor.keys, tick.now);
    let middle = actor.origin + anchor.xyz;
    let scale = actor.height / FIGURE_HEIGHT;
    var feet = middle - UP * actor.height * 0.5;
    // Anchors are rarely at the exact middle of a body, so feet that are near the floor stand on it.
    let lift = feet.y - ground_at(feet.xz).x;
    feet.y -= lift * fade(0.7 * scale, 0.35 * scale, abs(lift));
    return Stand(actor, feet, (middle - feet) / scale, scale, anchor.w);
}

fn measured(stand: Stand, row: u32, place: vec3<f32>) -> vec3<f32> {
    return (spawns[row].origin - stand.feet + place) / stand.scale;
}

// The slower of two recent spans, since a teleport is in only one of them.
fn anchor_velocity(span: vec2<u32>) -> vec3<f32> {
    const GLANCE = 0.1;
    let between = anchor_at(span, tick.now - GLANCE).xyz;
    let later = anchor_at(span, tick.now).xyz - between;
    let earlier = between - anchor_at(span, tick.now - 2.0 * GLANCE).xyz;
    return at_most((later + earlier) * 0.5, 3.0 * min(length(later), length(earlier))) / GLANCE;
}

fn weight_of(limb: Instance, snap: f32) -> f32 {
    let snapped = select(1.0, ease_out(saturate((limb.now - limb.born) / max(snap, 1e-6)), 2.0), snap > 0.0);
    return snapped * fade(0.0, 1.0, limb.risen) * fade(1.0, 0.9999 - layers[limb.layer].fade, limb.aged);
}

// What the coats on an actor do to it. `stiff` is 1 when it is frozen or petrified through.
struct Wear { feet: vec3<f32>, height: f32, eaten: f32, stiff: f32 }

fn wear_of(actor: Actor) -> Wear {
    var wear = Wear(vec3(0.0), 1.0, 0.0, 0.0);
    let coats = summary.pools[POOL_COATS];
    for (var index = coats.first; index < coats.first + coats.count; index++) {
        let spawn = &spawns[instances[index].row];
        if actor.keys.y == 0u || any((*spawn).source_keys != actor.keys) {
            continue;
        }
        let coat = instances[index];
        let kind = layers[coat.layer].kind;
        if kind == COAT_ICE || kind == COAT_STONE {
            wear.stiff = max(wear.stiff, coat.progress * fade(1.0, 0.0, coat.aged));
        } else if kind == COAT_DISSOLVE && eaten_by(coat) > wear.eaten {
            let course = course_at(mover_of(coat), coat.now);
            let height = max(distance(course.source, course.aim), 1e-3);
            wear = Wear((*spawn).origin + course.source, height, eaten_by(coat), wear.stiff);
        }
    }
    return wear;
}

fn blow_from(stand: Stand, flinch: Instance) -> vec3<f32> {
    let site = measured(stand, flinch.row, flinch.position);
    let apart = distance(site, UP * clamp(site.y, 0.0, FIGURE_HEIGHT)) * stand.scale;
    return flinch.axis * flinch.glow * weight_of(flinch, SNAP) * fade(1.0, 0.8, apart / max(flinch.size, 1e-4));
}

// The limbs that act on one actor. `own` holds instance numbers, newest first, and then NONE.
struct Pulls { own: array<u32, BLENDED_LIMBS>, carriers: array<u32, BLENDED_LIMBS>, blow: vec3<f32>, hidden: bool }

fn began(index: u32) -> f32 {
    return room_time_at(instances[index].row, instances[index].born);
}

fn with_limb(newest: array<u32, BLENDED_LIMBS>, index: u32) -> array<u32, BLENDED_LIMBS> {
    var sorted = newest;
    var moving = index;
    var placed = false;
    for (var place = 0u; place < BLENDED_LIMBS && moving != NONE; place++) {
        let other = sorted[place];
        // The margin leaves limbs that begin together in the server's order, whatever the rounding.
        placed = placed || other == NONE || began(moving) > began(other) - 1e-3;
        sorted[place] = select(other, moving, placed);
        moving = select(moving, other, placed);
    }
    return sorted;
}

fn pulls_on(stand: Stand) -> Pulls {
    var pulls: Pulls;
    for (var place = 0u; place < BLENDED_LIMBS; place++) {
        pulls.own[place] = NONE;
        pulls.carriers[place] = NONE;
    }
    let limbs = summary.pools[POOL_LIMBS];
    for (var index = limbs.first; index < limbs.first + limbs.count; index++) {
        let limb = instances[index];
        let kind = layers[limb.layer].kind;
        let is_own = spawns[limb.row].caster == stand.actor.anchor;
        if limb.aged >= 1.0 || is_own == (kind == LIMB_FLINCH) {
            continue;
        }
        if kind == LIMB_FLINCH {
            pulls.blow += blow_from(stand, limb);
        } else if kind != LIMB_BODY {
            pulls.own = with_limb(pulls.own, index);
        } else if layers[limb.layer].size.y > 0.0 {
            pulls.carriers = with_limb(pulls.carriers, index);
        } else {
            pulls.hidden = true;
        }
    }
    // Many blows at once do not fold an actor in half.
    pulls.blow *= inverseSqrt(1.0 + dot(pulls.blow, pulls.blow) * 0.3);
    return pulls;
}

fn turned_toward(heading: f32, goal: f32, share: f32) -> f32 {
    // The bias settles which way round a half turn goes.
    return heading + (goal - heading - TAU * round((goal - heading) / TAU - 1e-3)) * share;
}

// Toward the further end of a spawn, unless both are too close to say where the action is.
fn heading_for(heading: f32, source: vec3<f32>, aim: vec3<f32>) -> f32 {
    let further = select(aim.xz, source.xz, length(source.xz) > length(aim.xz));
    return turned_toward(heading, -bearing(further), fade(0.5, 0.75, length(further)));
}

// Where `body` limbs have taken an actor.
struct Carriage { shift: vec3<f32>, velocity: vec3<f32>, heading: f32, weight: f32 }

fn carriage_of(stand: Stand, newest: array<u32, BLENDED_LIMBS>) -> Carriage {
    const GLANCE = 0.12;
    var carriers = newest;
    var carriage = Carriage(vec3(0.0), vec3(0.0), stand.facing, 0.0);
    for (var place = BLENDED_LIMBS; place > 0u; place--) {
        if carriers[place - 1u] == NONE {
            continue;
        }
        let limb = instances[carriers[place - 1u]];
        let mover = mover_of(limb);
        let before = course_at(mover, max(limb.now - GLANCE, limb.born));
        let velocity = (limb.position - site_on(before, mover)) / (GLANCE * stand.scale);
        let source = measured(stand, limb.row, before.source);
        let heading = heading_for(stand.facing, source, measured(stand, limb.row, before.aim));
        // It takes hold at once, so that one leg of a journey can follow another without a slip toward home.
        let weight = weight_of(limb, 0.0);
        carriage.shift = mix(carriage.shift, measured(stand, limb.row, limb.position) - stand.middle, weight);
        carriage.velocity = mix(carriage.velocity, velocity, weight);
        carriage.heading = turned_toward(carriage.heading, heading, weight_of(limb, SNAP));
        carriage.weight = mix(carriage.weight, 1.0, weight);
    }
    // It hops home, since sliding there would look like skating.
    carriage.shift.y += min(length(carriage.shift.xz) * 0.5, 1.0) * carriage.weight * (1.0 - carriage.weight);
    return carriage;
}

// An action in the frame of a figure that has turned to `heading`.
struct Aimed { action: Action, heading: f32 }

fn aimed_by(stand: Stand, limb: Instance, facing: f32) -> Aimed {
    let kind = stand.actor.kind;
    let layer = &layers[limb.layer];
    let course = course_at(mover_of(limb), limb.now);
    let source = measured(stand, limb.row, course.source);
    let swings = (*layer).site == SITE_BLADE || (*layer).site == SITE_SWEEP;
    let bow = bow_direction(course, 0.0);
    var heading = heading_for(facing, source, measured(stand, limb.row, course.aim));
    if swings {
        heading = turned_toward(heading, -bearing(course.forward.xz), fade(0.1, 0.4, length(course.forward.xz)));
        // The feet come round with a level swing that is wider than the waist can twist.
        let spin = fade(3.6, 5.0, abs(course.bend)) * fade(0.8, 0.6, abs(bow.y));
        heading += spin * course.bend * (0.5 - course.reach) * sign(cross(course.forward, bow).y);
    }
    let axes = yawed(heading);
    let goal = measured(stand, limb.row, limb.position) * axes;
    switch (*layer).kind {
        case LIMB_FIST, LIMB_OFF_FIST: {
            return Aimed(hand_action(kind, goal, select(-1.0, 1.0, (*layer).kind == LIMB_FIST)), heading);
        }
        case LIMB_PALM: { return Aimed(palm_action(kind, goal), heading); }
        case LIMB_FOOT: { return Aimed(kick_action(kind, goal), heading); }
        case LIMB_SHOULDER: { return Aimed(shoulder_action(kind, goal), heading); }
        default: {}
    }
    if (*layer).site == SITE_HEAD {
        let travel = on_path(course, course.reach + 0.02, 0.0) - on_path(course, course.reach - 0.02, 0.0);
        return Aimed(thrust_action(kind, goal, unit_or(travel, course.forward) * axes), heading);
    }
    let pivot = select(UP * 1.4, source * axes, swings);
    let upright = fade(0.45, 0.65, abs(bow.y)) * f32(kind != ACTOR_BRUTE);
    return Aimed(swing_action(kind, pivot, unit_or(goal - pivot, AHEAD), distance(goal, pivot), upright), heading);
}

fn turned_holds(axes: mat3x3<f32>, holds: mat4x4<f32>) -> mat4x4<f32> {
    return mat4x4(vec4(axes[0], 0.0), vec4(axes[1], 0.0), vec4(axes[2], 0.0), vec4(0.0, 0.0, 0.0, 1.0)) * holds;
}

// `pose` is the blend of an actor's limbs, and `weight` is how far they have taken it from rest.
struct Acting { pose: Aimed, weight: f32 }

// Each limb is laid over the older ones. Holds and the lunge are blended along the world's axes, so that a hand
// stays on its mark while the body turns.
fn acting(stand: Stand, newest: array<u32, BLENDED_LIMBS>, rest: Stance, facing: f32) -> Acting {
    var own = newest;
    var blend = Action(rest, mat4x4<f32>(), vec3(0.0));
    var heading = facing;
    var total = 0.0;
    var last_began = -NEVER;
    for (var place = BLENDED_LIMBS; place > 0u; place--) {
        let index = own[place - 1u];
        if index == NONE {
            continue;
        }
        let aimed = aimed_by(stand, instances[index], facing);
        let weight = weight_of(instances[index], SNAP);
        let axes = yawed(aimed.heading);
        var holds = turned_holds(axes, aimed.action.holds);
        // Limbs that begin together share the body, as in a blow with both hands.
        let displaces = f32(began(index) > last_began + 1e-3);
        for (var end = 0u; end < 4u; end++) {
            blend.holds[end] = blend.holds[end] * (1.0 - weight * max(holds[end].w, displaces)) + holds[end] * weight;
        }
        // A flurry keeps the ground that its earlier blows have gained.
        let lunge = axes * aimed.action.lunge;
        let toward = unit_or(lunge, vec3(0.0));
        blend.lunge += toward * max(length(lunge) - max(dot(blend.lunge, toward), 0.0), 0.0) * weight;
        blend.stance = blended(blend.stance, aimed.action.stance, weight);
        heading = turned_toward(heading, aimed.heading, weight);
        total = mix(total, 1.0, weight);
        last_began = began(index);
    }
    let back = yawed(-heading);
    let action = Action(blend.stance, turned_holds(back, blend.holds), back * at_most(blend.lunge, MAX_LUNGE));
    return Acting(Aimed(action, heading), total);
}

@compute @workgroup_size(ACTOR_THREADS)
fn compute(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= tick.actor_count {
        return;
    }
    let actor = actors[thread.x];
    var stand = stand_of(actor);
    let wear = wear_of(actor);
    let pulls = pulls_on(stand);
    let carriage = carriage_of(stand, pulls.carriers);
    // A body that is carried downward crouches.
    let crouch = clamp(carriage.shift.y, -0.5, 0.0) * fade(-1.0, -0.7, carriage.shift.y);
    stand.feet += (carriage.shift - UP * crouch) * stand.scale;

    let supple = 1.0 - wear.stiff;
    let seed = hash(actor.anchor);
    let walk = anchor_velocity(actor.keys) / stand.scale * supple;
    let rest = idling(rest_stance(actor.kind), seed, tick.clock, supple * (1.0 - carriage.weight));
    let unposed = sprinting(rest, carriage.velocity * yawed(carriage.heading));
    let acted = acting(stand, pulls.own, unposed, carriage.heading);
    let action = acted.pose.action;
    let axes = yawed(acted.pose.heading);
    let blow = pulls.blow * axes * supple;
    var stance = striding(action.stance, walk * axes * (1.0 - carriage.weight), seed, tick.clock);
    stance = lunging(flying(stance, carriage.velocity * axes, carriage.shift.y), action.lunge);
    stance = recoiling(stance, blow);
    // The front foot leaves the floor on its way out and on its way home.
    stance.feet[0].y += 0.35 * acted.weight * (1.0 - acted.weight);

    let flutter = supple * (1.0 - acted.weight) * sin(TAU * (cycle(0.45, tick.clock) + chance(seed, 4u)));
    let draught = (walk + carriage.velocity) * axes * 0.12 + action.lunge * 0.5 + blow * 0.3;
    let swirl = vec3(-0.36, 0.16, -0.25 * stance.twist) * acted.weight + vec3(0.03, 0.0, 0.025) * flutter;
    let frame = Frame(stand.feet, axes * stand.scale);
    let gone = pulls.hidden || wear.eaten >= 1.0 || actor.keys.y == 0u;
    let body = skeleton_of(stance, build_of(actor.kind), action.holds);
    let outfit = select(actor.kind, ACTOR_NONE, gone || actor.mesh.y > 0u);
    dress(thread.x, outfit, body, frame, swirl - at_most(draught, 1.0));

    // A model is already in its own rest pose, so it takes only what differs from the figure's.
    let upright = rest_stance(actor.kind);
    let moved = stance.hips - upright.hips;
    let underfoot = at(frame, moved.x, max(moved.y - 0.02, 0.0), moved.z);
    let lift = (underfoot.y - ground_at(underfoot.xz).x) / stand.scale;
    let darkness = f32(!gone) * (1.0 - wear.eaten) / (1.0 + lift * lift);
    figures[thread.x] = Figure(
        underfoot, stand.scale, wear.feet, wear.height, wear.eaten, darkness,
        (stance.lean - upright.lean) * 0.5, acted.pose.heading, (stance.twist - upright.twist) * 0.6,
        1.0 + min(moved.y, 0.02) * 0.4,
    );
}

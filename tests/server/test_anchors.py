import math

import pytest

from emberwire.protocol.records import BODY, KEY, SPAWN
from emberwire.server import BadInput, recipe
from support.rooms import FLAME, MOVES, TICK, drained, hit_times, hits, make_room, seen_at, sent, tick


@recipe("status")
async def festering(fx):
    while True:
        await fx.wait(1)
        fx.hit(fx.target, role="tick")


async def long_stream(fx):
    fx.spawn(FLAME, fx.target, seconds=1000)
    await fx.wait(1000)


async def forever(fx):
    await fx.wait(1)
    await fx.until_stopped()


@pytest.fixture
def room():
    return make_room(festering, long_stream, forever)


@pytest.fixture
def orc(room):
    return room.anchor("orc", (0, 0, 0))


@pytest.fixture
def burning(room, orc):
    play = room.play("torch", target=orc)
    room.drain()
    return play


def keys(room):
    """The time and x of each key since the last drain."""
    return [(round(float(key["time"]), 6), key["position"][0]) for key in drained(room, KEY)]


def test_an_anchor_that_nothing_uses_costs_nothing(room, orc):
    orc.move((1, 0, 0))
    assert not room.has_news


@pytest.mark.parametrize("traits", [{"actor": "mage"}, {"tracked": True}])
def test_actors_and_tracked_anchors_are_always_streamed(room, traits):
    hero = room.anchor("Hero", (0, 0, 0), **traits)
    assert drained(room, BODY)["name"].tolist() == [b"hero"]
    room.advance(0.1)
    hero.move((1, 0, 0))
    assert keys(room) == [(0.1, 1)]


def test_many_moves_in_a_tick_send_one_key(room, orc, burning):
    for step in range(1, 4):
        room.advance(step / 100)
        orc.move((step, 0, 0))
    assert keys(room) == [(0.03, 3)]


def test_a_move_to_the_same_place_sends_nothing(room, orc, burning):
    room.advance(0.1)
    orc.move((0, 0, 0))
    assert not room.has_news


def test_a_move_there_and_back_within_a_tick_sends_nothing(room, orc, burning):
    orc.move((1, 0, 0))
    orc.move((0, 0, 0))
    assert keys(room) == []


def test_a_turn_alone_is_sent_within_half_a_circle(room, orc, burning):
    room.anchor("orc", facing=100 * math.tau + 1)
    assert drained(room, KEY)["facing"] == pytest.approx([1])


def test_an_anchor_leaving_rest_first_sends_a_hold_key(room, orc, burning):
    room.advance(10)
    orc.move((1, 0, 0))
    assert keys(room) == [(round(10 - TICK, 6), 0), (10, 1)]


def test_steady_movement_in_a_fast_room_needs_no_hold_keys(room, orc, burning):
    room.set_clock(speed=8)
    for step in range(1, 4):
        room.advance(step / 20)
        orc.move((step, 0, 0))
        assert len(keys(room)) == 1


def test_rest_is_judged_by_real_time_in_slow_motion(room, orc, burning):
    room.set_clock(speed=0.01)
    room.advance(10)
    orc.move((1, 0, 0))
    room.drain()
    assert seen_at(room.live, orc.number, room.live.room_time(9.9)) == (0, 0, 0)


def test_a_teleport_jumps(room, orc, burning):
    room.advance(0.1)
    orc.move((50, 0, 0), teleport=True)
    assert keys(room) == [(0.1, 0), (0.1, 50)]


def test_a_teleport_after_a_long_rest_leaves_the_past_alone(room, orc, burning):
    room.advance(20)
    orc.move((50, 0, 0), teleport=True)
    room.play("torch", target=orc)
    room.drain()
    assert [seen_at(room.live, orc.number, time)[0] for time in (19.9, 20)] == [0, 50]


def test_a_teleport_that_went_nowhere_does_not_make_the_next_move_jump(room, orc, burning):
    orc.move((50, 0, 0), teleport=True)
    orc.move((0, 0, 0), teleport=True)
    room.drain()
    room.advance(0.1)
    orc.move((1, 0, 0))
    assert keys(room) == [(0.1, 1)]


@pytest.mark.parametrize("at", [0.05, 0.2])
def test_a_move_takes_the_games_own_time(room, orc, burning, at):
    room.advance(0.1)
    room.move({"orc": (1, 0, 0)}, at=at)
    assert keys(room) == [(at, 1)]


def test_keys_never_go_back_in_time(room, orc, burning):
    room.advance(0.2)
    orc.move((1, 0, 0))
    room.drain()
    orc.move((2, 0, 0), at=0.1)
    assert keys(room) == [(0.2, 2)]


def test_a_game_that_backdates_every_move_keeps_its_times_from_the_first(room):
    room.advance(1)
    orc = room.anchor("orc", (0, 0, 0), at=0.8)
    room.play("torch", target=orc)
    orc.move((1, 0, 0), at=0.9)
    assert keys(room) == [(0.8, 0), (0.9, 1)]


def test_an_anchor_is_streamed_until_its_effects_have_faded_and_no_longer(room, orc):
    play = room.play("long_stream", target=orc)
    tick(room, 5)
    play.stop()
    streamed = []
    for wall in (5.5, 6.5):
        tick(room, wall)
        orc.move((wall, 0, 0))
        streamed.append(bool(keys(room)))
    assert streamed == [True, False]


@pytest.mark.parametrize("idle", [3, 100])
def test_an_anchor_that_moved_unseen_starts_its_next_effect_where_it_is(room, orc, burning, idle):
    burning.stop()
    tick(room, 2)
    orc.move((50, 0, 0))
    tick(room, idle)
    room.play("torch", target=orc)
    room.advance(idle + 0.01)
    orc.move((50.1, 0, 0))
    room.drain()
    assert seen_at(room.live, orc.number, idle)[0] == pytest.approx(50, abs=0.1)


def test_a_resting_anchor_that_viewers_have_forgotten_is_sent_again_once(room, orc, burning):
    burning.stop()
    tick(room, 100)
    assert not len(room.live[KEY])
    room.play("torch", target=orc)
    room.play("torch", target=orc)
    assert len(keys(room)) == 1


def test_a_hit_lands_where_the_target_is_by_then(room, orc):
    play = room.play("triple", target="ORC")
    orc.move((7, 0, 0))
    room.advance(1)
    assert hits(play)[0].point == (7, 0, 0)


def test_what_a_call_leaves_out_stays_as_it_was(room):
    room.anchor("orc", (1, 2, 3), facing=1, radius=2, actor="brute")
    orc = room.anchor("orc", height=5)
    assert (orc.position, orc.facing, orc.radius, orc.height, orc.actor) == ((1, 2, 3), 1, 2, 5, "brute")


@pytest.mark.parametrize(("name", "at"), [("torch", 0), ("torch", 50), ("festering", 0), ("forever", 0)])
@pytest.mark.parametrize("when", [0.5, 1.5])
def test_removal_stops_what_would_otherwise_never_end(room, orc, name, at, when):
    play = room.play(name, target=orc, at=at)
    room.advance(when)
    orc.remove()
    room.advance(2)
    assert play.end.reason == "stopped"


def test_a_status_outlives_its_caster(room, orc):
    play = room.play("festering", source=room.anchor("hero", (5, 0, 0)), target=orc)
    room.remove_anchor("hero")
    room.advance(2)
    assert hit_times(play) == [1, 2]


@pytest.mark.parametrize("name", MOVES)
def test_a_move_plays_out_at_a_removed_targets_last_position(room, orc, name):
    kept, lost = (room.play(name, source=(5, 0, 0), target=target) for target in ((0, 0, 0), orc))
    room.advance(0.05)
    orc.remove()
    room.advance(30)
    assert (lost.end.reason, hit_times(lost)) == ("finished", hit_times(kept))


def test_later_spawns_do_not_name_a_removed_anchor(room, orc):
    room.play("triple", target=orc)
    orc.remove()
    room.advance(1)
    assert sent(room, SPAWN)["source_anchor"].tolist() == [0]


def test_a_removed_actor_leaves_the_stage(room):
    room.anchor("hero", (0, 0, 0), actor="mage").remove()
    assert drained(room, BODY)["present"].tolist() == [1, 0]


def test_a_stale_anchor_cannot_touch_its_namesake(room, orc):
    orc.remove()
    heir = room.anchor("orc", (1, 0, 0))
    orc.remove()
    with pytest.raises(BadInput, match="removed"):
        orc.move((9, 0, 0))
    assert (room.anchors, heir.position) == ({"orc": heir}, (1, 0, 0))
    assert heir.number != orc.number

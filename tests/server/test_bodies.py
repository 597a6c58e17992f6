"""Looks that are worn, and plays that are struck."""

import pytest

from emberwire.protocol.records import NO_ANCHOR, SPAWN
from emberwire.server import BadInput, recipe
from emberwire.server.strikes import MAX_WAITING_STRIKES
from support.rooms import FLAME, drained, hit_times, hits, make_room, run


@recipe("status")
async def coated(fx):
    fx.wear(FLAME, scale=1.5)
    await fx.until_stopped()


@recipe("status", strikable=True)
async def buckler(fx):
    while True:
        fx.impact(await fx.struck(), role="tick")
        await fx.wait(1)


@pytest.fixture
def room():
    return make_room(coated, buckler)


def test_a_worn_look_runs_from_feet_to_crown_and_grows_with_the_body(room):
    giant = room.anchor("giant", (5, 2, 0), radius=1, height=3.6)
    room.play("coated", target=giant, scale=2)
    (spawn,) = drained(room, SPAWN)
    assert (spawn["source_anchor"], spawn["target_anchor"]) == (giant.number, giant.number)
    assert [*spawn["source"], *spawn["target"]] == pytest.approx([0, -1.8, 0, 0, 1.8, 0])
    assert (spawn["bend"], spawn["scale"]) == (1, 6)


def test_a_bare_point_is_the_middle_of_a_person(room):
    room.play("coated", target=(5, 2, 0))
    (spawn,) = drained(room, SPAWN)
    assert (spawn["source_anchor"], spawn["scale"]) == (NO_ANCHOR, 1.5)
    assert [spawn["source"][1], spawn["target"][1], spawn["bend"]] == pytest.approx([-0.9, 0.9, 0.4], abs=1e-3)


@pytest.mark.parametrize(("height", "scale"), [(0.01, 0.05), (100, 20)])
def test_no_body_is_too_large_or_too_small_to_wear_a_look(room, height, scale):
    assert not room.play("coated", target=room.anchor("odd", (0, 0, 0), height=height), scale=scale).end


def test_strikes_that_come_while_the_recipe_is_busy_wait_their_turn(room):
    play = room.play("buckler")
    room.advance(2)
    for number in range(3):
        play.impact((number, 0, 0), normal=(0, 2, 0) if number == 1 else None)
    room.advance(10)
    assert [(hit.time, hit.point[0]) for hit in hits(play)] == [(2, 0), (3, 1), (4, 2)]
    assert [hit.direction for hit in hits(play)] == [(1, 0, 0), (0, -1, 0), (1, 0, 0)]


def test_a_strike_before_the_start_waits_for_it(room):
    play = room.play("buckler", at=3)
    play.impact((0, 0, 0))
    room.advance(10)
    assert hit_times(play) == [3]


def test_a_strike_past_the_limit_is_refused_and_the_rest_are_kept(room):
    play = room.play("buckler", at=1)
    for _ in range(MAX_WAITING_STRIKES):
        play.impact((0, 0, 0))
    with pytest.raises(BadInput, match="256 impacts waiting"):
        play.impact((0, 0, 0))
    room.advance(1000)
    assert len(hits(play)) == MAX_WAITING_STRIKES


def test_a_recipe_can_finish_while_a_fork_waits_to_be_struck():
    @recipe("status", strikable=True)
    async def brief(fx):
        fx.fork(fx.struck())
        await fx.wait(2)
        fx.finish()

    play = run(brief)
    play.impact((0, 0, 0))
    assert (play.end.time, play.end.reason) == (2, "finished")


def test_only_a_strikable_recipe_is_struck(room):
    async def unready(fx):
        await fx.struck()

    assert "strikable=True" in run(unready).end.error
    with pytest.raises(BadInput, match="strikable"):
        room.play("coated").impact((0, 0, 0))
    with pytest.raises(BadInput, match="both steerable and strikable"):
        recipe(steerable=True, strikable=True)

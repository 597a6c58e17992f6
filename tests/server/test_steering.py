import math

import pytest

from emberwire.protocol.records import SPAWN, STOP
from emberwire.server import BadInput, Phase
from emberwire.server.cast import MAX_STEERED_FLIGHT
from support.rooms import hit_times, hits, make_room, sent


@pytest.fixture
def room():
    return make_room()


@pytest.fixture
def shot(room):
    return room.anchor("shot", (0, 1, 0))


@pytest.fixture
def play(room, shot):
    """Released at 0.5 s."""
    return room.play("dart", follow=shot)


def fizzles(play):
    return [event.time for event in play.history if isinstance(event, Phase) and event.name == "fizzle"]


def test_an_unsteered_shot_flies_to_its_target(room):
    play = room.play("dart", source=(0, 1, 0), target=(10, 1, 0))
    room.advance(5)
    assert [(hit.time, hit.point, hit.direction) for hit in hits(play)] == [(1.5, (10, 1, 0), (1, 0, 0))]


def test_a_steered_shot_rides_its_anchor_until_the_game_decides(room, shot, play):
    room.advance(30)
    assert (hits(play), play.end) == ([], None)
    assert sent(room, SPAWN)[["source_anchor", "duration"]].tolist() == [(shot.number, math.inf)]


def test_an_impact_hits_at_once_and_pushes_against_the_normal(room, play):
    room.advance(2)
    play.impact((4, 0, 0), normal=(0, 5, 0))
    assert [(hit.time, hit.point, hit.direction) for hit in hits(play)] == [(2, (4, 0, 0), (0, -1, 0))]
    assert (play.end.reason, sent(room, STOP)["time"].tolist()) == ("finished", [2])


def test_without_a_normal_an_impact_pushes_the_way_that_the_shot_went(room, shot, play):
    room.advance(2)
    shot.move((0, 1, 7))
    play.impact((0, 1, 7))
    assert hits(play)[0].direction == pytest.approx((0, 0, 1))


def test_a_fizzle_ends_the_play_without_a_hit(room, play):
    room.advance(2)
    play.fizzle()
    assert (hits(play), fizzles(play), play.end.reason) == ([], [2], "finished")


def test_a_verdict_during_the_charge_waits_for_the_release_and_only_the_first_counts(room, play):
    play.impact((1, 0, 0))
    play.fizzle()
    room.advance(2)
    assert (hit_times(play), fizzles(play)) == ([0.5], [])


def test_a_forgotten_shot_fizzles(room, play):
    room.advance(1000)
    assert fizzles(play) == [0.5 + MAX_STEERED_FLIGHT]


@pytest.mark.parametrize(("when", "expected"), [(0.1, 0.5), (2, 2)])
def test_a_shot_whose_anchor_is_removed_fizzles(room, shot, play, when, expected):
    room.advance(when)
    shot.remove()
    room.advance(5)
    assert (fizzles(play), play.end.reason) == ([expected], "finished")


def test_a_steered_projectile_is_one_orb_whatever_its_count(room, shot):
    play = room.play("projectile", follow="SHOT", count=3)
    room.advance(10)
    play.impact((3, 1, 0))
    room.advance(20)
    assert [hit.role for hit in hits(play)] == ["final"]


def test_only_a_steered_play_takes_a_verdict(room):
    with pytest.raises(BadInput, match="follow="):
        room.play("dart").fizzle()


@pytest.mark.parametrize("verdict", [[(math.nan, 0, 0)], [(1e8, 0, 0)], [(0, 0, 0), (0, math.inf, 0)]])
def test_a_refused_impact_leaves_the_shot_flying(room, play, verdict):
    room.advance(2)
    with pytest.raises(BadInput):
        play.impact(*verdict)
    assert play.end is None

"""The `progress` control, and the phase `full`."""

import pytest

from emberwire.protocol.records import CHANNELS, PHASE, RAMP
from emberwire.server import BadInput, Phase, recipe
from support.rooms import SlowDriver, drained, hit_times, make_room, run


@recipe("status")
async def filling(fx):
    if not fx.given("progress"):
        fx.set(progress=1, seconds=2)
    await fx.until_full()
    fx.hit(fx.target, power=fx.progress)
    await fx.until_stopped()


def fulls(play):
    return [event.time for event in play.history if isinstance(event, Phase) and event.name == "full"]


@pytest.fixture
def room():
    return make_room(filling)


def test_a_recipe_ramps_progress_and_wakes_when_it_is_full(room):
    play = room.play("filling")
    room.advance(0.5)
    assert (play.progress, fulls(play)) == (0.25, [])
    room.advance(10)
    assert (play.progress, fulls(play), hit_times(play), play.history[-1].power) == (1, [2], [2], 1)


def test_progress_that_the_caller_gives_stays_put_and_reaches_viewers(room):
    play = room.play("filling", progress=0.25)
    room.advance(10)
    assert (play.progress, fulls(play)) == (0.25, [])
    assert drained(room, RAMP)[["channel", "goal"]].tolist() == [(list(CHANNELS).index("progress"), 0.25)]
    play.set(progress=1)
    assert (fulls(play), drained(room, PHASE)["time"].tolist()) == ([10], [10])


def test_a_play_that_starts_full_is_cast_first(room):
    play = room.play("filling", progress=1, at=3)
    room.advance(10)
    assert (play.history[:2], hit_times(play)) == ([Phase(1, 3, "cast"), Phase(1, 3, "full")], [3])


@pytest.mark.parametrize(("goal", "seconds", "expected"), [(1, 4, [5]), (1, 0.5, [1.5]), (0.9, 0.5, []), (0.5, 0, [])])
def test_a_later_ramp_moves_or_cancels_full(room, goal, seconds, expected):
    play = room.play("filling")
    room.advance(1)
    play.set(progress=goal, seconds=seconds)
    room.advance(10)
    assert fulls(play) == hit_times(play) == expected


def test_full_fires_once_each_time_progress_gets_there(room):
    play = room.play("filling")
    for time, goal in [(3, 1), (5, 0), (7, 1), (9, 1)]:
        room.advance(time)
        play.set(progress=goal, seconds=1)
    room.advance(20)
    assert fulls(play) == [2, 8]


def test_a_full_that_was_due_fires_however_late_the_driver_is():
    driver = SlowDriver()
    play = make_room(filling, driver=driver).play("filling")
    driver.now = 5
    play.set(progress=0)
    assert fulls(play) == [2]


def test_hit_stop_does_not_put_full_off():
    async def held(fx):
        fx.set(progress=1, seconds=1)
        fx.hit(fx.target, hitstop=0.5)
        await fx.until_full()

    play = run(held)
    assert (fulls(play), play.end.time) == ([1], pytest.approx(1))


@pytest.mark.parametrize("seconds", [0, 0.3])
def test_a_recipe_that_ends_as_it_fills_still_says_so(seconds):
    async def brief(fx):
        fx.set(progress=1, seconds=seconds)
        if seconds:
            await fx.wait(seconds)

    assert fulls(run(brief)) == [seconds]


def test_ramping_progress_every_frame_leaves_no_heap_of_timers(room):
    play = room.play("filling")
    for frame in range(2000):
        room.advance(frame / 60)
        play.set(progress=1, seconds=3600)
    assert len(room._timers) < 200


def test_progress_beyond_one_is_refused(room):
    with pytest.raises(BadInput, match="progress must be a number from 0 to 1"):
        room.play("filling", progress=1.5)

import math
import random

import pytest

from emberwire.server import BadInput, Hit
from support.rooms import SlowDriver, hit_times, make_room


def test_a_pause_holds_timers_and_resuming_carries_on():
    room = make_room()
    play = room.play("triple")
    room.advance(1.5)
    room.pause()
    room.advance(100)
    assert (room.time, hit_times(play), room.next_due()) == (1.5, [1], math.inf)
    room.resume()
    room.advance(100.5)
    assert hit_times(play) == [1, 2]


def test_slow_motion_stretches_real_time_but_not_room_time():
    room = make_room()
    room.set_clock(speed=0.25)
    play = room.play("triple")
    room.advance(9)
    assert (hit_times(play), room.next_due()) == ([1, 2], 12)


def test_a_speed_set_during_a_pause_waits_for_the_resume():
    room = make_room()
    room.pause()
    room.set_clock(speed=2)
    room.advance(5)
    room.resume()
    room.advance(6)
    assert room.time == 2


def test_viewers_can_work_out_the_rooms_time_at_any_moment():
    room, times = make_room(), {}
    for wall, change in enumerate([{}, {"speed": 0.5}, {"paused": True}, {"speed": 3}, {"paused": False}, {}]):
        room.advance(wall)
        room.set_clock(**change)
        room.advance(wall + 0.5)
        times[wall + 0.5] = room.time
    room.drain()
    assert {wall: room.live.room_time(wall) for wall in times} == times


def test_a_clock_change_that_changes_nothing_sends_nothing():
    room = make_room()
    room.resume()
    assert room.drain() == {}


def test_a_timer_is_always_due_at_the_time_given_for_it():
    room, chance = make_room(), random.Random(1)
    for _ in range(100):
        room.set_clock(speed=chance.uniform(0.01, 8))
        play = room.play("triple", gap=chance.random())
        for _ in range(3):
            room.advance(room.next_due())
        assert play.end


def test_a_listener_pauses_the_room_at_the_very_hit():
    room = make_room()
    play = room.play("triple")
    play.on(lambda event: isinstance(event, Hit) and room.pause())
    room.advance(10)
    assert (room.time, hit_times(play)) == (1, [1])


def test_a_listener_that_resumes_does_not_make_up_the_pause():
    room = make_room()
    room.advance(5)
    room.pause()
    room.advance(100)
    room.on(lambda event: room.resume())
    room.play("torch")
    assert room.time == 5


def test_a_backdated_play_does_not_turn_the_clock_back():
    room, seen = make_room(), []
    room.advance(5)
    room.on(lambda event: (seen.append(room.time), room.pause()))
    room.play("triple", at=3.5)
    assert (seen, room.time) == ([5, 5], 5)


def test_a_late_driver_still_reports_exact_times():
    driver = SlowDriver()
    room = make_room(driver=driver)
    play = room.play("triple")
    driver.now = 2.7
    room.settle()
    assert hit_times(play) == [1, 2]


def test_advancing_to_the_past_does_nothing():
    room = make_room()
    room.advance(5)
    room.advance(1)
    assert room.time == 5


@pytest.mark.parametrize("wall", [math.nan, math.inf])
def test_advancing_to_no_time_is_refused(wall):
    with pytest.raises(BadInput):
        make_room().advance(wall)


def test_a_sixty_day_old_room_keeps_time_to_the_microsecond():
    room, start = make_room(), 60 * 86_400
    room.advance(start)
    play = room.play("triple", gap=1 / 144)
    room.advance(start + 1)
    assert [time - start for time in hit_times(play)] == pytest.approx([1 / 144, 2 / 144, 3 / 144], abs=1e-6)

"""Markers and the director's camera."""

import pytest

from emberwire.client.render import Camera, directed
from emberwire.protocol.live import Moment
from emberwire.protocol.records import MARK, SHOT
from emberwire.server import BadInput, Room

AIM = 0, 1, 0


def camera_at(room, wall):
    room.drain()
    return directed(Moment(room.live, room.live.clock_time(wall), wall))


def shoot(room, wall, x, **options):
    room.advance(wall)
    room.direct((x, 2, 9), AIM, **options)
    room.drain()


def test_the_camera_glides_between_close_shots_and_jumps_at_a_cut_or_after_a_rest():
    room = Room()
    for wall, x, cut in ((1, 0, False), (1.1, 2, False), (1.2, 50, True), (3, 60, False)):
        shoot(room, wall, x, cut=cut)
    assert camera_at(room, 0.9) is None
    places = [camera_at(room, wall).position[0] for wall in (1, 1.05, 1.19, 1.2, 2.9, 3.1)]
    assert places == pytest.approx([0, 1, 2, 50, 50, 60])
    room.advance(3.1)
    room.direct()
    assert camera_at(room, 3.05) == Camera((60, 2, 9), AIM)
    assert camera_at(room, 3.1) is None


def test_it_moves_through_a_long_pause_without_piling_up():
    room = Room()
    room.pause()
    for tick in range(3000):
        shoot(room, tick / 30, tick)
        room.tidy()
    assert len(room.live[SHOT]) < 1000
    assert camera_at(room, 2990.5 / 30).position[0] == pytest.approx(2990.5)


def test_a_late_joiner_gets_a_still_camera_which_costs_nothing():
    room = Room()
    for tick in range(300):
        room.advance(tick / 30)
        room.direct((min(tick, 5), 2, 9), AIM, fov=50)
        assert bool(room.drain()) == (tick <= 5)
        room.tidy()
    assert len(room.live[SHOT]) == 1
    assert camera_at(room, 10) == Camera((5, 2, 9), AIM, 50)


def test_a_batch_has_one_shot_however_many_calls_and_keeps_a_cut():
    room = Room()
    shoot(room, 0, 0)
    for step in range(1, 101):
        room.direct((step, 2, 9), AIM, cut=step == 50)
    shots = SHOT.read(room.drain()[SHOT])
    assert list(zip(shots["position"][:, 0], shots["cut"], strict=True)) == [(49, 0), (50, 1), (100, 0)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda room: room.direct(AIM, AIM), "must differ"),
        (lambda room: room.direct(AIM), "target must be three numbers"),
        (lambda room: room.direct((0, 0, 9), AIM, fov=180), "fov must be"),
        (lambda room: room.mark(" "), "1 to 64 bytes"),
        (lambda room: room.mark("é" * 33), "1 to 64 bytes"),
        (lambda room: room.mark("a\x1b[2J"), "printable"),
    ],
)
def test_bad_input_is_refused_and_sends_nothing(call, cause):
    room = Room()
    with pytest.raises(BadInput, match=cause):
        call(room)
    assert not room.drain()


def test_a_marker_keeps_its_case_and_both_clocks():
    room = Room()
    room.set_clock(speed=0.5)
    room.advance(4)
    room.mark(" Triple Kill ")
    assert MARK.read(room.drain()[MARK]).tolist() == [(4, 2, b"Triple Kill")]

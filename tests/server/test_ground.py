import math

import numpy as np
import pytest

from emberwire.protocol.heightfield import MAX_SIDE, from_records
from emberwire.protocol.records import GROUND, HEIGHTS, PLAY
from emberwire.server import BadInput
from emberwire.server.control import Control
from emberwire.server.ground import MAX_CHANGES
from support.rooms import hits, joined, make_room, sent, size, tick

RAMP = [[0, 2], [0, 2]]  # Climbs along +X.


def test_heights_run_along_x_within_a_row_and_carry_on_past_the_edge():
    room = make_room()
    room.set_ground([[0, 1, 2], [10, 11, 16]], origin=(100, 5, -4), spacing=2)
    wanted = {(100, -4): 5, (104, -4): 7, (100, -2): 15, (101, -3): 10.5, (103.5, -2.5): 16.25, (900, 900): 21}
    assert {place: room.ground_at(*place) for place in wanted} == pytest.approx(wanted)


def test_without_an_origin_the_grid_is_centred():
    room = make_room()
    room.set_ground(RAMP, spacing=10)
    assert [room.ground_at(x, 0) for x in (-5, 0, 5)] == [0, 1, 2]


def test_a_meteor_lands_on_the_heightfield_unless_the_play_has_a_ground_of_its_own():
    room = make_room()
    room.set_ground(np.multiply(RAMP, 2), origin=(0, 0, 0), spacing=12)
    on_hill, on_bridge, level = (
        where.play("meteor", target=(6, 3, 0), count=1, **options)
        for where, options in ((room, {}), (room, {"ground": 1}), (make_room(), {"ground": 2}))
    )
    for play in (on_hill, level):
        play.room.advance(10)
    assert hits(on_hill)[-1].point == pytest.approx(hits(level)[-1].point)
    assert hits(on_bridge)[-1].point[1] == pytest.approx(hits(level)[-1].point[1] - 1)
    assert sent(room, PLAY)["own_ground"].tolist() == [0, 1]
    assert room.timeline("meteor", target=(6, 3, 0), count=1).hits[-1].point == hits(on_hill)[-1].point


def test_a_late_joiner_gets_the_ground_and_replaced_ones_are_forgotten():
    room, heights = make_room(), np.random.default_rng(1).uniform(-5, 5, (40, 70))
    for second in range(30):
        room.set_ground(heights + second, origin=(1e5, 0, 0), spacing=0.3)
        tick(room, second + 1)
    tick(room, 100)
    live = joined(room)
    field = from_records(live.ground_record(100), live[HEIGHTS])
    assert len(live[GROUND]) == 1
    assert field.height(1e5 + 3.21, 4.56) == room.ground_at(1e5 + 3.21, 4.56)
    room.set_ground(None)
    for wall in (101, 110):
        tick(room, wall)
    assert size(room.live) == GROUND.size
    assert room.ground_at(1e5, 0) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"heights": [1, 2, 3]}, "rows of numbers"),
        ({"heights": [[1, 2], [3]]}, "one length"),
        ({"heights": [["a", "b"], ["c", "d"]]}, "rows of numbers"),
        ({"heights": [[1, 2]]}, "not 1 by 2"),
        ({"heights": np.zeros((2, MAX_SIDE + 1))}, f"2 to {MAX_SIDE}"),
        ({"heights": [[0, 0], [math.nan, 0]]}, r"heights\[1\]\[0\]"),
        ({"heights": [[0, 1e300], [0, 0]]}, r"heights\[0\]\[1\]"),
        ({"heights": RAMP, "spacing": 0}, "spacing"),
        ({"heights": RAMP, "origin": (1, 2)}, "origin"),
    ],
)
def test_a_bad_heightfield_is_refused_and_the_old_one_stays(options, cause):
    room = make_room()
    room.set_ground(RAMP)
    room.drain()
    with pytest.raises(BadInput, match=cause):
        room.set_ground(**options)
    assert room.ground_at(9, 0) == 2
    assert not room.has_news


def test_the_ground_changes_at_a_bounded_rate():
    room = make_room()
    for _ in range(MAX_CHANGES):
        room.set_ground(RAMP)
    with pytest.raises(BadInput, match="times in a second"):
        room.set_ground(None)
    room.advance(1)
    room.set_ground(None)
    assert room.ground_at(9, 0) == 0


def test_the_control_socket_sets_and_clears_the_ground():
    room, answers = make_room(), []
    control = Control(room, answers.append)
    control.request({"id": 1, "op": "ground", "heights": RAMP, "origin": [0, 1, 0], "spacing": 4})
    assert room.ground_at(2, 0) == 2
    control.request({"id": 2, "op": "ground", "heights": None})
    assert room.ground_at(2, 0) == 0
    assert [answer["ok"] for answer in answers] == [True, True]

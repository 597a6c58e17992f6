"""Parameters that are lists of places."""

import numpy as np
import pytest

from emberwire.cli import main
from emberwire.server import BadInput, Places, recipe
from support.rooms import hits, make_room

ORC, TROLL = (6, 1, 0), (8, 1, 2)


@recipe(targets=Places(3, doc="whom it leaps to"))
async def leap(fx, targets):
    await fx.wait(1)
    for place in targets:
        fx.hit(place)


@pytest.fixture
def room():
    room = make_room(leap)
    room.anchor("orc", ORC)
    room.anchor("troll", TROLL)
    return room


@pytest.mark.parametrize(
    ("targets", "points"),
    [
        ([], []),
        (["Orc", (1, 2, 3)], [ORC, (1, 2, 3)]),
        (np.eye(3), [(1, 0, 0), (0, 1, 0), (0, 0, 1)]),
        ("", []),
        ("orc, troll", [ORC, TROLL]),
        ("1,1,0;4,1,2", [(1, 1, 0), (4, 1, 2)]),
        ("troll;1,1,0;", [TROLL, (1, 1, 0)]),
        ([1.0, 1.0, 0.0], [(1, 1, 0)]),
    ],
)
def test_places_may_be_points_names_or_text(room, targets, points):
    play = room.play("leap", targets=targets)
    room.advance(2)
    assert [hit.point for hit in hits(play)] == points


def test_an_anchor_in_the_list_is_followed(room):
    play = room.play("leap", targets=[room.anchors["orc"], "troll"])
    room.move({"orc": (0, 0, 1), "troll": (0, 0, 2)})
    room.advance(2)
    assert [hit.point for hit in hits(play)] == [(0, 0, 1), (0, 0, 2)]


def test_a_seed_leaves_the_list_empty(room):
    assert room.play("leap", seed=7).params == {"targets": ()}


@pytest.mark.parametrize(
    ("targets", "complaint"),
    [
        (["orc"] * 4, "at most 3 places, not 4"),
        (["ork"], "did you mean 'orc'"),
        ([(1, 2)], "each point of targets must be three numbers"),
        ("1,2;3,4", "three numbers"),
        ("1,nan,0", "must be a number"),
        ([None], "three numbers"),
        ([(2e5, 0, 0)], "distance from source to each of targets"),
        (7, "must be a list"),
        ({"orc": 1}, "must be a list"),
    ],
)
def test_a_bad_list_is_refused_and_changes_nothing(room, targets, complaint):
    with pytest.raises(BadInput, match=complaint):
        room.play("leap", targets=targets)
    assert (room.plays_started, room.drain()) == (0, {})


def test_the_list_describes_itself_and_is_printed(tmp_path, capsys):
    assert leap.describe()["params"]["targets"] == {
        "type": "places", "default": [], "limit": 3, "doc": "whom it leaps to",
    }  # fmt: skip
    file = tmp_path / "leap.py"
    file.write_text("from emberwire.server import *\n@recipe(stops=Places(37))\nasync def leap(fx, stops): ...")
    main(["list", "--recipes", str(file)])
    assert "up to 37 places" in capsys.readouterr().out

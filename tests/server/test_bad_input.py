import math
import re

import pytest

from emberwire.server import BadInput
from support.rooms import make_room

NAN, INF = math.nan, math.inf


def call(verb, *args, **options):
    return lambda room: getattr(room.plays[1] if verb == "set" else room, verb)(*args, **options)


REFUSALS = [
    (call("play", "meteo"), "unknown recipe 'meteo'; did you mean 'meteor'?"),
    (call("play", None), "recipe must be a name"),
    (call("play", "triple", "fier"), "unknown element 'fier'; did you mean 'fire'?"),
    (call("play", "triple", gaap=1), "unknown parameter 'gaap'; did you mean 'gap'?"),
    (call("play", "triple", params={"intensty": 1}), "did you mean 'intensity'?"),
    (call("play", "triple", taget="orc"), "did you mean 'target'?"),
    (call("play", "triple", Scale=2), "'scale' is a keyword of play()"),
    (call("play", "triple", params=[1]), "must be a mapping"),
    (call("play", "triple", target="ork"), "unknown anchor 'ork'; did you mean 'orc'?"),
    (call("play", "triple", target=make_room().anchor("orc", (0, 0, 0))), "is not in room"),
    (call("play", "triple", follow="orc"), "no shot that could follow"),
    (call("play", "dart", follow="ork"), "did you mean 'orc'?"),
    (call("play", "telegraph", shape="cirle"), "did you mean 'circle'?"),
    (call("play", "meteor", count=2.5), "count must be a whole number from"),
    *(
        (call("play", "triple", gap=bad), "gap must be a number from 0 to 100")
        for bad in (-1, 101, NAN, INF, "1", True)
    ),
    (call("play", "triple", source=(0, NAN, 0)), "source must be a number from"),
    (call("play", "triple", target=(1, 2)), "target must be three numbers"),
    (call("play", "triple", source=(0, 0, 0), target=(1e8, 0, 0)), "the distance from source to target"),
    (call("play", "triple", power=-1), "power must be a number from 0 to 1000"),
    (call("play", "triple", scale=0), "scale must be a number from 0.05 to 20"),
    (call("play", "triple", ground=INF), "ground must be a number from"),
    (call("play", "triple", seed=-1), "seed must be a whole number from 0"),
    (call("play", "triple", at=NAN), "at must be a number from 8 to"),
    (call("play", "triple", at=7), "at must be a number from 8 to"),
    (call("play", "triple", hitstop=1), "hitstop must be true or false"),
    (call("play", "triple", color="blurple"), "color must be a colour"),
    (call("play", "triple", density=2), "density must be a number from 0 to 1"),
    (call("set", intensity=2, densty=1), "did you mean 'density'?"),
    (call("set", intensity=2, density=NAN), "density must be a number from 0 to 1"),
    (call("set", intensity=2, seconds=-1), "seconds must be a number from 0"),
    (call("set", intensity=2, gap=1), "'gap' is fixed once a play starts"),
    (call("anchor", "ork"), "did you mean 'orc'?"),
    (call("anchor", "", (0, 0, 0)), "anchor must be 1 to"),
    (call("anchor", "new", (0, 0, 0), actor="mgae"), "did you mean 'mage'?"),
    (call("anchor", "orc", (5, 0, 0), radius=0), "radius must be a number from"),
    (call("anchor", "orc", (5, 0, 0), facing=NAN), "facing must be a number from"),
    (call("anchor", "orc", (5, 0, 0), at=99), "at must be a number from 8 to 12"),
    (call("anchor", "orc", (5, 0, 0), teleport="yes"), "teleport must be true or false"),
    (call("move", {"orc": (5, 0, 0), "ork": (0, 0, 0)}), "did you mean 'orc'?"),
    (call("move", {"orc": (5, 0, INF)}), "position must be a number from"),
    (call("move", [("orc", (5, 0, 0))]), "positions must map"),
    (call("remove_anchor", "ork"), "did you mean 'orc'?"),
    (call("set_clock", paused=True, speed=0), "speed must be a number from 0.01 to 8"),
    (call("set_clock", paused="yes", speed=2), "paused must be true or false"),
]


def busy_room():
    room = make_room(scatter=1)
    room.advance(10)
    room.play("triple", target=room.anchor("orc", (0, 0, 0), actor="brute"))
    return room


def future_of(room):
    room.play("triple", target="orc")
    room.advance(20)
    return room.drain(), room.live.definitions, list(room.anchors), room.plays_started, room.paused, room.speed


@pytest.mark.parametrize(("attempt", "complaint"), REFUSALS, ids=[complaint for _, complaint in REFUSALS])
def test_a_bad_call_is_refused_with_the_cause_and_changes_nothing(attempt, complaint):
    room = busy_room()
    with pytest.raises(BadInput, match=re.escape(complaint)):
        attempt(room)
    assert future_of(room) == future_of(busy_room())


def test_names_ignore_letter_case():
    shouted, plain = busy_room(), busy_room()
    shouted.play("TeleGraph", "ICE", target="Orc", params={"SHAPE": "Cone"}, Intensity=2)
    plain.play("telegraph", "ice", target="orc", params={"shape": "cone"}, intensity=2)
    assert future_of(shouted) == future_of(plain)


def test_a_full_room_refuses_plays_until_one_ends(monkeypatch):
    monkeypatch.setattr("emberwire.server.room.MAX_PLAYS", 1)
    room = busy_room()
    with pytest.raises(BadInput, match="limit of 1 live plays"):
        room.play("torch")
    room.plays[1].stop()
    assert room.play("torch").handle == 2


def test_a_full_room_refuses_new_anchors_but_moves_old_ones(monkeypatch):
    monkeypatch.setattr("emberwire.server.room.MAX_ANCHORS", 1)
    room = busy_room()
    with pytest.raises(BadInput, match="limit of 1 anchors"):
        room.anchor("hero", (0, 0, 0))
    assert room.anchor("orc", (1, 0, 0)).position == (1, 0, 0)

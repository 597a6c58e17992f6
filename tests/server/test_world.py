"""World systems as the server sees them."""

import math

import numpy as np
import pytest

from emberwire.protocol import lettering
from emberwire.protocol.records import KEY, LETTERS, RAMP, SYSTEM
from emberwire.protocol.systems import OCEAN
from emberwire.server import BadInput, Dials, Param, recipe
from emberwire.server.control import Control
from emberwire.server.typesetting import MAX_CHARACTERS, checked_text, typeset
from emberwire.server.world import MAX_FIELDS
from support.rooms import drained, joined, make_room, size, tick

WORLD = "sky", "ocean", "crowd", "swarm", "field"


@pytest.mark.parametrize("name", WORLD)
def test_it_is_set_and_ramped_and_then_costs_nothing_until_it_is_stopped(name):
    room = make_room()
    play = room.play(name)
    assert tick(room, 1)
    for key, param in play.recipe.params.items():
        if isinstance(param, Param):
            play.set({key: param.high}, seconds=5)
            assert play.params[key] == param.high
    assert set(tick(room, 2)) == {RAMP}
    assert [tick(room, wall) for wall in (3, 600, 86400)] == [{}] * 3
    play.stop()
    for wall in (86401, 86420, 86422):
        tick(room, wall)
    assert (play.end.reason, size(room.live)) == ("stopped", 0)


@pytest.mark.parametrize("name", WORLD)
def test_a_seed_leaves_its_parameters_alone(name):
    assert make_room().play(name, seed=5).params == make_room().play(name).params


@pytest.mark.parametrize("name", WORLD)
def test_a_refused_change_changes_nothing(name):
    room = make_room()
    play = room.play(name)
    before, numbers = dict(play.params), [key for key, each in play.recipe.params.items() if type(each) is Param]
    room.drain()
    with pytest.raises(BadInput, match=numbers[1]):
        play.set({numbers[0]: play.recipe.params[numbers[0]].high, numbers[1]: math.nan}, intensity=2)
    assert (play.params, room.has_news) == (before, False)


def test_a_second_sky_takes_the_place_of_the_first_when_it_starts():
    room = make_room()
    day, night = room.play("sky"), room.play("sky", preset="night", at=5)
    tick(room, 4)
    assert day.end is None
    tick(room, 6)
    assert (day.end.reason, day.end.time, night.end) == ("stopped", 5, None)
    tick(room, 20)
    assert joined(room)[SYSTEM]["play"].tolist() == [night.number]


def test_a_preset_sets_many_parameters_and_one_given_beside_it_wins():
    room = make_room()
    sunset = room.play("sky", preset="sunset").params
    sky = room.play("sky")
    assert sky.params["horizon"] != sunset["horizon"]
    sky.set({"Preset": " SUNSET ", "clouds": 0.9}, seconds=3)
    assert sky.params == sunset | {"clouds": 0.9}


def test_the_ocean_s_height_is_the_formula_above_its_level():
    room = make_room()
    sea = room.play("ocean", target=(50, -2, 7), amplitude=0.5, frequency=1.25, speed=2)
    room.advance(3)
    assert sea.height(4, 9) == pytest.approx(-2 + 0.5 * (math.sin(5 - 6) + 0.5 * math.sin(7.875 + 4.8)) / 1.5)
    answers = []
    Control(room, answers.append).request({"id": 1, "op": "height", "handle": sea.handle, "x": 4, "z": 9})
    assert answers == [{"id": 1, "ok": True, "live": True, "height": sea.height(4, 9)}]
    with pytest.raises(BadInput, match="only an ocean"):
        room.play("sky").height(0, 0)


@pytest.mark.parametrize("seconds", [0, 2])
def test_changing_the_ocean_s_speed_does_not_make_it_jump(seconds):
    room = make_room()
    sea, heights = room.play("ocean"), []
    for step in range(4000):
        room.advance(1000 + step / 1000)
        if step in (500, 1500):
            sea.set(speed=step / 300, seconds=seconds)
        heights.append(sea.height(1, 2))
    assert np.abs(np.diff(heights)).max() < 0.35 * 5 / 1000
    assert np.ptp(heights) > 0.2


def test_a_room_takes_sixteen_fields_and_another_when_one_has_gone():
    room = make_room()
    fields = [room.play("field") for _ in range(MAX_FIELDS)]
    with pytest.raises(BadInput, match="16 fields"):
        room.play("field")
    fields[3].stop()
    assert room.play("field").end is None


def test_a_moving_field_costs_under_a_kilobyte_a_second():
    room, framing, sent = make_room(), 16, 0
    hand = room.anchor("hand", (0, 0, 0))
    room.play("field", target=hand)
    room.drain()
    for step in range(1, 301):
        room.advance(step / 30)
        hand.move((math.sin(step), 0, step))
        if commands := room.drain():
            sent += framing + sum(map(len, commands.values()))
    tick(room, 11)
    assert 500 < sent / 10 < 1000
    assert tuple(room.live[KEY]["position"][-1]) == hand.position


def test_a_game_s_own_world_recipe_can_turn_its_own_dials():
    def derive(params):
        return dict.fromkeys(OCEAN.dials.keys() - {"amplitude"}, 1) | {
            dial: (0, 0, 0) for dial, width in OCEAN.dials.items() if width == 3
        }

    @recipe("world", dials=Dials(OCEAN, derive), amplitude=Param(0, 0, 5))
    async def gale(fx, amplitude):
        fx.present()
        fx.set(amplitude=2, seconds=10)
        await fx.until_stopped()

    room = make_room(gale)
    sea = room.play("gale")
    room.advance(5)
    assert sea.height(5 + math.pi / 2, -4 / 0.7) == pytest.approx(1 / 1.5)


def test_each_burst_is_sent_even_if_it_is_like_the_last():
    room = make_room()
    swarm = room.play("swarm")
    room.drain()
    for _ in range(2):
        swarm.set(burst=1.5, seconds=9)
    assert drained(room, RAMP)[["goal", "duration"]].tolist() == [(1.5, 0), (3, 0)]


def test_a_late_joiner_gets_the_newest_text_alone():
    room = make_room()
    swarm = room.play("swarm", shape="text", text="one")
    for second, text in enumerate(("two", "火と氷 3"), 1):
        tick(room, second)
        swarm.set(text=text)
    for wall in (3, 20):
        tick(room, wall)
    letters = joined(room)[LETTERS]
    assert np.array_equal(lettering.from_records(lettering.newest(letters, swarm.number, 20)), typeset("火と氷 3"))
    assert (letters["part"] == 0).sum() == 1


def test_text_is_drawn_as_glyphs_and_never_as_boxes():
    fire, ice = typeset("火"), typeset("氷")
    assert fire.shape != ice.shape or (fire != ice).mean() > 0.1
    assert not fire[0].all()
    assert typeset("i").shape[1] * 4 < typeset("W").shape[1]
    assert typeset("a\nb").shape[0] > 2 * typeset("a").shape[0]
    assert typeset("W" * MAX_CHARACTERS).size <= lettering.MAX_PIXELS


def test_text_as_people_type_it_is_the_same_text():
    assert checked_text("text", "\ufeff  Cafe\u0301 \t noir\r\n2027 \r\n") == "Café noir\n2027"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n\u200b", "empty"),
        ("x" * (MAX_CHARACTERS + 1), "120 characters"),
        ("x" * 10**6, "120 characters"),
        ("a\n" * 7, "6 lines"),
        ("fine \U0010fffd", r"no font on the server can draw .*U\+10FFFD"),
        ("a\x00b", r"U\+0000"),
        (7, "must be text"),
    ],
    ids=range(8),
)
def test_text_that_cannot_be_drawn_is_refused_with_the_cause(text, cause):
    room = make_room()
    with pytest.raises(BadInput, match=cause):
        room.play("swarm", shape="text", text=text)
    assert not room.plays

import inspect
import json
import math
import random

import pytest

from emberwire.server import (
    UP,
    BadInput,
    Card,
    Catalogue,
    Choice,
    Count,
    Param,
    Room,
    Vec,
    builtin_catalogue,
    look,
    recipe,
)
from emberwire.server.params import resolve
from emberwire.server.recipe import PLAY_OPTIONS
from support.rooms import dart, make_room, triple


async def plain(fx):
    pass


def picks(param):
    return [resolve({"it": param}, {}, random.Random(seed))["it"] for seed in range(200)]


def test_seeds_stay_within_a_quarter_of_the_way_to_each_limit():
    values = picks(Param(10, 2, 50))
    assert 8 <= min(values) < 8.5
    assert 19.5 < max(values) <= 20


@pytest.mark.parametrize(("vary", "expected"), [((2, 4), {2, 3, 4}), ((-3, -1), {-3, -2, -1}), ((0, 0), {0})])
def test_seeds_pick_every_count_in_the_range_and_no_other(vary, expected):
    assert set(picks(Count(0, -9, 9, vary=vary))) == expected


def test_seeds_leave_a_choice_alone():
    assert set(picks(Choice("circle", "cone"))) == {"circle"}


def test_setting_one_parameter_leaves_the_seeds_other_picks_alone():
    declared = {"a": Param(1, 0, 9), "b": Param(1, 0, 9)}
    assert resolve(declared, {"a": 7}, random.Random(1)) == resolve(declared, {}, random.Random(1)) | {"a": 7}


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda: Param(5, 0, 1), "default must be a number from 0 to 1"),
        (lambda: Param(1, 0, math.inf), "high limit"),
        (lambda: Param(1, 2, 0), "high limit"),
        (lambda: Param(1, 0, 2, vary=(1, 3)), "seeded range must be a number from 0 to 2"),
        (lambda: Param(1, 0, 2, vary=(2, 1)), r"must be \(low, high\)"),
        (lambda: Count(1.5, 0, 2), "whole number"),
        (lambda: Choice(), "at least one"),
        (lambda: recipe("stats"), "did you mean 'status'"),
        (lambda: recipe(plain), "brackets"),
        (lambda: recipe(size=3), "must be a Param"),
        (lambda: recipe(Size=Param(1, 0, 2)), "lower case"),
        (lambda: recipe(intensity=Param(1, 0, 2)), "none of"),
        (lambda: recipe(scale=Param(1, 0, 2)), "none of"),
        (lambda: recipe(reach=Param(1, 0, 2)), "not a parameter"),
        (lambda: recipe(size=Param(1, 0, 2))(plain), "must take fx and its declared parameters"),
        (lambda: recipe()(picks), "async def"),
        (lambda: Catalogue(plain), "marked @recipe"),
        (lambda: Catalogue(dart, dart), "already.* a recipe called 'dart'"),
        (lambda: Room(catalogue=Catalogue(dart)).play("dart"), "no elements"),
    ],
)
def test_a_bad_declaration_is_refused_with_the_cause(declare, complaint):
    with pytest.raises(BadInput, match=complaint):
        declare()


def test_no_keyword_of_play_can_be_shadowed_by_a_parameter():
    assert set(inspect.signature(Room.play).parameters) == {*PLAY_OPTIONS, "color", "self", "more_params"}


def test_a_refused_addition_adds_nothing():
    catalogue = Catalogue(dart)
    with pytest.raises(BadInput):
        catalogue.add(triple, dart)
    assert list(catalogue.recipes) == ["dart"]


def test_a_running_room_sees_a_new_recipe_and_other_catalogues_do_not():
    room = Room()
    room.catalogue.add(dart)
    assert room.play("dart").end is None
    assert "dart" not in builtin_catalogue().recipes


def test_a_catalogue_describes_itself_as_json():
    described = json.loads(json.dumps(make_room().catalogue.describe()))
    (entry,) = (each for each in described["recipes"] if each["name"] == "triple")
    assert (entry["kind"], entry["description"][:10], described["elements"][0]) == ("move", "Three hits", "fire")
    assert entry["params"]["hold"] == {"type": "number", "default": 0, "min": 0, "max": 1, "vary": [0, 0.25], "doc": ""}


def test_a_look_is_built_once_for_each_element():
    elements, built = builtin_catalogue().elements, []
    tinted = look(lambda element: built.append(element.name) or [Card("glow")])
    packed = {tinted.packed(elements[name]) for name in ("fire", "ice", "fire")}
    assert (built, len(packed)) == (["fire", "ice"], 2)


def test_vectors_do_arithmetic_with_plain_tuples_on_either_side():
    point = (1, 2, 3)
    results = [UP + point, point + UP, UP - point, point - UP, 2 * UP, UP / 2, -UP]
    assert results == [(1, 3, 3), (1, 3, 3), (-1, -1, -3), (1, 1, 3), (0, 2, 0), (0, 0.5, 0), (0, -1, 0)]
    assert {type(each) for each in results} == {Vec}


@pytest.mark.parametrize(("asked", "used"), [(None, "ice"), ("thunder", "thunder")])
def test_a_play_that_names_no_element_gets_the_recipes_own(asked, used):
    @recipe(element="Ice")
    async def chilly(fx):
        fx.emit(fx.element.name)

    assert Room(catalogue=builtin_catalogue().add(chilly)).play("chilly", asked).history[1].name == used

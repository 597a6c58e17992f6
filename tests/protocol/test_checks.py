import math

import numpy as np
import pytest

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput


def test_names_ignore_case_and_surrounding_space():
    assert checks.name("room", "  Große HALLE ") == checks.name("room", "grosse halle")


@pytest.mark.parametrize("value", ["", "  ", "a\nb", "a\0", "\ud800", "x" * 65, "é" * 33, 7, None, b"orc"])
def test_an_unusable_name_is_refused(value):
    with pytest.raises(BadInput, match=r"^anchor must be"):
        checks.name("anchor", value)


@pytest.mark.parametrize(
    ("valid", "hint"),
    [(["beam", "meteor"], "did you mean 'meteor'?"), (["ice"], "the nearest are 'ice'"), ([], "there are none")],
)
def test_an_unknown_name_gets_the_best_hint_there_is(valid, hint):
    assert str(checks.unknown("recipe", "meteo", valid)) == f"unknown recipe 'meteo'; {hint}"


def test_a_field_given_in_two_cases_is_refused():
    with pytest.raises(BadInput, match="twice"):
        checks.fields("parameter", {"count": 1, "COUNT": 2}, ["count"])


@pytest.mark.parametrize("check", [checks.number, checks.whole])
@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, -1, 11, 10**400, "3", True, None, [3], 3j])
def test_a_bad_number_is_refused_with_the_range(check, value):
    with pytest.raises(BadInput, match=r"count must be a (whole )?number from 0 to 10"):
        check("count", value, 0, 10)


@pytest.mark.parametrize("value", [0, 10, 3.0, np.float32(3), np.uint8(3)])
def test_numbers_come_back_as_plain_python_ones(value):
    number, whole = checks.number("n", value, 0, 10), checks.whole("n", value, 0, 10)
    assert (type(number), type(whole), number, whole) == (float, int, value, value)


def test_a_fraction_is_not_a_whole_number():
    with pytest.raises(BadInput, match="whole"):
        checks.whole("count", 2.5, 0, 10)


@pytest.mark.parametrize("value", [(1, 2, 3), [1.0, 2, 3], np.array([1, 2, 3], np.float32)])
def test_a_point_is_any_three_numbers(value):
    assert checks.point("at", value) == (1, 2, 3)


@pytest.mark.parametrize(
    "value", [(1, 2), (1, 2, 3, 4), "123", b"123", {1, 2, 3}, {1: 0, 2: 0, 3: 0}, 5, (0, math.nan, 0), (0, 0, 1e10)]
)
def test_a_bad_point_is_refused(value):
    with pytest.raises(BadInput, match=r"^target must be"):
        checks.point("target", value)


@pytest.mark.parametrize("value", ["#ff8000", " #FF8000 ", "rgb(255, 128, 0)", (1, 128 / 255, 0)])
def test_colours_become_linear(value):
    assert checks.color("color", value) == pytest.approx((1, 0.2159, 0), abs=1e-4)


@pytest.mark.parametrize("value", ["blurple", "#12", "rgb(300, 0, 0)", (255, 0, 0), (0, 0, math.nan), 3])
def test_a_bad_colour_is_refused(value):
    with pytest.raises(BadInput, match=r"^color must be"):
        checks.color("color", value)

"""`--recipes PATH`."""

import random
import re
import sys

import pytest

from emberwire.server import BadInput, builtin_catalogue
from emberwire.server.loading import load_catalogue


def spell(name):
    return f"from emberwire.server import recipe\n@recipe()\nasync def {name}(fx): ...\n"


@pytest.fixture
def folder(tmp_path):
    def write(files):
        place = tmp_path / "mes sorts é"
        place.mkdir()
        for name, text in files.items():
            (place / name).write_text(text)
        return place

    return write


def added(catalogue):
    builtin = builtin_catalogue()
    return [
        name for name in (*catalogue.recipes, *catalogue.elements) if name not in builtin.recipes | builtin.elements
    ]


def test_a_file_adds_only_its_own_recipes(folder):
    place = folder({"my spells.v2.py": spell("zap"), "other.py": spell("pow")})
    assert added(load_catalogue(place / "my spells.v2.py")) == ["zap"]


def test_a_folder_adds_its_files_in_order_except_hidden_ones(folder):
    files = {"b.py": spell("pow"), "a.py": spell("zap"), "_draft.py": "1/0", ".#a.py": "1/0", "notes.txt": "1/0"}
    assert added(load_catalogue(folder(files))) == ["zap", "pow"]


def test_an_element_can_be_derived_from_an_imported_built_in_one(folder):
    text = (
        "import dataclasses\nfrom emberwire.server.elements.fire import FIRE\nX = dataclasses.replace(FIRE, name='sun')"
    )
    assert added(load_catalogue(folder({"sun.py": text}))) == ["sun"]


def test_a_recipe_that_a_neighbour_imports_is_added_once(folder):
    assert added(load_catalogue(folder({"a.py": "from .b import zap", "b.py": spell("zap")}))) == ["zap"]


def test_a_file_does_not_hide_the_module_that_it_is_named_after(folder):
    load_catalogue(folder({"random.py": spell("zap")}))
    assert sys.modules["random"] is random


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\ndef broken(:\n", "a.py:3: SyntaxError"),
        ("\nundefined\n", "a.py:2: NameError"),
        ("\nraise SystemExit(3)\n", "a.py:2: SystemExit"),
        ("from emberwire.server import Param\nParam(5, 0, 1)\n", "a.py:2: a parameter's default"),
        ("from ._helper import x\n", "_helper.py:4: ZeroDivisionError"),
        (spell("meteor"), "a.py:2: the catalogue already"),
    ],
)
def test_a_broken_file_gives_its_path_and_line(folder, text, message):
    place = folder({"a.py": text, "_helper.py": "\n\n\nx = 1 / 0"})
    with pytest.raises(BadInput, match=f"^{re.escape(str(place / message))}"):
        load_catalogue(place)


@pytest.mark.parametrize(
    ("name", "message"), [("a.py", "defines no recipes"), ("a.txt", "not a .py file"), ("b.py", "no file or folder")]
)
def test_a_path_with_nothing_to_load_is_refused(folder, name, message):
    with pytest.raises(BadInput, match=message):
        load_catalogue(folder({"a.py": "x = 1", "a.txt": spell("zap")}) / name)

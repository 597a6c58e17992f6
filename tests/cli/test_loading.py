"""`--recipes PATH`."""

import os
import random
import re
import sys

import pytest

from emberwire.server import BadInput, Server, builtin_catalogue
from emberwire.server.loading import load_catalogue


def spell(name):
    return f"from emberwire.server import recipe\n@recipe()\nasync def {name}(fx): ...\n"


@pytest.fixture
def folder(tmp_path):
    def write(files):
        place = tmp_path / "mes sorts é"
        place.mkdir()
        for name, text in files.items():
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).write_text(text, encoding="utf-8", newline="")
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
        ("\nfrom ._missing import x\n", "a.py:2: ModuleNotFoundError: No module named '._missing'"),
        ("import _helper\n", "a.py:1: ModuleNotFoundError: No module named '_helper'; import a neighbour with a dot"),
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


def test_a_recipe_with_a_built_in_name_replaces_it_and_says_so(folder, caplog):
    place = folder({"a.py": spell("meteor")})
    assert load_catalogue(place).recipes["meteor"] is not builtin_catalogue().recipes["meteor"]
    assert caplog.messages == [f"{place / 'a.py'}:2: recipe 'meteor' replaces the built-in one"]


def test_an_element_can_replace_the_one_that_it_is_made_from_and_stay_the_default(folder):
    text = "import dataclasses\nfrom emberwire.server.elements.fire import FIRE\n"
    catalogue = load_catalogue(folder({"a.py": text + "MINE = dataclasses.replace(FIRE, circle_points=11)"}))
    assert catalogue.element("fire").circle_points == 11
    assert list(catalogue.elements) == list(builtin_catalogue().elements)


@pytest.mark.parametrize("name", ["zap", "meteor"])
def test_two_of_your_own_with_one_name_are_an_error_that_gives_both_places(folder, name):
    place = folder({"a.py": spell(name), "b.py": "\n" + spell(name)})
    with pytest.raises(BadInput) as refusal:
        load_catalogue(place)
    assert str(refusal.value) == f"{place / 'b.py'}:3: recipe {name!r} is already defined at {place / 'a.py'}:2"


def test_paths_may_overlap(folder):
    place = folder({"a.py": "from .b import zap", "b.py": spell("zap")})
    assert added(load_catalogue(place / "a.py", place / "b.py", place)) == ["zap"]


@pytest.mark.parametrize("init", [{}, {"lib/__init__.py": "from . import bolts"}])
def test_files_can_import_from_a_subfolder(folder, init):
    files = {"a.py": "from .lib.bolts import zap", "lib/bolts.py": "from .._base import zap", "_base.py": spell("zap")}
    assert added(load_catalogue(folder(files | init))) == ["zap"]


def test_files_as_windows_saves_them_load_like_clean_ones(folder):
    files = {"A.PY": "\ufefffrom ._b import zap  # é\r\n", "_b.PY": "\ufeff" + spell("zap").replace("\n", "\r\n")}
    place = folder(files)
    assert added(load_catalogue(place)) == added(load_catalogue(place / "A.PY")) == ["zap"]


def test_an_edit_of_the_same_size_and_time_is_not_hidden_by_compiled_code(folder, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    helper = folder({"a.py": "from ._b import *", "_b.py": spell("zap")}) / "_b.py"
    load_catalogue(helper.parent)
    before = helper.stat()
    helper.write_text(spell("pow"), newline="")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert added(load_catalogue(helper.parent)) == ["pow"]


def test_a_server_lays_files_over_a_copy_of_the_catalogue_that_it_is_given(folder):
    given = builtin_catalogue()
    server = Server(catalogue=given, recipes=str(folder({"a.py": spell("zap")})))
    assert (added(server.catalogue), added(given)) == (["zap"], [])

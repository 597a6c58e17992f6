"""The entry-point group `emberwire.recipes`."""

import json
import sys

import pytest

from emberwire.server import Server, SyncServer, builtin_catalogue
from emberwire.server.loading import load_catalogue
from support.commands import succeed

SPELLS = """\
from dataclasses import replace
from emberwire.server import recipe
from emberwire.server.elements.fire import FIRE
@recipe()
async def zap(fx): ...
SUN = replace(FIRE, name="sun")
BOTH = [zap, SUN]
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would, on a path that only this test has."""
    packages = []

    def install(package, text, *targets):
        packages.append(package)
        (tmp_path / f"{package}.py").write_text(text)
        info = tmp_path / f"{package}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        points = "".join(f"point{number} = {target}\n" for number, target in enumerate(targets or [package]))
        (info / "entry_points.txt").write_text(f"[emberwire.recipes]\n{points}")
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    for package in packages:
        sys.modules.pop(package, None)


def added(catalogue):
    builtin = builtin_catalogue()
    return {*catalogue.recipes, *catalogue.elements} - {*builtin.recipes, *builtin.elements}


@pytest.mark.parametrize(
    ("targets", "names"),
    [
        (["frost"], {"zap", "sun"}),
        (["frost:zap"], {"zap"}),
        (["frost:SUN"], {"sun"}),
        (["frost:BOTH"], {"zap", "sun"}),
        (["frost:zap", "frost"], {"zap", "sun"}),
    ],
)
def test_an_entry_point_names_a_module_a_recipe_an_element_or_a_list(install, caplog, targets, names):
    install("frost", SPELLS, *targets)
    assert (added(load_catalogue()), caplog.messages) == (names, [])


def test_servers_see_packages_unless_they_are_given_a_catalogue(install):
    install("frost", SPELLS)
    assert added(Server().catalogue) == {"zap", "sun"}
    assert not added(Server(catalogue=builtin_catalogue()).catalogue)
    with SyncServer(port=0) as server:
        room = server.room()
        play = room.play("zap", "sun")
        room.flush()
        assert play.handle


def test_the_command_sees_packages(install, tmp_path):
    install("frost", SPELLS)
    assert "sun" in json.loads(succeed("list", "--json", env={"PYTHONPATH": str(tmp_path)}))["elements"]


@pytest.mark.parametrize(
    ("text", "targets", "cause"),
    [
        ("\n1 / 0", ["bad"], "bad.py:2: ZeroDivisionError"),
        ("\ndef (", ["bad"], "bad.py:2: SyntaxError"),
        ("raise SystemExit", ["bad"], "bad.py:1: SystemExit"),
        ("", ["bad"], "no recipes or elements"),
        ("", ["bad_elsewhere"], "No module named 'bad_elsewhere'"),
        ("x = [3]", ["bad:x"], "must be a module, a recipe, an element or a list"),
        (SPELLS.replace("zap", "pow"), ["bad:pow", "bad:missing"], "bad:missing: AttributeError"),
        (SPELLS + "TWIN = replace(SUN)", ["bad"], "an element called 'sun'"),
    ],
)
def test_a_broken_package_is_named_and_left_out_whole_and_the_others_load(install, caplog, text, targets, cause):
    install("bad", text, *targets)
    install("frost", SPELLS)
    assert added(load_catalogue()) == {"zap", "sun"}
    (message,) = caplog.messages
    assert message.startswith("package 'bad' is left out")
    assert cause in message


def test_of_two_packages_with_one_name_the_first_keeps_it_and_both_are_named(install, caplog):
    install("thaw", SPELLS.replace("sun", "moon"))
    install("frost", SPELLS)
    catalogue = load_catalogue()
    assert (added(catalogue), catalogue.recipes["zap"].timeline.__module__) == ({"zap", "sun", "moon"}, "frost")
    assert caplog.messages == ["recipe 'zap' of package 'thaw' is left out: package 'frost' has one"]


def test_a_package_replaces_a_built_in_recipe_and_a_file_replaces_the_packages(install, tmp_path, caplog):
    install("frost", SPELLS.replace("zap", "meteor"), "frost:meteor")
    assert load_catalogue().recipes["meteor"].timeline.__module__ == "frost"
    assert caplog.messages == ["recipe 'meteor' of package 'frost' replaces the built-in one"]
    assert load_catalogue(tmp_path / "frost.py").recipes["meteor"].timeline.__module__ != "frost"
    assert caplog.messages[-1].endswith("frost.py:4: recipe 'meteor' replaces the installed one")

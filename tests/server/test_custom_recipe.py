import re
import runpy
from pathlib import Path

from emberwire.server import Recipe, Room, load_catalogue
from support.rooms import hits, make_room

ROOT = Path(__file__).parents[2]


def test_the_example_plays_a_move_to_its_end_and_stops_a_status(capsys):
    runpy.run_path(str(ROOT / "examples" / "custom_recipe.py"), run_name="__main__")
    outcomes = re.findall(r"(?:role|reason)='(\w+)'", capsys.readouterr().out)
    assert outcomes == ["first", "link", "final", "finished", "tick", "tick", "stopped"]


def test_the_manuals_code_runs_and_its_recipes_hit(caplog):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text(), re.DOTALL):
        exec(block, names)
    room = make_room(*(each for each in names.values() if isinstance(each, Recipe)))
    room.catalogue.add(names["VENOM"])
    plays = [room.play(name, "venom", source=(0, 1, 0), target=(6, 1, 0)) for name in ("spear", "smoulder")]
    room.advance(5)
    assert ([len(hits(play)) for play in plays], caplog.text) == ([1, 5], "")


def test_the_clockwork_example_plays_in_its_own_element_and_in_every_other():
    room = Room(catalogue=load_catalogue(ROOT / "examples" / "clockwork.py"))
    plays = [room.play("clockwork", element, target=(6, 1, 0)) for element in (None, *room.catalogue.elements)]
    room.advance(20)
    assert "brass" in room.catalogue.elements
    assert {(play.end.reason, hits(play)[-1].role) for play in plays} == {("finished", "final")}


def test_the_samples_in_the_manual_of_statuses_run(capsys):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "statuses.md").read_text(), re.DOTALL):
        exec(block, names)
    assert "name='full'" in capsys.readouterr().out

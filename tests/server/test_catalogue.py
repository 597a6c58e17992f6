"""What the catalogue holds, and what all of it promises in every element."""

from pathlib import Path

import pytest

from emberwire.cli import reference
from emberwire.protocol.looks import MAX_ROOM_LAYERS
from emberwire.protocol.records import BODY, END, KEY
from emberwire.server import End, Hit, Param, Phase, Room, builtin_catalogue
from support.rooms import hits, tick

CATALOGUE = builtin_catalogue()
DOCS = Path(__file__).parents[2] / "docs"
NAMES = {
    "move": """projectile lance missiles shockwave drill gunshot beam torrent chain explosion pillar meteor nova tornado
        storm summon monoliths orbit tether bind prison telegraph slash swipe rising cleave combo wave dash flurry
        thrust spin cross smash iaido strike rush uppercut kick heel palm tackle pound heal buff barrier ward warp
        impact muzzle finale fireworks""",
    "status": "burn freeze shock poison petrify dissolve appear bless curse shield stun",
    "loop": "torch campfire candles portal sigil savepoint dome aura beacon",
}
MOVES = NAMES["move"].split()
LASTING = NAMES["status"].split() + NAMES["loop"].split()
HARMLESS = {"buff", "barrier", "ward", "warp", "muzzle", "fireworks"}
SEEDS = 1, 2, 3


def start(name, element=None, room=None, **options):
    room = room or Room(catalogue=CATALOGUE)
    reach = CATALOGUE.recipes[name].reach
    hero, orc = room.anchor("hero", (0, 1, 0)), room.anchor("orc", (reach, 1, 0))
    return room.play(name, element, source=hero, target=orc, **options)


def play_bytes(commands):
    return sum(len(data) for table, data in commands.items() if table not in (KEY, BODY))


def assert_nothing_is_left(room):
    for seconds in (40, 2):
        tick(room, room.wall + seconds)
    assert room.live.snapshot() == {}
    assert not room.plays
    assert not any(anchor.plays for anchor in room.anchors.values())
    assert tick(room, room.wall + 100) == {}


def test_it_has_every_recipe_and_element():
    for kind, names in NAMES.items():
        assert {name for name, each in CATALOGUE.recipes.items() if each.kind == kind} == set(names.split())
    assert [len(names.split()) for names in NAMES.values()] == [52, 11, 9]
    assert " ".join(sorted(CATALOGUE.elements)) == "arcane dark earth fire ice light plain poison thunder water wind"


@pytest.mark.parametrize("name", MOVES)
def test_in_every_element_a_move_ends_once_frees_everything_and_repeats_exactly(name):
    for element in CATALOGUE.elements:
        for seed in SEEDS:
            play, again = start(name, element, seed=seed), start(name, element, seed=seed)
            commands = tick(play.room, 60)
            assert commands == tick(again.room, 60)
            assert play.history == again.history
            assert [event for event in play.history if isinstance(event, End)] == [play.history[-1]]
            assert (play.end.reason, len(END.read(commands[END]))) == ("finished", 1), (element, play.end)
            assert play_bytes(commands) < 4096
            assert_nothing_is_left(play.room)


@pytest.mark.parametrize("name", MOVES)
def test_a_move_is_cast_and_released_before_it_hits_and_its_roles_are_in_order(name):
    for seed in (None, *SEEDS):
        play = start(name, seed=seed)
        play.room.advance(60)
        told = [event.name if isinstance(event, Phase) else type(event) for event in play.history]
        assert (told[0], told.count("release")) == ("cast", 1)
        assert Hit not in told[: told.index("release")]
        roles = [hit.role for hit in hits(play)]
        assert bool(roles) == (name not in HARMLESS)
        assert roles[-1:] in ([], ["final"])
        assert roles[:-1][:1] in ([], ["first"])
        assert set(roles[1:-1]) <= {"link", "tick"}
        assert [hit.index for hit in hits(play)] == list(range(len(roles)))
        assert all(hit.power == 0 if name == "heal" else 0 < hit.power <= 2.7 for hit in hits(play))


@pytest.mark.parametrize("name", CATALOGUE.recipes)
def test_stopping_at_any_moment_leaves_nothing_behind(name):
    plan = Room(catalogue=CATALOGUE).timeline(name, target=(CATALOGUE.recipes[name].reach, 0, 0), source=(0, 0, 0))
    duration = plan.duration or 3
    for moment in (*(duration * step / 12 for step in range(12)), *(hit.time + 0.05 for hit in plan.hits[:2])):
        play = start(name)
        tick(play.room, moment)
        play.stop()
        told = play.history
        assert isinstance(told[-1], End)
        assert_nothing_is_left(play.room)
        assert play.history == told


@pytest.mark.parametrize("name", LASTING)
def test_a_lasting_effect_that_nobody_changes_costs_no_bytes_in_any_element(name):
    for element in CATALOGUE.elements:
        play = start(name, element)
        assert tick(play.room, 10)
        assert [tick(play.room, wall) for wall in (11, 600, 86400)] == [{}] * 3
        assert play.end is None or (name, play.end.reason) == ("appear", "finished")


@pytest.mark.parametrize("name", CATALOGUE.recipes)
def test_a_recipe_describes_itself_and_its_parameters(name):
    recipe = CATALOGUE.recipes[name]
    assert 15 < len(recipe.describe()["description"]) <= 112
    assert all(param.doc for param in recipe.params.values())
    if recipe.kind == "move" and name not in ("telegraph", "impact", "muzzle"):
        ranges = [param.seeded_range for param in recipe.params.values() if isinstance(param, Param)]
        assert any(low < high for low, high in ranges)


def test_one_room_can_play_everything_in_every_element_with_room_to_spare():
    room = Room(catalogue=CATALOGUE)
    of_elements = [name for name, recipe in CATALOGUE.recipes.items() if recipe.kind != "world"]
    plays = [start(name, element, room) for name in of_elements for element in CATALOGUE.elements]
    tick(room, 20)
    assert not [play.end for play in plays if play.end and play.end.reason != "finished"]
    assert room.live.looks["layer_count"].sum() < MAX_ROOM_LAYERS / 2


def test_the_printed_reference_and_gallery_are_up_to_date():
    """`emberwire gallery -o docs` writes them."""
    assert (DOCS / "reference.md").read_text(encoding="utf-8") == reference.reference_page(CATALOGUE)
    assert (DOCS / "gallery.md").read_text(encoding="utf-8") == reference.gallery_page(CATALOGUE)
    wanted = [reference.picture_file(name) for name in CATALOGUE.recipes]
    wanted += [reference.picture_file(name, element=True) for name in CATALOGUE.elements]
    pictures = sorted((DOCS / reference.PICTURES).iterdir())
    assert pictures == sorted(DOCS / file for file in wanted)
    assert sum(picture.stat().st_size for picture in pictures) < 6e6

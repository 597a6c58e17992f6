"""What every built-in move promises, whatever its tuning."""

import math

import numpy as np
import pytest

from emberwire.protocol.records import SPAWN, TABLES
from emberwire.server import Choice, Places, Room, builtin_catalogue
from support.rooms import hits, sent

CATALOGUE = builtin_catalogue()
MOVES = [name for name, each in CATALOGUE.recipes.items() if each.kind == "move"]
AIMS = {"on the spot": (0, 0, 0), "100 m off": (60, 0, 80), "up": (0, 8, 0), "down": (0, -8, 0), "1 nm": (1e-9, 0, 0)}

every_move = pytest.mark.parametrize("name", MOVES)


def played(name, element=None, *, aim=(6, 0, 0), body=None, scatter=0, **options):
    """A play that has run to its end. With a `body`, it is between anchors of that size."""
    room = Room(catalogue=CATALOGUE, scatter=scatter)
    places = {"source": (0, 1, 0), "target": np.add((0, 1, 0), aim)}
    if body is not None:
        places = {end: room.anchor(end, point, **body) for end, point in places.items()}
    play = room.play(name, element, **places, **options)
    room.advance(1000)
    assert play.end.reason == "finished"
    return play


def outcome(play):
    """What the game acts on."""
    return [(round(hit.time, 9), hit.power, hit.role, hit.index, hit.hitstop) for hit in hits(play)]


def assert_finite(commands):
    for table in set(TABLES) & commands.keys():
        rows = table.read(commands[table])
        for field, kind in table.fields.items():
            if kind.startswith("f"):
                lasting = rows[field] == math.inf if (table, field) == (SPAWN, "duration") else False
                assert np.all(np.isfinite(rows[field]) | lasting), (table, field)


@every_move
def test_a_seed_repeats_every_byte(name):
    assert played(name, seed=7, scatter=1).room.drain() == played(name, seed=7, scatter=2).room.drain()


@every_move
def test_another_seed_scatters_differently(name):
    first, second = (sent(played(name, seed=seed).room, SPAWN)["seed"].tolist() for seed in (0, 1))
    assert first != second


@every_move
def test_without_a_seed_parameters_are_the_defaults_and_only_the_scatter_differs(name):
    first, second = played(name, scatter=None), played(name, scatter=None)
    assert first.params == {key: param.default for key, param in CATALOGUE.recipes[name].params.items()}
    assert outcome(first) == outcome(second)
    assert first.room.drain() != second.room.drain()


@every_move
def test_a_seed_acts_on_the_game_only_through_the_parameters(name):
    for seed in range(5):
        seeded = played(name, seed=seed)
        assert outcome(seeded) == outcome(played(name, params=seeded.params))


@every_move
@pytest.mark.parametrize("body", [None, {}], ids=["points", "anchors"])
def test_cosmetics_never_change_the_hits(name, body):
    cosmetics = [
        *({"scale": scale} for scale in (0.05, 0.5, 2, 20)),
        *({"element": element} for element in CATALOGUE.elements),
        {"color": "teal", "intensity": 0, "density": 0, "ground": -50},
    ]
    plain = outcome(played(name, seed=3, body=body))
    for options in cosmetics:
        assert outcome(played(name, seed=3, body=body, **options)) == plain, options


@every_move
def test_hits_follow_from_the_distance_and_not_from_direction_or_bodies(name):
    plain = outcome(played(name, aim=(8, 0, 0)))
    for aim in [(-8, 0, 0), (0, 0, 8), (0, 8, 0), (0, -8, 0)]:
        for body in (None, {}, {"radius": 3, "height": 9, "facing": 2}):
            assert outcome(played(name, aim=aim, body=body)) == plain, (aim, body)


@every_move
def test_power_scales_the_hits_and_nothing_that_shows(name):
    plain, strong = played(name, seed=3), played(name, seed=3, power=4)
    assert [hit.power for hit in hits(strong)] == [4 * hit.power for hit in hits(plain)]
    assert strong.room.drain()[SPAWN] == plain.room.drain()[SPAWN]


@every_move
@pytest.mark.parametrize("scale", [0.5, 2])
def test_scale_changes_sizes_but_not_how_much_is_emitted(name, scale):
    plain, scaled = played(name, seed=3).room, played(name, seed=3, scale=scale).room
    before, after = sent(plain, SPAWN), sent(scaled, SPAWN)
    assert scaled.live.definitions == plain.live.definitions
    assert after[["time", "look", "duration"]].tolist() == before[["time", "look", "duration"]].tolist()
    assert after["scale"] == pytest.approx(before["scale"] * scale, rel=2e-3)


@every_move
@pytest.mark.parametrize("aim", AIMS.values(), ids=AIMS)
def test_awkward_aims_end_with_the_final_hit_and_finite_numbers(name, aim):
    for body in (None, {}):
        play = played(name, aim=aim, body=body, seed=1)
        assert [hit.role == "final" for hit in hits(play)] == [hit is hits(play)[-1] for hit in hits(play)]
        assert all(math.hypot(*hit.direction) == pytest.approx(1) for hit in hits(play))
        assert_finite(play.room.drain())


@every_move
def test_each_parameter_works_at_its_limits(name):
    for key, param in CATALOGUE.recipes[name].params.items():
        if isinstance(param, Places):
            continue
        for value in param.options if isinstance(param, Choice) else (param.low, param.high):
            for aim, scale in [((0, 0, 0), 20), ((100, 0, 0), 0.05), ((0, 8, 0), 1)]:
                assert_finite(played(name, aim=aim, scale=scale, params={key: value}).room.drain())


@every_move
def test_a_move_far_from_the_origin_sends_the_same_spawns(name):
    def spawns(x):
        room = Room(catalogue=CATALOGUE)
        room.play(name, source=(x, 1, x), target=(x + 6, 1, x), seed=1)
        room.advance(100)
        return np.concatenate([sent(room, SPAWN)[end] for end in ("source", "target")])

    assert spawns(1e5) == pytest.approx(spawns(0), abs=1e-5)

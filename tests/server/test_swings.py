"""Melee moves tell the game where the blade goes."""

import math

import numpy as np
import pytest

from emberwire.client.render import NoAdapter, open_device
from emberwire.protocol.looks import LAYER, POOLS
from emberwire.protocol.records import PHASE, SPAWN
from emberwire.server import Limb, Swing, recipe
from emberwire.shaders.layouts import INSTANCE
from support.commands import unavailable
from support.pictures import Show, Studio
from support.rooms import FLASH, make_room, run


def melee(verb, **options):
    async def blow(fx):
        getattr(fx, verb)(FLASH, fx.source, fx.target, **{"seconds": 1, **options})
        await fx.wait(1)

    return recipe()(blow)


def swing_of(play):
    (swing,) = (event for event in play.history if isinstance(event, Swing))
    return swing


@pytest.fixture(scope="module")
def studio():
    try:
        return Studio(open_device())
    except NoAdapter as error:
        unavailable(str(error))


def test_a_swing_comes_down_through_its_target_at_half_time():
    swing = swing_of(run(melee("swing", sweep=math.pi), source=(0, 1, 0), target=(2, 1, 0), at=3))
    assert (swing.time, swing.limb, swing.seconds, swing.pivot) == (3, "blade", 1, (0, 1, 0))
    assert np.allclose(swing.path[::4], [(0, 3, 0), (2, 1, 0), (0, -1, 0)], atol=2e-3)


def test_a_jab_runs_from_start_to_end_and_bows_half_way():
    swing = swing_of(run(melee("jab", bend=0.5, limb="Foot"), source=(0, 1, 0), target=(2, 1, 0)))
    assert (swing.limb, swing.path[::4]) == ("foot", ((0, 1, 0), (1, 1.5, 0), (2, 1, 0)))


def test_swings_share_one_look_with_a_limb_added_and_cost_viewers_only_the_spawn():
    room = make_room(melee("swing", sweep=2, limb="foot"))
    for _ in range(2):
        room.play("blow")
    commands = room.drain()
    (number,) = set(SPAWN.read(commands[SPAWN])["look"])
    flash, limb = LAYER.read(room.live.definitions[number].layers)
    assert (POOLS[flash["pool"]], POOLS[limb["pool"]], Limb.kinds[limb["kind"]]) == ("cards", "limbs", "foot")
    assert PHASE not in commands


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"limb": "fits"}, "did you mean 'fist'"), ({"seconds": math.inf}, "seconds"), ({"bend": math.nan}, "bend")],
)
def test_a_bad_jab_ends_the_play_and_announces_nothing(options, complaint):
    _, end = run(melee("jab", **options)).history
    assert complaint in end.error


@pytest.mark.parametrize("target", [(2, 1.5, -1), (0, 3, 0), (0, -1, 0), (0, 1, 0)])
@pytest.mark.parametrize("blow", [melee("swing", sweep=5.3, roll=0.7), melee("jab", bend=0.6, roll=-2.1, scale=2)])
def test_the_path_is_where_the_gpu_puts_the_limb(studio, blow, target):
    show, source = Show(blow), (0, 1, 0)
    path = swing_of(show.room.play("blow", source=source, target=target)).path
    live = show.run(0).joined()
    for number, point in enumerate(path):
        studio.renderer.step(live, number / (len(path) - 1), source)
        limb = max(studio.read("instances", INSTANCE.dtype, count=2), key=lambda instance: instance["layer"])
        assert np.allclose(limb["position"] + source, point, atol=1e-3)

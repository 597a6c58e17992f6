"""Pools are fixed. A full one drops the least important first, and counts it."""

import itertools

import numpy as np
import pytest

from emberwire.protocol.quality import TIERS
from emberwire.server import Card, Decal, Look, Particles, builtin_catalogue
from support.pictures import DIFFERENT, SAME, Show, Studio, frame_times, psnr, showing, staged


def warning(importance):
    return Look(
        Decal("ring", held=True, size=2, importance=importance),
        Particles("mote", count=40, life=4, radius=1, glow=4, importance=importance),
    )


RECIPES = (
    showing("warning", warning("essential")),
    showing("garnish", warning("garnish")),
    showing("confetti", Look(Particles("mote", count=70, window=1, life=2, speed=1, glow=4))),
    showing("grain", Look(Particles("mote", count=1))),
    showing("blink", Look(Card("glow", life=0.5))),
)
OUT_OF_SIGHT = 0, 1, 30


@pytest.fixture(scope="module")
def shared_cramped(device):
    return Studio(device, particles=100, decals=3, emitters=6, spawns=8, keys=64, actors=2)


@pytest.fixture
def cramped(shared_cramped):
    return shared_cramped.reset()


def crowded(garnish, name="warning"):
    """`garnish` plays behind the camera, and then one in front of it."""
    show = Show(*RECIPES)
    for _ in range(garnish):
        show.room.play("garnish", source=OUT_OF_SIGHT)
    show.run(0.5).room.play(name, source=(0, 1, 0), seed=1)
    return show.run(1.1)


@pytest.mark.parametrize("garnish", [3, 7, 20])
def test_an_essential_look_shows_whole_however_much_garnish_came_first(cramped, garnish):
    alone = cramped.draw(crowded(0).joined(), 1)
    assert psnr(cramped.play(crowded(garnish).watched(frame_times(10, 1))), alone) >= SAME
    assert psnr(cramped.draw(crowded(garnish, "garnish").joined(), 1), alone) < DIFFERENT


@pytest.mark.parametrize(
    ("garnish", "particles", "instances"),
    [(1, 0, 0), (3, 60, 1), (7, 220, 5 + 2), (20, 220, 5 + 2 + 13)],
    ids=["room for all", "particles and decals", "emitters too", "spawns too"],
)
def test_every_drop_is_counted(cramped, garnish, particles, instances):
    cramped.draw(crowded(garnish).joined(), 1)
    counters = cramped.renderer.counters()
    assert (counters.dropped_particles, counters.dropped_instances) == (particles, instances)


def test_what_full_pools_admit_does_not_depend_on_when_a_viewer_joined(cramped, studio):
    show = Show(*RECIPES)

    def spawn(wall):
        for name in ("confetti", "blink"):
            show.room.play(name, source=(3 * np.sin(wall * 5), 1.5, 0))

    show.run(4.1, spawn, tick=0.25)
    joined = cramped.draw(show.joined(), 3.9)
    assert psnr(cramped.play(show.watched(frame_times(30, 3.9))), joined) >= SAME
    assert psnr(studio.draw(show.joined(), 3.9), joined) < DIFFERENT


def test_a_burst_that_is_cut_short_keeps_its_timing(cramped):
    show = Show(*RECIPES)
    for _ in range(2):
        show.room.play("confetti")
    cramped.draw(show.run(0).joined(), 1.5)
    ages = cramped.particles()["age"]
    assert ages[70:] == pytest.approx(ages[:30])


def test_when_keys_run_out_each_anchor_loses_its_oldest(cramped):
    show = Show(*RECIPES)
    show.room.anchor("post", (-2, 1, 0), actor="mage")
    hero = show.room.anchor("hero", (0, 1, 0), actor="knight")
    cramped.renderer.transparent = False
    unmoved = cramped.draw(show.run(0.1).joined(), 3.9)
    show.run(4, lambda wall: hero.move((max(3.5 - wall, 0) * wall / 4, 1, 0)))
    late = cramped.draw(show.joined(), 3.9)
    assert cramped.renderer.counters().dropped_instances > 0
    assert psnr(late, unmoved) >= SAME


def test_a_stale_handle_touches_nothing(studio):
    show = Show(*RECIPES)
    stale = show.room.play("warning")
    stale.stop()
    fresh = show.run(10, tick=1).room.play("warning", source=(0, 1, 0))
    untouched = studio.draw(show.run(10).joined(), 11)
    stale.set(intensity=0)
    stale.stop()
    assert psnr(studio.draw(show.run(10.1).joined(), 11), untouched) >= SAME
    fresh.stop()
    assert psnr(studio.draw(show.run(10.2).joined(), 11), untouched) < DIFFERENT


def test_the_default_pool_holds_262144_live_particles(studio):
    studio.renderer.step(staged(Look(Particles("mote", count=262_144 + 5, speed=1))), 0.05)
    assert len(np.unique(studio.particles()["number"])) == 262_144
    assert studio.renderer.counters().dropped_particles == 5


def test_past_the_default_number_of_spawns_the_rest_are_all_planned(studio):
    show = Show(*RECIPES)
    for _ in range(studio.pools.spawns + 4):
        show.room.play("grain")
    studio.renderer.step(show.run(0).joined(), 0.1)
    assert len(np.unique(studio.particles()["instance"])) == studio.pools.spawns
    assert studio.renderer.counters().dropped_instances == 4


def test_nothing_is_compiled_and_no_pool_grows_after_prewarm(studio, monkeypatch):
    renderer, catalogue = studio.renderer, builtin_catalogue()
    for kind in ("shader_module", "render_pipeline", "compute_pipeline"):
        monkeypatch.setattr(renderer.device, f"create_{kind}", lambda **_: pytest.fail("compiled after prewarm"))
    pools = {name: renderer.resources[name] for name in ("particles", "sprites", "instances", "spawns", "keys")}
    show = Show(*RECIPES)
    for name, element in zip(catalogue.recipes, itertools.cycle(catalogue.elements)):
        show.room.play(name, element, source=(-3, 1, 0), target=(3, 1, 0))
    for second in range(3):
        status = show.room.play("warning")
        show.run(second + 0.4)
        status.stop()
        show.run(second + 1)
    renderer.transparent = False
    tiers, sizes = list(TIERS.values()), [(160, 90), (97, 131), (1, 1), (240, 33)]
    for number, frame in enumerate(show.watched(frame_times(7, 2.9))):
        renderer.tier = tiers[number % len(tiers)]
        assert studio.draw(*frame, size=sizes[number % len(sizes)]).any()
    assert renderer.pipelines_after_prewarm == 0
    assert renderer.pipelines <= 32
    assert all(renderer.resources[name] is pool for name, pool in pools.items())

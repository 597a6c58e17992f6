"""The built-in actors follow the limbs of their plays, and answer to the coats that they wear."""

import math

import numpy as np
import pytest

from emberwire.client.render import Camera
from emberwire.protocol.layers import Coat, Limb
from emberwire.server import Look, Recipe
from emberwire.shaders.layouts import ACTOR_PARTS, PART, PERIOD
from support.pictures import SAME, Show, psnr

CLOSE = Camera((1, 1.6, 6), (1, 1, 0))
HOME, FOE = (0, 0.9, 0), (2, 0.9, 0)
HERO, BRUTE = 0, 1
KINDS = "mage", "knight", "brute"


def duel(timeline=None, kind="knight", facing=0.0):
    """A hero and a brute, with `timeline` played from one to the other at time 0."""

    async def lasting(fx):
        if timeline:
            await timeline(fx)
        await fx.wait(9)

    show = Show(Recipe("subject", "move", lasting, {}, steerable=False, reach=2))
    hero = show.room.anchor("hero", HOME, actor=kind, facing=facing)
    show.room.play("subject", source=hero, target=show.room.anchor("foe", FOE, actor="brute", facing=math.pi))
    return show.run(2, tick=0.1).recorded()


def spawning(limb, at, to=None, **options):
    async def timeline(fx):
        fx.spawn(Look(limb), at, to, **options)

    return timeline


def wearing(*layers, seconds=math.inf):
    async def timeline(fx):
        fx.wear(Look(*layers), seconds=seconds)

    return timeline


def joints(studio, live, time, actor=HERO):
    """The ends of all the parts that an actor shows."""
    studio.renderer.step(live, time)
    parts = studio.read("parts", PART.dtype, PART.size * ACTOR_PARTS * actor, ACTOR_PARTS)
    parts = parts[parts["start"][:, 3] > 0]
    return np.concatenate([parts["start"][:, :3], parts["end"][:, :3]])


def gap(points, site):
    return np.linalg.norm(points - site, axis=1).min()


def furthest_move(before, after):
    return np.linalg.norm(after - before, axis=1).max()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("limb", ["fist", "off_fist", "palm", "foot"])
@pytest.mark.parametrize("site", [(1.7, 1.3, 0), (0, 1.1, -1.5), (-1.4, 0.7, 0.5)])
def test_a_limb_reaches_its_site_with_a_foot_on_the_floor(studio, kind, limb, site):
    posed = joints(studio, duel(spawning(Limb(limb, held=True), site), kind), 0.3)
    assert gap(posed, site) < 0.06
    assert 0 < posed[posed[:, 1] > 0, 1].min() < 0.1


def test_a_lunge_goes_only_so_far(studio):
    posed = joints(studio, duel(spawning(Limb("fist", held=True), (30, 1.3, 0))), 0.3)
    assert 2 < posed[:, 0].max() < 2.8


@pytest.mark.parametrize("roll", [0, -0.8, math.pi / 2])
@pytest.mark.parametrize("facing", [0, 2.5])
def test_the_tip_of_the_sword_passes_through_a_swing(studio, roll, facing):
    swing = spawning(Limb("blade", site="blade", held=True), (0, 1.3, 0), (2, 1.3, 0), seconds=1, bend=3, roll=roll)
    live = duel(swing, facing=facing)
    assert gap(joints(studio, live, 0.5), (2, 1.3, 0)) < 0.25
    assert gap(joints(studio, live, 0.1), (2, 1.3, 0)) > 1


def test_a_thrust_puts_the_tip_on_its_site(studio):
    live = duel(spawning(Limb("blade", site="head", held=True), (1.5, 1.2, 0), (3.5, 1.2, 0), seconds=1))
    posed = joints(studio, live, 0.6)
    assert posed[posed[:, 0].argmax()] == pytest.approx((2.7, 1.2, 0), abs=0.05)


def test_a_pose_comes_and_goes_without_a_jump(studio):
    live = duel(spawning(Limb("foot", held=True, life=0.3), (1.6, 1.2, 0), seconds=0.1))
    frames = [joints(studio, live, time) for time in np.arange(0, 0.42, 0.002)]
    assert max(map(furthest_move, frames, frames[1:])) < 0.35
    assert furthest_move(frames[0], frames[50]) > 1.5
    assert furthest_move(joints(studio, live, 0.42), joints(studio, duel(), 0.42)) < 1e-4


def test_the_newest_limb_wins_whatever_its_importance(studio):
    async def timeline(fx):
        fx.spawn(Look(Limb("fist", held=True, importance="garnish")), (1.2, 0.6, 0))
        await fx.wait(0.2)
        fx.spawn(Look(Limb("fist", held=True, importance="essential")), (1.5, 1.7, 0))

    assert gap(joints(studio, duel(timeline), 0.4), (1.5, 1.7, 0)) < 0.05


def test_a_hit_stop_freezes_the_pose(studio):
    async def timeline(fx):
        fx.spawn(Look(Limb("fist", site="head", held=True)), (0.5, 1.3, 0), (1.7, 1.3, 0), seconds=0.3)
        await fx.wait(0.1)
        fx.hit(fx.target, hitstop=0.5)

    live = duel(timeline)
    assert furthest_move(joints(studio, live, 0.2), joints(studio, live, 0.6)) < 1e-4


def test_a_body_is_carried_to_its_site_and_comes_home(studio):
    live = duel(spawning(Limb("body", site="head", held=True, life=0.4), HOME, (6, 2.9, 0), seconds=1))
    assert np.median(joints(studio, live, 0.5), axis=0) == pytest.approx((3, 2, 0), abs=0.35)
    assert furthest_move(joints(studio, live, 1.5), joints(studio, duel(), 1.5)) < 1e-4


def test_a_body_of_no_size_hides_its_caster_alone(studio):
    live = duel(spawning(Limb("body", size=0, life=0.5), HOME))
    assert not len(joints(studio, live, 0.25))
    assert len(joints(studio, live, 0.25, BRUTE))
    assert len(joints(studio, live, 0.55))


@pytest.mark.parametrize(("size", "flinches"), [(3, True), (0.5, False)])
def test_a_flinch_pushes_others_within_its_reach_along_its_axis(studio, size, flinches):
    live = duel(spawning(Limb("flinch", axis="forward", size=size), (1, 1, 0), (1, 1, 1)))
    pushed = (joints(studio, live, 0.08, BRUTE) - joints(studio, duel(), 0.08, BRUTE)).mean(axis=0)
    assert pushed[2] > 0.25 if flinches else not pushed.any()
    assert furthest_move(joints(studio, live, 0.08), joints(studio, duel(), 0.08)) < 1e-4


def test_an_idle_actor_moves_gently_and_repeats_every_period(studio):
    live = duel()
    first = joints(studio, live, 1)
    assert 0.005 < furthest_move(first, joints(studio, live, 2.5)) < 0.25
    assert furthest_move(first, joints(studio, live, 1 + PERIOD)) < 1e-3
    assert furthest_move(joints(studio, live, PERIOD - 1e-3), joints(studio, live, PERIOD + 1e-3)) < 2e-3


def test_an_actor_strides_when_it_walks_but_not_when_it_teleports(studio):
    def largest_change(move):
        show = Show()
        hero = show.room.anchor("hero", HOME, actor="knight")
        live = show.run(2, lambda wall: move(hero, wall)).recorded()
        frames = [joints(studio, live, time) for time in (1.05, 1.15, 1.3)]
        return max(furthest_move(frames[0] - frames[0].mean(axis=0), each - each.mean(axis=0)) for each in frames)

    assert largest_change(lambda hero, wall: hero.move((3 * wall, 0.9, 0))) > 0.3
    assert largest_change(lambda hero, wall: hero.move((9 * (wall > 0.99), 0.9, 0), teleport=True)) < 0.06


@pytest.mark.parametrize("kind", ["ice", "stone"])
def test_a_frozen_actor_neither_breathes_nor_flinches(studio, kind):
    live = duel(wearing(Coat(kind, held=True, travel=0.5), Limb("flinch", site="middle", delay=1, glow=2)))
    assert furthest_move(joints(studio, live, 0.6, BRUTE), joints(studio, live, 1.1, BRUTE)) < 1e-4
    assert furthest_move(joints(studio, live, 0.6), joints(studio, live, 1.1)) > 1e-3


def test_a_dissolve_eats_its_wearer_from_the_top_and_leaves_no_shadow(studio):
    studio.renderer.transparent = False
    live = duel(wearing(Coat("dissolve", held=True, travel=1, glow=0, life=0.2), seconds=1.5))
    alone = Show()
    alone.room.anchor("hero", HOME, actor="knight")
    alone = alone.run(0).recorded()

    def rows_left(time):
        pictures = [studio.draw(each, time, CLOSE).astype(int) for each in (live, alone)]
        return (np.abs(pictures[0] - pictures[1]).max(axis=2) > 6).nonzero()[0]

    whole, half = rows_left(0), rows_left(0.5)
    assert 0.2 < len(half) / len(whole) < 0.8
    assert half.min() > whole.min() + 15
    assert not len(rows_left(1.2))
    assert psnr(studio.draw(live, 1.9, CLOSE), studio.draw(duel(), 1.9, CLOSE)) >= SAME

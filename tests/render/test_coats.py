"""Coats change a body's surface and nothing else, and statuses look the same to every viewer."""

import math

import numpy as np
import pytest

from emberwire.client.render import Camera, ScreenEffects
from emberwire.server import PROGRESS, Coat, Look, Recipe
from emberwire.shaders.layouts import PERIOD
from support.models import block, saved
from support.pictures import DIFFERENT, SAME, Show, Studio, frame_times, psnr

CLOSE = Camera((0, 1.7, 4.6), (0, 1, 0))
HOME = (0, 0.9, 0)
# A dissolve takes the body away, so it has tests of its own.
PAINTS = [kind for kind in Coat.kinds if kind != "dissolve"]


@pytest.fixture(scope="module")
def own_studio(device):
    return Studio(device)


@pytest.fixture
def studio(own_studio):
    """With the stage, which coats are painted on, and without bloom, which would spread them."""
    own_studio.reset()
    own_studio.renderer.transparent = False
    own_studio.renderer.effects = ScreenEffects(bloom=0)
    own_studio.renderer.unload_models()
    return own_studio


def coat(kind, **fields):
    return Coat(kind, **{"held": True, "opacity": 1, "glow": 2, **fields})


def wearing(*coats, at=HOME, actor="knight", neighbour=None, **options):
    """A live set in which a hero wears `coats`, each in a play of its own, from time 0."""

    def status(worn):
        async def timeline(fx):
            fx.wear(Look(worn))
            await fx.until_stopped()

        return Recipe(worn.kind, "status", timeline, {}, steerable=False, reach=0)

    show = Show(*map(status, coats))
    hero = show.room.anchor("hero", at, actor=actor)
    if neighbour:
        show.room.anchor("neighbour", actor="brute", **neighbour)
    for worn in coats:
        show.room.play(worn.kind, target=hero, **options)
    return show.run(0).joined()


def afflicted(name, **options):
    show = Show()
    return show, show.room.play(name, target=show.room.anchor("hero", HOME, actor="knight"), **options)


def changed(first, second):
    return np.abs(first[..., :3].astype(int) - second[..., :3]).max(axis=2) > 6


def painted(studio, kind, *, camera=CLOSE, progress=0, **options):
    """The pixels that a coat changes, against one that is switched off but stills its wearer just the same."""
    on, off = (
        studio.draw(wearing(coat(kind, travel=PROGRESS), progress=progress, intensity=level, **options), 1, camera)
        for level in (1, 0)
    )
    return changed(on, off)


@pytest.mark.parametrize("kind", PAINTS)
def test_a_coat_shows_on_a_body(studio, kind):
    assert painted(studio, kind, progress=1).sum() > 500


@pytest.mark.parametrize("kind", Coat.kinds)
@pytest.mark.parametrize("height", [0.75, 0.9, 1.1], ids=["sunk", "standing", "hovering"])
def test_the_floor_is_untouched(studio, kind, height):
    assert not painted(studio, kind, progress=0.9, at=(0, height, 0), actor="none").any()


def test_the_ground_is_untouched_where_the_play_was_not_told_of_it(studio):
    assert not painted(studio, "stone", progress=1, at=(0, 0.8, 0), actor="none", ground=-30).any()


def test_a_coat_shows_on_a_mesh_that_is_not_its_anchor_s_actor(studio, tmp_path):
    studio.renderer.load_model(saved(block((0.5, 1.8, 0.5)), tmp_path / "post.glb"))
    post = {"position": HOME, "facing": 0.6}
    rows = painted(studio, "stone", progress=1, actor="none", neighbour=post).any(axis=1)
    empty, standing = (
        studio.draw(wearing(actor="none", neighbour=each), 1, CLOSE).astype(int) for each in (None, post)
    )
    red = (standing[..., 0] - empty[..., 0] > 30).any(axis=1)
    assert rows[red].mean() > 0.95


def test_a_wall_beside_the_body_is_left_alone(studio, tmp_path):
    studio.renderer.load_model(saved(block((9, 4, 0.2)), tmp_path / "wall.glb"))
    wall = {"position": (0, 2, -0.9), "facing": -math.pi / 2, "height": 4}
    assert not painted(studio, "stone", progress=1, actor="none", neighbour=wall).any()


def test_someone_standing_at_arm_s_length_is_left_alone(studio):
    beside = {"position": (1.35, 0.9, 0), "facing": math.pi / 2, "height": 1.5}
    assert not painted(studio, "stone", progress=1, actor="none", neighbour=beside).any()


@pytest.mark.parametrize("kind", ["ice", "stone"])
def test_it_climbs_with_progress(studio, kind):
    none, low, high, whole = (painted(studio, kind, progress=share).nonzero()[0] for share in (0, 0.3, 0.7, 1))
    assert not len(none)
    assert low.min() > high.min() + 10 > whole.min() + 20
    assert low.max() == pytest.approx(whole.max(), abs=2)


def test_coats_stack(studio):
    both, *singly = (
        studio.draw(wearing(*map(coat, kinds)), 1, CLOSE) for kinds in (("char", "static"), ("char",), ("static",))
    )
    assert all(changed(both, one).sum() > 300 for one in singly)


def test_the_pattern_rides_with_the_body(studio):
    def drawn(x):
        live = wearing(coat("stone", travel=PROGRESS), progress=1, at=(x, 0.9, 0))
        return studio.draw(live, 1, Camera((x, 1.7, 4.6), (x, 1, 0)))

    body = painted(studio, "stone", progress=1)
    assert changed(drawn(0), drawn(1.37))[body].mean() < 0.2  # Its outline mixes with the floor, which differs.


@pytest.mark.parametrize("kind", PAINTS)
def test_a_coat_repeats_every_period(studio, kind):
    live = wearing(coat(kind, flow=0.37))
    assert psnr(studio.draw(live, 1.3, CLOSE), studio.draw(live, 1.3 + PERIOD, CLOSE)) >= SAME


@pytest.mark.parametrize("name", ["burn", "freeze", "dissolve", "shield"])
def test_a_late_joiner_sees_the_true_age_and_progress(studio, name):
    show, play = afflicted(name, progress=0)
    play.set(progress=1, seconds=20)
    show.run(12, tick=0.25)
    watched = studio.play(show.watched(frame_times(4, 11.9)), CLOSE)
    assert psnr(watched, studio.draw(show.joined(), 11.9, CLOSE)) >= SAME
    assert psnr(watched, studio.draw(afflicted(name, progress=0)[0].run(0).joined(), 0.3, CLOSE)) < DIFFERENT


def test_a_dissolve_leaves_nothing_and_gives_the_body_back_when_stopped(studio):
    show, play = afflicted("dissolve", seconds=1)
    gone = studio.draw(show.run(3, tick=0.5).joined(), 3, CLOSE)
    assert not changed(gone, studio.draw(wearing(actor="none"), 3, CLOSE)).any()
    play.stop()
    assert not changed(studio.draw(show.run(6, tick=0.5).joined(), 6, CLOSE), studio.draw(wearing(), 6, CLOSE)).any()


def test_appear_starts_from_nothing_and_leaves_the_bare_body(studio):
    live = afflicted("appear", seconds=1)[0].run(3, tick=0.5).recorded()
    assert not changed(studio.draw(live, 0, CLOSE), studio.draw(wearing(actor="none"), 0, CLOSE)).any()
    assert not changed(studio.draw(live, 3, CLOSE), studio.draw(wearing(), 3, CLOSE)).any()

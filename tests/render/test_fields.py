"""Force fields acting on the particles of effects."""

import numpy as np
import pytest

from emberwire.server import Look, Particles
from support.pictures import DIFFERENT, SAME, Show, frame_times, psnr, showing

MIDDLE = np.array([0, 2, 0])
DUST = Look(Particles("mote", count=400, life=4, size=0.03, radius=(0.5, 4), drag=1, fade=0, glow=4))


def dusty(**field):
    show = Show(showing("dust", DUST))
    show.room.play("dust", source=MIDDLE, seed=1)
    hand = show.room.anchor("hand", MIDDLE)
    return show, hand, field and show.room.play("field", target=hand, **{"push": 0, "radius": 3} | field)


def moved(studio, time=0.3, each_tick=lambda hand, wall: None, **field):
    """Where the dust is without the field, and how far the field has moved it."""
    places = []
    for show, hand, _ in (dusty(), dusty(**field)):
        show.run(time + 0.2, lambda wall, hand=hand: each_tick(hand, wall))
        studio.renderer.step(show.recorded(), time)
        places.append(studio.particles()["position"].copy())
    return places[0], places[1] - places[0]


@pytest.mark.parametrize("push", [10, -10])
def test_it_pushes_or_pulls_and_fades_to_nothing_at_its_radius(studio, push):
    still, shift = moved(studio, push=push)
    away = np.linalg.norm(still, axis=1)
    outward = (shift * still).sum(axis=1) / away * np.sign(push)
    assert (outward[away < 2.9] > 0).all()
    assert not shift[away > 3].any()
    assert outward[(away > 2.7) & (away < 3)].max() < 0.1 * outward.max()


def test_it_swirls_anticlockwise_about_its_axis(studio):
    still, shift = moved(studio, swirl=10, axis=(0, 0, 5))
    near = np.linalg.norm(still, axis=1) < 2.5
    assert (np.cross(still, shift)[near, 2] > 0).all()
    assert not shift[:, 2].any()


def test_it_drags_things_along_with_it(studio):
    still, shift = moved(studio, each_tick=lambda hand, wall: hand.move(MIDDLE + np.array([2 * wall, 0, 0])), drag=100)
    near = shift[np.linalg.norm(still, axis=1) < 1.5]
    assert 0.3 < near[:, 0].mean() < 0.6
    assert np.abs(near[:, 1:]).max() < 1e-4


def test_what_is_pulled_in_stays_near_and_finite(studio):
    still, shift = moved(studio, time=3.9, push=-2000, radius=6)
    assert np.linalg.norm(still + shift, axis=1).max() < 6


@pytest.mark.parametrize("lag", [0.15, -0.2], ids=["in time", "late"])
def test_a_field_that_moves_changes_and_ends_leaves_the_same_picture_for_everyone(studio, lag):
    show, hand, _ = dusty()

    def game(wall):
        hand.move((2 * np.sin(3 * wall), 2, 0))
        if abs(wall - 0.4) < 0.01:
            game.field = show.room.play("field", target=hand, push=15, drag=3)
        elif abs(wall - 1) < 0.01:
            game.field.set(push=-20, swirl=10, seconds=0.3)
        elif abs(wall - 1.6) < 0.01:
            game.field.stop()

    show.run(2.5, game)
    watched = studio.play(show.watched(frame_times(25, 2.5), lambda wall: lag))
    assert psnr(watched, studio.draw(show.joined(), 2.5)) >= SAME
    assert psnr(watched, studio.draw(dusty()[0].run(2.5).joined(), 2.5)) < DIFFERENT

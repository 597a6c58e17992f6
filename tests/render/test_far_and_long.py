"""Precision, in a room that has run for months and far from the origin."""

import itertools

import numpy as np
import pytest

from emberwire.client.render import Camera
from emberwire.server import Card, Decal, Light, Look, Particles, Shell, Strip
from emberwire.shaders.layouts import PERIOD
from support.pictures import CAMERA, DIFFERENT, SAME, Show, centroid, frame_times, light, psnr, showing

DAY = 86400
SHAPES = (
    Shell("flames", held=True, size=1.5, length=2, flow=2),
    Card("circle", held=True, size=2, spin=2),
    Decal("ring", held=True, size=3, spin=1),
    Light(held=True, size=5, flicker=0.5),
)
STREAMS = (
    Particles("spark", rate=2000, life=1, speed=(1, 4), curl=5, drag=1, glow=3),
    Particles("smoke", rate=10, life=2, speed=1, size=0.5, opacity=1),
    Strip("ribbon", held=True, length=0.5),
)
RECIPES = showing("shapes", Look(*SHAPES)), showing("torch", Look(*STREAMS)), showing("all", Look(*SHAPES, *STREAMS))
FAR = np.array([100_000.37, 0, -100_000.81])


def moved(camera, offset):
    return Camera(tuple(np.add(camera.position, offset).tolist()), tuple(np.add(camera.target, offset).tolist()))


def lasting(name, age):
    """A show whose one play has run for `age` seconds."""
    show = Show(*RECIPES)
    show.room.play(name, source=show.room.anchor("post", (0, 1, 0)), color="gold")
    return show.run(0).run(age, tick=age / 2)


@pytest.mark.parametrize("days", [30, 60])
def test_a_new_play_in_an_old_room_looks_as_it_did_at_the_start(studio, days):
    def picture(start, age=1.23):
        show = Show(*RECIPES, start=start)
        hero = show.room.anchor("hero", (-2, 1, 0))
        show.room.play("all", source=hero, seed=1)
        show.run(start + 1.5, lambda wall: hero.move((2 * (wall - start) - 2, 1, 0)))
        return studio.play(show.watched(frame_times(20, start + age, start)))

    old = picture(days * DAY + 7.31)
    assert psnr(old, picture(0)) >= SAME
    assert psnr(old, picture(0, 1.23 + 1 / 144)) < DIFFERENT


@pytest.mark.parametrize("days", [30, 60])
def test_lasting_shapes_look_after_months_as_they_did_at_the_start(studio, days):
    live = lasting("shapes", days * DAY).joined()
    old = studio.draw(live, days * DAY + 1.23)
    assert psnr(old, studio.draw(lasting("shapes", 1).joined(), days * DAY % PERIOD + 1.23)) >= SAME
    assert psnr(old, studio.draw(live, days * DAY + 1.3)) < DIFFERENT


@pytest.mark.parametrize("days", [30, 60])
def test_a_months_old_stream_is_the_same_played_or_joined_and_as_dense_as_ever(studio, days):
    show, time = lasting("torch", days * DAY), days * DAY + 1.23
    played = studio.play(show.watched(frame_times(20, time, time - 2)))
    count = len(studio.particles())
    assert psnr(played, studio.draw(show.joined(), time)) >= SAME
    studio.draw(lasting("torch", 1).joined(), 3.23)
    assert count == pytest.approx(len(studio.particles()), abs=2)


@pytest.mark.parametrize(
    "moment",
    [
        pytest.param(60 * DAY, id="period"),
        pytest.param(60 * DAY + 64, id="age folded"),
        pytest.param(60 * DAY + 72, id="age folded at the next base"),
        pytest.param(2**32 / 2000, id="emission number"),
    ],
)
def test_a_months_old_play_moves_evenly_every_144th_of_a_second_across_each_wrap(studio, moment):
    live = lasting("all", moment - 1).joined()
    frames = [studio.draw(live, moment + (number - 2.5) / 144).astype(float) for number in range(6)]
    changes = [np.abs(after - before).mean() for before, after in itertools.pairwise(frames)]
    assert 0 < max(changes) < 1.5 * min(changes)


def test_an_effect_100_km_away_does_not_shift(studio):
    def picture(offset, camera_offset):
        show = Show(*RECIPES)
        hero = show.room.anchor("hero", np.add((-2, 1, 0), offset))
        show.room.play("all", source=hero, seed=1)
        show.run(1.5, lambda wall: hero.move(np.add((2 * wall - 2, 1, 0), offset)))
        return studio.draw(show.joined(), 1.23, moved(CAMERA, camera_offset))

    near, far = picture(0 * FAR, 0 * FAR), picture(FAR, FAR)
    assert centroid(light(far).sum(axis=2)) == pytest.approx(centroid(light(near).sum(axis=2)), abs=0.05)
    assert psnr(far, near) >= SAME
    assert psnr(picture(FAR, FAR.astype(np.float32) + np.float32(0.01)), near) < SAME


def wanderer(distance):
    """A torch that is lit at the origin, and carried `distance` along x in its first minute."""
    show = Show(*RECIPES)
    hero = show.room.anchor("hero", (0, 1, 0), actor="knight")
    show.room.play("all", source=hero, seed=1)
    show.run(60, lambda wall: hero.move((distance * wall / 60 - 4, 1, 0)), tick=0.2)
    return show.run(64, lambda wall: hero.move((distance + 1.5 * (wall - 60) - 4, 1, 0))), hero


def test_an_effect_carried_100_km_looks_as_it_would_at_home(studio):
    distance = 390 * PERIOD
    home = studio.draw(wanderer(0)[0].joined(), 63.5)
    show, camera = wanderer(distance)[0], moved(CAMERA, (distance, 0, 0))
    assert psnr(studio.draw(show.joined(), 63.5, camera), home) >= SAME
    assert psnr(studio.play(show.watched(frame_times(10, 63.5, 58)), camera), home) >= SAME
    assert psnr(studio.draw(show.joined(), 63.51, camera), home) < DIFFERENT


def test_a_far_teleport_still_to_come_does_not_blur_the_present(studio):
    show, hero = wanderer(0)
    before = studio.draw(show.joined(), 63.9)
    hero.move((9e6, 1, 0), teleport=True)
    assert psnr(studio.draw(show.run(64.1).joined(), 63.9), before) >= SAME


def test_nothing_jumps_when_an_anchor_and_the_camera_cross_the_grids_that_they_are_measured_from(studio):
    embers = Particles("mote", rate=100, life=4, speed=0.5, curl=1, drag=1, size=0.1, glow=3, fade=0)
    show = Show(showing("embers", Look(embers, *SHAPES)))
    hero = show.room.anchor("hero", (0, 1, 0))
    show.room.play("embers", source=hero)
    show.run(5, lambda wall: hero.move((PERIOD / 2 + (wall - 3), 1, 0)))
    studio.renderer.transparent = False
    cameras = [Camera((140 + side, 3, 3), (PERIOD / 2, 1, 0)) for side in (-1e-6, 1e-6)]
    played = studio.play(show.watched(frame_times(10, 4.7)), cameras[0])
    assert psnr(studio.draw(show.joined(), 4.7, cameras[1]), played) >= SAME
    assert psnr(studio.draw(show.joined(), 4.75, cameras[1]), played) < DIFFERENT

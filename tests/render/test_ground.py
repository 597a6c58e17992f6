"""Uneven ground, as the GPU sees it."""

import numpy as np
import pytest

from emberwire.client.render import Camera
from emberwire.server import Decal, Look, Particles
from support.pictures import DIFFERENT, SAME, SIZE, Show, frame_times, light, psnr, showing

COLUMNS, ROWS = np.meshgrid(np.arange(41), np.arange(33))
HILLS = 2 + 0.12 * COLUMNS + 0.5 * np.sin(COLUMNS * 0.5) * np.cos(ROWS * 0.4)
ABOVE = Camera((0, 14, 9), (0, 4, 0))
SOURCE = np.array([0, 7, 0])
RUBBLE = Look(Particles("spark", count=300, life=4, size=0.02, speed=(1, 3), gravity=12, bounce=0.3, fade=0, glow=5))


def hilly(look, *, far=0, source=SOURCE, **options):
    show = Show(showing("subject", look))
    show.room.set_ground(HILLS, origin=(far - 10, 0, -8), spacing=0.5)
    show.room.play("subject", source=np.add(source, (far, 0, 0)), **options)
    return show


def clearances(studio, show, time, far=0):
    studio.renderer.step(show.run(time).joined(), time, (far, 0, 0))
    points = studio.particles()["position"] + SOURCE + (far, 0, 0)
    return np.array([y - show.room.ground_at(x, z) for x, y, z in points])


@pytest.mark.parametrize("far", [0, 1e5])
def test_debris_comes_to_rest_on_the_ground_that_the_server_has(studio, far):
    above = clearances(studio, hilly(RUBBLE, far=far), 3.5, far)
    assert len(above) == 300
    assert np.abs(above - 0.014).max() < 0.01


def test_debris_glances_off_a_slope_downhill(studio):
    show = Show(showing("subject", Look(Particles("spark", count=1, life=4, gravity=10, bounce=0.8))))
    show.room.set_ground([[0, 10], [0, 10]], spacing=20)
    show.room.play("subject", source=SOURCE)
    studio.draw(show.run(0.8).joined(), 0.8)
    assert studio.particles()["velocity"][0][0] < -2


def test_a_play_with_its_own_ground_ignores_the_heightfield(studio):
    studio.draw(hilly(RUBBLE, ground=6).run(3.5).joined(), 3.5)
    assert studio.particles()["position"][:, 1] == pytest.approx(-1, abs=0.03)


def test_what_is_born_on_the_floor_follows_it(studio):
    look = Look(Particles("mote", floor=True, count=200, life=4, volume="ring", radius=(0, 5)))
    above = clearances(studio, hilly(look, scale=4), 1)
    assert len(above) > 100
    assert np.abs(above).max() < 1e-3


def test_a_mark_is_painted_up_hill_and_down(studio):
    look = Look(Decal("ring", held=True, size=4, rough=0, width=0.3, glow=3))
    show = hilly(look, source=(0, 5, 0))
    picture = light(studio.draw(show.run(1).joined(), 1, ABOVE)).sum(axis=2)
    for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False):
        x, z = 3.7 * np.cos(angle), 3.7 * np.sin(angle)
        column, row = ABOVE.project((x, show.room.ground_at(x, z), z), SIZE)
        assert picture[int(row), int(column)] > 0.2, angle


def test_an_actor_stands_on_the_heightfield(studio):
    studio.renderer.transparent = False

    def seen(middle):
        show = hilly(Look(Particles("mote", count=1, life=0.01)))
        show.room.anchor("orc", (0, show.room.ground_at(0, 0) + middle, 0), actor="brute")
        return studio.draw(show.run(1).joined(), 1, Camera((0, 6, 5), (0, 5, 0)))

    assert psnr(seen(0.9), seen(1.1)) >= SAME
    assert psnr(seen(0.9), seen(2.5)) < DIFFERENT


def test_a_viewer_who_watched_the_ground_change_sees_what_a_late_joiner_does(studio):
    show = hilly(RUBBLE).run(1.2)
    show.room.set_ground(HILLS - 1.5, origin=(-10, 0, -8), spacing=0.5)
    show.run(2)
    watched = studio.play(show.watched(frame_times(20, 2)), ABOVE)
    assert psnr(watched, studio.draw(show.joined(), 2, ABOVE)) >= SAME
    assert psnr(watched, studio.draw(hilly(RUBBLE).run(2).joined(), 2, ABOVE)) < DIFFERENT
    assert studio.renderer.pipelines_after_prewarm == 0

"""The flash limit, and reduced motion."""

import numpy as np
import pytest

from emberwire.client.render import Camera, ScreenEffects
from emberwire.server import Card, Light, Look, Particles, Screen, Strip, builtin_catalogue
from support.pictures import SAME, Show, light, psnr, showing, staged

FPS = 60
TINY = 48, 27
FLASH = Look(Screen("flash", life=0.06, glow=1))
CLOSE = Camera((3, 2.2, 7), (3, 1.2, 0))


def film(studio, show, seconds, camera=CLOSE, fps=FPS, since=0):
    """Relative luminance, by frame and pixel."""
    studio.renderer.transparent = False
    frames = show.watched(since + np.arange(seconds * fps) / fps)
    return np.array([light(studio.draw(*frame, camera, TINY)) @ (0.2126, 0.7152, 0.0722) for frame in frames])


def most_in_a_second(onsets, fps=FPS):
    return int(np.convolve(onsets, np.ones(fps)).max())


def onsets(frames):
    lit = frames.mean(axis=(1, 2)) > frames.mean(axis=(1, 2)).min() * 1.2
    return lit[1:] & ~lit[:-1]


def flashing(every, seconds, speed=1):
    show = Show(showing("flash", FLASH))
    show.room.set_clock(speed=speed)
    for start in np.arange(0.1, seconds * speed, every):
        show.room.play("flash", source=(3, 1.2, 0), at=start)
    return show.run(seconds)


@pytest.mark.parametrize("every", [0.013, 0.1, 0.24])
def test_however_many_flashes_are_played_a_second_shows_two_or_three(studio, every):
    assert 2 <= most_in_a_second(onsets(film(studio, flashing(every, 2), 2))) <= 3


def test_flashes_that_are_well_apart_all_show(studio):
    assert onsets(film(studio, flashing(0.55, 2), 2)).sum() == 4


def test_a_room_that_runs_fast_does_not_flash_faster(studio):
    assert most_in_a_second(onsets(film(studio, flashing(0.55, 1, speed=4), 1))) <= 3


def test_a_late_joiner_leaves_out_the_same_flashes(studio):
    studio.renderer.transparent = False
    for time in (1.12, 1.32, 1.42):
        show = flashing(0.1, 2)
        late = Show(showing("flash", FLASH))
        for start in np.arange(0.1, 2, 0.1):
            late.room.play("flash", source=(3, 1.2, 0), at=start)
        late.run(time)
        late.room.live.prune(time)
        assert np.array_equal(studio.draw(late.joined(), time, CLOSE), studio.draw(show.recorded(), time, CLOSE))


@pytest.mark.parametrize("name", ["impact", "explosion", "finale"])
def test_a_barrage_of_the_biggest_hits_stays_within_three_flashes_a_second(studio, name):
    """A flash is a rise and fall of a tenth of full luminance, over a quarter of the picture."""
    show, elements = Show(), list(builtin_catalogue().elements)
    places = {"source": (0, 1, 0), "target": (3, 1, 0)}
    landed = show.room.timeline(name, **places).hits[-1].time
    for number in range(7):
        show.room.play(name, elements[number], **places, at=3 - landed + number / 6)
    frames = film(studio, show.run(4.3), 1.4, fps=30, since=2.9)
    rose = (frames[2:] - frames[:-2] > 0.1).mean(axis=(1, 2)) > 0.25
    assert frames.max() > 0.5
    assert most_in_a_second(rose[1:] & ~rose[:-1], 30) <= 3


@pytest.mark.parametrize("kind", Screen.kinds)
def test_reduced_motion_removes_every_screen_effect(studio, kind):
    studio.renderer.transparent = False
    with_it, without = (staged(Look(Screen(kind, life=0.5, size=2, glow=glow))) for glow in (2, 0))
    assert not np.array_equal(studio.draw(with_it, 0.1), studio.draw(without, 0.1))
    studio.renderer.effects = ScreenEffects().reduced_motion()
    assert np.array_equal(studio.draw(with_it, 0.1), studio.draw(without, 0.1))


STROBES = {
    "a card": Card("glow", held=True, size=2, flicker=1),
    "a light": Light(held=True, size=8, glow=20, flicker=1),
    "particles": Particles("glow", count=3, life=4, size=0.8, radius=1, flicker=1, fade=0, cool=0),
    "a bolt": Strip("bolt", held=True, length=3, size=0.2, flow=25, glow=3),
}


@pytest.mark.parametrize("layer", STROBES.values(), ids=STROBES)
def test_reduced_motion_steadies_what_strobes(studio, layer):
    studio.renderer.transparent = False
    live = staged(Look(layer))

    def worst_change():
        frames = [studio.draw(live, 1 + number * 0.045) for number in range(4)]
        return min(map(psnr, frames, frames[1:]))

    assert worst_change() < SAME
    studio.renderer.effects = ScreenEffects().reduced_motion()
    assert worst_change() >= SAME


def test_reduced_motion_slows_a_fast_pulse(studio):
    show = Show(showing("pulse", Look(Card("glow", held=True, window=0.1, life=0.05, size=3, glow=3))))
    show.room.play("pulse", source=(3, 1.2, 0))
    show.run(1)
    assert most_in_a_second(onsets(film(studio, show, 1))) > 6
    studio.renderer.effects = ScreenEffects().reduced_motion()
    assert 1 <= most_in_a_second(onsets(film(studio, show, 1))) <= 2

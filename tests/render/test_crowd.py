"""The crowd as it is drawn. The studio leaves the building out, so most of these see the people alone."""

import math

import numpy as np
import pytest

from emberwire.client.render import Camera
from emberwire.protocol.live import LiveSet
from emberwire.protocol.quality import TIERS
from emberwire.shaders.pipelines import Needs, view_passes
from support.pictures import DIFFERENT, SAME, Show, centroid, light, psnr, texture

SIZE = 192, 108
FROM_THE_FLOOR = Camera((0, 2.5, 0), (0, 3, -8), 40)
FROM_ABOVE = Camera((0, 30, 0), (0, 0, 0), 50)
DAY = 86_400
STICKS_ALONE = {"count": 600, "beams": 0, "color": "white"}


def crowd(seed=1, **settings):
    show = Show()
    play = show.room.play("crowd", target=(0, 0, 0), seed=seed)
    play.set({name: value for name, value in (STICKS_ALONE | settings).items() if value is not None})
    return show, play


def stream(**settings):
    return crowd(**settings)[0].run(0).joined()


def seen(studio, live, time=1.0, camera=FROM_THE_FLOOR):
    return studio.draw(live, time, camera, SIZE)


def change(studio, live, time, seconds, camera=FROM_THE_FLOOR):
    """How much the picture changes in so many seconds, as a share of its light."""
    before, after = (light(seen(studio, live, each, camera)) for each in (time, time + seconds))
    return np.abs(after - before).sum() / (after + before).sum()


def test_it_is_one_draw_at_any_count(studio):
    studio.renderer.tier, draws = TIERS["minimal"], set()
    for count in 600, 20_000, 1_000_000:
        assert seen(studio, stream(count=count)).any()
        draws.add(studio.renderer.draw_calls)
    assert len(draws) == 1
    passes = view_passes(Needs(frozenset(), False, False, 1, False, False, frozenset({"crowd"})))
    assert [call.pipeline for each in passes for call in each.calls].count("crowd") == 1


def test_the_seed_places_it(studio):
    first, again, other = (seen(studio, stream(seed=seed)) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert psnr(first, other) < 25


@pytest.mark.parametrize(("pace", "period"), [({"frequency": 4}, 0.25), ({"frequency": 4, "tempo": 300}, 0.4)])
def test_sticks_swing_away_and_are_back_after_a_period(studio, pace, period):
    live = stream(**pace)
    changes = [change(studio, live, 0.25 * period, share * period) for share in (0.5, 0.85, 1, 1.15)]
    assert changes.pop(2) < 0.5 * min(changes)


@pytest.mark.parametrize("seconds", [0, 2])
def test_a_new_tempo_does_not_make_them_jump(studio, seconds):
    show, play = crowd(tempo=60)
    show.run(10.3, tick=10.3)
    play.set(tempo=170, seconds=seconds)
    live, steady = show.run(10.4).recorded(), stream(tempo=60)
    assert change(studio, live, 10.299, 0.002) < 0.05
    assert psnr(seen(studio, live, 11.3), seen(studio, steady, 11.3)) < 25


def test_without_energy_they_hold_still(studio):
    still, lively = (change(studio, stream(energy=energy, frequency=4), 1 / 16, 1 / 8) for energy in (0, 0.6))
    assert still < 0.03 < 0.3 < lively


@pytest.mark.parametrize(
    ("settings", "most", "least"),
    [
        ({"color": "#20ff50"}, 1, 0),
        ({"palette": "gold", "color": None}, 0, 2),
        ({"palette": "ice", "color": None}, 2, 0),
    ],
)
def test_colour_and_palette_conduct_the_sticks(studio, settings, most, least):
    totals = light(seen(studio, stream(**settings), camera=FROM_ABOVE)).sum(axis=(0, 1))
    assert totals.argmax() == most
    assert totals[most] > 2 * totals[least]


def test_each_pattern_lays_the_colours_out_in_its_own_way(studio):
    patterns = "sweep", "sections", "ripples", "mixed"
    pictures = [seen(studio, stream(pattern=pattern, color=None)) for pattern in patterns]
    assert all(psnr(picture, other) < 30 for at, picture in enumerate(pictures) for other in pictures[:at])


@pytest.mark.parametrize("rate", [0.25, -0.25])
def test_the_wave_travels_round_at_its_rate(studio, rate):
    waving, calm = (stream(wave=wave, wave_rate=rate) for wave in (1, 0))
    places = []
    for time in 1, 2:
        flare = light(seen(studio, waving, time, FROM_ABOVE)) - light(seen(studio, calm, time, FROM_ABOVE))
        places.append(complex(*centroid(flare.sum(axis=2).clip(0)) - np.divide(SIZE, 2)))
    assert min(map(abs, places)) > 20
    assert np.angle(places[1] / places[0]) / math.tau == pytest.approx(rate, abs=0.03)


def test_haze_dims_far_sticks(studio):
    clear, hazy = (light(seen(studio, stream(haze=haze), camera=FROM_ABOVE)).sum() for haze in (0, 3))
    assert 0 < hazy < 0.7 * clear


@pytest.mark.parametrize("dial", ["beams", "floor", "haze"])
def test_each_part_of_the_light_show_adds_light(studio, dial):
    studio.renderer.transparent = False
    camera = Camera((0, 4, 5), (0, 3, 0), 90)
    dark = {"beams": 0, "floor": 0, "haze": 0, "density": 0}
    off, on = (light(seen(studio, stream(**dark | {dial: value}), camera=camera)).sum() for value in (0, 1))
    assert on > 1.2 * off


def test_a_late_joiner_sees_the_same_picture(studio):
    studio.renderer.transparent = False
    show, play = crowd(beams=1, color=None)
    for time, settings in (
        (2, {"tempo": 133}),
        (5, {"wave": 1, "wave_rate": 0.3}),
        (19, {"palette": "gold", "tempo": 90}),
    ):
        show.run(time, tick=0.5)
        play.set(settings, seconds=3)
    show.run(20, tick=0.5)
    joined = seen(studio, show.joined(), 20)
    assert psnr(joined, seen(studio, show.recorded(), 20)) > SAME
    assert psnr(joined, seen(studio, stream(beams=1, color=None), 20)) < DIFFERENT


@pytest.mark.parametrize("days", [30, 60])
def test_after_months_it_is_the_same_and_moves_as_smoothly(studio, days):
    studio.renderer.transparent = False
    show, _ = crowd(frequency=0.5, wave=1, wave_rate=0.125, beams=1, color=None)
    young, old = show.run(0).joined(), show.run(days * DAY, tick=DAY).joined()
    assert psnr(seen(studio, young, 1), seen(studio, old, days * DAY + 1)) > SAME
    # The clock, the swings and the wave all wrap 256 s on, which is during the second step.
    camera = Camera((0, 4, 5), (0, 2, 0), 90)
    steps = [change(studio, old, days * DAY + 256 + step / 144, 1 / 144, camera) for step in (-1.5, -0.5, 0.5)]
    assert 0 < max(steps) < 1.3 * min(steps)


def test_a_lower_tier_draws_fewer_sticks_and_as_much_light(studio):
    live, camera = stream(count=20_000), Camera((0, 40, 0), (0, 0, -25), 15)
    pictures = []
    for density in 1, TIERS["minimal"].density:
        studio.renderer.tier = TIERS["ultra"]._replace(density=density)
        studio.draw(live, 1, camera)
        pictures.append(texture(studio, "glow")[..., 1])
    full, thinned = pictures
    assert (thinned > 0.02).sum() < 0.6 * (full > 0.02).sum()
    assert thinned.sum() == pytest.approx(full.sum(), rel=0.35)


@pytest.mark.parametrize(
    "camera",
    [
        pytest.param(Camera((0, 2, 0), (0, 20, 0), 120), id="straight up"),
        pytest.param(Camera((0, 1.9, 9), (0, 2, 0), 70), id="in the pit"),
        pytest.param(Camera((0, 6, 19), (0, 2, 0), 70), id="in the stands"),
        pytest.param(Camera((0, 0.5, 20), (0, 3, 0), 70), id="under the stands"),
        pytest.param(Camera((0, 40, 0), (0, 0, 0), 70), id="straight above"),
        pytest.param(Camera((0, 5, 60), (0, 5, 0), 50), id="outside"),
    ],
)
def test_at_its_brightest_nothing_is_non_finite_or_clipped(studio, camera):
    studio.renderer.transparent = False
    bare = seen(studio, LiveSet(), camera=camera)
    picture = seen(
        studio, stream(count=3000, color=None, palette="ice", energy=1, wave=1, beams=2, floor=2), 2.5, camera
    )
    assert all(np.isfinite(texture(studio, name)).all() for name in ("glow", "lit"))
    assert psnr(picture, bare) < 30
    assert (picture[..., :3].min(axis=2) >= 250).mean() < 0.005

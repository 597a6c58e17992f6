"""The sky: seamless, steady for months, the same for everyone, and no source of glow."""

import math

import numpy as np
import pytest

from emberwire.client.render import Camera, ScreenEffects
from emberwire.protocol.systems import SKY
from emberwire.server import Card, Look
from emberwire.shaders.layouts import PERIOD
from support.pictures import SAME, Show, frame_times, psnr, showing
from support.scenery import DAY, changes_across, picture, playing, still
from support.shader_calls import shader_function

UPWARD = Camera((0, 2, 0), (0, 7, -10), 50)
PRESETS = "day", "sunset", "night", "wired"


@pytest.fixture(scope="module")
def sky_color(shared_studio):
    """From a direction to its colour, as a pixel 0.005 radians wide would show it."""
    steps = "frame_about(given.xyz)[0] * 0.005, frame_about(given.xyz)[2] * 0.005"
    return shader_function(
        shared_studio, "sky", "tick view world noise tiled", f"vec4(painted_sky(given.xyz, {steps}), 0.0)"
    )


def directions(bearing, elevation):
    bearing, elevation = np.broadcast_arrays(bearing, elevation)
    return np.column_stack(
        [np.cos(bearing) * np.cos(elevation), np.sin(elevation), np.sin(bearing) * np.cos(elevation)]
    )


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("clouds", "limit"), [(0, 0.02), (0.5, 0.06)])
def test_there_is_no_seam_all_round_or_overhead(studio, sky_color, preset, clouds, limit):
    """Each step is a hundredth of a pixel. A cloud's crisp edge magnifies the noise texture's 8-bit steps."""
    still(studio, "sky", UPWARD, preset=preset, clouds=clouds)
    turn = np.linspace(0, math.tau + 0.01, 2**17)
    rings = [directions(turn, elevation) for elevation in (0.08, 0.3, 0.55, 1.0)]
    for path in (*rings, directions(0.4, turn / 2.01)):
        colors = sky_color(path)
        assert np.ptp(colors, axis=0).max() > 0.002
        assert np.abs(np.diff(colors, axis=0)).max() < limit


@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_is_pinched_at_the_zenith(studio, sky_color, preset):
    still(studio, "sky", UPWARD, preset=preset, clouds=0.9)
    colors = sky_color(directions(np.linspace(0, math.tau, 256), math.pi / 2 - 5e-5))
    assert colors[:, :3].min() > 0
    assert np.ptp(colors, axis=0).max() < 0.02


def test_from_beneath_the_floor_nothing_is_pinched_at_the_nadir(studio):
    below = still(studio, "sky", Camera((0, -2, 0), (0, -9, 0), 5), preset="sunset")
    assert np.ptp(below, axis=(0, 1)).max() <= 3


@pytest.mark.parametrize("days", [30, 60])
@pytest.mark.parametrize(
    ("period", "params"),
    [
        pytest.param(PERIOD, {"preset": "night", "clouds": 0, "shooting_stars": 0}, id="stars"),
        pytest.param(SKY.cycles["wind"] / 7, {"wind": 7}, id="wind"),
        pytest.param(SKY.cycles["grid_speed"] / 0.875, {"preset": "wired", "grid_speed": 0.875}, id="grid"),
    ],
)
def test_after_months_it_moves_evenly_every_144th_of_a_second_across_each_wrap(studio, days, period, params):
    changes = changes_across(studio, playing("sky", **params)[0], days * DAY // period * period, UPWARD)
    assert 0 < changes.max() < 1.5 * changes.min()


@pytest.mark.parametrize("days", [30, 60])
def test_after_months_it_looks_as_it_did_at_the_start(studio, days):
    old, new = (still(studio, "sky", UPWARD, time, preset="wired") for time in (days * DAY, days * DAY % 8192))
    assert psnr(old, new) >= SAME


def test_a_late_joiner_sees_the_same_shooting_star(studio):
    time = 3 * PERIOD + 2
    show = playing("sky", preset="night")[0].run(0).run(time, tick=100)
    watched = [picture(studio, *frame, UPWARD) for frame in show.watched(frame_times(2, time, time - 2))][-1]
    without = still(studio, "sky", UPWARD, time, preset="night", shooting_stars=0)
    assert (watched - without).max() > 80
    assert np.array_equal(picture(studio, show.joined(), time, UPWARD), watched)


@pytest.mark.parametrize(("first", "second"), [("day", "sunset"), ("sunset", "night"), ("wired", "day")])
def test_presets_cross_fade(studio, first, second):
    show, sky = playing("sky", preset=first)
    show.run(1)
    sky.set(preset=second, seconds=2)
    live = show.run(1).joined()
    frames = np.array([picture(studio, live, time, UPWARD) for time in np.linspace(1, 3, 13)])
    assert psnr(frames[0], still(studio, "sky", UPWARD, 1, preset=first)) >= SAME
    assert psnr(frames[-1], still(studio, "sky", UPWARD, 3, preset=second)) >= SAME
    assert np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3)).max() < 0.3 * np.abs(frames[-1] - frames[0]).mean()


@pytest.mark.parametrize("layer", ["sun", "moon", "clouds", "stars", "shooting_stars", "grid"])
def test_a_layer_fades_to_nothing_before_it_is_skipped(studio, layer):
    none, faint, full = (
        still(studio, "sky", UPWARD, **{"preset": "day" if layer == "sun" else "wired", layer: amount})
        for amount in (0, 1e-6, 1)
    )
    assert np.abs(faint - none).max() <= 2
    assert np.abs(full - none).max() > 60


def test_a_daylight_sky_gains_no_glow(studio):
    """Even when an effect behind the camera has the bloom passes running."""
    show = Show(showing("lamp", Look(Card("glow", held=True, size=1, glow=8))))
    show.room.play("sky", seed=1)
    show.room.play("lamp", source=(0, 4, 30))
    live, toward_lamp = show.run(2).joined(), Camera((0, 4, 24), (0, 4, 30))

    def with_bloom(strength, camera):
        studio.renderer.effects = ScreenEffects(bloom=strength)
        return picture(studio, live, 2, camera)

    assert np.array_equal(with_bloom(4, UPWARD), with_bloom(0, UPWARD))
    assert np.abs(with_bloom(4, UPWARD) - still(studio, "sky", UPWARD)).max() <= 1
    assert (with_bloom(4, toward_lamp) - with_bloom(0, toward_lamp)).max() > 5

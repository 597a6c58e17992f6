"""The ocean as the GPU draws it, against the server's heights and the formulas in docs/world/ocean.md."""

import math

import numpy as np
import pytest

from emberwire.client.render import Camera
from emberwire.client.render.camera import NEAR
from emberwire.protocol.quality import TIERS
from emberwire.protocol.systems import OCEAN
from emberwire.shaders.layouts import MUSTERS, PERIOD, REFERENCE_GRID
from support.pictures import DIFFERENT, SAME, psnr
from support.scenery import DAY, SMALL, changes_across, picture, playing, still
from support.shader_calls import shader_function

ABOVE = Camera((0, 12, 0), (0, 0, 0), 50)
ASLANT = Camera((0, 3, 8), (0, 0, 0), 45)
SPEED = 1.25  # Exact in 32 bits, so that the wraps come just when they are expected.
REPEAT = OCEAN.cycles["speed"] / SPEED
# Where the sea is, the room's age, and the seconds over which its speed changes.
SITUATIONS = {
    "at the origin": ((0, 0, 0), 0, None),
    "100 km out": ((100_000.37, -40, -100_000.81), 0, None),
    "after a change of speed": ((3, 2, 1), 0, 0),
    "during a change of speed": ((3, 2, 1), 0, 5),
    "far out after 60 days and a change of speed": ((-70_000.2, 9, 100_000.6), 60 * DAY, 1),
}


@pytest.fixture(params=SITUATIONS.values(), ids=SITUATIONS)
def drawn_sea(request, studio):
    """A play that has just been drawn from above, and the camera."""
    (x, level, z), age, seconds = request.param
    show, sea = playing("ocean", target=(x, level, z), amplitude=0.6, frequency=0.9)
    show.run(0).run(age + 1, tick=age + 1)
    if seconds is not None:
        sea.set(speed=-3.7, seconds=seconds)
    camera = Camera((x, level + 6, z), (x, level, z), 50)
    picture(studio, show.run(age + 3.3, tick=1).joined(), show.room.time, camera)
    return sea, camera


@pytest.fixture(scope="module")
def surface(shared_studio):
    """From x and z, measured from the eye, to the height above the eye and the normal."""
    sea = "sea_at(view.eye.xz + given.xy)"
    return shader_function(
        shared_studio, "ocean", "view world", f"vec4({sea}.x - view.eye.y, normal_of_slope({sea}.yz))"
    )


def drawn_points(studio, camera):
    """The place that each pixel of the last frame shows, from the depth buffer."""
    width, height = SMALL
    texture = studio.renderer.resources["scene_depth"].texture
    data = studio.renderer.device.queue.read_texture({"texture": texture}, {"bytes_per_row": 4 * width}, texture.size)
    rows, columns = np.indices((height, width)) + 0.5
    pixel = 2 * math.tan(math.radians(camera.fov) / 2) / height
    rays = np.dstack([(columns - width / 2) * pixel, (height / 2 - rows) * pixel, -np.ones_like(rows)])
    depths = NEAR / np.frombuffer(data, np.float32).reshape(height, width, 1).astype(float)
    return camera.position + rays * depths @ np.array(camera.basis())


def heights(sea, places):
    return np.array([sea.height(x, z) for x, z in places.tolist()])


def test_the_drawn_surface_is_at_the_server_s_height(studio, drawn_sea):
    sea, camera = drawn_sea
    points = drawn_points(studio, camera)[::4, ::4].reshape(-1, 3)
    assert np.ptp(points[:, 1]) > 0.9
    assert points[:, 1] == pytest.approx(heights(sea, points[:, ::2]), abs=0.01)


def test_the_shader_s_heights_and_normals_are_the_server_s_by_finite_differences(surface, drawn_sea):
    sea, camera = drawn_sea
    offsets = np.random.default_rng(1).uniform(-50, 50, (100, 2))
    found, places = surface(offsets), offsets + camera.position[::2]
    assert found[:, 0] + camera.position[1] == pytest.approx(heights(sea, places), abs=1e-3)
    along_x, along_z = ((heights(sea, places + step) - heights(sea, places - step)) / 2e-3 for step in np.eye(2) * 1e-3)
    normals = np.column_stack([-along_x, np.ones(len(places)), -along_z])
    assert found[:, 1:] == pytest.approx(normals / np.linalg.norm(normals, axis=1, keepdims=True), abs=1e-3)


def foam_from_above(studio, **params):
    """On black water that does not glitter, only foam is bright."""
    return still(studio, "ocean", ABOVE, deep="#000000", shallow="#000000", specular=0, **params)[..., 1]


def test_foam_whitens_the_crests_between_65_and_95_percent_of_the_amplitude(studio):
    foam = foam_from_above(studio, ripples=0)
    crest = drawn_points(studio, ABOVE)[..., 1] / 0.35
    assert foam[crest < 0.63].max() < 15
    assert 40 < foam[abs(crest - 0.8) < 0.02].mean() < 0.85 * foam[crest > 0.95].min()


@pytest.mark.parametrize("calm", [{"amplitude": 0}, {"amplitude": 0, "ripples": 0}])
def test_a_calm_sea_has_no_foam(studio, calm):
    assert foam_from_above(studio, **calm).max() < 25 < 80 < foam_from_above(studio, **calm | {"amplitude": 1}).max()


def test_the_flat_stage_is_a_plain_level_sheet(studio):
    sheet = still(studio, "ocean", ABOVE, stage="flat")
    assert np.abs(drawn_points(studio, ABOVE)[..., 1]).max() < 1e-3
    assert np.ptp(sheet, axis=(0, 1)).max() <= 2
    assert sheet.mean() > 50


def test_the_waves_stage_shows_height_as_colour(studio):
    chart = still(studio, "ocean", ABOVE, stage="waves")
    assert np.corrcoef(chart[..., 1].ravel(), drawn_points(studio, ABOVE)[..., 1].ravel())[0, 1] > 0.95


@pytest.mark.parametrize("change", [{"light_angle": 150}, {"specular": 4}, {"ripples": 0}], ids=str)
def test_light_and_ripples_show_only_on_the_lit_stage(studio, change):
    def likeness(stage):
        return psnr(still(studio, "ocean", ASLANT, stage=stage), still(studio, "ocean", ASLANT, stage=stage, **change))

    assert likeness("waves") == math.inf
    assert likeness("lit") < DIFFERENT


@pytest.mark.parametrize("stage", ["flat", "waves", "lit"])
def test_the_wireframe_draws_lines_along_the_grid(studio, stage):
    camera = Camera((0, 3, 0), (0, 0, 0), 40)
    plain, wired = (still(studio, "ocean", camera, stage=stage, wireframe=on)[..., 0] for on in (False, True))
    # One line runs under the camera, and the finest are 0.31 m, or 13 pixels, apart.
    gain = (wired - plain).mean(axis=0)
    assert gain[79:81].min() > gain[84:89].max() + 40


@pytest.mark.parametrize("height", [1, 500])
def test_it_reaches_the_horizon_without_a_crack(studio, height):
    camera = Camera((0.4, height, 0), (30, height, -40), 70)
    still(studio, "ocean", camera)
    with np.errstate(divide="ignore", invalid="ignore"):
        assert np.isfinite(drawn_points(studio, camera)[SMALL[1] // 2 :]).all()


@pytest.mark.parametrize("days", [30, 60])
@pytest.mark.parametrize("period", [PERIOD, REPEAT], ids=["clock", "phase"])
def test_after_months_it_moves_evenly_every_144th_of_a_second_across_each_wrap(studio, days, period):
    changes = changes_across(studio, playing("ocean", speed=SPEED)[0], days * DAY // period * period, ASLANT)
    assert 0.05 < changes.max() < 1.3 * changes.min()


@pytest.mark.parametrize("days", [30, 60])
def test_after_months_it_looks_as_it_did_at_the_start(studio, days):
    old, new = (still(studio, "ocean", ASLANT, time, speed=SPEED) for time in (days * DAY, days * DAY % REPEAT))
    assert psnr(old, new) >= SAME


@pytest.mark.parametrize("line", [REFERENCE_GRID / 2, 1280 - REFERENCE_GRID / 2, 1280 + REFERENCE_GRID / 2])
def test_nothing_jumps_as_the_camera_crosses_the_grid_that_places_are_measured_from(studio, line):
    before, after = (still(studio, "ocean", Camera((line + side, 3, 8), (line, 0, 0))) for side in (-1e-6, 1e-6))
    assert psnr(before, after) >= SAME


def test_each_lower_tier_draws_fewer_vertices(studio):
    def vertices(tier):
        studio.renderer.tier = tier
        still(studio, "ocean", ASLANT)
        return studio.read("musters", np.uint32, 16 * MUSTERS.index("ocean"), 2).prod()

    assert (np.diff([vertices(tier) for tier in TIERS.values()]) > 0).all()


def test_a_splash_shows_from_all_round_and_does_not_flicker(studio):
    calm, splashed = playing("ocean")[0], playing("ocean")[0]
    splashed.room.play("impact", "water", source=(0, 3, 0), target=(0, 0.3, 0), seed=1)
    lives = [show.run(0.2).joined() for show in (calm, splashed)]

    def splash(yaw):
        without, with_it = (picture(studio, live, 0.2, Camera((0, 2, 4), (0, 0.5, 0)).orbited(yaw)) for live in lives)
        return np.abs(with_it - without).sum()

    yaws = np.arange(8) * math.tau / 8
    before, after = (np.array([splash(yaw + nudge) for yaw in yaws]) for nudge in (-0.002, 0.002))
    assert before.min() > max(0.5 * before.max(), 10_000)
    assert after == pytest.approx(before, rel=0.04)

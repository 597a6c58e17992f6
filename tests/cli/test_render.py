import json
import os
import signal
import tracemalloc

import av
import numpy as np
import pytest
from PIL import Image

from support.commands import NO_DRIVERS, NO_VULKAN, complaint, finish, linux_only, run, started, succeed, wait_for
from support.exports import status_of_render

SMALL = "--size", "96x54"
CLIP = "meteor", *SMALL, "--fps", 4, "--duration", 2

# A steady patch of grains, so that these tests do not depend on how the built-in recipes look.
PATCH = """
from emberwire.server import Look, Param, Particles, recipe

GRAINS = Look(Particles("glow", rate=300, life=0.5, size=0.15, radius=0.5, glow=2))

@recipe("loop", lift=Param(0, 0, 5))
async def patch(fx, lift):
    fx.spawn(GRAINS, (0, 1 + lift, 0))
    await fx.until_stopped()
"""


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(int)


def decoded(path):
    with av.open(str(path)) as video:
        return [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)], video.streams.video[
            0
        ].average_rate


def psnr(one, other):
    return 10 * np.log10(255**2 / max(np.mean((one - other) ** 2.0), 1e-9))


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")
    succeed("render", *CLIP, "-o", "mes éclats 火/100%/%04d.png", "--stats", "new/stats.json", cwd=folder)
    return folder / "mes éclats 火/100%"


def test_frames_are_numbered_from_zero_in_a_folder_of_any_name(frames):
    assert sorted(path.name for path in frames.iterdir()) == [f"{number:04d}.png" for number in range(8)]
    assert pixels(frames / "0000.png").shape == (54, 96, 3)


def test_stats_have_the_promised_figures(frames):
    stats = json.loads((frames.parents[1] / "new/stats.json").read_text())
    assert (stats["frames"], stats["pipelines_after_prewarm"]) == (8, 0)
    assert all(stats[name] > 0 for name in ("pipelines", "draw_calls_max", "particles_max", "frame_ms", "host_ms"))


def test_frame_n_is_the_picture_at_n_over_fps_in_another_run_with_no_seed(frames, tmp_path):
    assert succeed("render", "METEOR", *SMALL, "--at", 6 / 4, cwd=tmp_path) == "wrote meteor.png\n"
    likeness = [psnr(pixels(tmp_path / "meteor.png"), pixels(path)) for path in sorted(frames.iterdir())]
    assert [number for number, decibels in enumerate(likeness) if decibels >= 45] == [6]


def test_a_video_decodes_to_the_same_frames(frames, tmp_path):
    succeed("render", *CLIP, "-o", "take: un/é.MP4", cwd=tmp_path)
    video, rate = decoded(tmp_path / "take: un/é.MP4")
    assert (len(video), rate) == (8, 4)
    stills = [pixels(path) for path in sorted(frames.iterdir())]
    assert [np.argmax([psnr(still, frame) for still in stills]) for frame in video] == list(range(8))
    assert np.abs(np.mean(video, axis=(0, 1, 2)) - np.mean(stills, axis=(0, 1, 2))).max() < 3


def test_with_no_output_it_writes_a_video_of_the_whole_move_even_at_an_odd_size(tmp_path):
    assert succeed("render", "slash", "--size", "33x17", "--fps", 5, cwd=tmp_path) == "wrote slash.mp4\n"
    video, _ = decoded(tmp_path / "slash.mp4")
    assert len(video) > 5
    assert video[0].shape == (17, 33, 3)


def test_a_sheet_is_twelve_moments_in_four_columns(tmp_path):
    succeed("render", "beam", "--sheet", *SMALL, "-o", tmp_path / "sheet.png")
    tiles = pixels(tmp_path / "sheet.png").reshape(3, 54, 4, 96, 3).swapaxes(1, 2).reshape(12, 54, 96, 3)
    assert len({tile[20:].tobytes() for tile in tiles}) > 8  # Below the labels.


@linux_only
def test_it_draws_with_only_opengl(frames, tmp_path):
    succeed("render", "meteor", *SMALL, "--at", 1.5, "--stats", "stats.json", cwd=tmp_path, env=NO_VULKAN)
    assert "OpenGL" in json.loads((tmp_path / "stats.json").read_text())["adapter"]
    assert psnr(pixels(tmp_path / "meteor.png"), pixels(frames / "0006.png")) >= 30


@linux_only
@pytest.mark.parametrize("command", [("render", "meteor"), ("demo",)], ids=" ".join)
def test_with_no_adapter_it_names_the_package(command, tmp_path):
    assert "mesa-vulkan-drivers" in complaint(run(*command, cwd=tmp_path, env=NO_DRIVERS))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_an_interrupted_video_leaves_the_old_file_and_nothing_else(tmp_path, number):
    (tmp_path / "heal.mp4").write_text("old")
    with started("render", "heal", *SMALL, "--duration", 3600, cwd=tmp_path) as process:
        wait_for(lambda: list(tmp_path.glob(".*/heal.mp4")), process)
        process.send_signal(number)
        result = finish(process)
    assert result.returncode == 130
    assert "Traceback" not in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_demo_with_a_dead_display_writes_a_video_and_says_where(tmp_path):
    dead = {"DISPLAY": "nonsense"}
    printed = succeed("demo", *SMALL, "--fps", 5, "--duration", 1.2, cwd=tmp_path, env=dead)
    assert printed.splitlines()[-1] == f"wrote {tmp_path.resolve() / 'out/demo.mp4'}"
    video, _ = decoded(tmp_path / "out/demo.mp4")
    assert len(video) == 6
    assert np.abs(video[0].astype(int) - video[-1]).max() > 60


class TestOptions:
    @pytest.fixture(scope="class")
    @staticmethod
    def render(tmp_path_factory):
        folder = tmp_path_factory.mktemp("options")
        (folder / "patch.py").write_text(PATCH)

        def render(*options, output="patch.png"):
            common = "--recipes", folder / "patch.py", "--camera", "0,1,6:0,1,0", "-o", folder / output
            assert status_of_render("patch", *SMALL, *common, *options) == 0
            return folder / output

        return render

    @pytest.mark.parametrize(
        "option",
        [
            "--element ice",
            "--seed 3",
            "--param lift=1",
            "--param intensity=0.2",
            "--scale 2",
            "--color teal",
            "--camera -3,2,5",
            "--camera 0,1,6:0,1,0:20",
            "--quality minimal",
            "--screen bloom=4",
        ],
    )
    def test_an_option_changes_the_picture(self, render, option):
        plain = pixels(render("--at", 1))
        assert psnr(plain, pixels(render("--at", 1))) >= 45
        assert psnr(plain, pixels(render("--at", 1, *option.split()))) < 45

    def test_a_transparent_picture_is_clear_away_from_the_effect(self, render):
        alpha = pixels(render("--transparent"))[..., 3]
        assert alpha[27, 48] > 50
        assert not alpha[:, -5:].any()

    def test_a_lasting_effect_is_still_there_a_day_later(self, render):
        assert pixels(render("--transparent", "--at", 86400))[27, 48, 3] > 50

    @pytest.mark.parametrize("output", ["dot.png", "dot.mp4"])
    def test_one_pixel_is_enough(self, render, output):
        path = render("--size", "1x1", "--duration", 0.001, output=output)
        assert [frame.shape for frame in decoded(path)[0]] == [(1, 1, 3)]

    def test_it_writes_through_a_link(self, render, tmp_path):
        os.symlink(tmp_path / "real.png", tmp_path / "link.png")
        assert render(output=tmp_path / "link.png").is_symlink()
        assert pixels(tmp_path / "real.png").shape == (54, 96, 3)

    @pytest.mark.parametrize("output", ["long.mp4", "long/%d.png"])
    def test_frames_do_not_pile_up_in_memory(self, render, output):
        options = "--size", "320x200", "--transparent" if "png" in output else "--quality=minimal", "--fps", 10
        render(*options, "--duration", 0.1, output=output)
        tracemalloc.start()
        try:
            render(*options, "--duration", 4, output=output)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert peak < 40 * 320 * 200 * 4 / 2

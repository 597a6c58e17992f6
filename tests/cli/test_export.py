import asyncio
import contextlib
import itertools
import json
import shutil
import threading

import av
import numpy as np
import pytest
from PIL import Image

from emberwire.cli.footage import joined
from emberwire.cli.output import Output
from emberwire.client import BadInput, EmberwireError, export
from emberwire.client.export import atlas, overlap
from emberwire.client.render import Camera, Offscreen
from emberwire.client.render.rigs import directed
from emberwire.protocol.facade import LoopThread
from emberwire.protocol.records import SPAWN
from emberwire.server import Card, Look, Room, Server, builtin_catalogue
from support.exports import film_in, over, region, status_of_render
from support.pictures import centroid, psnr, showing
from support.recordings import TICK, recorded

pytestmark = pytest.mark.filterwarnings("error::DeprecationWarning")

FRAMES = "frames/%03d.png"
WITH_ALPHA = FRAMES, "é 火.webm", "é 火.mov", "é 火.json"
FILMS = "é 火.mp4", "é 火.gif", *WITH_ALPHA[1:]
SIZE = 97, 55
CAMERA, FIXED = Camera((0, 1, 9), (0, 1, 0)), "0,1,9:0,1,0"

RECIPES = """
from emberwire.server import Card, Look, Palette, Particles, recipe

def lasting(name, *layers):
    async def timeline(fx):
        fx.spawn(Look(*layers), (0, 1.5, 0))
        await fx.until_stopped()

    timeline.__name__ = name
    return recipe("loop")(timeline)

WHITE = Palette("white", "white", "white")
steam = lasting("steam", Particles("mist", rate=30, life=1, size=0.7, speed=1, colors=WHITE, glow=1, opacity=1, cool=0))
blaze = lasting("blaze", Particles("flame", rate=40, life=0.6, size=0.5, speed=1.5, glow=2, opacity=0))
grains = lasting("grains", Particles("glow", rate=20, life=1, size=0.2, speed=2, curl=9, glow=2))
moon = lasting("moon", Card("star", held=True, orbit=1.5, revolve=4, size=0.6, glow=3))
"""
LAMP = showing("lamp", Look(Card("ring", held=True, size=0.6, width=0.5, rough=0, glow=3)))


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(RECIPES)

    def render(what, *options, output=FRAMES):
        shutil.rmtree("frames", ignore_errors=True)
        assert status_of_render(what, "--size", "97x55", "--recipes", "mine.py", *options, "-o", output) == 0
        return film_in(output)

    return render


@pytest.fixture
def refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def refused(*options):
        before = {path: path.read_bytes() for path in tmp_path.rglob("*")}
        assert status_of_render(*options, "--size", "16x9") == 1
        assert {path: path.read_bytes() for path in tmp_path.rglob("*")} == before
        return capsys.readouterr().err.splitlines()[-1]

    return refused


def walk(room, tick):
    """A lamp goes from x = -4 at a metre a second. The room is paused from 7 s, while the director pans from 6 s."""
    seconds = tick * TICK
    if not room.paused:
        room.anchor("Walker", (seconds - 4, 1, 0), actor="mage")
    if tick == 0:
        room.play("lamp", source="walker")
    if tick in (60, 120):
        room.mark("Kill")
    if tick == 210:
        room.pause()
    if tick >= 180:
        room.direct((seconds - 6, 1, 9), (seconds - 6, 1, 0))


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    room = Room(catalogue=builtin_catalogue().add(LAMP), scatter=0)
    room.advance(100)  # A recording's times are not the room's.
    return recorded(tmp_path_factory.mktemp("match") / "la finale 火.ember", 9, walk, room)


def lamp_columns(frames):
    return [centroid(np.maximum(frame[..., 3] - 60, 0))[0] for frame in frames]


def columns(places):
    return pytest.approx([CAMERA.project((x, 1, 0), SIZE)[0] for x in places], abs=0.3)


def steps(frames):
    """The last is from the last frame to the first."""
    shown = over(frames, 0)
    return np.abs(np.roll(shown, -1, axis=0) - shown).mean(axis=(1, 2, 3))


class TestFormats:
    @pytest.mark.parametrize("output", FILMS)
    def test_it_decodes_to_each_frame_once_on_time_and_in_colour(self, render, output):
        options = "projectile", "--from", 0.4, "--to", 0.9, "--fps", 14
        stills, (frames, times, duration) = render(*options).frames, render(*options, output=output)
        assert frames.shape == (7, 55, 97, 4)
        assert [np.argmax([psnr(still, frame) for still in stills]) for frame in frames] == list(range(7))
        assert times == pytest.approx(np.arange(7) / 14, abs=0.005 if "gif" in output else 0.001)
        assert duration == pytest.approx(0.5, abs=0.001)
        assert np.abs(frames.mean(axis=(0, 1, 2)) - stills.mean(axis=(0, 1, 2))).max() < 3

    @pytest.mark.parametrize("output", FILMS)
    def test_pure_colours_come_back_as_they_were(self, tmp_path, output):
        colours = np.array([(255, 0, 0, 255), (0, 255, 0, 255), (20, 60, 230, 255), (16, 16, 16, 255)], np.uint8)
        frames = np.ascontiguousarray(np.broadcast_to(colours[:, None, None], (4, 16, 16, 4)))
        writer = Output(str(tmp_path / output), 10, transparent=False, one_moment=False, sheet=False)
        writer.write(frames, [], (16, 16), loops=False)
        assert np.abs(film_in(writer.path).frames - frames).max() <= 4

    @pytest.mark.parametrize("output", FILMS[1:])
    def test_one_frame_of_one_pixel_is_enough(self, render, output):
        film = render("torch", "--size", "1x1", "--duration", 0.001, "--transparent", output=output)
        assert film.frames.shape == (1, 1, 1, 4)

    def test_a_mov_is_prores_4444(self, render):
        render("torch", "--duration", 0.01, "--transparent", output="a.mov")
        with av.open("a.mov") as file:
            assert file.streams.video[0].codec_context.codec_tag == "ap4h"

    @pytest.mark.parametrize("output", WITH_ALPHA)
    @pytest.mark.parametrize("recipe", ["steam", "blaze"])
    def test_white_smoke_and_additive_fire_have_no_dark_fringe(self, render, recipe, output):
        options = recipe, "--transparent", "--camera", FIXED, "--from", 1, "--duration", 0.1
        frames, exact = render(*options, output=output).frames, render(*options).frames
        edge = (exact[..., 3] > 5) & (exact[..., 3] < 128)
        assert edge.sum() > 300
        assert np.abs(frames[..., 3] - exact[..., 3]).mean() < 1
        assert frames[:, :, :3, 3].max() <= 2
        for background in (0, 128, 255):
            shown = over(frames, background)
            # Fire tints white, so it is its strongest channel that must not darken.
            lightness = shown.min(axis=-1) if recipe == "steam" else shown.max(axis=-1)
            slack = 12 if "webm" in output else 3  # VP9 has one colour for every four pixels.
            assert np.percentile(lightness[edge], 2) > background - slack
            assert np.abs(shown - over(exact, background))[edge].mean() < 3

    def test_clear_pixels_beside_smoke_are_white_so_that_filtering_adds_no_fringe(self):
        frame = np.zeros((30, 30, 4), np.uint8)
        frame[12:16, 12:16] = 100
        assert (np.asarray(export.picture(frame, True))[11:17, 11:17, :3] == 255).all()

    def test_a_gif_loops_keeps_equal_frames_and_does_not_flicker(self, tmp_path):
        frames = np.full((31, 20, 64, 4), 255, np.uint8)
        frames[..., :3] = np.random.default_rng(0).integers(0, 256, (20, 64, 3))
        frames[:20, :, :32, :3] //= np.arange(1, 21, dtype=np.uint8)[:, None, None, None]
        export.write_gif(tmp_path / "a.gif", frames, (64, 20), 30, False)
        decoded, _, duration = film_in(tmp_path / "a.gif")
        assert (len(decoded), duration) == (31, 1.03)
        assert (decoded[:, :, 32:] == decoded[0, :, 32:]).all()
        with Image.open(tmp_path / "a.gif") as image:
            assert image.info["loop"] == 0

    def test_a_transparent_gif_leaves_no_trail(self, render, match):
        film = render(match, "--to", 6, "--fps", 1, "--transparent", "--camera", FIXED, output="a.gif")
        assert lamp_columns(film.frames[1:]) == pytest.approx(columns(range(-3, 2)).expected, abs=0.6)

    def test_an_atlas_has_trimmed_sprites_with_clear_space_between_them(self, render, tmp_path):
        render("impact", "--transparent", "--fps", 5, output="hit.json")
        data, sheet = json.loads((tmp_path / "hit.json").read_text()), film_in("hit.png").frames[0]
        assert sheet.shape[:2] == (data["meta"]["size"]["h"], data["meta"]["size"]["w"])
        assert not data["meta"]["loop"]
        assert {entry["trimmed"] for entry in data["frames"].values()} >= {True}
        for entry in data["frames"].values():
            assert region(sheet, entry["frame"], 2)[..., 3].sum() == region(sheet, entry["frame"])[..., 3].sum()


class TestRecordings:
    @pytest.mark.parametrize(
        ("options", "seconds"),
        [
            ("--from KILL-1 --to kill#2+0.5 --fps 2", np.arange(1, 4.5, 0.5)),
            ("--from kill --duration 1 --speed 0.25 --fps 1", [2, 2.25, 2.5, 2.75]),
            ("--from 1 --to 0:06 --speed 8 --fps 3", [1, 1 + 8 / 3]),
            ("--at kill#2+1", [5]),
        ],
    )
    def test_frame_n_shows_from_plus_n_steps(self, render, match, options, seconds):
        film = render(match, *options.split(), "--transparent", "--camera", FIXED)
        assert lamp_columns(film.frames) == columns(np.subtract(seconds, 4))

    def test_a_following_camera_keeps_its_anchor_in_the_middle(self, render, match):
        film = render(match, "--from", 1, "--to", 7, "--fps", 1, "--transparent", "--camera", "follow:WALKER:0,0,9")
        assert lamp_columns(film.frames) == columns([0.2] * 6)  # It trails a little, to be steady.

    @pytest.mark.parametrize("camera", [(), ("--camera", "director")])
    def test_the_directors_camera_moves_on_while_the_room_is_paused(self, render, match, camera):
        film = render(match, "--from", 6.5, "--fps", 2, "--transparent", *camera)
        assert lamp_columns(film.frames) == columns([2, 2, 1.5, 1, 0.5])

    def test_with_no_camera_it_frames_what_happens_in_the_span(self, render, match):
        first, *_, last = lamp_columns(render(match, "--from", 1, "--to", 5.5, "--fps", 1, "--transparent").frames)
        assert 15 < first < 40
        assert 57 < last < 82

    def test_the_renderer_is_told_the_speed_so_that_it_can_hold_back_flashes(self, render, monkeypatch):
        speeds, film = [], Offscreen.film
        monkeypatch.setattr(Offscreen, "film", lambda *call: speeds.append(call[0].renderer.speed) or film(*call))
        render("impact", "--speed", 4, "--duration", 0.1)
        assert speeds == [4]

    def test_a_recipe_wins_over_a_file_of_its_name(self, render, match):
        shutil.copy(match, "torch")
        by_name, by_path = (
            render(what, "--at", 1, "--transparent", "--camera", FIXED) for what in ("torch", "./torch")
        )
        assert lamp_columns(by_path.frames) == columns([-3])
        assert lamp_columns(by_name.frames) == pytest.approx([48.5], abs=3)

    @pytest.mark.parametrize(
        ("options", "hint"),
        [
            ("--to 5 --camera director", "no director's camera from 0 s to 4.96667 s; --camera can follow 'walker'"),
            ("--camera follow:orc", "no anchor 'orc' to follow"),
            ("--from kil", "did you mean 'kill'"),
            ("--at 10", "lasts 9 s"),
            ("--at 1 --from 0", "one moment"),
            ("--to 1 --duration 1", "only one"),
            ("--speed 9", "0.1 to 8"),
            ("--element ice", "for a recipe"),
            ("--loop --at 1", "--loop needs"),
            ("--fps 60 -o a.gif", "50 fps"),
            ("-o a.json --stats a.png", "both name it"),
        ],
    )
    def test_a_bad_request_is_told_why(self, refused, match, options, hint):
        assert hint in refused(match, *options.split())

    @pytest.mark.parametrize(
        ("name", "options"), [("a.mp4", ""), ("a.png", "-o a.json"), ("7.png", "-o %d.png"), ("a", "--stats a")]
    )
    def test_the_recording_is_never_replaced(self, refused, match, name, options):
        shutil.copy(match, name)
        assert "it is a recording" in refused(name, *options.split())


class TestLoops:
    @pytest.mark.parametrize(("recipe", "output"), [*(("torch", name) for name in FILMS), ("stun", "a.json")])
    def test_the_seam_is_an_ordinary_step(self, render, recipe, output):
        *ordinary, seam = steps(render(recipe, "--duration", 0.7, "--fps", 20, output=output).frames)
        assert len(ordinary) == 13
        assert 0 < seam <= np.percentile(ordinary, 80)

    def test_what_cannot_come_round_is_faded_into_its_start(self, render, match):
        options = match, "--from", 2, "--to", 4, "--fps", 10, "--transparent", "--camera", FIXED
        plain, joined_up = render(*options).frames, render(*options, "--loop").frames
        assert lamp_columns(joined_up[[0, 10, -1]]) == columns([-2, -1, -2.1])
        assert steps(joined_up).max() < steps(plain)[-1] / 2
        light = (over(joined_up, 0) ** 2).sum(axis=(1, 2, 3))
        assert light.min() > 0.9 * light[0]

    @pytest.mark.parametrize("recipe", ["grains", "moon"])
    def test_particles_and_orbits_come_round_by_themselves_so_the_fade_leaves_no_ghosts(self, render, recipe):
        options = recipe, "--loop", "--duration", 2, "--fps", 5, "--transparent", "--camera", FIXED
        one, other = (over(render(*options, "--from", start).frames, 0) for start in (5, 6))
        assert one.max() > 150
        assert psnr(np.roll(one, 5, axis=0), other) > 40

    def test_only_films_loop_unasked_and_they_start_once_it_has_settled(self, render):
        def alpha_at_start(*options, output):
            film = render("grains", "--duration", 0.2, "--transparent", *options, output=output)
            return film.frames[0, ..., 3].max()

        assert min(alpha_at_start(output="a.json"), alpha_at_start("--loop", output=FRAMES)) > 100
        assert alpha_at_start("--no-loop", output="a.json") == alpha_at_start(output=FRAMES) == 0


@contextlib.asynccontextmanager
async def hosted(game):
    """A room's address. The server stops when `game` returns."""
    address = asyncio.get_running_loop().create_future()

    async def serve():
        async with Server(port=0, catalogue=builtin_catalogue().add(LAMP)) as server:
            address.set_result(server.url("arena"))
            await game(server.room("arena"))

    task = asyncio.create_task(serve())
    yield await address
    task.cancel()
    await asyncio.wait([task])


class TestLiveRooms:
    def test_it_gives_every_frame_with_the_directors_camera_of_that_moment(self, render):
        async def pan(room):
            room.play("lamp", source=(0, 1, 0))
            while True:
                room.direct((room.wall, 1, 9), (room.wall, 1, 0))
                await asyncio.sleep(0.02)

        with LoopThread(hosted(pan)) as url:
            film = render(url, "--from", 0.25, "--duration", 1, "--fps", 4, "--transparent", output="a.mov")
        left, right = columns([0, 0.25]).expected
        assert np.diff(lamp_columns(film.frames)) == pytest.approx([left - right] * 3, abs=0.4)

    def test_a_slow_adapter_gets_what_the_stream_has_left_behind_and_then_why_it_ended(self):
        over_now = threading.Event()

        async def game(room):
            await asyncio.sleep(0.3)
            room.set_clock(speed=8)
            room.play("impact")
            for _ in range(150):
                room.direct((room.wall, 1, 9), (0, 1, 0))
                await asyncio.sleep(0.02)
            over_now.set()

        with LoopThread(hosted(game)) as url, LoopThread(joined(url)) as footage:
            assert over_now.wait(60)
            moments = footage.moments([0.5, 60], last_pass=True)
            moment = next(moments)
            assert len(moment.live[SPAWN])
            assert directed(moment).position[0] == pytest.approx(moment.wall, abs=0.05)
            with pytest.raises(EmberwireError, match=r"the stream was interrupted after \d+\.\d s: \w"):
                next(moments)

    def test_it_needs_an_end(self, refused):
        assert "--duration" in refused("ws://127.0.0.1:0/rooms/arena")


class TestFailures:
    @pytest.mark.parametrize("output", FILMS)
    def test_an_error_while_drawing_leaves_the_old_files_and_nothing_else(self, refused, monkeypatch, tmp_path, output):
        def failing(offscreen, shots):
            yield from [np.zeros((9, 16, 4), np.uint8)] * 8
            raise EmberwireError("the adapter has gone")

        (tmp_path / output).write_text("old")
        monkeypatch.setattr(Offscreen, "film", failing)
        assert refused("impact", "-o", output) == "emberwire: the adapter has gone"

    @pytest.mark.parametrize("options", [(), ("--transparent",)])
    def test_a_sheet_that_is_too_large_is_refused_with_advice(self, refused, monkeypatch, options):
        monkeypatch.setattr(atlas, "MAX_SIDE", 24)
        assert "smaller --size" in refused("impact", "-o", "a.json", *options)

    def test_an_atlas_that_cannot_be_finished_leaves_neither_file(self, refused, monkeypatch):
        def full(*arguments, **options):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr(atlas.Path, "write_text", full)
        assert "No space left" in refused("impact", "-o", "a.json", "--duration", 0.1)

    def test_drawing_runs_a_few_frames_ahead_and_stops_when_the_encoder_fails(self):
        numbers, is_ahead = itertools.count(), threading.Event()

        def endless():
            for number in numbers:
                if number == overlap.AHEAD:
                    is_ahead.set()
                yield np.zeros(1)

        with contextlib.suppress(BadInput), export.drawn_ahead(endless()) as frames:
            next(frames)
            assert is_ahead.wait(60)
            raise BadInput("the disk is full")
        assert next(numbers) == overlap.AHEAD + 1
        assert not any(thread.name.startswith("emberwire-draw") for thread in threading.enumerate())

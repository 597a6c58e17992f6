"""The swarm: what its grains do, and the light that they make."""

import numpy as np
import pytest
from PIL import Image

from emberwire.client.render import Camera
from emberwire.client.render import swarm as host
from emberwire.protocol.quality import TIERS
from emberwire.server.typesetting import typeset
from emberwire.shaders.swarm_layouts import BUFFERS, GRAIN_BYTES, STIR, places_of
from support.pictures import DIFFERENT, SAME, Show, frame_times, light, psnr

MIDDLE = np.array([0, 20, 0])
FEW = 16_384
SIZE, TINY = (160, 120), (16, 16)
FRONT = Camera((0, 20, 14), (0, 20, 0), 40)
BELOW = Camera((0, 6, 0.01), (0, 20, 0), 40)
DAY = 86_400


class Swarming:
    """A room with a swarm, and a viewer who has just drawn its first frame."""

    def __init__(self, studio, **params):
        self.studio, self.show = studio, Show()
        self.room, self.live = self.show.room, self.show.room.live
        self.swarm = self.room.play("swarm", target=MIDDLE, seed=1, **{"count": FEW} | params)
        self.show.run(0)
        self.picture(size=TINY)

    def run(self, seconds, fps=20, each_frame=lambda wall: None):
        for wall in frame_times(fps, self.room.wall + seconds, self.room.wall):
            self.show.run(wall, each_frame, tick=10)
            self.picture(size=TINY)
        return self

    def picture(self, camera=BELOW, size=SIZE):
        return self.studio.draw(self.live, self.live.room_time(self.room.wall), camera, size)

    def places(self):
        return places_of(self.studio.read("grains", np.uint32)).T

    def strayed(self, places):
        """In radii."""
        return np.linalg.norm(self.places() - places, axis=1)


def blurred(picture):
    return np.array(Image.fromarray(picture[..., :3]).reduce(8))


def swarm_bytes(studio):
    return sum(studio.renderer.resources[name].size for name in BUFFERS)


def test_memory_follows_the_count_and_is_given_back(studio):
    scene = Swarming(studio)
    small = swarm_bytes(studio)
    assert studio.renderer.resources["grains"].size == FEW * GRAIN_BYTES
    scene.swarm.set(count=4 * FEW)
    scene.run(0.1)
    assert swarm_bytes(studio) - small == 3 * FEW * GRAIN_BYTES
    scene.swarm.stop()
    scene.run(8, fps=0.5)
    assert swarm_bytes(studio) < 256
    assert "grain_light" not in studio.renderer.resources
    assert studio.renderer.counters().particles == 0


def test_four_million_grains_fit_and_are_no_brighter_than_a_few(studio):
    few = light(Swarming(studio).picture()).sum()
    many = light(Swarming(studio, count=4_194_304).picture()).sum()
    assert studio.renderer.counters().particles == 4_194_304
    assert many == pytest.approx(few, rel=0.1)


def test_a_count_past_the_limit_is_drawn_at_the_most_that_fits_and_reported_once(studio, caplog):
    studio.renderer.tier = TIERS["minimal"]  # The whole buffer is bound, and a fifth of it moved.
    scene = Swarming(studio, count=16_777_216)
    studio.renderer.step(scene.live, 0)
    held = studio.renderer.resources["grains"].size // GRAIN_BYTES
    assert 0.999 * (128 << 20) < held * GRAIN_BYTES <= 128 << 20
    assert studio.renderer.counters().dropped_particles == 16_777_216 - held
    assert [record.message for record in caplog.records if record.name == host.__name__] == [
        f"a swarm of 16,777,216 grains is drawn with {held:,}, the most that fit"
    ]
    assert scene.picture(size=TINY).any()


@pytest.mark.parametrize("tier", ["minimal", "medium"])
def test_a_lower_tier_has_fewer_grains_and_as_much_light(studio, tier):
    scene = Swarming(studio, count=4 * FEW)
    best = light(scene.picture(size=(320, 240))).sum()
    studio.renderer.tier = TIERS[tier]
    assert light(scene.picture(size=(320, 240))).sum() == pytest.approx(best, rel=0.15)
    assert studio.renderer.counters().particles == pytest.approx(4 * FEW * TIERS[tier].density, abs=1)


def test_a_million_grains_on_one_pixel_keep_their_hue_and_all_of_their_light(studio):
    scene = Swarming(studio, count=1_048_576, palette="fire", intensity=4)

    def sums(distance):
        picture = scene.picture(Camera((0, 20, distance), (0, 20, 0), 40), (33, 33))
        return studio.read("grain_sums", np.uint32).reshape(-1, 4).astype(float), picture

    (spread, _), (heaped, picture) = sums(60), sums(600)
    assert np.count_nonzero(spread.any(axis=1)) > 10
    sharp = heaped[: studio.read("stir", STIR.dtype)["grid"].prod()]
    assert sharp.sum(axis=1).max() > 0.95 * sharp.sum()
    assert heaped.sum(axis=0) == pytest.approx(spread.sum(axis=0), rel=0.02)
    red, green, blue = picture[16, 16, :3].astype(int)
    assert red > 1.5 * green > 3 * blue > 0


def test_after_five_minutes_the_vortex_has_neither_collapsed_nor_escaped(studio):
    scene = Swarming(studio, shape="vortex")
    before, places = scene.places(), scene.run(296, fps=1).run(4).places()
    assert np.linalg.norm(places, axis=1).max() < 1
    assert np.mean(np.hypot(places[:, 0], places[:, 2]) < 0.01) < 0.05
    assert places.std(axis=0) == pytest.approx(before.std(axis=0), rel=0.15)
    assert places.std(axis=0).min() > 0.15


def test_swept_grains_are_carried_along_and_return_home(studio):
    scene = Swarming(studio, spin=0, turbulence=0)
    homes, hand = scene.places(), scene.room.anchor("hand", MIDDLE - (3, 0, 0))
    sweep = scene.room.play("field", target=hand, radius=1.7, push=0, drag=22)
    scene.run(0.6, each_frame=lambda wall: hand.move(MIDDLE + np.array([10 * wall - 3, 0, 0])))
    assert (scene.places() - homes)[:, 0].mean() > 0.1
    sweep.stop()
    assert scene.run(5, fps=5).strayed(homes).max() < 0.01


@pytest.mark.parametrize("shape", ["galaxy", "vortex"])
@pytest.mark.parametrize("seconds", [0.5, 1.9, 600])
def test_a_long_frame_does_not_blow_it_up(studio, shape, seconds):
    scene = Swarming(studio, shape=shape, spring=20)
    scene.room.play("field", target=MIDDLE, push=-200, swirl=100, radius=6)
    reach = np.linalg.norm(scene.run(3 * seconds, fps=1 / seconds).places(), axis=1)
    assert 0.1 < reach.mean() < reach.max() < 1.3


def test_a_burst_throws_grains_outward(studio):
    scene = Swarming(studio, shape="sphere")
    before = np.linalg.norm(scene.places(), axis=1)
    scene.swarm.set(burst=1)
    thrown = np.linalg.norm(scene.run(0.4).places(), axis=1) - before
    assert np.mean(thrown > 0.1) > 0.98
    assert 0.35 < thrown.mean() < 0.65


def test_a_blast_scatters_it(studio):
    scene = Swarming(studio, spin=0, turbulence=0)
    homes = scene.places()
    scene.room.play("explosion", source=MIDDLE + np.array([0, 0, 8]), target=MIDDLE)
    furthest = max(scene.run(0.2, fps=10).strayed(homes).mean() for _ in range(10))
    assert furthest > 0.1


def test_a_late_joiner_agrees_on_the_blurred_density_after_a_burst_and_in_a_field(studio):
    scene = Swarming(studio)
    first = blurred(scene.picture())
    scene.swarm.set(burst=1)
    scene.run(0.5).room.play("field", target=MIDDLE + np.array([2, 0, 0]), push=10)
    watched = blurred(scene.run(4).picture())
    scene.live = scene.show.joined()
    assert psnr(watched, blurred(scene.picture())) > 35 > psnr(watched, first)


def test_a_late_joiner_agrees_on_the_vortex(studio):
    scene = Swarming(studio, shape="vortex")
    watched = blurred(scene.run(8, fps=10).picture(FRONT))
    scene.live = scene.show.joined()
    assert psnr(watched, blurred(scene.picture(FRONT))) > 33


@pytest.mark.parametrize("days", [30, 60])
def test_it_is_the_same_and_still_moves_after_months(studio, days):
    scene = Swarming(studio, shape="sphere", spin=1 / 64)
    first = scene.picture()
    scene.show.run(days * DAY // 256 * 256, tick=days * DAY)  # Whole turns of it, and whole periods of its ripples.
    assert psnr(scene.picture(), first) >= SAME
    for _ in range(3):
        before = scene.places()
        scene.show.run(scene.room.wall + 1 / 144).room.drain()
        scene.picture(size=TINY)
        assert 0 < scene.strayed(before).mean() < 0.002
    assert psnr(scene.run(1).picture(), first) < DIFFERENT


@pytest.mark.parametrize("shape", ["galaxy", "vortex"])
def test_paused_frames_are_equal(studio, shape):
    scene = Swarming(studio, shape=shape)
    scene.swarm.set(burst=1)
    scene.run(0.2).room.pause()
    paused = scene.run(0.2).picture()
    assert paused.any()
    assert np.array_equal(scene.run(0.3).picture(), paused)


def test_shapes_morph_without_a_jump(studio):
    ring = Swarming(studio, shape="ring").run(5, fps=5).places()
    scene = Swarming(studio, shape="sphere")
    sphere = scene.places()
    scene.swarm.set(shape="ring")
    assert scene.run(0.1).strayed(sphere).mean() < 0.03
    assert min(scene.run(0.7).strayed(sphere).mean(), scene.strayed(ring).mean()) > 0.15
    assert scene.run(4.2, fps=5).strayed(ring).mean() < 0.03


@pytest.mark.parametrize("text", ["Emberwire", "火と氷の剣"])
def test_text_matches_its_mask(studio, text):
    picture = Swarming(studio, shape="text", text=text, count=8 * FEW).run(0.5, fps=4).picture(FRONT, (320, 240))
    shown = light(picture).sum(axis=2)
    ink = Image.fromarray(shown > 0.35 * np.percentile(shown[shown > 0.05], 75))
    ink = np.array(ink.crop(ink.getbbox()))
    mask = Image.fromarray(typeset(text).astype(np.float32)).resize(ink.shape[::-1], Image.Resampling.BOX)
    assert np.mean(ink == (np.array(mask) > 0.5)) > 0.85


def test_the_galaxy_has_two_arms_and_no_bar(studio):
    x, _, z = Swarming(studio, count=8 * FEW).places().T
    radius, doubled = np.hypot(x, z), np.exp(2j * np.arctan2(z, x))
    lean = np.array([doubled[(radius > inner) & (radius < inner + 0.04)].mean() for inner in np.arange(0, 0.6, 0.04)])
    assert np.abs(lean[:2]).max() < 0.08  # The heart is round.
    assert np.abs(lean[6:]).min() > 0.25
    assert (np.angle(lean[4:] / lean[3:-1]) > 0.15).all()  # The arms wind all the way in, where a bar would not turn.

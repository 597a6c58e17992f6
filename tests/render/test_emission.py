"""How many particles are born, when and where."""

import numpy as np
import pytest

from emberwire.client.render import Camera, Offscreen, Renderer
from emberwire.protocol.events import Hit
from emberwire.protocol.quality import TIERS
from emberwire.server import Look, Particles, builtin_catalogue
from support.pictures import CAMERA, DIFFERENT, SAME, SIZE, Show, frame_times, light, psnr, showing, staged

BURST = Look(Particles("spark", count=500, life=2, speed=(1, 3), gravity=1, glow=3))


def test_a_burst_fired_behind_the_camera_shows_whole_and_at_its_true_age(studio):
    live, away = staged(BURST), Camera(CAMERA.position, (0, 2.5, 20))
    assert not any(studio.draw(live, time, away).any() for time in (0, 0.1, 0.5))
    turned = studio.draw(live, 0.6)
    particles = studio.particles()
    assert len(particles) == 500
    assert particles["age"] == pytest.approx(0.6, abs=1e-3)
    assert psnr(turned, studio.draw(staged(BURST), 0.6)) >= SAME
    assert psnr(turned, studio.draw(staged(BURST), 0.1)) < DIFFERENT


def test_a_burst_fired_during_prewarm_shows_in_the_first_frame(studio, device):
    renderer = Renderer(device)
    renderer.transparent = True
    for _ in renderer.prewarm():
        pass
    first = Offscreen(renderer, SIZE).frame(staged(BURST), 0.6, CAMERA)
    live = staged(BURST)
    assert psnr(first, studio.play((live, time) for time in frame_times(60, 0.6))) >= SAME
    assert first.any()


@pytest.mark.parametrize(
    "times",
    [
        *(pytest.param(frame_times(fps, 0.9), id=f"{fps} fps") for fps in (15, 60, 144)),
        pytest.param([time for time in frame_times(60, 0.9) if not 0.5 < time < 0.75], id="stall"),
    ],
)
def test_an_emitter_at_200_metres_a_second_leaves_an_even_trail(studio, times):
    show = Show(showing("trail", Look(Particles("mote", rate=400, life=2))))
    bullet = show.room.anchor("bullet", (0, 1, 0))
    show.room.play("trail", source=bullet)
    studio.play(show.run(1, lambda wall: bullet.move((200 * wall, 1, 0))).watched(times))
    places = np.sort(studio.particles()["position"][:, 0])
    assert len(places) == 360
    assert np.diff(places) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("fps", [5, 240])
def test_an_emitter_that_lives_20_ms_gives_its_whole_count(studio, fps):
    show = Show(showing("puff", Look(Particles("mote", rate=5000, life=1)), seconds=0.02))
    show.room.play("puff", at=0.05)
    studio.play(show.run(0.5).watched(frame_times(fps, 0.4)))
    assert len(studio.particles()) == 100


@pytest.mark.parametrize("name", [name for name, each in builtin_catalogue().recipes.items() if each.kind != "world"])
def test_counts_grow_no_faster_than_scale_and_hit_power_not_at_all(studio, name):
    def slots_and_powers(scale):
        show = Show()
        play = show.room.play(name, source=(-3, 1, 0), target=(3, 1, 0), seed=3, scale=scale)
        slots = 0
        for frame in show.run(4).watched(frame_times(10, 3.95)):
            studio.renderer.step(*frame)
            slots += studio.renderer.counters().particles
        return slots, [event.power for event in play.history if isinstance(event, Hit)]

    (small, small_powers), (usual, powers), (large, large_powers) = map(slots_and_powers, (0.5, 1, 2))
    rounding = 1.03
    assert 0 < small < usual <= 2 * small * rounding
    assert usual < large <= 2 * usual * rounding
    assert small_powers == powers == large_powers


def test_a_lower_tier_thins_particles_and_restarts_none(studio):
    live = staged(Look(Particles("spark", rate=1000, life=2, speed=2, curl=3)))

    def particles_at(tier):
        studio.renderer.tier = TIERS[tier]
        studio.renderer.step(live, 1.5)
        return {number: tuple(place) for number, place in studio.particles()[["number", "position"]].tolist()}

    best, low, minimal, best_again = map(particles_at, ("ultra", "low", "minimal", "ultra"))
    assert minimal.items() < low.items() < best.items()
    assert len(low) / len(best) == pytest.approx(TIERS["low"].density, abs=0.05)
    assert best_again == best


def test_only_essential_smoke_keeps_its_coverage_at_every_tier(studio):
    def coverages(importance):
        smoke = Particles("smoke", count=40, life=4, radius=(0, 2), size=0.6, opacity=1, importance=importance)
        live, sums = staged(Look(smoke), source=(0, 2.5, 0)), []
        for studio.renderer.tier in TIERS.values():
            sums.append(studio.draw(live, 0.5)[..., 3].sum())
        return np.array(sums) / sums[-1]

    assert coverages("essential") == pytest.approx(1, abs=0.1)
    assert coverages("normal")[0] < 0.7
    assert coverages("garnish")[0] == 0


def test_a_dragged_particle_moves_without_jumps_between_steps(studio):
    live = staged(Look(Particles("mote", count=1, life=9 / 4, speed=30, focus=1, drag=20, size=0.3)), source=(0, 1, 0))
    heights = []
    for time in np.arange(0.012, 0.04, 0.002):
        rows = light(studio.draw(live, time)).sum(axis=(1, 2))
        heights.append(-np.average(np.arange(len(rows)), weights=rows))
    steps = np.diff(heights)
    assert steps.min() > 0.35 * steps.max()

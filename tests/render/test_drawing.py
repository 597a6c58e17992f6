"""Routes, blending, bloom and screen effects."""

import colorsys
import dataclasses
import math

import numpy as np
import pytest

from emberwire.client.render import Camera, Offscreen, ScreenEffects
from emberwire.protocol.events import Hit
from emberwire.protocol.live import LiveSet
from emberwire.protocol.looks import FAMILIES, LAYER
from emberwire.protocol.messages import LookData
from emberwire.server import (
    Card,
    Decal,
    Field,
    Light,
    Limb,
    Look,
    Palette,
    Particles,
    Screen,
    builtin_catalogue,
    recipe,
)
from emberwire.shaders import pipelines
from emberwire.shaders.layouts import INSTANCE, PARTICLE
from support.pictures import CAMERA, DIFFERENT, SAME, SIZE, Show, centroid, light, psnr, showing, staged, texture

MOVES = [name for name, each in builtin_catalogue().recipes.items() if each.kind == "move"]
ELEMENTS = list(builtin_catalogue().elements)
ORANGE, WHITE = Palette(*["#ff6000"] * 3), Palette(*["white"] * 3)
STEADY = {"life": 4, "fade": 0, "cool": 0}
NO_EFFECTS = ScreenEffects(bloom=0, ripple=0, zoom=0, fringe=0, flash=0, shake=0)
STARS = Look(Particles("mote", count=6000, radius=(0, 7), size=0.05, glow=2, **STEADY))


def hue(color):
    return 360 * colorsys.rgb_to_hsv(*color)[0]


def routed(studio):
    """How many sharp sprites and how many soft ones the last view drew."""
    return tuple(studio.read("routed", np.uint32)[[0, 4]] // 6)


def test_a_particle_gives_about_the_same_light_by_all_three_routes(studio):
    def light_and_route(size):
        live = staged(Look(Particles("glow", count=20, radius=(0, 0.3), size=size, **STEADY)), source=(0, 3, 0))
        studio.draw(live, 0.1)
        return texture(studio, "glow")[..., :3].sum() / size**2, routed(studio)

    lights, routes = zip(*map(light_and_route, (0.025, 0.06, 0.3, 1.0)), strict=True)
    assert routes == ((0, 0), (20, 0), (20, 0), (0, 20))
    assert lights == pytest.approx([lights[2]] * 4, rel=0.2)


def test_a_whole_pool_of_specks_on_one_pixel_keeps_its_hue(studio):
    def brightest_cell_and_picture(count):
        specks = Particles("mote", count=count, size=0.03, glow=100, colors=ORANGE, **STEADY)
        picture = studio.draw(staged(Look(specks)), 0.01, size=(321, 181))
        assert routed(studio) == (0, 0)
        return studio.read("splats", np.uint32).reshape(-1, 3).max(axis=0).astype(float), picture

    (one, _), (pool, picture) = map(brightest_cell_and_picture, (1, studio.pools.particles))
    assert pool == pytest.approx(one * studio.pools.particles, rel=0.01)
    assert hue(picture[90, 160, :3] / 255) == pytest.approx(hue((1, 0x60 / 255, 0)), abs=8)


def test_twenty_overlapping_fire_impacts_stay_the_colour_of_one(studio):
    def mean_color(count):
        show = Show()
        plays = [
            show.room.play("projectile", "fire", source=(-3, 1.5, 0), target=(0, 1.5, 0), hitstop=False)
            for _ in range(count)
        ]
        show.run(2)
        hit = next(event for event in plays[0].history if isinstance(event, Hit))
        picture = studio.draw(show.recorded(), hit.time + 0.15)[60:120, 130:190, :3]
        return picture.mean(axis=(0, 1)) / 255, (picture.min(axis=2) >= 250).mean()

    (one, _), (twenty, white) = mean_color(1), mean_color(20)
    assert twenty.sum() > one.sum()
    assert hue(twenty) == pytest.approx(hue(one), abs=15)
    assert colorsys.rgb_to_hsv(*twenty)[1] > 0.35
    assert white < 0.005


EVERY_KIND = Look(
    *(
        family(kind, site="head", axis="forward", life=1, count=3)
        if family not in (Field, Light, Limb, Screen)
        else family(kind=kind, life=1, glow=0.2)
        for family in FAMILIES
        for kind in family.kinds
    ),
    Particles("spark", rate=100, speed=2, attract=5, swirl=5, stretch=0.1, axis="forward", site="blade"),
)
GRAZING = Camera((0, 1e-4, 9), (0, 1e-4, 0))
DEGENERATE = {
    "source is target": ((0, 1, 0), (0, 1, 0), CAMERA),
    "straight up": ((0, 0, 0), (0, 3, 0), CAMERA),
    "straight down, seen from above": ((0, 3, 0), (0, 0, 0), Camera((0, 9, 0), (0, 0, 0))),
    "along the floor, grazing": ((-2, 0, 0), (2, 0, 0), GRAZING),
    "through the eye": ((0, 1, 0), (0, 1, 9), Camera((0, 1, 9), (0, 1, 0))),
}


@pytest.mark.parametrize("case", DEGENERATE)
def test_degenerate_geometry_makes_no_nan(studio, case):
    source, target, camera = DEGENERATE[case]
    show = Show(showing("everything", EVERY_KIND, seconds=0.5))
    for name in ("everything", *MOVES):
        show.room.play(name, source=source, target=target)
    live = show.run(2).recorded()
    for time in (0, 0.25, 0.5, 0.9, 1.5):
        assert studio.draw(live, time, camera, (161, 91)).any() or time == 0
        assert all(np.isfinite(texture(studio, name)).all() for name in ("glow", "lit", "soft"))
        instances = studio.read("instances", INSTANCE.dtype, count=studio.renderer.counters().instances)
        assert all(np.isfinite(instances[field]).all() for field in ("position", "axis", "size", "alpha"))
        particles = studio.read("particles", PARTICLE.dtype, count=studio.renderer.counters().particles)
        assert np.isfinite(particles["position"]).all()


@pytest.mark.parametrize("poison", [math.nan, math.inf])
def test_a_planted_nan_does_not_spread_through_bloom(studio, poison):
    def picture(poisoned):
        live = staged(Look(Card("glow", size=0.15, offset=(-4, 1.5, 0), **STEADY), Card("ring", glow=3, **STEADY)))
        ((number, look),) = (each for each in live.definitions.items() if isinstance(each[1], LookData))
        layers = LAYER.read(look.layers).copy()
        for field in ("core", "main", "accent"):
            layers[field][0] = poison if poisoned else 0
        live.define({number: LookData(look.header, layers.tobytes())})
        return studio.draw(live, 0.5)

    clean, poisoned = picture(False), picture(True)
    assert not np.isfinite(texture(studio, "glow")).all()
    assert clean[:, 100:].any()
    assert psnr(poisoned[:, 100:], clean[:, 100:]) >= SAME


def test_a_bright_scene_gains_no_glow(studio, monkeypatch):
    renderer = studio.renderer
    renderer.effects = ScreenEffects(bloom=4)
    # The stage pass is taken out, so that a scene of the test's own survives in its texture.
    monkeypatch.setattr(
        pipelines, "stage_pass", lambda _: pipelines.Pass("stage", (), {"scene": "load"}, "scene_depth")
    )
    live, size = staged(Look(Card("glow", glow=5, **STEADY)), source=(0, 1, 30)), (200, 100)
    studio.draw(live, 0.5, size=size)
    scene = np.zeros((100, 200, 4), np.float16)
    scene[40:60, 90:110] = 50, 50, 50, 1
    made = renderer.resources["scene"].texture
    renderer.device.queue.write_texture({"texture": made}, scene, {"bytes_per_row": 8 * 200}, made.size)
    picture = studio.draw(live, 0.5, size=size)
    assert picture[42:58, 92:108].min() == 255
    picture[38:62, 88:112] = 0
    assert not picture.any()


def test_an_effect_gains_glow_only_while_bloom_is_on(studio):
    live, outside = staged(Look(Card("glow", size=1, glow=20, **STEADY))), np.s_[:, :130]
    assert studio.draw(live, 0.5)[outside].any()
    studio.renderer.effects = ScreenEffects(bloom=0)
    assert not studio.draw(live, 0.5)[outside].any()


def test_an_empty_frame_runs_no_effect_passes(studio):
    studio.renderer.transparent = False
    never_busy = studio.draw(LiveSet(), 0)
    idle_calls, live = studio.renderer.draw_calls, staged(Look(Particles("spark", count=9), Light(), Decal("ring")))
    studio.draw(live, 0.2)
    assert studio.renderer.draw_calls > idle_calls + 5
    assert np.array_equal(studio.draw(live, 0.6), never_busy)
    assert studio.renderer.draw_calls == idle_calls <= 4
    assert studio.renderer.counters() == (0, 0, 0, 0)


def test_effect_passes_cease_soon_after_a_lasting_play_is_stopped(studio):
    show = Show(showing("torch", Look(Particles("spark", rate=10, life=0.1))))
    torch = show.room.play("torch")
    show.run(0.3)
    torch.stop()
    studio.draw(LiveSet(), 0)
    idle_calls, calls = studio.renderer.draw_calls, []
    for frame in show.run(3).watched([0.1, 0.29, 1.15, 1.9]):
        studio.draw(*frame)
        calls.append(studio.renderer.draw_calls)
    assert calls[0] > calls[-1] == idle_calls


def test_passes_that_run_for_a_spawn_still_to_come_change_nothing(studio):
    studio.renderer.transparent = False
    assert psnr(studio.draw(staged(EVERY_KIND), -0.5), studio.draw(LiveSet(), 0)) >= 55


def with_screen_effect(kind, place):
    show = Show(showing("stars", STARS), showing("effect", Look(Screen(kind, life=1, size=1.2))))
    show.room.play("stars", source=(0, 4, -4), ground=-20)
    if place:
        show.room.play("effect", source=place)
    return show.run(0).joined()


HIGH = Camera((0, 4, 9), (0, 4, 0))


@pytest.mark.parametrize("place", [(-2.5, 5.5, 0), (2.5, 5.5, 0), (-2.5, 2.5, 0), (2.5, 2.5, 0)])
def test_a_ripple_is_centred_on_its_hit(studio, place):
    plain, rippled = (studio.draw(with_screen_effect("ripple", at), 0.2, HIGH) for at in (None, place))
    changed = np.abs(rippled.astype(int) - plain).max(axis=2) > 2
    rows, columns = changed.nonzero()
    middle = (columns.min() + columns.max() + 1) / 2, (rows.min() + rows.max() + 1) / 2
    assert middle == pytest.approx(HIGH.project(place, SIZE), abs=4)


@pytest.mark.parametrize("place", [(-2.5, 5.5, 0), (2.5, 5.5, 0), (-2.5, 2.5, 0), (2.5, 2.5, 0)])
def test_a_zoom_pushes_everything_straight_away_from_its_hit(studio, place):
    studio.renderer.effects = dataclasses.replace(NO_EFFECTS, zoom=4)

    def marker_at(marker, zoom):
        show = Show(showing("marker", Look(Card("glow", size=0.3, **STEADY))), showing("zoom", Look(Screen("zoom"))))
        show.room.play("marker", source=marker)
        if zoom:
            show.room.play("zoom", source=place)
        return centroid(light(studio.draw(show.run(0).joined(), 0.05, HIGH)).sum(axis=2))

    for marker in ((0, 4, 0), (-place[0], place[1], 0)):
        still = marker_at(marker, zoom=False)
        push, away = marker_at(marker, zoom=True) - still, still - HIGH.project(place, SIZE)
        assert np.hypot(*push) > 0.5
        assert push @ away / np.hypot(*push) / np.hypot(*away) > 0.99


@pytest.mark.parametrize("kind", Screen.kinds)
def test_a_screen_effect_at_strength_zero_is_off(studio, kind):
    plain, live = studio.draw(with_screen_effect(kind, None), 0.2, HIGH), with_screen_effect(kind, (1, 4, 0))
    assert psnr(studio.draw(live, 0.2, HIGH), plain) < SAME
    studio.renderer.effects = ScreenEffects(**{kind: 0})
    assert psnr(studio.draw(live, 0.2, HIGH), plain) >= 60


def test_overlapping_smoke_looks_the_same_in_any_buffer_order(studio):
    def picture(order):
        smoke = Look(Particles("smoke", count=12, radius=0.6, size=(0.3, 1.2), opacity=2, glow=0, **STEADY))
        show = Show(showing("smoke", smoke))
        for number in order:
            show.room.play("smoke", ELEMENTS[number], source=(number * 0.3, 2, number * 0.2), seed=number)
        return studio.draw(show.run(0).joined(), 0.5)

    first = picture([0, 1, 2])
    assert all(psnr(picture(order), first) >= SAME for order in ([2, 1, 0], [1, 2, 0]))
    assert psnr(picture([0, 1]), first) < DIFFERENT


def test_a_splash_over_a_floor_mark_shows_from_all_round(studio):
    pond = Decal("disc", size=3, opacity=1, glow=0, colors=Palette(*["blue"] * 3), **STEADY)
    splash = Particles("mist", count=80, radius=(0, 0.7), size=0.4, opacity=1, colors=ORANGE, **STEADY)
    live, camera = staged(Look(splash, pond), source=(0, 0.6, 0)), Camera((0, 4, 6), (0, 0.6, 0))
    reds = [light(studio.draw(live, 0.5, camera.orbited(turn * math.tau / 12)))[..., 0].sum() for turn in range(12)]
    assert min(reds) > 0.75 * max(reds) > 0


def test_one_step_serves_two_views(studio):
    renderer, live = studio.renderer, staged(EVERY_KIND, target=(2, 2, 0), seconds=1)
    views = [(CAMERA, SIZE), (CAMERA.orbited(1.5), (120, 120)), (CAMERA.orbited(3), SIZE)]
    alone = [studio.draw(live, 0.3, *view) for view in views]
    targets = [Offscreen(renderer, size) for _, size in views]
    renderer.step(live, 0.3, CAMERA.position)
    for (camera, _), target in zip(views, targets, strict=True):
        renderer.draw(camera, target.target)
    assert all(psnr(target.read(), picture) >= SAME for target, picture in zip(targets, alone, strict=True))
    assert psnr(alone[0], alone[2]) < DIFFERENT


def test_the_same_frame_drawn_afresh_is_equal_to_the_last_bit(studio):
    show = Show()
    for seed in range(6):
        show.room.play("projectile", "fire", source=(-3, 1, 0), target=(0, 1, 0), seed=seed, charge=0, speed=12)
    frames = [studio.draw(show.run(0.6).recorded(), 0.6) for _ in range(4)]
    assert min(routed(studio)) > 10
    assert all(np.array_equal(frame, frames[0]) for frame in frames)


def test_a_card_lying_on_the_floor_shows(studio):
    @recipe()
    async def mat(fx):
        fx.spawn(Look(Card("ring", floor=True, axis="up", size=2, life=2, rough=0)), fx.source)

    show = Show(mat)
    show.room.play("mat")
    assert studio.draw(show.run(0.2).recorded(), 0.2)[..., :3].max() > 100

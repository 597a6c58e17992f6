"""Loaded models stand in for the built-in actors."""

import math

import pytest

from emberwire.client.render import Camera, read_model, wardrobe
from emberwire.protocol.checks import BadInput
from emberwire.protocol.layers import Coat, Light, Limb
from emberwire.server import Look
from support.models import BLUE, GREEN, RED, YELLOW, banner, block, saved, totem, where
from support.pictures import SIZE, Show, Studio, centroid, showing

SIDE = Camera((0, 1, 12), (0, 1, 0), 20)
TO_CAMERA = -math.pi / 2


@pytest.fixture(scope="module")
def own_studio(device):
    return Studio(device)


@pytest.fixture
def studio(own_studio):
    """Not the shared one, since models stay loaded."""
    own_studio.renderer.transparent = False
    own_studio.renderer.unload_models()
    return own_studio


def cast(*layers, source=(-9, 1, 0), **traits):
    """A knight at the origin, and `layers` from `source` to it."""
    show = Show(showing("subject", Look(*layers or [Limb("fist")])))
    hero = show.room.anchor("hero", (0, traits.get("height", 1.8) / 2, 0), actor="knight", **traits)
    show.room.play("subject", source=source, target=hero)
    return show.run(0).joined()


def lineup():
    show = Show()
    for x, (name, kind) in enumerate({"a": "mage", "b": "brute", "c": "brute"}.items()):
        show.room.anchor(name, (2 * x - 2, 0.9, 0), actor=kind)
    return show.run(0).joined()


def shows(picture, color, point):
    x, y = SIDE.project(point, SIZE)
    return where(picture, color)[int(y), int(x)]


@pytest.mark.parametrize("name", ["totem.glb", "totem.gltf"])
@pytest.mark.parametrize("height", [1.0, 2.6])
def test_a_model_stands_on_the_floor_as_tall_as_its_anchor(studio, tmp_path, name, height):
    studio.renderer.load_model(saved(totem(), tmp_path / name))
    picture = studio.draw(cast(height=height), 0.1, SIDE)
    crown, feet = (SIDE.project((0, y, 0), SIZE)[1] for y in (height, 0))
    assert where(picture, GREEN).nonzero()[0].min() == pytest.approx(crown, abs=3.5)
    assert where(picture, RED).nonzero()[0].max() == pytest.approx(feet, abs=3.5)


@pytest.mark.parametrize(("facing", "side"), [(0, 1), (math.pi, -1)])
def test_a_model_faces_the_way_of_its_anchor(studio, tmp_path, facing, side):
    studio.renderer.load_model(saved(totem(), tmp_path / "totem.glb"))
    picture = studio.draw(cast(facing=facing), 0.1, SIDE)
    assert side * (centroid(where(picture, BLUE))[0] - centroid(where(picture, GREEN))[0]) > 8


@pytest.mark.parametrize("name", ["banner.glb", "banner.gltf"])
def test_a_texture_is_the_right_way_round(studio, tmp_path, name):
    studio.renderer.load_model(saved(banner([[GREEN]]), tmp_path / "other.glb"), "mage")
    studio.renderer.load_model(saved(banner(), tmp_path / name))
    picture = studio.draw(cast(facing=TO_CAMERA), 0.1, SIDE)
    for color, x, y in ((RED, -1, 1.35), (GREEN, 1, 1.35), (BLUE, -1, 0.45), (YELLOW, 1, 0.45)):
        assert shows(picture, color, (0.45 * x, y, 0))


@pytest.mark.parametrize(("mode", "solid"), [("OPAQUE", True), ("MASK", False)])
def test_clear_texels_are_holes_only_in_a_material_that_says_so(studio, tmp_path, mode, solid):
    studio.renderer.load_model(saved(banner([[RED, (255, 0, 0, 0)]], alphaMode=mode), tmp_path / "banner.glb"))
    picture = studio.draw(cast(facing=TO_CAMERA), 0.1, SIDE)
    assert shows(picture, RED, (-0.45, 1, 0))
    assert shows(picture, RED, (0.45, 1, 0)) == solid


def test_a_name_beats_a_kind_and_all_models_share_one_draw_and_no_new_pipeline(studio, tmp_path):
    renderer, live = studio.renderer, lineup()
    studio.draw(live, 0.1, SIDE)
    plain_draws = renderer.draw_calls
    for name, color in ((" C", BLUE), ("brute", GREEN), ("*", RED)):
        renderer.load_model(saved(block((1, 3, 1), color), tmp_path / "block.glb"), name)
    picture = studio.draw(live, 0.1, SIDE)
    assert all(shows(picture, color, (x, 1, 0)) for x, color in ((-2, RED), (0, GREEN), (2, BLUE)))
    assert (renderer.draw_calls, renderer.pipelines_after_prewarm) == (plain_draws + 1, 0)


def test_actors_past_the_triangle_limit_keep_their_figures_and_are_counted(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(wardrobe, "MAX_DRAWN_TRIANGLES", 24)
    studio.renderer.load_model(saved(block((1, 3, 1)), tmp_path / "block.glb"))
    picture = studio.draw(lineup(), 0.1, SIDE)
    assert [shows(picture, RED, (x, 1.3, 0)) for x in (-2, 0, 2)] == [True, True, False]
    assert studio.renderer.counters().dropped_instances == 1


def test_a_model_that_does_not_fit_leaves_the_others_as_they_were(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(wardrobe, "MAX_MODEL_TRIANGLES", 20)
    studio.renderer.load_model(saved(block(), tmp_path / "block.glb"))
    with pytest.raises(BadInput, match="20 triangles"):
        studio.renderer.load_model(read_model(tmp_path / "block.glb"), "hero")
    assert shows(studio.draw(cast(), 0.1, SIDE), RED, (0, 1, 0))


def test_a_model_flinches_with_its_head_more_than_its_feet(studio, tmp_path):
    studio.renderer.load_model(saved(totem(), tmp_path / "totem.glb"))
    still, struck = (
        studio.draw(cast(Limb("flinch", site="target", axis="forward", glow=glow)), 0.08, SIDE) for glow in (0, 1)
    )
    head, trunk = (centroid(where(struck, color))[0] - centroid(where(still, color))[0] for color in (GREEN, RED))
    assert head > trunk + 5 > 10


def test_a_model_takes_the_light_of_effects(studio, tmp_path):
    studio.renderer.load_model(saved(totem(), tmp_path / "totem.glb"))
    dark, lit = (studio.draw(cast(Light(size=6, glow=glow), source=(0, 1, 1.5)), 0.1, SIDE) for glow in (0, 20))
    assert lit[where(dark, RED)][:, 0].mean() > dark[where(dark, RED)][:, 0].mean() + 15


def test_a_model_dissolves(studio, tmp_path):
    studio.renderer.load_model(saved(banner([[RED]]), tmp_path / "banner.glb"))
    show = Show(showing("subject", Look(Coat("dissolve", held=True, travel=1, glow=0))))
    hero = show.room.anchor("hero", (0, 0.9, 0), actor="knight", facing=TO_CAMERA)
    show.room.play("subject", source=hero, target=(0, 2.7, 0))
    whole, part, none = (where(studio.draw(show.run(0).joined(), time, SIDE), RED).sum() for time in (0, 0.6, 1))
    assert whole * 0.9 > part > none == 0


def test_a_transparent_picture_has_no_model_in_it(studio, tmp_path):
    studio.renderer.load_model(saved(block(), tmp_path / "block.glb"))
    studio.renderer.transparent = True
    assert not studio.draw(cast(), 1, SIDE).any()

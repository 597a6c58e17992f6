"""Every recipe and element, drawn."""

import itertools

import numpy as np
import pytest

from emberwire.cli.gallery import clipped_white
from emberwire.cli.preview import Preview
from emberwire.server import builtin_catalogue
from emberwire.shaders.layouts import INSTANCE
from support.pictures import against_golden

CATALOGUE = builtin_catalogue()
SMALL = 192, 108
# Between them, these draw with every family of layers.
GOLDEN_RECIPES = "meteor", "cross", "monoliths", "tether", "freeze", "campfire"
UNCHANGED = 36  # Decibels. It leaves room for another version of the software adapter.


def at_its_moment(studio, preview, size=SMALL):
    return studio.draw(preview.live_at(preview.moment), preview.moment, preview.camera(16 / 9), size)


@pytest.mark.parametrize("name", CATALOGUE.recipes)
def test_a_recipe_shows_something_finite_and_leaves_nothing_once_stopped(studio, name):
    preview = Preview(CATALOGUE, name, None)
    studio.renderer.transparent = False
    picture = at_its_moment(studio, preview)
    counters = studio.renderer.counters()
    instances = studio.read("instances", INSTANCE.dtype, count=counters.instances)
    floats = [field for field, kind in INSTANCE.fields.items() if kind.startswith("f")]
    assert all(np.isfinite(instances[field]).all() for field in floats)
    particles = studio.particles()
    assert np.isfinite(particles["position"]).all()
    assert (counters.dropped_particles, counters.dropped_instances) == (0, 0)
    assert clipped_white(picture) < 0.005

    preview.play.stop()
    later = preview.moment + 10
    bare_stage = studio.draw(preview.live_at(later), later, preview.camera(16 / 9), SMALL)
    assert studio.renderer.counters().instances == 0
    assert (np.abs(picture.astype(int) - bare_stage).max(axis=2) > 40).mean() > 0.004
    assert studio.renderer.pipelines_after_prewarm == 0


@pytest.mark.parametrize("name", ["projectile", "explosion", "slash"])
def test_no_two_elements_differ_only_in_hue_and_none_clips_to_white(studio, name):
    shapes = {}
    for element in CATALOGUE.elements:
        preview = Preview(CATALOGUE, name, element)
        peak = preview.hit_times[-1] + 0.1
        assert clipped_white(studio.draw(preview.live_at(peak), peak, preview.camera(16 / 9), SMALL)) < 0.005
        later = peak + 0.2
        shapes[element] = studio.draw(preview.live_at(later), later, preview.camera(16 / 9), SMALL)[..., 3].ravel()
    for first, second in itertools.combinations(shapes, 2):
        assert np.corrcoef(shapes[first], shapes[second])[0, 1] < 0.97, (first, second)


@pytest.mark.parametrize("name", [name for name, each in CATALOGUE.recipes.items() if each.kind == "move"])
def test_particle_counts_grow_no_faster_than_scale(studio, name):
    def slots(scale):
        preview = Preview(CATALOGUE, name, None, scale=scale)
        studio.renderer.step(preview.live_at(preview.moment), preview.moment)
        return studio.renderer.counters()

    half, whole, double = map(slots, (0.5, 1, 2))
    rounding = 2 * whole.instances
    assert half.particles <= whole.particles <= double.particles
    assert whole.particles <= 2 * half.particles + rounding
    assert double.particles <= 2 * whole.particles + rounding


@pytest.mark.parametrize("name", GOLDEN_RECIPES)
def test_it_matches_its_golden_image(studio, name):
    studio.renderer.transparent = False
    assert against_golden(at_its_moment(studio, Preview(CATALOGUE, name, None), (320, 180)), name) >= UNCHANGED

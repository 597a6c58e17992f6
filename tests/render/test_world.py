"""The world systems together."""

import numpy as np

from emberwire.client.render import Camera
from emberwire.protocol.quality import TIERS
from support.pictures import DIFFERENT, Show, psnr

CAMERA = Camera((0, 5, 16), (0, 4, 0), 55)


def everything():
    show = Show()
    show.room.play("sky", preset="wired", clouds=0.5)
    show.room.play("ocean")
    show.room.play("crowd", count=3000, wave=1)
    show.room.play("swarm", target=(0, 5, 0), count=16_384)
    show.room.play("field", target=(2, 5, 0), swirl=30)
    show.room.play("campfire", target=(-3, 1, 6))
    return show


def test_a_pause_freezes_them_all_and_they_carry_on_after_it(studio):
    studio.renderer.transparent = False
    show = everything().run(2)
    show.room.pause()
    show.run(3)
    show.room.resume()
    show.run(3.6)
    _, first, second, third, later = (studio.draw(*frame, CAMERA) for frame in show.watched([1.98, 2.1, 2.2, 2.9, 3.4]))
    assert np.array_equal(first, second)
    assert np.array_equal(first, third)
    assert psnr(first, later) < DIFFERENT


def test_they_fit_the_draw_budget_and_make_no_pipeline_at_any_tier(studio):
    studio.renderer.transparent = False
    show = everything()
    show.room.play("finale", source=(-3, 1, 0), target=(3, 1, 0))
    live = show.run(2.4).joined()
    for studio.renderer.tier in TIERS.values():
        studio.draw(live, 2.4, CAMERA)
        assert studio.renderer.draw_calls <= 32
    assert studio.renderer.pipelines <= 32
    assert studio.renderer.pipelines_after_prewarm == 0

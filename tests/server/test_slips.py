"""The slips that people make when they first write a recipe."""

import pytest

from emberwire.server import Card, End, Look, Room, builtin_catalogue, recipe

TOO_FADED = Look(Card("ring"), Card("ring", fade=2))


async def hits_too_soon(fx):
    fx.wait(1)
    fx.hit(fx.target)


async def ends_too_soon(fx):
    fx.wait(1)


async def waits_once(fx):
    fx.wait(1)
    await fx.wait(2)


async def lands_nowhere(fx):
    fx.impact(fx.missile(fx.source, fx.target, speed=5))


async def spawns_a_bad_look(fx):
    fx.spawn(TOO_FADED, fx.source)


@pytest.mark.parametrize(
    ("timeline", "complaint"),
    [
        (hits_too_soon, "`await` is missing before fx.wait(1)"),
        (ends_too_soon, "`await` is missing before fx.wait(1)"),
        (waits_once, "`await` is missing before fx.wait(1)"),
        (lands_nowhere, "is an `await` missing before missile()"),
        (spawns_a_bad_look, "test_slips.py:7: layer 2: Card fade must be a number from 0 to 1"),
    ],
)
def test_a_slip_ends_the_play_before_any_hit_and_the_log_names_it(timeline, complaint, caplog):
    play = Room(catalogue=builtin_catalogue().add(recipe()(timeline))).play(timeline.__name__)
    assert play.history[1:] == [End(play.handle, 0, "error", play.end.error)]
    assert complaint in caplog.text
    assert complaint in play.end.error

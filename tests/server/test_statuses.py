"""What every built-in status promises, whatever its tuning."""

import numpy as np
import pytest

from emberwire.protocol.looks import LAYER
from emberwire.protocol.records import KEY, SPAWN
from emberwire.server import Palette, Phase, Room, builtin_catalogue
from support.rooms import drained, hits, sent, size, tick

CATALOGUE = builtin_catalogue()
STATUSES = [name for name, each in CATALOGUE.recipes.items() if each.kind == "status"]
LASTING = [name for name in STATUSES if name != "appear"]
FILLING = "freeze", "petrify", "dissolve", "appear"

every_status = pytest.mark.parametrize("name", STATUSES)
lasting = pytest.mark.parametrize("name", LASTING)
filling = pytest.mark.parametrize("name", FILLING)


def worn(name, element=None, body=None, **options):
    room = Room(catalogue=CATALOGUE, scatter=0)
    return room.play(name, element, target=room.anchor("orc", (3, 0.9, 0), **body or {}), **options)


def full_times(play):
    return [event.time for event in play.history if isinstance(event, Phase) and event.name == "full"]


def test_the_catalogue_has_them_all():
    assert " ".join(STATUSES) == "burn freeze shock poison petrify dissolve appear bless curse shield stun"


@lasting
def test_it_lasts_until_stopped_whatever_the_seed_and_deals_no_hits(name):
    play = worn(name, seed=5)
    play.room.advance(10_000)
    assert play.end is None
    play.stop()
    assert play.end.reason == "stopped"
    assert not hits(play)


@every_status
@pytest.mark.parametrize("duration", [0.25, 3600])
def test_a_duration_ends_it_even_if_it_never_fills(name, duration):
    play = worn(name, duration=duration, progress=0.5)
    play.room.advance(4000)
    assert (play.end.reason, play.end.time) == ("finished", pytest.approx(duration))


@lasting
def test_it_sends_nothing_while_nobody_changes_it_and_leaves_nothing_behind(name):
    play = worn(name)
    room = play.room
    tick(room, 5)
    assert not any(any(tick(room, wall).values()) for wall in (6, 60, 600))
    play.stop()
    for wall in (601, 620, 640):
        tick(room, wall)
    assert not len(room.live[SPAWN])


@every_status
def test_it_costs_few_bytes(name):
    play = worn(name)
    tick(play.room, 0.5)
    assert size(play.room.live) < 400


@every_status
def test_it_follows_its_anchor_at_no_cost_but_the_anchor_s(name):
    play = worn(name, progress=0.5)
    room, spawns = play.room, sent(play.room, SPAWN)
    assert {*spawns["source_anchor"], *spawns["target_anchor"]} == {room.anchors["orc"].number}
    room.advance(1)
    room.anchor("orc", (9, 0.9, 0))
    assert {table for table, data in tick(room, 1.1).items() if data} == {KEY}


@every_status
def test_it_ends_with_its_anchor(name):
    play = worn(name)
    play.room.anchors["orc"].remove()
    assert play.end.reason == "stopped"


@every_status
@pytest.mark.parametrize(("radius", "height"), [(0.01, 0.01), (100, 0.01), (0.01, 100), (100, 100)])
@pytest.mark.parametrize("scale", [0.05, 20])
def test_it_fits_any_body(name, radius, height, scale):
    play = worn(name, body={"radius": radius, "height": height}, scale=scale, duration=3)
    if CATALOGUE.recipes[name].strikable:
        play.impact((3, 0.9, 0))
    play.room.advance(4)
    assert play.end.reason == "finished"


@every_status
def test_an_element_changes_only_its_colours(name):
    def layers(element):
        play = worn(name, element)
        play.room.advance(3)
        return [play.room.live.definitions[number].layers for number in sent(play.room, SPAWN)["look"]]

    def drawing(packed):
        rows = LAYER.read(b"".join(packed))
        return tuple(rows[field].tobytes() for field in LAYER.fields if field not in Palette._fields)

    looks = [layers(element) for element in CATALOGUE.elements]
    assert len({b"".join(each) for each in looks}) == len(looks)
    assert len({drawing(each) for each in looks}) == 1


@filling
@pytest.mark.parametrize("seconds", [0, 2.5])
def test_it_fills_by_itself(name, seconds):
    play = worn(name, seconds=seconds)
    play.room.advance(10)
    assert full_times(play) == [pytest.approx(seconds)]


@filling
def test_given_progress_it_waits_for_the_game(name):
    play = worn(name, progress=0)
    play.room.advance(10)
    assert (full_times(play), play.end) == ([], None)
    play.set(progress=1, seconds=2)
    play.room.advance(20)
    assert full_times(play) == [pytest.approx(12)]


def test_a_thawed_body_can_freeze_again():
    play = worn("freeze", seconds=1)
    for wall, progress in ((2, 0.2), (4, 1)):
        play.room.advance(wall)
        play.set(progress=progress, seconds=1)
    play.room.advance(10)
    assert full_times(play) == pytest.approx([1, 5])


def test_appear_ends_when_the_body_is_whole():
    play = worn("appear", seconds=2)
    play.room.advance(10)
    assert (play.end.reason, play.end.time) == ("finished", pytest.approx(2))


def test_statuses_stack_and_end_separately():
    room = Room(catalogue=CATALOGUE)
    orc = room.anchor("orc", (0, 0.9, 0))
    first, *rest = (room.play(name, target=orc) for name in [*LASTING, "burn"])
    room.advance(3)
    first.stop()
    room.advance(30)
    assert first.end
    assert not any(play.end for play in rest)


def test_a_shield_ripples_toward_each_blow():
    play = worn("shield")
    play.room.drain()
    play.impact((3, 0.9, 40))
    play.impact((2.5, 0.9, 0))
    play.room.advance(0.1)
    ripples = drained(play.room, SPAWN)
    assert np.allclose(ripples["target"] - ripples["source"], [(0, 0, 1), (-1, 0, 0)], atol=1e-3)
    assert play.end is None


def test_a_shield_grows_to_clear_a_wide_body():
    slim, wide = (sent(worn("shield", body={"radius": radius}).room, SPAWN)["scale"][0] for radius in (0.4, 2))
    assert wide > 2 * slim

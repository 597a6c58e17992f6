import math
import random

import numpy as np
import pytest

from emberwire.protocol.live import LiveSet, merge, needed_definitions
from emberwire.protocol.records import BODY, CLOCK, HISTORY, HIT, HOLD, KEY, MAX_LAG, PHASE, PLAY, RAMP, SPAWN
from support.rooms import MOVES, joined, make_room, seen_at, size, tick

DAY = 86_400.0
STEP = 0.25


class Brawl:
    """A game that does a bit of everything, and a viewer that has seen it all and forgets nothing."""

    def __init__(self, seed, start=0.0):
        self.room, self.everything = make_room(scatter=seed), LiveSet()
        self.room.advance(start)
        self._random = random.Random(seed)

    def step(self):
        room, chance = self.room, self._random
        name = chance.choice("abcd")
        if name not in room.anchors:
            room.anchor(name, self._point(), actor=chance.choice(["none", "mage"]))
        plays, late = list(room.plays.values()), room.time - chance.choice([0, 0, 1.9])
        match chance.randrange(12):
            case 0 | 1:
                room.play(chance.choice(MOVES), source=self._point(), target=name, seed=chance.randrange(99), at=late)
            case 2 if len(plays) < 8:
                room.play(chance.choice(["torch", "triple"]), target=name, at=late)
            case 3 if plays:
                chance.choice(plays).stop()
            case 4 | 5 if plays:
                chance.choice(plays).set(intensity=chance.random(), seconds=chance.choice([0, 1, 10]))
            case 6 | 7 | 8:
                room.anchor(name, self._point(), teleport=chance.random() < 0.2)
            case 9 if chance.random() < 0.3:
                room.remove_anchor(name)
            case 10:
                room.set_clock(paused=chance.random() < 0.2, speed=chance.choice([0.5, 1, 2]))
        commands = tick(room, room.wall + STEP)
        self.everything.define(room.live.definitions)
        self.everything.apply(commands)
        return commands

    def _point(self):
        return self._random.uniform(-9, 9), 1, self._random.uniform(-9, 9)


def ramp_at(ramps, time):
    started = ramps[ramps["time"] <= time]
    return started[-1].tolist() if len(started) else None


def picture(live, wall):
    """All that a frame at `wall` can read from `live`."""
    now, stops = live.room_time(wall), live.stop_times()
    past = now - np.array([0, 0.1, 1, 3, HISTORY - 1e-6])
    showing = live.vanish_times(stops).max(axis=1) > now + 1e-6
    spawns = []
    for spawn, stop in zip(live[SPAWN][showing], stops[showing], strict=True):
        play, holds, ramps = (live[table][live[table]["play"] == spawn["play"]] for table in (PLAY, HOLD, RAMP))
        times = np.maximum(past, spawn["time"])
        anchors = {spawn["source_anchor"], spawn["target_anchor"]} - {0}
        paths = [seen_at(live, anchor, time) for anchor in anchors for time in times]
        spawns.append(
            (spawn.tobytes(), stop, play.tobytes(), holds.tobytes(), [ramp_at(ramps, t) for t in times], paths)
        )
    bodies = {body["anchor"]: body for body in live[BODY] if body["time"] <= now}
    actors = [
        (body.tobytes(), seen_at(live, number, now)) for number, body in sorted(bodies.items()) if body["present"]
    ]
    return now, spawns, actors


@pytest.mark.parametrize(("seed", "start"), [(1, 0), (2, 0), (3, 0), (4, 60 * DAY)])
def test_pruning_never_changes_what_can_show(seed, start):
    brawl = Brawl(seed, start)
    for step in range(400):
        brawl.step()
        if step % 8 == 7:
            for wall in (brawl.room.wall - MAX_LAG, brawl.room.wall):
                assert picture(brawl.room.live, wall) == picture(brawl.everything, wall)
    assert size(brawl.room.live) < size(brawl.everything) / 3


@pytest.mark.parametrize("seed", [5, 6])
def test_a_snapshot_and_the_stream_after_it_equal_the_whole_stream(seed):
    brawl, viewers = Brawl(seed), []
    for step in range(300):
        commands = brawl.step()
        for viewer in viewers:
            viewer.define(brawl.room.live.definitions)
            viewer.apply(commands)
        if step % 20 == 19:
            viewers = [*viewers[-3:], joined(brawl.room)]
            whole = picture(brawl.everything, brawl.room.wall)
            assert all(picture(viewer, brawl.room.wall) == whole for viewer in viewers)


def test_a_busy_room_does_not_grow():
    brawl, sizes = Brawl(7), []
    for _ in range(3000):
        brawl.step()
        sizes.append(size(brawl.room.live))
    assert np.mean(sizes[2000:]) < 1.5 * np.mean(sizes[100:1000])


def test_nothing_is_left_once_all_has_faded():
    brawl = Brawl(8)
    for _ in range(200):
        brawl.step()
    room = brawl.room
    room.set_clock(paused=False, speed=1)
    for name in list(room.anchors):
        room.remove_anchor(name)
    tick(room, room.wall + 100)
    assert {table: len(data) // table.size for table, data in room.live.snapshot().items()} == {CLOCK: 1}


def test_a_paused_room_does_not_grow_while_the_game_moves_and_ramps():
    room = make_room()
    orc = room.anchor("orc", (0, 0, 0))
    play = room.play("torch", target=orc)
    room.pause()
    sizes = []
    for second in range(1, 100):
        orc.move((second, 0, 0))
        play.set(intensity=second / 100)
        tick(room, second)
        sizes.append(size(room.live))
    assert sizes[-1] == sizes[5]
    assert seen_at(room.live, orc.number, room.time) == (99, 0, 0)


def test_a_paused_room_keeps_what_was_showing():
    room = make_room()
    room.play("triple")
    room.advance(1.1)
    room.pause()
    tick(room, DAY)
    assert len(room.live[SPAWN]) == 1


def test_a_sixty_day_old_loop_keeps_its_colour_and_place():
    room = make_room()
    orc = room.anchor("orc", (1, 2, 3))
    play = room.play("torch", target=orc, intensity=2)
    tick(room, 5)
    play.set(intensity=3)
    tick(room, 60 * DAY)
    viewer = joined(room)
    assert (len(viewer[SPAWN]), viewer[RAMP]["goal"].tolist(), len(viewer[KEY])) == (1, [3], 1)
    assert seen_at(viewer, orc.number, room.time) == (1, 2, 3)


def test_hit_stop_delays_the_forgetting_of_a_spawn():
    room = make_room()
    room.play("triple", hold=1)
    tick(room, 1)
    assert room.live.vanish_times(room.live.stop_times()).max() == pytest.approx(1 + 0.5 + 1)


def test_a_stream_shows_until_its_stop_plus_its_particles_life():
    room = make_room()
    play = room.play("torch")
    tick(room, 10)
    assert room.live.vanish_times(room.live.stop_times()).max() == math.inf
    play.stop()
    room.drain()
    assert room.live.vanish_times(room.live.stop_times()).max() == 11


def test_tidying_spares_what_undrained_commands_need():
    room = make_room()
    orc = room.anchor("orc", (1, 2, 3))
    room.play("triple", target=orc, gap=2)
    tick(room, 2)
    room.advance(30)
    room.tidy()
    room.drain()
    assert seen_at(room.live, orc.number, 4) == (1, 2, 3)


def test_a_snapshot_holds_no_hits_or_phases():
    room = make_room()
    room.play("projectile", target=(3, 0, 0))
    room.advance(5)
    assert {HIT, PHASE} <= room.drain().keys()
    assert not {HIT, PHASE} & room.live.snapshot().keys()


def test_a_copy_is_left_alone_by_later_commands_and_pruning():
    room = make_room()
    room.play("triple")
    tick(room, 1)
    twin, before = room.live.copy(), room.live.snapshot()
    room.play("torch")
    tick(room, 50)
    assert twin.snapshot() == before != room.live.snapshot()


def test_merged_batches_equal_the_batches_in_turn():
    brawl, merged = Brawl(9), LiveSet()
    merged.apply(merge([brawl.step() for _ in range(60)]))
    assert merged.snapshot() == brawl.everything.snapshot()


def test_commands_need_exactly_the_definitions_that_they_made():
    room = make_room()
    room.play("projectile", target=(3, 0, 0))
    room.advance(5)
    assert needed_definitions(room.drain()) == room.live.definitions.keys()

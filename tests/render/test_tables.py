"""The rows that the host writes for the GPU, checked without one."""

import math

import numpy as np
import pytest

from emberwire.client.render.tables import Tables
from emberwire.server import Look, Particles, builtin_catalogue, recipe
from emberwire.shaders.layouts import NEVER, NONE, Pools
from support.pictures import LAG, Show, frame_times, showing

HERE = 0, 0, 0
TORCH = Look(Particles("spark", rate=10, life=2))


def duel(until):
    """Every built-in recipe in turn, some stopped and some ramped, between two actors who keep moving."""
    show, names = Show(), list(builtin_catalogue().recipes)

    def each_tick(wall):
        hero = show.room.anchor("hero", (math.sin(wall), 1, 0), facing=wall, actor="mage")
        foe = show.room.anchor("foe", (5, 1, math.cos(wall)), actor="brute")
        if show.room.plays and round(wall * 30) % 11 == 0:
            oldest, *_, newest = *show.room.plays.values(), show.room.play("heal", target=hero)
            oldest.stop()
            newest.set(density=0.5, seconds=1)
            newest.set(intensity=2)
        if len(show.room.plays) < 4:
            show.room.play(names[show.room.plays_started % len(names)], source=hero, target=foe, color="red")

    return show.run(until, each_tick)


def meaning(tables):
    """What the shaders would find for each spawn, wherever in the tables it lies."""

    def keys(span):
        rows = tables.keys.rows[span[0] : span[0] + span[1]]
        rows = rows[rows["time"] < NEVER]
        return np.column_stack([rows["value"], rows["time"], rows["channel"]])

    def path(row, end):
        points = keys(row[f"{end}_keys"]) if row[f"{end}_keys"][1] else np.zeros((1, 6))
        points[:, :3] += row["origin"] + row[end]
        return points

    plain = "ground", "start", "duration", "layers", "skipped", "released", "stopped", "scale", "bend", "roll"
    return {
        (int(row["seed"]), float(row["start"])): np.concatenate(
            [
                *(row[field] for field in plain),
                path(row, "source"),
                path(row, "aim"),
                keys(row["holds"]),
                keys(row["ramps"]),
            ],
            axis=None,
        )
        for row in tables.spawns
    }


def followed(show, times, lag=lambda wall: LAG):
    """For each frame: its live set and time, the tables that serve it, and whether they were extended."""
    tables = None
    for live, time in show.watched(times, lag):
        extended = bool(tables) and tables.cover(live, time, HERE) and tables.extend(live, time)
        tables = tables if extended else Tables(live, time, HERE, Pools(), tables)
        tables.simulated_until = time
        yield live, time, tables, extended


def test_extended_tables_say_what_new_ones_would():
    for live, time, tables, _ in followed(duel(6), frame_times(15, 5.9)):
        fresh = Tables(live, time, HERE, Pools())
        found, wanted = meaning(tables), meaning(fresh)
        assert [spawn for spawn in found if spawn in wanted] == list(wanted)
        assert all(np.allclose(found[spawn], wanted[spawn], atol=1e-4) for spawn in wanted)
        assert all(until >= least - 1e-4 for until, least in zip(tables.busy_until, fresh.busy_until, strict=True))


def test_most_batches_of_a_fight_only_extend_the_tables():
    assert np.mean([extended for *_, extended in followed(duel(6), frame_times(30, 5.9))]) > 0.9


@pytest.mark.parametrize(("lag", "resumed"), [(LAG, [True, True]), (-0.2, [False, True])], ids=["prompt", "late"])
def test_only_a_spawn_whose_past_has_changed_is_simulated_again(lag, resumed):
    show = Show(showing("torch", TORCH))
    hero = show.room.anchor("hero", HERE)
    for source in (hero, (1, 0, 0)):
        show.room.play("torch", source=source)
    show.run(10, lambda wall: hero.move((wall, 0, 0)))
    frames = followed(show, frame_times(10, 9.9, 1), lambda wall: lag)
    next(frames)
    assert all((tables.spawns["previous"] != NONE).tolist() == resumed for _, _, tables, _ in frames)


@recipe("loop")
async def jolt(fx):
    """A torch with one hit-stop, that ends a little after it."""
    fx.spawn(TORCH, fx.source)
    await fx.wait(1)
    fx.hit(fx.source, hitstop=0.2)
    await fx.wait(0.5)


@pytest.mark.parametrize(("lag", "restarts"), [(LAG, 0), (-0.2, 2)], ids=["prompt", "late"])
def test_a_hit_stop_or_a_stop_restarts_its_play_only_if_it_comes_late(lag, restarts):
    show = Show(jolt)
    show.room.play("jolt")
    frames = followed(show.run(3), frame_times(30, 2.5, 0.5), lambda wall: lag)
    next(frames)
    assert sum(tables.spawns["previous"][0] == NONE for _, _, tables, _ in frames) == restarts

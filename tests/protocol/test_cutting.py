"""`cut`. tests/render/test_recorded_pictures.py compares the pictures at a cut's ends."""

import errno

import numpy as np
import pytest

from emberwire.protocol.checks import BadInput
from emberwire.protocol.live import merge
from emberwire.protocol.recording import Recording, Tape, Writer, cut
from emberwire.protocol.records import CLOCK, HOLD, KEY, PLAY, SHOT, SPAWN
from support.forgeries import stream_of, with_gap
from support.recordings import TICK, eventful, pictured, recorded


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    with Recording(recorded(tmp_path_factory.mktemp("whole") / "whole.ember", 34, eventful)) as recording:
        yield recording


def opened_cut(recording, path, *span):
    cut(recording, path, *span)
    return Recording(path)


def timed(cues, shift=0.0):
    return [(cue.name, cue.handle, round(cue.time + shift, 4)) for cue in cues]


@pytest.mark.parametrize(("start", "end"), [(0, 34), (3.333, 6.1), (5, 29.9), (16.1, 18.3), (20.2, 20.3), (31, None)])
def test_a_cut_has_the_duration_cues_and_markers_of_its_span(whole, tmp_path, start, end):
    with opened_cut(whole, tmp_path / "cut.ember", start, end) as part:
        end = end or whole.duration
        assert (part.duration, part.room) == (round(end - start, 3), "arena")
        inside = [cue for cue in whole.cues() if start <= cue.time <= end]
        assert timed((cue for cue in part.cues() if cue.time >= 0), start) == timed(inside)
        over = {cue.handle for cue in whole.cues() if cue.name == "end" and cue.time < start}
        under_way = [play for play in whole.plays() if play.time < start and play.handle not in over]
        assert [cue.handle for cue in part.cues() if cue.time < 0] == [play.handle for play in under_way]
        assert [time + start for time, _ in part.markers] == pytest.approx(
            [time for time, _ in whole.markers if start <= time <= end]
        )
        assert part.losses == []


def test_markers_at_its_very_ends_are_kept(tmp_path):
    path = recorded(tmp_path / "a.ember", 11.5, lambda room, tick: room.mark(f"tick {tick}"))
    with Recording(path) as recording:
        times = [marker.time for marker in recording.markers]
        for tick in (*range(20, 29), *range(305, 330)):  # Across the end of a stretch, and a snapshot.
            with opened_cut(recording, tmp_path / f"{tick}.ember", times[tick], times[tick + 1]) as part:
                assert [name for _, name in part.markers] == [f"tick {tick}", f"tick {tick + 1}"]
                assert part.markers[-1].time <= part.duration


def test_a_cut_of_a_cut_is_the_same_as_one_cut(whole, tmp_path):
    with (
        opened_cut(whole, tmp_path / "outer.ember", 3, 30) as outer,
        opened_cut(outer, tmp_path / "twice.ember", 10.5, 20) as twice,
        opened_cut(whole, tmp_path / "once.ember", 13.5, 23) as once,
    ):
        assert (twice.markers, list(twice.cues())) == (once.markers, list(once.cues()))
        for position in (13.5, 18, 23):
            assert pictured(Tape(twice, position)) == pictured(Tape(once, position))


def test_a_gap_stays_a_gap(whole, tmp_path):
    with Recording(with_gap(whole.path, tmp_path / "gapped.ember", 14)) as gapped:
        with opened_cut(gapped, tmp_path / "across.ember", 13, 26) as across:
            assert pictured(Tape(across, 21.5)) == pictured(Tape(whole, 21.5))
            list(across.cues())
            assert len(across.losses) == 1
        with opened_cut(gapped, tmp_path / "within.ember", 16, 20) as within:
            assert within.duration == 4
            assert all(cue.time < 0 for cue in within.cues())


def test_nothing_from_after_its_end_is_in_the_file(tmp_path):
    def game(room, tick):
        room.anchor("orc", (tick * TICK, 1, 0), actor="brute")
        room.direct((0, 2, 9 + tick * TICK), (0, 1, 0))
        if tick == 0:
            room.play("burn", target="orc")
            room.play("meteor", "ice", target=(9, 0, 9), at=4.5)
        if tick == 125:
            room.mark("secret")
            room.anchor("assassin", (1, 1, 1), actor="knight")
            room.play("beam", "thunder", source="assassin", target="orc")
            room.set_ground(np.ones((3, 3)))
            room.plays[1].set(intensity=0.5)
        if tick == 140:
            room.plays[1].stop()
            room.pause()

    with Recording(recorded(tmp_path / "a.ember", 8, game)) as recording:
        before = merge(message.commands for message in stream_of(recording) if message.wall_ms < 4000)
        with opened_cut(recording, tmp_path / "b.ember", 1, 4.01) as part:
            kept = merge(message.commands for message in stream_of(part))
            assert {each for each in part.index.definitions.values() if isinstance(each, str)} == {"burn", "fire"}
    assert kept.keys() - before.keys() == {CLOCK}
    assert CLOCK.read(kept[CLOCK]).tolist() == [(0, 0, 1)]
    for table in kept:
        assert table.read(kept[table])["time"].max() <= 4.01 + {KEY: TICK, SHOT: 0.25}.get(table, 0), table
    assert KEY.read(kept[KEY])["time"].max() > 4.01


def test_spawns_that_a_hit_stop_has_put_off_past_its_end_are_left_out(whole, tmp_path):
    everything = merge(message.commands for message in stream_of(whole))
    holds, spawns = HOLD.read(everything[HOLD]), SPAWN.read(everything[SPAWN])
    hold = next(hold for hold in holds if hold["play"] == 4)
    later = spawns[(spawns["play"] == 4) & (spawns["time"] > hold["time"] + 1e-3)]["time"].min()
    with opened_cut(whole, tmp_path / "a.ember", 0, later + hold["duration"] / 2) as part:
        live = Tape(part, part.last).live
        assert 4 in live[PLAY]["play"]
        assert live[SPAWN]["time"][live[SPAWN]["play"] == 4].max() < later


def test_a_failed_cut_leaves_no_file(whole, tmp_path, monkeypatch):
    def full(writer):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Writer, "finish", full)
    for span, cause in (((0, 5), "No space left"), ((5, 4), "the end must be"), ((99,), "the start must be")):
        with pytest.raises(BadInput, match=cause):
            cut(whole, tmp_path / "a.ember", *span)
        assert not list(tmp_path.iterdir())

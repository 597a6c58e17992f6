"""Whole recordings: writing them, winding them, and what they say happened."""

import math
import random
import threading
from collections import Counter

import pytest
from mcap.reader import make_reader

from emberwire.protocol import messages
from emberwire.protocol.checks import BadInput
from emberwire.protocol.messages import Batch, Define, Snapshot
from emberwire.protocol.recording import Recorder, Recording, Tape, Writer, recorder
from emberwire.protocol.recording.vetting import sound_part
from emberwire.protocol.records import BODY, PLAY
from emberwire.server import Room, builtin_catalogue
from support.forgeries import chunks_of
from support.recordings import TICK, eventful, match, pictured, recorded


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A recording, and the wall time of each event and marker as the game saw it."""
    room, events, marks = Room(scatter=0), [], []
    room.on(lambda event: events.append((event, room.wall)))

    def play(room, tick):
        before = room.plays_started
        eventful(room, tick)
        events.extend((handle, room.wall) for handle in range(before + 1, room.plays_started + 1))
        marks.extend([room.wall] * (tick % 150 == 60))

    with Recording(recorded(tmp_path_factory.mktemp("game") / "game.ember", 34, play, room)) as recording:
        yield recording, events, marks


def test_the_stock_reader_reads_every_message_and_accepts_the_checksums(game):
    path = game[0].path
    with path.open("rb") as file:
        read = list(make_reader(file, validate_crcs=True).iter_messages(log_time_order=False))
    *stream, (_, last_channel, _) = read
    assert last_channel.topic == "index"
    assert [messages.decode(message.data) for _, _, message in stream] == [each for _, _, each in chunks_of(path)]
    assert {type(messages.decode(message.data)) for _, _, message in stream} == {Snapshot, Batch, Define}
    assert stream[-1][2].log_time == 34 * 10**9


def test_a_writer_never_replaces_a_file_or_follows_a_link(tmp_path):
    (tmp_path / "old.ember").write_text("precious")
    (tmp_path / "link.ember").symlink_to(tmp_path / "elsewhere")
    for name in ("old.ember", "link.ember"):
        with pytest.raises(BadInput, match="never replaces a file"):
            Writer(tmp_path / name, "arena")
    assert (tmp_path / "old.ember").read_text() == "precious"
    assert not (tmp_path / "elsewhere").exists()


def test_plays_come_once_each_at_their_times(game):
    recording, events, _ = game
    started = {handle: wall for handle, wall in events if isinstance(handle, int)}
    plays = list(recording.plays())
    assert [play.handle for play in plays] == list(started)
    for play in plays:
        wall = started[play.handle]
        slack = recorder.STRETCH + TICK if 7 <= wall < 12 else 1e-6  # Records in a pause all bear one time.
        assert wall - slack <= play.time <= wall + 1e-6
    assert Counter(play.recipe for play in plays) == {"burn": 1, "projectile": 12, "beam": 11, "meteor": 11}
    assert recording.losses == []


def test_hits_and_markers_agree_with_the_room_through_pauses_and_slow_motion(game):
    recording, events, marks = game
    landed = [(event, wall) for event, wall in events if type(event).__name__ == "Hit"]
    hits = list(recording.hits())
    assert len(hits) == len(landed) > 100
    pairs = zip(sorted(hits, key=lambda hit: hit.handle), sorted(landed, key=lambda each: each[0].handle), strict=True)
    for hit, (event, wall) in pairs:
        assert (hit.handle, hit.role) == (event.handle, event.role)
        assert wall - TICK - 1e-6 <= hit.time <= wall + 1e-6
        assert (*hit.point, hit.power) == pytest.approx((*event.point, event.power), rel=1e-3, abs=1e-3)
    assert recording.markers == [(wall, "Kill") for wall in marks]
    times = [cue.time for cue in recording.cues()]
    assert times == sorted(times)


def test_a_scheduled_play_counts_when_its_time_comes_and_not_otherwise(tmp_path):
    def play(room, tick):
        if tick == 0:
            for at in (12, 5, 500):
                room.play("beam", at=at)
        if tick == 30:
            room.plays[2].stop()
        if tick in (90, 150):
            room.set_clock(paused=tick == 90)
        if tick == 470:
            room.close()

    with Recording(recorded(tmp_path / "a.ember", 16, play)) as recording:
        assert [(play.handle, play.time) for play in recording.plays()] == [(1, pytest.approx(14))]


def test_a_recording_that_joins_late_lists_what_is_under_way_and_not_what_has_ended(tmp_path):
    room = Room()
    room.play("burn"), room.play("projectile", source=(0, 1, 0), target=(6, 1, 0))
    room.advance(1.5)
    room.drain()
    with Recording(recorded(tmp_path / "a.ember", 11, lambda room, tick: None, room)) as recording:
        assert [(play.recipe, play.time) for play in recording.plays()] == [("burn", -1.5)]
        assert recording.duration == 11


def test_seeking_and_winding_give_the_same_records(game):
    recording, chance = game[0], random.Random(0)
    tape, position = Tape(recording, 0), 0
    while (position := position + chance.choice((0.01, 0.2, 0.4, 1.1))) < recording.last:
        assert tape.moved_to(position) is tape
        assert pictured(tape) == pictured(Tape(recording, position)), position
    assert len(tape.live[PLAY]) < 12


def test_a_change_made_in_a_pause_shows_when_it_was_made(tmp_path):
    def play(room, tick):
        if tick == 30:
            room.pause()
        if tick == 150:
            room.anchor("late", (0, 1, 0), actor="mage")

    with Recording(recorded(tmp_path / "a.ember", 8, play)) as recording:
        assert [len(Tape(recording, position).live[BODY]) for position in (4.99, 5)] == [0, 1]


def test_every_built_in_look_passes_the_vetting():
    room, catalogue = Room(), builtin_catalogue()
    for number, name in enumerate(catalogue.recipes):
        element = list(catalogue.elements)[number % len(catalogue.elements)]
        room.play(name, element, source=(0, 1, 0), target=(2, 1, 0))
    room.advance(8)
    room.drain()
    assert len(room.live.definitions) > 100
    assert sound_part(room.live.definitions) == room.live.definitions


class SlowWriter(Writer):
    def __init__(self, path):
        super().__init__(path, "arena")
        self.disk, self.caught_up = threading.Event(), threading.Semaphore(0)

    def add(self, message, definitions):
        assert self.disk.wait(60)
        super().add(message, definitions)
        self.caught_up.release()


@pytest.mark.parametrize("recovers_at", [9, math.inf])
def test_a_stalled_disk_leaves_a_gap_and_never_holds_up_the_room(tmp_path, monkeypatch, recovers_at):
    monkeypatch.setattr(recorder, "MAX_BACKLOG", 16_000)
    room, writer = Room(scatter=0), SlowWriter(tmp_path / "slow.ember")
    taking = Recorder(lambda: writer, room.live, 0)
    for tick in range(14 * 30 + 1):
        room.advance(tick * TICK)
        match(room, tick)
        taking.add(room.drain(), room.live, room.wall)
        if room.wall >= recovers_at:
            writer.disk.set()
            while not taking._queue.empty():
                writer.caught_up.acquire(timeout=0.01)
        if room.wall >= taking.next_due:
            taking.cut(room.live, room.wall)
        room.tidy()
    taking.finish(room.live, 14)
    writer.disk.set()
    taking.wait()
    assert (taking.gaps, taking.problem) == (1, None)

    monkeypatch.undo()
    with Recording(writer.path) as gapped, Recording(recorded(tmp_path / "whole.ember", 14, match)) as whole:
        handles = [play.handle for play in gapped.plays()]
        assert len(handles) == len(set(handles)) < len(list(whole.plays()))
        assert gapped.duration == 14
        (loss,) = gapped.losses
        assert "is damaged or missing" in loss
        for position in (0.5, 14, *[11] * (recovers_at < 11)):
            assert pictured(Tape(gapped, position)) == pictured(Tape(whole, position))
        tape = Tape(gapped, 0)
        for step in range(1, 29):
            tape = tape.moved_to(step / 2)
            assert pictured(tape) == pictured(Tape(gapped, step / 2))

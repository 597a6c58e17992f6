"""Files that are cut short, damaged or forged. tests/render/test_recorded_pictures.py draws forged ones."""

import contextlib
import itertools
import math
import struct
import tracemalloc
import zlib

import numpy as np
import pytest
import zstandard
from mcap import records

from emberwire.protocol.checks import BadInput
from emberwire.protocol.looks import LAYER, LOOK, MAX_LOOK_LAYERS
from emberwire.protocol.messages import Batch, Define, LookData, Pin, Snapshot
from emberwire.protocol.recording import Recording, Tape, container, cut, recorder, vetting
from emberwire.protocol.records import CLOCK, HOLD, KEY, MARK, PLAY, REEL, SPAWN, TABLES
from support.forgeries import chunk, chunks_of, flattened, forged, snapshot, stream_of, with_index
from support.recordings import match, pictured, recorded


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A few kilobytes with a chunk of every kind, and three snapshots."""

    def game(room, tick):
        if tick % 24 == 0:
            room.anchor("orc", (tick, 1, 0), actor="brute")
        if tick == 30:
            room.play("burn", target="orc")
            room.mark("lit")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recorder, "SNAPSHOT_EVERY", 1.5)
        path = recorded(tmp_path_factory.mktemp("small") / "small.ember", 4, game)
    with Recording(path) as recording:
        return path.read_bytes(), stream_of(recording), chunks_of(path)


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("long") / "long.ember", 25, match)


@pytest.fixture
def copy(long, tmp_path):
    (tmp_path / "copy.ember").write_bytes(long.read_bytes())
    return tmp_path / "copy.ember"


def flip(path, offset, mask=0xFF):
    data = bytearray(path.read_bytes())
    data[offset] ^= mask
    path.write_bytes(data)


def losses_of(path):
    with Recording(path, quiet=True) as recording:
        list(recording.cues())
        Tape(recording, recording.last)
    return [loss for loss in recording.losses if "cut off" not in loss]


def test_truncation_at_every_length_keeps_every_whole_chunk(small, tmp_path):
    data, _, chunks = small
    path = tmp_path / "short.ember"
    with path.open("wb", buffering=0) as file:
        file.write(data)
        for length in reversed(range(len(data))):
            file.truncate(length)
            whole = [message for _, end, message in chunks if end <= length and not isinstance(message, Define)]
            if not whole:
                with pytest.raises(BadInput, match="cut short" if length else "is empty"):
                    Recording(path)
                continue
            with Recording(path, quiet=True) as recording:
                assert recording.duration == whole[-1].wall_ms / 1000
                assert length % 16 or stream_of(recording) == whole
                assert recording.losses == [f"it was cut off, so anything after {recording.duration:.1f} s is lost"]


def test_a_flipped_byte_anywhere_is_harmless_or_reported_and_never_played(small, tmp_path):
    data, stream, chunks = small
    path, outcomes = tmp_path / "flipped.ember", set()
    truth = {(type(message), message.sequence): message for message in stream}
    in_looks = {n for start, end, message in chunks if isinstance(message, Define) for n in range(start, end)}
    # All of the heading and the ending, and every third byte between them.
    for offset in (n for n in range(len(data)) if n < 300 or n > len(data) - 100 or n % 3 == 0):
        path.write_bytes(data[:offset] + bytes([data[offset] ^ 1 << offset % 8]) + data[offset + 1 :])
        try:
            with Recording(path, quiet=True) as recording:
                played = stream_of(recording)
        except BadInput:
            assert offset < chunks[0][0]
            outcomes.add("refused")
            continue
        for message in played:
            original = truth[type(message), message.sequence]
            lost = {SPAWN} if offset in in_looks else set()
            assert message.wall_ms == original.wall_ms
            assert all(message.commands.get(t) == original.commands.get(t) for t in set(TABLES) - lost), offset
        batches = [[each for each in some if isinstance(each, Batch)] for some in (played, stream)]
        assert recording.losses or (batches[0] == batches[1] and recording.room == "arena"), offset
        outcomes.add(bool(recording.losses))
    assert outcomes == {"refused", True, False}


def test_damage_costs_only_the_way_to_the_next_snapshot(long, copy):
    start, end, _ = next(each for each in chunks_of(long) if isinstance(each[2], Batch) and each[2].wall_ms > 13_000)
    flip(copy, (start + end) // 2)
    with Recording(long) as whole, Recording(copy) as damaged:
        tape = Tape(damaged, 0)
        for position in range(26):
            tape = tape.moved_to(position)
            assert (pictured(tape) == pictured(Tape(whole, position))) == (not 11 <= position <= 21), position
        (loss,) = damaged.losses
        since, until = (float(word) for word in loss.split()[:4:3])
        assert 12 < since <= 13
        assert 21 < until < 22


def test_a_damaged_snapshot_is_reached_from_the_one_before(long, copy):
    flip(copy, [end for _, end, message in chunks_of(long) if isinstance(message, Snapshot)][1] - 9)
    with Recording(long) as whole, Recording(copy) as damaged:
        assert pictured(Tape(damaged, 15)) == pictured(Tape(whole, 15))


def test_a_lost_name_does_not_take_its_plays_with_it(long, copy):
    flip(copy, next(end for _, end, each in chunks_of(long) if "fire" in getattr(each, "definitions", {}).values()) - 9)
    with Recording(long) as whole, Recording(copy) as damaged:
        assert [play.handle for play in damaged.plays()] == [play.handle for play in whole.plays()]
        assert {play.element for play in damaged.plays()} == {"unknown", "ice", "thunder"}
        assert "some of its looks, models or names are damaged, and are left out" in damaged.losses


def shifted(snapshots, wall, offset):
    return np.add(np.frombuffer(snapshots, "<i8"), [0, 0, wall, offset, 0, 0]).astype("<i8").tobytes()


@pytest.mark.parametrize(
    "lie",
    [
        lambda last, snapshots, defines, marks: "nonsense",
        lambda last, snapshots, defines, marks: [2**63, snapshots, defines, marks],
        lambda last, snapshots, defines, marks: [math.nan, snapshots, defines, marks],
        lambda last, snapshots, defines, marks: [last, b"", defines, marks],
        lambda last, snapshots, defines, marks: [last, snapshots[16:] + snapshots[:16], defines, marks],
        lambda last, snapshots, defines, marks: [last, shifted(snapshots, 0, 1), defines, marks],
        lambda last, snapshots, defines, marks: [last, shifted(snapshots, 999, 0), defines, marks],
        lambda last, snapshots, defines, marks: [last, shifted(snapshots, 0, 2**62), defines, marks],
        lambda last, snapshots, defines, marks: [last, snapshots, defines[:1] * 1000, marks],
        lambda last, snapshots, defines, marks: [last, snapshots, [n + 1 for n in defines], marks],
        lambda last, snapshots, defines, marks: [last, snapshots, [[1], {}], marks],
        lambda last, snapshots, defines, marks: [last, snapshots, defines, marks[1:]],
        lambda last, snapshots, defines, marks: [last, snapshots, defines, MARK.pack(math.nan, 0, b"x")],
        lambda last, snapshots, defines, marks: [last, snapshots, defines, "x" * MARK.size],
    ],
)
def test_a_lying_index_is_rebuilt(long, copy, lie):
    with Recording(long) as whole, Recording(with_index(copy, lie)) as lying:
        assert pictured(Tape(lying, 15)) == pictured(Tape(whole, 15))
        assert (lying.duration, lying.markers, lying.losses) == (25, whole.markers, [])


def test_an_index_that_claims_too_much_time_or_too_few_looks_is_found_out(copy):
    with_index(copy, lambda last, snapshots, defines, marks: [last + 5000, snapshots, defines[:-1], marks])
    looks, time = losses_of(copy)
    assert "looks" in looks
    assert time == "25.0 s to 30.0 s is damaged or missing"


def raw_chunk(packed, size, crc=0):
    builder = records.RecordBuilder()
    records.Chunk("zstd", packed, 0, 0, crc, size).write(builder)
    return bytes(builder.end())


def bomb(size):
    return zstandard.compress(bytes(size))


@pytest.mark.parametrize(
    "make",
    [
        lambda: raw_chunk(bomb(100 << 20), 100 << 20),
        lambda: raw_chunk(bomb(100 << 20), 1000),
        lambda: raw_chunk(bomb(10), 2**64 - 1),
        lambda: raw_chunk(b"", 0),
        lambda: chunk(Batch(1, 1, {}))[:1] + struct.pack("<Q", 2**63) + chunk(Batch(1, 1, {}))[9:],
        lambda: chunk(Batch(1, 1, {}))[:45] + struct.pack("<Q", 2**63) + chunk(Batch(1, 1, {}))[53:],
    ],
)
def test_sizes_are_bounded_before_they_are_allocated(tmp_path, make):
    path = forged(tmp_path / "a.ember", snapshot(), make(), snapshot(5000, sequence=2))
    tracemalloc.start()
    try:
        assert losses_of(path) == ["0.0 s to 5.0 s is damaged or missing"]
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_a_sound_chunk_that_is_compressed_too_far_is_not_inflated(tmp_path, monkeypatch):
    batch = Batch(1, 1000, {KEY: bytes(KEY.size * 50_000)})
    assert losses_of(forged(tmp_path / "padded.ember", snapshot(), batch, snapshot(5000, sequence=1))) == []
    with monkeypatch.context() as patch:
        patch.setattr(container, "MAX_INFLATION", 10**9)
        path = forged(tmp_path / "tight.ember", snapshot(), batch, snapshot(5000, sequence=1))
    assert losses_of(path) == ["0.0 s to 5.0 s is damaged or missing"]


def test_nested_chunks_are_read_once(tmp_path, monkeypatch):
    nest = b""
    for _ in range(500):
        nest = raw_chunk(nest + bytes(400), 100)
    path, read, counts = forged(tmp_path / "a.ember", snapshot(), nest), container.Container._read, []
    monkeypatch.setattr(container.Container, "_read", lambda *given: counts.append(given[2]) or read(*given))
    Recording(path).close()
    assert sum(counts) < 2 * len(nest)


def big_look(number):
    header = LOOK.zeros(1)
    header["layer_count"] = MAX_LOOK_LAYERS
    return Define({number: LookData(header.tobytes(), bytes(MAX_LOOK_LAYERS * LAYER.size))})


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([chunk(b"\xc1")], "what no room sends"),
        ([chunk(b"\xdd\xff\xff\xff\xff")], "what no room sends"),
        ([chunk(b"\x91" * 5000)], "what no room sends"),
        ([Batch(1, 1, {PLAY: b"short"})], "Play records are 49 bytes each"),
        ([chunk(b"\x92\x02\x81\x00\x92" + b"\xc4\x00" * 2)], "what no room sends"),
        ([Pin(None)], "no place in a recording"),
        ([Snapshot(0, 0, 1, 0, {}, {0: "name"})], "no place in a recording"),
        ([chunk(big_look(0))] * 40, "more looks and models than a room can"),
        ([Batch(n, 1, {KEY: bytes(KEY.size * 1000)}) for n in range(1, 40)], "1 MiB of commands alive at once"),
        ([Batch(1, 1, {HOLD: HOLD.pack(0, 1, 0.01) * 33})], "over 32 hit-stops"),
    ],
)
def test_what_no_room_sends_is_refused_with_the_cause(tmp_path, monkeypatch, parts, cause):
    monkeypatch.setattr("emberwire.protocol.recording.reader.MAX_DEFINED_BYTES", 1 << 20)
    monkeypatch.setattr(vetting, "MAX_LIVE_BYTES", 1 << 20)
    with pytest.raises(BadInput, match=cause):
        losses_of(forged(tmp_path / "a.ember", snapshot(), *parts))


def test_a_look_cannot_inflate_past_its_stated_layers(tmp_path):
    header = big_look(0).definitions[0].header
    layers = zlib.compress(bytes(50 << 20))
    define = b"\x92\x02\x81\x00\x92\xc4" + bytes([len(header)]) + header + b"\xc6" + struct.pack(">I", len(layers))
    with pytest.raises(BadInput, match="128 layers, but has not"):
        Recording(forged(tmp_path / "a.ember", chunk(define + layers), snapshot()))


def test_no_float_of_any_table_may_be_nan_or_vast(tmp_path):
    floats = [(table, field) for table in TABLES for field, kind in table.fields.items() if kind[0] == "f"]
    for (table, field), value in itertools.product(floats, (math.nan, -math.inf, 1e38)):
        rows = table.zeros(1)
        with np.errstate(over="ignore"):
            rows[field] = value
        if (table, field, value) != (SPAWN, "duration", 1e38):
            path = forged(tmp_path / "a.ember", snapshot(), Batch(1, 1000, {table: rows.tobytes()}), Batch(2, 2000, {}))
            assert "damaged" in losses_of(path)[-1], (table, field, value)


@pytest.mark.parametrize(
    "wrong",
    [
        Batch(2, 500, {}),
        Batch(2, 2**62, {}),
        Batch(7, 2000, {}),
        snapshot(500, sequence=1),
        Batch(2, 2000, {REEL: REEL.zeros(1).tobytes()}),
        Batch(2, 2000, {CLOCK: CLOCK.pack(0, 0, 1e-320)}),
    ],
)
def test_what_is_out_of_order_or_out_of_place_is_skipped(tmp_path, wrong):
    path = forged(tmp_path / "a.ember", snapshot(), Batch(1, 1000, {}), wrong, snapshot(5000, sequence=9))
    assert losses_of(path) == ["1.0 s to 5.0 s is damaged or missing"]


def test_a_vast_duration_costs_nothing(tmp_path):
    with Recording(forged(tmp_path / "a.ember", snapshot(), Batch(1, vetting.MAX_WALL_MS, {}))) as recording:
        assert Tape(recording, 0).moved_to(5e9).position == 5e9
        cut(recording, tmp_path / "b.ember", 5e9)
    with Recording(tmp_path / "b.ember") as recording:
        assert recording.duration == 5e9


@pytest.mark.parametrize("wrong", ["a name", b"a model", None])
def test_a_spawn_whose_look_is_missing_or_something_else_is_left_out(long, tmp_path, wrong):
    define, stream = flattened(long)
    changed = {n: each if isinstance(each, str) else wrong for n, each in define.definitions.items()}
    path = forged(tmp_path / "a.ember", Define({n: each for n, each in changed.items() if each}), *stream)
    with Recording(path) as recording:
        live = Tape(recording, 5).live
        assert len(live[PLAY])
        assert not len(live[SPAWN])
        assert "looks" in recording.losses[-1]


def test_a_look_with_any_wild_number_is_left_out(long):
    look = next(each for each in flattened(long)[0].definitions.values() if isinstance(each, LookData))
    free = "flags", "motif", "first_layer", "layer_count"  # Bits, and what the codec checks.
    for table, part in ((LOOK, "header"), (LAYER, "layers")):
        for field, kind in table.fields.items():
            for value in () if field in free else (math.nan, 1e9, -1e9) if kind[0] == "f" else (1000,):
                rows = table.read(getattr(look, part)).copy()
                rows[field][-1] = value
                assert not vetting.sound_part({0: look._replace(**{part: rows.tobytes()})}), field


def test_a_number_keeps_its_first_meaning_however_many_defines_follow(tmp_path):
    defines = [Define({number % 2000: f"name {number}"}) for number in range(4000)]
    play = Batch(1, 1000, {PLAY: PLAY.pack(0.5, 1, 0, 0, 0, 0, 0, 0, 7, 1999)})
    with contextlib.closing(Recording(forged(tmp_path / "a.ember", snapshot(), *defines, play))) as recording:
        assert [(cue.recipe, cue.element) for cue in recording.plays()] == [("name 7", "name 1999")]

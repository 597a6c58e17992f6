import contextlib

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwire.protocol.layers import Card, Palette
from emberwire.protocol.looks import LAYER, MAX_ROOM_LAYERS, pack_look
from emberwire.protocol.messages import (
    MAX_REPORT_FRAMES,
    VERSION,
    Batch,
    Define,
    LookData,
    Pin,
    ProtocolError,
    Snapshot,
    VersionError,
    decode,
    encode,
)
from emberwire.protocol.quality import TIERS, Report
from emberwire.protocol.records import SPAWN, TABLES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

LOOKS = [pack_look([Card("glow")] * count, Palette("white", "red", "black")) for count in (1, 3)]
HEADER, LAYERS = LOOKS[0].header(0), LOOKS[0].layers


def records_of(table):
    return st.lists(st.binary(min_size=table.size, max_size=table.size), max_size=2).map(b"".join)


counters = st.integers(0, 2**63)
commands = st.fixed_dictionaries({}, optional={table: records_of(table) for table in TABLES})
looks = st.builds(lambda look, at: LookData(look.header(at), look.layers), st.sampled_from(LOOKS), st.integers(0, 999))
definitions = st.dictionaries(st.integers(0, 0xFFFF), st.text(max_size=8) | looks, max_size=3)
frames = st.lists(st.floats(0, 1e9), max_size=5).map(tuple)
messages = st.one_of(
    st.builds(Snapshot, counters, counters, counters, counters, commands, definitions),
    st.builds(Batch, counters, counters, commands),
    st.builds(Define, definitions),
    st.sampled_from(list(TIERS.values())),
    st.builds(Report, st.floats(1, 1000), frames, st.floats(0, 1e9), st.booleans()),
    st.builds(Pin, st.sampled_from([None, *TIERS])),
)
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 12),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=4),
    st.binary(max_size=4),
    st.sampled_from([HEADER, LAYERS, msgpack.ExtType(1, b"x"), msgpack.Timestamp(1)]),
)
junk = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(-1, 12), inner, max_size=2),
    max_leaves=5,
)


def assert_read_or_refused(data):
    """Anything but a refusal, or a message that can be sent on, fails the test."""
    with contextlib.suppress(ProtocolError):
        assert encode(decode(data))


@seeded
@given(messages)
def test_every_message_survives_a_round_trip(message):
    decoded = decode(encode(message))
    assert (type(decoded), decoded) == (type(message), message)


@seeded
@given(st.binary(max_size=64))
def test_random_bytes_raise_only_protocol_errors(data):
    assert_read_or_refused(data)


@seeded
@given(messages, st.integers(0, 40), st.integers(0, 255))
def test_a_corrupted_byte_raises_only_protocol_errors(message, place, value):
    data = bytearray(encode(message))
    data[place % len(data)] = value
    assert_read_or_refused(bytes(data))


@seeded
@given(messages, st.integers(0, 7), junk)
def test_a_field_of_the_wrong_shape_raises_only_protocol_errors(message, place, value):
    fields = msgpack.unpackb(encode(message), strict_map_key=False)
    fields[place % len(fields)] = value
    assert_read_or_refused(msgpack.packb(fields))


@settings(seeded, max_examples=60)
@given(messages, st.integers(0, 10_000))
def test_a_truncated_message_is_refused(message, length):
    data = encode(message)
    with pytest.raises(ProtocolError):
        decode(data[: length % len(data)])


@pytest.mark.parametrize(
    "fields",
    [
        pytest.param([6], id="unknown type"),
        pytest.param([1, -1, 0, {}], id="negative sequence"),
        pytest.param([1, 0, 0, {len(TABLES): b""}], id="unknown table"),
        pytest.param([1, 0, 0, {TABLES.index(SPAWN): bytes(SPAWN.size + 1)}], id="part of a record"),
        pytest.param([2, {0: [HEADER, bytes(2 * LAYER.size)]}], id="more layers than declared"),
        pytest.param([2, {0: [LOOKS[0].header(MAX_ROOM_LAYERS), LAYERS]}], id="layers past the buffer"),
        pytest.param([4, 16.0, [float("nan")], 0.5, False], id="NaN frame"),
        pytest.param([4, 0, [16.0], 0.5, False], id="zero budget"),
        pytest.param([4, 16.0, [16.0] * (MAX_REPORT_FRAMES + 1), 0.5, False], id="too many frames"),
        pytest.param([5, "cinematic"], id="unknown tier"),
    ],
)
def test_an_impossible_message_is_refused(fields):
    with pytest.raises(ProtocolError):
        decode(msgpack.packb(fields))


@pytest.mark.parametrize(
    "data", ["text", b"\x91" * 5000, b"\x92\x00" + b"\x91" * 1000 + b"\x00", b"\xdd\xff\xff\xff\xff"]
)
def test_text_deep_nesting_and_huge_lengths_are_refused(data):
    with pytest.raises(ProtocolError):
        decode(data)


def test_another_version_is_named_whatever_follows_it():
    with pytest.raises(VersionError, match=f"version {VERSION + 1}, this viewer version {VERSION}"):
        decode(msgpack.packb([0, VERSION + 1, "a new shape"]))

"""A recording, served to viewers that each have a playhead."""

import asyncio
import threading

import pytest

from emberwire.client import BadInput, Session, connect, record, watch
from emberwire.protocol import messages
from emberwire.protocol.messages import Batch, Pin, Scrub, Snapshot
from emberwire.protocol.recording import Recording, Tape
from emberwire.protocol.records import PLAY, REEL
from emberwire.server import ReplayServer
from support.recordings import match, recorded
from support.sockets import dial, narrow_socket, soon, tap, until

LENGTH = 24


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("replay") / "the mätch.ember", LENGTH, match)


@pytest.fixture
async def replay(path):
    async with ReplayServer(path, port=0) as server:
        yield server


@pytest.fixture
async def session(replay):
    async with watch(replay.url()) as viewer:
        yield viewer


async def at(session, seconds):
    await until(lambda: session.playback().paused and session.playback().position == pytest.approx(seconds, abs=1e-6))
    assert session.now()[1] == pytest.approx(seconds, abs=1e-6)


async def test_a_viewer_that_never_speaks_gets_it_from_the_start_on_the_room_s_own_clock(replay):
    async with tap(replay.url("arena")) as viewer:
        await until(lambda: len(viewer.streamed(PLAY)))
    assert isinstance(viewer.messages[0], Snapshot)
    assert len(viewer.of(Snapshot)) == 1
    first = viewer.of(Snapshot)[0]
    assert viewer.live.room_time(first.wall_ms / 1000) == pytest.approx(first.wall_ms / 1000, abs=0.002)
    assert [batch.sequence for batch in viewer.of(Batch)] == list(range(1, len(viewer.of(Batch)) + 1))


async def test_the_snapshot_comes_first_even_if_the_viewer_speaks_before_the_disk_has_answered(replay, monkeypatch):
    free, opening = threading.Event(), Tape.__init__
    monkeypatch.setattr(Tape, "__init__", lambda *arguments: free.wait(30) and opening(*arguments))
    async with dial(replay.url()) as connection:
        await connection.send(messages.encode(Pin("low")))
        await soon(await connection.ping())
        await asyncio.sleep(0.05)
        free.set()
        first, second = [messages.decode(await soon(connection.recv())) for _ in range(2)]
    assert (type(first), second.name) == (Snapshot, "low")


async def test_each_viewer_seeks_either_way_by_itself(replay, session):
    async with watch(replay.url()) as other:
        for viewer, seconds in ((session, 21.5), (other, 11), (session, 3.25)):
            viewer.transport.pause()
            viewer.transport.seek(seconds)
            await at(viewer, seconds)
        await at(other, 11)
    assert session.playback().duration == LENGTH
    assert session.now()[0][PLAY]["time"].max() < 7


async def test_a_step_is_one_frame_either_way_and_forward_needs_no_snapshot(session):
    session.transport.pause()
    session.transport.seek(12)
    await at(session, 12)
    snapshots = session.snapshots
    session.transport.step()
    await at(session, 12 + 1 / 60)
    assert session.snapshots == snapshots
    session.transport.step(-3, fps=30)
    await at(session, 12 + 1 / 60 - 0.1)


async def test_it_jumps_between_markers(session):
    assert session.markers() == [(pytest.approx(seconds), "Kill") for seconds in (2, 7, 12, 17, 22)]
    transport = session.transport
    transport.pause()
    transport.seek(8)
    for jump, seconds in ((transport.next_marker, 12), (transport.next_marker, 17), (transport.previous_marker, 12)):
        jump()
        await at(session, seconds)
    transport.seek(2)
    transport.previous_marker()
    await at(session, 0)


@pytest.mark.parametrize("speed", [0.1, 8])
async def test_its_speed_is_kept_to(session, speed):
    session.transport.set_speed(speed)
    await until(lambda: session.playback().speed == speed)
    live, _ = session.now()
    wall = live[REEL]["wall"][-1]
    assert live.room_time(wall + 1.5) - live.room_time(wall + 0.5) == pytest.approx(speed)
    assert live.rate_at(0) == speed


async def test_it_stops_at_the_end_and_resumes_from_the_start_or_loops(session):
    session.transport.seek(LENGTH - 0.1)
    await at(session, LENGTH)
    session.transport.resume()
    await until(lambda: 0 < session.playback().position < 5 and not session.playback().paused)
    session.transport.set_loop(True)
    session.transport.seek(LENGTH - 0.5)
    await until(lambda: session.playback().position > 20)
    await until(lambda: session.playback().position < 5)
    assert not session.playback().paused


async def test_cues_come_once_as_it_plays_and_none_for_what_a_seek_passes_over(path, session):
    session.transport.pause()
    session.transport.seek(14)
    await at(session, 14)
    session.transport.set_speed(4)
    session.transport.resume()
    heard = []

    def listen():
        heard.extend(session.cues(now := session.now()[1]))
        return now > 18

    await until(listen)
    with Recording(path) as recording:
        wanted = [(cue.handle, cue.name) for cue in recording.cues() if 14 < cue.time <= 18]
    assert len(wanted) > 10
    assert sorted((cue.handle, cue.name) for cue in heard if cue.time <= 18) == sorted(wanted)


async def test_a_flood_of_seeks_is_a_few_snapshots_and_ends_at_the_last(session):
    session.transport.pause()
    for step in range(2001):
        session.transport.seek(step * 7 % 23)
    await at(session, 2000 * 7 % 23)
    assert session.snapshots < 100


async def test_a_viewer_that_seeks_and_never_reads_has_a_bounded_queue(replay, monkeypatch):
    monkeypatch.setattr("emberwire.server.replay.QUEUE_LIMIT", 1000)
    monkeypatch.setattr("emberwire.server.viewer._KERNEL_BUFFER", 1)
    async with dial(replay.url(), sock=narrow_socket(replay), max_queue=1) as connection:
        connection.transport.pause_reading()
        for step in range(30):
            await connection.send(messages.encode(Scrub("seek", 5 + step % 2 * 10)))
            await asyncio.sleep(1 / 30)
        (served,) = replay._connections
        assert 1000 < served.transport.get_write_buffer_size() < 40_000
        connection.transport.abort()


async def test_a_scrub_out_of_range_is_refused_with_the_range(replay, session):
    with pytest.raises(BadInput, match=r"speed must be a number from 0\.1 to 8"):
        session.transport.set_speed(9)
    async with dial(replay.url()) as connection:
        await connection.send(messages.encode(Scrub("seek", float("nan"))))
        await soon(connection.wait_closed())
        assert "seek must be a number" in connection.close_reason


async def test_it_takes_no_requests_has_no_other_room_and_is_not_recorded_again(replay, tmp_path):
    with pytest.raises(BadInput, match="takes no requests"):
        async with connect(replay.url()):
            pass
    with pytest.raises(BadInput, match="has no room 'lobby'"):
        async with Session(replay.url("lobby")) as session:
            await session.ready()
    with pytest.raises(BadInput, match="is a replay"):
        async with record(replay.url(), tmp_path / "copy.ember"):
            pass
    assert not list(tmp_path.iterdir())

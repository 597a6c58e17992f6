import asyncio
import contextlib

import msgpack
import pytest
from websockets.asyncio.server import serve

from emberwire.client import BadInput, ConnectionFailed, Session, watch
from emberwire.client import session as session_module
from emberwire.protocol import messages
from emberwire.protocol.messages import Batch, Snapshot, VersionError
from emberwire.protocol.quality import Report
from emberwire.protocol.records import MAX_LAG, PLAY, SPAWN, STATE_TABLES
from emberwire.server import Room
from support.sockets import DEADLINE, Link, catalogue, in_step, serving, soon, until

OVERLOADED = Report(16, (100.0,) * 50, 6.0, hidden=False)


def burning(session):
    """Where the lasting effects that a session would draw are, along X."""
    live = session.now()[0]
    plays = live[SPAWN]["play"][live.stop_times() == float("inf")]
    origins = dict(zip(live[PLAY]["play"], live[PLAY]["origin"][:, 0], strict=True))
    return sorted(origins[play] for play in plays)


async def cues_until(session, name):
    cues = []
    await until(lambda: cues.extend(session.cues(session.now()[1])) or name in [cue.name for cue in cues])
    return cues


@contextlib.asynccontextmanager
async def scripted(*scripts):
    """A server that sends each connection the next of `scripts`, and then nothing."""
    remaining = iter(scripts)

    async def speak(connection):
        for message in next(remaining):
            await connection.send(message if isinstance(message, bytes) else messages.encode(message))
        await connection.wait_closed()

    async with serve(speak, "127.0.0.1", 0) as listener:
        yield f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}"


async def test_a_late_viewer_has_what_is_alive_as_soon_as_it_is_ready(server, room):
    room.play("burn", target=(1, 0, 0))
    await until(lambda: not room.has_news)
    async with watch(server.url()) as session:
        assert burning(session) == [1]


async def test_a_viewer_that_was_away_returns_to_no_ghost_and_no_double(server, room):
    first, _ = room.play("burn", target=(1, 0, 0)), room.play("burn", target=(2, 0, 0))
    async with Link(server.port) as link, watch(link.url) as session:
        await until(lambda: burning(session) == [1, 2])
        link.cut()
        await until(lambda: session.problem)
        first.stop()
        room.play("burn", target=(3, 0, 0))
        link.up = True
        await until(lambda: session.snapshots == 2 and in_step(session.now()[0], room))
        assert (burning(session), session.problem) == ([2, 3], None)


async def test_a_restarted_server_replaces_everything_that_a_viewer_knew():
    async with contextlib.AsyncExitStack() as stack:
        async with serving() as server:
            server.room().set_clock(speed=8)
            server.room().play("meteor")
            server.room().play("burn", target=(1, 0, 0))
            session = await stack.enter_async_context(watch(server.url()))
            await until(lambda: session.now()[1] > 2)
        async with serving(server.port) as server:
            room = server.room()
            room.pause()
            room.play("blip", "ice", at=room.time + 60)  # So that the old numbers now mean other things.
            room.play("burn", target=(2, 0, 0))
            await until(lambda: session.snapshots == 2 and in_step(session.now()[0], room))
            assert burning(session) == [2]
            assert session.now()[0].definitions == room.live.definitions
            await until(lambda: session.now()[1] == room.time)


async def test_a_session_waits_for_a_server_that_is_not_there_yet(server):
    async with Link(server.port) as link:
        link.cut()
        async with Session(link.url) as session:
            await until(lambda: "cannot reach" in session.problem)
            with pytest.raises(ConnectionFailed, match="emberwire serve"):
                await session.ready(0)
            link.up = True
            await session.ready(DEADLINE)


async def test_a_silent_connection_is_given_up_and_made_again(monkeypatch):
    monkeypatch.setattr(session_module, "SILENCE_LIMIT", 0.2)
    async with scripted(*[[Snapshot(1, 0, 0, 33, {}, {})]] * 1000) as url, Session(url) as session:
        await until(lambda: session.snapshots == 2)


@pytest.mark.parametrize(
    "fault",
    [Batch(5, 0, {}), b"\xc1", Batch(1, 0, {PLAY: PLAY.zeros(1).tobytes()})],
    ids=["a gap", "garbage", "an undefined name"],
)
async def test_a_broken_stream_is_cured_by_a_fresh_snapshot(fault, monkeypatch):
    monkeypatch.setattr(session_module, "SILENCE_LIMIT", 1000)
    snapshot = Snapshot(1, 0, 0, 33, {}, {})
    async with scripted([snapshot, fault], [snapshot]) as url, Session(url) as session:
        await until(lambda: session.snapshots == 2)


async def test_another_protocol_version_is_a_failure_that_names_both():
    async with scripted([msgpack.packb([0, 99, "anything"])]) as url, Session(url) as session:
        with pytest.raises(VersionError, match=r"version 99.*version 1"):
            await session.ready(DEADLINE)


async def test_an_address_that_the_server_refuses_is_a_failure(server):
    async with Session(server.url() + "?rate=0") as session:
        with pytest.raises(BadInput, match="rate must be"):
            await session.ready(DEADLINE)


async def test_a_viewer_that_never_draws_holds_no_more_after_ten_minutes_than_after_one():
    room = Room(catalogue=catalogue())
    walker = room.anchor("walker", (0, 0, 0), actor="mage")
    room.play("burn", target=walker)
    stream = [Snapshot(1, 0, 0, 500, room.drain(), {})]
    for tick in range(1, 1201):
        walker.move((tick % 7, 0, 0))
        room.play("blip", target=walker)
        room.advance(tick / 2)
        stream.append(Batch(tick, tick * 500, room.drain()))
        room.tidy()
    stream[0] = stream[0]._replace(definitions=room.live.definitions)

    async def held(script):
        async with scripted(script) as url, Session(url) as session:
            await until(lambda: session.bytes_received == sum(map(len, script)))
            return sum(session.now()[0][table].nbytes for table in STATE_TABLES), session.cues(float("inf"))

    encoded = [messages.encode(message) for message in stream]
    (early, _), (late, cues) = await held(encoded[:121]), await held(encoded)
    assert 0 < late <= early
    assert min(cue.time for cue in cues) >= 600 - MAX_LAG - 1


async def test_a_viewers_time_advances_a_little_behind_the_rooms(server, room):
    async with watch(server.url()) as session:
        start = session.now()[1]
        await until(lambda: session.now()[1] > start + 0.2)
        assert session.now()[1] < room.time


async def test_a_paused_room_stands_still_at_its_viewers_and_goes_on_from_there(server, room):
    async with watch(server.url()) as session:
        room.pause()
        await until(lambda: session.now()[1] == room.time)
        async with watch(server.url()) as late:
            await until(lambda: late.now()[1] == room.time)
        paused_at = room.time
        assert session.now()[1] == paused_at
        room.resume()
        await until(lambda: session.now()[1] > paused_at)
        assert session.now()[1] < room.time


async def test_slow_motion_reaches_a_viewer(server, room):
    async with watch(server.url()) as session:
        room.set_clock(speed=0.01)
        slowed_at = room.time
        await until(lambda: in_step(session.now()[0], room) and session.now()[1] > slowed_at + 0.003)
        assert session.now()[1] < room.time


async def test_cues_come_once_each_in_order_with_their_place(server, room):
    async with watch(server.url()) as session:
        session.keep_from = 0
        play = room.play("blip", "ice", source=(1, 2, 3), target=(4, 2, 3), power=2)
        cues = await cues_until(session, "end")
        assert session.cues(float("inf")) == []
    assert [(cue.name, cue.time) for cue in cues] == list(
        zip(["cast", "release", "hit", "end"], [event.time for event in play.history], strict=True)
    )
    assert cues[0].point == (1, 2, 3)
    assert cues[2][2:] == (play.handle, "blip", "ice", (4, 2, 3), 2, "final")


async def test_a_late_viewer_gets_the_cue_of_a_play_still_to_start_and_none_from_the_past(server, room):
    room.play("burn", at=room.time - 0.1)
    coming = room.play("burn", at=room.time + 600)
    await until(lambda: not room.has_news)
    async with watch(server.url()) as session:
        assert session.cues(room.time) == []
        assert [(cue.name, cue.handle) for cue in session.cues(float("inf"))] == [("cast", coming.handle)]


async def test_a_play_stopped_before_its_start_is_never_cued_as_cast(server, room):
    async with watch(server.url()) as session:
        session.keep_from = 0
        play = room.play("burn", at=room.time + 600)
        await until(lambda: len(session.now()[0][PLAY]))
        play.stop()
        await until(lambda: in_step(session.now()[0], room))
        assert [cue.name for cue in session.cues(float("inf"))] == ["end"]


async def test_reports_of_overload_lower_that_viewers_tier_alone(server):
    async with watch(server.url()) as struggling, watch(server.url()) as healthy:
        await asyncio.to_thread(struggling.report, OVERLOADED)
        await until(lambda: struggling.tier.name == "high")
        assert [viewer.tier.name for viewer in server.viewers()] == ["high", "ultra"]
        assert healthy.tier.name == "ultra"


async def test_a_pin_holds_through_overload_until_it_is_lifted(server):
    async with watch(server.url(), quality="Medium") as session:
        await until(lambda: server.viewers()[0].tier.name == "medium")
        session.report(OVERLOADED)
        session.pin(None)
        await until(lambda: session.tier.name != "medium")
        assert session.tier.name == "ultra"


async def test_a_pin_survives_a_reconnection(server):
    async with watch(server.url()) as session:
        session.pin("low")
        server.viewers()[0].connection.transport.abort()
        await until(lambda: session.snapshots == 2 and server.viewers()[0].tier.name == "low")


async def test_a_session_says_goodbye_properly(server):
    async with watch(server.url()) as session:
        (served,) = server.viewers()
    await soon(served.connection.wait_closed())
    assert served.connection.close_code == 1000
    assert session.problem

import asyncio
import contextlib
import random

import pytest

from emberwire.protocol import messages
from emberwire.protocol.messages import Batch, Define, Pin, Snapshot
from emberwire.protocol.quality import Report, Tier
from emberwire.protocol.records import END, HIT, KEY, PLAY, SPAWN
from emberwire.server import feed, lane
from support.sockets import DEADLINE, in_step, narrow_socket, serving, soon, tap, until

LIMIT = 8 * 1024


@contextlib.asynccontextmanager
async def churning(room):
    """Plays start, ramp and stop, and an actor walks, until the block ends."""

    async def churn():
        chance, lasting = random.Random(1), []
        walker = room.anchor("walker", (0, 1, 0), actor="mage")
        while True:
            walker.move((chance.random(), 1, 0))
            room.play(chance.choice(["blip", "slash", "beam"]), chance.choice(["fire", "ice"]), target=walker)
            lasting.append(room.play("burn", target=walker))
            chance.choice(lasting).set(intensity=chance.random(), seconds=0.1)
            if len(lasting) > 10:
                lasting.pop(chance.randrange(10)).stop()
            await asyncio.sleep(0.01)

    task = asyncio.create_task(churn())
    yield
    assert not task.done()
    task.cancel()
    room.pause()  # So that there is a last word to compare.


async def flood(room, enough):
    """Start and stop plays, a few kilobytes to a tick, until `enough()`."""
    async with asyncio.timeout(DEADLINE):
        while not enough():
            for _ in range(100):
                room.play("burn").stop()
            await until(lambda: not room.has_news)


async def test_a_viewer_that_never_sends_gets_a_snapshot_and_then_every_batch(server, room):
    async with tap(server.url()) as viewer:
        room.play("blip", target=(1, 2, 3))
        await until(lambda: len(viewer.streamed(END)))
    first, batches = viewer.messages[0], viewer.of(Batch)
    assert isinstance(first, Snapshot)
    assert [batch.sequence - first.sequence for batch in batches] == list(range(1, len(batches) + 1))
    assert [len(viewer.streamed(table)) for table in (PLAY, SPAWN, HIT, END)] == [1, 1, 1, 1]


async def test_a_room_with_only_a_lasting_effect_sends_empty_heartbeats(server, room, monkeypatch):
    monkeypatch.setattr(lane, "HEARTBEAT", 0.1)
    room.play("burn")
    await until(lambda: not room.has_news)
    async with tap(server.url()) as viewer:
        await until(lambda: len(viewer.of(Batch)) >= 3)
    assert not any(batch.commands for batch in viewer.of(Batch))
    assert viewer.of(Batch)[2].wall_ms > viewer.messages[0].wall_ms


async def test_a_busy_room_batches_its_commands(server, room):
    anchor = room.anchor("orc", (0, 0, 0), tracked=True)
    async with tap(server.url()) as viewer:
        for step in range(1, 1001):
            anchor.move((step, 0, 0))
            await asyncio.sleep(0)
        await until(lambda: 1000 in viewer.live[KEY]["position"][:, 0])
    assert len(viewer.of(Batch)) <= room.wall * 35 + 2


async def test_a_new_play_in_a_quiet_room_does_not_wait_for_the_tick(server, room, monkeypatch):
    monkeypatch.setattr(feed, "TICK", 1000)
    async with tap(server.url()) as viewer:
        room.anchor("orc", (0, 0, 0), tracked=True)
        await until(lambda: len(viewer.live[KEY]))
        room.play("burn")
        await until(lambda: len(viewer.live[PLAY]))


async def test_a_run_of_plays_soon_has_to_wait_for_the_tick(room, monkeypatch):
    monkeypatch.setattr(feed, "TICK", 1000)
    for _ in range(20):
        room.play("burn")
        await asyncio.sleep(0)
        await asyncio.sleep(0)
    assert 1 < len(room.live[PLAY]) <= 4


async def test_a_viewer_sees_only_its_own_room(server):
    async with tap(server.url("a")) as viewer:
        await soon(server.room("b").play("blip").wait())
        server.room("a").play("burn")
        await until(lambda: len(viewer.live[PLAY]))
    assert [viewer.live.definitions[number] for number in viewer.live[PLAY]["recipe"]] == ["burn"]


async def test_each_look_is_sent_once_to_each_connection(server, room):
    def defined(viewer):
        return [number for message in viewer.of((Snapshot, Define)) for number in message.definitions]

    async with tap(server.url()) as early:
        await soon(room.play("blip").wait())
        await until(lambda: len(early.streamed(END)) == 1)
        async with tap(server.url()) as late:
            for _ in range(2):
                await soon(room.play("blip").wait())
            await until(lambda: len(early.streamed(END)) == 3 and len(late.streamed(END)) == 2)
    assert sorted(defined(early)) == sorted(defined(late)) == sorted(room.live.definitions)


async def test_a_slower_lane_gets_the_same_records_in_fewer_batches(server, room):
    async with tap(server.url()) as fast, tap(server.url() + "?rate=4") as slow:
        async with churning(room):
            await until(lambda: len(fast.of(Batch)) > 15)
        await until(lambda: in_step(fast.live, room) and in_step(slow.live, room))
    assert slow.messages[0].interval_ms == 250
    assert len(slow.of(Batch)) < len(fast.of(Batch))
    assert slow.streamed(SPAWN).tobytes() == fast.streamed(SPAWN).tobytes()


async def test_two_hundred_joins_amid_spawning_and_stopping_all_match_the_server(server, room):
    async with contextlib.AsyncExitStack() as stack:
        viewers = []
        async with churning(room):
            for _ in range(20):
                urls = [f"{server.url()}?rate={rate}" for rate in (30, 30, 30, 10, 5) * 2]
                viewers += await asyncio.gather(*(stack.enter_async_context(tap(url)) for url in urls))
        for viewer in viewers:
            await until(lambda viewer=viewer: in_step(viewer.live, room))
    assert all(viewer.of(Snapshot) == viewer.messages[:1] for viewer in viewers)
    assert len({viewer.messages[0].commands.get(SPAWN) for viewer in viewers}) > 3
    await until(lambda: not server.viewers())


async def test_a_viewer_that_stops_reading_is_capped_and_later_resynced_while_nine_miss_nothing():
    async with serving(viewer_queue_limit=LIMIT) as server, contextlib.AsyncExitStack() as stack:
        room = server.room()
        stuck = await stack.enter_async_context(tap(server.url(), sock=narrow_socket(server)))
        (served,) = server.viewers()
        others = [await stack.enter_async_context(tap(server.url())) for _ in range(9)]
        stuck.connection.transport.pause_reading()
        await flood(room, lambda: served.stalled_since is not None)
        goal = room.plays_started + 1000
        await flood(room, lambda: room.plays_started >= goal)
        room.play("heal", "ice")  # Its looks are defined while the viewer is stalled.
        room.pause()
        largest = max(len(messages.encode(batch)) for batch in others[0].of(Batch))
        assert LIMIT < served.queued_bytes <= LIMIT + largest + 4

        stuck.connection.transport.resume_reading()
        await until(lambda: all(in_step(viewer.live, room) for viewer in (stuck, *others)))
        assert len(stuck.of(Snapshot)) == 2
        for viewer in others:
            assert viewer.streamed(PLAY)["play"].tolist() == list(range(1, room.plays_started + 1))


async def test_a_snapshot_larger_than_the_queue_limit_is_not_a_stall():
    async with serving(viewer_queue_limit=LIMIT) as server:
        room = server.room()
        for _ in range(6000):
            room.play("burn")
        await until(lambda: not room.has_news)
        async with tap(server.url()) as witness:
            raw = narrow_socket(server)
            raw.sendall(
                b"GET /rooms/main HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
            )
            await until(lambda: len(server.viewers()) == 2)
            served = server.viewers()[1]
            room.play("burn")
            await until(lambda: len(witness.streamed(PLAY)))
            assert served.queued_bytes > LIMIT
            assert served.stalled_since is None
            raw.close()


async def test_a_viewer_that_stays_stalled_is_dropped(monkeypatch):
    monkeypatch.setattr(lane, "MAX_STALL", 0.05)
    async with serving(viewer_queue_limit=LIMIT) as server, tap(server.url(), sock=narrow_socket(server)) as stuck:
        stuck.connection.transport.pause_reading()
        await flood(server.room(), lambda: not server.viewers())


async def test_a_viewer_that_is_not_reading_cannot_hold_a_closing_server_open(monkeypatch):
    monkeypatch.setattr("emberwire.server.gate.CLOSE_TIMEOUT", 0.05)
    server = await serving(viewer_queue_limit=1 << 20).__aenter__()
    async with tap(server.url(), sock=narrow_socket(server)) as stuck:
        stuck.connection.transport.pause_reading()
        await flood(server.room(), lambda: server.viewers()[0].queued_bytes > 100_000)
        await soon(server.__aexit__())
    assert not server.viewers()


async def test_a_viewer_is_told_its_tier_after_the_snapshot(server):
    async with tap(server.url()) as plain, tap(server.url() + "?quality=LOW") as pinned:
        await until(lambda: plain.of(Tier) and pinned.of(Tier))
    assert (plain.messages[1].name, pinned.messages[1].name) == ("ultra", "low")


async def test_a_tier_is_sent_only_when_it_changes(server):
    async with tap(server.url()) as viewer:
        for message in (Pin("low"), Pin("low"), Report(16, (16.0,), 0.1, False), Pin(None)):
            await viewer.connection.send(messages.encode(message))
        await until(lambda: len(viewer.of(Tier)) >= 3)
    assert [tier.name for tier in viewer.of(Tier)] == ["ultra", "low", "ultra"]


@pytest.mark.parametrize(
    "nonsense",
    [
        "hello",
        b"\xc1",
        messages.encode(Batch(1, 1, {})),
        messages.encode(Pin("é" * 30)),
        messages.encode(Report(16, (float("nan"),), 0, False)),
    ],
)
async def test_a_viewer_that_talks_nonsense_is_closed_with_the_reason(server, nonsense):
    async with tap(server.url()) as viewer:
        await viewer.connection.send(nonsense)
        await soon(viewer.connection.wait_closed())
    assert viewer.connection.close_code == 1008
    assert viewer.connection.close_reason

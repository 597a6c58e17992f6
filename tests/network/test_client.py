import asyncio
import enum
from fractions import Fraction

import numpy as np
import pytest

from emberwire.client import BadInput, ConnectionFailed, End, Hit, connect
from emberwire.client.dial import room_url
from support.sockets import Link, serving, soon, until


@pytest.fixture
async def remote(server):
    async with connect(server.url()) as connected:
        yield connected


def endings(play):
    return [event.reason for event in play.history if isinstance(event, End)]


async def test_another_process_plays_and_stops_a_status(server):
    server.room("arena").anchor("orc", (6, 1, 0))
    async with connect(f"ws://127.0.0.1:{server.port}/rooms/arena") as room:
        burn = await room.play("burn", target="orc")
        await burn.stop()
        assert endings(burn) == ["stopped"]


async def test_a_remote_play_has_the_events_that_the_room_has(remote, room):
    local = []
    room.on(local.append)
    room.set_clock(speed=8)
    play = await remote.play("meteor", "ice", source=(0, 1, 0), target=(6, 1, 0), seed=7, count=3)
    assert len([hit async for hit in play.hits()]) == 3
    assert play.history == local


async def test_what_anchor_returns_stands_for_the_anchor(remote, room):
    hero, orc = await remote.anchor("Hero", (0, 1, 0)), await remote.anchor("orc", (6, 1, 0))
    await remote.move({hero: (1, 1, 0)})
    await orc.move((7, 1, 0), facing=2)
    play = await remote.play("blip", source=hero, target=orc)
    assert [hit.point async for hit in play.hits()] == [(7, 1, 0)]
    assert (room.anchors["hero"].position, room.anchors["orc"].facing) == ((1, 1, 0), 2)
    await orc.remove()
    await remote.remove_anchor(hero)
    assert not room.anchors


async def test_a_steered_shot_lands_where_the_game_says(remote):
    shot = await remote.play("projectile", follow=await remote.anchor("shot", (0, 1, 0)), charge=0)
    await shot.impact((3, 1, 0), normal=(-1, 0, 0))
    assert [hit.point async for hit in shot.hits()] == [(3, 1, 0)]


async def test_a_steered_shot_can_fizzle(remote):
    shot = await remote.play("projectile", follow=await remote.anchor("shot", (0, 1, 0)), charge=0)
    await shot.fizzle()
    await soon(shot.wait())
    assert not any(isinstance(event, Hit) for event in shot.history)


async def test_the_clock_is_read_and_set(remote, room):
    await remote.set_clock(speed=0.5)
    await remote.pause()
    assert (await remote.time(), room.speed) == (room.time, 0.5)
    await remote.resume()
    assert not room.paused


async def test_the_catalogue_is_the_servers(remote, server):
    assert await remote.catalogue() == server.catalogue.describe()


async def test_concurrent_calls_each_get_their_own_answer(remote, room):
    plays = await asyncio.gather(*(remote.play("burn", target=(x, 0, 0)) for x in range(200)))
    assert [room.plays[play.handle].origin.x for play in plays] == list(range(200))


async def test_arrays_enums_and_fractions_are_sent_as_plain_values(remote, room):
    element = enum.StrEnum("Element", "ice").ice
    play = await remote.play("burn", element, target=np.float32([1, 2, 3]), seed=np.uint64(7), scale=Fraction(1, 2))
    assert room.plays[play.handle].origin == (1, 2, 3)


def circular():
    loop = []
    loop.append(loop)
    return loop


UNSENDABLE = {
    "an object": {"target": object()},
    "a set": {"target": {1, 2, 3}},
    "a class": {"target": list},
    "a complex number": {"power": 1j},
    "a huge integer": {"seed": 10**5000},
    "a lone surrogate": {"color": "\ud800"},
    "a circular list": {"target": circular()},
    "a tuple as a key": {"params": {(1, 2): 3}},
    "parameters that are no mapping": {"params": 5},
    "too many bytes": {"color": "x" * (5 << 20)},
    "NaN": {"target": (float("nan"), 0, 0)},
    "an unknown option": {"taget": (0, 0, 0)},
}


@pytest.mark.parametrize("options", UNSENDABLE.values(), ids=UNSENDABLE)
async def test_a_bad_value_raises_and_the_connection_goes_on(remote, options):
    with pytest.raises(BadInput):
        await soon(remote.play("burn", **options))
    assert (await soon(remote.play("burn"))).handle == 1


async def test_a_cancelled_call_does_not_confuse_later_ones(remote, room):
    call = asyncio.create_task(remote.play("blip"))
    await asyncio.sleep(0)
    call.cancel()
    await until(lambda: room.plays_started and not room.plays)
    assert (await soon(remote.play("burn"))).handle == 2


async def test_a_cut_link_ends_each_play_as_lost_once_and_fails_calls(server):
    async with Link(server.port) as link, connect(link.url) as remote:
        done, lasting = await remote.play("burn"), await remote.play("burn")
        await done.stop()
        link.silent = True
        waiting = asyncio.create_task(remote.play("burn"))
        await asyncio.sleep(0)
        link.cut()
        for call in (waiting, remote.pause()):
            with pytest.raises(ConnectionFailed):
                await soon(call)
        await lasting.stop()
    assert (endings(done), endings(lasting)) == (["stopped"], ["lost"])


async def test_a_closing_server_ends_each_play_as_lost_once():
    server = await serving().__aenter__()
    async with connect(server.url()) as remote:
        play = await remote.play("burn")
        await server.__aexit__()
        await soon(play.wait())
    assert endings(play) == ["lost"]


async def test_leaving_the_block_releases_whoever_waits_on_a_play(server):
    async with connect(server.url()) as remote:
        waiting = asyncio.create_task((await remote.play("burn")).wait())
    assert (await soon(waiting)).reason == "lost"


async def test_no_server_is_an_error_that_says_what_to_run(server):
    async with Link(server.port) as link:
        link.cut()
        with pytest.raises(ConnectionFailed, match="emberwire serve"):
            await connect(link.url).__aenter__()


async def test_a_proxy_in_the_environment_is_not_used_for_loopback(server, monkeypatch):
    async with Link(server.port) as proxy:
        proxy.cut()
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("ws_proxy", proxy.url.replace("ws:", "http:").removesuffix("/rooms/main"))
        async with connect(server.url()) as remote:
            assert (await remote.play("burn")).handle == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("localhost", "ws://localhost:8765/rooms/main"),
        (" [::1]:9000/rooms/a/ ", "ws://[::1]:9000/rooms/a"),
        ("https://game.example/fx/rooms/a/control", "wss://game.example/fx/rooms/a"),
        ("http://localhost:9000/?room=a%20b&rate=5", "ws://localhost:9000/rooms/a%20b?rate=5"),
        ("ws://localhost:9000/rooms/my room", "ws://localhost:9000/rooms/my%20room"),
        ("ws://localhost:9000/rooms/control", "ws://localhost:9000/rooms/control"),
    ],
)
def test_an_address_may_be_typed_loosely(typed, meant):
    assert room_url(typed) == meant


@pytest.mark.parametrize("typed", ["", "ftp://localhost", "localhost:port", "ws://[::1"])
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(BadInput, match=r"like ws://127\.0\.0\.1"):
        room_url(typed)

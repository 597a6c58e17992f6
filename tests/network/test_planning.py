"""Timelines, progress, places, strikes, swings and causes of errors are the same through every interface."""

import contextlib

import pytest

from emberwire.client import connect, connect_sync
from emberwire.protocol.events import to_message
from emberwire.server import BadInput, EmberwireError, Hit, Phase, Places, Room, Server, Swing, SyncServer, recipe
from support.sockets import PUFF, catalogue, controlling, soon, until_sync


@recipe(targets=Places(2))
async def carve(fx, targets):
    for place in targets:
        fx.swing(PUFF, fx.source, place, seconds=0.01, sweep=2)
        await fx.wait(0.01)
        fx.hit(place, hitstop=0.01)


@recipe("status", strikable=True)
async def guard(fx):
    fx.hit(await fx.struck())
    await fx.until_full()


@recipe()
async def stuck(fx):
    while True:
        pass


OPTIONS = {"source": (0, 1, 0), "targets": ["orc", (1, 2, 3)], "power": 2}


def spells():
    return catalogue().add(carve, guard, stuck)


@pytest.fixture
def plan():
    room = Room(catalogue=spells())
    room.anchor("orc", (2, 1, 0))
    return room.timeline("carve", **OPTIONS)


@pytest.fixture
async def server():
    async with Server(port=0, catalogue=spells()) as running:
        running.room().anchor("orc", (2, 1, 0))
        yield running


@pytest.fixture(params=["in process", "remote"])
def sync_room(request):
    with SyncServer(port=0, catalogue=spells()) as server, contextlib.ExitStack() as stack:
        room = server.room() if request.param == "in process" else stack.enter_context(connect_sync(server.url()))
        room.anchor("orc", (2, 1, 0))
        yield room


def untimed(events, kind):
    return [event[2:] for event in events if isinstance(event, kind)]


async def test_the_control_socket_answers_a_timeline_with_the_events_to_come(server, plan):
    request = {"id": 1, "name": "carve", "source": [0, 1, 0], "power": 2, "params": {"targets": OPTIONS["targets"]}}
    async with controlling(server) as game:
        answer = await game.ask(request | {"op": "timeline"})
        assert (answer["duration"], server.room().plays_started) == (plan.duration, 0)
        await game.ask(request | {"op": "play"})
        await game.end()
    blank = {"handle": 0, "time": 0}
    for kind in ("hit", "swing"):
        heard = [message | blank for message in game.heard if message.get("event") == kind]
        assert heard == [message | blank for message in answer[f"{kind}s"]]
        assert len(heard) == 2
    assert list(to_message(plan.swings[0])) == ["event", "handle", "time", "limb", "seconds", "pivot", "path"]


async def test_a_remote_game_plans_and_plays(server, plan):
    async with connect(server.url()) as room:
        assert await room.timeline("carve", **OPTIONS) == plan
        with pytest.raises(BadInput, match="did you mean 'carve'"):
            await room.timeline("carv")
        play = await room.play("carve", **OPTIONS)
        await soon(play.wait())
    assert untimed(play.history, Swing) == untimed(plan.swings, Swing)


async def test_a_remote_game_strikes_a_play_and_drives_its_progress(server):
    async with connect(server.url()) as room:
        play = await room.play("guard", progress=0.25)
        await play.impact((1, 2, 3))
        assert await play.progress() == 0.25
        await play.set(progress=1)
        await soon(play.wait())
        assert await play.progress() is None
    assert (play.history[1].point, untimed(play.history, Phase)) == ((1, 2, 3), [("cast",), ("full",)])


def test_a_synchronous_game_plans_and_plays(sync_room, plan):
    assert sync_room.timeline("carve", **OPTIONS) == plan
    with pytest.raises(BadInput, match="did you mean 'carve'"):
        sync_room.timeline("carv")
    assert sync_room.poll() == []
    play = sync_room.play("carve", source=(0, 1, 0), targets=[sync_room.anchor("orc"), (1, 2, 3)], power=2)
    until_sync(lambda: play.end)
    events = sync_room.poll()
    assert (untimed(events, Hit), untimed(events, Swing)) == (untimed(plan, Hit), untimed(plan.swings, Swing))


def test_a_synchronous_game_reads_progress(sync_room):
    play = sync_room.play("guard", progress=0.25)
    assert play.progress() == 0.25
    play.stop()
    assert play.progress() is None


def test_a_synchronous_game_learns_why_a_play_failed_and_the_server_goes_on(sync_room):
    runaway, refused, later = (sync_room.play(name) for name in ("stuck", "stukc", "blip"))
    assert until_sync(lambda: later.end).reason == "finished"
    assert runaway.end.error.startswith("test_planning.py:")
    assert "did you mean 'stuck'" in refused.end.error


def test_a_timeline_raises_once_the_server_has_gone():
    with SyncServer(port=0) as server:
        room = server.room()
    with pytest.raises(EmberwireError, match="closed"):
        room.timeline("meteor")

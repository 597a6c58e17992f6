"""A viewer's pointer and keys reach the other viewers through the server."""

import asyncio

import pytest

from emberwire.client import connect, watch
from emberwire.client.render import Camera
from emberwire.client.render.stirring import under_pixel
from emberwire.protocol.messages import Nudge, Pointing
from emberwire.protocol.records import KEY, RAMP
from emberwire.server import Server, pointer
from emberwire.server.pointer import MAX_POINTERS, Pointer
from emberwire.server.world import MAX_FIELDS
from support.rooms import make_room
from support.sockets import DEADLINE


async def until(condition):
    async with asyncio.timeout(DEADLINE):
        while not condition():
            await asyncio.sleep(0.01)


def fields(room):
    return [play for play in room.plays.values() if play.recipe.name == "field"]


async def test_one_viewer_s_pointer_is_a_field_that_another_sees_and_it_goes_when_the_viewer_does():
    async with Server(port=0) as server, watch(server.url()) as other:
        room = server.room()
        room.play("swarm")
        async with watch(server.url()) as stirrer:
            stirrer.point((1, 2, 3))
            await until(lambda: [1, 2, 3] in other.now()[0][KEY]["position"].tolist())
            assert fields(room)[0].params["push"] > 0
            stirrer.point((1, 2, 3), held=True)
            await until(lambda: (other.now()[0][RAMP]["goal"] == pointer._ATTRACT["push"]).any())
        await until(lambda: not fields(room))
        assert not room.anchors


async def test_keys_change_the_swarm():
    async with Server(port=0) as server, watch(server.url()) as viewer:
        swarm = server.room().play("swarm", count=20_000)
        before = dict(swarm.params)
        for what in ("shape", "palette", "more", "burst"):
            viewer.nudge(what)
        await until(lambda: swarm.params["burst"])
        assert {key for key, value in swarm.params.items() if value != before[key]} == {
            "shape",
            "palette",
            "count",
            "burst",
        }
        assert swarm.params["count"] == 40_000


async def test_a_flood_of_input_is_cut_to_its_allowance():
    room = make_room()
    swarm, hand = room.play("swarm"), Pointer(room)
    for step in range(2000):
        room.advance(step / 1000)
        hand.hear(Nudge("burst"))
    assert 4 + 2 * 4 - 1 <= swarm.params["burst"] <= 4 + 2 * 4
    for step in range(2000):
        hand.hear(Pointing((0, 0, 0) if step % 2 else None, held=False))
    assert room.plays_started == 1 + 4


async def test_a_still_pointer_is_lifted(monkeypatch):
    monkeypatch.setattr(pointer, "IDLE_SECONDS", 0.01)
    room = make_room()
    room.play("swarm")
    Pointer(room).hear(Pointing((0, 0, 0), held=False))
    assert fields(room)
    await until(lambda: not fields(room))


@pytest.mark.parametrize(("has_swarm", "position"), [(False, (0, 0, 0)), (True, (1e6, 0, 0))])
async def test_a_pointer_far_from_any_swarm_does_nothing(has_swarm, position):
    room = make_room()
    room.play("swarm" if has_swarm else "sky")
    room.drain()
    Pointer(room).hear(Pointing(position, held=True))
    assert (room.has_news, room.anchors) == (False, {})


async def test_viewers_take_only_a_few_fields_and_none_of_the_game_s():
    room = make_room()
    room.play("swarm")
    for _ in range(10):
        Pointer(room).hear(Pointing((0, 0, 0), held=False))
    assert len(fields(room)) == len(room.anchors) == MAX_POINTERS
    assert all(room.play("field") for _ in range(MAX_FIELDS))


async def test_a_remote_game_sets_an_ocean_and_asks_its_height():
    async with Server(port=0) as server, connect(server.url()) as room:
        await room.pause()
        sea = await room.play("ocean", target=(0, 3, 0))
        await sea.set(amplitude=0)
        assert await sea.height(5, 5) == 3


def test_the_point_under_a_pixel_is_drawn_at_that_pixel():
    camera = Camera((3, 9, 12), (1, 2, 0), 50)
    assert camera.project(under_pixel(camera, (640, 360), (100, 300), (0, 3, 0)), (640, 360)) == pytest.approx(
        (100, 300)
    )

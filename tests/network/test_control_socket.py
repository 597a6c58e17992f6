import asyncio
import inspect
import json

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from emberwire.protocol.requests import MAX_REQUEST_BYTES, PLAY_OPTIONS
from emberwire.server import Room, endpoints
from support.sockets import controlling, dial, narrow_socket, serving, soon, until

PLAY = '{"id":7,"op":"play","name":"meteor",%s}'


async def test_the_documented_transcript_holds(game, room):
    room.set_clock(speed=8)
    assert await game.ask('{"id":1,"op":"anchor","name":"orc","position":[6,1,0]}') == {"id": 1, "ok": True}
    answer = await game.ask(
        '{"id":2,"op":"play","name":"meteor","element":"fire","source":[0,1.2,0],"target":"orc","seed":7,'
        '"params":{"count":5}}'
    )
    assert answer == {"id": 2, "ok": True, "handle": 1}
    end = await game.end()
    hits = [message for message in game.heard if message.get("event") == "hit"]
    assert hits[0].keys() >= {"event", "handle", "time", "point", "power", "index", "role"}
    assert [hit["index"] for hit in hits] == [0, 1, 2, 3, 4]
    assert (hits[0]["role"], hits[-1]["role"]) == ("first", "final")
    assert end == {"event": "end", "handle": 1, "time": end["time"], "reason": "finished"}

    assert (await game.ask({"id": 0, "op": "play", "name": "burn"}))["handle"] == 2
    assert (await game.ask('{"id":3,"op":"set","handle":2,"params":{"intensity":0.3},"seconds":0.5}'))["ok"]
    assert (await game.ask('{"id":4,"op":"stop","handle":2}'))["ok"]
    assert [message["reason"] for message in game.heard if "reason" in message] == ["finished", "stopped"]
    await game.ask('{"id":5,"op":"play","name":"meteo"}')
    assert game.frames[-1] == '{"id":5,"ok":false,"error":"unknown recipe \'meteo\'; did you mean \'meteor\'?"}'


async def test_json_and_msgpack_are_answered_in_kind(game):
    await game.ask({"id": 1, "op": "clock"})
    await game.ask(msgpack.packb({"id": 2, "op": "clock"}))
    await game.ask("{")
    await game.ask(b"\xc1")
    assert [type(frame) for frame in game.frames] == [str, bytes, str, bytes]


async def test_events_keep_the_format_of_the_request_that_started_their_play(game):
    await game.ask({"id": 1, "op": "play", "name": "burn"})
    await game.ask(msgpack.packb({"id": 2, "op": "stop", "handle": 1}))
    assert json.loads(game.frames[-2])["event"] == "end"


async def test_every_id_gets_one_answer_in_order(game):
    requests = [{"op": "play", "name": "blip"}, {"op": "nope"}, {"op": "clock"}, {"op": "stop", "handle": 1}]
    for number in range(400):
        await game.connection.send(json.dumps(requests[number % 4] | {"id": number}))
    await game.next(lambda message: message.get("id") == 399)
    assert [message["id"] for message in game.heard if "ok" in message] == list(range(400))


async def test_a_plays_answer_comes_before_its_events(game):
    await game.ask({"id": 1, "op": "play", "name": "blip", "at": -1})
    await game.end()
    assert [message.get("event") for message in game.heard] == [None, "cast", "release", "hit", "end"]


async def test_a_request_without_an_id_is_answered_only_if_it_is_refused(game, room):
    await game.connection.send('{"op":"anchor","name":"orc","position":[1,2,3]}')
    answer = await game.ask({"op": "remove", "name": "ork"})
    assert (answer["id"], answer["ok"], list(room.anchors)) == (None, False, ["orc"])


@pytest.mark.parametrize("identity", [0, -3, 2**64 - 1, 1.5, "", "shot é"])
async def test_an_id_comes_back_as_it_was_sent(game, identity):
    for encode in (json.dumps, msgpack.packb):
        answer = await game.ask(encode({"id": identity, "op": "clock"}))
        assert (answer["id"], answer["ok"]) == (identity, True)


async def test_names_ignore_letter_case(game, room):
    await game.ask({"ID": 1, "Op": "Anchor", "NAME": "Orc", "Position": [6, 1, 0]})
    request = {"id": 2, "op": "PLAY", "name": "Meteor", "element": "ICE", "target": "oRC", "params": {"Count": 2}}
    assert (await game.ask(request))["ok"]
    assert room.plays[1].params["count"] == 2


BAD_REQUESTS = {
    "no op": ('{"id":7}', "needs an 'op'"),
    "unknown op": ('{"id":7,"op":"paly"}', "did you mean 'play'"),
    "op of another type": ('{"id":7,"op":["play"]}', "op must be a name"),
    "missing field": ('{"id":7,"op":"play"}', "needs the field 'name'"),
    "unknown field": (PLAY % '"taget":"orc"', "did you mean 'target'"),
    "empty field": (PLAY % '"":1', "field must be"),
    "doubled field": (PLAY % '"Name":"beam"', "twice"),
    "unknown anchor": (PLAY % '"target":"orcs"', "did you mean 'orc'"),
    "unknown element": (PLAY % '"element":"fier"', "did you mean 'fire'"),
    "unknown parameter": (PLAY % '"params":{"cuont":2}', "did you mean 'count'"),
    "parameters of another type": (PLAY % '"params":[1]', "mapping"),
    "NaN": (PLAY % '"source":[NaN,0,0]', "from -1000000000 to 1000000000"),
    "infinity": (PLAY % '"power":Infinity', "from 0 to 1000"),
    "overflowing float": (PLAY % '"scale":1e999', "scale must be"),
    "out of range": (PLAY % '"params":{"count":0}', "count must be a whole number from"),
    "true as a number": (PLAY % '"power":true', "power must be"),
    "short point": (PLAY % '"target":[1,2]', "three numbers"),
    "bad colour": (PLAY % '"color":"fiery"', "colour"),
    "large integer": (PLAY % f'"seed":{2**64}', "seed must be"),
    "huge integer": (PLAY % f'"power":{"9" * 5000}', "power must be"),
    "deep value": (PLAY % f'"source":{"[" * 300}{"]" * 300}', "three numbers"),
    "lone surrogate": (PLAY % '"element":"\\ud800"', "printable"),
    "lone surrogate as a key": (PLAY % '"\\udc00":1', "printable"),
    "lone surrogate as a colour": (PLAY % '"color":"\\ud800"', "colour"),
    "long name": (PLAY % f'"element":"{"x" * 100_000}"', "64 bytes"),
    "future handle": ('{"id":7,"op":"stop","handle":99}', "handle 99"),
    "no handle": ('{"id":7,"op":"stop"}', "'handle'"),
    "handle and play": ('{"id":7,"op":"stop","handle":1,"play":1}', "either"),
    "play of another type": ('{"id":7,"op":"stop","play":[1]}', "an id must be"),
    "impact unsteered": ('{"id":7,"op":"impact","handle":1,"point":[0,0,0]}', "follow="),
    "bad speed": ('{"id":7,"op":"clock","speed":0}', "speed must be"),
    "half a move": ('{"id":7,"op":"move","positions":{"orc":[0,0,0],"elf":[0,0,0]}}', "unknown anchor 'elf'"),
    "number as a key": (msgpack.packb({"id": 7, "op": "move", "positions": {1: [0, 0, 0]}}), "must be a name"),
    "bytes as a name": (msgpack.packb({"id": 7, "op": "play", "name": b"meteor"}), "must be a name"),
    "extension": (msgpack.packb({"id": 7, "op": "clock", "speed": msgpack.ExtType(1, b"x")}), "speed must be"),
    "invalid UTF-8": (msgpack.packb({"id": 7, "op": "play", "name": "?"}).replace(b"?", b"\xff"), "printable"),
}


@pytest.mark.parametrize(("request_", "cause"), BAD_REQUESTS.values(), ids=BAD_REQUESTS)
async def test_a_bad_request_is_refused_by_id_and_changes_nothing(game, room, request_, cause):
    orc = room.anchor("orc", (6, 1, 0))
    room.play("burn")
    answer = await game.ask(request_)
    assert (answer["id"], answer["ok"]) == (7, False)
    assert cause in answer["error"]
    assert len(answer["error"]) < 300
    assert (await game.ask({"id": 8, "op": "play", "name": "burn"}))["handle"] == 2
    assert orc.position == (6, 1, 0)


UNREADABLE = {
    "empty text": "",
    "cut short": '{"id":7,"op":',
    "not an object": "[1,2]",
    "null": "null",
    "deep JSON": "[" * 100_000,
    "list as an id": '{"id":[7],"op":"clock"}',
    "NaN as an id": '{"id":NaN,"op":"clock"}',
    "surrogate as an id": '{"id":"\\ud800","op":"clock"}',
    "empty bytes": b"",
    "JSON as bytes": b'{"id":7,"op":"clock"}',
    "deep msgpack": b"\x91" * 100_000,
    "list as a key": b"\x81\x90\x01",
    "vast array": b"\xdd\xff\xff\xff\xff",
}


@pytest.mark.parametrize("request_", UNREADABLE.values(), ids=UNREADABLE)
async def test_an_unreadable_request_is_refused_and_the_connection_goes_on(game, request_):
    answer = await game.ask(request_)
    assert (answer["id"], answer["ok"]) == (None, False)
    assert "log" not in answer["error"]
    assert (await game.ask({"id": 8, "op": "clock"}))["ok"]


async def test_a_fault_in_the_server_is_logged_and_answered(game, room, monkeypatch, caplog):
    monkeypatch.setattr(room.catalogue, "describe", lambda: 1 / 0)
    assert not (await game.ask({"id": 1, "op": "list"}))["ok"]
    assert "ZeroDivisionError" in caplog.text
    assert (await game.ask({"id": 2, "op": "clock"}))["ok"]


async def test_an_oversized_request_closes_the_connection_as_too_big(game):
    with pytest.raises(ConnectionClosed, match=r"1009|no close frame"):
        await game.ask(" " * (MAX_REQUEST_BYTES + 1))


async def test_a_handle_whose_play_has_ended_touches_nothing(game, room):
    room.play("burn").stop()
    other = room.play("burn")
    assert await game.ask({"id": 1, "op": "stop", "handle": 1}) == {"id": 1, "ok": True, "live": False}
    assert not other.end


async def test_a_play_can_be_named_by_the_id_of_its_request(game, room):
    other = room.play("burn")
    await game.connection.send('{"id":"aura","op":"play","name":"burn"}')
    await game.connection.send('{"op":"stop","play":"aura"}')
    assert (await game.end())["handle"] == 2
    assert (await game.ask({"id": 1, "op": "stop", "play": "aura"}))["live"] is False
    assert not other.end


async def test_a_game_hears_only_its_own_plays(game, room):
    await soon(room.play("blip").wait())
    await game.ask({"id": 1, "op": "clock"})
    assert len(game.heard) == 1


async def test_a_play_outlives_the_connection_that_started_it(server, room):
    async with controlling(server) as first:
        await first.ask({"id": 1, "op": "play", "name": "burn"})
    async with controlling(server) as second:
        assert (await second.ask({"id": 1, "op": "stop", "handle": 1}))["live"]


async def test_a_closing_server_ends_a_games_plays_as_lost():
    async with serving() as server:
        connection = await dial(f"{server.url()}/control")
        await connection.send('{"id":1,"op":"play","name":"burn"}')
        await soon(connection.recv())
    heard = [json.loads(frame) async for frame in connection]
    assert [message.get("reason") for message in heard] == [None, "lost"]


async def test_a_game_that_never_reads_is_dropped(server, monkeypatch, caplog):
    monkeypatch.setattr(endpoints, "MAX_CONTROL_QUEUE", 1000)
    connection = await dial(f"{server.url()}/control", sock=narrow_socket(server))
    connection.transport.pause_reading()
    sending = asyncio.gather(*(connection.send('{"id":1,"op":"list"}') for _ in range(3000)), return_exceptions=True)
    await until(lambda: "unread" in caplog.text)
    connection.transport.abort()
    await sending


def test_the_clients_know_every_play_option():
    parameters = inspect.signature(Room.play).parameters.values()
    assert {each.name for each in parameters if each.kind is each.KEYWORD_ONLY} - {"params"} == PLAY_OPTIONS

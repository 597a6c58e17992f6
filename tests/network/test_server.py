import asyncio
import subprocess
import sys

import pytest
from websockets.exceptions import InvalidStatus

from emberwire.protocol.records import END, REASONS
from emberwire.server import EmberwireError, Server
from emberwire.server import server as server_module
from support.sockets import dial, serving, soon, tap, until


async def refusal(url, **options):
    with pytest.raises(InvalidStatus) as caught:
        await dial(url, **options)
    return caught.value.response.status_code, caught.value.response.body.decode()


async def get(server, path, *headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write("\r\n".join([f"GET {path} HTTP/1.1", *headers, "", ""]).encode())
    response = await soon(reader.read())
    writer.close()
    return int(response.split()[1])


async def test_a_game_in_the_servers_process_hears_each_hit():
    async with Server(port=0) as server:
        room = server.room("arena")
        room.set_clock(speed=8)
        orc = room.anchor("orc", (6, 1, 0))
        play = room.play("meteor", "fire", source=(0, 1.2, 0), target=orc, seed=7)
        powers = [hit.power async for hit in play.hits()]
    assert len(powers) == play.params["count"]
    assert play.end.reason == "finished"


async def test_it_listens_on_loopback_alone_by_default(server):
    assert [each.getsockname()[0] for each in server._listener.sockets] == ["127.0.0.1"]


async def test_a_port_in_use_is_an_error_that_names_it(server):
    with pytest.raises(EmberwireError, match=f"port {server.port}"):
        await Server(port=server.port).__aenter__()


@pytest.mark.parametrize("path", ["", "/control"])
@pytest.mark.parametrize("origin", ["https://game.example", "http://127.0.0.1:1", "null", "file://", "http://["])
async def test_a_page_from_another_origin_is_refused(server, origin, path):
    assert (await refusal(server.url() + path, origin=origin))[0] == 403


async def test_a_page_from_the_servers_own_origin_is_let_in(server):
    async with tap(server.url(), origin=f"http://127.0.0.1:{server.port}") as viewer:
        assert viewer.messages


async def test_a_foreign_name_is_refused_even_where_the_host_header_agrees(server):
    host = f"game.example:{server.port}"
    assert await get(server, "/rooms/main", f"Host: {host}", f"Origin: http://{host}") == 403


@pytest.mark.parametrize("path", ["/healthz", "/healthz?probe=1"])
async def test_health_is_plain_http(server, path):
    assert await get(server, path, "Host: localhost") == 200


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/room/main", 404, "/rooms/NAME"),
        ("/rooms/main?rate=1000", 400, "from 2 to 30"),
        ("/rooms/main?rate=fast", 400, "from 2 to 30"),
        ("/rooms/main?rat=5", 400, "did you mean 'rate'"),
        ("/rooms/main?quality=lo", 400, "did you mean 'low'"),
        (f"/rooms/{'x' * 65}", 400, "64 bytes"),
    ],
)
async def test_a_bad_address_is_refused_with_the_cause(server, path, status, cause):
    got, body = await refusal(f"ws://127.0.0.1:{server.port}{path}")
    assert got == status
    assert cause in body


async def test_a_rooms_name_ignores_case_and_survives_its_url(server):
    async with tap(server.url("Höhle 1/2")):
        assert len(server.viewers("HÖHLE 1/2")) == 1


async def test_rooms_past_the_limit_are_refused(server, room, monkeypatch):
    monkeypatch.setattr(server_module, "MAX_ROOMS", 1)
    assert "limit of 1 rooms" in (await refusal(server.url("other")))[1]


async def test_another_thread_is_pointed_to_the_sync_server(server, room):
    for misuse in (lambda: room.play("burn"), lambda: server.room("new")):
        with pytest.raises(EmberwireError, match="SyncServer"):
            await asyncio.to_thread(misuse)
    assert not room.plays


async def test_closing_ends_plays_as_lost_once_and_tells_viewers():
    server = await serving().__aenter__()
    play = server.room().play("burn")
    async with tap(server.url()) as viewer:
        await server.__aexit__()
        await until(lambda: len(viewer.live[END]))
    assert [event.reason for event in play.history[1:]] == ["lost"]
    assert REASONS[viewer.live[END]["reason"][0]] == "lost"


@pytest.mark.parametrize("name", ["main", "new"])
async def test_a_play_started_after_closing_is_refused(name):
    async with serving() as server:
        server.room()
    with pytest.raises(EmberwireError, match="closed"):
        server.room(name).play("burn")


async def test_a_server_can_be_entered_again():
    server = serving()
    async with server:
        server.room()
    async with server:
        assert (await soon(server.room().play("blip").wait())).reason == "finished"


async def test_a_peer_that_never_speaks_is_cut_off_on_closing(monkeypatch):
    monkeypatch.setattr("emberwire.server.gate.CLOSE_TIMEOUT", 0.05)
    async with serving() as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        await until(lambda: server._connections)
    assert await soon(reader.read()) == b""
    writer.close()


@pytest.mark.parametrize(("package", "other"), [("server", "client"), ("client", "server")])
def test_a_package_loads_neither_wgpu_nor_the_other_side(package, other):
    code = f"import sys, emberwire.{package}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert f"emberwire.{package}" in loaded
    assert not {"wgpu", "emberwire.shaders", f"emberwire.{other}"} & set(loaded)

"""Recording a live room, in its server or from outside, and rewinding it."""

import asyncio
import errno
import threading

import pytest

from emberwire.client import BadInput, Recording, connect, record, watch
from emberwire.protocol.recording import Writer
from emberwire.protocol.records import PLAY
from emberwire.server import SyncServer
from support.sockets import Link, catalogue, in_step, serving, soon, tap, until


def played(path):
    with Recording(path) as recording:
        return [play.recipe for play in recording.plays()], recording.losses


def source(session):
    playback = session.playback()
    return playback and playback.source


async def test_each_room_that_is_used_gets_a_file_inside_the_folder_and_no_file_is_replaced(tmp_path):
    folder = tmp_path / "new földer"
    for _ in range(2):
        async with serving(record=folder) as server, tap(server.url("only watched")):
            for name in ("../Arena", ".._Arena"):
                await server.room(name).play("blip").wait()
    files = sorted(folder.iterdir())
    assert [each for each in tmp_path.rglob("*") if each.is_file() and each.parent != folder] == []
    assert [file.name[:9] for file in files] == ["___arena-"] * 4
    assert [played(file) for file in files] == [(["blip"], [])] * 4


async def test_a_recording_that_starts_late_has_what_is_alive_and_stops_when_told(server, room, tmp_path):
    path = tmp_path / "a.ember"
    await room.play("blip").wait()
    room.play("burn")
    await asyncio.sleep(0.1)
    server.record("main", path)
    with pytest.raises(BadInput, match="being recorded already"):
        server.record("main", tmp_path / "b.ember")
    with pytest.raises(BadInput, match="never replaces a file"):
        server.record("other", path)
    room.play("slash")
    await asyncio.to_thread(server.stop_recording("main").wait)
    room.play("meteor")
    assert played(path) == (["burn", "slash"], [])
    assert server.stop_recording("main") is None


def test_a_synchronous_game_records_with_markers(tmp_path):
    with SyncServer(port=0, catalogue=catalogue()) as server:
        server.record("main", tmp_path / "a.ember")
        server.room().play("blip")
        server.room().mark(" First Blood ")
    with Recording(tmp_path / "a.ember") as recording:
        assert [marker.name for marker in recording.markers] == ["First Blood"]


async def test_a_disk_that_hangs_holds_up_neither_the_room_nor_its_viewers(tmp_path, monkeypatch):
    free, opening = threading.Event(), Writer.__init__
    monkeypatch.setattr(Writer, "__init__", lambda *arguments: free.wait(30) and opening(*arguments))
    async with serving(record=tmp_path) as server, tap(server.url()) as viewer:
        for _ in range(3):
            await soon(server.room().play("blip").wait())
        await until(lambda: len(viewer.streamed(PLAY)) == 3)
        assert not list(tmp_path.iterdir())
        free.set()
    assert played(*tmp_path.iterdir()) == (["blip"] * 3, [])


async def test_a_full_disk_is_reported_and_brings_a_rewound_viewer_back(server, room, tmp_path, monkeypatch, caplog):
    recorder = server.record("main", tmp_path / "a.ember")
    async with watch(server.url()) as session:
        await room.play("blip").wait()
        session.transport.pause()
        await until(lambda: source(session) == "rewound")

        def full(*_):
            raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(Writer, "add", full)
        await until(lambda: recorder.problem and source(session) is None)
        room.play("burn")
        await until(lambda: in_step(session.now()[0], room))
    assert "No space left on device" in recorder.problem
    assert recorder.problem in caplog.text
    assert played(recorder.path)[0] == ["blip"]


async def test_one_viewer_rewinds_and_returns_while_another_stays_live(server, room, tmp_path):
    server.record("main", tmp_path / "a.ember")
    burn = room.play("burn")
    await asyncio.sleep(0.1)
    async with connect(server.url()) as game:
        await game.mark("lit")
    await asyncio.sleep(0.1)
    burn.stop()
    await until(lambda: not len(room.live[PLAY]))
    async with watch(server.url()) as rewinder, watch(server.url()) as other:
        assert source(rewinder) == "live"
        rewinder.transport.pause()
        rewinder.transport.previous_marker()
        await until(lambda: source(rewinder) == "rewound" and rewinder.playback().position < 1)
        live, time = rewinder.now()
        assert burn.start < time < burn.end.time
        assert live[PLAY]["play"].tolist() == [burn.handle]
        assert [marker.name for marker in rewinder.markers()] == ["lit"]
        assert len(server.viewers()) == 2

        room.play("burn")
        await until(lambda: len(other.now()[0][PLAY]) and in_step(other.now()[0], room))
        assert rewinder.now()[1] == time
        rewinder.transport.go_live()
        await until(lambda: source(rewinder) == "live" and in_step(rewinder.now()[0], room))
        assert (source(other), other.snapshots) == ("live", 1)


async def test_a_viewer_just_behind_has_each_play_before_it_is_due_and_can_catch_up(server, room, tmp_path):
    server.record("main", tmp_path / "a.ember")
    await asyncio.sleep(0.8)
    async with watch(server.url()) as session:
        session.transport.skip(-0.7)
        await until(lambda: source(session) == "rewound")
        for _ in range(3):
            play = room.play("burn")
            await until(lambda play=play: play.handle in session.now()[0][PLAY]["play"])
            assert session.now()[1] < play.start
        session.transport.set_speed(4)
        await until(lambda: source(session) == "live")


async def test_a_viewer_that_leaves_while_rewound_is_forgotten(server, tmp_path):
    server.record("main", tmp_path / "a.ember")
    async with watch(server.url()) as session:
        session.transport.pause()
        await until(lambda: source(session) == "rewound")
    await until(lambda: not server.viewers())


async def test_a_room_that_is_not_recorded_ignores_scrubs(server, room):
    async with watch(server.url()) as session:
        session.transport.pause()
        room.play("burn")
        await until(lambda: len(session.now()[0][PLAY]))
        assert (session.playback(), session.snapshots) == (None, 1)


async def test_recording_from_outside_rides_out_a_lost_connection_and_says_so(server, room, tmp_path):
    async with Link(server.port) as link, record(link.url, tmp_path / "a.ember") as recorder:
        gone = room.play("burn")
        await asyncio.sleep(0.1)
        link.cut()
        gone.stop()
        room.play("torch")
        await until(lambda: not server.viewers())
        link.up = True
        await until(server.viewers)
        await room.play("blip").wait()
        await asyncio.sleep(0.1)
    assert recorder.problem is None
    plays, (loss,) = played(recorder.path)
    assert plays == ["burn", "torch", "blip"]
    assert "missing" in loss


async def test_recording_from_outside_ends_when_the_room_is_a_new_one(tmp_path):
    server = serving()
    await server.__aenter__()
    async with record(server.url(), tmp_path / "a.ember") as recorder:
        server.room().play("burn")
        await asyncio.sleep(0.1)
        await server.__aexit__()
        async with server:
            server.room().play("torch")
            assert "restarted" in await until(lambda: recorder.problem)
    assert played(recorder.path) == (["burn"], [])

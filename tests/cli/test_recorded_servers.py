"""`serve --record`, `record` and `replay`, as processes that get killed and run out of disk."""

import json
import os
import shutil
import signal
import time

import pytest

from emberwire.cli import main
from emberwire.client import Recording, connect_sync, watch
from emberwire.protocol.facade import LoopThread
from emberwire.protocol.recording import Tape
from support import commands
from support.commands import complaint, finish, next_line, run, serving, started, succeed, wait_for
from support.recordings import match, recorded

pytestmark = commands.linux_only


def volley(room, seconds):
    """Returns when each move was played."""
    times, began = [], time.monotonic()
    while time.monotonic() < began + seconds:
        room.play("slash", source=(0, 1, 0), target=(2, 1, 0), seed=len(times))
        room.flush()
        times.append(time.monotonic())
        time.sleep(0.05)
    return times


@pytest.mark.parametrize("victim", ["serve", "record"])
def test_after_a_kill_the_file_alone_plays_and_lacks_at_most_a_second(tmp_path, victim):
    with (
        serving("--record", tmp_path / "serve") as (server, url),
        connect_sync(url) as room,
        started("record", url, "-o", tmp_path / "record" / "a.ember") as recorder,
    ):
        next_line(recorder)
        times = volley(room, 2.3)
        (server if victim == "serve" else recorder).kill()
        killed = time.monotonic()
        copy = shutil.copy(*(tmp_path / victim).iterdir(), tmp_path / "côpy 1.ember")
    about = json.loads(succeed("info", copy, "--json"))
    assert about["plays"] >= sum(played < killed - 1 for played in times) > 10
    assert "cut off" in about["losses"][0]


def test_when_the_disk_fills_the_room_carries_on_and_says_so(tmp_path):
    import resource

    with serving("--record", tmp_path) as (server, url), connect_sync(url) as room:
        volley(room, 1)
        (path,) = tmp_path.iterdir()
        limit = wait_for(lambda: path.stat().st_size > 1000 and path.stat().st_size) + 300
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (limit, limit))
        wait_for(lambda: volley(room, 0.2) and path.stat().st_size >= limit)
        play = room.play("slash")
        assert wait_for(lambda: room.poll() and play.end).reason == "finished"
        server.terminate()
        result = finish(server)
    assert result.returncode == 0
    assert "recording stopped: cannot write" in result.stderr
    with Recording(path) as recording:
        assert sum(1 for _ in recording.plays()) > 5
        assert Tape(recording, recording.last).live.snapshot()


def test_record_finishes_its_file_on_ctrl_c_and_replay_serves_it(tmp_path):
    path = tmp_path / "a b.ember"
    with serving() as (_, url), connect_sync(url) as room, started("record", url, "-o", path) as recorder:
        next_line(recorder)
        count = len(volley(room, 0.3))
        time.sleep(0.2)
        recorder.send_signal(signal.SIGINT)
        assert finish(recorder).returncode == 0
        before = path.read_bytes()
        assert "never replaces a file" in complaint(run("record", url, "-o", path))
        assert path.read_bytes() == before
    with Recording(path) as recording:
        assert (len(list(recording.plays())), recording.losses) == (count, [])
    with started("replay", path, "--port", 0, "--loop", "--speed", 2) as replay:
        with LoopThread(watch(next_line(replay).split()[-1])) as session:
            assert session.playback()[1:] == (pytest.approx(recording.duration), 2, False, True, "file")
        replay.terminate()
        assert finish(replay).returncode == 0


def test_a_folder_that_cannot_be_made_is_refused_at_the_start():
    assert "cannot record in" in complaint(run("serve", "--port", 0, "--record", f"{os.devnull}/matches"))


def test_a_timed_recording_ends_and_says_so_when_its_server_has_gone(tmp_path):
    path = tmp_path / "a.ember"
    with serving() as (server, url), started("record", url, "-o", path, "--duration", 3) as recorder:
        next_line(recorder)
        server.kill()
        result = finish(recorder)
    assert result.returncode == 1
    assert "did not return" in result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("render slash --stats a.ember -o a.png", "it is a recording"),
        ("cut a.ember -o clip.MP4", "emberwire render"),
        *((f"{command} a", "did you mean a.ember") for command in ("info", "view", "render")),
        ("view ./b", "No such file"),
    ],
)
def test_a_slip_in_a_name_is_explained_and_costs_no_recording(tmp_path, monkeypatch, capsys, command, cause):
    monkeypatch.chdir(tmp_path)
    before = recorded(tmp_path / "a.ember", 1, match).read_bytes()
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]

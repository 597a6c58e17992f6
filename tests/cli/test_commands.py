"""`serve`, `play`, `list` and `--help`."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest

from emberwire.client import connect_sync
from support.commands import EMBERWIRE, complaint, finish, next_line, run, serving, started, succeed, wait_for

SPELLS = '''
from emberwire.server import Param, recipe

@recipe(delay=Param(0.01, 0, 1, doc="before it lands"))
async def poke(fx, delay):
    """A quick jab."""
    await fx.wait(delay)
    fx.impact(fx.target)

@recipe("loop")
async def hum(fx):
    fx.emit("humming")
    try:
        await fx.until_stopped()
    finally:
        open("silenced", "w").close()

@recipe()
async def backfire(fx):
    await fx.wait(0.01)
    raise RuntimeError("oops")
'''


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "spells.py").write_text(SPELLS)
    return folder


@pytest.fixture(scope="module")
def url(game):
    with serving("--host", "127.0.0.1", "--recipes", "spells.py", cwd=game) as (_, url):
        yield url


def play(url, *arguments):
    return [json.loads(line) for line in succeed("play", *arguments, "--url", url).splitlines()]


def hits(events):
    return [event for event in events if event["event"] == "hit"]


def imported_by(*arguments):
    printed = run(*arguments, command=(sys.executable, "-X", "importtime", *EMBERWIRE[1:])).stderr
    return {line.split()[-1] for line in printed.splitlines()}


def test_help_imports_nothing_slow():
    modules = imported_by("--help")
    assert "argparse" in modules
    assert not modules & {"numpy", "wgpu", "websockets", "asyncio", "PIL", "av"}


def test_serve_never_loads_wgpu():
    modules = imported_by("serve", "--port", "-1")
    assert "emberwire.server" in modules
    assert "wgpu" not in modules


@pytest.mark.parametrize("command", ["demo", "serve", "view", "play", "list", "render", "bench", "gallery"])
def test_every_command_has_help(command):
    assert succeed(command, "--help").startswith(f"usage: emberwire {command} ")


def test_list_as_json_has_the_promised_shape():
    listing = json.loads(succeed("list", "--json"))
    meteor = next(recipe for recipe in listing["recipes"] if recipe["name"] == "meteor")
    assert meteor["kind"] == "move"
    assert "count" in meteor["params"]
    assert {"fire", "ice", "thunder"} <= set(listing["elements"])


def test_list_describes_your_recipes_beside_the_built_in_ones(game):
    printed = " ".join(succeed("list", "--recipes", game).split())
    assert "poke (move): A quick jab. delay 0.01 0 to 1 before it lands" in printed
    assert "meteor (move)" in printed


def test_a_closed_pipe_is_not_an_error_to_shout_about():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*EMBERWIRE, "list"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)], ids=["Ctrl-C", "SIGTERM"])
def test_serve_stops_quietly_and_its_plays_end_as_lost(game, number, status):
    with serving("--recipes", game, cwd=game) as (server, url), started("play", "hum", "--url", url) as player:
        next_line(player)
        server.send_signal(number)
        served, played = finish(server), finish(player)
    assert (served.returncode, served.stderr) == (status, "")
    assert "'lost'" in complaint(played)


def test_serve_says_when_its_port_is_taken(url):
    assert "cannot listen" in complaint(run("serve", "--port", urlsplit(url).port))


def test_play_prints_events_until_the_end(url):
    events = play(url, "poke", "--source", "-3,1,0", "--target", "(-6, 1, 2)", "--power", 2, "--param", "delay=0")
    assert [(hit["point"], hit["power"]) for hit in hits(events)] == [([-6, 1, 2], 2)]
    assert (events[-1]["event"], events[-1]["reason"]) == ("end", "finished")


def test_play_takes_a_built_in_move_with_every_option(url):
    options = "--element", "ICE", "--seed", 7, "--scale", 2, "--color", "#40ff90", "--target", "3,1,0"
    assert len(hits(play(url, "projectile", *options, "--param", "count=4", "--param", "charge=0"))) == 4


def test_play_aims_at_an_anchor_by_name(url):
    with connect_sync(url) as room:
        room.anchor("orc", (4, 1, 0))
        room.flush()
        (hit,) = hits(play(url, "poke", "--target", "orc"))
    assert hit["point"] == pytest.approx([4, 1, 0], abs=0.5)


def test_ctrl_c_stops_a_lasting_play(url, game):
    (game / "silenced").unlink(missing_ok=True)
    with started("play", "hum", "--url", url) as process:
        next_line(process)
        process.send_signal(signal.SIGINT)
        result = finish(process)
    assert (result.returncode, result.stderr) == (130, "")
    wait_for((game / "silenced").exists)


def test_sigterm_stops_it_too(url):
    with started("play", "hum", "--url", url) as process:
        next_line(process)
        next_line(process)
        time.sleep(0.1)
        process.terminate()
        assert json.loads(finish(process).stdout)["reason"] == "stopped"


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["meteo"], "did you mean 'meteor'"),
        (["poke", "--target", "1,2"], "three numbers"),
        (["poke", "--target", "nobody"], "unknown anchor"),
        (["poke", "--seed", 2**70], "64 bits"),
        (["backfire"], "'error'"),
    ],
)
def test_a_play_that_fails_says_why(url, arguments, hint):
    assert hint in complaint(run("play", *arguments, "--url", url))


def test_play_with_no_server_says_how_to_start_one():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        assert "emberwire serve" in complaint(run("play", "meteor", "--url", "{}:{}".format(*holder.getsockname())))

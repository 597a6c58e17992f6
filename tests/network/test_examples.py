import subprocess
import sys
from pathlib import Path

from emberwire.protocol.recording import Recording, Tape
from emberwire.protocol.records import SHOT
from support.sockets import DEADLINE

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, *arguments):
    command = [sys.executable, EXAMPLES / name, "--port", "0", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=2 * DEADLINE)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_async_game_fells_its_orc():
    assert run("async_game.py", "--speed", "8").endswith("the orc falls\n")


def test_the_sync_game_lands_its_shot():
    assert run("sync_game.py", "--shots", "1").count("hit at") == 1


def test_the_director_records_its_arena_and_its_camera(tmp_path):
    run("director.py", "--speed", "8", "-o", tmp_path / "duel.ember")
    with Recording(tmp_path / "duel.ember") as recording:
        live = Tape(recording, recording.last).live
    assert live.definitions[live.arena_record(99)["model"]].startswith(b"glTF")
    assert len(live[SHOT])

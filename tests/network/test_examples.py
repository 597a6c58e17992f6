import subprocess
import sys
from pathlib import Path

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

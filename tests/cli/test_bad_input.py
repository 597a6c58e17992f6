import os
import shlex
import socket
import subprocess

import pytest

from emberwire.cli import main
from support.commands import complaint


@pytest.fixture
def refused(tmp_path, monkeypatch, capsys):
    """The complaint about a command line, which must have written nothing."""
    monkeypatch.chdir(tmp_path)

    def refused(line):
        before = set(tmp_path.rglob("*"))
        try:
            status = main(shlex.split(line.replace("SERVER", "{}:{}".format(*holder.getsockname()))))
        except SystemExit as leaving:
            status = leaving.code
        assert set(tmp_path.rglob("*")) == before
        return complaint(subprocess.CompletedProcess(line, status, *capsys.readouterr()))

    with socket.socket() as holder:  # SERVER is an address of our own, where nothing listens.
        holder.bind(("127.0.0.1", 0))
        yield refused


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("", "COMMAND"),
        ("rendre meteor", "render"),
        ("render", "RECIPE"),
        ("render meteo", "did you mean 'meteor'"),
        ("render ''", "recipe"),
        ("render meteor --colour red", "--colour"),
        ("render meteor --element fier", "did you mean 'fire'"),
        ("render meteor --param cont=3", "did you mean 'count'"),
        ("render meteor --param count", "NAME=VALUE"),
        ("render meteor --param count=", "whole number from"),
        ("render meteor --param count=2.5", "whole number from"),
        ("render meteor --param intensity=nan", "from 0 to 4"),
        ("render telegraph --param shape=cnoe", "did you mean 'cone'"),
        ("render meteor --seed -1", "seed must be"),
        ("render meteor --seed lucky", "--seed"),
        ("render meteor --scale inf", "scale must be"),
        ("render meteor --color blurple", "colour"),
        ("render meteor --size big", "1280x720"),
        ("render meteor --size 64x0", "height must be"),
        ("render meteor --size 9000x64", "8192"),
        ("render meteor --fps 0", "--fps must be"),
        ("render meteor --duration -1", "--duration must be"),
        ("render meteor --duration 1e9", "3600"),
        ("render meteor --at nan", "--at must be"),
        ("render meteor --at 1 --sheet", "not allowed with"),
        ("render meteor --camera 1,2", "X,Y,Z"),
        ("render meteor --camera 1,2,inf", "camera position"),
        ("render meteor --camera 1,2,3:1,2,3", "must differ"),
        ("render meteor --camera 1,2,3:0,0,0:180", "field of view"),
        ("render meteor --quality ulta", "did you mean 'ultra'"),
        ("render meteor --screen blom=0", "did you mean 'bloom'"),
        ("render meteor --screen bloom=off", "from 0 to 4"),
        ("render meteor -o clip.avi", "FILE.mp4"),
        ("render meteor -o frames/", "%04d.png"),
        ("render meteor -o clip.mp4 --transparent", "not MP4"),
        ("render meteor -o clip.mp4 --at 1", "not MP4"),
        ("render meteor -o %04d.mp4", "frame number"),
        ("render meteor -o %04d.png --sheet", "frame number"),
        ("render meteor --recipes spells", "no file or folder spells"),
        ("demo -o clip.gif", ".mp4"),
        ("demo --scene nebul", "did you mean 'nebula'"),
        ("demo -o clip.mp4 --fps 1e6", "--fps must be"),
        ("serve --port 70000", "65535"),
        ("serve --port 0 --recipes spells.py", "no file or folder spells.py"),
        ("play meteor --url ftp://SERVER", "not an address"),
        ("view ws://127.0.0.1:port", "not an address"),
        ("view ws://SERVER --quality best", "quality tier"),
    ],
)
def test_bad_input_gets_one_line_that_says_what_to_change(refused, line, hint):
    assert hint in refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "render meteor -o folder.png",
        "render meteor -o file/clip.mp4",
        "render meteor -o file/%04d.png",
        "render meteor --stats folder.png",
        "render meteor --stats pipe",
        "demo -o file/clip.mp4",
    ],
)
def test_a_place_that_cannot_be_written_is_refused_before_any_drawing(refused, tmp_path, line):
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    assert "cannot write" in refused(f"{line} --size 16x9 --duration 0.1")

"""`emberwire info` and `emberwire cut`, and the forms of `--from` and `--to`."""

import json
import os

import pytest
from mcap.writer import Writer as McapWriter

from emberwire.cli import main
from emberwire.cli.moments import seconds_of, span_of
from emberwire.protocol.checks import BadInput
from emberwire.protocol.messages import Batch, Define
from emberwire.protocol.recording import Marker, container
from emberwire.protocol.records import MARK, PLAY
from support.commands import complaint, linux_only, run, succeed
from support.forgeries import forged, snapshot
from support.recordings import match, recorded

MARKERS = [Marker(5, "Kill"), Marker(8, "Round-2"), Marker(20, "kill"), Marker(30, "Süßes Ende")]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("mes matchs") / "finale 決勝 é.ember", 13, match)


@pytest.fixture
def said(capsys):
    """Runs a command in this process, and gives its exit code and all that it printed."""
    return lambda *arguments: (main(list(map(str, arguments))), "".join(capsys.readouterr()))


def test_cut_and_info_as_a_user_runs_them(path, tmp_path):
    clip = tmp_path / "new folder" / "мой клип.ember"
    assert succeed("cut", path, "-o", clip, "--from", " KILL#2 - 1.5", "--to", "0:12") == f"wrote {clip}, 6.5 s\n"
    assert json.loads(succeed("info", clip, "--json")) == {
        "room": "arena",
        "format": 1,
        "duration": 6.5,
        "size": clip.stat().st_size,
        "plays": 9,
        "recipes": {"meteor": 3, "projectile": 2, "beam": 3, "burn": 1},  # With a beam and a burn from before.
        "markers": [{"time": 1.5, "name": "Kill"}, {"time": 6.5, "name": "Kill"}],
        "losses": [],
    }
    assert "never replaces a file" in complaint(run("cut", clip, "-o", clip))


def test_info_says_once_what_a_crash_lost(path, tmp_path, said, caplog):
    (tmp_path / "a.ember").write_bytes(path.read_bytes()[:-1500])
    code, text = said("info", tmp_path / "a.ember")
    assert code == 0
    assert ["1", "burn"] in [line.split() for line in text.splitlines()]
    assert "     7.00 Kill\n" in text
    assert text.splitlines()[-1].startswith("lost      it was cut off, so anything after 1")
    assert not caplog.records


def other_mcap(path):
    with path.open("wb") as file:
        writer = McapWriter(file)
        writer.start("ros2")
        writer.finish()


def newer(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(container, "FORMAT", 2)
        forged(path, b"anything at all")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.mkdir(), "is a folder, not a recording"),
        pytest.param(lambda path: os.mkfifo(path), "is not an ordinary file", marks=linux_only),
        (lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99)), "is not an Emberwire recording"),
        (other_mcap, "is another program's MCAP file (its profile is 'ros2')"),
        (newer, "has format version 2, and this Emberwire reads up to 1; upgrade it"),
        (lambda path: path.write_bytes(container.heading("arena")[:20]), "its heading is cut short or damaged"),
        (forged, "has no whole snapshot"),
    ],
)
def test_each_wrong_file_has_its_own_message(tmp_path, said, make, cause):
    make(path := tmp_path / "a b é.ember")
    for command in (["info", path], ["cut", path, "-o", tmp_path / "out.ember"]):
        code, text = said(*command)
        (line,) = text.splitlines()
        assert code == 1
        assert cause in line
        assert str(path) in line
    assert not (tmp_path / "out.ember").exists()


def test_a_files_words_cannot_drive_the_terminal(tmp_path, said):
    nasty = "\x1b[2J\x07\r\n\u202e\x9bhello"
    commands = {PLAY: PLAY.pack(0, 1, 0, 0, 0, 0, 0, 0, 0, 0), MARK: MARK.pack(0, 0, nasty.encode() + b"\xff")}
    path = forged(tmp_path / "a.ember", Define({0: nasty}), snapshot(), Batch(1, 1000, commands), room=nasty)
    code, text = said("info", path)
    assert code == 0
    assert text.count("[2Jhello") == 2
    assert "1 unknown" in text
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *[("12.5", 12.5), (" 3s ", 3), (".5", 0.5), ("1:30", 90), ("1:00:01.5", 3601.5)],
        *[("kill", 5), ("KILL-3", 2), ("kill + 1.5s", 6.5), ("kill-9", 0), ("kill#2", 20), ("kill #2 -1", 19)],
        *[("round-2", 8), ("round-2-2", 6), ("SÜSSES ENDE+1", 31)],
    ],
)
def test_the_forms_of_a_moment(text, seconds):
    assert seconds_of("--from", text, MARKERS) == seconds


@pytest.mark.parametrize(
    ("start", "end", "markers", "cause"),
    [
        ("-3", None, MARKERS, "--from must be seconds from 0 up, or a marker"),
        (None, " ", MARKERS, "--to must be seconds"),
        ("nan", None, [], "there are no markers"),
        ("kil+1", None, MARKERS, "unknown marker 'kil'; did you mean 'kill'"),
        ("kill#3", None, MARKERS, "from 1 to 2, not 3"),
        ("41", None, MARKERS, "the recording lasts 40 s"),
        ("kill#2", "kill", MARKERS, "--to, at 5 s, must come after --from, at 20 s"),
    ],
)
def test_a_wrong_span_is_explained(start, end, markers, cause):
    with pytest.raises(BadInput, match=cause):
        span_of(start, end, markers, 40)


def test_a_span_stops_at_the_recordings_end():
    assert span_of(None, "süßes ende+99", MARKERS, 40) == span_of(None, None, MARKERS, 40) == (0, 40)

"""Files that released versions wrote. Never change or remake one: every later release must play them as they are."""

import hashlib
from pathlib import Path

import pytest

from emberwire.client import Recording
from emberwire.client.render import directed
from emberwire.protocol.live import Moment
from emberwire.protocol.recording import Tape
from support.pictures import ACROSS_ADAPTERS, against_golden

VERSION_1 = Path(__file__).with_name("released") / "version-1.ember"


def test_version_1_opens_whole():
    assert hashlib.sha256(VERSION_1.read_bytes()).hexdigest().startswith("07e4a889c6fb51e8")
    with Recording(VERSION_1) as recording:
        plays = " ".join(play.recipe for play in recording.plays())
        assert plays == "burn meteor sky cross ocean crowd sky swarm field"
        assert [hit.role for hit in recording.hits()].count("final") == 2
        assert recording.markers == [(2, "First Blood"), (8, "finale")]
        assert (recording.room, recording.duration, recording.losses) == ("arena", 12, [])


# Between them: a heightfield, a ramp, hit-stop, a pause, an arena, the director, and every world system.
@pytest.mark.parametrize("seconds", [1.9, 3.3, 5.7, 11])
def test_version_1_looks_as_it_did(studio, seconds):
    studio.renderer.transparent = False
    with Recording(VERSION_1) as recording:
        live = Tape(recording, seconds).live
    moment = Moment(live, live.clock_time(seconds), seconds)
    picture = studio.draw(live, moment.time, directed(moment))
    assert against_golden(picture, f"version-1-at-{seconds}") >= ACROSS_ADAPTERS

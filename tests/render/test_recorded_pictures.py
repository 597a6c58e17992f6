"""What recordings look like once they are cut, and that forged ones can be drawn."""

import random

import numpy as np
import pytest

from emberwire.client.render import Offscreen
from emberwire.client.render.rigs import Following, directed
from emberwire.protocol.cues import CueQueue
from emberwire.protocol.live import Moment, merge
from emberwire.protocol.messages import Batch
from emberwire.protocol.recording import Recording, Tape, cut
from emberwire.protocol.records import REEL, TABLES
from support.forgeries import flattened, forged, snapshot, with_gap
from support.pictures import CAMERA, SAME, psnr
from support.recordings import eventful, match, recorded

SIZE = 160, 90


def picture(studio, recording, position):
    live = Tape(recording, position).live
    return studio.draw(live, live.clock_time(position), size=SIZE)


def test_a_cut_has_the_same_picture_at_both_ends(studio, tmp_path):
    path = recorded(tmp_path / "whole.ember", 34, eventful)
    studio.renderer.transparent = False
    with Recording(path) as whole, Recording(with_gap(path, tmp_path / "gapped.ember", 14)) as gapped:
        spans = (whole, 1.01, 3.45), (whole, 8.1, 11.3), (whole, 16.2, 26.71), (gapped, 13.1, 22), (gapped, 16, 19)
        for recording, start, end in spans:
            cut(recording, tmp_path / f"{start}.ember", start, end)
            with Recording(tmp_path / f"{start}.ember") as part:
                for position in (part.first, part.last):
                    assert psnr(picture(studio, part, position), picture(studio, recording, position)) >= SAME


def everything(room, tick):
    """A record in every table."""
    match(room, tick)
    room.direct((0, 2, 9 + tick / 30), (0, 1, 0))
    if tick == 0:
        room.set_ground(np.eye(3))
        room.set_arena(None)
        room.set_clock(speed=1.1)
        room.play("ocean")
        room.play("swarm", count=16384, text="hi")
    if tick == 40:
        room.plays[1].set(intensity=0.5, seconds=1)
        room.play("campfire").stop()


def extremes(scalar):
    if scalar.kind == "f":
        largest = min(float(np.finfo(scalar).max), 9e12)
        return [0, -1, np.finfo(scalar).smallest_subnormal, -largest, largest]
    return [b"\xff\x1b"] if scalar.kind == "S" else [0, np.iinfo(scalar).max]


def forgeries(commands, chance):
    """Each table left out, without its first record, reversed, and then with an extreme value in each field."""
    for table, data in commands.items():
        for changed in (b"", data[table.size :], table.read(data)[::-1].tobytes()):
            yield commands | {table: changed}
        for field in table.fields:
            rows, which = table.read(data).copy(), chance.choice([slice(None), slice(-1, None), slice(0, None, 2)])
            rows[field][which] = chance.choice(extremes(table.dtype[field].base))
            yield commands | {table: rows.tobytes()}


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_whatever_is_accepted_can_be_drawn_heard_and_cut(studio, tmp_path):
    define, stream = flattened(recorded(tmp_path / "true.ember", 3.5, everything))
    commands, screen = merge(each.commands for each in stream), Offscreen(studio.renderer, (16, 16))
    chance = random.Random(0)
    assert set(TABLES) - commands.keys() == {REEL}
    studio.renderer.transparent = False
    for number, forgery in enumerate(forgeries(commands, chance)):
        # Half arrives late, since a renderer takes in a batch by other code than a snapshot.
        halves = {table: len(data) // table.size // 2 * table.size for table, data in forgery.items()}
        early = {table: forgery[table][:half] for table, half in halves.items()}
        late = {table: forgery[table][half:] for table, half in halves.items()}
        parts = snapshot(), Batch(1, 3800, early), Batch(2, 6000, late)
        with Recording(forged(tmp_path / "forged.ember", define, *parts), quiet=True) as recording:
            tape = Tape(recording, 1.5)
            for position in (1.5, 1.6):
                CueQueue().add(tape.wind(position), tape.live)
                moment = Moment(tape.live, tape.live.clock_time(position), position)
                Following("orc")(moment)
                screen.draw(tape.live, moment.time, directed(moment) or CAMERA)
            assert all(np.isfinite([cue.time, *cue.point]).all() for cue in recording.cues())
            cut(recording, tmp_path / f"{number}.ember", 1.5, 1.6)

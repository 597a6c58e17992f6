"""A replay is the same picture as the live room, however a moment is reached."""

import sys

import numpy as np
import pytest

from emberwire.client import watch
from emberwire.protocol.recording import Recording, Tape
from emberwire.server import Card, Look, ReplayServer, Room, builtin_catalogue
from support.pictures import DIFFERENT, LAG, SAME, Show, frame_times, psnr, showing, staged
from support.recordings import TICK, match, recorded
from support.sockets import serving, until

LENGTH = 24


def eventful(room, tick):
    """With slow motion, a pause, a recolouring and a backdated move."""
    match(room, tick)
    if tick in (240, 270):
        room.set_clock(speed=0.25 if tick == 240 else 1)
    elif tick in (330, 345):
        room.set_clock(paused=tick == 330)
    elif tick == 150:
        room.plays[1].set(color="teal", seconds=2)
    elif tick == 405:
        room.play("nova", source="hero", seed=1, at=room.time - 0.5)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    with Recording(recorded(tmp_path_factory.mktemp("replays") / "a.ember", LENGTH, eventful)) as opened:
        yield opened


@pytest.fixture(scope="module")
def show():
    show = Show()
    return show.run(LENGTH, lambda wall: eventful(show.room, round(wall / TICK)))


def shown(tape):
    return tape.live, tape.live.clock_time(tape.position)


@pytest.mark.parametrize("seconds", [1.3, 6.2, 8.8, 11.25, 13.6, 21.4])
def test_a_moment_is_the_same_live_played_and_jumped_to_from_either_side(studio, recording, show, seconds):
    # In the pause, a live viewer shows a change as soon as it hears of it.
    live = studio.play(show.watched(frame_times(15, seconds, seconds - 0.5), lambda wall: LAG * (not 11 < wall < 11.5)))

    def playing(tape):
        for position in frame_times(10, seconds, max(seconds - 1.2, 0)):
            tape = tape.moved_to(position)
            yield shown(tape)

    assert psnr(live, studio.play(playing(Tape(recording, 0)))) >= SAME
    for before in (0.1, LENGTH - 1):
        tape = Tape(recording, before)
        assert psnr(live, studio.draw(*shown(tape))) < DIFFERENT
        assert psnr(live, studio.draw(*shown(tape.moved_to(seconds)))) >= SAME


async def test_over_real_sockets_the_live_rewound_and_replayed_frames_are_the_same(studio, tmp_path):
    async def paused_at(session, position):
        session.transport.pause()
        session.transport.seek(position)
        await until(lambda: session.playback().paused and session.playback().position == pytest.approx(position))
        return studio.draw(*session.now())

    async with serving() as server:
        server.record("main", tmp_path / "a.ember")
        async with watch(server.url()) as session:
            room = server.room()
            play = room.play("nova", source=(0, 1, 0), seed=3)
            moment = (await anext(play.hits())).time + 0.1
            session.keep_from = moment
            await until(lambda: session.now()[1] > moment)
            live, position = studio.draw(session.now()[0], moment), moment - server.recorder().first
            room.play("meteor", target=(1, 1, 0))
            assert psnr(live, await paused_at(session, position)) >= SAME
    async with ReplayServer(tmp_path / "a.ember", port=0) as replay, watch(replay.url()) as session:
        assert psnr(live, await paused_at(session, position)) >= SAME
        assert psnr(live, await paused_at(session, 0)) < DIFFERENT


def test_a_replay_owes_nothing_to_the_recipes_that_there_are_now(studio, tmp_path, monkeypatch):
    old = Look(Card("ring", held=True, size=2, glow=2))
    room = Room(catalogue=builtin_catalogue().add(showing("meteor", old)), scatter=0)
    recorded(tmp_path / "a.ember", 1, lambda room, tick: tick or room.play("meteor", source=(0, 1.5, 0)), room)
    wanted = studio.draw(staged(old), 0.5)
    for module in [name for name in sys.modules if name.startswith("emberwire.server")]:
        monkeypatch.setitem(sys.modules, module, None)
    with Recording(tmp_path / "a.ember") as recording:
        assert np.array_equal(studio.draw(*shown(Tape(recording, 0.5))), wanted)
    assert wanted.max() > 100

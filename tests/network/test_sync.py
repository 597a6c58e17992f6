import asyncio
import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from types import SimpleNamespace

import numpy as np
import pytest

from emberwire.client import connect_sync
from emberwire.protocol import facade
from emberwire.server import BadInput, EmberwireError, End, Hit, Refused, SyncServer
from support.sockets import DEADLINE, Link, catalogue, until, until_sync


@pytest.fixture(params=["in process", "remote"])
def sync(request):
    """A facade, the room behind it, and the server."""
    with SyncServer(port=0, catalogue=catalogue()) as server, contextlib.ExitStack() as stack:
        local = server.room()
        room = local if request.param == "in process" else stack.enter_context(connect_sync(server.url()))
        yield SimpleNamespace(room=room, real=server._server.room(), server=server)


@contextlib.contextmanager
def frozen(server):
    """The server's thread does nothing until the block ends."""
    began, thaw = threading.Event(), threading.Event()
    server._thread.post(lambda: began.set() or thaw.wait(DEADLINE))
    assert began.wait(DEADLINE)
    try:
        yield
    finally:
        thaw.set()


def polled(room, ends=1):
    events = []
    until_sync(lambda: events.extend(room.poll()) or sum(isinstance(each, End) for each in events) >= ends)
    return events


def test_poll_gives_each_event_once_under_the_plays_handle(sync):
    orc = sync.room.anchor("orc", (6, 1, 0))
    play = sync.room.play("blip", target=orc)
    events = polled(sync.room)
    assert [type(event).__name__ for event in events] == ["Phase", "Phase", "Hit", "End"]
    assert {event.handle for event in events} == {play.handle}
    assert (events[2].point, play.end, play.server_handle, sync.room.poll()) == ((6, 1, 0), events[-1], 1, [])


def test_calls_return_while_the_server_is_busy(sync):
    with frozen(sync.server):
        play = sync.room.play("burn")
        play.set(intensity=0.5)
        play.stop()
        assert (sync.room.poll(), sync.room.flush(0.01)) == ([], False)
    assert sync.room.flush(DEADLINE)
    assert play.end.reason == "stopped"


def test_calls_take_effect_in_order_even_before_a_play_has_its_handle(sync):
    with frozen(sync.server):
        anchor = sync.room.anchor("shot", (0, 1, 0))
        shot = sync.room.play("projectile", follow=anchor, charge=0)
        shot.impact((2, 1, 0))
        anchor.remove()
    assert [event.point for event in polled(sync.room) if isinstance(event, Hit)] == [(2, 1, 0)]


def test_one_call_moves_many_anchors_to_where_they_were_when_it_was_made(sync):
    positions = np.arange(300.0).reshape(100, 3)
    anchors = [sync.room.anchor(f"a{number}", (0, 0, 0)) for number in range(100)]
    with frozen(sync.server):
        sync.room.move(dict(zip(anchors, positions, strict=True)))
        positions[:] = 0
    assert sync.room.flush(DEADLINE)
    assert [anchor.position.x for anchor in sync.real.anchors.values()] == list(range(0, 300, 3))


def test_a_refused_play_is_reported_and_ends_in_error(sync):
    with frozen(sync.server):
        play = sync.room.play("meteo")
        play.stop()
    assert sync.room.flush(DEADLINE)
    refused, end = sync.room.poll()
    assert refused == Refused(play.handle, "play", "unknown recipe 'meteo'; did you mean 'meteor'?")
    assert (end.handle, end.reason) == (play.handle, "error")


def test_a_refused_call_is_reported_and_its_play_goes_on(sync):
    play = sync.room.play("burn")
    play.set(intensity=-1)
    sync.room.move({"nobody": (0, 0, 0)})
    assert sync.room.flush(DEADLINE)
    refusals = [(event.handle, event.op) for event in sync.room.poll() if isinstance(event, Refused)]
    assert (refusals, play.end) == ([(play.handle, "set"), (None, "move")], None)


def test_a_value_that_cannot_be_sent_raises_at_the_call(sync):
    play = sync.room.play("blip")
    with pytest.raises(BadInput, match="cannot carry"):
        play.set(intensity=object())
    assert polled(sync.room)[-1].reason == "finished"


def test_many_threads_can_call_and_poll_at_once(sync):
    def work(number):
        anchor, plays, events = sync.room.anchor(f"a{number}", (0, 0, 0)), [], []
        for step in range(100):
            anchor.move((step, 0, 0))
            plays.append(sync.room.play("burn", target=anchor))
            plays[-1].stop()
            events += sync.room.poll()
        assert sync.room.flush(DEADLINE)
        assert all(play.end for play in plays)
        return [play.handle for play in plays], events

    with ThreadPoolExecutor(6) as pool:
        handles, events = (list(chain(*part)) for part in zip(*pool.map(work, range(6)), strict=True))
    ends = [event.handle for event in events + sync.room.poll() if isinstance(event, End)]
    assert sorted(ends) == sorted(set(handles))
    assert len(ends) == 600


def test_time_follows_a_pause_that_another_game_made(sync, monkeypatch):
    monkeypatch.setattr(facade, "CLOCK_REFRESH", 0.01)
    with connect_sync(sync.server.url()) as other:
        other.pause()
    until_sync(lambda: sync.room.poll() == [] and sync.room.time == other.time)


def test_a_closing_server_ends_each_play_as_lost_once_and_later_calls_raise(sync, monkeypatch):
    monkeypatch.setattr(facade, "CLOCK_REFRESH", 0)
    plays = [sync.room.play("burn") for _ in range(3)]
    sync.server.__exit__()

    def refuses():
        try:
            sync.room.pause()
        except EmberwireError:
            return True

    until_sync(refuses)
    ends = [(event.handle, event.reason) for event in sync.room.poll() if isinstance(event, End)]
    assert ends == [(play.handle, "lost") for play in plays]
    plays[0].stop()


async def test_a_cut_link_ends_even_the_plays_that_the_server_never_heard_of(server):
    async with Link(server.port) as link:
        connection = connect_sync(link.url)
        room = await asyncio.to_thread(connection.__enter__)
        heard = room.play("burn")
        await until(lambda: heard.server_handle)
        link.silent = True
        unheard = room.play("burn")
        link.cut()
        assert not await asyncio.to_thread(room.flush, DEADLINE)
        await asyncio.to_thread(connection.__exit__, None, None, None)
    ends = [(event.handle, event.reason) for event in room.poll() if isinstance(event, End)]
    assert ends == [(heard.handle, "lost"), (unheard.handle, "lost")]


def test_the_last_calls_of_a_block_reach_the_server():
    with SyncServer(port=0) as server:
        with connect_sync(server.url()) as room:
            for number in range(500):
                room.anchor(f"a{number}", (0, 0, 0))
        assert len(server._server.room().anchors) == 500


def test_threads_that_ask_for_one_room_share_it():
    with SyncServer(port=0) as server, ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(server.room, ["Arena", "arena"] * 8))) == 1


def test_a_failure_to_start_is_raised_in_the_calling_thread():
    with SyncServer(port=0) as first, pytest.raises(EmberwireError, match="cannot listen"):
        SyncServer(port=first.port).__enter__()


def test_a_sync_server_outside_its_block_says_so():
    with pytest.raises(EmberwireError, match="`with` block"):
        SyncServer(port=0).room()


def test_unpolled_events_are_bounded_and_the_loss_counted(monkeypatch):
    monkeypatch.setattr(facade, "MAX_UNPOLLED", 3)
    with SyncServer(port=0, catalogue=catalogue()) as server:
        room = server.room()
        play = room.play("blip")
        until_sync(lambda: play.end)
        assert (len(room.poll()), room.events_lost) == (3, 1)


def test_unanswered_calls_are_bounded(sync, monkeypatch):
    monkeypatch.setattr(facade, "MAX_UNANSWERED", 2)
    with frozen(sync.server):
        sync.room.pause()
        sync.room.resume()
        with pytest.raises(EmberwireError, match="flush"):
            sync.room.pause()

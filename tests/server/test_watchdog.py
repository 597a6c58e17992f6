"""Recipes that never wait, and what the game is told about a play that fails."""

import contextlib
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from emberwire.server import Card, look, watchdog
from support.rooms import FLASH, make_room, run
from support.sockets import DEADLINE, until_sync

BUDGET = 0.1


@pytest.fixture(autouse=True)
def _small_budget(monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_STEP_SECONDS", BUDGET)
    monkeypatch.setattr(watchdog, "_LOOK_EVERY", 0.01)


async def spins(fx):
    while True: pass  # noqa: E701  # fmt: skip


async def measures(fx):
    while fx.distance < 1:
        fx.where(fx.target)


async def swallows_its_budget(fx):
    while True:
        with contextlib.suppress(Exception):
            fx.spawn(FLASH, fx.target)


@look
def endless(element):
    layers = [Card("glow")]
    while layers:
        pass


async def spawns_an_endless_look(fx):
    fx.spawn(endless, fx.target)


def compute(seconds):
    deadline = time.thread_time() + seconds
    while time.thread_time() < deadline:
        pass


@pytest.mark.parametrize("runaway", [spins, measures, swallows_its_budget, spawns_an_endless_look])
def test_a_step_that_never_waits_ends_alone_with_its_file_and_line(runaway):
    room = make_room(runaway)
    bystander, victim = room.play("triple"), room.play(runaway.__name__)
    room.advance(10)
    assert (victim.end.reason, bystander.end.reason) == ("error", "finished")
    file, line, complaint = victim.end.error.split(":", 2)
    first = (endless._layers_for if runaway is spawns_an_endless_look else runaway).__code__.co_firstlineno
    assert (file, first <= int(line) <= first + 4) == ("test_watchdog.py", True)
    assert "may compute for 0.1 s between waits" in complaint


def test_rooms_on_other_threads_are_watched_by_the_same_one_watchdog():
    with ThreadPoolExecutor(2) as pool:
        assert [play.end.reason for play in pool.map(run, [spins, measures])] == ["error", "error"]
    assert [thread.name for thread in threading.enumerate()].count("emberwire-watchdog") == 1


def test_a_loop_in_a_finally_block_does_not_hang_a_stop(caplog):
    async def clings(fx):
        try:
            await fx.until_stopped()
        finally:
            await spins(fx)

    play = run(clings)
    play.stop()
    assert (play.end.reason, "between waits" in caplog.text) == ("stopped", True)


@pytest.mark.skipif(not hasattr(time, "pthread_getcpuclockid"), reason="this system has no clock for each thread")
def test_time_off_the_processor_does_not_count_however_busy_other_threads_are():
    async def held_up(fx):
        with ThreadPoolExecutor(1) as pool:
            busy = pool.submit(compute, 4 * BUDGET)
            while not busy.done():
                time.sleep(0.02)

    assert run(held_up).end.reason == "finished"


def test_the_budget_is_for_each_step():
    async def steady(fx):
        for _ in range(12):
            compute(BUDGET / 3)
            await fx.wait(0.1)

    assert run(steady).end.reason == "finished"


def test_a_slow_listener_is_left_alone():
    room = make_room()
    room.on(lambda event: compute(2 * BUDGET))
    play = room.play("torch")
    assert not play.end


def test_the_runtime_is_never_interrupted_even_inside_a_step(monkeypatch):
    async def shows(fx):
        fx.spawn(FLASH, fx.target)

    room, sent = make_room(shows), []
    room.play("shows", at=1)
    monkeypatch.setattr(room, "send", lambda table, record: compute(2 * BUDGET) or sent.append(table.name))
    room.advance(2)
    assert sent == ["Spawn", "End"]


def test_the_watchdog_sleeps_while_no_recipe_runs():
    make_room().play("torch")
    until_sync(lambda: not watchdog._watchdog.awake and not watchdog._watchdog._alarm.is_set())


def test_a_process_ends_a_runaway_on_the_stated_budget_and_exits():
    code = (
        "from emberwire.server import *\n@recipe()\nasync def stuck(fx):\n    while True:\n        pass\n"
        "print(Room(catalogue=builtin_catalogue().add(stuck)).play('stuck').end.error)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=DEADLINE)
    assert "a recipe may compute for 1 s" in done.stdout


def test_the_cause_of_an_error_is_one_short_line_of_valid_text():
    async def rambles(fx):
        raise ValueError("\ud800 and\n" * 1000)

    error = run(rambles).end.error
    assert error.startswith(f"test_watchdog.py:{rambles.__code__.co_firstlineno + 1}: ValueError: ? and ? and")
    assert len(error.encode()) <= 500

import asyncio
import gc
import math
import weakref

import pytest

from emberwire.protocol.records import END, EVERY_SPAWN, HIT, HOLD, MAX_HITSTOP, MAX_HOLDS, PHASE, RAMP, SPAWN
from emberwire.server import BadInput, Card, End, Hit, Look, recipe
from support.rooms import FLAME, FLASH, MOVES, SlowDriver, drained, hit_times, hits, make_room, run, sent, tick


def ends(play):
    return [event for event in play.history if isinstance(event, End)]


def last_seen(room):
    """When the last spawn is gone."""
    room.drain()
    return room.live.vanish_times(room.live.stop_times()).max(initial=0)


def test_events_come_in_order_with_the_cast_first_and_the_end_last():
    async def brief(fx):
        fx.emit("Release")
        await fx.wait(1)
        fx.hit((1, 2, 3), power=0.5, direction=(0, 2, 0))

    assert run(brief, power=4).history == [
        (1, 0, "cast"),
        (1, 0, "release"),
        Hit(1, 1, (1, 2, 3), (0, 1, 0), power=2, index=0, role="final", hitstop=0),
        End(1, 1, "finished"),
    ]


def test_viewers_hear_of_hits_and_phases_too():
    room = make_room()
    play = room.play("beam", source=(100, 0, 0), target=(106, 0, 0))
    room.advance(30)
    commands = room.drain()
    heard = HIT.read(commands[HIT])
    assert (heard["time"].tolist(), heard["point"][0].tolist()) == (hit_times(play), [6, 0, 0])
    assert room.live.definitions[PHASE.read(commands[PHASE])["name"][0]] == "release"


def test_forks_interleave_and_the_play_lasts_until_the_last_returns():
    async def fan(fx):
        async def later(seconds):
            await fx.wait(seconds)
            fx.hit(fx.target)

        for seconds in (3, 1, 2):
            fx.fork(later(seconds))

    play = run(fan)
    assert (hit_times(play), play.end.time) == ([1, 2, 3], 3)


def test_awaiting_a_fork_gives_its_result_whether_or_not_it_is_done():
    async def joiner(fx):
        async def later(seconds):
            await fx.wait(seconds)
            return seconds

        for fork in [fx.fork(later(2)), fx.fork(later(1))]:
            fx.hit(fx.target, power=await fork)

    assert [(hit.time, hit.power) for hit in hits(run(joiner))] == [(2, 2), (2, 1)]


@pytest.mark.parametrize("name", MOVES)
def test_the_step_size_changes_no_command(name):
    def stream(steps):
        room = make_room()
        room.play(name, target=(6, 1, 0), seed=1)
        for step in range(1, steps + 1):
            room.advance(10 * step / steps)
        return room.drain()

    assert stream(1) == stream(1440)


def test_a_scheduled_play_is_silent_until_its_time():
    room = make_room()
    play = room.play("triple", at=10)
    room.advance(9.9)
    assert play.history == []
    room.advance(20)
    assert hit_times(play) == [11, 12, 13]


def test_a_backdated_play_catches_up_at_once():
    room = make_room()
    room.advance(10)
    assert hit_times(room.play("triple", at=8.5)) == [9.5]


@pytest.mark.parametrize(
    ("places", "expected"),
    [({}, (0, 0, 0)), ({"source": (1, 2, 3)}, (1, 2, 3)), ({"target": (1, 2, 3)}, (1, 2, 3))],
)
def test_source_and_target_default_to_each_other_or_the_origin(places, expected):
    async def both(fx):
        fx.hit(fx.source)
        fx.hit(fx.target)

    assert [hit.point for hit in hits(run(both, **places))] == [expected] * 2


# Hit-stop.


def test_hit_stop_holds_one_plays_timers_and_no_others():
    room = make_room()
    held, free = room.play("triple", hold=0.25), room.play("triple")
    room.advance(10)
    assert (hit_times(held), hit_times(free), room.time) == ([1, 2.25, 3.5], [1, 2, 3], 10)


def test_hit_stop_holds_timers_that_were_already_pending():
    async def pair(fx):
        async def second():
            await fx.wait(2)
            fx.hit(fx.target)

        fx.fork(second())
        await fx.wait(1)
        fx.hit(fx.target, hitstop=0.5)

    assert hit_times(run(pair)) == [1, 2.5]


def test_hit_stop_is_reported_to_the_game_and_to_viewers():
    room = make_room()
    play = room.play("triple", hold=0.25)
    room.advance(10)
    holds = sent(room, HOLD)
    assert [hit.hitstop for hit in hits(play)] == holds["duration"].tolist() == [0.25] * 3
    assert holds["time"] == pytest.approx(hit_times(play), abs=0.05)


def test_hit_stop_can_be_turned_off():
    room = make_room()
    play = room.play("triple", hold=0.25, hitstop=False)
    room.advance(10)
    assert [(hit.time, hit.hitstop) for hit in hits(play)] == [(1, 0), (2, 0), (3, 0)]
    assert not len(sent(room, HOLD))


@pytest.mark.parametrize(("each", "total"), [(0.3, MAX_HITSTOP), (0.01, 0.01 * MAX_HOLDS)])
def test_a_play_gets_only_its_share_of_hit_stop(each, total):
    async def pummel(fx):
        for _ in range(50):
            fx.hit(fx.target, hitstop=each)
            await fx.wait(0.1)

    play = run(pummel)
    assert (sum(hit.hitstop for hit in hits(play)), play.end.time) == pytest.approx((total, 5 + total))


def test_holds_from_one_instant_follow_one_another():
    async def double(fx):
        fx.hit(fx.target, hitstop=0.25)
        fx.hit(fx.target, hitstop=0.5)
        await fx.wait(1)

    play = run(double)
    first, second = sent(play.room, HOLD)["time"]
    assert (second - first, play.end.time) == pytest.approx((0.25, 1.75))


# Controls.


def ramps(room):
    return drained(room, RAMP)[["time", "duration", "start", "goal"]].tolist()


def test_a_ramp_starts_from_wherever_the_last_had_reached():
    room = make_room()
    play = room.play("torch")
    play.set(intensity=3, seconds=2)
    room.advance(1)
    play.set({"Intensity": 0}, seconds=4)
    assert ramps(room) == [(0, 2, 1, 3), (1, 4, 2, 0)]


def test_setting_the_value_that_a_control_has_sends_nothing():
    room = make_room()
    play = room.play("torch", intensity=2)
    room.drain()
    play.set(intensity=2, density=1, color=None)
    assert not room.has_news


def test_setting_a_ramps_present_value_halts_it():
    room = make_room()
    play = room.play("torch")
    play.set(intensity=3, seconds=2)
    room.advance(1)
    play.set(intensity=2)
    assert ramps(room)[-1] == (1, 0, 2, 2)


def test_a_first_colour_fades_in_without_passing_through_black():
    room = make_room()
    room.play("torch").set(color="red", seconds=1)
    assert ramps(room) == [(0, 0, 0, 1), (0, 1, 0, 1)]  # Red at once, and the tint over a second.


def test_a_control_set_before_the_start_applies_from_the_start():
    room = make_room()
    room.play("torch", at=5).set(density=0.5)
    room.advance(6)
    assert ramps(room) == [(5, 0, 1, 0.5)]


def test_a_recipe_ramps_its_own_controls_at_room_time():
    async def dimmer(fx):
        fx.hit(fx.target, hitstop=0.5)
        await fx.wait(1)
        fx.set(intensity=0, seconds=2)

    assert ramps(run(dimmer).room) == [(1.5, 2, 1, 0)]


# Ending.


@pytest.mark.parametrize("name", [*MOVES, "torch"])
def test_a_stop_at_any_moment_ends_once_and_leaves_nothing(name):
    for step in range(30):
        room, when = make_room(), step * 0.11
        play = room.play(name, target=(6, 1, 0), seed=step)
        room.advance(when)
        reason = play.end.reason if play.end else "stopped"
        play.stop()
        events = play.history
        room.advance(60)
        assert (play.history, ends(play), play.end.reason) == (events, events[-1:], reason)
        assert len(drained(room, END)) == 1
        assert room.live[SPAWN]["time"].max() <= when
        room.tidy()
        assert (room.plays, room.live.snapshot()) == ({}, {})


def test_a_stop_lets_a_hit_that_was_already_due_land():
    driver = SlowDriver()
    play = make_room(driver=driver).play("triple")
    driver.now = 1.5
    play.stop()
    assert (hit_times(play), play.end.time) == ([1], 1.5)


def test_a_play_stopped_before_its_start_never_runs():
    room = make_room()
    play = room.play("torch", at=5)
    play.stop()
    tick(room, 10)
    assert (play.history, room.live.snapshot()) == ([End(1, 0, "stopped")], {})


def test_finishing_releases_lasting_spawns_and_lets_timed_ones_run_on():
    def recipe_with(seconds):
        async def lighter(fx):
            fx.spawn(FLAME, fx.target, seconds=seconds)
            await fx.wait(2)

        return lighter

    assert [last_seen(run(recipe_with(seconds)).room) for seconds in (math.inf, 10)] == [3, 11]


def test_a_spawn_stops_once():
    async def snuffer(fx):
        flame = fx.spawn(FLAME, fx.target)
        for _ in range(2):
            await fx.wait(2)
            flame.stop()

    assert last_seen(run(snuffer).room) == 3


def test_a_stale_handle_touches_nothing():
    room = make_room()
    stale = room.play("dart", follow=room.anchor("shot", (0, 0, 0)))
    stale.stop()
    heir = room.play("torch")
    room.drain()
    for call in (stale.stop, stale.fizzle, lambda: stale.impact((0, 0, 0)), lambda: stale.set(intensity=0)):
        call()
    assert (room.drain(), heir.end, len(ends(stale))) == ({}, None, 1)


def test_cleanup_code_runs_on_a_stop_but_can_start_nothing(caplog):
    cleaned = []

    async def tidy(fx):
        try:
            await fx.wait(1000)
        finally:
            fx.spawn(FLAME, fx.target).stop()
            fx.hit(fx.target)
            fx.fork(tidy(fx))
            cleaned.append(True)

    play = run(tidy)
    play.stop()
    assert (cleaned, hits(play), len(sent(play.room, SPAWN)), caplog.text) == ([True], [], 0, "")


def test_closing_a_room_loses_every_play_and_admits_no_more():
    room = make_room()
    plays = [room.play("torch"), room.play("triple", at=9)]
    room.close()
    assert [play.end.reason for play in plays] == ["lost", "lost"]
    with pytest.raises(BadInput, match="closed"):
        room.play("torch")


def test_stopped_plays_are_not_kept_alive_by_their_far_off_timers():
    room, plays = make_room(), weakref.WeakSet()
    for _ in range(1000):
        play = room.play("triple", gap=100)
        plays.add(play)
        play.stop()
    gc.collect()
    assert len(plays) < 200


def test_spawn_numbers_wrap_around_those_still_showing():
    @recipe("loop")
    async def sparkler(fx):
        stale = fx.spawn(FLASH, fx.target)
        fx.spawn(FLAME, fx.target)
        fx.spawn(FLAME, fx.target, seconds=1000)
        for _ in range(EVERY_SPAWN // 1000 + 1):
            await fx.wait(1)
            for _ in range(1000):
                fx.spawn(FLASH, fx.target)
        stale.stop()
        await fx.until_stopped()

    play = run(sparkler)
    indices = sent(play.room, SPAWN)["index"].tolist()
    assert [indices.count(index) for index in (0, 1, 2, 3, EVERY_SPAWN)] == [2, 1, 1, 2, 0]
    assert play.room.live.stop_times().min() == math.inf


# Listeners.


def test_a_late_listener_hears_everything():
    room, heard = make_room(), []
    play = room.play("triple")
    room.advance(1)
    play.on(heard.append)
    room.advance(5)
    assert heard == play.history


def test_a_listener_that_stops_the_play_while_catching_up_still_hears_the_end():
    play, heard = make_room().play("triple"), []
    play.on(lambda event: (heard.append(event), play.stop()))
    assert heard == [(1, 0, "cast"), End(1, 0, "stopped")]


def test_a_listener_starts_another_play_at_the_moment_of_the_event():
    room, chained = make_room(), []
    room.play("triple").on(lambda event: isinstance(event, End) and chained.append(room.play("triple")))
    room.advance(10)
    assert hit_times(chained[0]) == [4, 5, 6]


@pytest.mark.parametrize("listener", [None, asyncio.sleep])
def test_a_listener_that_could_never_run_is_refused(listener):
    room = make_room()
    for listen in (room.on, room.play("torch").on):
        with pytest.raises(BadInput, match="plain function"):
            listen(listener)


@pytest.mark.parametrize("error", [RuntimeError, asyncio.CancelledError])
@pytest.mark.parametrize("on_room", [False, True])
def test_a_raising_listener_ends_that_play_alone_and_is_logged(error, on_room, caplog):
    room, heard = make_room(), []
    victim, bystander = room.play("triple"), room.play("triple")

    def listener(event):
        if event.handle == victim.handle and event.time > 0:
            raise error("the orc is missing")

    (room if on_room else victim).on(listener)
    victim.on(heard.append)
    room.advance(10)
    assert (ends(victim), len(hits(bystander)), heard) == ([End(1, 1, "error", victim.end.error)], 3, victim.history)
    assert victim.end.error.startswith("a listener failed")
    assert "a listener failed on the hit of 'triple'" in caplog.text
    assert "the orc is missing" in caplog.text


# Recipes that go wrong.


async def raises(fx):
    raise KeyError("no such orc")


async def raises_in_a_fork(fx):
    fx.fork(raises(fx))
    await fx.until_stopped()


async def awaits_asyncio(fx):
    await asyncio.sleep(0)


async def never_lets_time_pass(fx):
    while True:
        await fx.wait(0)


async def forks_without_end(fx):
    while True:
        fx.fork(raises(fx))


async def leaks_spawns(fx):
    while True:
        for _ in range(5000):
            fx.spawn(FLAME, (0, 0, 0))
        await fx.wait(1)


def calls(verb, *args, **options):
    async def misuse(fx):
        getattr(fx, verb)(*args, **options)

    return misuse


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (raises, "no such orc"),
        (raises_in_a_fork, "no such orc"),
        (awaits_asyncio, "not asyncio"),
        (never_lets_time_pass, "times in a second"),
        (forks_without_end, "coroutines at once"),
        (leaks_spawns, "spawns going"),
        (calls("fork", raises), "a call of an async function"),
        (calls("wait", -1), "a wait must be a number from 0"),
        (calls("spawn", Card("glow"), (0, 0, 0)), "spawn takes a Look"),
        (calls("spawn", Look(Card("glwo")), (0, 0, 0)), "did you mean 'glow'"),
        (calls("spawn", FLASH, (math.nan, 0, 0)), "must be finite"),
        (calls("spawn", FLASH, (0, 0, 0), seconds=math.nan), "spawn takes seconds"),
        (calls("hit", (0, 0, 0), role="last"), "unknown role"),
        (calls("hit", (0, 0, 0), direction=(math.inf, 0, 0)), "direction must be finite"),
        (calls("emit", "end"), "not a phase"),
        (calls("set", glow=1), "unknown control"),
    ],
)
def test_a_broken_recipe_ends_alone_cleans_up_and_is_logged(mistake, complaint, caplog):
    async def broken(fx):
        fx.spawn(FLAME, fx.target)
        await fx.wait(1)
        await mistake(fx)

    room = make_room(broken)
    orc = room.anchor("orc", (0, 0, 0))
    victim, bystander = room.play("broken", target=orc), room.play("triple")
    tick(room, 60)
    assert ([end.reason for end in ends(victim)], bystander.end.reason) == (["error"], "finished")
    assert (room.plays, orc.plays, room.live.snapshot()) == ({}, {}, {})
    assert "recipe 'broken' failed" in caplog.text
    assert complaint in str(caplog.records[0].exc_info[1])


def test_an_error_in_cleanup_code_is_logged_and_the_stop_stands(caplog):
    async def messy(fx):
        try:
            await fx.wait(1000)
        finally:
            int("nonsense")

    play = run(messy)
    play.stop()
    assert play.end.reason == "stopped"
    assert "nonsense" in caplog.text


def test_a_room_refuses_looks_without_end(monkeypatch, caplog):
    async def inventive(fx):
        for size in range(1, 9):
            fx.spawn(Look(Card("glow", size=size)), fx.target)

    monkeypatch.setattr("emberwire.server.log.MAX_ROOM_LAYERS", 3)
    assert len(sent(run(inventive).room, SPAWN)) == 3
    assert "define looks once" in caplog.text


def test_equal_looks_are_defined_once():
    async def repetitive(fx):
        for _ in range(3):
            fx.spawn(Look(Card("glow")), fx.target)

    assert len(set(sent(run(repetitive).room, SPAWN)["look"])) == 1

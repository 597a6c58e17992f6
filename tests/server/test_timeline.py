"""`Room.timeline`."""

import pytest

from emberwire.server import BadInput, Phase, Swing, builtin_catalogue, recipe
from support.rooms import FLASH, hit_times, hits, make_room

MOVES = [name for name, each in builtin_catalogue().recipes.items() if each.kind == "move"]


@recipe("status")
async def ticking(fx):
    while True:
        await fx.wait(7)
        fx.hit(fx.target, role="tick")


@recipe()
async def frantic(fx):
    while True:
        await fx.wait(0.001)
        fx.hit(fx.target, role="tick")


@recipe()
async def broken(fx):
    await fx.wait(1)
    raise KeyError("orc")


@pytest.fixture
def room():
    room = make_room(ticking, frantic, broken, scatter=1)
    room.anchor("hero", (0, 1, 0), facing=1, radius=0.7, height=2.5)
    room.anchor("orc", (5, 1, 2), actor="brute")
    room.advance(123.456)
    room.drain()
    return room


@pytest.mark.parametrize("name", MOVES)
def test_the_plan_is_what_the_play_then_does(room, name):
    options = {"source": "hero", "target": room.anchors["orc"], "seed": 7, "power": 2}
    plan, play = room.timeline(name, **options), room.play(name, **options)
    room.advance(1000)
    phases, swings = ([event for event in play.history if isinstance(event, kind)] for kind in (Phase, Swing))
    for planned, real in [(list(plan), hits(play)), (plan.phases, phases), (plan.swings, swings)]:
        assert [event.time for event in planned] == pytest.approx([event.time - play.start for event in real])
        assert [event[2:] for event in planned] == [event[2:] for event in real]
    assert plan.duration == plan.horizon == pytest.approx(play.end.time - play.start)


@pytest.mark.parametrize(("hitstop", "times"), [(True, [1, 2.5, 4]), (False, [1, 2, 3])])
def test_times_count_from_the_start_and_include_hit_stop(room, hitstop, times):
    plan = room.timeline("triple", hold=0.5, hitstop=hitstop, at=room.time + 9)
    assert ([hit.time for hit in plan.hits], plan.duration) == (times, times[-1])


def test_waits_that_add_up_to_the_start_of_a_hold_fall_before_it_whenever_the_play_begins():
    async def quick(fx):
        fx.hit(fx.target, hitstop=0.5)
        for _ in range(2):
            await fx.wait(0.02)
        fx.hit(fx.target)

    room = make_room(quick)
    plays = [room.play("quick", at=number * 0.37) for number in range(50)]
    room.advance(100)
    assert [hit_times(play)[1] - play.start for play in plays] == pytest.approx([0.04] * 50)


def test_planning_leaves_no_trace():
    async def scattered(fx):
        fx.spawn(FLASH, fx.target)

    planned, untouched = rooms = [make_room(scattered, scatter=1) for _ in range(2)]
    heard = []
    for room in rooms:
        room.anchor("orc", (5, 1, 2))
    planned.on(heard.append)
    for name in ("triple", "torch"):
        planned.timeline(name, target="orc")
    assert (heard, planned.has_news, planned.anchors["orc"].plays) == ([], False, {})
    assert [room.play("scattered", target="orc").handle for room in rooms] == [1, 1]
    assert (planned.drain(), planned.live.definitions) == (untouched.drain(), untouched.live.definitions)


def test_a_lasting_recipe_is_followed_for_a_minute(room):
    plan = room.timeline("ticking")
    assert ([hit.time for hit in plan], plan.duration, plan.horizon) == (list(range(7, 60, 7)), None, 60)


def test_a_long_move_is_followed_to_its_end(room):
    assert room.timeline("triple", gap=100).duration == 300


def test_a_busy_recipe_is_followed_only_so_far_and_the_plan_says_how_far(room):
    plan = room.timeline("frantic")
    assert (plan.duration, plan.horizon, len(plan)) == (None, plan.hits[-1].time, pytest.approx(5000, abs=2))


def test_a_steered_shot_has_no_timeline(room):
    with pytest.raises(BadInput, match="lands when the game says"):
        room.timeline("dart", follow="hero")


def test_a_recipe_that_raises_is_refused_with_the_cause(room):
    with pytest.raises(BadInput, match=r"would end in error: test_timeline.py:\d+: KeyError: 'orc'"):
        room.timeline("broken")


@pytest.mark.parametrize(
    "options",
    [
        {"name": "tripel"},
        {"element": "fier"},
        {"target": "ork"},
        {"target": make_room().anchor("orc", (0, 0, 0))},
        {"source": (2e5, 0, 0), "target": "orc"},
        {"gap": -1},
        {"gapp": 1},
        {"Power": 1},
        {"params": 3},
        {"seed": -1},
        {"follow": "orc"},
        {"at": 0},
    ],
)
def test_it_refuses_what_play_refuses_in_the_same_words(room, options):
    messages = []
    for verb in (room.play, room.timeline):
        with pytest.raises(BadInput) as refusal:
            verb(**{"name": "triple", **options})
        messages.append(str(refusal.value))
    assert messages[0] == messages[1]

"""The picture is a function of the stream, the time and the camera."""

import asyncio
import math
import random

import numpy as np
import pytest
import wgpu

from emberwire.client import watch
from emberwire.protocol.records import HOLD, SPAWN
from emberwire.server import (
    Card,
    Catalogue,
    Decal,
    Light,
    Look,
    Particles,
    Server,
    Shell,
    Solids,
    Strip,
    builtin_catalogue,
    recipe,
)
from emberwire.shaders.layouts import INSTANCE
from support.pictures import CAMERA, DIFFERENT, LAG, SAME, SIZE, Show, frame_times, psnr, showing

AURA = Look(
    Particles("spark", rate=300, life=(1, 2), speed=(1, 4), gravity=4, bounce=0.5, drag=0.5, stretch=0.03, glow=3),
    Particles("mote", rate=100, life=3.9, radius=1.5, attract=5, swirl=3, drag=1.5, size=0.08, glow=3),
    Particles("smoke", rate=12, life=2.5, speed=0.5, curl=1, drag=1, gravity=-0.6, size=0.5, glow=0, opacity=1),
    Particles("flame", rate=30, life=0.7, attached=True, radius=0.3, gravity=-3, size=0.25, inherit=0.5),
    Solids("rock", rate=4, life=2, speed=3, gravity=9, bounce=0.4, spin=5, size=0.12),
    Strip("ribbon", held=True, length=0.8),
    Strip("bolt", held=True, window=0.1, life=0.1, radius=1.5),
    Shell("flames", held=True, size=0.5, glow=0.3),
    Decal("ring", held=True, spin=1),
    Light(held=True, size=5, flicker=0.5),
)
BURST = Look(
    Particles("spark", count=400, life=(0.8, 1.5), speed=(3, 12), drag=4, stretch=0.03, glow=3),
    Particles("glow", count=30, life=1.5, speed=(3, 12), drag=4, size=0.3),
    Card("ring", life=0.6, size=2, grow=(0.2, 1)),
    Card("flash", delay=0.04, life=0.2),
)


@recipe("status")
async def storm(fx):
    """An aura that strikes every second, with a hit-stop each time."""
    fx.spawn(AURA, fx.source)
    while True:
        await fx.wait(1)
        fx.spawn(BURST, fx.source, seconds=0)
        fx.hit(fx.source, hitstop=0.15)


RECIPES = storm, showing("aura", AURA), showing("burst", BURST)
END = 9.0


def walk(time):
    """Round a loop, with a rest on the way."""
    time = time if time < 6.5 else max(time - 0.6, 6.5)
    return 3 * math.sin(time * 1.3), 1.5 + 0.5 * math.sin(time * 3), math.cos(time * 1.3)


def hard_case(*, without=None):
    """Anchor moves, ramps, a stop, hit-stops and a backdated play, all still showing at the end."""
    show = Show(*RECIPES)
    room = show.room
    hero = room.anchor("hero", walk(0), actor="knight")
    rider, bystander = room.play("storm", source=hero, hitstop=without != "hitstop"), room.play("aura", "ice")

    def run(until):
        show.run(until, lambda wall: hero.move(walk(min(wall, 8) if without == "move" else wall)))

    run(2)
    rider.set(color="lime", seconds=1)
    run(7.9)
    if without != "ramp":
        rider.set(density=0.3, intensity=2, seconds=2)
    run(8.3)
    if without != "stop":
        bystander.stop()
    run(8.8)
    if without != "backdated":
        room.play("burst", "thunder", source=hero, at=8.4)
    run(END + 0.1)
    return show


@pytest.fixture(scope="module")
def hard():
    return hard_case()


@pytest.fixture(scope="module")
def joined(shared_studio, hard):
    return shared_studio.reset().draw(hard.joined(), END)


@pytest.mark.parametrize("ingredient", ["move", "ramp", "stop", "hitstop", "backdated"])
def test_every_ingredient_of_the_hard_case_shows(studio, joined, ingredient):
    assert psnr(studio.draw(hard_case(without=ingredient).joined(), END), joined) < DIFFERENT


@pytest.mark.parametrize("fps", [5, 24, 60, 144])
def test_playing_at_any_frame_rate_equals_joining_late(studio, hard, joined, fps):
    assert len(hard.joined()[SPAWN]) < len(hard.recorded()[SPAWN])
    assert psnr(studio.play(hard.watched(frame_times(fps, END))), joined) >= SAME


@pytest.mark.parametrize("lateness", [0.05, 0.4])
def test_commands_that_come_late_leave_no_trace(studio, hard, joined, lateness):
    frames = hard.watched(frame_times(30, END), lag=lambda wall: LAG if wall == END else -lateness)
    assert psnr(studio.play(frames), joined) >= SAME


def test_a_viewer_still_waiting_for_commands_sees_something_else(studio, hard, joined):
    assert psnr(studio.play(hard.watched([END], lag=lambda wall: -0.4)), joined) < DIFFERENT


@pytest.mark.parametrize("times", [[], [1.0], [8.5], [END + 0.01], [END + 0.1], [END + 30, END + 1]])
def test_jumping_to_a_time_from_anywhere_equals_joining_then(studio, hard, joined, times):
    live = hard.recorded()
    assert psnr(studio.play((live, time) for time in [*times, END]), joined) >= SAME


def test_jumping_back_leaves_nothing_from_the_future(studio):
    show = Show(*RECIPES).run(2)
    show.room.play("storm", source=(0, 1.5, 0))
    live = show.run(4).recorded()
    assert studio.draw(live, 3.5).any()
    assert not studio.draw(live, 1.9).any()


def test_going_back_to_an_earlier_copy_of_the_live_set_forgets_later_commands(studio, hard):
    early, late = hard.watched([8.0, END])
    expected = studio.draw(early[0], END)
    studio.draw(hard.joined(), END)
    assert psnr(studio.draw(*late), expected) < DIFFERENT
    assert psnr(studio.draw(early[0], END), expected) >= SAME


def test_rounding_never_decides_what_shows_at_a_round_time(studio):
    blinks = Look(*(Card("flash", delay=tenths / 10, life=0.1) for tenths in range(9)))
    show = Show(showing("blinks", blinks))
    show.room.play("blinks", at=0.3)
    show.run(0.3)

    def showing_after_joining_at(since):
        live, layers = show.joined(), []
        for time in [since, *(tenths / 10 for tenths in range(3, 12))]:
            studio.renderer.step(live, time)
            count = studio.renderer.counters().instances
            layers.append(studio.read("instances", INSTANCE.dtype, count=2)["layer"][:count].tolist())
        return layers[1:]

    first, *others = map(showing_after_joining_at, (0, 0.013, 0.1, 0.177, 0.29))
    assert all(other == first for other in others)
    assert any(first)


def test_a_late_viewer_sees_a_recoloured_aura_and_no_finished_burst(studio):
    def aura(*, recolour, burst):
        show = Show(*RECIPES)
        play = show.room.play("aura", source=(0, 1.5, 0), seed=1)
        if burst:
            show.room.play("burst", source=(0, 1.5, 0))
        show.run(5)
        if recolour:
            play.set(color="dodgerblue")
        return show.run(10.1)

    show = aura(recolour=True, burst=True)
    late = studio.draw(show.joined(), 10)
    assert psnr(studio.play(show.watched(frame_times(10, 10))), late) >= SAME
    assert psnr(studio.draw(aura(recolour=True, burst=False).joined(), 10), late) >= SAME
    assert psnr(studio.draw(aura(recolour=False, burst=True).joined(), 10), late) < DIFFERENT


def test_a_frame_that_fails_leaves_no_trace(studio, hard, joined):
    renderer, (*_, before, failing, after) = studio.renderer, hard.watched(frame_times(2, END))
    studio.draw(*before)
    renderer.step(*failing)
    with pytest.raises(wgpu.GPUValidationError):
        renderer.draw(CAMERA, renderer.gpu.texture("wrong format", "rgba16float", *SIZE))
    assert psnr(studio.draw(*after), joined) >= SAME


def test_a_paused_room_draws_equal_frames(studio):
    studio.renderer.transparent = False
    show = Show(*RECIPES)
    show.room.play("storm", source=show.room.anchor("hero", (0, 1, 0), actor="mage"))
    show.run(1.5).room.pause()
    running, paused, *later = (studio.draw(*frame) for frame in show.run(5).watched([1.4, 3, 3.1, 3.2, 4, 4.9]))
    assert all(np.array_equal(frame, paused) for frame in later)
    assert psnr(running, paused) < DIFFERENT


def test_a_hit_stop_freezes_only_its_own_play(studio):
    show = Show(*RECIPES).run(0.37)
    show.room.play("storm", source=(-4, 1.5, 0), scale=0.5)
    show.room.play("aura", source=(4, 1.5, 0), scale=0.5)
    live = show.run(2).recorded()
    ((start, _, duration),) = live[HOLD].tolist()
    first, *held = (studio.draw(live, start + duration * share) for share in (0.1, 0.3, 0.45, 0.6, 0.75, 0.9))
    left, right = np.s_[:, :110], np.s_[:, 210:]
    assert all(psnr(frame[left], first[left]) >= SAME for frame in held)
    assert all(psnr(frame[right], first[right]) < DIFFERENT for frame in held)
    assert psnr(studio.draw(live, start + duration + 0.05)[left], first[left]) < DIFFERENT


def brawl(seed, until):
    """A seeded muddle of every recipe and everything that a game can do."""
    dice, show = random.Random(seed), Show(*RECIPES)
    room, catalogue, speeds = show.room, show.room.catalogue, {}

    def somewhere():
        return dice.uniform(-4, 4), dice.uniform(0.5, 2), dice.uniform(-3, 1)

    def place():
        return dice.choice([*room.anchors, somewhere()])

    def play():
        at = dice.choice([None, room.time + dice.uniform(-0.5, 0.5)])
        name, element = dice.choice(list(catalogue.recipes)), dice.choice(list(catalogue.elements))
        room.play(name, element, source=place(), target=place(), scale=dice.uniform(0.4, 0.8), at=at)

    def with_a_play(act):
        return lambda: room.plays and act(dice.choice(list(room.plays.values())))

    def with_an_anchor(act):
        return lambda: room.anchors and act(dice.choice(list(room.anchors.values())))

    acts = {
        play: 5,
        with_a_play(lambda play: play.stop()): 1,
        with_a_play(lambda play: play.set(density=dice.random(), color="pink", seconds=dice.choice([0, 1]))): 1,
        lambda: room.anchor(f"body{dice.randrange(4)}", somewhere(), actor=dice.choice(["none", "mage"])): 2,
        with_an_anchor(lambda anchor: speeds.update({anchor: dice.choice([0, -2, 2])})): 4,
        with_an_anchor(lambda anchor: anchor.move(somewhere(), teleport=True)): 1,
        with_an_anchor(lambda anchor: anchor.remove()): 0.3,
        lambda: room.set_clock(speed=dice.choice([0.3, 1, 1, 2])): 0.5,
    }

    def each_tick(wall):
        if dice.random() < 0.25:
            dice.choices(list(acts), list(acts.values()))[0]()
        for anchor in room.anchors.values():
            if speed := speeds.get(anchor):
                x, y, z = anchor.position
                anchor.move((min(max(x + speed / 30, -5), 5), y, z), facing=wall)

    show.run(until, each_tick).room.close()  # Viewers are not told; it frees the plays that have yet to start.
    return show


@pytest.mark.parametrize("seed", range(4))
def test_a_brawl_watched_over_a_jittery_network_equals_joining_late(studio, seed):
    show, dice, end = brawl(seed, 12.3), random.Random(seed), 12
    frames = show.watched(
        frame_times(20, end, 6), lambda wall: 0.31 if wall == end else dice.choice([LAG] * 9 + [-0.2])
    )
    played, time = studio.play(frames), show.room.live.room_time(end)
    assert psnr(studio.draw(show.joined(), time), played) >= SAME
    assert psnr(studio.draw(show.recorded(), time), played) >= SAME
    assert psnr(studio.draw(show.joined(), time - 0.1), played) < DIFFERENT


async def test_viewers_on_real_sockets_agree_whenever_they_joined(studio):
    catalogue = Catalogue(*RECIPES, *builtin_catalogue().elements.values())
    async with Server(port=0, catalogue=catalogue) as server:
        room, url = server.room("main"), f"ws://127.0.0.1:{server.port}/rooms/main"
        async with watch(url) as early:
            early.keep_from = 0
            hero = room.anchor("hero", walk(room.time), actor="knight")
            rider, bystander = room.play("storm", source=hero), room.play("aura", "ice")

            async def run(seconds):
                until = room.time + seconds
                while room.time < until:
                    hero.move(walk(room.time), at=room.time - 0.1)  # Too late for the viewer's lag to hide.
                    studio.renderer.step(*early.now())
                    await asyncio.sleep(0.02)

            await run(0.6)
            rider.set(color="lime", density=0.5, seconds=1)
            await run(0.6)
            bystander.stop()
            room.play("burst", source=hero, at=room.time - 0.2)
            await run(0.3)
            room.pause()
            async with watch(url) as late, asyncio.timeout(20):
                while early.now()[1] != room.time or late.now()[1] != room.time:
                    await asyncio.sleep(0.02)
                (early_live, time), (late_live, _) = early.now(), late.now()
    played = studio.draw(early_live, time)
    assert psnr(studio.draw(late_live, time), played) >= SAME
    assert psnr(studio.draw(late_live, time - 0.05), played) < DIFFERENT

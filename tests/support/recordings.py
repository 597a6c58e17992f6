"""Recordings made on simulated time, by the recorder that a server uses."""

import math

from emberwire.protocol.recording import Recorder, Writer
from emberwire.server import Room

TICK = 1 / 30


def recorded(path, seconds, game, room=None):
    """Call `game(room, tick)` thirty times a second, and record the room. Returns `path`."""
    room, writer = room or Room(scatter=0), Writer(path, "arena")
    recorder, began = Recorder(lambda: writer, room.live, room.wall), room.wall
    for tick in range(round(seconds / TICK) + 1):
        room.advance(began + tick * TICK)
        game(room, tick)
        recorder.add(room.drain(), room.live, room.wall)
        if room.wall >= recorder.next_due:
            recorder.cut(room.live, room.wall)
        room.tidy()
    recorder.finish(room.live, began + seconds)
    recorder.wait()
    assert recorder.problem is None
    return path


def match(room, tick):
    """A burning walker under fire: a move every second, and a marker named `kill` every five, from 2 s on."""
    seconds = tick * TICK
    room.anchor("orc", (2 + 1.5 * math.sin(seconds), 1, 0), facing=math.pi, actor="brute")
    if tick == 0:
        room.anchor("hero", (-3, 1, 0), actor="mage")
        room.play("burn", target="orc")
    if tick % 30 == 15:
        name, element = (("projectile", "fire"), ("beam", "ice"), ("meteor", "thunder"))[tick // 30 % 3]
        room.play(name, element, source="hero", target="orc", seed=tick)
    if tick % 150 == 60:
        room.mark("Kill")


def eventful(room, tick):
    """`match`, paused from 7 s to 12 s and then at quarter speed from 15 s to 19 s and double from 24 s to 27 s."""
    match(room, tick)
    changes = {7: {"paused": True}, 12: {"paused": False}, 15: {"speed": 0.25}, 24: {"speed": 2}}
    if tick % 30 == 0:
        room.set_clock(**{19: {"speed": 1}, 27: {"speed": 1}, **changes}.get(tick // 30, {}))


def pictured(tape):
    """The records of a tape that can still affect a picture."""
    live = tape.live.copy()
    live.prune(live.clock_time(tape.position))
    return live.snapshot()

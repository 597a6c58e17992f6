"""Rooms with no sockets, and recipes whose numbers the tests own."""

import numpy as np

from emberwire.protocol.live import LiveSet
from emberwire.protocol.records import KEY
from emberwire.server import Card, Hit, Look, Param, Particles, Recipe, Room, builtin_catalogue, recipe

TICK = 1 / 30
MOVES = ("projectile", "meteor", "beam", "slash", "heal", "telegraph")

FLASH = Look(Card("flash", life=0.5))
FLAME = Look(Particles("flame", rate=10, life=1))


@recipe(gap=Param(1, 0, 100), hold=Param(0, 0, 1))
async def triple(fx, gap, hold):
    """Three hits, `gap` apart, the first after one gap."""
    for role in ("first", "link", "final"):
        await fx.wait(gap)
        fx.spawn(FLASH, fx.target)
        fx.hit(fx.target, role=role, hitstop=hold)


@recipe("loop")
async def torch(fx):
    fx.spawn(FLAME, fx.target)
    await fx.until_stopped()


@recipe(steerable=True, charge=Param(0.5, 0, 5))
async def dart(fx, charge):
    await fx.wait(charge)
    fx.impact(await fx.missile(fx.hand, fx.target, speed=10, look=FLAME), look=FLASH)


class SlowDriver:
    """A driver that lets time pass without running the room, as a busy event loop does."""

    now = 0.0

    def wall(self):
        return self.now

    def wake(self):
        pass


def make_room(*recipes, **options):
    """A room with the built-in recipes, those above, and `recipes`, which may be bare async functions."""
    recipes = [each if isinstance(each, Recipe) else recipe()(each) for each in recipes]
    return Room(catalogue=builtin_catalogue().add(triple, torch, dart, *recipes), **options)


def run(timeline, seconds=100, **options):
    """The play of `timeline` in a room of its own, `seconds` later."""
    room = make_room(timeline)
    play = room.play(list(room.catalogue.recipes)[-1], **options)
    room.advance(seconds)
    return play


def tick(room, wall):
    """Do what a driver does, and return the commands."""
    room.advance(wall)
    commands = room.drain()
    room.tidy()
    return commands


def drained(room, table):
    return table.read(room.drain().get(table, b""))


def sent(room, table):
    """The table's records in the live set, with those that were pending."""
    room.drain()
    return room.live[table]


def hits(play):
    return [event for event in play.history if isinstance(event, Hit)]


def hit_times(play):
    return [hit.time for hit in hits(play)]


def size(live):
    return sum(map(len, live.snapshot().values()))


def joined(room):
    """The live set of a viewer that joins now."""
    live = LiveSet()
    live.define(room.live.definitions)
    live.apply(room.live.snapshot())
    return live


def seen_at(live, anchor_number, time):
    """Where a viewer draws an anchor: between the keys either side, or at the nearest one."""
    keys = live[KEY][live[KEY]["anchor"] == anchor_number]
    index = max(int(keys["time"].searchsorted(time, "right")) - 1, 0)
    before, after = keys[index], keys[min(index + 1, len(keys) - 1)]
    share = np.clip((time - before["time"]) / max(after["time"] - before["time"], 1e-9), 0, 1)
    return tuple((before["position"] + (after["position"] - before["position"]) * share).tolist())

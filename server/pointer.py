"""Turns one viewer's pointer and keys into a field and changes to the room's swarm, which every viewer then sees."""

import asyncio
import contextlib
import math
import secrets

from emberwire.protocol.checks import BadInput
from emberwire.protocol.messages import Nudge, Pointing
from emberwire.protocol.systems import SWARM

from .params import Choice
from .play import Play
from .room import Room

MAX_POINTERS = 4  # In a room at once.
IDLE_SECONDS = 1.0  # A field that hears nothing for this long ends.
COUNTS = 16_384, 4_194_304
_REACH = 100.0  # From the swarm, at scale 1.
_SWEEP = {"radius": 1.7, "push": 26, "swirl": 0, "drag": 22}
_ATTRACT = {"radius": 7.0, "push": -70, "swirl": 64, "drag": 0.6}


class Allowance:
    """`rate` a second, of which up to `most` can be saved up."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most = rate, most
        self._left, self._counted_at = most, -math.inf

    def take(self, wall: float) -> bool:
        self._left, self._counted_at = min(self._left + (wall - self._counted_at) * self._rate, self._most), wall
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Pointer:
    """Input that is too fast, or that comes while the room has no swarm, is dropped."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._name = f"pointer {secrets.token_hex(6)}"
        self._moves, self._changes, self._keys = Allowance(40, 20), Allowance(4, 4), Allowance(4, 4)
        self._field: Play | None = None
        self._held = False
        self._idle: asyncio.TimerHandle | None = None

    def hear(self, message: Pointing | Nudge) -> None:
        if isinstance(message, Nudge):
            self._nudge(message)
        else:
            self._point(message)

    def _point(self, message: Pointing) -> None:
        room = self._room
        if message.position is None or not room.world.playing(SWARM):
            self.lift()
            return
        place, scale = room.world.extent(SWARM)
        if math.dist(place, message.position) > _REACH * scale or not self._moves.take(room.wall):
            return
        with contextlib.suppress(BadInput):  # The room is full, or its game has a `field` of its own.
            if not self._field or self._field.over:
                self._start(message, scale)
            elif message.held != self._held and self._changes.take(room.wall):
                self._held = message.held
                self._field.set(_ATTRACT if message.held else _SWEEP, seconds=0.15)
            if self._field:
                room.anchor(self._name, message.position)
                self._restart_timer(asyncio.get_running_loop().call_later(IDLE_SECONDS, self.lift))

    def _nudge(self, message: Nudge) -> None:
        swarm = self._room.world.playing(SWARM)
        if not swarm or not self._keys.take(self._room.wall):
            return
        param = swarm.recipe.params.get(message.what)
        with contextlib.suppress(BadInput, KeyError):  # A game's own swarm may lack the parameter.
            if isinstance(param, Choice):
                following = param.options.index(swarm.params[message.what]) + 1
                swarm.set({message.what: param.options[following % len(param.options)]}, seconds=1.2)
            elif message.what == "burst":
                swarm.set(burst=1)
            else:
                count = swarm.params["count"] * {"more": 2, "fewer": 0.5}[message.what]
                swarm.set(count=round(min(max(count, COUNTS[0]), COUNTS[1])))

    def lift(self) -> None:
        self._restart_timer(None)
        self._room.world.pointers.discard(self)
        self._field = None
        if self._name in self._room.anchors:
            self._room.remove_anchor(self._name)  # Which ends the field.

    def _start(self, message: Pointing, scale: float) -> None:
        self.lift()
        room = self._room
        if len(room.world.pointers) < MAX_POINTERS and self._changes.take(room.wall):
            anchor, self._held = room.anchor(self._name, message.position), message.held
            self._field = room.play("field", target=anchor, scale=scale, params=_ATTRACT if message.held else _SWEEP)
            room.world.pointers.add(self)

    def _restart_timer(self, timer: asyncio.TimerHandle | None) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = timer

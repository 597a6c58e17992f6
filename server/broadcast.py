"""What makes a room worth watching: its arena, its director's camera and its markers."""

import math
from typing import TYPE_CHECKING, Any

from emberwire.protocol import checks
from emberwire.protocol.arenas import checked_glb, checked_placement
from emberwire.protocol.checks import BadInput
from emberwire.protocol.records import ARENA, MARK, SHOT

if TYPE_CHECKING:
    from .room import Room

_NO_SHOT = 0, 0, 0, 0, 0, 0, 0


class Broadcast:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._shot: tuple[float, ...] = _NO_SHOT

    def mark(self, name: object) -> None:
        checks.name("a marker", name)
        label = str(name).strip().encode()[: checks.MAX_NAME_BYTES]  # As it was typed, since people read it.
        self._room.send(MARK, MARK.pack(self._room.wall, self._room.time, label))

    def direct(self, position: Any, target: Any, fov: object, cut: object) -> None:
        shot: tuple[float, ...] = _NO_SHOT
        if position is not None or target is not None:
            eye, aim = checks.point("the camera's position", position), checks.point("the camera's target", target)
            if math.dist(eye, aim) < 1e-3:
                raise BadInput("the camera's position and target must differ")
            shot = (*eye, *aim, checks.number("fov", fov, 1, 170))
        cut = checks.flag("cut", cut) or _NO_SHOT in (shot, self._shot)
        if shot != self._shot:
            self._shot, room = shot, self._room
            pending = room.log.pending.get(SHOT)
            if pending and SHOT.read(pending[-1])["cut"][0] == cut:  # Viewers get one of a run in each batch.
                pending.pop()
            room.send(SHOT, SHOT.pack(room.wall, room.time, *shot, cut))

    def set_arena(self, model: Any, origin: Any, scale: object) -> None:
        place, size = checked_placement(origin, scale)
        number = self._room.log.number(b"" if model is None else checked_glb(model))
        self._room.send(ARENA, ARENA.pack(self._room.time, number, *place, size))

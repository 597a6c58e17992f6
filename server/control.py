"""Answers one game's control requests, whatever carries them."""

import inspect
import reprlib
from collections.abc import Callable
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import Event, to_message

from .play import Play
from .room import Room

Answer = dict[str, Any]


def _field_names(function: Callable[..., object]) -> dict[str, bool]:
    """A method's named parameters, and whether each must be given."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return {each.name: each.default is each.empty for each in parameters if each.kind is not each.VAR_KEYWORD}


class Control:
    """`send` gets one answer for each request with an `id`, every refusal, and the events of its plays."""

    def __init__(self, room: Room, send: Callable[[Answer], None]) -> None:
        self._room = room
        self._send = send
        self._started: Play | None = None

    def request(self, request: object) -> None:
        identity = None
        try:
            if not isinstance(request, dict):
                raise BadInput('a request must be an object, such as {"op": "play", "name": "meteor"}')
            given = {checks.name("field", key): value for key, value in request.items()}
            identity = _checked_id(given.pop("id", None))
            if "op" not in given:
                raise BadInput(f"a request needs an 'op': one of {', '.join(_OPS)}")
            run, names = checks.lookup("op", given.pop("op"), _OPS)
            fields = {name: value for name, value in checks.fields("field", given, names).items() if value is not None}
            for name, required in names.items():
                if required and name not in fields:
                    raise BadInput(f"this request needs the field {name!r}")
            answer = run(self, **fields)
        except BadInput as error:
            self.refuse(str(error), identity)
            return
        if identity is not None:
            self._send({"id": identity, "ok": True, **answer})
        if play := self._started:  # Only now, so that a play's answer comes before its events.
            self._started = None
            play.on(self._forward)

    def refuse(self, reason: str, identity: object = None) -> None:
        self._send({"id": identity, "ok": False, "error": reason})

    def _forward(self, event: Event) -> None:
        self._send(to_message(event))

    def _play(self, **fields: Any) -> Answer:
        self._started = self._room.play(**fields)
        return {"handle": self._started.handle}

    def _anchor(self, **fields: Any) -> Answer:
        self._room.anchor(**fields)
        return {}

    def _move(self, **fields: Any) -> Answer:
        self._room.move(**fields)
        return {}

    def _remove(self, **fields: Any) -> Answer:
        self._room.remove_anchor(**fields)
        return {}

    def _clock(self, **fields: Any) -> Answer:
        self._room.set_clock(**fields)
        return {"time": self._room.time, "paused": self._room.paused, "speed": self._room.speed}

    def _list(self) -> Answer:
        return self._room.catalogue.describe()

    def _set(self, handle: object, params: Any, seconds: float = 0) -> Answer:
        return self._with_play(handle, lambda play: play.set(params, seconds=seconds))

    def _stop(self, handle: object) -> Answer:
        return self._with_play(handle, Play.stop)

    def _impact(self, handle: object, point: object, normal: object = None) -> Answer:
        return self._with_play(handle, lambda play: play.impact(point, normal))

    def _fizzle(self, handle: object) -> Answer:
        return self._with_play(handle, Play.fizzle)

    def _with_play(self, handle: object, act: Callable[[Play], None]) -> Answer:
        # A play may end while a request for it is on its way, so that is not an error.
        number = checks.whole("handle", handle, 1, 2**63)
        if number > self._room.plays_started:
            raise BadInput(f"no play in this room has had the handle {number}")
        play = self._room.plays.get(number)
        if play:
            act(play)
        return {"live": play is not None}


def _checked_id(identity: object) -> object:
    if identity is None or (type(identity) is int and abs(identity) < 2**63):
        return identity
    if isinstance(identity, str) and len(identity) <= 256 and identity.isprintable():
        return identity
    raise BadInput(f"an id must be a whole number or a short string, not {reprlib.repr(identity)}")


_OPS: dict[str, tuple[Callable[..., Answer], dict[str, bool]]] = {
    "play": (Control._play, _field_names(Room.play)),
    "anchor": (Control._anchor, _field_names(Room.anchor)),
    "move": (Control._move, _field_names(Room.move)),
    "remove": (Control._remove, _field_names(Room.remove_anchor)),
    "clock": (Control._clock, _field_names(Room.set_clock)),
    "list": (Control._list, {}),
    "set": (Control._set, _field_names(Control._set)),
    "stop": (Control._stop, _field_names(Control._stop)),
    "impact": (Control._impact, _field_names(Control._impact)),
    "fizzle": (Control._fizzle, _field_names(Control._fizzle)),
}

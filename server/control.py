"""Answers one game's control requests, whatever carries them."""

import base64
import inspect
import logging
import math
import reprlib
from collections.abc import Callable
from typing import Any

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import End, Event, to_message

from .play import Play
from .room import Room

Answer = dict[str, Any]

logger = logging.getLogger("emberwire.server")

MAX_ID_LENGTH = 256


def _field_names(function: Callable[..., object]) -> dict[str, bool]:
    """A method's named parameters, and whether each must be given."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return {each.name: each.default is each.empty for each in parameters if each.kind is not each.VAR_KEYWORD}


class Control:
    """`send` gets one answer for each request with an `id`, every refusal, and the events of its plays.

    It may be replaced between requests. A play's events go where its answer went.
    """

    def __init__(self, room: Room, send: Callable[[Answer], None]) -> None:
        self.send = send
        self._room = room
        self._started: Play | None = None
        self._plays: dict[object, Play] = {}  # The live ones, by the id of the request that started each.

    def request(self, request: object) -> None:
        identity = None
        try:
            if not isinstance(request, dict):
                raise BadInput('a request must be an object, such as {"op": "play", "name": "meteor"}')
            identity = _id_of(request)
            answer = self._run(request)
        except BadInput as error:
            self.refuse(str(error), identity)
        except Exception:
            logger.exception("a control request failed")
            self.refuse("the server failed on this request; its log says why", identity)
        else:
            if identity is not None:
                self.send({"id": identity, "ok": True, **answer})
            if play := self._started:  # Only now, so that a play's answer comes before its events.
                self._started = None
                self._follow(play, identity)

    def refuse(self, reason: str, identity: object = None) -> None:
        self.send({"id": identity, "ok": False, "error": reason})

    def _run(self, request: dict[object, object]) -> Answer:
        given = {checks.name("field", key): value for key, value in request.items()}
        if len(given) < len(request):
            raise BadInput(f"a field is given twice among {reprlib.repr(list(request))}")
        if "op" not in given:
            raise BadInput(f"a request needs an 'op': one of {', '.join(_OPS)}")
        run, names = checks.lookup("op", given["op"], _OPS)
        try:
            given = checks.fields("field", given, ("id", "op", *names))
        except BadInput as error:
            raise BadInput(f"{error} (parameters go inside 'params')" if "params" in names else error) from None
        fields = {name: value for name, value in given.items() if name in names and value is not None}
        for name, required in names.items():
            if required and name not in fields:
                raise BadInput(f"this request needs the field {name!r}")
        return run(self, **fields)

    def _follow(self, play: Play, identity: object) -> None:
        send = self.send

        def forward(event: Event) -> None:
            if isinstance(event, End) and self._plays.get(identity) is play:
                del self._plays[identity]
            send(to_message(event))

        self._plays[identity] = play
        play.on(forward)

    def _play(self, **fields: Any) -> Answer:
        self._started = self._room.play(**fields)
        return {"handle": self._started.handle}

    def _timeline(self, **fields: Any) -> Answer:
        return self._room.timeline(**fields).to_answer()

    def _anchor(self, **fields: Any) -> Answer:
        self._room.anchor(**fields)
        return {}

    def _move(self, **fields: Any) -> Answer:
        self._room.move(**fields)
        return {}

    def _remove(self, **fields: Any) -> Answer:
        self._room.remove_anchor(**fields)
        return {}

    def _ground(self, **fields: Any) -> Answer:
        self._room.set_ground(**fields)
        return {}

    def _mark(self, **fields: Any) -> Answer:
        self._room.mark(**fields)
        return {}

    def _direct(self, **fields: Any) -> Answer:
        self._room.direct(**fields)
        return {}

    def _arena(self, model: object = None, **fields: Any) -> Answer:
        if isinstance(model, str):  # Never a path, or any game could have the server's files sent to it.
            try:
                model = base64.b64decode("".join(model.split()), validate=True)
            except ValueError:
                raise BadInput("'model' must be a GLB file's bytes, in base64 or as msgpack binary") from None
        self._room.set_arena(model, **fields)
        return {}

    def _clock(self, **fields: Any) -> Answer:
        self._room.set_clock(**fields)
        return {"time": self._room.time, "paused": self._room.paused, "speed": self._room.speed}

    def _list(self) -> Answer:
        return self._room.catalogue.describe()

    def _set(self, params: Any, seconds: float = 0, handle: object = None, play: object = None) -> Answer:
        return self._with_play(handle, play, lambda found: found.set(params, seconds=seconds))

    def _stop(self, handle: object = None, play: object = None) -> Answer:
        return self._with_play(handle, play, Play.stop)

    def _impact(self, point: object, normal: object = None, handle: object = None, play: object = None) -> Answer:
        return self._with_play(handle, play, lambda found: found.impact(point, normal))

    def _fizzle(self, handle: object = None, play: object = None) -> Answer:
        return self._with_play(handle, play, Play.fizzle)

    def _progress(self, handle: object = None, play: object = None) -> Answer:
        found = self._find_play(handle, play)
        return {"live": found is not None, "progress": found.progress if found else None}

    def _height(self, x: float, z: float, handle: object = None, play: object = None) -> Answer:
        found = self._find_play(handle, play)
        return {"live": found is not None, "height": found.height(x, z) if found else None}

    def _with_play(self, handle: object, identity: object, act: Callable[[Play], None]) -> Answer:
        # A play may end while a request for it is on its way, so that is not an error.
        if play := self._find_play(handle, identity):
            act(play)
        return {"live": play is not None}

    def _find_play(self, handle: object, identity: object) -> Play | None:
        if (handle is None) == (identity is None):
            raise BadInput("this request needs either the field 'handle', or 'play' with the id of a play request")
        if handle is None:
            return self._plays.get(_checked_id(identity))
        number = checks.whole("handle", handle, 1, 2**63)
        if number > self._room.plays_started:
            raise BadInput(f"no play in this room has had the handle {number}")
        return self._room.plays.get(number)


def _id_of(request: dict[object, object]) -> object:
    """Found before anything else is checked, so that a refusal reaches whoever is waiting for it."""
    for key, value in request.items():
        if isinstance(key, str) and key.strip().casefold() == "id":
            return _checked_id(value)
    return None


def _checked_id(identity: object) -> object:
    if identity is None or (type(identity) is int and -(2**63) <= identity < 2**64):
        return identity
    if type(identity) is float and math.isfinite(identity):  # Some languages have no other numbers.
        return identity
    if isinstance(identity, str) and len(identity) <= MAX_ID_LENGTH and identity.isprintable():
        return identity
    raise BadInput(f"an id must be a number or a short string, not {reprlib.repr(identity)}")


_OPS: dict[str, tuple[Callable[..., Answer], dict[str, bool]]] = {
    "play": (Control._play, _field_names(Room.play)),
    "timeline": (Control._timeline, _field_names(Room.play)),
    "anchor": (Control._anchor, _field_names(Room.anchor)),
    "move": (Control._move, _field_names(Room.move)),
    "remove": (Control._remove, _field_names(Room.remove_anchor)),
    "ground": (Control._ground, _field_names(Room.set_ground)),
    "mark": (Control._mark, _field_names(Room.mark)),
    "direct": (Control._direct, _field_names(Room.direct)),
    "arena": (Control._arena, _field_names(Room.set_arena)),
    "clock": (Control._clock, _field_names(Room.set_clock)),
    "list": (Control._list, {}),
    "set": (Control._set, _field_names(Control._set)),
    "stop": (Control._stop, _field_names(Control._stop)),
    "height": (Control._height, _field_names(Control._height)),
    "progress": (Control._progress, _field_names(Control._progress)),
    "impact": (Control._impact, _field_names(Control._impact)),
    "fizzle": (Control._fizzle, _field_names(Control._fizzle)),
}

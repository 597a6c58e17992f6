"""The control verbs as requests, written once for every client that sends them."""

import reprlib
from collections.abc import Callable, Mapping, Set
from numbers import Integral, Real
from typing import Any, Generic, TypeVar

from .arenas import checked_glb
from .checks import BadInput

Request = dict[str, Any]
Done = TypeVar("Done")
Started = TypeVar("Started")
Placed = TypeVar("Placed")
Planned = TypeVar("Planned")

MAX_REQUEST_BYTES = 4 << 20
PLAY_OPTIONS = frozenset(("source", "target", "seed", "power", "scale", "color", "ground", "follow", "hitstop", "at"))

_MAX_DEPTH = 8


class AnchorHandle(Generic[Done]):
    """Stands for an anchor's name wherever a verb takes one. It holds nothing else."""

    def __init__(self, name: str, call: Callable[[Request], Done]) -> None:
        self.name = name
        self._call = call

    def __repr__(self) -> str:
        return f"<AnchorHandle {self.name!r}>"

    def move(
        self, position: Any, *, facing: float | None = None, at: float | None = None, teleport: bool = False
    ) -> Done:
        pose = {"position": position, "facing": facing, "at": at, "teleport": teleport}
        return self._call(plain({"op": "anchor", "name": self.name, **pose}))

    def remove(self) -> Done:
        return self._call({"op": "remove", "name": self.name})


def plain(value: Any, depth: int = 0) -> Any:
    """A copy in types that a request can carry, so that the caller may go on changing its own arrays."""
    if value is None or type(value) in (float, bool):
        return value
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, Integral):
        if -(2**63) <= int(value) < 2**64:
            return int(value)
        raise BadInput("a request cannot carry a whole number of over 64 bits")
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, AnchorHandle):
        return value.name
    if depth > _MAX_DEPTH:
        raise BadInput(f"a request cannot carry values nested over {_MAX_DEPTH} deep")
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    if isinstance(value, Mapping):
        return {_key(key): plain(item, depth + 1) for key, item in value.items()}
    if hasattr(value, "__len__") and not isinstance(value, (bytes, bytearray, Set, type)):
        return [plain(item, depth + 1) for item in value]
    raise BadInput(f"a request cannot carry {reprlib.repr(value)}; use numbers, names, lists and mappings")


def _key(key: object) -> str:
    if isinstance(key, AnchorHandle):
        return key.name
    if not isinstance(key, str):
        raise BadInput(f"a key must be a name, not {reprlib.repr(key)}")
    return _text(key)


def _text(text: str) -> str:
    try:
        return text.encode().decode()
    except UnicodeError:
        raise BadInput(f"a request cannot carry {reprlib.repr(text)}, which is not valid Unicode") from None


def _params(params: object, more: dict[str, Any]) -> dict[Any, Any]:
    if params is None:
        return more
    if not isinstance(params, Mapping):
        raise BadInput(f"parameters must be a mapping of names to values, not {reprlib.repr(params)}")
    return {**params, **more}


def _play_request(op: str, name: str, element: str | None, params: object, options: dict[str, Any]) -> Request:
    fields = {key: options.pop(key) for key in options.keys() & PLAY_OPTIONS}
    request: Request = plain({"op": op, "name": name, "element": element, "params": _params(params, options), **fields})
    return request


class RoomVerbs(Generic[Done, Started, Placed, Planned]):
    """They take what `Room`'s methods of the same names take, with anchors given by name or by handle."""

    def _call(self, request: Request) -> Done:
        raise NotImplementedError

    def _start(self, request: Request) -> Started:
        raise NotImplementedError

    def _place(self, request: Request) -> Placed:
        raise NotImplementedError

    def _plan(self, request: Request) -> Planned:
        raise NotImplementedError

    def play(
        self, name: str, element: str | None = None, *, params: Mapping[str, Any] | None = None, **options: Any
    ) -> Started:
        return self._start(_play_request("play", name, element, params, options))

    def timeline(
        self, name: str, element: str | None = None, *, params: Mapping[str, Any] | None = None, **options: Any
    ) -> Planned:
        return self._plan(_play_request("timeline", name, element, params, options))

    def anchor(self, name: str, position: Any = None, **traits: Any) -> Placed:
        return self._place(plain({**traits, "op": "anchor", "name": name, "position": position}))

    def move(self, positions: Mapping[Any, Any], *, at: float | None = None) -> Done:
        return self._call(plain({"op": "move", "positions": positions, "at": at}))

    def remove_anchor(self, name: str | AnchorHandle[Done]) -> Done:
        return self._call(plain({"op": "remove", "name": name}))

    def set_ground(self, heights: Any = None, *, origin: Any = None, spacing: float = 1.0) -> Done:
        return self._call(plain({"op": "ground", "heights": heights, "origin": origin, "spacing": spacing}))

    def mark(self, name: str) -> Done:
        return self._call(plain({"op": "mark", "name": name}))

    def direct(self, position: Any = None, target: Any = None, *, fov: float = 40.0, cut: bool = False) -> Done:
        return self._call(plain({"op": "direct", "position": position, "target": target, "fov": fov, "cut": cut}))

    def set_arena(self, model: Any = None, *, origin: Any = (0, 0, 0), scale: float = 1.0) -> Done:
        """A path is read here, since a server opens no file for a game."""
        data = None if model is None else checked_glb(model)
        return self._call(plain({"op": "arena", "origin": origin, "scale": scale}) | {"model": data})

    def set_clock(self, *, paused: bool | None = None, speed: float | None = None) -> Done:
        return self._call(plain({"op": "clock", "paused": paused, "speed": speed}))

    def pause(self) -> Done:
        return self.set_clock(paused=True)

    def resume(self) -> Done:
        return self.set_clock(paused=False)


class PlayVerbs(Generic[Done]):
    """They take what `Play`'s methods of the same names take."""

    def _call(self, request: Request) -> Done:
        raise NotImplementedError

    def set(self, params: Mapping[str, Any] | None = None, /, *, seconds: float = 0, **more: Any) -> Done:
        return self._call(plain({"op": "set", "params": _params(params, more), "seconds": seconds}))

    def stop(self) -> Done:
        return self._call({"op": "stop"})

    def impact(self, point: Any, normal: Any = None) -> Done:
        return self._call(plain({"op": "impact", "point": point, "normal": normal}))

    def fizzle(self) -> Done:
        return self._call({"op": "fizzle"})

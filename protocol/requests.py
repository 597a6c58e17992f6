"""The control verbs as requests, written once for every client that sends them."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

Request = dict[str, Any]
Done = TypeVar("Done")
Started = TypeVar("Started")

_PLAY_FIELDS = frozenset(("source", "target", "seed", "power", "scale", "color", "ground", "follow", "hitstop", "at"))


def plain(value: Any) -> Any:
    """A copy in plain types, so that the caller may go on changing its own arrays and lists."""
    if value is None or type(value) in (str, float, int, bool):
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if hasattr(value, "__len__") and not isinstance(value, (str, bytes, set)):
        return [plain(item) for item in value]
    return value


class RoomVerbs(Generic[Done, Started]):
    """They take what `Room`'s methods of the same names take, with anchors given by name."""

    def _call(self, request: Request) -> Done:
        raise NotImplementedError

    def _start(self, request: Request) -> Started:
        raise NotImplementedError

    def play(
        self, name: str, element: str | None = None, *, params: Mapping[str, Any] | None = None, **options: Any
    ) -> Started:
        fields = {key: options.pop(key) for key in options.keys() & _PLAY_FIELDS}
        params = {**(params or {}), **options}
        return self._start(plain({"op": "play", "name": name, "element": element, "params": params, **fields}))

    def anchor(self, name: str, position: Any = None, **traits: Any) -> Done:
        return self._call(plain({"op": "anchor", "name": name, "position": position, **traits}))

    def move(self, positions: Mapping[str, Any], *, at: float | None = None) -> Done:
        return self._call(plain({"op": "move", "positions": positions, "at": at}))

    def remove_anchor(self, name: str) -> Done:
        return self._call({"op": "remove", "name": name})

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
        return self._call(plain({"op": "set", "params": {**(params or {}), **more}, "seconds": seconds}))

    def stop(self) -> Done:
        return self._call({"op": "stop"})

    def impact(self, point: Any, normal: Any = None) -> Done:
        return self._call(plain({"op": "impact", "point": point, "normal": normal}))

    def fizzle(self) -> Done:
        return self._call({"op": "fizzle"})

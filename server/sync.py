"""The server for games with a synchronous loop."""

from typing import Any, Self

from emberwire.protocol import checks
from emberwire.protocol.facade import LoopThread, SyncRoom
from emberwire.protocol.messages import DEFAULT_ROOM

from .control import Control
from .server import Server


class SyncServer:
    """Runs a `Server`, which takes the same arguments, on a thread of its own: `with SyncServer() as server`."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self._server = Server(*args, **options)
        self._thread = LoopThread(self._server)
        self._rooms: dict[str, SyncRoom] = {}

    def __enter__(self) -> Self:
        self._thread.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._thread.__exit__()

    @property
    def port(self) -> int:
        return self._server.port

    def url(self, room: str = DEFAULT_ROOM) -> str:
        return self._server.url(room)

    def room(self, name: str = DEFAULT_ROOM) -> SyncRoom:
        name = checks.name("room", name)
        if name not in self._rooms:
            self._thread.ask(lambda: self._open(name)).flush()
        return self._rooms[name]

    def _open(self, name: str) -> SyncRoom:
        if name not in self._rooms:
            room = SyncRoom(lambda request: self._thread.post(control.request, request))
            control = Control(self._server.room(name), room.receive)
            self._rooms[name] = room
            room.set_clock()
        return self._rooms[name]

"""The server for games with a synchronous loop."""

import threading
from typing import Any, Self

from emberwire.protocol import checks
from emberwire.protocol.facade import LoopThread, SyncRoom
from emberwire.protocol.messages import DEFAULT_ROOM
from emberwire.protocol.recording import Recorder

from .control import Control
from .loading import StrPath
from .server import Server


class SyncServer:
    """Runs a `Server`, which takes the same arguments, on a thread of its own: `with SyncServer() as server`."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self._server = Server(*args, **options)
        self._thread = LoopThread(self._server)
        self._rooms: dict[str, SyncRoom] = {}
        self._opening = threading.Lock()

    def __enter__(self) -> Self:
        self._thread.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._thread.__exit__()
        with self._opening:
            for room in self._rooms.values():
                room.lose("the server has been closed")

    @property
    def port(self) -> int:
        return self._server.port

    def url(self, room: str = DEFAULT_ROOM) -> str:
        return self._server.url(room)

    def room(self, name: str = DEFAULT_ROOM) -> SyncRoom:
        """The room of that name, made if it is new. Only the first call for a name waits for the server."""
        name = checks.name("room", name)
        if name not in self._rooms:
            with self._opening:
                if name not in self._rooms:
                    self._rooms[name] = self._open(name)
        return self._rooms[name]

    def record(self, room: str, path: StrPath) -> Recorder:
        return self._thread.ask(lambda: self._server.record(room, path))

    def recorder(self, room: str = DEFAULT_ROOM) -> Recorder | None:
        return self._thread.ask(lambda: self._server.recorder(room))

    def stop_recording(self, room: str = DEFAULT_ROOM) -> Recorder | None:
        return self._thread.ask(lambda: self._server.stop_recording(room))

    def _open(self, name: str) -> SyncRoom:
        room = SyncRoom(lambda request: self._thread.post(control.request, request))
        control: Control = self._thread.ask(lambda: Control(self._server.room(name), room.receive))
        room.set_clock()
        room.flush()
        return room

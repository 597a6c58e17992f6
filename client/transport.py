"""A viewer's controls for a replay, or for a room that is being recorded."""

from collections.abc import Callable
from typing import NamedTuple

from emberwire.protocol import checks
from emberwire.protocol.live import LiveSet
from emberwire.protocol.messages import Scrub, checked_scrub
from emberwire.protocol.records import REEL, SOURCES


class Playback(NamedTuple):
    """Times are seconds from the recording's start."""

    position: float
    duration: float
    speed: float
    paused: bool
    looping: bool
    source: str  # `file`; or in a recorded room, `live` or `rewound`.


def playback_of(live: LiveSet, wall: float) -> Playback | None:
    """The newest word on it, for a viewer that is drawing the server's wall time `wall`."""
    if not len(reels := live[REEL]):
        return None
    _, _, first, last, speed, paused, looping, source = reels[-1].tolist()
    if not 0 < source < len(SOURCES):
        return None
    duration = (last if SOURCES[source] == "file" else wall) - first
    position = min(max(live.recorded_wall(wall) - first, 0), duration)
    return Playback(position, duration, speed, bool(paused), bool(looping), SOURCES[source])


class Transport:
    """Each asks the server, which moves this viewer's playhead alone. A room that is not recorded ignores them."""

    def __init__(self, send: Callable[[Scrub], None]) -> None:
        self._send = send

    def seek(self, seconds: float) -> None:
        self._ask("seek", seconds)

    def skip(self, seconds: float) -> None:
        self._ask("skip", seconds)

    def step(self, frames: int = 1, fps: float = 60) -> None:
        """Pause, and move by whole frames."""
        self._ask("step", checks.whole("frames", frames, -(10**6), 10**6) / checks.number("fps", fps, 1, 1000))

    def pause(self) -> None:
        self._ask("pause", 1)

    def resume(self) -> None:
        """At the end of a file, from its start."""
        self._ask("pause", 0)

    def set_speed(self, speed: float) -> None:
        self._ask("speed", speed)

    def set_loop(self, looping: bool) -> None:
        self._ask("loop", float(checks.flag("looping", looping)))

    def next_marker(self) -> None:
        self._ask("marker", 1)

    def previous_marker(self) -> None:
        self._ask("marker", -1)

    def go_live(self) -> None:
        """In a file, to its end."""
        self._ask("live", 0)

    def _ask(self, what: str, value: float) -> None:
        self._send(checked_scrub(what, value))

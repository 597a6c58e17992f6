"""What the demo's scenes have in common."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from typing import Any, NamedTuple, TypeVar

from emberwire.client.render import Camera
from emberwire.server import Room

Cue = TypeVar("Cue")

ROUND = 20.0


class Scene(NamedTuple):
    camera: Camera
    game: Callable[[Room], Coroutine[Any, Any, None]]  # It plays rounds until it is cancelled.


async def frames(room: Room, script: Sequence[tuple[float, Cue]]) -> AsyncIterator[tuple[float, list[Cue]]]:
    """Sixty times a second: the time since the start, and the cues that have come due. The script repeats."""
    cues = ((number * ROUND + due, cue) for number in itertools.count() for due, cue in script)
    began, (due, cue) = room.time, next(cues)
    while True:
        elapsed, ready = room.time - began, []
        while due <= elapsed:
            ready.append(cue)
            due, cue = next(cues)
        yield elapsed, ready
        await asyncio.sleep(1 / 60)

"""Lets a viewer of a recorded room go back in it, and return."""

import asyncio
import contextlib
import logging

from emberwire.protocol.checks import BadInput
from emberwire.protocol.messages import Scrub
from emberwire.protocol.recording import Recorder, Recording

from .feed import Feed
from .projector import Projector
from .viewer import Viewer

logger = logging.getLogger("emberwire.server")

_NEARLY_LIVE = 0.1  # A viewer that plays to within this many seconds of the room rejoins it.
_MARGIN = 0.3  # The least that should be written ahead of a playhead, in real seconds.
_SHORTEST_STRETCH = 0.1
_MAX_WAITING = 64


class Rewind(Projector):
    """It runs until the viewer is back with the room."""

    source = "rewound"

    def __init__(self, recording: Recording, viewer: Viewer, feed: Feed, rate: int) -> None:
        super().__init__(recording, viewer, feed.new_lane(rate), feed.wall)
        self._feed = feed
        self._recorder = feed.recorder

    @property
    def last(self) -> float:
        return self._wall()

    def hear(self, scrub: Scrub) -> None:
        if scrub.what != "loop":  # A room has no end to loop from.
            super().hear(scrub)

    async def _tick(self) -> bool:
        feed, recorder = self._feed, self._recorder
        if not recorder or recorder is not feed.recorder or recorder.problem:
            return False
        if not self.paused and self.position >= self.last - _NEARLY_LIVE:
            return False
        wanted = self.position + _MARGIN * max(self.speed, 1)
        if wanted > recorder.cut_at and feed.wall() >= recorder.cut_at + _SHORTEST_STRETCH:
            recorder.cut(feed.room.live, feed.wall())
        if self.position <= self._recording.last:  # Until then the viewer keeps what it has.
            await self._send()
        return True


class Seat:
    """One viewer's place in a room: in a lane with the others, or rewound."""

    def __init__(self, viewer: Viewer, feed: Feed, rate: int) -> None:
        self._viewer = viewer
        self._feed = feed
        self._rate = rate
        self._waiting: list[Scrub] = []  # While the file is being opened.
        self._rewind: Rewind | None = None
        self._task: asyncio.Task[None] | None = None
        feed.join(viewer, rate)

    def hear(self, scrub: Scrub) -> None:
        recorder = self._feed.recorder
        if self._rewind:
            self._rewind.hear(scrub)
        elif recorder and len(self._waiting) < _MAX_WAITING:
            self._waiting.append(scrub)
            self._task = self._task or asyncio.create_task(self._go_back(recorder))

    async def leave(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._feed.leave(self._viewer, self._rate)

    async def _go_back(self, recorder: Recorder) -> None:
        feed, viewer = self._feed, self._viewer
        try:
            while not (recorder.problem or (recorder.writer and recorder.writer.index)):
                await asyncio.sleep(_SHORTEST_STRETCH)
            if recorder.problem or not recorder.writer:
                return
            with contextlib.ExitStack() as stack:
                opening = asyncio.to_thread(Recording, recorder.writer.path, recorder.writer.index)
                self._rewind = Rewind(stack.enter_context(await opening), viewer, feed, self._rate)
                for scrub in self._waiting:
                    self._rewind.hear(scrub)
                if self._rewind.paused or self._rewind.position < feed.wall() - _NEARLY_LIVE:
                    stack.enter_context(feed.away(viewer, self._rate))
                    await self._rewind.run()
        except BadInput as error:
            logger.warning("a viewer cannot rewind: %s", error)
        finally:
            self._rewind, self._task, self._waiting = None, None, []

"""The viewers of a room who take the stream at one rate, and so can share every frame."""

import logging
import math

from emberwire.protocol.live import LiveSet, merge, needed_definitions
from emberwire.protocol.messages import Batch, Define, Definitions, Snapshot
from emberwire.protocol.records import Commands

from .viewer import Viewer, framed

logger = logging.getLogger("emberwire.server")

HEARTBEAT = 1.0  # An idle room still says what time it is.
MAX_STALL = 30.0
QUEUE_LIMIT = 256 * 1024


class Lane:
    """A viewer whose queue passes `queue_limit` bytes is sent nothing until it drains, and then a snapshot."""

    def __init__(self, live: LiveSet, epoch: int, rate: int, queue_limit: int) -> None:
        self.viewers: dict[Viewer, None] = {}
        self.interval = 1 / rate
        self.sent_at = -math.inf
        self.pending: list[Commands] = []
        self._live = live
        self._epoch = epoch
        self._queue_limit = queue_limit
        self._sequence = 0
        self._known_to_all: set[int] = set()

    def next_due(self) -> float:
        return self.sent_at + (self.interval if self.pending else HEARTBEAT)

    def join(self, viewer: Viewer, wall: float) -> None:
        if self.pending:
            self.send(wall)  # The live set already has these, so the newcomer must not get them again.
        if not self.viewers:
            self.sent_at = wall - self.interval
        self.viewers[viewer] = None
        self._resync(viewer, wall, {})

    def restart(self, live: LiveSet, news: Commands, viewer: Viewer, wall: float) -> None:
        """Go on from another live set, in a lane that has this one viewer."""
        self._live, self.pending, self.viewers, self.sent_at = live, [], {viewer: None}, wall - self.interval
        self._resync(viewer, wall, news)

    def send(self, wall: float) -> None:
        commands = self.pending[0] if len(self.pending) == 1 else merge(self.pending)
        # A heartbeat does not use up the tick, so that a quiet room can still send at once.
        self.sent_at = wall if commands else wall - self.interval
        self.pending = []
        self._sequence += 1
        frame = framed(Batch(self._sequence, int(wall * 1000), commands))
        news = needed_definitions(commands) - self._known_to_all
        self._known_to_all |= news
        defines: dict[frozenset[int], bytes] = {}
        for viewer in self.viewers:
            queued = viewer.queued_bytes
            if viewer.allowance:
                viewer.allowance = min(viewer.allowance, queued)
            if viewer.stalled_since is not None or queued > self._queue_limit + viewer.allowance:
                self._tend_stalled(viewer, wall)
                continue
            if news and (missing := frozenset(news - viewer.known)):
                if missing not in defines:
                    defines[missing] = framed(Define(self._definitions(missing)))
                viewer.known |= missing
                viewer.write(defines[missing])
                if len(defines[missing]) > self._queue_limit:  # An arena, which is no sign of a stall.
                    viewer.allowance = viewer.queued_bytes
            viewer.write(frame)

    def _resync(self, viewer: Viewer, wall: float, news: Commands) -> None:
        """One that comes from another lane, or seeks again and again, may be behind already."""
        if viewer.stalled_since is not None or viewer.queued_bytes > self._queue_limit:
            viewer.stalled_since = viewer.stalled_since or wall
        else:
            self._send_snapshot(viewer, wall, news)

    def _tend_stalled(self, viewer: Viewer, wall: float) -> None:
        if viewer.stalled_since is None:
            viewer.stalled_since = wall
        elif not viewer.queued_bytes:
            viewer.stalled_since = None
            viewer.resyncs += 1
            self._send_snapshot(viewer, wall, {})
        elif wall - viewer.stalled_since > MAX_STALL:
            logger.warning("dropped a viewer that had not caught up after %g s", MAX_STALL)
            viewer.connection.transport.abort()

    def _send_snapshot(self, viewer: Viewer, wall: float, news: Commands) -> None:
        commands = self._live.snapshot() | news
        missing = frozenset(needed_definitions(commands) - viewer.known)
        viewer.known |= missing
        self._known_to_all &= viewer.known
        counters = self._epoch, self._sequence, int(wall * 1000), round(self.interval * 1000)
        viewer.write(framed(Snapshot(*counters, commands, self._definitions(missing))))
        viewer.tell_tier()
        # Otherwise a snapshot larger than the limit would count as a stall, and be cured by another.
        viewer.allowance = viewer.queued_bytes

    def _definitions(self, numbers: frozenset[int]) -> Definitions:
        return {number: self._live.definitions[number] for number in numbers}

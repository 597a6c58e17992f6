"""Which moment of the server's wall clock a viewer should be drawing.

Every message says when it was sent, so the quickest recent one gives the offset between the clocks with
the network's delay included, and the spread gives the jitter. The viewer never has to ask.
"""

import math
from collections import deque

from emberwire.protocol.records import MAX_LAG, REST

_WINDOW = 10.0
_SAMPLES = 512
_JITTER_SHARE = 0.95
_INTERVALS_BEHIND = 1.5  # An anchor's next key must have come, and it may be half a tick old when sent.
_SLEW = 0.1  # Time runs at most this much fast or slow while the lag adjusts.
_MARGIN = 0.005


class Playhead:
    """All `local` times are readings of one monotonic clock."""

    def __init__(self, interval: float) -> None:
        self.interval = interval
        self.delay = interval  # Behind the quickest messages.
        self._samples: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)
        self._key_gap = 0.0
        self._keyed_at = -math.inf
        self._offset = 0.0  # Local time less the server's, by the quickest message.
        self._lag: float | None = None
        self._read_at = 0.0

    def observe(self, wall: float, local: float, has_keys: bool = False) -> None:
        samples = self._samples
        samples.append((local, local - wall))
        while samples[0][0] < local - _WINDOW:
            samples.popleft()
        if has_keys:  # A game may move its anchors less often than the server ticks.
            gap, self._keyed_at = wall - self._keyed_at, wall
            self._key_gap = max(self._key_gap * 0.98, gap if gap <= REST else 0)
        offsets = sorted(offset for _, offset in samples)
        jitter = offsets[int((len(offsets) - 1) * _JITTER_SHARE)] - offsets[0]
        spacing = max(self.interval * _INTERVALS_BEHIND, self._key_gap + self.interval / 2)
        self.delay = min(spacing + jitter + _MARGIN, MAX_LAG * 0.9)
        self._offset = offsets[0]

    def wall_at(self, local: float) -> float:
        """It runs smoothly forward, unless it is over `MAX_LAG` behind the stream or ahead of it.

        Further behind, what it would draw has been forgotten. Further ahead, new effects are over on arrival.
        """
        reach, goal = max(local - self._read_at, 0) * _SLEW, self._offset + self.delay
        if self._lag is None or abs(self._lag - self._offset) > MAX_LAG:
            self._lag = goal
        self._lag += min(max(goal - self._lag, -reach), reach)
        self._read_at = local
        return local - self._lag

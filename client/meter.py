"""Times a viewer's frames, for the server's governor."""

from emberwire.protocol.messages import MAX_REPORT_FRAMES
from emberwire.protocol.quality import Report

REPORT_EVERY = 0.25


class FrameMeter:
    def __init__(self, fps: float) -> None:
        self.budget_ms = 1000 / fps
        self.last = Report(self.budget_ms, (), 0.0, hidden=False)
        self._frames_ms: list[float] = []
        self._work_ms = 0.0
        self._ended: float | None = None
        self._hidden = False

    def hidden(self) -> None:
        """Say that the viewer is out of sight, so that the wait for its next frame is not counted."""
        self._hidden, self._ended = True, None

    def frame(self, began: float, ended: float) -> Report | None:
        """Count a frame whose work, the GPU's included, took from `began` to `ended`. Returns a due report."""
        if self._ended is not None:
            self._frames_ms.append((ended - self._ended) * 1000)
            self._work_ms += (ended - began) * 1000
        self._ended = ended
        frames = self._frames_ms
        if sum(frames) < REPORT_EVERY * 1000 and len(frames) < MAX_REPORT_FRAMES:
            return None
        self.last = Report(self.budget_ms, tuple(frames), self._work_ms / len(frames) / self.budget_ms, self._hidden)
        self._frames_ms, self._work_ms, self._hidden = [], 0.0, False
        return self.last

"""Chooses one viewer's quality tier from the frames that it reports. Its only clock is those frames."""

from emberwire.protocol.quality import TIERS, Report, Tier

WARM_UP = 2.0  # Ignored after prewarm.
SETTLE = 0.5  # Ignored after a change of tier or a spell out of sight.
OVERLOAD_TO_DROP = 1.0
CALM_TO_RISE = 2.0
PROBATION = 5.0  # A drop this soon after a rise means that the rise failed.
FIRST_BACKOFF, LONGEST_BACKOFF = 8.0, 128.0

_LADDER = list(TIERS.values())
_SLOW = 1.2  # Times the budget.
_SMOOTHING = 0.15  # Small enough that one capped frame cannot reach _SLOW.
_LONGEST_STEP = 0.25  # No one frame counts for more overload than this, so a stall is not a trend.
_HEADROOM = 0.85  # Above this load, a better tier could not fit.
_RELIEF = 0.75  # A load this much lower than at a failed rise means that the scene has calmed.


class Governor:
    def __init__(self) -> None:
        self.pinned: Tier | None = None
        self._level = len(_LADDER) - 1
        self._ignoring = WARM_UP
        self._pace = 1.0  # Smoothed frame time over budget.
        self._load = 0.0
        self._overload = self._calm = self._probation = 0.0
        self._wait = CALM_TO_RISE
        self._load_at_rise = 0.0
        self._failed_level: int | None = None

    @property
    def tier(self) -> Tier:
        return self.pinned or _LADDER[self._level]

    def observe(self, report: Report) -> None:
        if self.pinned or report.hidden:
            self._restart()
            return
        level = self._level
        for frame_ms in report.frames_ms:
            self._count(frame_ms / 1000, frame_ms / report.budget_ms, report.load)
            if self._level != level:
                break  # The rest of the report was drawn at the old tier.

    def _count(self, seconds: float, share: float, load: float) -> None:
        if self._ignoring > 0:
            self._ignoring -= seconds
            self._load = load
            return
        self._pace += (min(share, 2) - self._pace) * _SMOOTHING
        self._load += (min(load, 2) - self._load) * min(seconds, 1)
        if self._probation > 0:
            self._probation -= seconds
            if self._probation <= 0 and self._level == self._failed_level:
                self._forgive()
        if self._pace <= _SLOW:
            self._overload = 0.0
            self._count_calm(seconds, share)
        elif share > _SLOW:
            self._calm = 0.0
            self._overload += min(seconds, _LONGEST_STEP)
            if self._overload >= OVERLOAD_TO_DROP and self._level > 0:
                self._drop()

    def _count_calm(self, seconds: float, share: float) -> None:
        next_failed = self._failed_level == self._level + 1
        if next_failed and self._load < self._load_at_rise * _RELIEF:
            self._forgive()
        self._calm = self._calm + seconds / max(share / 2, 1) if self._load < _HEADROOM else 0.0
        if self._calm >= (self._wait if next_failed else CALM_TO_RISE) and self._level < len(_LADDER) - 1:
            if self._failed_level in (None, self._level + 1):
                self._load_at_rise = self._load
            self._level += 1
            self._probation = PROBATION
            self._restart()

    def _drop(self) -> None:
        if self._probation > 0:
            again = self._failed_level == self._level
            self._wait = min(self._wait * 2, LONGEST_BACKOFF) if again else FIRST_BACKOFF
            self._failed_level = self._level
        self._level -= 1
        self._probation = 0.0
        self._restart()

    def _forgive(self) -> None:
        self._wait, self._failed_level = CALM_TO_RISE, None

    def _restart(self) -> None:
        self._ignoring = max(self._ignoring, SETTLE)
        self._pace, self._overload, self._calm = 1.0, 0.0, 0.0

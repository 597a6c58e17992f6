"""Chooses one viewer's quality tier from the frames that it reports. Its only clock is those frames.

docs/quality.md gives the rules in prose.
"""

import math
from dataclasses import dataclass

from emberwire.protocol.quality import TIERS, Report, Tier

WARM_UP = 2.0  # Ignored after prewarm.
SETTLE = 0.5  # Ignored after a change of tier or a spell out of sight.
OVERLOAD_TO_DROP = 1.0
CALM_TO_RISE = 2.0
CALM_TO_CLIMB = 1.0  # For each further rise in a row.
PROBATION = 5.0  # A drop this soon after a rise means that the rise failed.
FIRST_BACKOFF, LONGEST_BACKOFF = 8.0, 128.0

_LADDER = list(TIERS.values())
_TOP = len(_LADDER) - 1
_CAP = 2.0  # Times the budget.
_SLOW = 1.2  # Times the budget.
_SMOOTHING = 0.15  # Small enough that one capped frame cannot reach _SLOW.
_LONGEST_STEP = 0.25  # No one stall counts for more time than this, so that it is not a trend.
_STALLS_IN_A_TREND = 3  # In a row; from then on they count in full.
_RELIEF = 0.9  # A load this much lower than at a failed rise means that the scene has calmed.
_RECOVERY = 11.0  # From relief to the top tier. The rest of 15 s is for smoothing and the network.
_CLIMB_STEP = SETTLE + CALM_TO_CLIMB + 0.25  # With the wait for a report.
_SHAKY = 30.0  # A tier that held for less than this is not tried again in a hurry.
_LEAK = 4.0  # Calm is lost this many times faster than it is earned, but a hiccup does not erase it.


@dataclass
class _Setback:
    """A rise that did not last."""

    level: int
    wait: float  # The calm that it takes to try again.
    load: float  # The load, one tier down, at which it failed.


class Governor:
    def __init__(self) -> None:
        self.pinned: Tier | None = None
        self._level = _TOP
        self._ignoring = WARM_UP
        self._pace = 1.0  # Smoothed frame time over budget.
        self._load = 0.0  # Smoothed work over budget. Unlike the pace, it shows headroom under vsync.
        self._overload = self._calm = self._relief = 0.0
        self._stalls = 0
        self._tenure = 0.0  # Seconds counted at this tier.
        self._load_before_rise: float | None = None  # None unless the last change was a rise.
        self._setback: _Setback | None = None

    @property
    def tier(self) -> Tier:
        return self.pinned or _LADDER[self._level]

    def observe(self, report: Report) -> None:
        if self.pinned or report.hidden:
            self._restart()
            return
        level, budget_ms = self._level, report.budget_ms
        # The load is a mean, so one stall spoils the whole report's.
        load = None if max(report.frames_ms, default=0) > _CAP * budget_ms else min(report.load, _CAP)
        longest = max(_LONGEST_STEP, budget_ms / 1000)
        for frame_ms in report.frames_ms:
            if self._ignoring > 0:
                self._ignoring -= frame_ms / 1000
                self._load = self._load if load is None else load
                continue
            self._stalls = self._stalls + 1 if frame_ms > 1000 * longest else 0
            seconds = frame_ms / 1000 if self._stalls >= _STALLS_IN_A_TREND else min(frame_ms / 1000, longest)
            self._count(min(seconds, OVERLOAD_TO_DROP), min(frame_ms / budget_ms, _CAP), load)
            if self._level != level:
                break  # The rest of the report was drawn at the old tier.

    def _count(self, seconds: float, share: float, load: float | None) -> None:
        self._tenure += seconds
        self._pace += (share - self._pace) * _SMOOTHING
        if load is not None:
            self._load += (load - self._load) * seconds
        if self._pace <= _SLOW:
            self._overload = max(self._overload - seconds, 0)
            self._count_calm(seconds)
        elif share > _SLOW:
            self._overload = min(self._overload + seconds, OVERLOAD_TO_DROP)
            self._calm, self._relief = _tally(self._calm, False, seconds), _tally(self._relief, False, seconds)
            if self._overload == OVERLOAD_TO_DROP and self._level > 0:
                self._drop()

    def _count_calm(self, seconds: float) -> None:
        self._calm = _tally(self._calm, self._load < 1, seconds)
        setback = self._setback
        if setback is None or setback.level != self._level + 1:
            ready = self._calm >= (CALM_TO_RISE if self._load_before_rise is None else CALM_TO_CLIMB)
        else:
            if self._tenure < 1:  # If the scene grew heavier during the attempt, it failed at that load.
                setback.load = max(setback.load, self._load)
            self._relief = _tally(self._relief, self._load < min(setback.load * _RELIEF, 1), seconds)
            # Relief waits as long as it can afford to, so that a mere lull does not start another attempt.
            ready = self._calm >= setback.wait or self._relief >= _RECOVERY - _CLIMB_STEP * (_TOP - setback.level)
        if ready and self._level < _TOP:
            self._load_before_rise = self._load
            self._change(+1)

    def _drop(self) -> None:
        last, load = self._setback, self._load_before_rise
        if load is None or self._tenure > _SHAKY:
            self._setback = None
        else:
            wait = min(last.wait * 2, LONGEST_BACKOFF) if last and last.level == self._level else FIRST_BACKOFF
            # A tier that outlasted its probation did fit that load, so any calm counts as relief.
            self._setback = _Setback(self._level, wait, load if self._tenure < PROBATION else math.inf)
        self._load_before_rise = None
        self._change(-1)

    def _change(self, step: int) -> None:
        self._level += step
        self._tenure = 0.0
        self._restart()

    def _restart(self) -> None:
        self._ignoring = max(self._ignoring, SETTLE)
        self._pace, self._stalls = 1.0, 0
        self._overload = self._calm = self._relief = 0.0


def _tally(seconds_so_far: float, holds: bool, seconds: float) -> float:
    return seconds_so_far + seconds if holds else max(seconds_so_far - seconds * _LEAK, 0)

import itertools
import math
import random

import pytest

from emberwire.protocol.quality import TIERS, Report
from emberwire.server.governor import Governor

NAMES = list(TIERS)
TOP = len(NAMES) - 1
BUDGET_MS = 1000 / 60

# Each tier's work per frame, in budgets.
LIGHT = (0.2, 0.25, 0.3, 0.4, 0.5)
CRUSHING = (3, 4, 6, 8, 12)


def fits_up_to(level, step=1.7, work=0.8):
    return tuple(work * step ** (each - level) for each in range(len(NAMES)))


class SimulatedViewer:
    """Draws at the tier that it was last told, and reports four times a second. Answers take a report to arrive."""

    def __init__(self, vsync, noise=0.05, budget_ms=BUDGET_MS):
        self.governor = Governor()
        self.time, self.level, self.changes = 0.0, TOP, []
        self._vsync, self._noise, self._budget_ms = vsync, noise, budget_ms
        self._random = random.Random(1)
        self._frames, self._in_flight = [], TOP

    def draw(self, costs, seconds):
        """Returns the tier changes along the way, as (seconds in, level)."""
        began, known = self.time, len(self.changes)
        while self.time < began + seconds:
            cost = (costs(self.time) if callable(costs) else costs)[self.level]
            self.frame(cost * self._random.uniform(1 - self._noise, 1 + self._noise))
        return [(time - began, level) for time, level in self.changes[known:]]

    def frame(self, work):
        shown_ms = (math.ceil(work) if self._vsync else max(work, 1)) * self._budget_ms
        self.time += shown_ms / 1000
        self._frames.append((shown_ms, work))
        frames_ms, works = zip(*self._frames, strict=True)
        if sum(frames_ms) >= 250:
            self._frames = []
            if self._in_flight != self.level:
                self.level = self._in_flight
                self.changes.append((self.time, self.level))
            self.governor.observe(Report(self._budget_ms, frames_ms, sum(works) / len(works), hidden=False))
            self._in_flight = NAMES.index(self.governor.tier.name)


@pytest.fixture(params=[False, True], ids=["free-running", "vsync"])
def cold(request):
    return SimulatedViewer(vsync=request.param)


@pytest.fixture
def viewer(cold):
    cold.draw(LIGHT, 3)
    return cold


def attempts(changes, level):
    return [time for time, each in changes if each == level]


def test_a_healthy_viewer_stays_at_the_best_tier(viewer):
    assert viewer.draw(fits_up_to(TOP, work=0.93), 60) == []


def test_start_up_stalls_are_ignored(cold):
    assert cold.draw(CRUSHING, 2) + cold.draw(LIGHT, 20) == []


@pytest.mark.parametrize("seconds", [0.1, 1.5, 600])
def test_lone_long_frames_are_ignored(viewer, seconds):
    for _ in range(10):
        viewer.frame(seconds * 60)
        viewer.draw(LIGHT, 0.5)
    assert viewer.changes == []


def test_overloads_of_under_a_second_are_ridden_out(viewer):
    for _ in range(10):
        viewer.draw((3,) * 5, 0.9)
        viewer.draw(LIGHT, 2)
    assert viewer.changes == []


def test_real_overload_drops_one_tier_after_a_second(viewer):
    (time, level), *_ = viewer.draw(CRUSHING, 5)
    assert 1 <= time <= 2
    assert level == TOP - 1


def test_missing_one_frame_in_three_is_overload(viewer):
    chance = random.Random(2)
    assert viewer.draw(lambda time: (2 if chance.random() < 1 / 3 else 0.9,) * 5, 10)


@pytest.mark.parametrize("level", range(TOP))
def test_an_overloaded_viewer_settles_at_the_best_tier_that_fits(viewer, level):
    changes = viewer.draw(fits_up_to(level), 60)
    assert min(each for _, each in changes) == viewer.level == level


def test_a_hopeless_viewer_rests_at_the_lowest_tier(viewer):
    assert [level for _, level in viewer.draw(CRUSHING, 120)] == [3, 2, 1, 0]


@pytest.mark.parametrize("calm", [LIGHT, (0.9,) * 5], ids=["idle", "little headroom"])
def test_calm_brings_back_the_best_tier_within_15_seconds(viewer, calm):
    viewer.draw(CRUSHING, 30)
    viewer.draw(calm, 15)
    assert viewer.level == TOP


@pytest.mark.parametrize("level", range(TOP))
def test_failed_rises_back_off(viewer, level):
    viewer.draw(fits_up_to(level), 10)
    tries = attempts(viewer.draw(fits_up_to(level), 400), level + 1)
    gaps = [later - earlier for earlier, later in itertools.pairwise(tries)]
    assert 3 <= len(tries) <= 6
    assert all(later > min(1.5 * earlier, 120) for earlier, later in itertools.pairwise(gaps))


@pytest.mark.parametrize("level", range(TOP))
@pytest.mark.parametrize("after", [13, 31, 150])
def test_calm_cuts_a_back_off_short(viewer, level, after):
    viewer.draw(fits_up_to(level), after)
    viewer.draw(LIGHT, 15)
    assert viewer.level == TOP


def test_a_slight_calm_that_makes_room_for_one_more_tier_is_noticed(viewer):
    viewer.draw((0.6, 0.7, 0.8, 1.3, 2), 150)
    changes = viewer.draw((0.6, 0.62, 0.66, 0.9, 2), 20)
    assert attempts(changes, 3)[0] <= 15
    assert viewer.level >= 3


@pytest.mark.parametrize("calm_seconds", [3, 4, 6, 9, 12])
@pytest.mark.parametrize("heavy", [fits_up_to(3), fits_up_to(1), CRUSHING], ids=["a little", "a lot", "hopelessly"])
def test_rises_spoilt_by_bursts_of_action_do_not_delay_the_return(viewer, heavy, calm_seconds):
    for _ in range(8):
        viewer.draw(LIGHT, calm_seconds)
        viewer.draw(heavy, 4)
    viewer.draw(LIGHT, 15)
    assert viewer.level == TOP


def test_a_scene_that_swells_and_lulls_does_not_cause_oscillation(viewer):
    def costs(time):
        return fits_up_to(2, step=2.5, work=0.7 + 0.15 * math.sin(time))

    viewer.draw(costs, 60)
    assert len(attempts(viewer.draw(costs, 300), 3)) <= 4


def test_hiccups_do_not_keep_a_viewer_down(viewer):
    viewer.draw(fits_up_to(3), 100)
    for _ in range(7):
        viewer.frame(6)
        viewer.draw(LIGHT, 2)
    assert viewer.level == TOP


def test_the_budget_is_the_viewers_own():
    viewer = SimulatedViewer(vsync=True, budget_ms=100)
    assert viewer.draw(LIGHT, 20) == []
    viewer.draw(fits_up_to(2), 10)
    viewer.draw(LIGHT, 15)
    assert (min(level for _, level in viewer.changes), viewer.level) == (2, TOP)


def test_hidden_time_is_ignored(viewer):
    for _ in range(600):
        viewer.governor.observe(Report(BUDGET_MS, (1000.0,), 60.0, hidden=True))
    assert viewer.draw(CRUSHING, 0.5) + viewer.draw(LIGHT, 5) == []


def test_an_empty_report_is_harmless(viewer):
    viewer.governor.observe(Report(BUDGET_MS, (), 0.0, hidden=False))
    assert viewer.draw(LIGHT, 5) == []


@pytest.mark.parametrize(("name", "costs"), [("ultra", CRUSHING), ("low", LIGHT)])
def test_a_pinned_tier_holds_whatever_the_load(viewer, name, costs):
    viewer.governor.pinned = TIERS[name]
    viewer.draw(costs, 30)
    assert NAMES[viewer.level] == name


def test_unpinning_hands_the_choice_back(viewer):
    viewer.governor.pinned = TIERS["ultra"]
    viewer.draw(CRUSHING, 10)
    viewer.governor.pinned = None
    viewer.draw(CRUSHING, 15)
    assert viewer.level == 0


def test_each_tier_costs_no_less_than_the_one_below():
    for low, high in itertools.pairwise(TIERS.values()):
        assert low.density < high.density
        assert (low.resolution <= high.resolution, low.soft_divisor >= high.soft_divisor) == (True, True)


def test_a_viewer_at_one_frame_a_second_reaches_the_lowest_tier_within_five_frames_a_step(cold):
    cold.draw(LIGHT, 3)
    cold.draw((60,) * len(NAMES), 5 * TOP + 1)
    assert cold.level == 0

import itertools
import random

import pytest

from emberwire.client.meter import FrameMeter
from emberwire.client.playhead import Playhead
from emberwire.protocol.messages import MAX_REPORT_FRAMES
from emberwire.protocol.records import MAX_LAG

TICK = 1 / 30
FRAME = 1 / 60


def follow(latency, seconds=40, keys_every=0):
    """For each frame: when it is, the wall time drawn, and the newest one heard of. Messages keep their order."""
    playhead, sent = Playhead(TICK), [tick * TICK for tick in range(round(seconds / TICK))]
    arrivals = list(itertools.accumulate((wall + latency(wall) for wall in sent), max))
    frames, heard, local = [], 0, arrivals[0]
    while local < arrivals[-1]:
        while arrivals[heard] <= local:
            playhead.observe(sent[heard], 5000 + arrivals[heard], bool(keys_every) and heard % keys_every == 0)
            heard += 1
        frames.append((local, playhead.wall_at(5000 + local), sent[heard - 1]))
        local += FRAME
    return frames


def jitter(spread):
    chance = random.Random(3)
    return lambda wall: 0.04 + chance.uniform(0, spread)


def steps(frames):
    return [after[1] - before[1] for before, after in itertools.pairwise(frames)]


def test_a_steady_link_is_drawn_under_two_ticks_behind():
    assert all(TICK < local - 0.04 - drawn < 2 * TICK for local, drawn, _ in follow(jitter(0)))


@pytest.mark.parametrize("spread", [0.01, 0.08, 0.3])
def test_time_runs_smoothly_through_jitter(spread):
    assert steps(follow(jitter(spread))) == pytest.approx([FRAME] * len(steps(follow(jitter(spread)))), rel=0.11)


@pytest.mark.parametrize("spread", [0.01, 0.08, 0.3])
def test_once_settled_it_draws_only_what_has_arrived_and_waits_no_longer_than_it_must(spread):
    settled = [frame for frame in follow(jitter(spread)) if frame[0] > 5]
    assert all(drawn <= heard for _, drawn, heard in settled)
    assert all(local - drawn < 0.04 + spread + 3 * TICK + spread / 2 for local, drawn, _ in settled)


def test_one_stall_does_not_disturb_time():
    frames = follow(lambda wall: 0.25 if wall == 600 * TICK else 0.01)
    assert steps(frames) == pytest.approx([FRAME] * (len(frames) - 1), rel=0.01)


def test_the_delay_comes_back_down_after_a_rough_spell():
    rough = jitter(0.4)
    local, drawn, _ = follow(lambda wall: rough(wall) if wall < 10 else 0.04)[-1]
    assert local - drawn < 0.04 + 2 * TICK


@pytest.mark.parametrize("drift", [-0.002, 0.002])
def test_it_follows_a_drifting_clock(drift):
    _, drawn, heard = follow(lambda wall: 1 + wall * drift, seconds=120)[-1]
    assert 0 < heard - drawn < 3 * TICK


def test_it_waits_for_anchors_that_move_less_often_than_the_tick():
    for _, drawn, heard in follow(jitter(0), keys_every=6)[600:]:
        assert drawn <= round(heard / TICK) // 6 * 6 * TICK


def test_a_late_first_message_never_leaves_it_drawing_what_has_been_forgotten():
    playhead = Playhead(0.5)
    playhead.observe(0, 0.9)
    playhead.wall_at(0.9)
    playhead.observe(0.95, 0.95)
    assert playhead.wall_at(0.95) >= 0.95 - MAX_LAG


def test_it_rejoins_a_server_whose_clock_stood_still():
    _, drawn, heard = follow(lambda wall: 0 if wall < 5 else 60, seconds=10)[-1]
    assert 0 < heard - drawn < MAX_LAG


def reports(meter, count, start=0.0, period=0.02, work=0.005):
    ends = (start + number * period for number in range(count))
    return [report for end in ends if (report := meter.frame(end - work, end))]


def test_a_meter_reports_frame_times_and_the_share_of_the_budget_spent():
    (report,) = reports(FrameMeter(50), 20)
    assert report.frames_ms == pytest.approx([20] * 13)
    assert (report.budget_ms, report.load, report.hidden) == (20, pytest.approx(0.25), False)


def test_a_meter_leaves_out_time_spent_hidden():
    meter = FrameMeter(50)
    reports(meter, 5)
    meter.hidden()
    first, second = reports(meter, 30, start=600)
    assert max(first.frames_ms) == pytest.approx(20)
    assert (first.hidden, second.hidden) == (True, False)


def test_a_meter_keeps_a_report_within_what_the_server_takes():
    assert len(reports(FrameMeter(60), 300, period=1e-4)[0].frames_ms) == MAX_REPORT_FRAMES

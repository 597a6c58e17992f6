import time

import pytest

from emberwire.client.render import Viewer


@pytest.fixture
def pace_at(monkeypatch):
    """What a 10 fps viewer would wait, asked at each of these times."""
    viewer = Viewer(None, None, fps=10)

    def pace_at(*times):
        with monkeypatch.context() as patch:
            patch.setattr(time, "perf_counter", iter(times).__next__)
            return [viewer.pace() for _ in times]

    pace_at(100)
    return pace_at


def test_waking_late_shortens_the_next_wait(pace_at):
    assert pace_at(100, 100.13, 100.2) == pytest.approx([0.1, 0.07, 0.1])


def test_a_stall_is_not_followed_by_a_rush_of_frames(pace_at):
    assert pace_at(105, 105, 105.1) == pytest.approx([0, 0.1, 0.1])


def test_extra_frames_are_not_followed_by_a_long_wait(pace_at):
    assert pace_at(*[100] * 20)[-1] == pytest.approx(0.1)

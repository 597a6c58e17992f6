import json

import pytest

from emberwire.cli import bench, main


@pytest.mark.parametrize(
    ("frame_ms", "slowest_ms", "grade"), [(9, 10, "holds"), (9, 11, "stutters"), (20, 20, "slow"), (21, 21, "fails")]
)
def test_a_step_is_graded_against_the_target(frame_ms, slowest_ms, grade):
    assert bench.grade(frame_ms, slowest_ms, 100) == grade


def test_it_doubles_the_swarm_until_the_rate_is_under_half_the_target(monkeypatch, capsys):
    monkeypatch.setattr(bench, "_frame_times", lambda offscreen, count, fps: iter(lambda: count / 4096, None))
    assert main(["bench", "--fps", "100", "--size", "16x9", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    steps = [(step["grains"], step["grade"]) for step in report["steps"]]
    assert steps == [(16_384, "holds"), (32_768, "holds"), (65_536, "slow"), (131_072, "fails")]
    assert report["most_held"] == 32_768


def test_it_draws_a_real_swarm_and_prints_a_table_with_the_adapter(monkeypatch, capsys):
    monkeypatch.setattr(bench, "COUNTS", bench.COUNTS[:1])
    assert main(["bench", "--size", "64x36"]) == 0
    heading, _, columns, _, row, *_ = capsys.readouterr().out.splitlines()
    assert heading.endswith(", at 64x36, against 60 fps")
    assert len(heading) > 30
    assert (columns.count("|"), row.count("|"), row.split()[1]) == (6, 6, "16,384")

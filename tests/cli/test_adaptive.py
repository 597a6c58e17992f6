"""The whole quality loop, with real frames, processes and sockets."""

import itertools
import json
import sys

from emberwire.protocol.quality import TIERS
from support.commands import DEADLINE, NO_VULKAN, ROOT, next_line, serving, started

VIEWER = sys.executable, ROOT / "bench/adaptive.py"
HEALTHY_FPS = 2
SOFTWARE = NO_VULKAN | {"LIBGL_ALWAYS_SOFTWARE": "1"}


def frames(viewer):
    """Each frame's room time and tier."""
    while True:
        time, tier, *_ = json.loads(next_line(viewer))
        assert time < DEADLINE
        yield time, tier


def test_an_overloaded_viewer_steps_down_tier_by_tier_and_a_healthy_one_beside_it_does_not():
    with serving() as (_, url), started(url, 32, 18, HEALTHY_FPS, command=VIEWER) as healthy:
        next_line(healthy)
        # No tier lets a software adapter draw this in a millisecond.
        with started(url, 960, 540, 1000, command=VIEWER, env=SOFTWARE) as overloaded:
            tiers = []
            for time, tier in frames(overloaded):  # noqa: B007
                tiers.append(tier)
                if tier == "low":
                    break
        assert list(dict.fromkeys(tiers)) == list(TIERS)[:0:-1]
        assert {tier for _, tier in itertools.takewhile(lambda frame: frame[0] < time, frames(healthy))} == {"ultra"}

"""A channel's value, and its sum over time, part way through or after a ramp. For numbers or arrays of them."""

from typing import Any

import numpy as np


def value_after(elapsed: Any, duration: Any, start: Any, goal: Any) -> Any:
    return np.where(elapsed < duration, start + (goal - start) * elapsed / np.maximum(duration, 1e-9), goal)


def area_after(elapsed: Any, duration: Any, start: Any, goal: Any) -> Any:
    ramping = np.minimum(elapsed, duration)
    return (start + value_after(elapsed, duration, start, goal)) / 2 * ramping + goal * (elapsed - ramping)

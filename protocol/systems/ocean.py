import math

from .system import System

# Both waves are back where they began once `speed` has added up to this.
_REPEAT = 10 * math.pi

OCEAN = System("ocean", amplitude=1, frequency=1, speed=1, cycles={"speed": _REPEAT})


def wave_height(x: float, z: float, amplitude: float, frequency: float, phase: float) -> float:
    """Above the sea's level. `phase` is the sum of `speed` over time."""
    return amplitude * (math.sin(frequency * x - phase) + 0.5 * math.sin(0.7 * frequency * z + 0.8 * phase)) / 1.5

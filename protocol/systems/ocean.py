import math

from .system import System

# Both waves are back where they began once `speed` has added up to this.
_REPEAT = 10 * math.pi

OCEAN = System(
    "ocean",
    amplitude=1,
    frequency=1,
    speed=1,
    light_angle=1,
    specular=1,
    ripples=1,
    deep=3,
    shallow=3,
    lit=1,
    wireframe=1,
    cycles={"speed": _REPEAT},
)


def wave_height(x: float, z: float, amplitude: float, frequency: float, phase: float) -> float:
    """Above the sea's level. `phase` is the sum of `speed` over time."""
    return amplitude * (math.sin(frequency * x - phase) + 0.5 * math.sin(0.7 * frequency * z + 0.8 * phase)) / 1.5

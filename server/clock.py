"""Room time as a function of wall time."""

import math


class Clock:
    """Runs at `rate` room seconds per wall second from the last change on."""

    def __init__(self) -> None:
        self.wall = 0.0
        self.time = 0.0
        self.rate = 1.0

    def time_at(self, wall: float) -> float:
        return self.time + (wall - self.wall) * self.rate

    def wall_at(self, time: float) -> float:
        """When the room reaches `time`: never, while it is paused short of it."""
        if time <= self.time:
            return self.wall
        return self.wall + (time - self.time) / self.rate if self.rate else math.inf

    def set_rate(self, wall: float, rate: float) -> None:
        self.wall, self.time, self.rate = wall, self.time_at(wall), rate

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
        if not self.rate:
            return math.inf
        wall = self.wall + (time - self.time) / self.rate
        while self.time_at(wall) < time:  # Rounded short, a driver would wake to find nothing due.
            wall = math.nextafter(wall, math.inf)
        return wall

    def set_rate(self, wall: float, rate: float) -> None:
        self.wall, self.time, self.rate = wall, self.time_at(wall), rate

"""Tells the server where the pointer is in the room's swarm."""

import math

import numpy as np

from emberwire.protocol.checks import Point

from ..session import Session
from .camera import Camera

KEYS = {" ": "burst", "s": "shape", "p": "palette", "+": "more", "=": "more", "-": "fewer"}
_EVERY = 1 / 30
_WHILE_HELD = 0.4  # The server lifts a pointer that it has not heard from for a second.


class Stirrer:
    def __init__(self, session: Session) -> None:
        self.pixel: tuple[float, float] | None = None  # None while the pointer is away, or is moving the camera.
        self.held = False
        self._session = session
        self._sent: tuple[object, bool] = None, False
        self._sent_at = -math.inf

    def send(self, camera: Camera, size: tuple[float, float], middle: Point, now: float) -> None:
        """Call it each frame. The pointer moves in the plane through `middle` that faces the camera."""
        changed = (self.pixel, self.held) != self._sent
        if now >= self._sent_at + (_EVERY if changed else _WHILE_HELD if self.held else math.inf):
            self._sent, self._sent_at = (self.pixel, self.held), now
            self._session.point(self.pixel and under_pixel(camera, size, self.pixel, middle), self.held)


def under_pixel(camera: Camera, size: tuple[float, float], pixel: tuple[float, float], middle: Point) -> Point:
    right, up, back = np.array(camera.basis())
    depth = max(float(np.subtract(camera.position, middle) @ back), 1.0)
    metres = 2 * depth * math.tan(math.radians(camera.fov) / 2) / size[1]
    offset = (right * (pixel[0] - size[0] / 2) + up * (size[1] / 2 - pixel[1])) * metres - back * depth
    x, y, z = (offset + camera.position).tolist()
    return x, y, z

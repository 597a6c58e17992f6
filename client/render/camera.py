"""A perspective camera, in double precision so that it can be anywhere."""

import math
from dataclasses import dataclass, replace

import numpy as np

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput, Point

NEAR = 0.05
_STEEPEST = math.radians(89)


@dataclass(frozen=True)
class Camera:
    position: Point = (3.0, 4.0, 11.0)
    target: Point = (3.0, 1.0, 0.0)
    fov: float = 40.0  # Vertical, in degrees.

    def __post_init__(self) -> None:
        checks.number("the camera's field of view", self.fov, 1, 170)
        if checks.point("camera position", self.position) == checks.point("camera target", self.target):
            raise BadInput("the camera's position and target must differ")

    def basis(self) -> tuple[Point, Point, Point]:
        """Right, up and backward."""
        distance = math.dist(self.position, self.target)
        x, y, z = ((eye - aim) / distance for eye, aim in zip(self.position, self.target, strict=True))
        level = math.hypot(x, z)
        right_x, right_z = (z / level, -x / level) if level > 1e-9 else (1.0, 0.0)
        return (right_x, 0.0, right_z), (y * right_z, z * right_x - x * right_z, -y * right_x), (x, y, z)

    def matrices(self, aspect: float) -> tuple[float, ...]:
        """view_from_world, clip_from_view and view_from_clip, by columns. Depth is reversed, to infinity."""
        right, up, back = self.basis()
        tall = 1 / math.tan(math.radians(self.fov) / 2)
        wide = tall / aspect
        return (
            *(value for axis in range(3) for value in (right[axis], up[axis], back[axis], 0.0)),
            *(0, 0, 0, 1),
            *(wide, 0, 0, 0, 0, tall, 0, 0, 0, 0, 0, -1, 0, 0, NEAR, 0),
            *(1 / wide, 0, 0, 0, 0, 1 / tall, 0, 0, 0, 0, 0, 1 / NEAR, 0, 0, -1, 0),
        )

    def project(self, point: Point, size: tuple[int, int]) -> tuple[float, float]:
        """The pixel that shows `point`."""
        x, y, z = np.array(self.basis()) @ np.subtract(point, self.position)
        zoom = size[1] / 2 / math.tan(math.radians(self.fov) / 2) / -z
        return size[0] / 2 + x * zoom, size[1] / 2 - y * zoom

    def orbited(self, yaw: float = 0.0, pitch: float = 0.0, zoom: float = 1.0) -> "Camera":
        """Swung about its target by these angles, and `zoom` times as far from it."""
        x, y, z = self.basis()[2]
        distance = min(max(math.dist(self.position, self.target) * zoom, 0.5), 2000)
        yaw += math.atan2(x, z)
        pitch = min(max(pitch + math.atan2(y, math.hypot(x, z)), -_STEEPEST), _STEEPEST)
        back = math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)
        return replace(self, position=_moved(self.target, back, distance))

    def panned(self, right: float, up: float) -> "Camera":
        """Slid sideways and upward by these shares of the picture's height."""
        across, upward, _ = self.basis()
        height = 2 * math.dist(self.position, self.target) * math.tan(math.radians(self.fov) / 2)
        shift = _moved(_moved((0, 0, 0), across, right), upward, up)
        return replace(self, position=_moved(self.position, shift, height), target=_moved(self.target, shift, height))


def _moved(point: Point, direction: Point, distance: float) -> Point:
    return point[0] + direction[0] * distance, point[1] + direction[1] * distance, point[2] + direction[2] * distance

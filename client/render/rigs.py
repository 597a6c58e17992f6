"""Cameras that move by themselves."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput, Point
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import LiveSet, Moment
from emberwire.protocol.records import BODY, KEY, REST, SHOT

from .camera import Camera

# A rig gives None while it has nothing to go by.
Rig = Callable[[Moment], Camera | None]

_STEADYING = np.linspace(0, 0.4, 9)  # A following camera averages where its anchor was over this many seconds.


def directed(moment: Moment) -> Camera | None:
    """The director's camera. It goes by wall time, so it can move while the room is paused."""
    shots = moment.live[SHOT]
    count = int(shots["wall"].searchsorted(moment.wall, "right"))
    if not count:
        return None
    shot, following = shots[count - 1], shots[min(count, len(shots) - 1)]
    gap = following["wall"] - shot["wall"]
    share = (moment.wall - shot["wall"]) / gap if 0 < gap <= REST and not following["cut"] else 0
    position, target, fov = (shot[key] + (following[key] - shot[key]) * share for key in ("position", "target", "fov"))
    with contextlib.suppress(BadInput):  # With no field of view, the director has handed the camera back.
        return Camera(_point(position), _point(target), float(fov))
    return None


@dataclass(frozen=True)
class Following:
    """Looks at an actor or a tracked anchor, from `offset` away."""

    anchor: str
    offset: Point = (0.0, 2.5, 8.0)
    fov: float = 40.0

    def __post_init__(self) -> None:
        checks.name("the anchor to follow", self.anchor)
        Camera(self.offset, (0, 0, 0), self.fov)

    def __call__(self, moment: Moment) -> Camera | None:
        bodies, keys, name = moment.live[BODY], moment.live[KEY], checks.name("anchor", self.anchor).encode()
        anchors = bodies["anchor"][(bodies["name"] == name) & (bodies["time"] <= moment.time)]
        path = keys[np.isin(keys["anchor"], anchors[-1:])]
        if not len(path):
            return None
        times = moment.time - _STEADYING
        middle = np.array([np.interp(times, path["time"], axis).mean() for axis in path["position"].T])
        with contextlib.suppress(BadInput):  # A recording may put an anchor anywhere.
            return Camera(_point(middle + self.offset), _point(middle), self.fov)
        return None


def followable(live: LiveSet) -> list[str]:
    """The names of the actors and tracked anchors."""
    present = {name: bool(there) for name, there in live[BODY][["name", "present"]].tolist()}
    return [name.decode(errors="replace") for name, there in present.items() if there]


def _point(row: Rows) -> Point:
    x, y, z = row.tolist()
    return x, y, z

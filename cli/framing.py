"""Finds a fixed camera that has everything in view."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from emberwire.client.render import Camera, Following
from emberwire.client.render.rigs import followable
from emberwire.protocol.layout import Rows
from emberwire.protocol.live import Moment, find
from emberwire.protocol.records import PLAY, SPAWN

_FOV = 34.0
_YAW, _PITCH = 12, 17
_ELBOW_ROOM = np.array([(-2.2, 0, 0), (2.2, 0, 0), (0, -1.3, 1.8), (0, 3, 0)])
_STRAY = 40.0  # Metres from the middle. To take in anything further would make specks of the rest.


def framing(points: Rows, yaw: float, pitch: float, aspect: float) -> Camera:
    """As close as it can be, from these angles in degrees."""
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    back = (math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch))
    basis = np.array(Camera(back, (0, 0, 0)).basis())
    seen = points @ basis.T
    slopes = math.tan(math.radians(_FOV) / 2) * np.array([aspect, 1])
    # Each side of the frustum is pushed in until it touches a point.
    upper, lower = ((seen[:, :2] * side + seen[:, 2:] * slopes).max(axis=0) for side in (1, -1))
    eye = np.append((upper - lower) / 2, ((upper + lower) / 2 / slopes).max())
    target = np.append(eye[:2], seen[:, 2].mean())
    return Camera(tuple((eye @ basis).tolist()), tuple((target @ basis).tolist()), _FOV)


def framing_action(moments: Iterable[Moment], aspect: float) -> Camera:
    """The actors and the plays of these moments."""
    places = np.concatenate([each for moment in moments for each in _places(moment)])
    if not len(places):
        return Camera()
    middle = places[np.abs(places - np.median(places, axis=0)).sum(axis=1).argmin()]
    places = places[np.linalg.norm(places - middle, axis=1) <= _STRAY]
    return framing((places[:, None] + _ELBOW_ROOM).reshape(-1, 3), _YAW, _PITCH, aspect)


def _places(moment: Moment) -> Iterator[Rows]:
    live = moment.live
    for name in followable(live):
        if name.strip() and name.isprintable() and (camera := Following(name)(moment)):
            yield np.array([camera.target])
    plays, spawns = live[PLAY], live[SPAWN]
    showing = (spawns["time"] <= moment.time) & (live.vanish_times(live.stop_times()).max(axis=1) >= moment.time)
    place, found = find(plays["play"], spawns["play"])
    origins, spawns = plays["origin"][place[showing & found]], spawns[showing & found]
    yield origins
    # Where they land, and not how high they fly: a meteor would leave little of the picture for the rest.
    yield (origins + spawns["target"] * (1, 0, 1))[spawns["target_anchor"] == 0]

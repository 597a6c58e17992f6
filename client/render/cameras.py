"""Which camera a window shows: the director's, one that follows an anchor, or a free one."""

import contextlib
from dataclasses import replace

from emberwire.protocol.checks import BadInput
from emberwire.protocol.live import LiveSet, Moment

from .camera import Camera
from .rigs import Following, Rig, directed, followable


class Cameras:
    """`home` stands in while `rig` gives no camera. With no rig, the camera is free."""

    def __init__(self, home: Camera, rig: Rig | None = None) -> None:
        self._start = home, rig
        self._own, self._rig = home, rig
        self._moment = Moment(LiveSet(), 0.0, 0.0)
        self._rigged: Camera | None = None

    @property
    def camera(self) -> Camera:
        return self._rigged or self._own

    @property
    def name(self) -> str:
        if isinstance(self._rig, Following):
            return f"following {self._rig.anchor}" + ("" if self._rigged else ", who is not here")
        return "director" if self._rigged else "free"

    def at(self, moment: Moment) -> Camera:
        self._moment = moment
        self._use(self._rig)
        return self.camera

    def orbit(self, yaw: float = 0.0, pitch: float = 0.0, zoom: float = 1.0) -> None:
        """A following camera keeps its anchor. The director's is taken over."""
        if isinstance(rig := self._rig, Following) and self._rigged:
            self._use(replace(rig, offset=Camera(rig.offset, (0, 0, 0)).orbited(yaw, pitch, zoom).position))
        else:
            self._free(self.camera.orbited(yaw, pitch, zoom))

    def pan(self, right: float, up: float) -> None:
        self._free(self.camera.panned(right, up))

    def cycle(self, step: int = 1) -> None:
        """Through the director's if there is one, each anchor that can be followed, and the free camera."""
        rig = self._rig
        choices: list[Rig | None] = [directed] if directed(self._moment) else []
        for name in sorted(followable(self._moment.live)):
            with contextlib.suppress(BadInput):  # A recording may hold any name.
                choices.append(replace(rig, anchor=name) if isinstance(rig, Following) else Following(name))
        choices.append(None)
        self._own = self.camera
        self._use(choices[(choices.index(rig if rig in choices else None) + step) % len(choices)])

    def reset(self) -> None:
        self._own, rig = self._start
        self._use(rig)

    def _free(self, camera: Camera) -> None:
        self._own = camera
        self._use(None)

    def _use(self, rig: Rig | None) -> None:
        self._rig, self._rigged = rig, rig(self._moment) if rig else None

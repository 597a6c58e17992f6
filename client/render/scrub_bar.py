"""The bar along the bottom of a window that shows a replay or a recorded room: what it does with the pointer."""

import math
import time
from collections.abc import Callable

from .bar_face import BarLayout, face, resting_face
from .patches import Patch
from .remote import Remote

_AWAKE_FOR = 2.5
_FADE = 0.3


class ScrubBar:
    """Places are in pixels. Left alone, it fades to a thin line, or to a room's LIVE badge."""

    def __init__(self, remote: Remote, clock: Callable[[], float] = time.monotonic) -> None:
        self.hidden = False
        self.layout: BarLayout | None = None  # None while there is no bar.
        self._remote, self._clock = remote, clock
        self._pointer: tuple[float, float] | None = None
        self._woken_at = -math.inf
        self._drawn: tuple[object, list[Patch]] = None, []
        self._buttons: dict[str, Callable[[], None]] = {
            "play": remote.toggle_pause,
            "previous": lambda: remote.to_marker(-1),
            "next": lambda: remote.to_marker(1),
            "speed": lambda: remote.change_speed(-1 if remote.is_live else 1, wrap=True),
            "loop": remote.toggle_loop,
            "live": remote.to_end,
        }

    @property
    def hovered(self) -> str | None:
        return self.layout.part_at(*self._pointer) if self.layout and self._pointer else None

    def wake(self) -> None:
        self._woken_at = self._clock()

    def point(self, pointer: tuple[float, float] | None) -> None:
        """None while the pointer is away, or busy with something else."""
        self._pointer = pointer
        if pointer and self.layout and self._remote.dragging:
            self._remote.drag(self.layout.share_at(pointer[0]))
        if pointer and not self._remote.is_live:
            self.wake()

    def press(self, button: int) -> None:
        """The left button, which is 1, works what is hovered. The right one slows the speed."""
        part, playback = self.hovered, self._remote.playback
        if not (self.layout and self._pointer and playback):
            return
        if button == 1 and part == "track":
            marker = self.layout.marker_at(self._pointer[0], self._remote.markers, playback.duration)
            self._remote.drag(marker.time / playback.duration if marker else self.layout.share_at(self._pointer[0]))
        elif button == 1 and part in self._buttons:
            self._buttons[part]()
        elif button == 2 and part == "speed":
            self._remote.change_speed(-1)

    def patches(self, size: tuple[int, int], ratio: float) -> list[Patch]:
        """For a window of `size` pixels, `ratio` of them to a point. The same list, until it looks different."""
        remote, playback = self._remote, self._remote.playback
        if self.hidden or not playback:
            self.layout = None
            return []
        self.layout = layout = BarLayout.of(size, ratio, playback.source == "file")
        part = "track" if remote.dragging else self.hovered
        if part or playback.paused:
            self.wake()
        opacity = min(max((self._woken_at + _AWAKE_FOR - self._clock()) / _FADE, 0), 1)
        share = playback.position / playback.duration if playback.duration > 0 and not remote.is_live else 1
        share = round(share * size[0]) / size[0]
        pointer_x = self._pointer[0] if self._pointer and part == "track" and not remote.dragging else None
        # Hundredths show each step of a frame. In play, they would only cost a new stencil every frame.
        position = round(playback.position, 2) if playback.paused else math.floor(playback.position)
        shown = playback._replace(position=position, duration=0)
        awake = opacity and (shown, round(playback.duration, 1), remote.markers, part, pointer_x, remote.dragging)
        state = layout, opacity, share, playback.source, awake
        if state != self._drawn[0]:
            patches = [patch.faded(1 - opacity) for patch in resting_face(layout, playback, share) if opacity < 1]
            if opacity:
                pointer_x = layout.x_of(share) if remote.dragging else pointer_x
                full = face(layout, playback, share, remote.markers, part, pointer_x)
                patches += full if opacity == 1 else [patch.faded(opacity) for patch in full]
            self._drawn = state, patches
        return self._drawn[1]

"""What the pointer and the keys do in a window."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from emberwire.protocol.quality import TIERS

from .cameras import Cameras
from .overlay import Hints
from .remote import SKIP, Remote
from .renderer import ScreenEffects
from .scrub_bar import ScrubBar
from .stirring import KEYS, Stirrer
from .viewer import Viewer

Event = dict[str, Any]  # As rendercanvas gives them, with places in points.

_REPEATED = {"arrowleft": 0.15, "arrowright": 0.15, ",": 0.05, ".": 0.05}  # Seconds apart, while held.
_REPEAT_AFTER = 0.4


class Controls:
    """Keep `size` and `ratio` up to date: the window's pixels, and how many make a point."""

    def __init__(
        self, viewer: Viewer, cameras: Cameras, close: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.size, self.ratio = (1, 1), 1.0
        self.remote = remote = Remote(viewer.session, clock)
        self.bar = ScrubBar(remote, clock)
        self._viewer, self._cameras, self._clock = viewer, cameras, clock
        self._stirrer = Stirrer(viewer.session)
        self._pointer: tuple[float, float] | None = None
        self._on_bar = False  # A press belongs to where it began, until every button is up.
        self._repeating: tuple[str, float] | None = None
        effects = viewer.renderer.effects
        calm = effects.reduced_motion()
        self._other_effects = ScreenEffects(bloom=effects.bloom) if effects == calm else calm
        self._keys: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("escape", "q"), close),
            **{str(number): partial(viewer.session.pin, name) for number, name in enumerate((None, *TIERS))},
            "h": self._toggle_overlay,
            "m": self._toggle_motion,
            "r": cameras.reset,
        }
        self._replay_keys: dict[str, Callable[[], None]] = {
            **dict.fromkeys((" ", "k"), remote.toggle_pause),
            "l": remote.toggle_loop,
            "home": partial(remote.seek, 0),
            "end": remote.to_end,
        }
        for back, forward, action in (
            ("arrowleft", "arrowright", remote.skip),
            ("arrowdown", "arrowup", remote.change_speed),
            (",", ".", remote.step),
            ("[", "]", remote.to_marker),
        ):
            self._replay_keys |= {back: partial(action, -1), forward: partial(action, 1)}

    @property
    def stirs(self) -> bool:
        """Whether there is a swarm, and it is not in the past."""
        return self._viewer.renderer.swarm_middle is not None and self.remote.is_live

    def hints(self) -> list[Hints]:
        playback = self.remote.playback
        rows: list[Hints] = [{"Drag": "orbit", "Right-drag": "pan", "Wheel": "zoom", "C": "camera", "R": "reset"}]
        if self.stirs:
            rows = [
                {"Move": "sweep", "Hold": "attract", "Right-drag": "orbit", "Wheel": "zoom"},
                {"Space": "burst", "S": "shape", "P": "palette", "+ -": "count", "C": "camera"},
            ]
        if playback:
            pause = "K" if self.stirs else "Space"
            ends = {"End": "finish", "L": "loop"} if playback.source == "file" else {"End": "live"}
            rows += [
                {pause: "pause", "Left/Right": f"{SKIP:g} s", "Up/Down": "speed", "Home": "start"},
                {"Comma/Period": "frame", "[  ]": "markers", **ends},
            ]
        return [*rows, {"1-5": "quality", "0": "auto", "M": "motion", "H": "hide", "Esc": "quit"}]

    def update(self) -> None:
        """Call it before each frame."""
        self.remote.update()
        now = self._clock()
        if self._repeating and now >= self._repeating[1]:  # rendercanvas drops the keyboard's own repeats.
            key = self._repeating[0]
            self._repeating = key, now + _REPEATED[key]
            self._replay_keys[key]()
            self.bar.wake()
        if self.stirs and (middle := self._viewer.renderer.swarm_middle):
            self._stirrer.send(self._cameras.camera, self.size, middle, now)

    def on_pointer(self, event: Event) -> None:
        before, self._pointer = self._pointer, (event["x"] * self.ratio, event["y"] * self.ratio)
        kind, buttons = event["event_type"], set(event["buttons"])
        first_press = kind == "pointer_down" and len(buttons) == 1
        # Some systems send a move with every press, which would pull the handle off a marker that it snapped to.
        if self._pointer != before or not self.remote.dragging:
            self.bar.point(self._pointer if self._on_bar or first_press or not buttons else None)
        if first_press and self.bar.hovered:
            self._on_bar = True
            self.bar.press(event["button"])
        elif self._on_bar and not buttons:
            self._on_bar = False
            self.remote.release()
        # With a swarm to stir, the left button is for that, and the right one orbits.
        moving_camera = not self._on_bar and (buttons - {1} if self.stirs else buttons)
        busy = moving_camera or self._on_bar or self.bar.hovered
        self._stirrer.pixel, self._stirrer.held = (None, False) if busy else (self._pointer, buttons == {1})
        if kind == "pointer_move" and before and before != self._pointer and moving_camera:
            across, down = ((now - then) / self.size[1] for now, then in zip(self._pointer, before, strict=True))
            if (2 if self.stirs else 1) in buttons:
                self._cameras.orbit(yaw=-3 * across, pitch=3 * down)
            else:
                self._cameras.pan(-across, down)

    def on_leave(self, event: Event) -> None:
        self._stirrer.pixel = None
        self.bar.point(None)

    def on_wheel(self, event: Event) -> None:
        if event["dy"]:
            self._cameras.orbit(zoom=1.0012 ** max(min(event["dy"], 1000), -1000))

    def on_key(self, event: Event) -> None:
        key = event["key"].lower()
        if event["event_type"] == "key_up":
            self._repeating = None if self._repeating and self._repeating[0] == key else self._repeating
        elif key in KEYS and self.stirs:
            self._viewer.session.nudge(KEYS[key])
        elif key in self._replay_keys:
            self._repeating = (key, self._clock() + _REPEAT_AFTER) if key in _REPEATED else None
            self._replay_keys[key]()
            self.bar.wake()
        elif key == "c":
            self._cameras.cycle(-1 if "Shift" in event["modifiers"] else 1)
        elif key in self._keys:
            self._keys[key]()

    def _toggle_overlay(self) -> None:
        self.bar.hidden = not self.bar.hidden
        self.bar.wake()

    def _toggle_motion(self) -> None:
        renderer = self._viewer.renderer
        renderer.effects, self._other_effects = self._other_effects, renderer.effects

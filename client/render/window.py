"""The native viewer: a window with an orbit camera and a stats overlay."""

import os
import sys
import time
from typing import Any

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.quality import TIERS

from ..session import Session
from .camera import Camera
from .device import MAX_TEXTURE_SIZE, open_device
from .overlay import panel, stats_lines
from .renderer import Renderer, ScreenEffects
from .viewer import Viewer

_PANEL_EVERY = 0.25
_TIER_KEYS = {str(number): name for number, name in enumerate((None, *TIERS))}


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


class Window:
    def __init__(
        self, session: Session, camera: Camera, size: tuple[int, int], fps: float, effects: ScreenEffects
    ) -> None:
        if not has_display():
            raise EmberwireError("there is no display to open a window on; `emberwire render` needs none")
        from rendercanvas.glfw import RenderCanvas, loop  # Importing it looks for the system's libraries.

        try:
            self._canvas = RenderCanvas(size=size, title="Emberwire", update_mode="continuous", max_fps=fps)
        except RuntimeError as error:
            raise EmberwireError(f"cannot open a window: {error}") from error
        self._loop = loop
        self._context = self._canvas.get_wgpu_context()
        device = open_device(self._canvas)
        # The shaders encode sRGB themselves, so the surface must not do it again.
        pixel_format = self._context.get_preferred_format(device.adapter).removesuffix("-srgb")
        self._context.configure(device=device, format=pixel_format)
        self.viewer = Viewer(session, Renderer(device, pixel_format), fps)
        self.viewer.renderer.effects = effects
        self.camera = self._home = camera
        self._prewarming = self.viewer.renderer.prewarm()
        self._show_stats = True
        self._panel_at = 0.0
        self._pointer: tuple[float, float] | None = None
        self._seconds: float | None = None
        self._failure: Exception | None = None
        self._canvas.add_event_handler(self._on_pointer, "pointer_down", "pointer_move", "pointer_up")
        self._canvas.add_event_handler(self._on_wheel, "wheel")
        self._canvas.add_event_handler(self._on_key, "key_down")
        self._canvas.request_draw(self._draw_or_close)

    def run(self, seconds: float | None = None) -> None:
        """Show the window until it is closed, or for `seconds` after prewarm."""
        self._seconds = seconds
        self._loop.call_soon(self._watch_visibility)
        self._loop.run()
        if self._failure:
            raise self._failure

    def _watch_visibility(self) -> None:
        import glfw

        if not self._canvas.get_closed():
            window = self._canvas._window  # rendercanvas stops drawing a minimised window, but does not say so.
            if glfw.get_window_attrib(window, glfw.ICONIFIED) or not glfw.get_window_attrib(window, glfw.VISIBLE):
                self.viewer.meter.hidden()
            self._loop.call_later(0.2, self._watch_visibility)

    def _draw_or_close(self) -> None:
        # rendercanvas would log the error and draw again, for ever.
        try:
            self._draw()
        except Exception as error:
            self._failure = error
            self._loop.call_soon(self._canvas.close)

    def _draw(self) -> None:
        viewer, renderer, session = self.viewer, self.viewer.renderer, self.viewer.session
        if session.failure:
            raise session.failure
        if max(self._canvas.get_physical_size()) > MAX_TEXTURE_SIZE:
            raise EmberwireError(f"the window may be at most {MAX_TEXTURE_SIZE} pixels across")
        target = self._context.get_current_texture().create_view()
        if progress := next(self._prewarming, None):
            renderer.set_overlay(
                panel([f"Preparing pipelines, {progress[0]} of {progress[1]}"], progress[0] / progress[1])
            )
            renderer.draw_overlay(target)
            return
        if self._seconds is not None:
            self._loop.call_later(self._seconds, self._canvas.close)
            self._seconds = None
        viewer.draw(self.camera, target)
        lines = [*([session.problem] if session.problem else []), *(stats_lines(viewer) if self._show_stats else [])]
        if lines:
            if time.monotonic() >= self._panel_at + _PANEL_EVERY:
                self._panel_at = time.monotonic()
                renderer.set_overlay(panel(lines))
            renderer.draw_overlay(target)

    def _on_pointer(self, event: dict[str, Any]) -> None:
        before, self._pointer = self._pointer, (event["x"], event["y"])
        if event["event_type"] == "pointer_move" and before and event["buttons"]:
            height = self._canvas.get_logical_size()[1]
            across, down = (event["x"] - before[0]) / height, (event["y"] - before[1]) / height
            if 1 in event["buttons"]:
                self.camera = self.camera.orbited(yaw=-3 * across, pitch=3 * down)
            else:
                self.camera = self.camera.panned(-across, down)

    def _on_wheel(self, event: dict[str, Any]) -> None:
        self.camera = self.camera.orbited(zoom=1.0012 ** max(min(event["dy"], 1000), -1000))

    def _on_key(self, event: dict[str, Any]) -> None:
        key = event["key"].lower()
        if key in ("escape", "q"):
            self._loop.call_soon(self._canvas.close)
        elif key == "h":
            self._show_stats = not self._show_stats
        elif key == "r":
            self.camera = self._home
        elif key in _TIER_KEYS:
            self.viewer.session.pin(_TIER_KEYS[key])

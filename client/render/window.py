"""The native viewer: a window, and the loop that draws it."""

import signal
import time
import warnings
from typing import Any

import wgpu
from rendercanvas.glfw import RenderCanvas, loop

# isort: split
import glfw  # After rendercanvas, which picks the build of it that wgpu can draw to.

from emberwire.protocol.checks import EmberwireError

from ..dial import ConnectionFailed
from ..session import Session
from .cameras import Cameras
from .controls import Controls, Event
from .device import MAX_TEXTURE_SIZE, open_device, use_x11_display
from .overlay import panel, stats_lines
from .patches import Patch
from .renderer import Renderer, ScreenEffects
from .viewer import Viewer

_PANEL_EVERY = 0.25
_OUT_OF_SIGHT = 0.25  # A frame that is asked for this much too late means that the window was not showing.


def has_display() -> bool:
    """Whether a window can be opened. DISPLAY being set does not prove that."""
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        return bool(glfw.init())


class Window:
    """It aims for `fps`, or for the monitor's rate if that is lower."""

    def __init__(
        self, session: Session, cameras: Cameras, size: tuple[int, int], fps: float, effects: ScreenEffects, title: str
    ) -> None:
        if not has_display():
            raise EmberwireError("there is no display to open a window on; `emberwire render` needs none")
        self._x11 = glfw.get_platform() == glfw.PLATFORM_X11
        if self._x11:
            use_x11_display(glfw.get_x11_display())
        self._canvas = RenderCanvas(size=size, title=title, update_mode="fastest")
        device = open_device(self._canvas)
        self._context = self._canvas.get_wgpu_context()
        # The shaders encode sRGB themselves, so the surface must not do it again.
        pixel_format = self._context.get_preferred_format(device.adapter).removesuffix("-srgb")
        self._context.configure(device=device, format=pixel_format)
        self.viewer = Viewer(session, Renderer(device, pixel_format), min(fps, _monitor_rate() or fps))
        self.viewer.renderer.effects = effects
        self._cameras = cameras
        self._controls = controls = Controls(self.viewer, cameras, self._close)
        self._prewarming = self.viewer.renderer.prewarm()
        self._size = self._canvas.get_physical_size()
        self._panel: list[Patch] = []
        self._panel_at = self._drawn_at = 0.0
        self._seconds: float | None = None
        self._failure: BaseException | None = None
        self._canvas.add_event_handler(controls.on_pointer, "pointer_down", "pointer_move", "pointer_up")
        self._canvas.add_event_handler(controls.on_leave, "pointer_leave")
        self._canvas.add_event_handler(controls.on_wheel, "wheel")
        self._canvas.add_event_handler(controls.on_key, "key_down", "key_up")
        self._canvas.add_event_handler(self._refresh_panel, "key_down")
        self._canvas.request_draw(self._draw_or_close)

    def run(self, seconds: float | None = None) -> None:
        """Show the window until it is closed, or for `seconds` after prewarm."""
        self._seconds = seconds
        # The loop's own handler, which this replaces, destroys the window in the middle of a frame.
        loop.call_soon(signal.signal, signal.SIGINT, lambda *_: self._close(KeyboardInterrupt()))
        loop.run()
        if self._failure:
            raise self._failure

    def _close(self, failure: BaseException | None = None) -> None:
        self._failure = self._failure or failure
        loop.call_soon_threadsafe(self._canvas.close)

    def _time_up(self) -> None:
        session = self.viewer.session
        self._close(None if session.snapshots else ConnectionFailed(session.problem))

    def _draw_or_close(self) -> None:
        try:
            self._draw()
        except wgpu.DrawCancelled:  # The window is covered or being resized; rendercanvas skips the frame.
            self.viewer.meter.hidden()
            raise
        except Exception as error:  # rendercanvas would log it and draw again, for ever.
            self._close(error)

    def _draw(self) -> None:
        viewer, renderer, controls = self.viewer, self.viewer.renderer, self._controls
        if viewer.session.failure:
            raise viewer.session.failure
        before, self._size = self._size, self._canvas.get_physical_size()
        if self._x11 and self._size != before:
            # rendercanvas draws for every queued resize, so a dragged edge would leave a slow adapter far behind.
            raise wgpu.DrawCancelled("resizing")
        if max(self._size) > MAX_TEXTURE_SIZE:
            raise EmberwireError(f"the window may be at most {MAX_TEXTURE_SIZE} pixels across")
        controls.size, controls.ratio = self._size, self._canvas.get_pixel_ratio()
        controls.update()
        if not self._drawn_at:
            controls.remote.wait_at_start()
        if progress := next(self._prewarming, None):
            done, steps = progress
            lines = [f"Preparing pipelines, {done} of {steps}"]
            renderer.set_overlay(panel(lines, [], self._size, controls.ratio, done / steps), self._size)
            renderer.draw_overlay(self._target())
            return
        if self._seconds is not None:
            loop.call_later(self._seconds, self._time_up)
            self._seconds = None
        # rendercanvas counts each wait from when it woke, so at a fixed rate every frame would be a little late.
        self._canvas.set_update_mode("continuous", max_fps=max(1 / max(viewer.pace(), 1e-4), 1))
        target = self._target()
        # Nothing announces that a window is minimised or on another desktop, but its frames stop.
        if time.perf_counter() - self._drawn_at > viewer.meter.budget_ms / 1000 + _OUT_OF_SIGHT:
            viewer.meter.hidden()
        viewer.draw(self._cameras.at, target)
        self._draw_overlay(target)
        if not self._drawn_at:
            controls.remote.release()
            controls.bar.wake()
        self._drawn_at = time.perf_counter()

    def _target(self) -> Any:
        return self._context.get_current_texture().create_view()

    def _refresh_panel(self, event: Event) -> None:
        self._panel_at = 0.0

    def _draw_overlay(self, target: Any) -> None:
        viewer, controls = self.viewer, self._controls
        if time.perf_counter() >= self._panel_at + _PANEL_EVERY:
            self._panel_at = time.perf_counter()
            lines = [problem] if (problem := viewer.session.problem) else []
            if not controls.bar.hidden:
                lines += [*stats_lines(viewer), f"camera: {self._cameras.name}"]
            self._panel = panel(lines, [] if controls.bar.hidden else controls.hints(), self._size, controls.ratio)
        if patches := self._panel + controls.bar.patches(self._size, controls.ratio):
            viewer.renderer.set_overlay(patches, self._size)
            viewer.renderer.draw_overlay(target)


def _monitor_rate() -> float:
    """Frames wait for the monitor, so aiming above its rate would look like overload. 0 if unknown."""
    monitor = glfw.get_primary_monitor()
    return float(glfw.get_video_mode(monitor).refresh_rate) if monitor else 0.0

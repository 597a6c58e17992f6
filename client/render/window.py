"""The native viewer: a window with an orbit camera and a stats overlay."""

import signal
import time
import warnings
from typing import Any

import wgpu
from rendercanvas.glfw import RenderCanvas, loop

# isort: split
import glfw  # After rendercanvas, which picks the build of it that wgpu can draw to.

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.quality import TIERS

from ..dial import ConnectionFailed
from ..session import Session
from .camera import Camera
from .device import MAX_TEXTURE_SIZE, open_device, use_x11_display
from .overlay import panel, stats_lines
from .renderer import Renderer, ScreenEffects
from .stirring import KEYS, Stirrer
from .viewer import Viewer

_PANEL_EVERY = 0.25
_OUT_OF_SIGHT = 0.25  # A frame that is asked for this much too late means that the window was not showing.
_TIER_KEYS = {str(number): name for number, name in enumerate((None, *TIERS))}


def has_display() -> bool:
    """Whether a window can be opened. DISPLAY being set does not prove that."""
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        return bool(glfw.init())


class Window:
    """It aims for `fps`, or for the monitor's rate if that is lower."""

    def __init__(
        self, session: Session, camera: Camera, size: tuple[int, int], fps: float, effects: ScreenEffects
    ) -> None:
        if not has_display():
            raise EmberwireError("there is no display to open a window on; `emberwire render` needs none")
        self._x11 = glfw.get_platform() == glfw.PLATFORM_X11
        if self._x11:
            use_x11_display(glfw.get_x11_display())
        self._canvas = RenderCanvas(size=size, title="Emberwire", update_mode="fastest")
        device = open_device(self._canvas)
        self._context = self._canvas.get_wgpu_context()
        # The shaders encode sRGB themselves, so the surface must not do it again.
        pixel_format = self._context.get_preferred_format(device.adapter).removesuffix("-srgb")
        self._context.configure(device=device, format=pixel_format)
        self.viewer = Viewer(session, Renderer(device, pixel_format), min(fps, _monitor_rate() or fps))
        self.viewer.renderer.effects = effects
        calm = effects.reduced_motion()
        self._other_effects = ScreenEffects(bloom=effects.bloom) if effects == calm else calm
        self.camera = self._home = camera
        self._prewarming = self.viewer.renderer.prewarm()
        self._size = self._canvas.get_physical_size()
        self._show_stats = True
        self._panel_at = self._drawn_at = 0.0
        self._pointer: tuple[float, float] | None = None
        self._stirrer = Stirrer(session)
        self._seconds: float | None = None
        self._failure: BaseException | None = None
        self._canvas.add_event_handler(self._on_pointer, "pointer_down", "pointer_move", "pointer_up")
        self._canvas.add_event_handler(self._on_leave, "pointer_leave")
        self._canvas.add_event_handler(self._on_wheel, "wheel")
        self._canvas.add_event_handler(self._on_key, "key_down")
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
        viewer, renderer = self.viewer, self.viewer.renderer
        if viewer.session.failure:
            raise viewer.session.failure
        before, self._size = self._size, self._canvas.get_physical_size()
        if self._x11 and self._size != before:
            # rendercanvas draws for every queued resize, so a dragged edge would leave a slow adapter far behind.
            raise wgpu.DrawCancelled("resizing")
        if max(self._size) > MAX_TEXTURE_SIZE:
            raise EmberwireError(f"the window may be at most {MAX_TEXTURE_SIZE} pixels across")
        if progress := next(self._prewarming, None):
            done, steps = progress
            renderer.set_overlay(panel([f"Preparing pipelines, {done} of {steps}"], done / steps))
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
        viewer.draw(self.camera, target)
        if middle := renderer.swarm_middle:
            self._stirrer.send(self.camera, self._canvas.get_logical_size(), middle, time.perf_counter())
        self._draw_panel(target)
        self._drawn_at = time.perf_counter()

    def _target(self) -> Any:
        return self._context.get_current_texture().create_view()

    def _draw_panel(self, target: Any) -> None:
        renderer, problem = self.viewer.renderer, self.viewer.session.problem
        if not (problem or self._show_stats):
            return
        if time.perf_counter() >= self._panel_at + _PANEL_EVERY:
            self._panel_at = time.perf_counter()
            stats = stats_lines(self.viewer) if self._show_stats else []
            renderer.set_overlay(panel([problem, *stats] if problem else stats))
        renderer.draw_overlay(target)

    def _on_pointer(self, event: dict[str, Any]) -> None:
        before, self._pointer = self._pointer, (event["x"], event["y"])
        buttons = set(event["buttons"])
        # With a swarm in the room, the left button is for that, and the right one orbits.
        has_swarm = self.viewer.renderer.swarm_middle is not None
        moving_camera = buttons - {1} if has_swarm else buttons
        self._stirrer.pixel, self._stirrer.held = None if moving_camera else self._pointer, buttons == {1}
        if event["event_type"] == "pointer_move" and before and moving_camera:
            height = self._canvas.get_logical_size()[1]
            across, down = (event["x"] - before[0]) / height, (event["y"] - before[1]) / height
            if (2 if has_swarm else 1) in buttons:
                self.camera = self.camera.orbited(yaw=-3 * across, pitch=3 * down)
            else:
                self.camera = self.camera.panned(-across, down)

    def _on_leave(self, event: dict[str, Any]) -> None:
        self._stirrer.pixel = None

    def _on_wheel(self, event: dict[str, Any]) -> None:
        self.camera = self.camera.orbited(zoom=1.0012 ** max(min(event["dy"], 1000), -1000))

    def _on_key(self, event: dict[str, Any]) -> None:
        key = event["key"].lower()
        if key in ("escape", "q"):
            self._close()
        elif key == "h":
            self._show_stats = not self._show_stats
        elif key == "m":
            renderer = self.viewer.renderer
            renderer.effects, self._other_effects = self._other_effects, renderer.effects
        elif key == "r":
            self.camera = self._home
        elif key in KEYS:
            self.viewer.session.nudge(KEYS[key])
        elif key in _TIER_KEYS:
            self.viewer.session.pin(_TIER_KEYS[key])


def _monitor_rate() -> float:
    """Frames wait for the monitor, so aiming above its rate would look like overload. 0 if unknown."""
    monitor = glfw.get_primary_monitor()
    return float(glfw.get_video_mode(monitor).refresh_rate) if monitor else 0.0

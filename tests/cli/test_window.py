"""The native window, on a virtual screen, driven with real X events."""

import contextlib
import ctypes
import signal
import socket
import subprocess

import numpy as np
import pytest
from PIL import ImageGrab

from emberwire.client.render.bar_face import BarLayout
from emberwire.protocol.facade import LoopThread
from emberwire.server import ReplayServer, Server
from emberwire.server.governor import Governor
from emberwire.server.projector import Projector
from support import commands
from support.commands import NO_DRIVERS, NO_VULKAN, complaint, finish, program, run, started, wait_for
from support.recordings import recorded

pytestmark = commands.linux_only

SIZE = 400, 260
SCREEN = 640, 400
PANEL = np.s_[:150, :350]
SCENE = np.s_[170:260, :400]  # Below the panel.


class Desktop:
    def __init__(self, display):
        self.display = display
        self.env = {"DISPLAY": display, "XDG_SESSION_TYPE": "x11"}

    def do(self, *arguments):
        command = [program("xdotool"), *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout.strip()

    def window(self):
        return self.do("search", "--onlyvisible", "--name", "Emberwire$")

    def picture(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def has_text(self):
        return (self.picture()[PANEL].min(axis=2) > 170).sum() > 100

    def has_scene(self):
        return len(np.unique(self.picture()[SCENE])) > 8

    def drag(self, button):
        self.do("mousemove", 200, 200, "mousedown", button, "mousemove", 230, 215, "mouseup", button)

    @contextlib.contextmanager
    def opened(self, *arguments, env=None, size=SIZE):
        with started(*arguments, "--size", "{}x{}".format(*size), env=self.env | (env or {})) as process:
            self.do("windowfocus", wait_for(self.window, process), "mousemove", 20, 20)
            yield process
        wait_for(lambda: not self.window())

    def set_minimised(self, minimised):
        """Do what a window manager does."""
        window, xlib = int(self.window()), ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype, xlib.XInternAtom.restype = ctypes.c_void_p, ctypes.c_ulong
        connection = ctypes.c_void_p(xlib.XOpenDisplay(self.display.encode()))
        atom = ctypes.c_ulong(xlib.XInternAtom(connection, b"WM_STATE", 0))
        state = (ctypes.c_long * 2)(3 if minimised else 1, 0)
        xlib.XChangeProperty(connection, ctypes.c_ulong(window), atom, atom, 32, 0, state, 2)
        xlib.XCloseDisplay(connection)


@pytest.fixture(scope="module")
def desktop():
    program("xdotool")
    options = "-displayfd", 1, "-screen", 0, "{}x{}x24".format(*SCREEN), "-nolisten", "tcp", "-noreset"
    with started(*options, command=[program("Xvfb")]) as xvfb:
        yield Desktop(f":{commands.next_line(xvfb).strip()}")
        xvfb.terminate()  # So that it removes its socket.
        finish(xvfb)


class Host:
    """A server in this process, with a paused room so that only the viewer can change the picture."""

    def __init__(self, port=0):
        self._thread = LoopThread(Server(port=port))

    def __enter__(self):
        self.server = self._thread.__enter__()
        self.url = self.server.url()
        self.ask(lambda: self.server.room().pause())
        return self

    def __exit__(self, *exception):
        self._thread.__exit__(*exception)

    def ask(self, function):
        return self._thread.ask(function)

    def pins(self):
        return self.ask(lambda: [each.governor.pinned and each.tier.name for each in self.server.viewers()])


@pytest.fixture
def host():
    with Host() as host:
        yield host


@pytest.fixture
def reports(monkeypatch):
    heard, observe = [], Governor.observe
    monkeypatch.setattr(Governor, "observe", lambda self, report: (heard.append(report), observe(self, report)))
    return heard


@pytest.fixture
def closed_port():
    """Bound, so that nothing else can be listening there."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def address(holder):
    return "ws://{}:{}/rooms/main".format(*holder.getsockname())


class TestControls:
    """One window serves them all; each puts back what it changes."""

    @pytest.fixture(scope="class")
    @staticmethod
    def shown(desktop):
        with Host() as host, desktop.opened("view", host.url, "--fps", 8, "--quality", "ultra") as process:
            wait_for(desktop.has_scene, process)
            yield host, process

    @pytest.mark.parametrize("gesture", ["orbit", "pan", "zoom"])
    def test_the_mouse_moves_the_camera_and_r_brings_it_back(self, desktop, shown, gesture):
        _, process = shown
        home = desktop.picture()[SCENE].astype(int)

        def moved():
            return np.abs(desktop.picture()[SCENE] - home).max() > 2

        if gesture == "zoom":
            desktop.do("click", 4)
        else:
            desktop.drag(1 if gesture == "orbit" else 3)
        wait_for(moved, process)
        desktop.do("key", "r")
        wait_for(lambda: not moved(), process)

    def test_h_hides_and_shows_the_stats(self, desktop, shown):
        wait_for(desktop.has_text, shown[1])
        desktop.do("key", "h")
        wait_for(lambda: not desktop.has_text(), shown[1])
        desktop.do("key", "h")
        wait_for(desktop.has_text, shown[1])

    def test_the_picture_fills_a_resized_window(self, desktop, shown):
        assert not desktop.picture()[300:, 500:].any()
        desktop.do("windowsize", desktop.window(), 1, 1)
        desktop.do("windowsize", desktop.window(), 601, 379)
        wait_for(lambda: desktop.picture()[300:379, 500:601].any(axis=2).mean() > 0.9, shown[1])
        desktop.do("windowsize", desktop.window(), *SIZE)

    def test_time_spent_minimised_is_reported_as_hidden(self, desktop, shown, reports):
        _, process = shown
        counts = []

        def silent():
            counts.append(len(reports))
            return len(counts) > 40 and counts[-40] == counts[-1]

        wait_for(lambda: reports and not reports[-1].hidden, process)
        desktop.set_minimised(True)
        wait_for(silent, process)
        reports.clear()
        desktop.set_minimised(False)
        assert wait_for(lambda: reports, process)[0].hidden

    def test_the_pointer_and_keys_stir_a_swarm_through_the_server(self, desktop, shown):
        host, process = shown
        room = host.ask(host.server.room)
        swarm = host.ask(lambda: room.play("swarm", target=(3, 1, 0), count=16_384))

        def pushes():
            return host.ask(lambda: [each.params["push"] for each in room.plays.values() if each is not swarm])

        def sweeping():
            desktop.do("mousemove", 190, 150, "sleep", 0.15, "mousemove", 200, 130)
            return pushes()

        assert wait_for(sweeping, process)[0] > 0
        desktop.do("mousedown", 1)
        wait_for(lambda: min(pushes(), default=0) < 0, process)
        (place,) = host.ask(lambda: [anchor.position for anchor in room.anchors.values()])
        assert place == pytest.approx((3, 1, 0), abs=0.1)  # The middle of the window.
        desktop.do("mouseup", 1)
        for key, name in (("space", "burst"), ("s", "shape"), ("p", "palette"), ("equal", "count")):
            before = swarm.params[name]
            desktop.do("key", key)
            wait_for(lambda name=name, before=before: swarm.params[name] != before, process)
        host.ask(swarm.stop)

    def test_number_keys_pin_a_tier_and_zero_hands_it_back(self, desktop, shown):
        host, process = shown
        for key, pinned in (("1", "minimal"), ("0", None), ("5", "ultra")):
            desktop.do("key", key)
            wait_for(lambda pinned=pinned: host.pins() == [pinned], process)


def tour(room, tick):
    """Only the director's camera moves, and only at 10 s."""
    if tick in (0, 300):
        room.direct((0, 3, 9) if tick else (6, 2, 4), (0, 0, 0), cut=True)
    if tick == 450:
        room.mark("最後の一撃")


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("films") / "final é.ember", 20, tour)


class TestReplay:
    """One window serves them all, paused."""

    bar = BarLayout.of(SIZE, 1.0, is_file=True)
    row = int(bar.y_of(14))
    between = np.s_[176:192, :400]  # The panel and the bar.

    @pytest.fixture(scope="class")
    @staticmethod
    def process(desktop, film):
        with desktop.opened("view", film, "--fps", 15, "--quality", "low") as process:
            wait_for(lambda: len(TestReplay.handle(desktop)), process)
            desktop.do("key", "comma")
            yield process

    @classmethod
    def handle(cls, desktop):
        return np.flatnonzero(desktop.picture()[cls.row, :400].min(axis=1) > 200)

    def reach(self, desktop, process, seconds):
        def there():
            handle = self.handle(desktop)
            return len(handle) and abs(handle.mean() - self.bar.x_of(seconds / 20)) < 2

        wait_for(there, process)

    def test_the_title_names_the_file(self, desktop, process):
        assert desktop.do("getwindowname", desktop.window()) == "final é.ember - Emberwire"

    def test_keys_move_the_playhead(self, desktop, process):
        for keys, seconds in (("Home Right Right", 10), ("bracketright", 15), ("Left Left", 5), ("End", 20)):
            desktop.do("key", *keys.split())
            self.reach(desktop, process, seconds)

    def test_dragging_the_handle_seeks_and_leaves_the_camera_with_the_director(self, desktop, process):
        def scene():
            return desktop.picture()[self.between].astype(int)

        desktop.do("key", "Home")
        self.reach(desktop, process, 0)
        before = scene()
        desktop.do("mousemove", 30, self.row, "mousedown", 1, "mousemove", round(self.bar.x_of(0.6)), 60, "mouseup", 1)
        self.reach(desktop, process, 12)
        wait_for(lambda: np.abs(scene() - before).max() > 8, process)
        desktop.do("key", "Home")
        wait_for(lambda: np.abs(scene() - before).max() <= 2, process)


def test_a_replay_waits_at_its_start_for_prewarm(desktop, film, monkeypatch):
    heard, hear = [], Projector.hear
    monkeypatch.setattr(Projector, "hear", lambda self, scrub: (heard.append(scrub), hear(self, scrub)))
    with LoopThread(ReplayServer(film, port=0)) as server:
        assert run("view", server.url(), "--size", "64x36", "--duration", 0.3, env=desktop.env).returncode == 0
    assert heard == [("pause", 1), ("seek", 0), ("pause", 0)]


def test_a_bad_file_is_refused_before_a_display_is_looked_for(tmp_path):
    (path := tmp_path / "nothing.ember").touch()
    assert "empty" in complaint(run("view", path))


@pytest.mark.parametrize("drivers", [{}, NO_VULKAN], ids=["any adapter", "only OpenGL"])
def test_the_demo_shows_a_scene_until_escape(desktop, drivers):
    with desktop.opened("demo", "--fps", 8, env=drivers) as process:
        wait_for(desktop.has_scene, process)
        desktop.do("key", "Escape")
        result = finish(process)
    assert result.returncode == 0
    assert result.stdout.startswith("serving ws://127.0.0.1:")
    assert "Traceback" not in result.stderr


def test_prewarm_shows_a_progress_bar(desktop, host):
    with desktop.opened("view", host.url) as process:
        wait_for(lambda: (desktop.picture()[PANEL] == (255, 132, 25)).all(axis=2).any(), process)


def test_ctrl_c_closes_a_busy_window_quietly(desktop, host, reports):
    with desktop.opened("view", host.url, "--fps", 1000) as process:
        wait_for(lambda: reports, process)
        process.send_signal(signal.SIGINT)
        result = finish(process)
    assert (result.returncode, result.stderr) == (130, "")


def test_a_window_waits_for_its_server_and_follows_it_through_a_restart(desktop, closed_port):
    port = closed_port.getsockname()[1]
    with desktop.opened("view", address(closed_port), "--fps", 8, "--quality", "low") as process:
        desktop.do("key", "h")  # What text is left then is about the connection.
        wait_for(desktop.has_scene, process)
        closed_port.close()
        for _ in range(2):
            wait_for(desktop.has_text, process)
            with Host(port) as host:
                wait_for(lambda: host.pins() == ["low"] and not desktop.has_text(), process)


def test_a_timed_view_that_never_reached_its_server_fails(desktop, closed_port):
    result = run("view", address(closed_port), "--size", "64x36", "--duration", 0.3, env=desktop.env)
    assert "cannot reach" in complaint(result)


def test_a_view_closes_after_its_duration(desktop, host):
    assert run("view", host.url, "--size", "64x36", "--duration", 0.3, env=desktop.env).returncode == 0


def test_a_view_of_a_path_that_is_no_room_says_so(desktop, host):
    assert "404" in complaint(run("view", host.url.replace("rooms", "halls"), "--size", "64x36", env=desktop.env))


def test_a_window_with_no_adapter_names_the_package(desktop):
    assert "mesa-vulkan-drivers" in complaint(run("demo", env=desktop.env | NO_DRIVERS))


def test_a_view_with_no_display_says_so(host):
    assert "no display" in complaint(run("view", host.url))

"""A window's controls, scrub bar and cameras, with no window: events in, and messages and patches out."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from emberwire.client.render import Camera, Offscreen, ScreenEffects, stencils
from emberwire.client.render.bar_face import MARK, RED, caption, clock_text
from emberwire.client.render.cameras import Cameras
from emberwire.client.render.controls import Controls
from emberwire.client.render.overlay import panel
from emberwire.client.render.patches import Patch, Stencil, stamped
from emberwire.client.render.rigs import directed
from emberwire.client.render.viewer import Viewer
from emberwire.client.transport import Playback, Transport
from emberwire.protocol.live import LiveSet, Moment
from emberwire.protocol.quality import BEST, Report
from emberwire.protocol.recording.reader import Marker
from emberwire.server import Room
from emberwire.shaders.layouts import MAX_PATCHES

HOME = Camera()


class Silent:
    """A session whose server never answers."""

    epoch, snapshots, tier = 1, 1, BEST

    def __init__(self, markers=(), **playback):
        self.heard = Playback(10, 100, 1, False, False, "file")._replace(**playback)
        self.sent = []
        self.transport = Transport(self.sent.append)
        self.nudge = self.pin = self.report = self.sent.append
        self.point = lambda position, held: position and self.sent.append("point")
        self.playback = lambda: self.heard
        self.markers = lambda: markers
        self.moment = lambda: Moment(LiveSet(), 0, 0)


class Desk:
    def __init__(self, size=(800, 450), ratio=1.0, swarm=None, **session):
        self.now, self.session, self.cameras = 0.0, Silent(**session), Cameras(HOME)
        renderer = SimpleNamespace(effects=ScreenEffects(), swarm_middle=swarm)
        self.controls = Controls(Viewer(self.session, renderer), self.cameras, None, lambda: self.now)
        self.controls.size, self.controls.ratio = size, ratio
        self.remote, self.bar, self.sent = self.controls.remote, self.controls.bar, self.session.sent
        self.frame()

    def frame(self, later=0.0):
        self.now += later
        self.controls.update()
        return self.bar.patches(self.controls.size, self.controls.ratio)

    def keys(self, *keys, kinds=("key_down", "key_up")):
        for key in keys:
            for kind in kinds:
                self.controls.on_key({"event_type": kind, "key": key, "modifiers": ()})
            self.frame(0.01)

    def pointer(self, kind, place, *buttons):
        x, y = (pixel / self.controls.ratio for pixel in place)
        self.controls.on_pointer({"event_type": f"pointer_{kind}", "x": x, "y": y, "button": 1, "buttons": buttons})
        return self.frame()

    def click(self, place):
        self.pointer("down", place, 1)
        self.pointer("up", place)

    def track(self, share):
        return self.bar.layout.x_of(share), self.bar.layout.y_of(14)

    def button(self, name):
        return sum(self.bar.layout.buttons[name]) / 2, self.bar.layout.y_of(38)


def test_quick_presses_add_up_before_the_server_answers():
    desk = Desk()
    desk.keys(*["ArrowUp"] * 4, " ", "K", "l", "l", "ArrowLeft", "ArrowLeft")
    speeds, toggles = [("speed", 2), ("speed", 4), ("speed", 8)], [("pause", 1), ("pause", 0), ("loop", 1), ("loop", 0)]
    assert desk.sent == [*speeds, *toggles, ("skip", -5), ("skip", -5)]
    desk.frame(2)
    assert desk.remote.playback == desk.session.heard


def test_a_held_key_repeats_until_it_is_let_go():
    desk = Desk()
    desk.keys(".", kinds=["key_down"])
    for later in (0.1, 0.4, 0.1):
        desk.frame(later)
    desk.keys(".", kinds=["key_up"])
    desk.frame(1)
    assert desk.sent == [("step", 1 / 60)] * 3


def test_a_live_room_can_be_slowed_but_not_hurried_or_looped():
    desk = Desk(source="live")
    desk.keys("ArrowUp", "ArrowRight", "]", "l", "ArrowDown")
    assert desk.sent == [("skip", -0.3), ("speed", 0.5)]


@pytest.mark.parametrize("ratio", [1.0, 2.5])
def test_a_drag_moves_the_handle_at_once_seeks_sparingly_and_does_nothing_else(ratio):
    desk = Desk(ratio=ratio, source="live", swarm=(0, 1, 0))
    desk.pointer("down", desk.track(0.2), 1)
    desk.session.heard = desk.session.heard._replace(duration=103)
    for share in np.linspace(0.2, 0.5, 50).tolist():
        desk.pointer("move", (desk.track(share)[0], 20), 1)
        assert desk.remote.playback.position == pytest.approx(100 * share)
    desk.frame(0.1)
    desk.pointer("up", (desk.track(0.7)[0], 20))
    seeks = [("seek", pytest.approx(seconds)) for seconds in (20, 50, 70)]
    assert desk.sent == [("pause", 1), *seeks, ("pause", 0)]
    assert desk.remote.playback.position == pytest.approx(70)
    assert desk.cameras.camera == HOME


@pytest.mark.parametrize(("source", "last"), [("file", ("seek", 100)), ("rewound", ("live", 0))])
def test_a_drag_to_the_end_does_not_start_over(source, last):
    desk = Desk(source=source)
    desk.click(desk.track(1.01))
    assert desk.sent[-1] == last


def test_an_orbit_that_crosses_the_bar_does_not_seek():
    desk = Desk()
    desk.pointer("down", (100, 100), 1)
    desk.pointer("move", desk.track(0.5), 1)
    desk.pointer("up", desk.track(0.5))
    assert desk.cameras.camera != HOME
    assert not desk.sent


def test_a_click_beside_a_tick_lands_on_its_marker():
    desk = Desk(markers=[Marker(40, "Kill")], paused=True)
    desk.click(desk.track(0.404))
    assert desk.sent == [("seek", 40)]


@pytest.mark.parametrize(
    ("name", "message"),
    {
        "play": ("pause", 1),
        "previous": ("marker", -1),
        "next": ("marker", 1),
        "speed": ("speed", 0.1),
        "loop": ("loop", 1),
        "live": ("live", 0),
    }.items(),
)
def test_buttons_work_unless_hidden(name, message):
    desk = Desk(source="rewound" if name == "live" else "file", speed=8)
    place = desk.button(name)
    desk.click(place)
    desk.keys("h")
    desk.click(place)
    assert desk.sent == [message]
    assert not desk.frame()


@pytest.mark.parametrize(
    ("source", "sent"), [("live", ["point", "burst", "shape"]), ("rewound", [("pause", 1)]), ("file", [("pause", 1)])]
)
def test_only_a_live_swarm_is_stirred(source, sent):
    desk = Desk(source=source, swarm=(0, 1, 0))
    desk.now += 1
    desk.pointer("move", (300, 200))
    desk.keys(" ", "s")
    assert desk.sent == sent


def test_a_live_bar_rests_as_a_red_badge_and_is_not_rebuilt():
    desk = Desk(source="live", position=100)
    resting = desk.pointer("move", (300, 100))
    assert resting[0].color == RED
    assert max(patch.width for patch in resting) < 60
    desk.session.heard = desk.session.heard._replace(position=107, duration=107)
    assert desk.frame(7) is resting
    assert max(patch.width for patch in desk.pointer("move", desk.track(0.5))) > 700
    desk.pointer("move", (300, 100))
    assert desk.frame(5) == resting


@pytest.mark.parametrize("source", ["file", "rewound"])
@pytest.mark.parametrize(("size", "ratio"), [((150, 400), 1), ((300, 200), 1), ((1280, 90), 1), ((7680, 4320), 4)])
def test_the_bar_fits_the_window_and_the_table_with_any_number_of_markers(size, ratio, source):
    markers = [Marker(number * 0.36, "W" * 64) for number in range(100_000)]
    desk = Desk(size, ratio, markers=markers, position=35_000, duration=36_000, paused=True, source=source)
    patches = desk.pointer("move", desk.track(1))
    assert all(0 <= each.x <= size[0] - each.width and 0 <= each.y <= size[1] - each.height for each in patches)
    assert sum(each.color == MARK for each in patches) > 100
    assert len(patches) + len(panel(["stats"] * 8, desk.controls.hints(), size, ratio)) <= MAX_PATCHES


def test_a_recording_of_no_length_in_a_tiny_window_can_be_clicked():
    desk = Desk((20, 20), markers=[Marker(0, "")], position=0, duration=0, paused=True)
    desk.click((0.5, desk.bar.layout.top))
    assert desk.sent == [("seek", 0)]


def test_times_read_as_on_a_clock():
    assert [clock_text(59.9), clock_text(3725), clock_text(59.999, True)] == ["0:59", "1:02:05", "1:00.00"]


def test_names_that_no_font_has_stay_readable(monkeypatch):
    monkeypatch.setattr(stencils, "SYSTEM_FONTS", ("no such font.ttf",))
    assert stencils.legible("Dvořák\n 勝") == ("", "Dvorak ?")
    assert caption(Marker(0, "最後の 一撃")) == "marker"


def test_patches_are_drawn_in_place_even_after_the_sheet_has_filled(studio):
    size, random = (64, 48), np.random.default_rng(1)
    for _ in range(5):
        stencil = Stencil(random.integers(0, 256, (400, 1500), np.uint8))
        patches = [stamped(stencil, 20, 210, (255, 255, 255, 1)), Patch(2, 30, 10, 6, (200, 100, 0, 0.5))]
        studio.renderer.set_overlay([*patches, Patch(0, 0, 5, 5, (9, 9, 9, 1))], size)
        studio.renderer.set_overlay(patches, size)
        offscreen = Offscreen(studio.renderer, size)
        studio.renderer.draw_overlay(offscreen.target)
        expected = np.zeros((48, 64, 4))
        expected[10:, 20:], expected[30:36, 2:12] = stencil.coverage[:38, :44, None], (100, 50, 0, 128)
        assert np.abs(offscreen.read() - expected).max() <= 1


@pytest.mark.parametrize(
    ("paused", "sought", "load", "counts"),
    [(False, False, 0.5, True), (True, False, 0.5, False), (True, False, 2, True), (False, True, 2, False)],
)
def test_the_governor_is_not_misled_by_a_pause_or_a_seek(studio, paused, sought, load, counts):
    session = Silent(paused=paused)
    viewer, target = Viewer(session, studio.renderer), Offscreen(studio.renderer, (16, 16)).target
    viewer.meter.frame = lambda began, ended: Report(16, (16,), load, hidden=False)
    viewer.draw(HOME, target)
    session.snapshots += sought
    viewer.draw(HOME, target)
    assert session.sent[-1].hidden != counts


class TestCameras:
    @pytest.fixture
    def moment(self):
        room = Room()
        room.anchor("orc", (4, 1, 0), actor="brute")
        room.anchor("hero", (-3, 1, 0), actor="mage")
        room.direct((0, 5, 9), (1, 1, 0), fov=55)
        room.advance(1)
        room.drain()
        return Moment(room.live, 1, 1)

    @pytest.fixture
    def cameras(self, moment):
        cameras = Cameras(HOME, directed)
        cameras.at(moment)
        return cameras

    def test_a_drag_takes_over_from_where_the_director_is_and_reset_hands_back(self, cameras, moment):
        cameras.orbit(yaw=0.1)
        assert (cameras.at(moment), cameras.name) == (directed(moment).orbited(yaw=0.1), "free")
        cameras.reset()
        assert (cameras.at(moment), cameras.name) == (directed(moment), "director")

    def test_they_cycle_and_the_free_one_starts_where_the_last_was(self, cameras, moment):
        seen = []
        for _ in range(4):
            cameras.cycle()
            seen.append((cameras.name, cameras.at(moment)))
        assert [name for name, _ in seen] == ["following hero", "following orc", "free", "director"]
        assert seen[2][1] == seen[1][1]

    def test_zoom_keeps_a_following_camera_on_its_anchor(self, cameras, moment):
        cameras.cycle()
        before = cameras.camera
        cameras.orbit(zoom=0.5)
        after = cameras.at(moment)
        assert (cameras.name, after.target) == ("following hero", before.target)
        assert math.dist(after.position, after.target) == pytest.approx(math.dist(before.position, before.target) / 2)

    def test_a_room_with_no_director_has_the_home_camera(self, cameras):
        assert (cameras.at(Moment(LiveSet(), 0, 0)), cameras.name) == (HOME, "free")

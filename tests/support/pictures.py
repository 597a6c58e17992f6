"""Helpers for tests that compare rendered pixels."""

import math
import os
from pathlib import Path

import numpy as np
from PIL import Image

from emberwire.client.render import Camera, Offscreen, Pools, Renderer, ScreenEffects
from emberwire.protocol import messages
from emberwire.protocol.live import LiveSet, needed_definitions
from emberwire.protocol.messages import Batch, Define, Snapshot
from emberwire.protocol.quality import BEST
from emberwire.protocol.records import MAX_LAG
from emberwire.server import Recipe, Room, builtin_catalogue
from emberwire.shaders.layouts import NONE, PARTICLE, STEP, WORK_ROWS

SIZE = 320, 180
CAMERA = Camera((0, 2.5, 9), (0, 1.5, 0))
SAME = 45  # Decibels, on one adapter.
DIFFERENT = 40
ACROSS_ADAPTERS = 30
TICK = 1 / 30
LAG = 0.055  # How far behind the server a live viewer draws.


def psnr(first, second):
    error = np.mean((first[..., :3].astype(float) - second[..., :3]) ** 2)
    return 10 * math.log10(255**2 / error) if error else math.inf


def against_golden(picture, name):
    """In decibels. Set EMBERWIRE_UPDATE_GOLDEN=1 to accept a change."""
    path = Path(__file__).parents[1] / "render" / "golden" / f"{name}.png"
    if os.environ.get("EMBERWIRE_UPDATE_GOLDEN"):
        Image.fromarray(picture[..., :3]).save(path, optimize=True)
    return psnr(picture, np.array(Image.open(path)))


def light(picture):
    """Linear red, green and blue."""
    encoded = picture[..., :3] / 255
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def centroid(weights):
    """The weighted mean pixel, as x and y."""
    rows, columns = np.indices(weights.shape) + 0.5
    return np.array([(columns * weights).sum(), (rows * weights).sum()]) / weights.sum()


def showing(name, look, seconds=math.inf):
    """A recipe that spawns `look` from source to target, and lasts until it is stopped."""

    async def timeline(fx):
        fx.spawn(look, fx.source, fx.target, seconds=seconds)
        await fx.until_stopped()

    return Recipe(name, "loop", timeline, {}, steerable=False, reach=6)


class Show:
    """A room with the built-in recipes and `recipes`, and the encoded stream that it has sent."""

    def __init__(self, *recipes, start=0.0):
        self.room = Room(catalogue=builtin_catalogue().add(*recipes), scatter=0)
        self.room.advance(start)
        self._sent = []
        self._known = set()

    def run(self, until, each_tick=lambda wall: None, tick=TICK):
        """Tick up to wall time `until`, calling `each_tick` as a game would run."""
        room, began = self.room, self.room.wall
        for number in range(math.ceil((until - began) / tick - 1e-6) + 1):
            room.advance(min(began + number * tick, until))
            each_tick(room.wall)
            commands = room.drain()
            missing = needed_definitions(commands) - self._known
            self._known |= missing
            for message in (Define(self._definitions(missing)), Batch(0, 0, commands)):
                self._sent.append((room.wall, messages.encode(message)))
            room.tidy()
        return self

    def joined(self):
        """The live set of a viewer who joins now."""
        commands = self.room.live.snapshot()
        snapshot, live = Snapshot(0, 0, 0, 0, commands, self._definitions(needed_definitions(commands))), LiveSet()
        _receive(live, messages.encode(snapshot))
        return live

    def recorded(self):
        """The whole stream, with nothing forgotten."""
        live = LiveSet()
        for _, data in self._sent:
            _receive(live, data)
        return live

    def watched(self, walls, lag=lambda wall: LAG):
        """A live viewer's live set and room time at each of `walls`. It has heard up to `lag` beyond each."""
        live, waiting, pruned_at = LiveSet(), self._sent[::-1], -math.inf
        for wall in walls:
            while waiting and waiting[-1][0] <= wall + lag(wall):
                _receive(live, waiting.pop()[1])
            if wall >= pruned_at + 1:
                pruned_at = wall
                live.prune(live.room_time(wall - MAX_LAG))
            yield live.copy(), live.room_time(wall)

    def _definitions(self, numbers):
        return {number: self.room.live.definitions[number] for number in numbers}


def _receive(live, data):
    message = messages.decode(data)
    if not isinstance(message, Batch):
        live.define(message.definitions)
    if not isinstance(message, Define):
        live.apply(message.commands)


def staged(look, *, source=(0, 1.5, 0), seconds=math.inf, **options):
    """A live set in which `look` starts at time 0."""
    show = Show(showing("subject", look, seconds))
    show.room.play("subject", source=source, **options)
    return show.run(0).joined()


def frame_times(fps, until, since=0.0):
    """Evenly spaced, and ending exactly at `until`."""
    return [until - number / fps for number in range(int((until - since) * fps), -1, -1)]


def texture(studio, name):
    """One of the renderer's half-float textures."""
    made = studio.renderer.resources[name].texture
    data = studio.renderer.device.queue.read_texture({"texture": made}, {"bytes_per_row": 8 * made.width}, made.size)
    return np.frombuffer(data, np.float16).reshape(made.height, made.width, 4).astype(float)


class Studio:
    """A prewarmed renderer, and ways to look at what it did."""

    def __init__(self, device, **pools):
        self.pools = Pools(**pools)
        self.renderer = Renderer(device, pools=self.pools)
        for _ in self.renderer.prewarm():
            pass
        self.reset()

    def reset(self):
        """Effects alone, so that a large still stage cannot flatter a comparison."""
        self.renderer.tier, self.renderer.effects, self.renderer.transparent = BEST, ScreenEffects(), True
        return self

    def draw(self, live, time, camera=CAMERA, size=SIZE):
        return Offscreen(self.renderer, size).frame(live, time, camera).copy()

    def play(self, frames, camera=CAMERA, size=SIZE):
        """Step through every (live set, time), and draw the last."""
        for frame in frames:
            self.renderer.step(*frame, camera.position)
        return self.draw(*frame, camera, size)

    def read(self, buffer, dtype, offset=0, count=None):
        self.renderer.counters()
        size = None if count is None else count * np.dtype(dtype).itemsize
        return np.frombuffer(
            self.renderer.device.queue.read_buffer(self.renderer.resources[buffer], offset, size), dtype
        )

    def particles(self):
        """Those alive at the last step, which must have had no solids."""
        slots = int(self.read("work", np.uint32, 16 * WORK_ROWS.index("counters"), 1)[0])  # Without a swarm's grains.
        parity = int(self.read("tick", STEP.dtype)["parity"][0])
        half = PARTICLE.size * (self.pools.particles + self.pools.solids)
        rows = self.read("particles", PARTICLE.dtype, parity * half, max(slots, 1))[:slots]
        return rows[rows["instance"] != NONE]

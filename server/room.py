"""A room: a clock, a heap of timers and a command log. It does no I/O; `advance` drives it."""

import heapq
import itertools
import math
import random
from collections import deque
from collections.abc import Mapping
from typing import Any, Protocol

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import Event
from emberwire.protocol.layout import Layout
from emberwire.protocol.live import LiveSet
from emberwire.protocol.messages import DEFAULT_ROOM
from emberwire.protocol.records import CLOCK, MAX_LAG, PLAY, Commands

from .anchor import MAX_BACKDATE, MAX_LEAD, Anchor, check_traits
from .builtin import builtin_catalogue
from .cast import Cast
from .clock import Clock
from .log import CommandLog
from .params import SETTABLE, channel_goals, resolve
from .play import MAX_REACH, Listener, Play
from .recipe import Catalogue
from .timeline import Signal, Strand
from .vec import ORIGIN, Vec

MAX_PLAYS = 50_000
MAX_ANCHORS = 50_000
MAX_SCHEDULE = 3600.0
MAX_SEED = 2**64 - 1
SPEEDS = (0.01, 8.0)


class Driver(Protocol):
    """Keeps a live room moving."""

    def wall(self) -> float:
        """Seconds since the room was made."""

    def wake(self) -> None:
        """The room has new commands or timers."""


class Room:
    """Without a `driver`, time stands still between calls to `advance`.

    Plays that have no seed scatter differently each time, unless `scatter` makes the whole room repeat.
    """

    def __init__(
        self,
        name: str = DEFAULT_ROOM,
        catalogue: Catalogue | None = None,
        driver: Driver | None = None,
        *,
        scatter: int | None = None,
    ) -> None:
        self.name = name
        self.catalogue = catalogue or builtin_catalogue()
        self.plays: dict[int, Play] = {}
        self.plays_started = 0
        self.anchors: dict[str, Anchor] = {}
        self.paused = False
        self.speed = 1.0
        self.listeners: list[Listener] = []
        self.log = CommandLog()
        self.announcements: deque[tuple[Play, Event]] = deque()
        self._driver = driver
        self._scatter = random.Random(scatter)
        self._clock = Clock()
        self._wall = 0.0
        self._step_time: float | None = None
        self._timers: list[tuple[float, int, Play, Strand[Any] | None, float]] = []
        self._stale_timers = 0
        self._moved: dict[Anchor, None] = {}
        self._anchor_numbers, self._order = itertools.count(1), itertools.count()
        self._pruned_at = 0.0

    @property
    def wall(self) -> float:
        """Real seconds since the room was made."""
        return self._driver.wall() if self._driver else self._wall

    @property
    def time(self) -> float:
        """Room time. Inside a recipe or listener, it is the exact time of the step that is running."""
        return self._clock.time_at(self.wall) if self._step_time is None else self._step_time

    @property
    def live(self) -> LiveSet:
        """What has been drained and can still show."""
        return self.log.live

    # What the game calls.

    def play(
        self,
        name: str,
        element: str | None = None,
        *,
        source: Any = None,
        target: Any = None,
        seed: int | None = None,
        params: Mapping[str, object] | None = None,
        power: float = 1.0,
        scale: float = 1.0,
        color: Any = None,
        ground: float = 0.0,
        follow: Anchor | str | None = None,
        hitstop: bool = True,
        at: float | None = None,
        **more_params: object,
    ) -> Play:
        """Start a recipe. Places are points, anchors or anchor names. See docs/api.md."""
        now, elements = self.time, self.catalogue.elements
        recipe = checks.lookup("recipe", name, self.catalogue.recipes)
        made_of = checks.lookup("element", next(iter(elements)) if element is None else element, elements)
        given: dict[str, object] = {} if color is None else {"color": color}
        for group in (params, more_params or None):
            if group is not None:
                given |= checks.fields("parameter", group, (*recipe.params, *SETTABLE))
        rider = None if follow is None else self._find_anchor(follow)
        if rider and not recipe.steerable:
            raise BadInput(f"{recipe.name!r} has no shot that could follow an anchor")
        origin_place, aim_place = self._place("source", source) or rider, self._place("target", target)
        origin_place, aim_place = origin_place or aim_place or ORIGIN, aim_place or origin_place or ORIGIN
        origin, aim = (each.position if isinstance(each, Anchor) else each for each in (origin_place, aim_place))
        checks.number("the distance from source to target", (aim - origin).length, 0, MAX_REACH)
        ground = checks.number("ground", ground, origin.y - MAX_REACH, origin.y + MAX_REACH)
        start = now if at is None else checks.number("at", at, now - MAX_BACKDATE, now + MAX_SCHEDULE)
        scatter = random.Random(
            self._scatter.getrandbits(64) if seed is None else checks.whole("seed", seed, 0, MAX_SEED)
        )
        values, goals = resolve(recipe.params, given, None if seed is None else scatter), channel_goals(given)
        power, scale = checks.number("power", power, 0, 1000), checks.number("scale", scale, 0.05, 20)
        hitstop = checks.flag("hitstop", hitstop)
        if len(self.plays) >= MAX_PLAYS:
            raise BadInput(f"room {self.name!r} already has its limit of {MAX_PLAYS} live plays")
        names = self.log.number(recipe.name), self.log.number(made_of.name)

        self.plays_started += 1
        play = Play(self, self.plays_started, recipe, values, origin, start)
        self.plays[play.handle] = play
        self.send(PLAY, PLAY.pack(start, play.number, *origin, ground - origin.y, *names))
        if goals:
            play.ramp(goals, start, 0)
        if rider:
            play.landing = Signal()
        fx = Cast(
            play,
            made_of,
            source=origin_place,
            target=aim_place,
            follow=rider,
            power=power,
            scale=scale,
            ground=ground,
            hitstop=hitstop,
            scatter=scatter,
        )
        play.fork(recipe.timeline(fx, **values))
        self.settle()
        return play

    def anchor(
        self,
        name: str,
        position: Any = None,
        *,
        facing: float | None = None,
        radius: float | None = None,
        height: float | None = None,
        actor: str | None = None,
        tracked: bool | None = None,
        at: float | None = None,
        teleport: bool = False,
    ) -> Anchor:
        """Make or change an anchor. What is left out stays as it was."""
        name, now = checks.name("anchor", name), self.time
        point = None if position is None else Vec(*checks.point("position", position))
        facing = None if facing is None else checks.number("facing", facing, -1e9, 1e9)
        traits, time = check_traits(radius, height, actor, tracked), self._move_time(at, now)
        teleport = checks.flag("teleport", teleport)
        anchor = self.anchors.get(name)
        if anchor is None:
            if point is None:
                raise checks.unknown("anchor", name, self.anchors)
            if len(self.anchors) >= MAX_ANCHORS:
                raise BadInput(f"room {self.name!r} already has its limit of {MAX_ANCHORS} anchors")
            anchor = self.anchors[name] = Anchor(self, name, next(self._anchor_numbers), point)
        anchor.place(point or anchor.position, anchor.facing if facing is None else facing, time, teleport)
        anchor.dress(traits, now)
        return anchor

    def move(self, positions: Mapping[Any, Any], *, at: float | None = None) -> None:
        """Move many anchors, named or given: all of them, or none if one is wrong."""
        if not isinstance(positions, Mapping):
            raise BadInput("positions must map anchor names to points")
        time = self._move_time(at, self.time)
        moves = [(self._find_anchor(key), Vec(*checks.point("position", to))) for key, to in positions.items()]
        for anchor, point in moves:
            anchor.place(point, anchor.facing, time, False)

    def remove_anchor(self, name: Anchor | str) -> None:
        anchor, now = self._find_anchor(name), self.time
        del self.anchors[anchor.name]
        anchor.dress({"removed": True}, now)
        for play in list(anchor.plays):
            if play.depends_on(anchor):
                play.finish("stopped", now)
        self.settle()

    def on(self, listener: Listener) -> None:
        """Call `listener` with the events of every play from now on."""
        self.listeners.append(listener)

    def pause(self) -> None:
        self.set_clock(paused=True)

    def resume(self) -> None:
        self.set_clock(paused=False)

    def set_clock(self, *, paused: bool | None = None, speed: float | None = None) -> None:
        """Pause or resume, or run at `speed` times real time."""
        wall = self.wall if self._step_time is None else min(self._clock.wall_at(self._step_time), self.wall)
        paused = self.paused if paused is None else checks.flag("paused", paused)
        self.speed = self.speed if speed is None else checks.number("speed", speed, *SPEEDS)
        self.paused = paused
        rate = 0.0 if paused else self.speed
        if rate != self._clock.rate:
            if not len(self.live[CLOCK]) and CLOCK not in self.log.pending:
                self.send(CLOCK, CLOCK.pack(0, 0, 1))  # Viewers draw a moment behind, where this still holds.
            self._clock.set_rate(wall, rate)
            self.send(CLOCK, CLOCK.pack(wall, self._clock.time, rate))

    # What a driver calls.

    def advance(self, wall: float) -> None:
        """Run everything that is due by `wall` seconds after the room was made."""
        self._wall = max(wall, self._wall)
        self.settle()

    def next_due(self) -> float:
        """The wall time of the next timer."""
        return self._clock.wall_at(self._timers[0][0]) if self._timers else math.inf

    @property
    def has_news(self) -> bool:
        return bool(self.log.pending or self._moved)

    def drain(self) -> Commands:
        """The commands since the last drain, with one key for each anchor that has moved."""
        for anchor in self._moved:
            anchor.stream(self._clock.rate)
        self._moved.clear()
        return self.log.drain()

    def tidy(self) -> None:
        """Forget what has faded from the live set. It does the work at most once a second."""
        wall = self.wall
        if wall >= self._pruned_at + 1:
            self._pruned_at = wall
            self.live.prune(self.live.room_time(wall - MAX_LAG))

    def close(self) -> None:
        """End every play as lost."""
        for play in list(self.plays.values()):
            play.finish("lost", self.time)
        self.settle()

    # What plays and anchors call.

    def send(self, table: Layout, record: bytes) -> None:
        self.log.pending[table].append(record)
        if self._driver:
            self._driver.wake()

    def stream_anchor(self, anchor: Anchor) -> None:
        self._moved[anchor] = None
        if self._driver:
            self._driver.wake()

    def schedule(self, play: Play, strand: Strand[Any] | None, play_time: float) -> None:
        """Resume `strand` at `play_time`. With no strand, the play's steered shot fizzles then."""
        heapq.heappush(self._timers, (play.clock.room_time(play_time), next(self._order), play, strand, play_time))

    def forget(self, play: Play) -> None:
        del self.plays[play.handle]
        # Timers of stopped plays may be far off, so sweep them out rather than wait for them.
        self._stale_timers += 1
        if self._stale_timers > len(self._timers) // 2 + 64:
            self._timers[:] = [timer for timer in self._timers if not timer[2].over]
            heapq.heapify(self._timers)
            self._stale_timers = 0

    def settle(self) -> None:
        """Run due timers in order and deliver their events. A call from inside one returns at once."""
        if self._step_time is not None:
            return
        wall, timers, clock = self.wall, self._timers, self._clock
        self._step_time = clock.time_at(wall)
        try:
            while True:
                while self.announcements:
                    play, event = self.announcements.popleft()
                    play.deliver(event)
                if not timers or timers[0][0] > clock.time_at(wall):
                    break
                due, _, play, strand, play_time = heapq.heappop(timers)
                if play.over:
                    continue
                if play.clock.room_time(play_time) > due:  # A hit-stop has come since this was set.
                    self.schedule(play, strand, play_time)
                    continue
                self._step_time = due
                if strand:
                    play.step(strand, play_time)
                else:
                    play.fizzle()
        finally:
            self._step_time = None
        if self._driver and timers:
            self._driver.wake()

    def _move_time(self, at: float | None, now: float) -> float:
        return now if at is None else checks.number("at", at, now - MAX_BACKDATE, now + MAX_LEAD)

    def _find_anchor(self, anchor: Anchor | str) -> Anchor:
        if not isinstance(anchor, Anchor):
            return checks.lookup("anchor", anchor, self.anchors)
        if self.anchors.get(anchor.name) is not anchor:
            raise BadInput(f"anchor {anchor.name!r} is not in room {self.name!r}")
        return anchor

    def _place(self, what: str, place: Any) -> Vec | Anchor | None:
        if place is None:
            return None
        return self._find_anchor(place) if isinstance(place, (Anchor, str)) else Vec(*checks.point(what, place))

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
from emberwire.protocol.plans import Plan
from emberwire.protocol.records import CLOCK, MAX_BACKDATE, MAX_LAG, NO_ANCHOR, PLAY, Commands

from .anchor import MAX_LEAD, Anchor, check_traits
from .broadcast import Broadcast
from .builtin import builtin_catalogue
from .cast import Cast
from .clock import Clock
from .dials import with_presets
from .ground import Ground
from .log import CommandLog
from .params import SETTABLE, Places, channel_goals, resolve
from .play import MAX_REACH, Listener, Play, check_listener
from .recipe import PLAY_OPTIONS, Catalogue, Recipe
from .timeline import Alarm, Strand
from .vec import ORIGIN, Vec
from .world import World

MAX_PLAYS = 50_000
MAX_ANCHORS = 50_000
MAX_SCHEDULE = 3600.0
MAX_SEED = 2**64 - 1
SPEEDS = (0.01, 8.0)
_MAX_WALL = 1e12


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
        self.ground = Ground(self.send)
        self.world = World()
        self._broadcast = Broadcast(self)
        self.announcements: deque[tuple[Play, Event]] = deque()
        self._driver = driver
        self._scatter = random.Random(scatter)
        self._clock = Clock()
        self._wall = 0.0
        self._time = 0.0  # The latest room time that anyone has seen.
        self._settling = False
        self._closed = False
        self._timers: list[tuple[float, int, Play, Strand[Any] | Alarm | None, float]] = []
        self._stale_timers = 0
        self._moved: dict[Anchor, None] = {}
        self._anchor_numbers, self._order = itertools.count(1), itertools.count()
        self._drained_at = self._pruned_at = 0.0

    @property
    def wall(self) -> float:
        """Real seconds since the room was made."""
        return self._driver.wall() if self._driver else self._wall

    @property
    def time(self) -> float:
        """Room time, which never runs backward. Inside a listener, it stands at the moment of the event."""
        if not self._settling:
            self._time = self._clock.time_at(self.wall)
        return self._time

    @property
    def rate(self) -> float:
        """Room seconds per real second."""
        return self._clock.rate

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
        ground: float | None = None,
        follow: Anchor | str | None = None,
        hitstop: bool = True,
        at: float | None = None,
        **more_params: object,
    ) -> Play:
        """Start a recipe. Places are points, anchors or anchor names. See docs/api.md."""
        recipe = checks.lookup("recipe", name, self.catalogue.recipes)
        made_of = self.catalogue.element(recipe.element if element is None else element)
        rider = self._rider(recipe, follow)
        source, target = self._ends(source, target, rider)
        origin = _position(source)
        level = checks.number("ground", 0 if ground is None else ground, origin.y - MAX_REACH, origin.y + MAX_REACH)
        power, scale = checks.number("power", power, 0, 1000), checks.number("scale", scale, 0.05, 20)
        hitstop = checks.flag("hitstop", hitstop)
        start = self._moment(at, MAX_SCHEDULE)
        given = _given_params(recipe, params, more_params, color)
        seeded = None if seed is None else random.Random(checks.whole("seed", seed, 0, MAX_SEED))
        preset = with_presets(recipe.params, given, starting=True) if recipe.dials else given
        values, goals = resolve(recipe.params, preset, seeded), channel_goals(given)
        for key, param in recipe.params.items():
            if isinstance(param, Places):
                values[key] = tuple(self._within_reach(key, place, origin) for place in values[key])
        self._check_space()
        self.world.check_space(recipe)
        names = self.log.number(recipe.name), self.log.number(made_of.name)

        # Every check comes before this line, so that a refused call changes nothing.
        self.plays_started += 1
        play = self.plays[self.plays_started] = Play(self, self.plays_started, recipe, values, origin, start)
        caster = source.number if isinstance(source, Anchor) else NO_ANCHOR
        self.send(PLAY, PLAY.pack(start, play.number, *origin, level - origin.y, ground is not None, caster, *names))
        play.aim(target, rider)
        play.ramp(goals, start, 0)
        if play.tuning:
            self.world.admit(play)
            play.tuning.turn({}, start, 0)
        fx = Cast(
            play,
            made_of,
            source=source,
            target=target,
            follow=rider,
            power=power,
            scale=scale,
            ground=None if ground is None else level,
            hitstop=hitstop,
            given=given,
            scatter=seeded or random.Random(self._scatter.getrandbits(64)),
        )
        play.fork(recipe.timeline(fx, **values))
        self.settle()
        return play

    def timeline(self, name: str, element: str | None = None, **options: Any) -> Plan:
        """What `play` would report with these arguments if no anchor moved. Nothing is played or changed."""
        from .rehearsal import Rehearsal  # It is a kind of `Room`, so it imports this module.

        return Rehearsal(self).plan(name, element, options)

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
        name = checks.name("anchor", name)
        point = None if position is None else Vec(*checks.point("position", position))
        facing = None if facing is None else checks.number("facing", facing, -1e9, 1e9)
        traits, time = check_traits(radius, height, actor, tracked), self._moment(at, MAX_LEAD)
        teleport = checks.flag("teleport", teleport)
        anchor = self.anchors.get(name)
        if anchor is None:
            if point is None:
                raise BadInput(f"a new anchor needs a position: {checks.unknown('anchor', name, self.anchors)}")
            if len(self.anchors) >= MAX_ANCHORS:
                raise BadInput(f"room {self.name!r} already has its limit of {MAX_ANCHORS} anchors")
            anchor = self.anchors[name] = Anchor(self, name, next(self._anchor_numbers), point, time)
        anchor.place(point or anchor.position, anchor.facing if facing is None else facing, time, teleport)
        anchor.dress(traits, self.time)
        return anchor

    def move(self, positions: Mapping[Any, Any], *, at: float | None = None) -> None:
        """Move many anchors, named or given: all of them, or none if one is wrong."""
        if not isinstance(positions, Mapping):
            raise BadInput("positions must map anchor names to points")
        time = self._moment(at, MAX_LEAD)
        moves = [(self._find_anchor(key), Vec(*checks.point("position", to))) for key, to in positions.items()]
        for anchor, point in moves:
            anchor.place(point, anchor.facing, time, False)

    def remove_anchor(self, name: Anchor | str) -> None:
        """Moves play on at its last position, a shot that it steers fizzles, and lasting plays on it stop."""
        anchor = self._find_anchor(name)
        del self.anchors[anchor.name]
        anchor.dress({"removed": True}, self.time)
        for play in list(anchor.plays):
            play.lose_anchor(anchor)
        self.settle()

    def set_ground(self, heights: Any = None, *, origin: Any = None, spacing: float = 1.0) -> None:
        """Give the room a heightfield: `heights[row][column]`, with columns along +X. None makes it level again."""
        self.ground.change(heights, origin, spacing, self.time, self.wall)

    def ground_at(self, x: float, z: float) -> float:
        """The ground's height, just as viewers have it."""
        x, _, z = checks.point("a place on the ground", (x, 0, z))
        return self.ground.height(x, z)

    def mark(self, name: str) -> None:
        """Name this moment, for replays and exports to jump to."""
        self._broadcast.mark(name)

    def direct(self, position: Any = None, target: Any = None, *, fov: float = 40.0, cut: bool = False) -> None:
        """Move the director's camera, as often as the game's own moves. With no places, hand it back to viewers."""
        self._broadcast.direct(position, target, fov, cut)

    def set_arena(self, model: Any = None, *, origin: Any = (0, 0, 0), scale: float = 1.0) -> None:
        """Give the stage a GLB file, as a path or as bytes. None takes it away."""
        self._broadcast.set_arena(model, origin, scale)

    def on(self, listener: Listener) -> None:
        """Call `listener` with the events of every play from now on."""
        check_listener(listener)
        self.listeners.append(listener)

    def pause(self) -> None:
        self.set_clock(paused=True)

    def resume(self) -> None:
        self.set_clock(paused=False)

    def set_clock(self, *, paused: bool | None = None, speed: float | None = None) -> None:
        """Pause or resume, or run at `speed` times real time."""
        wall = self.wall
        if self._settling and self.rate:  # From a listener, the change dates from the event.
            wall = min(self._clock.wall_at(self._time), wall)
        paused = self.paused if paused is None else checks.flag("paused", paused)
        self.speed = self.speed if speed is None else checks.number("speed", speed, *SPEEDS)
        self.paused = paused
        rate = 0.0 if paused else self.speed
        if rate != self.rate:
            if not len(self.live[CLOCK]) and CLOCK not in self.log.pending:
                self.send(CLOCK, CLOCK.pack(0, 0, 1))  # Viewers draw a moment behind, where this still holds.
            self._clock.set_rate(wall, rate)
            self.send(CLOCK, CLOCK.pack(wall, self._clock.time, rate))

    # What a driver calls.

    def advance(self, wall: float) -> None:
        """Run everything that is due by `wall` seconds after the room was made."""
        self._wall = max(checks.number("the time", wall, -_MAX_WALL, _MAX_WALL), self._wall)
        self.settle()

    def next_due(self) -> float:
        """The wall time of the next timer."""
        return self._clock.wall_at(self._timers[0][0]) if self._timers else math.inf

    @property
    def has_news(self) -> bool:
        return bool(self.log.pending or self._moved)

    def drain(self) -> Commands:
        """The commands since the last drain, with one key for each anchor that has moved."""
        self._drained_at = wall = self.wall
        self._moved = {anchor: None for anchor in self._moved if not anchor.stream_if_due(wall)}
        return self.log.drain()

    def tidy(self) -> None:
        """Forget what has faded from the live set. It does the work at most once a second."""
        wall = self.wall
        if wall >= self._pruned_at + 1:
            self._pruned_at = wall
            # Commands that are still pending may lean on what was live when they were made.
            known_until = self._drained_at if self.has_news else wall
            self.live.prune(self.live.room_time(known_until - MAX_LAG))

    def close(self) -> None:
        """End every play as lost, and refuse new ones."""
        self._closed = True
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

    def set_alarm(self, play: Play, alarm: Alarm) -> None:
        heapq.heappush(self._timers, (alarm.time, next(self._order), play, alarm, -math.inf))

    def cancel(self, alarm: Alarm) -> None:
        alarm.cancelled = True
        self._count_stale_timer()

    def forget(self, play: Play) -> None:
        del self.plays[play.handle]
        self._count_stale_timer()

    def _count_stale_timer(self) -> None:
        # Timers of stopped plays may be far off, so sweep them out rather than wait for them.
        self._stale_timers += 1
        if self._stale_timers > len(self._timers) // 2 + 64:
            self._timers[:] = [timer for timer in self._timers if not _is_stale(timer[2], timer[3])]
            heapq.heapify(self._timers)
            self._stale_timers = 0

    def settle(self) -> None:
        """Run due timers in order and deliver their events. A call from inside one returns at once."""
        if self._settling:
            return
        wall, timers, announcements, clock = self.wall, self._timers, self.announcements, self._clock
        self._settling = True
        try:
            while True:
                while announcements:
                    play, event = announcements.popleft()
                    play.deliver(event)
                if not timers or timers[0][0] > clock.time_at(wall):  # A listener may have changed the clock.
                    break
                self._run_timer()
        finally:
            self._settling = False
        self._time = clock.time_at(wall)
        if self._driver and timers:
            self._driver.wake()

    def _run_timer(self) -> None:
        due, _, play, strand, play_time = heapq.heappop(self._timers)
        if _is_stale(play, strand):
            return
        if not isinstance(strand, Alarm) and play.clock.room_time(play_time) > due:
            self.schedule(play, strand, play_time)  # A hit-stop has come since this was set.
            return
        if due > self._time:  # A backdated play's steps are due in the past.
            self._time = due
        if isinstance(strand, Alarm):
            strand.ring()
        elif strand:
            play.step(strand, play_time)
        else:
            play.fizzle()

    # Checks.

    def _check_space(self) -> None:
        if self._closed:
            raise BadInput(f"room {self.name!r} is closed")
        if len(self.plays) >= MAX_PLAYS:
            raise BadInput(f"room {self.name!r} already has its limit of {MAX_PLAYS} live plays")

    def _moment(self, at: float | None, lead: float) -> float:
        now = self.time
        return now if at is None else checks.number("at", at, now - MAX_BACKDATE, now + lead)

    def _rider(self, recipe: Recipe, follow: Anchor | str | None) -> Anchor | None:
        if follow is not None and not recipe.steerable:
            raise BadInput(f"{recipe.name!r} has no shot that could follow an anchor")
        return None if follow is None else self._find_anchor(follow)

    def _ends(self, source: Any, target: Any, rider: Anchor | None) -> tuple[Vec | Anchor, Vec | Anchor]:
        """The source defaults to a steered shot's anchor. Then each defaults to the other, or to the origin."""
        source, target = self._place("source", source) or rider, self._place("target", target)
        source, target = source or target or ORIGIN, target or source or ORIGIN
        distance = math.dist(_position(source), _position(target))
        checks.number("the distance from source to target", distance, 0, MAX_REACH)
        return source, target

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

    def _within_reach(self, what: str, place: Vec | Anchor | str, origin: Vec) -> Vec | Anchor:
        found = place if isinstance(place, Vec) else self._find_anchor(place)
        checks.number(f"the distance from source to each of {what}", math.dist(origin, _position(found)), 0, MAX_REACH)
        return found


def _is_stale(play: Play, waiting: Strand[Any] | Alarm | None) -> bool:
    return play.over or (isinstance(waiting, Alarm) and waiting.cancelled)


def _position(place: Vec | Anchor) -> Vec:
    return place.position if isinstance(place, Anchor) else place


def _given_params(recipe: Recipe, params: object, keywords: dict[str, object], color: object) -> dict[str, object]:
    """The parameters and controls that a call sets, whichever way it gives them."""
    given = {} if color is None else {"color": color}
    names = (*recipe.params, *SETTABLE)
    if params is not None:
        given |= checks.fields("parameter", params, names)
    if keywords:
        # A stray keyword is as likely to be a misspelt option as a misspelt parameter.
        named = checks.fields("parameter", keywords, (*names, *PLAY_OPTIONS))
        if options := sorted(named.keys() & PLAY_OPTIONS):
            raise BadInput(f"{options[0]!r} is a keyword of play(), so Python needs it in lower case")
        given |= named
    return given
